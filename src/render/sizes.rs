//! The sizes that the parts of a frame are drawn at, which follow from the target's and from the render scale.

use super::tier::Tier;

/// The least render scale. The greatest is 1.
pub const MIN_SCALE: f32 = 0.25;
/// The scale is rounded to one part in this, since each change of size makes the scenery's targets again.
const SCALE_STEPS: f32 = 20.0;
/// Accumulation enlarges the scenery by up to this. Beyond it a pixel would wait too many frames for a sample.
const MAX_UPSAMPLING: f32 = 2.0;
/// Ripples hide all that a reflection with more rows could show.
const MAX_MIRROR_ROWS: u32 = 720;
/// Traced light is soft, and more rows would only cost rays and memory. `lib/gbuffer.wgsl` has the same.
const MAX_TRACED_ROWS: u32 = 720;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// Of the final target, at which play and text are always drawn.
    pub output: [u32; 2],
    /// Of one frame of the scenery.
    pub scenery: [u32; 2],
    /// Of the mean of those frames.
    pub accumulated: [u32; 2],
    pub mirror: [u32; 2],
}

impl Sizes {
    pub fn new(tier: Tier, output: [u32; 2], scale: f32) -> Self {
        let scale =
            if tier.accumulates { (scale.clamp(MIN_SCALE, 1.0) * SCALE_STEPS).round() / SCALE_STEPS } else { 1.0 };
        let scaled = |scale: f32| output.map(|side| ((side as f32 * scale).round() as u32).max(1));
        let scenery = scaled(scale);
        let mirror_divisor = tier.mirror_divisor.max(scenery[1].div_ceil(MAX_MIRROR_ROWS));
        Self {
            output,
            scenery,
            // Only two sizes, so that most changes of scale keep the history.
            accumulated: if scale * MAX_UPSAMPLING >= 1.0 { output } else { scaled(MIN_SCALE * MAX_UPSAMPLING) },
            mirror: scenery.map(|side| side.div_ceil(mirror_divisor)),
        }
    }

    pub fn traced(self) -> [u32; 2] {
        let stride = self.scenery[0].min(self.scenery[1]).div_ceil(MAX_TRACED_ROWS).max(2);
        self.scenery.map(|side| side.div_ceil(stride))
    }
}
