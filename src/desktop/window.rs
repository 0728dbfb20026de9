//! The event thread. It owns the window, sleeps until the system has news, stamps it, and never waits for the GPU.

use std::{
    panic,
    sync::Arc,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize, Size},
    event::{DeviceEvent, DeviceId, ElementState, MouseButton, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Fullscreen, Window, WindowId},
};

use super::{
    error::WindowError,
    hdr,
    inbox::{Inbox, Message},
    keyboard::Keyboard,
    layout,
    screensaver::{self, Inhibition},
    system::{self, StickyKeysGuard},
    waiting,
    wheel::Wheel,
    window_proxy::{Request, WindowProxy, WindowState},
};
use crate::ui::Event;

const TITLE: &str = "Tetris 3D";
/// How long the other thread is given to save and end once the system has told us to go.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(12);
const CLOSING_POLL: Duration = Duration::from_millis(5);
/// The wait before asking for the refresh rate.
/// Wayland names a window's display only some time after a frame has been shown there, and reports no moves.
const DISPLAY_SETTLING: Duration = Duration::from_millis(300);

pub struct Opening {
    pub size: Size,
    pub fullscreen: bool,
    pub visible: bool,
}

/// Runs `body` on a thread of its own until it returns, and opens a window meanwhile. Call this on the main thread,
/// once.
pub fn run<T: Send + 'static>(
    opening: Opening,
    body: impl FnOnce(&WindowProxy) -> T + Send + 'static,
) -> Result<T, WindowError> {
    // Before any driver is loaded: some use Xlib, whose locks and error handler winit sets up here.
    let event_loop = connect()?;
    system::ignore_late_drawing();
    system::give_back_large_blocks();
    let inbox = Arc::new(Inbox::new());
    let proxy = WindowProxy::new(&event_loop, Arc::clone(&inbox));
    let opened = Arc::clone(&inbox);
    system::watch_opened_files(move |path| opened.post(Message::Dropped(path)));
    let signalled = Arc::clone(&inbox);
    if let Err(error) = ctrlc::set_handler(move || signalled.post(Message::Close)) {
        log::warn!("Ctrl-C will not save the game: {error}");
    }
    let game = thread::Builder::new().name("game".into()).spawn(move || body(&proxy)).map_err(WindowError::NoThread)?;

    let mut handler = Handler {
        state: WindowState { is_fullscreen: opening.fullscreen, ..WindowState::default() },
        opening,
        inbox,
        game: Some(game),
        result: None,
        window: None,
        size: [0; 2],
        chosen_size: None,
        keyboard: Keyboard::default(),
        sticky_keys: None,
        screensaver: None,
        refresh: None,
        ask_refresh_at: None,
        wheel: Wheel::default(),
        is_closing: false,
    };
    let ran = event_loop.run_app(&mut handler);
    // If the display server went away, `exiting` may not have been called.
    handler.finish();
    // winit's text is mostly a path into its own source.
    ran.inspect_err(|error| log::warn!("{error}")).map_err(|_| WindowError::DisplayLost)?;
    handler.window.transpose()?;
    handler.result.ok_or(WindowError::Unfinished)
}

fn connect() -> Result<EventLoop<Request>, WindowError> {
    // winit panics if a library that it loads at run time is missing.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let built = panic::catch_unwind(|| EventLoop::with_user_event().build());
    panic::set_hook(hook);
    match built {
        Ok(Ok(event_loop)) => Ok(event_loop),
        Ok(Err(error)) => {
            log::warn!("{error}");
            Err(WindowError::NoDisplay)
        }
        Err(_) => Err(WindowError::NoKeyboardLibrary),
    }
}

struct Handler<T> {
    opening: Opening,
    inbox: Arc<Inbox>,
    game: Option<JoinHandle<T>>,
    result: Option<T>,
    /// `None` until the system is ready for one, and again if the system destroys it.
    window: Option<Result<Arc<Window>, WindowError>>,
    /// In pixels, as last reported. Asking winit panics if the window has just been destroyed.
    size: [u32; 2],
    /// The logical size that the window last had while it was an ordinary one.
    chosen_size: Option<[u32; 2]>,
    /// As the game last asked for it.
    state: WindowState,
    keyboard: Keyboard,
    sticky_keys: Option<StickyKeysGuard>,
    screensaver: Option<Inhibition>,
    refresh: Option<Duration>,
    ask_refresh_at: Option<Instant>,
    wheel: Wheel,
    is_closing: bool,
}

