//! The F3 panel: how fast frames are coming, and what went into the last one.

use std::time::Duration;

use super::kit::canvas::{BORDER, Canvas, LINE, Pen, Rect, text};
use crate::{
    render::picture::Colour,
    world::palette::{ACCENT, FAINT, MUTED},
};

const FRAMES: usize = 60;

#[derive(Clone, Debug)]
pub struct Statistics {
    pub adapter: String,
    cubes: u32,
    draws: u32,
    /// From the stamp of the latest key to the return of the present that showed it.
    latency_ms: Option<f32>,
    /// For the latest frames, oldest first: the time that each took to make, and the time since the one before.
    frames_ms: [(f32, f32); FRAMES],
    interval_ms: f32,
}

impl Statistics {
    pub fn new() -> Self {
        Self {
            adapter: String::new(),
            cubes: 0,
            draws: 0,
            latency_ms: None,
            frames_ms: [(0.0, 0.0); FRAMES],
            interval_ms: 0.0,
        }
    }

    /// `interval` is the time since the frame before began.
    pub fn begin_frame(&mut self, interval: Duration) {
        self.interval_ms = in_ms(interval);
    }

    pub fn end_frame(&mut self, work: Duration, key_latency: Option<Duration>, cubes: u32, draws: u32) {
        self.frames_ms.rotate_left(1);
        self.frames_ms[FRAMES - 1] = (in_ms(work), self.interval_ms);
        (self.cubes, self.draws, self.latency_ms) = (cubes, draws, key_latency.map(in_ms).or(self.latency_ms));
    }

    /// In the bottom left corner, clear of the well. Frames keep coming while it shows, or it would measure the idling.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        canvas.redraw_in(0);
        let scale = canvas.scale;
        canvas.scale = (scale + 1) / 2;
        let height = 7 * LINE + 36;
        let bottom = canvas.size_px.y as i32 / canvas.scale - 2;
        let mut inside = canvas.panel(Rect::new(2, bottom - height, 15 * 8 + 2 * (BORDER + 3), height), 3);

        let latest = &self.frames_ms[FRAMES / 2..];
        let elapsed_ms: f32 = latest.iter().map(|&(_, interval_ms)| interval_ms).sum();
        let counted = latest.iter().filter(|&&(_, interval_ms)| interval_ms > 0.0).count();
        for (name, value) in [
            ("FPS", text!("{:.0}", counted as f32 * 1000.0 / elapsed_ms.max(0.01))),
            ("CUBES", text!("{}", self.cubes)),
            ("DRAWS", text!("{}", self.draws)),
            ("KEY", self.latency_ms.map_or(text!("--"), |ms| text!("{ms:.1} MS"))),
        ] {
            canvas.pair(inside.take_top(LINE), name, &value, [MUTED, Colour::WHITE]);
        }
        canvas.paragraph(inside.take_bottom(2 * LINE), &self.adapter, Pen::SMALL.coloured(MUTED));
        let latest_ms = text!("{:.1} MS", self.frames_ms[FRAMES - 1].0);
        canvas.pair(inside.take_top(LINE), "FRAME", &latest_ms, [MUTED, ACCENT]);
        canvas.fill(inside.take_bottom(1), FAINT);
        for (index, &(ms, _)) in (0..).zip(&self.frames_ms) {
            let [left, right] = [index, index + 1].map(|edge| inside.x + edge * inside.w / FRAMES as i32);
            // Full height is two frames at 60 Hz.
            let h = ((inside.h - 2) as f32 * (ms / 33.3).min(1.0)).ceil() as i32;
            let colour = if ms > 16.7 { ACCENT } else { MUTED.dimmed(0.8) };
            canvas.fill(Rect::new(left, inside.bottom() - h, right - left, h), colour);
        }
        canvas.scale = scale;
    }
}

fn in_ms(duration: Duration) -> f32 {
    duration.as_secs_f32() * 1000.0
}
