//! Lit cubes and a line of text, drawn with the game's renderer into a PNG:
//!
//!     cargo run --example cubes -- cubes.png
//!
//! A `Picture` is plain data. Fill one, and hand it to `Renderer::draw` with any texture view: a window's will do too.

use std::{error::Error, f32::consts::TAU};

use glam::{Quat, Vec2, Vec3, camera::rh};
use tetris3d::unstable::{
    AdapterChoice, Bitmap, Camera, Colour, Cube, Font, Gpu, Measuring, Offscreen, Picture, Quad, Quality, Renderer,
    Sheet, Style,
};

const SIZE: [u32; 2] = [640, 360];
const COLOURS: [u32; 7] = [0x00e0f8, 0xffdc00, 0xb030fc, 0x24e024, 0xfc1828, 0x2058ff, 0xff8400];
/// The side of a letter in pixels. The font's own is 8, and whole multiples stay sharp.
const LETTER_PX: i16 = 24;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).unwrap_or("cubes.png".into());
    Ok(std::fs::write(path, draw()?.to_png()?)?)
}

fn draw() -> Result<Bitmap, Box<dyn Error>> {
    let font = Font::rasterise();
    let mut picture = Picture { camera: camera(), background: Colour::hex(0x05071a), ..Picture::default() };
    add_cubes(&mut picture);
    add_text(&mut picture, &font, "HELLO, CUBES");

    let gpu = Gpu::offscreen(&AdapterChoice::default())?;
    let target = Offscreen::new(&gpu, SIZE)?;
    let style = Style { format: Offscreen::FORMAT, quality: Quality::Medium, surface_detail: true };
    Renderer::new(&gpu, &font.art(), style, SIZE).draw(&picture, &target.view, Measuring::default());
    Ok(target.read(&gpu)?)
}

fn camera() -> Camera {
    let eye = Vec3::new(0.0, 6.0, 11.0);
    let lens = rh::proj::directx::perspective(0.7, SIZE[0] as f32 / SIZE[1] as f32, 1.0, 100.0);
    Camera {
        clip_from_world: lens * rh::view::look_at_mat4(eye, Vec3::Y, Vec3::Y),
        eye: eye.extend(1.0),
        focal_px: lens.y_axis.y * SIZE[1] as f32 / 2.0,
    }
}

/// A ring of them, over a floor that takes their shadows.
fn add_cubes(picture: &mut Picture) {
    for (index, colour) in COLOURS.into_iter().enumerate() {
        let turn = Quat::from_rotation_y(TAU * index as f32 / COLOURS.len() as f32);
        let cube = Cube::new(turn * Vec3::new(0.0, 1.0, 3.4), 1.6, Colour::hex(colour), 0);
        picture.cubes.push(cube.turned(turn));
    }
    let floor = Sheet::new(Vec3::new(-6.0, 0.0, 6.0), Vec3::X * 12.0, Vec3::NEG_Z * 12.0, Colour::hex(0x3c4158));
    picture.backdrop.push(Sheet { line: Colour::WHITE.faded(0.1), cells: Vec2::splat(12.0), shadowed: 220, ..floor });
}

/// Each letter is one quad of the overlay, which shows its cell of the font's atlas.
fn add_text(picture: &mut Picture, font: &Font, text: &str) {
    let left = (SIZE[0] as i16 - LETTER_PX * text.len() as i16) / 2;
    for (column, letter) in (0..).zip(text.chars()) {
        let pixels = [left + column * LETTER_PX, LETTER_PX, LETTER_PX, LETTER_PX];
        picture.quads.push(Quad { pixels, texels: font.texels(letter), colour: Colour::WHITE });
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn it_shows_text_and_every_cube_with_more_than_one_light() {
    let image = draw().unwrap();
    let pixels = image.bytes.as_chunks::<3>().0;
    let (text, scene) = pixels.split_at(2 * LETTER_PX as usize * SIZE[0] as usize);
    assert!((1500..5000).contains(&text.iter().filter(|&&pixel| pixel == [255; 3]).count()));
    for colour in COLOURS.map(|colour| Colour::hex(colour).light(1.0)) {
        let lights = scene.iter().map(|&[r, g, b]| Colour([r, g, b, 255]).light(1.0));
        let own = lights.filter(|light| light.normalize_or_zero().distance(colour.normalize()) < 0.2);
        let (bright, dark): (Vec<_>, Vec<_>) = own.partition(|light| light.length() > 0.5 * colour.length());
        assert!(bright.len() > 100 && dark.len() > 100, "{colour}: {} and {}", bright.len(), dark.len());
    }
}
