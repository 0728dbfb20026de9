//! What lies behind every screen.

use crate::{
    picture::Colour,
    scene::{canvas::Canvas, palette::NIGHT},
};

pub fn draw(canvas: &mut Canvas, theme: Colour) {
    canvas.picture.background = NIGHT.mixed(theme, 0.1);
}
