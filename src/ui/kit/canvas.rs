//! The surface that screens are laid out on. Its unit is one pixel of the font, a whole number of real ones.
//!
//! A canvas is at least 480 by 320 units, or in portrait 360 by 480, and every screen fits in both.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

use super::{Edge, GLYPH, LINE, Pen, Rect, font::Font, height_of, notice, wrap};
use crate::{
    profile::settings::{Accessibility, Video, View},
    render::picture::{Colour, Picture, Quad},
    ui::{Screen, Shared, Target},
    world::{
        Appearance, GameView, Place, Stages, Viewport,
        camera::{Angle, Lens},
        pit::Pointer,
        stage::{self, StageContext},
        title, well,
    },
};

#[cfg(test)]
thread_local! {
    /// The latest text that did not fit.
    pub static CUT_SHORT: std::cell::Cell<Option<String>> = const { std::cell::Cell::new(None) };
}

/// Tells the tests that something did not fit.
pub(super) fn note_cut_short(_text: &str) {
    #[cfg(test)]
    CUT_SHORT.set(Some(_text.into()));
}

/// The space between two panels.
pub const GAP: i32 = 4;
/// The space between a panel and the edge of the window.
pub const MARGIN: i32 = 2;
/// The inside of a panel, through which the stage shows a little.
pub const GLASS: Colour = Colour([3, 4, 14, 251]);
/// The same where other words may lie underneath.
pub const SLATE: Colour = Colour([3, 4, 14, 255]);

/// How much a [`Canvas::veil`] darkens what lies under each kind of panel.
pub mod veils {
    pub const RESULT: f32 = 0.6;
    pub const PAUSE: f32 = 0.7;
    pub const DIALOG: f32 = 0.8;
    pub const LEAVING: f32 = 0.85;
}

/// In landscape and in portrait. The scale is the largest that leaves one of them.
const MIN_SIZES: [[i32; 2]; 2] = [[480, 320], [360, 480]];
/// Likewise, the sizes between which a screen of several panels follows the window.
const BLOCKS: [[[i32; 2]; 2]; 2] = [[[600, 340], [760, 480]], [[356, 640], [480, 860]]];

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
    /// Whether a panel lies in a notice's usual place.
    pub(super) is_notice_crowded: bool,
    /// The height that is kept clear for a notice, at the bottom.
    pub(super) notice_strip: i32,
    /// Whether panels are opaque, since other words may lie under them.
    pub(super) is_veiled: bool,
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
        let [wide, tall] = MIN_SIZES.map(|[min_w, min_h]| (w / min_w).min(h / min_h));
        let scale = wide.max(tall).max(1);
        let Accessibility { patterns, colour_blind, reduced_motion, no_flashes } = shared.settings.accessibility;
        let Video { ghost, grid, .. } = shared.settings.video;
        let viewport = Viewport {
            picture,
            stages,
            appearance: Appearance { patterns, colour_blind, reduced_motion, no_flashes, ghost, grid },
            now_ms: shared.now_ms,
            is_running,
            setting: None,
            lens: Lens::default(),
            orbit: [0.0; 2],
            area: Rect::new(0, 0, w / scale, h / scale),
            scale,
            size_px: Vec2::new(w as f32, h as f32),
            preview_boxes: ArrayVec::new(),
            wake_ms: None,
        };
        Self {
            notice_room: notice::usual_room(viewport.area),
            viewport,
            shared,
            font,
            pointer: None,
            below: &[],
            is_on_top: true,
            is_notice_crowded: false,
            notice_strip: 0,
            is_veiled: false,
            hotspots,
        }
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
        let place = Place::at_start_of(&self.shared.settings.play.last_in_well().setup(0));
        StageContext::Menu { place, last_input_ms: self.shared.last_input_ms, demonstration }
    }

    /// Aims at wells within `bounds`, and at the crowns that they wear under every camera but the flat one.
    pub fn aim_at_wells(&mut self, angle: Angle, [low, high]: [Vec3; 2], rect: Rect) {
        let top = if angle.distance.is_some() { high.y.max(well::CROWN_Y) } else { high.y };
        self.aim(angle, [low, high.with_y(top)], rect);
    }

    /// Draws the menus' stage, and returns the colour that suits a well in it.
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
        self.area.w < MIN_SIZES[0][0] || self.area.h > self.area.w
    }

    /// The edge for a panel that shares the window with a picture.
    pub fn edge(&self, in_landscape: Edge, in_portrait: Edge) -> Edge {
        if self.is_portrait() { in_portrait } else { in_landscape }
    }

    /// The whole canvas but for its margin, and for a notice that needs room of its own.
    pub fn safe_area(&self) -> Rect {
        Rect { h: self.area.h - self.notice_strip, ..self.area }.inset(MARGIN, MARGIN)
    }

    /// The middle of the safe area, for panels that would otherwise drift apart in a large window.
    pub fn block(&self) -> Rect {
        let [min, max] = BLOCKS[usize::from(self.is_portrait())];
        let [w, h] = [0, 1].map(|axis| ([self.area.w, self.area.h][axis] * 9 / 10).clamp(min[axis], max[axis]));
        self.safe_area().at_most(w, h)
    }

    pub fn hotspot(&mut self, rect: Rect, target: Target) {
        self.hotspots.push((self.in_pixels(rect), target));
    }

    /// Darkens all that has been drawn, and takes the mouse away from it.
    pub fn veil(&mut self, opacity: f32) {
        self.hotspots.clear();
        self.pointer = None;
        self.notice_room = notice::usual_room(self.area);
        self.is_notice_crowded = false;
        self.is_veiled = true;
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

    /// One line, in the middle of the rectangle's height. It is made smaller, and then cut short, until it fits.
    pub fn text(&mut self, rect: Rect, text: &str, mut pen: Pen) {
        while pen.size > 1 && pen.width(text) > rect.w {
            pen.size -= 1;
        }
        if pen.width(text) > rect.w {
            note_cut_short(text);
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
        if cfg!(test) && height_of(text, rect.w) > rect.h {
            note_cut_short(text);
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
