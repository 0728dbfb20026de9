//! What `scene` hands to `render`: three layers of plain data, laid out for the GPU.
//!
//! At the back is the [`Scenery`]. Before it stand the cubes and sheets of play, and over both lie the overlay's quads.

mod emitter;
mod look;
mod model;
mod scenery;

use bytemuck::{Pod, Zeroable};
pub use emitter::*;
use glam::{Mat4, Quat, Vec2, Vec3, Vec4};
pub use look::*;
pub use model::*;
pub use scenery::*;

/// sRGB with straight alpha.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f32::from(a) * opacity.clamp(0.0, 1.0)) as u8])
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        let [from, to] = [self, other].map(|colour| Vec4::from_array(colour.0.map(f32::from)));
        Self(from.lerp(to, share.clamp(0.0, 1.0)).to_array().map(|channel| channel.round() as u8))
    }

    pub fn dimmed(self, brightness: f32) -> Self {
        Self([0, 0, 0, self.0[3]]).mixed(self, brightness)
    }

    /// As linear light, times `intensity`.
    pub fn light(self, intensity: f32) -> Vec3 {
        let [r, g, b, _] = self.0.map(|channel| f32::from(channel) / 255.0);
        Vec3::new(r, g, b).map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) }) * intensity
    }
}

/// One instance of the cube pipeline: 24 bytes, where a matrix and a colour would take 80.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Cube {
    pub centre: Vec3,
    pub edge_thousandths: u16,
    /// Which square of the block image its faces wear.
    pub tile: u8,
    /// At 255 it ignores the lights and shows its own colour.
    pub glow: u8,
    pub colour: Colour,
    pub rotation: PackedRotation,
}

impl Cube {
    pub fn new(centre: Vec3, edge: f32, colour: Colour, tile: u8) -> Self {
        // The shader divides by the edge.
        let edge_thousandths = ((edge * 1000.0).round() as u16).max(1);
        Self { centre, edge_thousandths, tile, glow: 0, colour, rotation: PackedRotation::NONE }
    }

    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation: PackedRotation::nearest(rotation), ..self }
    }

    pub fn glowing(self, glow: f32) -> Self {
        Self { glow: (glow * 255.0) as u8, ..self }
    }
}

/// A quaternion in four bytes, good to about half a degree.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct PackedRotation([i8; 4]);

impl PackedRotation {
    pub const NONE: Self = Self([0, 0, 0, 127]);

    pub fn nearest(rotation: Quat) -> Self {
        Self(rotation.to_array().map(|part| (part * 127.0).round() as i8))
    }

    /// Cubes that form one shape are placed with this, so that their faces stay flush.
    pub fn unpacked(self) -> Quat {
        Quat::from_array(self.0.map(f32::from)).normalize()
    }
}

/// A flat parallelogram. A cube's depth is that of its outline, so keep sheets from cutting through cubes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Sheet {
    pub origin: Vec3,
    pub across: Vec3,
    pub up: Vec3,
    pub bottom: Colour,
    pub top: Colour,
    pub line: Colour,
    /// The columns and rows that lines divide it into. 0 draws none on that axis.
    pub cells: Vec2,
    /// At 255 it fades to nothing towards its sides, and towards its ends.
    pub softness: [u8; 2],
    pub shadowed: u8,
    pub padding: u8,
}

impl Sheet {
    pub fn new(origin: Vec3, across: Vec3, up: Vec3, colour: Colour) -> Self {
        Self { origin, across, up, bottom: colour, top: colour, ..Self::default() }
    }
}

/// A rectangle of the overlay, showing a rectangle of the atlas. Both are left, top, width and height.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Quad {
    pub pixels: [i16; 4],
    pub texels: [u16; 4],
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    pub clip_from_world: Mat4,
    /// A point if w is 1. In a parallel view w is 0, and the rest is the way to the eye.
    pub eye: Vec4,
    /// The pixels that one unit covers where clip-space w is 1.
    pub focal_px: f32,
}

/// Rows of pixels from the top down.
pub struct Bitmap {
    pub size: [u32; 2],
    pub bytes: Vec<u8>,
}

impl Bitmap {
    /// The pixels stay as the file has them, which for our own images is RGBA and for screenshots RGB.
    pub fn from_png(file: &[u8]) -> Result<Self, png::DecodingError> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes)?;
        Ok(Self { size: [frame.width, frame.height], bytes })
    }

    /// For a bitmap in RGB.
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.bytes)?;
        writer.finish()?;
        Ok(file)
    }
}

/// The images that pictures refer to.
pub struct Art {
    /// Sixteen square tiles side by side, in RGBA.
    pub blocks: Bitmap,
    /// One byte of coverage a pixel.
    pub atlas: Bitmap,
}

/// One frame. It is cleared and filled again, so that its lists are allocated once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub camera: Camera,
    /// What shows where there is no scenery.
    pub background: Colour,
    pub scenery: Scenery,
    /// The light on the cubes and sheets below. The scenery has its own.
    pub lighting: Lighting,
    /// Opaque cubes that cast shadows and show in the water.
    pub cubes: Vec<Cube>,
    /// Opaque cubes that do neither: those of the interface.
    pub interface_cubes: Vec<Cube>,
    /// Blended over the others, in this order.
    pub translucent_cubes: Vec<Cube>,
    /// Opaque sheets, which cast shadows on the scenery.
    pub backdrop: Vec<Sheet>,
    /// Blended, in this order.
    pub sheets: Vec<Sheet>,
    pub quads: Vec<Quad>,
}

impl Picture {
    /// With room for the busiest screen.
    pub fn with_room() -> Self {
        Self {
            scenery: Scenery::with_room(),
            cubes: Vec::with_capacity(4096),
            interface_cubes: Vec::with_capacity(4096),
            translucent_cubes: Vec::with_capacity(256),
            backdrop: Vec::with_capacity(1024),
            sheets: Vec::with_capacity(2048),
            quads: Vec::with_capacity(4096),
            ..Self::default()
        }
    }

    pub fn clear(&mut self) {
        self.scenery.clear();
        self.lighting = Lighting::default();
        self.cubes.clear();
        self.interface_cubes.clear();
        self.translucent_cubes.clear();
        self.backdrop.clear();
        self.sheets.clear();
        self.quads.clear();
    }
}
