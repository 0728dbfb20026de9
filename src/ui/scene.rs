//! From the app's state, the time and a size to a [`Picture`]. It knows nothing of wgpu.
//!
//! Only the built stages and the menus' clock are carried from one frame to the next, so
//! a screenshot of a moment is the picture that a player saw.

use crate::{
    render::picture::{Art, Picture},
    rules::{diagram, well::WIDTH},
    ui::{
        App, Target,
        kit::{Canvas, GLASS, Rect, font::Font},
        screens,
        statistics::Statistics,
    },
    world::{Stages, pit::Pointer, preview},
};

#[cfg(test)]
pub(super) mod tests;

pub struct Scene {
    font: Font,
    pub picture: Picture,
    pub stages: Stages,
    /// Where the mouse can act, in pixels. Later ones lie on top.
    hotspots: Vec<(Rect, Target)>,
    pit_pointer: Option<Pointer>,
}

impl Scene {
    pub fn new() -> Self {
        let (picture, hotspots) = (Picture::with_room(), Vec::with_capacity(128));
        Self { font: Font::rasterise(), picture, stages: Stages::default(), hotspots, pit_pointer: None }
    }

    pub fn art(&self) -> Art {
        self.font.art()
    }

    /// Fills the picture, and returns when it will next look different if nothing else happens.
    pub fn build(&mut self, app: &App, statistics: Option<&Statistics>, size: [u32; 2]) -> Option<u64> {
        let Self { font, picture, stages, hotspots, pit_pointer } = self;
        let mut makes_way_for_notice = false;
        let mut canvas = loop {
            picture.clear();
            hotspots.clear();
            let mut canvas = Canvas::new(&app.shared, app.is_running(), font, picture, stages, hotspots, size);
            if makes_way_for_notice {
                canvas.make_way_for_notice();
            }
            screens::draw(&mut canvas, app.screens());
            if !canvas.is_in_way_of_notice() {
                break canvas;
            }
            makes_way_for_notice = true;
        };
        canvas.draw_notice();
        preview::fill_panels(&mut canvas, GLASS);
        if app.shared.shows_statistics
            && let Some(statistics) = statistics
        {
            statistics.draw(&mut canvas);
        }
        *pit_pointer = canvas.pointer.take();
        canvas.wake_ms
    }

    /// What the last picture shows under a pixel.
    pub fn target_at(&self, [x, y]: [f32; 2]) -> Option<Target> {
        let Some(&(_, target)) = self.hotspots.iter().rfind(|(rect, _)| rect.contains(x as i32, y as i32)) else {
            return self.pit_pointer.as_ref()?.column_at([x, y].into()).map(|[x, y]| Target::Column(x, y));
        };
        Some(self.dragged(target, [x, y]).unwrap_or(target))
    }

    /// A slider, the seek bar or the editor's well with the pointer here, though it may have strayed from it. `None` for
    /// the rest.
    pub fn dragged(&self, target: Target, [x, y]: [f32; 2]) -> Option<Target> {
        let part = |share: f32, count: usize| ((share * count as f32) as usize).min(count - 1);
        let at = |[across, up]: [f32; 2]| match target {
            Target::Slider(row, _) => Some(Target::Slider(row, across)),
            Target::Seek(_) => Some(Target::Seek(across)),
            Target::Cell(_) => Some(Target::Cell([part(across, WIDTH), part(up, diagram::ROWS)])),
            _ => None,
        };
        let (rect, _) = self.hotspots.iter().find(|(_, other)| Some(*other) == at([0.0; 2]))?;
        at([(x - rect.x as f32) / rect.w as f32, (rect.bottom() as f32 - y) / rect.h as f32]
            .map(|share| share.clamp(0.0, 1.0)))
    }
}