impl<T: Send + 'static> Handler<T> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Arc<Window>, WindowError> {
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_inner_size(self.opening.size)
            .with_min_inner_size(LogicalSize::new(360, 320))
            .with_visible(self.opening.visible)
            .with_fullscreen(self.opening.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = event_loop.create_window(system::decorate(attributes));
        let window = Arc::new(window.map_err(WindowError::NoWindow)?);
        self.size = window.inner_size().into();
        self.chosen_size = ordinary_size(&window, self.size);
        self.tell_refresh_rate(&window);
        self.tell_key_labels();
        Ok(window)
    }

    fn finish(&mut self) {
        (self.sticky_keys, self.screensaver) = (None, None);
        if let Some(game) = self.game.take() {
            self.inbox.post(Message::Close);
            self.result = join_within(game, CLOSING_TIMEOUT);
        }
    }

    fn tell_refresh_rate(&mut self, window: &Window) {
        let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let refresh = millihertz.filter(|&rate| rate >= 20_000).map(|rate| Duration::from_secs(1000) / rate);
        if let Some(refresh) = refresh.filter(|&refresh| self.refresh.replace(refresh) != Some(refresh)) {
            log::info!("the display refreshes every {refresh:.2?}");
            self.inbox.post(Message::Refresh(refresh));
        }
    }

    fn take_state(&mut self, window: &Arc<Window>, state: WindowState) {
        let old = std::mem::replace(&mut self.state, state);
        window.set_title(&state.title.map_or(TITLE.into(), |detail| format!("{TITLE} - {detail}")));
        if state.is_fullscreen != old.is_fullscreen {
            self.opening.fullscreen = state.is_fullscreen;
            window.set_fullscreen(state.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if state.is_in_play != old.is_in_play {
            self.screensaver = state.is_in_play.then(|| screensaver::inhibit(window)).flatten();
        }
        // This comes after the first frame, and again whenever a game begins.
        self.ask_refresh_at = Some(Instant::now() + DISPLAY_SETTLING);
    }

    fn tell_key_labels(&self) {
        for (key, label) in layout::key_labels() {
            self.inbox.post_event(Event::KeyLabel(key, label));
        }
    }

    fn resized(&mut self, window: &Window, size: [u32; 2]) {
        self.size = size;
        self.inbox.post(Message::Resized(size));
        let fullscreen = window.fullscreen().is_some();
        let logical_size = ordinary_size(window, size).filter(|&size| Some(size) != self.chosen_size);
        if logical_size.is_some() || fullscreen != self.opening.fullscreen {
            (self.chosen_size, self.opening.fullscreen) = (logical_size.or(self.chosen_size), fullscreen);
            self.inbox.post_event(Event::Window { logical_size, fullscreen });
        }
    }

    fn focused(&mut self, has_focus: bool) {
        // Some systems report that a new window lacks the focus before they give it. That is no loss.
        let had_focus = self.sticky_keys.take().is_some();
        if has_focus || had_focus {
            self.inbox.post_event(Event::Focus(has_focus));
        }
        if has_focus {
            self.sticky_keys = Some(StickyKeysGuard::new());
            self.tell_key_labels();
        }
    }
}

/// Joins the thread, unless it is still running after `timeout`.
/// Only a join also waits for what libraries do as a thread ends. Ending the process during that can crash it.
fn join_within<T>(thread: JoinHandle<T>, timeout: Duration) -> Option<T> {
    waiting::poll(timeout, || thread.is_finished().then_some(()))?;
    thread.join().ok()
}

/// `None` while the window is minimised, maximised or full screen.
fn ordinary_size(window: &Window, pixels: [u32; 2]) -> Option<[u32; 2]> {
    let size: [u32; 2] = PhysicalSize::<u32>::from(pixels).to_logical::<u32>(window.scale_factor()).into();
    Some(size).filter(|size| !size.contains(&0) && !window.is_maximized() && window.fullscreen().is_none())
}

impl<T: Send + 'static> ApplicationHandler<Request> for Handler<T> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            self.window = Some(self.open(event_loop));
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Ok(window)) = &self.window else { return };
        let window = Arc::clone(window);
        if matches!(
            event,
            WindowEvent::Moved(_)
                | WindowEvent::Resized(_)
                | WindowEvent::Focused(true)
                | WindowEvent::CursorEntered { .. }
        ) {
            self.ask_refresh_at = Some(Instant::now() + DISPLAY_SETTLING);
        }
        match event {
            // On gaining focus X11 and Windows invent presses for keys that are down, such as the Tab of Alt-Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.keyboard.post(&event, &self.inbox),
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { position, .. } => self.inbox.post(Message::PointerMoved(position.into())),
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.inbox.post(Message::PointerButton { down: state == ElementState::Pressed });
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Right, .. } => {
                self.inbox.post_event(Event::RightClick);
            }
            WindowEvent::MouseWheel { delta, .. } => {
                if let Some(rows) = self.wheel.turn(delta) {
                    self.inbox.post_event(Event::Scroll(rows));
                }
            }
            WindowEvent::Resized(size) => self.resized(&window, size.into()),
            WindowEvent::ScaleFactorChanged { .. } => self.inbox.post(Message::Rescaled),
            WindowEvent::Focused(has_focus) => self.focused(has_focus),
            WindowEvent::Occluded(is_hidden) => self.inbox.post(Message::Hidden(is_hidden)),
            WindowEvent::RedrawRequested => self.inbox.post(Message::Redraw),
            WindowEvent::DroppedFile(path) => self.inbox.post(Message::Dropped(path)),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                self.is_closing = true;
                if event == WindowEvent::Destroyed {
                    self.window = None;
                }
                self.inbox.post(Message::Close);
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.wheel.note(&event);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, request: Request) {
        match (request, &self.window) {
            (Request::Exit, _) => event_loop.exit(),
            // The other thread sees its request dropped, gives up and ends.
            (_, None | Some(Err(_))) => {}
            (Request::Surface(instance, reply), Some(Ok(window))) => {
                let surface = instance.create_surface(Arc::clone(window)).map_err(Into::into);
                let _ = reply.send(surface.map(|surface| (surface, self.size)));
            }
            (Request::Range(surface, adapter), _) => {
                self.inbox.post(Message::Range(hdr::range(&surface.display_hdr_info(&adapter))))
            }
            (Request::State(state), Some(Ok(window))) => self.take_state(&Arc::clone(window), state),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.ask_refresh_at.take_if(|at| *at <= Instant::now()).is_some()
            && let Some(Ok(window)) = &self.window
        {
            self.tell_refresh_rate(&Arc::clone(window));
        }
        event_loop.set_control_flow(self.ask_refresh_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        // `taskkill` also closes the hidden window that our requests come through, so `Exit` may never arrive.
        let Some(game) = self.game.as_ref().filter(|_| self.is_closing) else { return };
        event_loop.set_control_flow(ControlFlow::wait_duration(CLOSING_POLL));
        if game.is_finished() {
            event_loop.exit();
        }
    }

    /// Cmd-Q comes straight here, and the process ends as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.finish();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{
        atomic::{AtomicBool, Ordering},
        mpsc,
    };

    use super::*;

    #[test]
    fn closing_waits_until_the_game_thread_has_cleared_up() {
        static HAS_CLEARED_UP: AtomicBool = AtomicBool::new(false);
        struct Driver;
        impl Drop for Driver {
            fn drop(&mut self) {
                thread::sleep(CLOSING_POLL * 10);
                HAS_CLEARED_UP.store(true, Ordering::SeqCst);
            }
        }
        thread_local!(static DRIVER: Driver = const { Driver });
        assert_eq!(join_within(thread::spawn(|| DRIVER.with(|_| 7)), CLOSING_TIMEOUT), Some(7));
        assert!(HAS_CLEARED_UP.load(Ordering::SeqCst));
    }

    #[test]
    fn closing_gives_up_on_a_game_thread_that_hangs() {
        let (_held, never) = mpsc::channel::<()>();
        assert_eq!(join_within(thread::spawn(move || never.recv()), CLOSING_POLL), None);
    }
}
