//! The lowest tier's background: the still models are drawn once, into an image that every frame then starts from.
//!
//! Where drawing that image would freeze the game, the work is cut into steps, one a frame, while the image before it
//! stays on screen.

use std::{ops::Range, sync::Arc};

use arrayvec::ArrayVec;

use crate::render::{
    HdrRange,
    context::{Context, RenderDescriptor, RenderPipeline},
    model_store::Part,
    picture::{Camera, Look, MAX_SHADES, Mood, Picture, Placed, Scenery, Shade},
    recorder::{FULLSCREEN_TRIANGLE, Pass, Recorder},
    shader::shader,
    targets::Image,
};

/// About what a software adapter places in ten milliseconds.
const PATCHES_A_STEP: usize = 16_000;
/// The further steps that filling the G-buffer takes, and the steps of lighting.
const SCENE_STEPS: [u32; 2] = [12, 18];
const MIRROR_STEPS: [u32; 2] = [2, 3];
const FADE_IN_FRAMES: u32 = 16;

/// A kind of step. Surfaces and light come twice: for the mirror, and then for the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Shadows,
    Surfaces { is_mirror: bool },
    Light { is_mirror: bool },
    Bloom,
    Tonemap,
}

pub struct BackgroundCache {
    calm: RenderPipeline,
    with_waves: RenderPipeline,
    /// Tone mapped, and in the final format.
    pub colour: Image,
    /// Whether a frame takes one step, and not all of them.
    pub is_spread: bool,
    /// With `placed`, all that the image depends on.
    key: Option<Key>,
    placed: Vec<Placed>,
    /// The steps that the latest frame takes. Once all are done it is empty.
    due: Range<usize>,
    has_steps_left: bool,
    /// `None` while the image does not show these models. Then it counts the frames of the fade.
    shown_for: Option<u32>,
}

#[derive(PartialEq)]
struct Key {
    camera: Camera,
    look: Look,
    shades: ArrayVec<Shade, MAX_SHADES>,
    range: HdrRange,
}

impl BackgroundCache {
    pub fn new(cx: &Context, size: [u32; 2]) -> Self {
        let descriptor = |fragment| RenderDescriptor {
            groups: [Some(&cx.image_layout), None, Some(&cx.gbuffer_layout)],
            ..RenderDescriptor::new(shader!("background_cache"), "vs_cache", fragment, cx.tier.final_target())
                .on_far_plane()
        };
        Self {
            calm: cx.render_pipeline("cached background", descriptor("fs_cache")),
            with_waves: cx.render_pipeline("cached background with waves", descriptor("fs_cache_with_waves")),
            colour: Image::new(cx, "cached background", size, cx.tier.final_format),
            is_spread: false,
            key: None,
            placed: Vec::new(),
            due: 0..0,
            has_steps_left: false,
            shown_for: None,
        }
    }

    pub fn resize(&mut self, cx: &Context, size: [u32; 2]) {
        self.colour = Image::new(cx, "cached background", size, cx.tier.final_format);
        self.key = None;
    }

    /// Moves on to the next frame, and takes it that its steps will be drawn.
    pub fn advance(&mut self, scenery: &Scenery, range: HdrRange) {
        let Scenery { camera, look, shades, still, .. } = scenery;
        let key = camera.map(|camera| Key { camera, look: *look, shades: shades.clone(), range });
        if key != self.key || *still != self.placed {
            // The first model is the ground. Walls may come and go on it without the old image being dropped.
            let grounds = still.first().zip(self.placed.first());
            let is_same_place =
                self.key.is_some() && grounds.is_some_and(|(new, old)| Arc::ptr_eq(&new.model, &old.model));
            if !is_same_place {
                self.shown_for = None;
            }
            self.key = key;
            self.placed.clone_from(still);
            self.due = 0..0;
        }
        let steps = self.steps().count();
        let first = self.due.end.min(steps);
        self.due = first..if self.is_spread { steps.min(first + 1) } else { steps };
        self.has_steps_left = self.due.end < steps;
        self.shown_for = match self.shown_for {
            _ if camera.is_none() => None,
            _ if !self.is_spread => Some(FADE_IN_FRAMES),
            Some(frames) => Some(FADE_IN_FRAMES.min(frames + 1)),
            None => (!self.has_steps_left).then_some(1),
        };
    }

    /// The steps of this frame.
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

    /// While the mood changes nothing, a copy does for [`Self::draw`] and is quicker. Returns whether it made one.
    pub fn try_copy(&self, recorder: &mut Recorder, mood: &Mood, target: &wgpu::TextureView) -> bool {
        let is_calm = *mood == Mood { veil_colour: mood.veil_colour, ..Mood::default() };
        let can_copy = self.is_shown() && is_calm && target.texture().usage().contains(wgpu::TextureUsages::COPY_DST);
        if can_copy {
            recorder.copy(&self.colour.view, target);
        }
        can_copy
    }

    /// Group 3 must be the G-buffer that the image was lit from.
    pub fn draw(&self, pass: &mut Pass, mood: &Mood) {
        pass.bind(1, &self.colour.binding);
        pass.draw(if mood.waves.is_empty() { &self.calm } else { &self.with_waves }, FULLSCREEN_TRIANGLE);
    }

    fn steps(&self) -> impl Iterator<Item = (Work, Part)> {
        let mut works = ArrayVec::<_, 7>::new();
        if let Some(key) = &self.key {
            let patches: usize = self.placed.iter().map(|placed| placed.model.patches.len()).sum();
            let placing = 1 + (patches / PATCHES_A_STEP) as u32;
            works.push((Work::Shadows, placing));
            for (is_mirror, [shading, lighting]) in [(true, MIRROR_STEPS), (false, SCENE_STEPS)] {
                if !is_mirror || key.look.water.mirror > 0.0 {
                    works.push((Work::Surfaces { is_mirror }, placing + shading));
                    works.push((Work::Light { is_mirror }, lighting));
                }
            }
            works.extend([(Work::Bloom, 1), (Work::Tonemap, 1)]);
        }
        works.into_iter().flat_map(|(work, parts)| {
            let count = if self.is_spread { parts } else { 1 };
            (0..count).map(move |index| (work, Part { index, count }))
        })
    }
}
