//! The pictures of the benchmark's tour: a flight through a stage while a recorded game plays.
//!
//! The well is first seen in its place. Once the camera has passed it, it slides in again at the edge of the picture.

use super::{
    App,
    headless::Showcase,
    kit::{font::Font, prelude::*},
};
use crate::{
    render::{
        Quality,
        picture::{Art, Picture},
    },
    rules::replay::{AnyPlayback, Playback},
    world::{
        GameView, Place, Recent, Stages,
        camera::Angle,
        ease_out,
        stage::{self, StageContext, flight},
        voxels::StageChoice,
        well::{self, Well},
    },
};

/// The share of the flight that the well takes to slide in.
const SLIDE: f32 = 0.05;
const INSET_WIDTH: i32 = letters(12) + 2 * Panel::LIGHT.margin;
const INSET_HEIGHT: i32 = 170;
const FIGURES_HEIGHT: i32 = 2 * LINE + 2 * Panel::LIGHT.margin;

pub struct Flight {
    /// For its settings.
    app: App,
    playback: Playback,
    recent: Recent,
    font: Font,
    stages: Stages,
    picture: Picture,
    size: [u32; 2],
}

impl Flight {
    /// Of each stage's flight, and of the game.
    pub const LENGTH_MS: u32 = 12_000;

    /// The game is recorded here, so that no frame waits for the bot.
    pub fn new(quality: Quality, size: [u32; 2]) -> Self {
        let mut game = Showcase::new();
        game.play_on(Self::LENGTH_MS.into());
        let replay = game.app.unfinished_game().cloned();
        let Some(AnyPlayback::Well(playback)) = replay.map(AnyPlayback::new) else {
            unreachable!("the showcase's game is in a well, and outlasts the flight");
        };
        let mut stages = Stages::default();
        stages.build_and_wait(quality);
        let (recent, font, picture) = (Recent::starting_at(0), Font::rasterise(), Picture::with_room());
        Self { app: game.app, playback: *playback, recent, font, stages, picture, size }
    }

    pub fn art(&self) -> Art {
        self.font.art()
    }

    /// It depends on nothing else than `place` and `share`, from 0 to 1. The first of a place builds its stage.
    pub fn picture(&mut self, place: Place, share: f64) -> &Picture {
        self.play_to((share * f64::from(Self::LENGTH_MS)) as u32);
        let Self { app, playback, recent, font, stages, picture, size } = self;
        picture.clear();
        stages.choose(StageChoice::Place(place));
        let hotspots = &mut Vec::new();
        let canvas = &mut Canvas::new(&app.shared, true, font, picture, stages, hotspots, *size);
        draw(canvas, GameView::new(playback.game(), recent), place, share as f32);
        &self.picture
    }

    /// A tick at a time, so that each event has its own.
    fn play_to(&mut self, tick: u32) {
        if tick < self.recent.now {
            self.playback.seek(0);
            self.recent = Recent::starting_at(0);
        }
        while self.recent.now < tick {
            self.recent.now += 1;
            self.playback.advance_to(self.recent.now);
            self.playback.take_events().for_each(|(seat, event)| self.recent.note(seat, event));
        }
    }
}

fn draw(canvas: &mut Canvas, view: GameView, place: Place, share: f32) {
    let (camera, is_inset) = (flight::camera(place, share, canvas.size_px), share >= flight::WELL_PASSED);
    let slid = ease_out(((share - flight::WELL_PASSED) / SLIDE).clamp(0.0, 1.0));
    let mut room = canvas.area.inset(2 * GAP, 2 * GAP);
    let mut inset = Rect { x: room.x - ((1.0 - slid) * (room.x + INSET_WIDTH) as f32) as i32, w: INSET_WIDTH, ..room };
    let figures = inset.dock(Edge::Bottom, FIGURES_HEIGHT, GAP);

    canvas.aim(Angle::STANDARD, well::bounds(0.0), inset.take_bottom(INSET_HEIGHT.min(inset.h)));
    (canvas.lens.scenery_camera, canvas.lens.stage_yaw, canvas.stages.is_well_apart) = (camera, 0.0, is_inset);
    if !is_inset {
        (canvas.lens.camera, canvas.picture.camera) = (camera, camera);
    }
    let theme = stage::draw(canvas, StageContext::Game(view));
    Well::new(view, 0.0).draw(canvas, theme, false);
    let scenery = &mut canvas.picture.scenery;
    scenery.shades.clear();
    scenery.look.sky.planet = flight::planet_from(camera.eye.truncate(), scenery.look.sky.planet);

    if is_inset {
        let stats = view.game().stats();
        Panel::LIGHT.fill(canvas, figures, |panel| {
            panel.figure("SCORE", &text!("{}", stats.score));
            panel.figure("LINES", &text!("{}", stats.lines));
        });
    }
    let title = room.take_bottom(ROW).take_right(Pen::SMALL.width(place.title()) + 2 * GAP);
    canvas.caption(title, place.title(), Pen::SMALL);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If the game comes out otherwise, so do the pictures: raise the tour's version.
    #[test]
    fn the_game_is_the_recorded_one_whatever_was_shown_before() {
        let mut flight = Flight::new(Quality::Low, [640, 360]);
        let early = flight.picture(Place::Station, 0.05).clone();
        flight.picture(Place::Station, 1.0);
        let stats = flight.playback.game().games()[0].stats();
        assert_eq!((stats.pieces, stats.lines, stats.score), (28, 17, 6408));
        assert!(*flight.picture(Place::Station, 0.05) == early);
    }
}
