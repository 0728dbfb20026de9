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
    event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    keyboard::PhysicalKey,
    platform::modifier_supplement::KeyEventExtModifierSupplement,
    window::{Fullscreen, Window, WindowId},
};

use super::{
    inbox::{Inbox, Message},
    layout,
    link::{Link, Request},
    system::{self, StickyKeysGuard},
};
use crate::app::Event;

const TITLE: &str = "Tetris 3D";
/// How long the other thread is given to save and end once the system has told us to go.
const CLOSING_PATIENCE: Duration = Duration::from_secs(12);
const CLOSING_POLL: Duration = Duration::from_millis(5);
const SCROLL_PIXELS_A_ROW: f64 = 24.0;

pub struct Opening {
    pub size: Size,
    pub fullscreen: bool,
    pub visible: bool,
}

/// Runs `body` on a thread of its own until it returns, and opens a window meanwhile. Call this on the main thread,
/// once.
pub fn run<T: Send + 'static>(opening: Opening, body: impl FnOnce(&Link) -> T + Send + 'static) -> Result<T, String> {
    // Before any driver is loaded: some use Xlib, whose locks and error handler winit sets up here.
    let event_loop = connect()?;
    system::ignore_late_drawing();
    let inbox = Arc::new(Inbox::new());
    let link = Link::new(&event_loop, Arc::clone(&inbox));
    let signalled = Arc::clone(&inbox);
    if let Err(error) = ctrlc::set_handler(move || signalled.post(Message::Close)) {
        log::warn!("Ctrl-C will not save the game: {error}");
    }
    let game = thread::Builder::new()
        .name("game".into())
        .spawn(move || body(&link))
        .map_err(|error| format!("cannot start a thread: {error}"))?;

    let mut handler = Handler {
        opening,
        inbox,
        game: Some(game),
        result: None,
        window: None,
        size: [0; 2],
        chosen_size: None,
        sticky_keys: None,
        scrolled: 0.0,
        is_closing: false,
    };
    let ran = event_loop.run_app(&mut handler);
    // If the display server went away, `exiting` may not have been called.
    handler.finish();
    // winit's text is mostly a path into its own source.
    ran.inspect_err(|error| log::warn!("{error}"))
        .map_err(|_| "the connection to the display was lost; start the game again")?;
    handler.window.transpose()?;
    handler.result.ok_or_else(|| "the game did not end properly; the last few seconds may be lost".into())
}

fn connect() -> Result<EventLoop<Request>, String> {
    // winit panics if a library that it loads at run time is missing.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let built = panic::catch_unwind(|| EventLoop::with_user_event().build());
    panic::set_hook(hook);
    let headless = "`screenshot`, `bench` and `sim` need none";
    match built {
        Ok(Ok(event_loop)) => Ok(event_loop),
        Ok(Err(error)) => {
            log::warn!("{error}");
            let cure =
                "run this in a desktop session, with DISPLAY or WAYLAND_DISPLAY set and libXcursor and libXi installed";
            Err(format!("cannot open a display; {cure}\n({headless})"))
        }
        Err(_) => Err("a keyboard library is missing; install libxkbcommon-x11 (Debian: libxkbcommon-x11-0)".into()),
    }
}

struct Handler<T> {
    opening: Opening,
    inbox: Arc<Inbox>,
    game: Option<JoinHandle<T>>,
    result: Option<T>,
    /// `None` until the system is ready for one, and again if the system destroys it.
    window: Option<Result<Arc<Window>, String>>,
    /// In pixels, as last reported. Asking winit panics if the window has just been destroyed.
    size: [u32; 2],
    /// The logical size that the window last had while it was an ordinary one.
    chosen_size: Option<[u32; 2]>,
    sticky_keys: Option<StickyKeysGuard>,
    /// In rows. A touchpad sends fractions of one.
    scrolled: f64,
    is_closing: bool,
}

