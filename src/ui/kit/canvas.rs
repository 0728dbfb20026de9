//! The surface that screens are laid out on. Its unit is one pixel of the font, a whole number of real ones.
//!
//! A canvas is at least 480 by 270 units, or in portrait 270 by 400, and every screen fits in both.

use glam::{Vec2, Vec3};
use std::fmt::{self, Write};
use std::ops::{Deref, DerefMut};

use arrayvec::{ArrayString, ArrayVec};

use super::font::{Font, GLYPH};
use crate::{
    profile::settings::{Accessibility, Video, View},
    render::picture::{Colour, Picture, Quad},
    ui::{Screen, Shared, Target},
    world::{
        Appearance, GameView, Place, Stages, Viewport,
        camera::{Angle, Lens},
        pit::Pointer,
        stage::{self, StageContext},
        title,
    },
};

pub use crate::world::Rect;

/// Text that lives on the stack, since a frame allocates nothing.
pub type Line = ArrayString<96>;

/// Like `format!`, but gives a [`Line`].
macro_rules! text {
    ($($arguments:tt)+) => { $crate::ui::kit::canvas::format_line(format_args!($($arguments)+)) };
}
pub(crate) use text;

pub fn format_line(arguments: fmt::Arguments) -> Line {
    let mut line = Line::new();
    // What does not fit is left off: no screen is that wide.
    let _ = line.write_fmt(arguments);
    line
}

#[cfg(test)]
thread_local! {
    /// The latest text that did not fit.
    pub static CUT_SHORT: std::cell::Cell<Option<String>> = const { std::cell::Cell::new(None) };
}

/// From one line of small text to the next.
pub const LINE: i32 = 11;
pub const BORDER: i32 = 3;
/// The inside of a panel in play, through which the stage shows a little.
pub const GLASS: Colour = Colour([0, 0, 0, 238]);
/// From the edge of a light panel to what is on it.
pub const LIGHT_MARGIN: i32 = 4;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub size: i32,
    pub colour: Colour,
    pub align: Align,
}

impl Pen {
    pub const SMALL: Self = Self { size: 1, colour: Colour::WHITE, align: Align::Left };
    pub const LARGE: Self = Self { size: 2, ..Self::SMALL };

    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub fn width(self, text: &str) -> i32 {
        text.chars().count() as i32 * GLYPH * self.size
    }
}

/// A [`Viewport`], which it dereferences to, with text and things to click on.
pub struct Canvas<'a> {
    viewport: Viewport<'a>,
    pub shared: &'a Shared,
    pub font: &'a Font,
    /// A pit that the mouse may point into.
    pub pointer: Option<Pointer>,
    /// The screens under the one that is being drawn.
    pub below: &'a [Screen],
    /// False while a screen is drawn as the background of a question.
    pub is_on_top: bool,
    /// Where a notice may go. A screen whose well must stay in view narrows it.
    pub notice_room: Rect,
    hotspots: &'a mut Vec<(Rect, Target)>,
}

impl<'a> Deref for Canvas<'a> {
    type Target = Viewport<'a>;

    fn deref(&self) -> &Self::Target {
        &self.viewport
    }
}

impl DerefMut for Canvas<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.viewport
    }
}

impl<'a> Canvas<'a> {
    pub fn new(
        shared: &'a Shared,
        is_running: bool,
        font: &'a Font,
        picture: &'a mut Picture,
        stages: &'a mut Stages,
        hotspots: &'a mut Vec<(Rect, Target)>,
        size: [u32; 2],
    ) -> Self {
        let [w, h] = size.map(|side| side.max(1) as i32);
        let fitting =
            |wide: [i32; 2], tall: [i32; 2]| (w / wide[0]).min(h / wide[1]).max((w / tall[0]).min(h / tall[1]));
        // The smallest canvas is cramped, so it is used only to keep text from falling to half its size.
        let scale = fitting([480, 320], [360, 480]).max(fitting([480, 270], [270, 400]).clamp(1, 2));
        let Accessibility { patterns, colour_blind, reduced_motion, no_flashes } = shared.settings.accessibility;
        let Video { ghost, grid, .. } = shared.settings.video;
        let viewport = Viewport {
            picture,
            stages,
            appearance: Appearance { patterns, colour_blind, reduced_motion, no_flashes, ghost, grid },
            now_ms: shared.now_ms,
            is_running,
            lens: Lens::default(),
            orbit: [0.0; 2],
            area: Rect::new(0, 0, w / scale, h / scale),
            scale,
            size_px: Vec2::new(w as f32, h as f32),
            preview_boxes: ArrayVec::new(),
            wake_ms: None,
        };
        let notice_room = viewport.area.inset(3, 3);
        Self { viewport, shared, font, pointer: None, below: &[], is_on_top: true, notice_room, hotspots }
    }

