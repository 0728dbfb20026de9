//! The game thread's handle on the window, which only the event thread may touch.

use std::{
    sync::{Arc, mpsc},
    time::Duration,
};

use winit::event_loop::{EventLoop, EventLoopProxy, OwnedDisplayHandle};

use super::{error::SurfaceError, inbox::Inbox};

/// How long the event thread is given to make a surface. It may still be opening the window.
const SURFACE_TIMEOUT: Duration = Duration::from_secs(10);

/// With the window's size in pixels.
type SizedSurface = (wgpu::Surface<'static>, [u32; 2]);

/// What the game asks of its window.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct WindowState {
    /// Follows the game's name.
    pub title: Option<&'static str>,
    pub is_fullscreen: bool,
    /// Holds the screensaver off.
    pub is_in_play: bool,
}

pub(super) enum Request {
    Surface(wgpu::Instance, mpsc::Sender<Result<SizedSurface, SurfaceError>>),
    State(WindowState),
    Range(Arc<wgpu::Surface<'static>>, wgpu::Adapter),
    Exit,
}

/// Dropping it ends the event loop, so that a panic leaves no frozen window.
pub struct WindowProxy {
    pub inbox: Arc<Inbox>,
    proxy: EventLoopProxy<Request>,
    display: OwnedDisplayHandle,
}

impl WindowProxy {
    pub(super) fn new(event_loop: &EventLoop<Request>, inbox: Arc<Inbox>) -> Self {
        Self { inbox, proxy: event_loop.create_proxy(), display: event_loop.owned_display_handle() }
    }

    pub fn instance_descriptor(&self) -> wgpu::InstanceDescriptor {
        wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(self.display.clone()))
    }

    /// macOS and Windows give the window's handle only to the main thread.
    pub fn create_surface(&self, instance: &wgpu::Instance) -> Result<SizedSurface, SurfaceError> {
        let (reply, answer) = mpsc::channel();
        self.ask(Request::Surface(instance.clone(), reply));
        answer.recv_timeout(SURFACE_TIMEOUT).map_err(|_| SurfaceError::Closed)?
    }

    /// macOS tells how bright the display can go only to the main thread.
    pub fn ask_for_range(&self, surface: Arc<wgpu::Surface<'static>>, adapter: wgpu::Adapter) {
        self.ask(Request::Range(surface, adapter));
    }

    pub fn set_state(&self, state: WindowState) {
        self.ask(Request::State(state));
    }

    fn ask(&self, request: Request) {
        // This fails only once the event loop has ended, and then there is no window to ask about.
        let _ = self.proxy.send_event(request);
    }
}

impl Drop for WindowProxy {
    fn drop(&mut self) {
        self.ask(Request::Exit);
    }
}
