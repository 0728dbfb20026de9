//! What is drawn, and the references that it should match.

mod exhibits;

use crate::{
    render::{Quality, picture::Picture},
    ui::{headless::Showcase, kit::font::Font, scene},
    world::{Place, voxels::StageChoice},
};

/// Of every reference. What was drawn is shrunk to it, which also evens out how each GPU treats an edge.
pub const REFERENCE_SIZE: [u32; 2] = [120, 90];
/// The least that screens are laid out for.
const GAME_SIZE: [u32; 2] = [480, 360];
/// When the cubes of the showcase's four lines are in the air.
const GAME_MS: u64 = 500;

pub struct Scene {
    pub name: &'static str,
    pub shows: &'static str,
    /// A whole multiple of [`REFERENCE_SIZE`].
    pub size: [u32; 2],
    pub render_scale: f32,
    /// How far the camera moves to the right in each of the last frames.
    pub pan: f32,
    /// The share of its pixels that may differ. `docs/check.md` has the margins on either side.
    pub limit: f64,
    pub picture: fn(&Font, Quality) -> Picture,
    /// A PNG for each tier.
    pub references: [&'static [u8]; 4],
}

macro_rules! references {
    ($name:literal) => {
        references!($name: "low" "medium" "high" "ultra")
    };
    ($name:literal: $($tier:literal)*) => {
        [$(include_bytes!(concat!("../../../assets/check/", $name, "-", $tier, ".png"))),*]
    };
}

pub static SCENES: [Scene; 4] = [
    Scene {
        name: "shadows",
        shows: "Each kind of thing with its shadow, glass, text and culling",
        size: exhibits::SIZE,
        render_scale: 1.0,
        pan: 0.0,
        limit: 0.02,
        picture: exhibits::shadows,
        references: references!("shadows"),
    },
    Scene {
        name: "water",
        shows: "Sky, shafts, the mirror, particles and swarms, from a moving camera",
        size: exhibits::SIZE,
        render_scale: 1.0,
        pan: 0.1,
        limit: 0.02,
        picture: exhibits::water,
        references: references!("water"),
    },
    Scene {
        name: "lamps",
        shows: "Lamps, traced light, bloom and a wave",
        size: exhibits::SIZE,
        render_scale: 1.0,
        pan: 0.0,
        limit: 0.02,
        picture: exhibits::lamps,
        references: references!("lamps"),
    },
    Scene {
        name: "game",
        shows: "Four lines cleared in a real stage, at half the render scale",
        size: GAME_SIZE,
        render_scale: 0.5,
        pan: 0.0,
        limit: 0.06,
        picture: game,
        references: references!("game"),
    },
];

fn game(_: &Font, quality: Quality) -> Picture {
    let (mut showcase, mut scene) = (Showcase::new(), scene::Scene::new());
    showcase.advance(GAME_MS);
    scene.stages.choose(StageChoice::Place(Place::Station));
    scene.stages.build_and_wait(quality);
    scene.build(&showcase.app, None, GAME_SIZE);
    scene.picture
}

#[cfg(test)]
#[test]
fn the_references_are_small_and_of_the_size_that_pictures_shrink_to() {
    let files = || SCENES.iter().flat_map(|scene| scene.references);
    assert!(files().all(|file| crate::render::picture::Bitmap::from_png(file).unwrap().size == REFERENCE_SIZE));
    assert!(files().map(<[u8]>::len).sum::<usize>() < 300_000);
}
