//! QUIC's congestion window, held open.
//!
//! An ordinary window shrinks to two packets after loss. In an outage those are soon unanswered, and QUIC then sends
//! only probes, ever further apart, so it notices the outage's end seconds late. A match sends a few kilobytes a
//! second whatever the window is. With room for all of them, the first packet after an outage ends it.

use std::{any::Any, sync::Arc, time::Instant};

use iroh::endpoint::{Controller, ControllerFactory};

/// Room for the longest outage that a match outlasts, at 50 kB a second.
const WINDOW_BYTES: u64 = 512 * 1024;

#[derive(Clone, Copy, Debug)]
pub struct FixedWindow;

impl Controller for FixedWindow {
    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, _: bool, _: u64, _: u64) {}

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        WINDOW_BYTES
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self)
    }

    fn initial_window(&self) -> u64 {
        WINDOW_BYTES
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

impl ControllerFactory for FixedWindow {
    fn build(self: Arc<Self>, _: Instant, _: u16) -> Box<dyn Controller> {
        Box::new(Self)
    }
}
