//! The textures that are drawn into on the way to the final one. They are made again when its size changes.

use wgpu::{TextureFormat, TextureUsages};

use super::{
    culling::Pyramid,
    layouts::Layouts,
    resources::texture,
    tier::{Route, Tier},
};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// The bloom's last level has about this many rows, so the glow spreads over the same share of every size of picture.
const FEWEST_BLOOM_ROWS: u32 = 8;

pub struct Targets {
    pub size: [u32; 2],
    /// For the passes that draw straight into the final target.
    pub depth: Option<wgpu::TextureView>,
    pub float: Option<FloatTargets>,
    /// The still scenery, developed and in the final format.
    pub still: Option<Readable>,
    pub pyramid: Option<Pyramid>,
}

pub struct FloatTargets {
    pub scene: Stack,
    pub mirror: Stack,
    /// Each is half the size of the one before.
    pub bloom: Vec<Readable>,
}

/// All that one pass draws a scene into.
pub struct Stack {
    pub colour: Readable,
    pub multisampled: Option<wgpu::TextureView>,
    pub depth: wgpu::TextureView,
    /// Only the still scenery's depth outlives its pass.
    pub kept_depth: Option<wgpu::BindGroup>,
}

/// A texture that one pass draws and a later one reads.
pub struct Readable {
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
}

impl Targets {
    pub fn new(device: &wgpu::Device, layouts: &Layouts, tier: Tier, size: [u32; 2]) -> Self {
        let shrunk = |divisor: u32| size.map(|side| side.div_ceil(divisor));
        let readable = |label, size, format| {
            let view =
                texture(device, label, size, format, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC, 1);
            Readable { binding: layouts.bind_image(&view), view }
        };
        // A tiled GPU keeps these on the chip, and gives them no memory at all.
        let transient = |label, size, format| {
            texture(device, label, size, format, TextureUsages::TRANSIENT_ATTACHMENT, tier.samples)
        };
        let stack = |label, size| {
            let keeps_depth = tier.route == Route::Still;
            let depth = match keeps_depth {
                true => texture(device, label, size, DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING, 1),
                false => transient(label, size, DEPTH_FORMAT),
            };
            Stack {
                colour: readable(label, size, tier.scene_format),
                multisampled: (tier.samples > 1).then(|| transient(label, size, tier.scene_format)),
                kept_depth: keeps_depth.then(|| layouts.bind_image(&depth)),
                depth,
            }
        };
        let bloom_levels = (size[1] / FEWEST_BLOOM_ROWS).max(2).ilog2();
        Self {
            size,
            depth: (tier.route != Route::Float).then(|| transient("depth", size, DEPTH_FORMAT)),
            float: (tier.route != Route::Plain).then(|| FloatTargets {
                scene: stack("scene", size),
                mirror: stack("mirror", shrunk(tier.mirror_divisor)),
                bloom: (1..=bloom_levels)
                    .map(|level| readable("bloom", shrunk(1 << level), tier.scene_format))
                    .collect(),
            }),
            still: (tier.route == Route::Still).then(|| readable("still", size, tier.final_format)),
            pyramid: tier.culls.then(|| Pyramid::new(device, layouts, size)),
        }
    }
}
