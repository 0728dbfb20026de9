//! CUSTOM: the rows in their groups, a picture of the start, and a card that says what the game is.

use super::{CustomPage, Row};
use crate::{
    profile::custom::Key,
    ui::{TextField, kit::prelude::*},
};

const LIST_WIDTH: i32 = letters(33);
const VALUE_WIDTH: i32 = choice_width(14);
/// The side of the square beside a value that is not the usual one.
const CHANGED_MARK: i32 = 3;
/// The room that is kept for a row's help, and for the summary.
const HELP_LETTERS: i32 = 80;
const SUMMARY_LETTERS: i32 = 56;

impl Row {
    fn group(self) -> &'static str {
        match self {
            Self::Game | Self::Play | Self::Back => "",
            Self::Field(key) => key.field().group,
            Self::Board | Self::PitQueue => Key::Seed.field().group,
            _ => "KEEP AND SHARE",
        }
    }

    fn help(self, is_pit: bool) -> &'static str {
        match self {
            Self::Game => "YOUR SAVED GAMES, AND LAST OF ALL A NEW ONE.",
            Self::Play => "IT NEED NOT BE SAVED FIRST. EACH SET OF RULES HAS ITS OWN BEST TEN.",
            Self::Field(key) => key.field().help,
            Self::Board if is_pit => "LAYERS THAT ITS FILE DRAWS. CHOOSE THIS TO CLEAR THEM.",
            Self::Board => "PAINT THE STACK AND GIVE IT A QUEUE AND A HELD PIECE, OR PASTE A FUMEN.",
            Self::PitQueue => "THE FIRST PIECES BY NAME, SUCH AS L4 T4 I3.",
            Self::Name => "SAVING UNDER ANOTHER NAME MAKES A SECOND GAME.",
            Self::About => "A LINE FOR WHOEVER PLAYS IT.",
            Self::Save => "AS A SMALL TEXT FILE. UNTIL THEN IT IS KEPT AS A DRAFT.",
            Self::Copy => "A FRIEND CAN PASTE IT INTO THEIR GAME.",
            Self::Paste => "A FRIEND'S GAME, OR A FUMEN TO START THIS ONE FROM.",
            Self::Revert => "BACK TO THE GAME AS IT WAS SAVED.",
            Self::Delete => "TAKES IT OFF THE LIST. A SAVED FILE IS ONLY SET ASIDE.",
            Self::Back => "CHANGES ARE KEPT AS A DRAFT, EVEN IF YOU QUIT.",
        }
    }
}

impl CustomPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut room = canvas.block();
        let edge = canvas.edge(Edge::Left, Edge::Bottom);
        Panel::PAGE.wide_at(edge, LIST_WIDTH).as_strip_of(room.h / 2).dock(canvas, &mut room, edge, |page| {
            page.heading("CUSTOM", Pen::LARGE);
            page.grouped_menu(
                &self.menu.list,
                |index| self.menu.rows[index].group(),
                |canvas, row| self.value(canvas, row),
            );
            page.footnote(self.menu.selected().help(self.mode.is_pit()), None, HELP_LETTERS);
        });
        Panel::CARD.stretched().dock(canvas, &mut room, Edge::Bottom, |card| self.card(card));
        self.picture.draw(canvas, room.inset(MARGIN, GAP));
        if let Some((field, refusal)) = &self.typing {
            canvas.dialog(|page| self.value_dialog(page, field, refusal));
        }
    }

    fn value(&self, canvas: &mut Canvas, row: MenuRow) {
        let (shelf, mut room) = (&canvas.shared.customs, row.room);
        let (game, place) = (shelf.game(), room.take_right(VALUE_WIDTH));
        let words = match self.menu.rows[row.index] {
            Row::Game => {
                let (index, count) = shelf.place();
                return canvas.row_choice(&row, place, &text!("{} OF {count}", index + 1));
            }
            Row::Field(key) => {
                let (range, value) = (game.range(key), game.get(key));
                if value != range.usual() {
                    canvas.fill(room.take_right(CHANGED_MARK + GAP).centred(CHANGED_MARK, CHANGED_MARK), ACCENT);
                }
                return canvas.row_choice(&row, place, &capitals(range.show(value)));
            }
            Row::Board if game.is_pit() => text!("{} LAYERS", game.layers.len()),
            Row::Board => match (game.board.height(), game.queue.len() + game.held.iter().len()) {
                (0, 0) => text!("EMPTY"),
                (rows, 0) => text!("{rows} HIGH"),
                (rows, pieces) => text!("{rows} HIGH, {pieces} PCS"),
            },
            Row::PitQueue if game.pit_queue.is_empty() => text!("NONE"),
            Row::PitQueue => text!("{} PCS", game.pit_queue.len()),
            Row::Name => capitals(cut(&game.name, place.w)),
            Row::About => capitals(cut(&game.about, place.w)),
            _ => return,
        };
        canvas.text(place, &words, Pen::SMALL.centred().coloured(row.colour));
    }

    fn card(&self, card: &mut Column) {
        let (shared, game) = (card.shared, card.shared.customs.game());
        card.heading(cut(&capitals(&game.name), card.width), Pen::ACCENT);
        match &self.summary {
            Ok(summary) => card.note(&paragraph(summary), SUMMARY_LETTERS, Pen::SMALL),
            Err(flaw) => card.note(&paragraph(format_args!("{flaw}.")), SUMMARY_LETTERS, Pen::SMALL.coloured(DANGER)),
        }
        if !game.about.is_empty() {
            card.long_text(&paragraph(&game.about), Pen::MUTED, None);
        }
        card.figure("YOUR BEST", &labels::best(&shared.records, self.mode));
        card.figure(
            "SAVED",
            match shared.customs.saved() {
                _ if self.is_saved => "YES",
                Some(_) => "NOT THE CHANGES",
                None => "NO",
            },
        );
    }

    fn value_dialog(&self, page: &mut Column, field: &TextField, refusal: &str) {
        let (row, game) = (*self.menu.selected(), page.shared.customs.game());
        page.heading(self.menu.list.labels[self.menu.list.cursor], Pen::LARGE);
        let (now, help) = match row {
            Row::Field(key) => {
                let range = game.range(key);
                (capitals(range.show(game.get(key))), paragraph(format_args!("{range}.")))
            }
            _ => (Line::new(), paragraph(row.help(game.is_pit()))),
        };
        page.text_field(field, true, &now);
        match refusal {
            "" => page.paragraph(&help, Pen::MUTED),
            _ => page.paragraph(&paragraph(format_args!("{refusal}.")), Pen::SMALL.coloured(DANGER)),
        }
        page.gap();
        page.hints(
            &[MENU_KEYS.hint_saying(page, Nav::Back, "CANCEL"), MENU_KEYS.hint_saying(page, Nav::Choose, "DONE")],
            Pen::SMALL,
        );
    }
}