    /// The angle that the CAMERA setting asks for.
    pub fn chosen_angle(&self) -> Angle {
        match self.shared.settings.video.camera {
            View::Standard => Angle::STANDARD,
            View::Dramatic => Angle::DRAMATIC,
            View::Flat => Angle::FLAT,
        }
    }

    /// A menu's stage, which is the one where START GAME will begin. The bot may be playing in it.
    pub fn menu_stage<'v>(&self, demonstration: Option<GameView<'v>>) -> StageContext<'v> {
        let place = Place::at_start_of(&self.shared.settings.play.last().setup(0));
        StageContext::Menu { place, last_input_ms: self.shared.last_input_ms, demonstration }
    }

    pub fn aim_as_chosen(&mut self, bounds: [Vec3; 2], rect: Rect) {
        let angle = self.chosen_angle();
        self.aim(angle, bounds, rect);
    }

    /// Returns the colour that suits a well in it.
    pub fn draw_menu_stage(&mut self, demonstration: Option<GameView>) -> Colour {
        let context = self.menu_stage(demonstration);
        stage::draw(self, context)
    }

    /// The same, with the camera that the title is composed for.
    pub fn draw_title_stage(&mut self, demonstration: Option<GameView>) -> Colour {
        title::aim(self);
        self.draw_menu_stage(demonstration)
    }

    /// The border of a panel for pieces to be shown on.
    pub fn preview_panel(&mut self, rect: Rect, border: i32) {
        self.frame(rect, border, Colour::WHITE);
        self.preview_boxes.push(rect.inset(border - 1, border - 1));
    }

    pub fn is_portrait(&self) -> bool {
        self.area.w < 480 || self.area.h > self.area.w
    }

    pub fn hotspot(&mut self, rect: Rect, target: Target) {
        self.hotspots.push((self.in_pixels(rect), target));
    }

    /// Darkens all that has been drawn, and takes the mouse away from it.
    pub fn veil(&mut self, opacity: f32) {
        self.hotspots.clear();
        self.pointer = None;
        self.fill(Rect { w: self.area.w + 1, h: self.area.h + 1, ..self.area }, Colour::BLACK.faded(opacity));
    }

    fn quad(&mut self, rect: Rect, texels: [u16; 4], colour: Colour) {
        if rect.w > 0 && rect.h > 0 {
            let Rect { x, y, w, h } = self.in_pixels(rect);
            self.picture.quads.push(Quad { pixels: [x, y, w, h].map(|value| value as i16), texels, colour });
        }
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.quad(rect, Font::SOLID, colour);
    }

    /// A border with its corners notched, as an 8-bit machine would round them.
    pub fn frame(&mut self, rect: Rect, thickness: i32, colour: Colour) {
        let notch = thickness - 1;
        let (mut across, mut down) = (rect.inset(notch, 0), rect.inset(0, notch));
        for side in [
            across.take_top(thickness),
            across.take_bottom(thickness),
            down.take_left(thickness),
            down.take_right(thickness),
        ] {
            self.fill(side, colour);
        }
    }

    /// White on black. Returns the room inside the border and its padding.
    pub fn panel(&mut self, rect: Rect, padding: i32) -> Rect {
        self.fill(rect.inset(BORDER, BORDER), Colour::BLACK);
        self.frame(rect, BORDER, Colour::WHITE);
        rect.inset(BORDER + padding, BORDER + padding)
    }

    /// For beside a well, where the world should show through. Returns the room inside.
    pub fn light_panel(&mut self, rect: Rect) -> Rect {
        self.fill(rect.inset(1, 1), GLASS);
        self.frame(rect, 1, Colour::WHITE);
        rect.inset(LIGHT_MARGIN, LIGHT_MARGIN)
    }

    /// One line, in the middle of the rectangle's height. It is made smaller, and then cut short, until it fits.
    pub fn text(&mut self, rect: Rect, text: &str, mut pen: Pen) {
        while pen.size > 1 && pen.width(text) > rect.w {
            pen.size -= 1;
        }
        #[cfg(test)]
        if pen.width(text) > rect.w {
            CUT_SHORT.set(Some(text.into()));
        }
        let side = GLYPH * pen.size;
        let letters = (pen.width(text).min(rect.w) / side).max(0);
        // Every glyph has an empty last row and column, which would make it sit off centre.
        let spare = rect.w - letters * side + pen.size;
        let left = rect.x + [0, spare / 2, spare - pen.size][pen.align as usize];
        let top = rect.y + (rect.h - side + pen.size) / 2;
        for (index, letter) in (0..letters).zip(text.chars()).filter(|(_, letter)| *letter != ' ') {
            self.quad(Rect::new(left + index * side, top, side, side), self.font.texels(letter), pen.colour);
        }
    }

    /// Text that stands on the scenery rather than on a panel.
    pub fn shadowed_text(&mut self, rect: Rect, text: &str, pen: Pen) {
        let shadow = Colour([0, 0, 0, pen.colour.0[3]]);
        self.text(Rect { x: rect.x + 1, y: rect.y + 1, ..rect }, text, pen.coloured(shadow));
        self.text(rect, text, pen);
    }

    /// As many wrapped lines of small text as fit, from the top.
    pub fn paragraph(&mut self, mut rect: Rect, text: &str, pen: Pen) {
        #[cfg(test)]
        if height_of(text, rect.w) > rect.h {
            CUT_SHORT.set(Some(text.into()));
        }
        for line in wrap(text, rect.w).take((rect.h / LINE).max(0) as usize) {
            self.text(rect.take_top(LINE), line, pen);
        }
    }

    /// A name at the left and its value at the right.
    pub fn pair(&mut self, mut rect: Rect, name: &str, value: &str, [name_colour, value_colour]: [Colour; 2]) {
        self.text(rect.take_right(Pen::SMALL.width(value).min(rect.w)), value, Pen::SMALL.coloured(value_colour));
        self.text(rect, name, Pen::SMALL.coloured(name_colour));
    }
}

