//! How far two pictures differ to the eye. `check` and the image tests both go by this.

use glam::Vec3;

use crate::render::picture::{Bitmap, Colour};

/// A pixel differs if its CIELAB colour is further than this from the other picture's. About 2.3 is just noticeable.
pub const MAX_DELTA_E: f32 = 5.0;
/// In a map, the grey of a pixel that almost differs, and the colour of one that does.
const ALMOST: f32 = 110.0;
const DIFFERENT: [u8; 3] = [255, 48, 64];

/// The distance in CIELAB between two pictures at each pixel, after a blur, as the eye blurs fine detail.
pub struct Difference {
    size: [u32; 2],
    delta_e: Vec<f32>,
}

impl Difference {
    /// Both are in RGB, and are blurred over squares with the side `blur`. `None` if their sizes are not the same.
    pub fn between(ours: &Bitmap, theirs: &Bitmap, blur: usize) -> Option<Self> {
        if ours.size != theirs.size {
            return None;
        }
        let size = ours.size.map(|side| (side + 1).saturating_sub(blur as u32));
        let [ours, theirs] = [ours, theirs].map(|picture| perceived(picture, blur, size));
        Some(Self { size, delta_e: ours.iter().zip(theirs).map(|(ours, theirs)| ours.distance(theirs)).collect() })
    }

    /// The share of the pixels that differ.
    pub fn share(&self) -> f64 {
        self.delta_e.iter().filter(|&&delta_e| delta_e > MAX_DELTA_E).count() as f64 / self.delta_e.len() as f64
    }

    /// The greatest distance.
    pub fn worst(&self) -> f32 {
        self.delta_e.iter().copied().fold(0.0, f32::max)
    }

    /// Red where a pixel differs, and elsewhere the lighter the nearer it comes to that.
    pub fn map(&self) -> Bitmap {
        let colour = |&delta_e: &f32| {
            if delta_e > MAX_DELTA_E { DIFFERENT } else { [(ALMOST * delta_e / MAX_DELTA_E) as u8; 3] }
        };
        Bitmap { size: self.size, bytes: self.delta_e.iter().flat_map(colour).collect() }
    }
}

/// The CIELAB colour of the mean of each square of pixels with this side.
fn perceived(picture: &Bitmap, side: usize, [columns, rows]: [u32; 2]) -> Vec<Vec3> {
    let linear: Vec<_> =
        picture.bytes.as_chunks().0.iter().map(|&[r, g, b]| Colour([r, g, b, 255]).light(1.0)).collect();
    let mean = |x: usize, y: usize| {
        let square = (y..y + side).flat_map(|y| &linear[y * picture.size[0] as usize + x..][..side]);
        square.sum::<Vec3>() / (side * side) as f32
    };
    (0..rows as usize).flat_map(|y| (0..columns as usize).map(move |x| cielab(mean(x, y)))).collect()
}

/// From linear sRGB, under its own white.
fn cielab(light: Vec3) -> Vec3 {
    let rows = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]];
    let [x, y, z] =
        rows.map(|row| light.dot(row.into())).map(|t| if t > 0.008856 { t.cbrt() } else { 7.787 * t + 16.0 / 116.0 });
    Vec3::new(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
}

/// The file for a reference. It has 64 levels a channel, which is well within the tolerance and makes it far smaller.
pub fn coarse_png(picture: &Bitmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.size[0], picture.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&Vec::from_iter(picture.bytes.iter().map(|channel| channel & !3 | 2)))?;
    writer.finish()?;
    Ok(file)
}
