//! What the commands' reports share. Each is one page that loads nothing and runs nothing.

use std::fmt::{self, Display};

use base64::{display::Base64Display, engine::general_purpose::STANDARD};

use crate::text::one_line;

const STYLE: &str = include_str!("../../assets/report.css");
const FONT: &[u8] = include_bytes!("../../assets/font/PressStart2P.ttf");
const ICON: &[u8] = include_bytes!("../../assets/icon.png");

/// The start of a page, up to its body.
pub fn head(title: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title><link rel="icon" href="{}">
<style>@font-face {{ font-family: Pixel; src: url({}) }}
{STYLE}</style>
"#,
        escaped(title),
        data("image/png", ICON),
        data("font/ttf", FONT),
    )
}

/// For text that a driver or a system chose.
pub fn escaped(text: &str) -> String {
    one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A `data:` address.
pub fn data(media_type: &str, bytes: &[u8]) -> impl Display {
    fmt::from_fn(move |out| write!(out, "data:{media_type};base64,{}", Base64Display::new(bytes, &STANDARD)))
}
