//! The lowest tier's still image: when it must be drawn again, and how much of that one frame does.
//!
//! A software adapter takes the time of fifty frames to draw it. In a window that would freeze the game, so there the
//! work is cut into steps, one a frame, while the image before it stays on screen.

use std::{ops::Range, sync::Arc};

use arrayvec::ArrayVec;

use crate::picture::{Camera, Look, MOST_SHADES, Mood, Picture, Placed, Scenery, Shade};

/// About what a software adapter places in ten milliseconds.
const PATCHES_A_STEP: usize = 16_000;
const FADE_IN_FRAMES: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Shadows,
    /// Each of these three comes twice: for the mirror, and then for the scene.
    Depth {
        is_mirror: bool,
    },
    Models {
        is_mirror: bool,
    },
    Sky {
        is_mirror: bool,
    },
    Bloom,
    Develop,
}

/// One of `count` equal shares of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub index: u32,
    pub count: u32,
}

impl Part {
    pub fn of(self, whole: u32) -> Range<u32> {
        let at = |index: u32| (u64::from(whole) * u64::from(index) / u64::from(self.count)) as u32;
        at(self.index)..at(self.index + 1)
    }
}

#[derive(Default)]
pub struct Still {
    pub is_spread: bool,
    setting: Option<Setting>,
    placed: Vec<Placed>,
    /// Those that the latest frame takes. Once all are done it is empty.
    due: Range<usize>,
    has_steps_left: bool,
    /// `None` while the image does not show these models. Then it counts the frames of the fade.
    shown_for: Option<u32>,
}

#[derive(PartialEq)]
struct Setting {
    camera: Option<Camera>,
    look: Look,
    shades: ArrayVec<Shade, MOST_SHADES>,
    size: [u32; 2],
    range: super::Range,
}

impl Still {
    /// Moves on to the next frame, and takes it that its steps will be drawn.
    pub fn advance(&mut self, scenery: &Scenery, size: [u32; 2], range: super::Range) {
        let Scenery { camera, look, shades, still, .. } = scenery;
        let setting = Some(Setting { camera: *camera, look: *look, shades: shades.clone(), size, range });
        if setting != self.setting || *still != self.placed {
            let is_same_place = still.len() == self.placed.len()
                && still.iter().zip(&self.placed).all(|(new, old)| Arc::ptr_eq(&new.model, &old.model))
                && self.setting.as_ref().is_some_and(|old| old.size == size && old.camera.is_some());
            (self.setting, self.due) = (setting, 0..0);
            self.shown_for = self.shown_for.filter(|_| is_same_place);
            self.placed.clone_from(still);
        }
        let steps = self.steps().count();
        self.due = self.due.end..if self.is_spread { steps.min(self.due.end + 1) } else { steps };
        self.has_steps_left = self.due.end < steps;
        self.shown_for = match self.shown_for {
            _ if camera.is_none() => None,
            _ if !self.is_spread => Some(FADE_IN_FRAMES),
            Some(frames) => Some(FADE_IN_FRAMES.min(frames + 1)),
            None => (!self.has_steps_left).then_some(1),
        };
    }

    pub fn due(&self) -> impl Iterator<Item = (Work, Part)> {
        self.steps().take(self.due.end).skip(self.due.start)
    }

    pub fn is_shown(&self) -> bool {
        self.shown_for.is_some()
    }

    /// Whether the same picture, drawn again, would look different.
    pub fn is_unfinished(&self) -> bool {
        self.has_steps_left || self.shown_for.is_some_and(|frames| frames < FADE_IN_FRAMES)
    }

    /// The picture's mood, with the veil under which a late image fades in.
    pub fn mood(&self, picture: &Picture) -> Mood {
        let mood = picture.scenery.mood.clone();
        let veil = self.shown_for.map_or(0.0, |frames| 1.0 - (frames as f32 / FADE_IN_FRAMES as f32).powi(2));
        if veil > mood.veil { Mood { veil, veil_colour: picture.background.light(1.0), ..mood } } else { mood }
    }

    fn steps(&self) -> impl Iterator<Item = (Work, Part)> {
        let look = self.setting.as_ref().filter(|setting| setting.camera.is_some()).map(|setting| &setting.look);
        let patches: usize = self.placed.iter().map(|placed| placed.model.patches.len()).sum();
        let placing = 1 + (patches / PATCHES_A_STEP) as u32;
        let view = |is_mirror, models, sky| {
            [
                (Work::Depth { is_mirror }, placing),
                (Work::Models { is_mirror }, placing + models),
                (Work::Sky { is_mirror }, sky),
            ]
        };
        let mirror = view(true, 4, 2).into_iter().filter(move |_| look.is_some_and(|look| look.water.mirror > 0.0));
        let all = [(Work::Shadows, placing)].into_iter().chain(mirror).chain(view(false, 20, 10));
        all.chain([(Work::Bloom, 1), (Work::Develop, 1)]).filter(move |_| look.is_some()).flat_map(|(work, parts)| {
            let count = if self.is_spread { parts } else { 1 };
            (0..count).map(move |index| (work, Part { index, count }))
        })
    }
}
