//! What screens are made with: a canvas, panels that measure their contents, menus, charts and tables of keys.
//!
//! A screen says what is on a panel, and not where:
//!
//! ```text
//! canvas.page("SETTINGS", |page| {
//!     page.paragraph("EVERY CHANGE IS SAVED AT ONCE.", Pen::MUTED);
//!     page.rule();
//!     page.menu(&self.menu.list);
//! });
//! ```

mod canvas;
mod chart;
mod column;
pub mod font;
mod keys;
mod layout;
mod lettering;
mod menu;
mod notice;
mod panel;
mod text_field;

#[cfg(test)]
pub use canvas::CUT_SHORT;
pub use canvas::{Canvas, GAP, GLASS, MARGIN, SLATE, veils};
pub use chart::{Axis, Chart, MIN_CHART_HEIGHT, Unit};
pub use column::{Column, RULE};
pub use font::GLYPH;
pub use keys::{Hint, Keys};
pub(crate) use lettering::text;
pub use lettering::{
    LINE, Line, Paragraph, Pen, capitals, cut, format_line, height_of, letters, letters_in, paragraph, wrap,
};
pub use menu::{MenuRow, ROW, choice_width};
pub use panel::{BAR_WIDTH, Panel};

pub use crate::world::{Edge, Rect};

/// All of the kit, with the colours and the few other things that every screen draws with.
pub mod prelude {
    pub use super::*;
    pub use crate::{
        render::picture::Colour,
        ui::{
            List, Target,
            buttons::{MENU_KEYS, Nav},
            labels,
        },
        world::palette::{ACCENT, DANGER, FAINT, MUTED},
    };
}
