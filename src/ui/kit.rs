//! What screens are drawn with: the canvas, the font, menus and charts.

pub mod canvas;
pub mod chart;
pub mod font;
pub mod menu;
pub mod notice;
pub mod text_field;
