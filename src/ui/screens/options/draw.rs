//! A page of settings, with a small well beside it.

use super::{Command, Focus, KEYS, OptionsPage, Row};
use crate::{
    profile::settings::Control,
    ui::kit::prelude::*,
    world::well::{self, Well},
};

const PANEL: Panel = Panel::PAGE.wide(letters(42));
const NAME_WIDTH: i32 = letters(14);
const VALUE_WIDTH: i32 = choice_width(9);
const MIN_SLIDER_WIDTH: i32 = letters(6);
/// What the small well keeps of a window in portrait.
const MIN_WELL_HEIGHT: i32 = 120;
const HELP_LETTERS: i32 = 90;

impl OptionsPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut room = canvas.block();
        let edge = canvas.edge(Edge::Left, Edge::Top);
        PANEL.as_strip_of(room.h - MIN_WELL_HEIGHT).dock(canvas, &mut room, edge, |page| {
            page.heading(self.heading, Pen::LARGE);
            page.menu_with(&self.menu.list, |canvas, row| self.value(canvas, row));
            page.footnote(&self.help(page), self.feedback, HELP_LETTERS);
        });
        self.small_well(canvas, room.inset(MARGIN, MARGIN));
    }

    fn value(&self, canvas: &mut Canvas, row: MenuRow) {
        let Row::Setting(setting) = self.menu.rows[row.index] else { return };
        let settings = &canvas.shared.settings;
        let value = text!("{}", std::fmt::from_fn(|out| setting.write_value(settings, out)));
        let mut room = row.room;
        room.take_left(NAME_WIDTH);
        let place = room.take_right(VALUE_WIDTH.max(Pen::SMALL.width(&value) + choice_width(0)).min(room.w));
        match self.focus {
            Focus::Typing(_, typed) if row.is_selected => canvas.highlighted(place, &text!("{typed}_")),
            _ => canvas.row_choice(&row, place, &value),
        }
        if room.w > MIN_SLIDER_WIDTH
            && let Some(fraction) = setting.fraction(settings)
        {
            let track = room.inset(GLYPH, 0);
            canvas.hotspot(track, Target::Slider(row.index, 0.0));
            canvas.slider(track, fraction, if row.is_selected { ACCENT } else { MUTED });
        }
    }

    fn help(&self, canvas: &Canvas) -> Paragraph {
        let is_using_pad = canvas.shared.buttons.is_using_pad;
        match (self.focus, *self.menu.selected()) {
            (Focus::SmallWell, _) if is_using_pad => {
                paragraph(format_args!("PLAY IN THE SMALL WELL. {} COMES BACK.", canvas.keys_for(Control::Pause, 0)))
            }
            (Focus::SmallWell, _) => {
                let [one, other] = [Command::TryOut, Command::StopTrying].map(|command| KEYS.name(canvas, command));
                paragraph(format_args!("PLAY IN THE SMALL WELL. {one} OR {other} COMES BACK."))
            }
            (Focus::Typing(..), _) => paragraph(format_args!("TYPE A NUMBER. {}", canvas.typing_help())),
            (_, Row::Setting(setting)) if setting.is_typed() && !is_using_pad => {
                paragraph(format_args!("{} TYPE TO SET.", setting.help()))
            }
            (_, Row::Setting(setting)) => paragraph(setting.help()),
            (_, Row::Try) => paragraph("FEEL THESE VALUES IN THE SMALL WELL."),
            (_, Row::Reset) => paragraph("PUT EVERY VALUE ON THIS PAGE BACK TO ITS DEFAULT."),
            (_, Row::Back) => paragraph("EVERY CHANGE IS SAVED AT ONCE."),
        }
    }

    fn small_well(&self, canvas: &mut Canvas, mut room: Rect) {
        let caption = room.take_bottom(ROW);
        let angle = canvas.chosen_angle();
        canvas.aim_at_wells(angle, well::bounds(0.0), room);
        let theme = canvas.draw_menu_stage(None);
        Well::new(self.small_well.view(), 0.0).draw(canvas, theme, false);
        if self.menu.rows.contains(&Row::Try) && !canvas.shared.buttons.is_using_pad {
            let (words, pen) =
                if self.focus == Focus::SmallWell { ("BACK", Pen::ACCENT) } else { ("TRY IT", Pen::SMALL) };
            let y = canvas.outline_of(well::bounds(0.0)).bottom() + MARGIN;
            let hint = KEYS.hint_saying(canvas, Command::TryOut, words);
            canvas.caption(Rect { y, ..caption }, &hint.words, pen);
        }
    }
}