/// Of small text that is wrapped to this width.
pub fn height_of(text: &str, width: i32) -> i32 {
    wrap(text, width).count() as i32 * LINE
}

/// Breaks small text at spaces, and inside a word only if it is longer than a line.
pub fn wrap(text: &str, width: i32) -> impl Iterator<Item = &str> + Clone {
    let (columns, mut rest) = ((width / GLYPH).max(1) as usize, text.trim());
    std::iter::from_fn(move || {
        let end = match rest.char_indices().nth(columns) {
            None => rest.len(),
            Some((limit, ' ')) => limit,
            Some((limit, _)) => rest[..limit].rfind(' ').unwrap_or(limit),
        };
        let line = rest[..end].trim_end();
        rest = rest[end..].trim_start();
        (!line.is_empty()).then_some(line)
    })
}

/// The widest that a bar across the screen may be.
pub const WIDE: i32 = 464;

/// For a page that has no well of its own.
pub fn before_scenery<'a, 'b>(canvas: &'a mut Canvas<'b>) -> &'a mut Canvas<'b> {
    canvas.draw_title_stage(None);
    canvas
}

/// A page's rectangle: as large as it would like if the canvas allows.
pub fn page_rect(canvas: &Canvas, width: i32, height: i32) -> Rect {
    canvas.area.centred(width.min(canvas.area.w - 4), height.min(canvas.area.h - 4))
}
