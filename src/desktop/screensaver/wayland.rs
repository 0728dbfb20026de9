//! The idle-inhibit protocol, spoken on winit's connection for winit's surface.

use std::{error::Error, sync::Arc};

use wayland_client::{
    Connection, Dispatch, Proxy, QueueHandle,
    backend::{Backend, ObjectId},
    delegate_noop,
    globals::{GlobalListContents, registry_queue_init},
    protocol::{wl_registry, wl_surface::WlSurface},
};
use wayland_protocols::wp::idle_inhibit::zv1::client::{
    zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1, zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1,
};
use winit::{
    raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle},
    window::Window,
};

pub struct Inhibitor {
    inhibitor: ZwpIdleInhibitorV1,
    connection: Connection,
    /// Last, since the others point into it.
    _window: Arc<Window>,
}

impl Inhibitor {
    pub fn new(window: Arc<Window>) -> Result<Self, Box<dyn Error>> {
        let handles = (window.display_handle()?.as_raw(), window.window_handle()?.as_raw());
        let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(surface)) = handles else {
            return Err("the window is not Wayland's".into());
        };
        // SAFETY: both pointers are valid while the window lives, and we keep it.
        let (backend, surface) = unsafe {
            let backend = Backend::from_foreign_display(display.display.as_ptr().cast());
            (backend, ObjectId::from_ptr(WlSurface::interface(), surface.surface.as_ptr().cast())?)
        };
        let connection = Connection::from_backend(backend);
        let (globals, queue) = registry_queue_init::<NoEvents>(&connection)?;
        let manager: ZwpIdleInhibitManagerV1 = globals.bind(&queue.handle(), 1..=1, ())?;
        let inhibitor = manager.create_inhibitor(&WlSurface::from_id(&connection, surface)?, &queue.handle(), ());
        manager.destroy();
        connection.flush()?;
        Ok(Self { inhibitor, connection, _window: window })
    }
}

impl Drop for Inhibitor {
    fn drop(&mut self) {
        self.inhibitor.destroy();
        // Without a compositor there is nothing left to undo.
        let _ = self.connection.flush();
    }
}

struct NoEvents;

delegate_noop!(NoEvents: ZwpIdleInhibitManagerV1);
delegate_noop!(NoEvents: ZwpIdleInhibitorV1);

impl Dispatch<wl_registry::WlRegistry, GlobalListContents> for NoEvents {
    fn event(
        _: &mut Self,
        _: &wl_registry::WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}
