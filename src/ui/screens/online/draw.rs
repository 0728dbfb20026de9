//! ONLINE, and what its pages share. Each says what going on would contact, before the player does.

use super::{OnlinePage, Row};
use crate::{
    online::{self, Cause},
    profile::settings::Setting,
    ui::kit::prelude::*,
};

pub const WIDTH: i32 = letters(40);
pub const SHOWS_ADDRESS: &str = "YOUR FRIEND SEES YOUR IP ADDRESS.";
const LABEL_WIDTH: i32 = letters(12);
const CHOICE_WIDTH: i32 = choice_width(12);
const NOTE_LETTERS: i32 = 100;

pub fn said(cause: &Cause) -> Paragraph {
    paragraph(format_args!("{cause}."))
}

/// A page that ends in a short menu.
pub fn dialog(canvas: &mut Canvas, heading: &str, list: &List, contents: impl Fn(&mut Column)) {
    canvas.page(heading, |page| {
        page.want(WIDTH);
        contents(page);
        page.rule();
        page.centred(|column| column.menu(list));
    });
}

impl OnlinePage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let settings = &canvas.shared.settings.online;
        let contacts = match (settings.local_only, settings.relay.is_empty()) {
            _ if !online::IS_BUILT_IN => paragraph("THIS COPY OF THE GAME WAS BUILT WITHOUT ONLINE PLAY."),
            (true, _) => {
                paragraph("NOTHING OUTSIDE YOUR OWN NETWORK OR VPN IS CONTACTED, SO YOUR FRIEND MUST BE ON IT.")
            }
            (_, true) => {
                paragraph(format_args!("HOST CONTACTS PUBLIC RELAYS, RUN BY THE MAKERS OF IROH. {SHOWS_ADDRESS}"))
            }
            (_, false) => paragraph(format_args!("HOST CONTACTS YOUR OWN RELAY, AND NO PUBLIC ONE. {SHOWS_ADDRESS}")),
        };
        canvas.page("ONLINE", |page| {
            page.want(WIDTH);
            page.menu_with(&self.menu.list, |canvas, row| self.value(canvas, row));
            page.footnote(&self.help(page), None, NOTE_LETTERS);
            page.rule();
            page.note(&contacts, NOTE_LETTERS, Pen::SMALL);
        });
    }

    fn help(&self, canvas: &Canvas) -> Paragraph {
        paragraph(match *self.menu.selected() {
            _ if self.field.is_some() && canvas.shared.buttons.is_using_pad => "UP AND DOWN CHANGE A LETTER.",
            _ if self.field.is_some() => return paragraph(canvas.typing_help()),
            Row::Host => "GET A CODE TO SEND TO A FRIEND. THERE IS NO ACCOUNT.",
            Row::Join => "PASTE THE CODE THAT A FRIEND HAS SENT YOU.",
            Row::Challenge => "TYPE A CODE FOR A FRIEND'S PIECES AND RESULT TO BEAT. IT NEEDS NO NETWORK.",
            Row::Term(_) => "THE HOST'S CHOICE HOLDS FOR BOTH. EACH KEEPS THEIR OWN HANDLING.",
            Row::LocalOnly => Setting::LocalOnly.help(),
            Row::Text(setting) => setting.help(),
            Row::Back => "EVERY CHANGE IS SAVED AT ONCE.",
        })
    }

    fn value(&self, canvas: &mut Canvas, row: MenuRow) {
        let settings = &canvas.shared.settings;
        let mut room = row.room;
        room.take_left(LABEL_WIDTH);
        let choice = { room }.take_right(CHOICE_WIDTH);
        match (self.menu.rows[row.index], &self.field) {
            (Row::Text(_), Some(field)) if row.is_selected => canvas.text_field(room, field, true, ""),
            (Row::Text(setting), _) => {
                let (value, otherwise) = match setting {
                    Setting::Relay => (&settings.online.relay, "PUBLIC"),
                    _ => (&settings.online.name, "NONE"),
                };
                let pen = Pen::SMALL.coloured(row.colour);
                match pen.width(value) {
                    0 => canvas.text(choice, otherwise, Pen::MUTED.centred()),
                    ..=CHOICE_WIDTH => canvas.text(choice, value, pen.centred()),
                    width if width <= room.w => canvas.text(room, value, pen.right()),
                    _ => canvas.text(room, &text!("{}...", cut(value, room.w - pen.width("..."))), pen),
                }
            }
            (Row::Term(option), _) => canvas.row_choice(&row, choice, &(option.show)(Self::value_of(option, settings))),
            (Row::LocalOnly, _) => {
                canvas.row_choice(&row, choice, if settings.online.local_only { "ON" } else { "OFF" })
            }
            _ => {}
        }
    }
}