impl<T: Send + 'static> Handler<T> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Arc<Window>, String> {
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_inner_size(self.opening.size)
            .with_min_inner_size(LogicalSize::new(360, 320))
            .with_visible(self.opening.visible)
            .with_fullscreen(self.opening.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = event_loop.create_window(system::decorate(attributes));
        let window = Arc::new(window.map_err(|error| format!("cannot open a window ({error}); try a smaller --size"))?);
        self.size = window.inner_size().into();
        self.chosen_size = ordinary_size(&window, self.size);
        self.tell_refresh_rate(&window);
        self.tell_key_labels();
        Ok(window)
    }

    fn finish(&mut self) {
        self.sticky_keys = None;
        if let Some(game) = self.game.take() {
            self.inbox.post(Message::Close);
            self.result = join_within(game, CLOSING_PATIENCE);
        }
    }

    fn tell_refresh_rate(&self, window: &Window) {
        let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        if let Some(millihertz) = millihertz.filter(|&millihertz| millihertz >= 20_000) {
            self.inbox.post(Message::Refresh(Duration::from_secs(1000) / millihertz));
        }
    }

    fn tell_key_labels(&self) {
        for (key, label) in layout::key_labels() {
            self.inbox.post_event(Event::KeyLabel(key, label));
        }
    }

    fn key(&self, event: &KeyEvent) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let Some(key) = layout::key(code).filter(|_| !event.repeat) else { return };
        // Wayland and macOS tell what is printed on a key only when it is pressed.
        let printed = event.key_without_modifiers();
        let label = printed.to_text().and_then(|text| text.parse::<char>().ok()).filter(|label| !label.is_control());
        if let Some(label) = label.filter(|_| event.state.is_pressed()) {
            let mut capitals = label.to_uppercase();
            self.inbox
                .post_event(Event::KeyLabel(key, capitals.next().filter(|_| capitals.len() == 0).unwrap_or(label)));
        }
        self.inbox.post_event(Event::key(key, event.state.is_pressed()));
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

    fn scroll(&mut self, delta: MouseScrollDelta) {
        self.scrolled -= match delta {
            MouseScrollDelta::LineDelta(_, rows) => rows.into(),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / SCROLL_PIXELS_A_ROW,
        };
        if self.scrolled.abs() >= 1.0 {
            self.inbox.post_event(Event::Scroll(self.scrolled as i32));
            self.scrolled = self.scrolled.fract();
        }
    }
}

/// Only a join also waits for what libraries do as a thread ends. Ending the process during that can crash it.
fn join_within<T>(thread: JoinHandle<T>, patience: Duration) -> Option<T> {
    let deadline = Instant::now() + patience;
    while !thread.is_finished() {
        if Instant::now() >= deadline {
            return None;
        }
        thread::sleep(CLOSING_POLL);
    }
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
        let Some(Ok(window)) = self.window.clone() else { return };
        match event {
            // On gaining focus X11 and Windows invent presses for keys that are down, such as the Tab of Alt-Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::CursorMoved { position, .. } => self.inbox.post(Message::PointerMoved(position.into())),
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.inbox.post(Message::PointerButton { down: state == ElementState::Pressed });
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            WindowEvent::Resized(size) => self.resized(&window, size.into()),
            WindowEvent::ScaleFactorChanged { .. } => self.inbox.post(Message::Rescaled),
            WindowEvent::Moved(_) => self.tell_refresh_rate(&window),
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

    fn user_event(&mut self, event_loop: &ActiveEventLoop, request: Request) {
        match (request, &self.window) {
            (Request::Exit, _) => event_loop.exit(),
            // The other thread sees its request dropped, gives up and ends.
            (_, None | Some(Err(_))) => {}
            (Request::Surface(instance, reply), Some(Ok(window))) => {
                let surface = instance.create_surface(Arc::clone(window)).map_err(|error| error.to_string());
                let _ = reply.send(surface.map(|surface| (surface, self.size)));
            }
            (Request::Title(detail), Some(Ok(window))) => {
                window.set_title(&detail.map_or(TITLE.into(), |detail| format!("{TITLE} - {detail}")))
            }
            (Request::Fullscreen(fullscreen), Some(Ok(window))) => {
                self.opening.fullscreen = fullscreen;
                window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
            }
        }
    }

    /// `taskkill` also closes the hidden window that our requests come through, so `Exit` may never arrive.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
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
        assert_eq!(join_within(thread::spawn(|| DRIVER.with(|_| 7)), CLOSING_PATIENCE), Some(7));
        assert!(HAS_CLEARED_UP.load(Ordering::SeqCst));
    }

    #[test]
    fn closing_gives_up_on_a_game_thread_that_hangs() {
        let (_held, never) = mpsc::channel::<()>();
        assert_eq!(join_within(thread::spawn(move || never.recv()), CLOSING_POLL), None);
    }
}
