//! The F3 panel: how fast frames are coming, and what went into the last one.

use std::time::Duration;

use crate::ui::kit::prelude::*;

const FRAMES: usize = 60;
const FRAME_AT_60_HZ_MS: f32 = 16.7;
const WIDTH: i32 = letters(15) + 2 * Panel::BAR.margin;
const GRAPH_HEIGHT: i32 = 24;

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
        let mut room = Rect::new(MARGIN, 0, WIDTH, canvas.size_px.y as i32 / canvas.scale - MARGIN);

        let latest = &self.frames_ms[FRAMES / 2..];
        let elapsed_ms: f32 = latest.iter().map(|&(_, interval_ms)| interval_ms).sum();
        let counted = latest.iter().filter(|&&(_, interval_ms)| interval_ms > 0.0).count();
        Panel::BAR.dock(canvas, &mut room, Edge::Bottom, |panel| {
            panel.figure("FPS", &text!("{:.0}", counted as f32 * 1000.0 / elapsed_ms.max(0.01)));
            panel.figure("CUBES", &text!("{}", self.cubes));
            panel.figure("DRAWS", &text!("{}", self.draws));
            panel.figure("KEY", &self.latency_ms.map_or(text!("--"), |ms| text!("{ms:.1} MS")));
            panel.pair("FRAME", &text!("{:.1} MS", self.frames_ms[FRAMES - 1].0), [MUTED, ACCENT]);
            panel.strip(GRAPH_HEIGHT, |canvas, room| self.graph(canvas, room));
            panel.strip(2 * LINE, |canvas, room| canvas.paragraph(room, &self.adapter, Pen::MUTED));
        });
        canvas.scale = scale;
    }

    /// A bar for each frame's work. The full height is two frames at 60 Hz.
    fn graph(&self, canvas: &mut Canvas, mut room: Rect) {
        canvas.fill(room.take_bottom(1), FAINT);
        for (index, &(ms, _)) in (0..).zip(&self.frames_ms) {
            let [left, right] = [index, index + 1].map(|edge| room.x + edge * room.w / FRAMES as i32);
            let h = ((room.h - MARGIN) as f32 * (ms / FRAME_AT_60_HZ_MS / 2.0).min(1.0)).ceil() as i32;
            let colour = if ms > FRAME_AT_60_HZ_MS { ACCENT } else { MUTED.dimmed(0.8) };
            canvas.fill(Rect::new(left, room.bottom() - h, right - left, h), colour);
        }
    }
}

fn in_ms(duration: Duration) -> f32 {
    duration.as_secs_f32() * 1000.0
}
