//! All that a stage's files are written with.

pub(super) use super::{
    Generator, bursts,
    housing::{Design, LINTEL_Y, Span, brick},
    kit::*,
    map::isle::{Ground, Isle, plot},
    set::{BEAT, EYE, Grain, Pose, Set, WIDEST, light, outwards},
};
pub(super) use crate::{
    render::picture::{
        Births, Clouds, Colour, Cube, Emitter, Haze, Lamp, Light, Lighting, Look, Planet, Sky, Sprite, Sun, Water,
    },
    world::well::{DECK_Y, FLOOR_Y, RIM_Y},
};
