//! MODES: the list in its groups, a well that shows the selected mode, and a card with its options and best result.

use super::{KEYS, ModesPage, NextOption, Picture};
use crate::{
    ui::{
        hud::pit::{self, PitShowing},
        kit::prelude::*,
    },
    world::{
        GameView,
        well::{self, Well},
    },
};

const CARD_WIDTH: i32 = letters(27);
const VALUE_WIDTH: i32 = choice_width(11) + GAP;
/// The room that is kept for a mode's explanation.
const ABOUT_LETTERS: i32 = 72;

impl ModesPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut room = canvas.block();
        let edge = canvas.edge(Edge::Right, Edge::Bottom);
        Panel::PAGE.wide_at(edge, CARD_WIDTH).dock(canvas, &mut room, edge, |card| self.card(card));
        Panel::PAGE.dock(canvas, &mut room, Edge::Left, |page| {
            page.heading("MODES", Pen::LARGE);
            let group = |index: usize| self.menu.rows[index].map_or("", |mode| mode.entry.group);
            page.grouped_menu(&self.menu.list, group, |_, _| ());
        });
        self.picture.draw(canvas, room.inset(MARGIN, GAP));
    }

    fn card(&self, card: &mut Column) {
        let (mode, shared) = (self.shown, card.shared);
        let [label, about] = match mode.entry.for_two {
            Some(words) if mode.is_for_two() => words,
            _ => [mode.entry.label, mode.entry.about],
        };
        card.heading(label, Pen::LARGE);
        card.note(about, ABOUT_LETTERS, Pen::SMALL);
        card.rule();
        for (index, (option, value)) in self.options(shared).enumerate() {
            let is_selected = index == self.option;
            card.strip(ROW, |canvas, mut row| {
                let target = |step| Target::Choice(index, step);
                canvas.choice(row.take_right(VALUE_WIDTH), &(option.show)(value), is_selected, target);
                canvas.text(row, option.label, if is_selected { Pen::ACCENT } else { Pen::MUTED });
            });
        }
        if mode.sets_records() && !mode.is_custom() {
            card.figure("YOUR BEST", &labels::best(&shared.records, mode));
        }
        card.gap();
        let count = self.options(shared).count();
        card.one_of(count, self.option, |column, index| {
            column.paragraph(self.options(shared).nth(index).map_or("", |(option, _)| option.help), Pen::MUTED);
        });
        card.rule();
        let hints = [
            MENU_KEYS.hint_saying(card, Nav::Choose, if mode.is_custom() { "OPENS" } else { "PLAYS" }),
            KEYS.hint(card, NextOption),
        ];
        card.hints(if count > 1 { &hints } else { &hints[..1] }, Pen::MUTED);
    }
}

impl Picture {
    /// With the menus' stage behind it.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect) {
        match self {
            Self::Well(well) => wells(canvas, GameView::new(&well.0, &well.1), room),
            Self::Pit(session) => _ = pit::draw(canvas, PitShowing::in_menu(canvas, session.view(), room)),
        }
    }
}

fn wells(canvas: &mut Canvas, view: GameView, room: Rect) {
    let seats = view.arena.games().len();
    let x = |seat: usize| (seat as f32 - (seats - 1) as f32 / 2.0) * well::PITCH;
    let bounds = [well::bounds(x(0))[0], well::bounds(x(seats - 1))[1]];
    let angle = canvas.chosen_angle();
    canvas.aim_at_wells(angle, bounds, room);
    let theme = canvas.draw_menu_stage(None);
    (0..seats).for_each(|seat| Well::new(GameView { seat, ..view }, x(seat)).draw(canvas, theme, false));
}
