//! What has changed since the frame before, and so how far the frames that were accumulated can still be trusted.

use arrayvec::ArrayVec;
use glam::{Affine3A, Vec2};

use crate::render::picture::{Camera, Cube, Lamp, Look, MAX_LAMPS, MAX_SHADES, Mood, Picture, Placed, Shade, Sheet};

/// The frames that are drawn of scenery that stands still. After them the picture stays as it is.
pub const CONVERGING_FRAMES: u32 = 32;
/// How many frames the history counts for while things move, and while the whole picture changes.
const STEADY_HISTORY: u32 = 14;
const SUDDEN_HISTORY: u32 = 6;
/// [`Moment::rejection`] while things move.
const STEADY_REJECTION: f32 = 0.25;
/// For this many frames after all has stopped, histories stay short, so that what has gone fades from them.
const SETTLING_FRAMES: u32 = 8;
/// Traced light is never clipped. So while things settle its history is this short, or what has gone would leave its light.
const SETTLING_LIGHT: u32 = 2;
/// Frames are numbered up to this, so that a shader's float keeps the fractions of their multiples.
const FRAME_NUMBERS: u32 = 1024;
const JITTER_FRAMES: u32 = 32;

/// What the shaders are told of a frame's place in time. The default is a frame by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// Seeds its random numbers.
    pub frame: u32,
    /// How far the scenery is drawn aside, in its own pixels.
    pub jitter_px: Vec2,
    /// The most frames that the history may count for.
    pub history_frames: u32,
    /// The same for traced light.
    pub light_frames: u32,
    /// From 0 to 1: how far the history of what stands still is drawn towards what this frame shows round it.
    pub rejection: f32,
    pub previous_camera: Option<Camera>,
}

/// What changes every pixel at once.
#[derive(Default, PartialEq)]
struct Setting {
    camera: Option<Camera>,
    look: Look,
    mood: Mood,
    shades: ArrayVec<Shade, MAX_SHADES>,
}

#[derive(Default)]
pub struct Timeline {
    pub moment: Moment,
    /// Whether the models that stand still are not as they were.
    pub has_new_stills: bool,
    frames: u32,
    still_frames: u32,

    // What the accumulated image depends on. Particles are drawn over it, and play casts shadows into it.
    setting: Setting,
    still: Vec<Placed>,
    moving: Vec<Placed>,
    motion: (f32, Option<Affine3A>, ArrayVec<Lamp, MAX_LAMPS>),
    cubes: [Vec<Cube>; 2],
    backdrop: Vec<Sheet>,
}

impl Timeline {
    pub fn with_room() -> Self {
        let Picture { scenery, cubes, backdrop, .. } = Picture::with_room();
        Self {
            still: scenery.still,
            moving: scenery.moving,
            cubes: [cubes, scenery.cubes],
            backdrop,
            ..Self::default()
        }
    }

    /// The next frame has no history.
    pub fn restart(&mut self) {
        self.frames = 0;
    }

    /// The next frame is drawn even if its picture is the same.
    pub fn wake(&mut self) {
        self.still_frames = 0;
    }

    /// Moves on to the next frame.
    pub fn advance(&mut self, picture: &Picture) {
        let scenery = &picture.scenery;
        let previous_camera = self.setting.camera;
        if previous_camera.is_none() {
            self.restart();
        }
        let (look, mood, shades) = (scenery.look, scenery.mood.clone(), scenery.shades.clone());
        self.has_new_stills = update_list(&mut self.still, &scenery.still) | (self.frames == 0);
        let is_sudden = update(&mut self.setting, Setting { camera: scenery.camera, look, mood, shades });
        let swarm = scenery.swarm.as_ref().map(|swarm| swarm.world_from_swarm);
        let has_moved = update(&mut self.motion, (scenery.seconds, swarm, scenery.lamps.clone()))
            | update_list(&mut self.moving, &scenery.moving)
            | update_list(&mut self.cubes[0], &picture.cubes)
            | update_list(&mut self.cubes[1], &scenery.cubes)
            | update_list(&mut self.backdrop, &picture.backdrop);

        let is_sudden = is_sudden || self.has_new_stills;
        self.still_frames = if is_sudden || has_moved { 0 } else { CONVERGING_FRAMES.min(self.still_frames + 1) };
        // One that began after the last change has nothing in it to reject.
        let is_fresh = self.still_frames >= self.frames;
        let settled_frames = self.still_frames.saturating_sub(SETTLING_FRAMES);
        let (history_frames, light_frames, rejection) = match self.still_frames {
            _ if is_fresh => (self.frames, self.frames, 0.0),
            0 if is_sudden => (SUDDEN_HISTORY, SUDDEN_HISTORY, 1.0),
            0 => (STEADY_HISTORY, STEADY_HISTORY, STEADY_REJECTION),
            1..=SETTLING_FRAMES => (SUDDEN_HISTORY, SETTLING_LIGHT, STEADY_REJECTION),
            _ => (SUDDEN_HISTORY + settled_frames, SETTLING_LIGHT + settled_frames, 0.0),
        };
        let index = self.frames % JITTER_FRAMES + 1;
        self.moment = Moment {
            frame: self.frames % FRAME_NUMBERS,
            jitter_px: Vec2::new(halton(index, 2), halton(index, 3)) - 0.5,
            history_frames: history_frames.min(self.frames),
            light_frames: light_frames.min(self.frames),
            rejection,
            previous_camera,
        };
        self.frames = self.frames.wrapping_add(1);
    }

    /// Whether this frame's scenery is not that of the one before, so that what casts shadows must be drawn again.
    pub fn has_changed(&self) -> bool {
        self.still_frames == 0
    }

    /// Whether the accumulated image is finished, and this frame need not add to it.
    pub fn has_converged(&self) -> bool {
        self.still_frames >= CONVERGING_FRAMES
    }

    /// Whether the same picture, drawn again, would look different.
    pub fn is_unfinished(&self) -> bool {
        self.setting.camera.is_some() && self.still_frames + 1 < CONVERGING_FRAMES
    }
}

/// Returns whether the value was another.
fn update<T: PartialEq>(kept: &mut T, new: T) -> bool {
    std::mem::replace(kept, new) != *kept
}

fn update_list<T: Clone + PartialEq>(kept: &mut Vec<T>, new: &[T]) -> bool {
    let differs = kept != new;
    if differs {
        new.clone_into(kept);
    }
    differs
}

/// The digits of `index` mirrored about the point. Any run of these covers 0 to 1 evenly.
fn halton(mut index: u32, base: u32) -> f32 {
    let (mut sum, mut unit) = (0.0, 1.0);
    while index > 0 {
        unit /= base as f32;
        sum += unit * (index % base) as f32;
        index /= base;
    }
    sum
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::render::picture::{Colour, Emitter};

    fn frames_to_finish(timeline: &mut Timeline, picture: &Picture) -> usize {
        let is_unfinished = |_: &u32| {
            timeline.advance(picture);
            timeline.is_unfinished()
        };
        1 + (0..100).take_while(is_unfinished).count()
    }

    #[test]
    fn a_still_picture_is_finished_after_some_frames_and_only_what_it_depends_on_starts_it_again() {
        let (mut timeline, mut picture) = (Timeline::default(), Picture::default());
        assert_eq!(frames_to_finish(&mut timeline, &picture), 1);
        picture.scenery.camera = Some(Camera::default());
        assert_eq!(frames_to_finish(&mut timeline, &picture), 32);
        assert_eq!((timeline.moment.history_frames, timeline.moment.rejection), (31, 0.0));

        let cube = Cube::new(Vec3::ZERO, 1.0, Colour::WHITE, 0);
        picture.scenery.emitters.push(Emitter::default());
        picture.interface_cubes.push(cube);
        assert_eq!(frames_to_finish(&mut timeline, &picture), 1);
        assert!(timeline.has_converged());

        picture.cubes.push(cube);
        timeline.advance(&picture);
        assert_eq!((timeline.moment.history_frames, timeline.moment.rejection), (14, 0.25));
        picture.scenery.mood.veil = 0.5;
        timeline.advance(&picture);
        assert_eq!((timeline.moment.history_frames, timeline.moment.rejection), (6, 1.0));
        assert_eq!(frames_to_finish(&mut timeline, &picture), 31);
    }

    #[test]
    fn the_jitter_is_haltons_sequence() {
        assert_eq!([1, 2, 3, 4].map(|index| halton(index, 2)), [0.5, 0.25, 0.75, 0.125]);
        assert_eq!([1, 2, 3, 4].map(|index| (halton(index, 3) * 9.0).round()), [3.0, 6.0, 1.0, 4.0]);
    }
}
