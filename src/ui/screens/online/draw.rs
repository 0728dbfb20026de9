//! ONLINE and JOIN. Each says what going on would contact, before the player does.

use std::{fmt, net::SocketAddr};

use crate::{
    online::{self, Cause},
    profile::settings::Setting,
    render::picture::Colour,
    ui::{
        List,
        kit::{
            canvas::{Canvas, LINE, Line, Pen, Rect, height_of, text},
            font::GLYPH,
            menu::{PAGE_FRAME, SMALL_ROW},
        },
        screens::{JoinPage, OnlinePage, online::Row},
    },
    world::palette::{ACCENT, MUTED},
};

pub const WIDTH: i32 = 400;
pub const LABEL_WIDTH: i32 = 96;
pub const CHOICE_WIDTH: i32 = 112;
pub const RULE: i32 = 9;
pub const NOTE_LETTERS: i32 = 100;
/// Of a longer name only the end is shown, since that says whose it is.
pub const MAX_HOST_LETTERS: usize = 48;
pub const ADDRESSES_SHOWN: usize = 2;
pub const SHOWS_ADDRESS: &str = "YOUR FRIEND SEES YOUR IP ADDRESS.";

/// Upper-case text too long for a [`Line`].
pub type Paragraph = arrayvec::ArrayString<512>;

pub fn paragraph(words: impl fmt::Display) -> Paragraph {
    use std::fmt::Write;
    let mut paragraph = Paragraph::new();
    // What does not fit is left off.
    let _ = write!(paragraph, "{words}");
    paragraph.make_ascii_uppercase();
    paragraph
}

/// A page with this much room under its heading, if the canvas allows.
pub fn page(canvas: &mut Canvas, heading: &str, height: impl FnOnce(i32) -> i32) -> Rect {
    let width = crate::ui::kit::canvas::page_rect(canvas, WIDTH, 0).w - 20;
    canvas.page(crate::ui::kit::canvas::page_rect(canvas, WIDTH, PAGE_FRAME + height(width)), heading)
}

/// Cuts a short menu off the bottom of a page.
pub fn menu(canvas: &mut Canvas, list: &List, page: &mut Rect) {
    let width = list.labels.iter().map(|label| Pen::SMALL.width(label)).max().unwrap_or(0).max(64) + GLYPH + 4;
    let mut rows = page.take_bottom(list.labels.len() as i32 * SMALL_ROW);
    for index in 0..list.labels.len() {
        canvas.row(list, index, rows.take_top(SMALL_ROW).centred(width, SMALL_ROW), Pen::SMALL);
    }
    canvas.rule(page.take_bottom(RULE));
}

pub fn menu_height(list: &List) -> i32 {
    list.labels.len() as i32 * SMALL_ROW + RULE
}

impl OnlinePage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_title_stage(None);
        let OnlinePage { menu, field } = self;
        let settings = &canvas.shared.settings;
        let contacts =
            paragraph(fmt::from_fn(|out| match (settings.online.local_only, settings.online.relay.is_empty()) {
                _ if !online::IS_BUILT_IN => write!(out, "THIS COPY OF THE GAME WAS BUILT WITHOUT ONLINE PLAY."),
                (true, _) => {
                    write!(out, "NOTHING OUTSIDE YOUR OWN NETWORK OR VPN IS CONTACTED, SO YOUR FRIEND MUST BE ON IT.")
                }
                (_, true) => write!(out, "HOST CONTACTS PUBLIC RELAYS, RUN BY THE MAKERS OF IROH. {SHOWS_ADDRESS}"),
                (_, false) => write!(out, "HOST CONTACTS YOUR OWN RELAY, AND NO PUBLIC ONE. {SHOWS_ADDRESS}"),
            }));
        let help = match *menu.selected() {
            _ if field.is_some() && canvas.shared.buttons.is_using_pad => "UP AND DOWN CHANGE A LETTER.",
            _ if field.is_some() => "ENTER KEEPS IT AND ESC DOES NOT.",
            Row::Host => "GET A CODE TO SEND TO A FRIEND. THERE IS NO ACCOUNT.",
            Row::Join => "PASTE THE CODE THAT A FRIEND HAS SENT YOU.",
            Row::Challenge => "TYPE A CODE FOR A FRIEND'S PIECES AND RESULT TO BEAT. IT NEEDS NO NETWORK.",
            Row::Term(_) => "THE HOST'S CHOICE HOLDS FOR BOTH. EACH KEEPS THEIR OWN HANDLING.",
            Row::LocalOnly => Setting::LocalOnly.help(),
            Row::Text(setting) => setting.help(),
            Row::Back => "EVERY CHANGE IS SAVED AT ONCE.",
        };
        // The same whichever row is selected, or the page would jump under the pointer.
        let note_height = |width| (NOTE_LETTERS * GLYPH / width + 1) * LINE;
        let rows = menu.rows.len() as i32 * SMALL_ROW;
        let mut page = page(canvas, "ONLINE", |width| rows + 2 * (RULE + note_height(width)));
        for (words, colour) in [(contacts.as_str(), Colour::WHITE), (help, MUTED)] {
            let strip = page.take_bottom(note_height(page.w));
            canvas.paragraph(strip, words, Pen::SMALL.coloured(colour));
            canvas.rule(page.take_bottom(RULE));
        }
        for (index, strip) in canvas.scroll(page, SMALL_ROW, menu.rows.len(), menu.list.anchor) {
            let (mut row, colour) = canvas.row(&menu.list, index, strip, Pen::SMALL);
            row.take_left(LABEL_WIDTH);
            let choice = Rect { w: CHOICE_WIDTH, ..row };
            match (menu.rows[index], field) {
                (Row::Text(_), Some(field)) if index == menu.list.cursor => {
                    canvas.text_field(row.inset(0, 1), field, true, "");
                }
                (Row::Text(setting), _) => {
                    let (value, otherwise) = match setting {
                        Setting::Relay => (&settings.online.relay, "PUBLIC"),
                        _ => (&settings.online.name, "NONE"),
                    };
                    let (shown, colour) = if value.is_empty() { (otherwise, MUTED) } else { (value.as_str(), colour) };
                    match Pen::SMALL.width(shown) <= choice.w {
                        true => canvas.text(choice, shown, Pen::SMALL.centred().coloured(colour)),
                        false => canvas.text(row, &shortened(shown, row.w), Pen::SMALL.coloured(colour)),
                    }
                }
                (Row::Term(option), _) => {
                    canvas.row_choice(
                        &menu.list,
                        index,
                        choice,
                        &(option.show)(OnlinePage::value_of(option, settings)),
                    );
                }
                (Row::LocalOnly, _) => {
                    canvas.row_choice(&menu.list, index, choice, if settings.online.local_only { "ON" } else { "OFF" });
                }
                _ => {}
            }
        }
    }
}

pub fn shortened(words: &str, width: i32) -> Line {
    let letters = (width / GLYPH).max(1) as usize;
    if words.chars().count() <= letters { text!("{words}") } else { text!("{words:.0$}...", letters.saturating_sub(3)) }
}

impl JoinPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_title_stage(None);
        let (words, colour) = match self.contacts(canvas.shared) {
            _ if self.field.text().is_empty() => (paragraph("PASTE THE CODE THAT THE HOST HAS SENT YOU."), MUTED),
            Err(cause) => (said(cause), ACCENT),
            Ok((addresses, relay)) => {
                (contacts(addresses, relay, canvas.shared.settings.online.local_only), Colour::WHITE)
            }
        };
        let list = &self.menu.list;
        // The page keeps its size while a code is typed, unless the words need more.
        let note_height = |width| height_of(&words, width).max(if width < 300 { 8 * LINE } else { 5 * LINE });
        let mut page = page(canvas, "JOIN", |width| SMALL_ROW + 6 + note_height(width) + menu_height(list));
        canvas.text_field(page.take_top(SMALL_ROW), &self.field, true, " t3d...");
        page.take_top(6);
        menu(canvas, list, &mut page);
        canvas.paragraph(page, &words, Pen::SMALL.coloured(colour));
    }
}

pub fn contacts(addresses: &[SocketAddr], relay: Option<&str>, is_local: bool) -> Paragraph {
    paragraph(fmt::from_fn(|out| {
        if let Some(host) = relay {
            let cut = host.len().saturating_sub(MAX_HOST_LETTERS);
            let dots = if cut > 0 { "..." } else { "" };
            write!(out, "JOIN CONTACTS THE RELAY AT {dots}{}. ", host[cut..].trim_end_matches('.'))?;
        }
        for (index, address) in addresses.iter().take(ADDRESSES_SHOWN).enumerate() {
            let subject = if relay.is_some() { "IT" } else { "JOIN" };
            match index {
                0 => write!(out, "{subject} TRIES THE HOST AT {}", address.ip())?,
                _ => write!(out, ", {}", address.ip())?,
            }
        }
        if addresses.len() > ADDRESSES_SHOWN {
            write!(out, " AND {} MORE", addresses.len() - ADDRESSES_SHOWN)?;
        }
        match (addresses, is_local) {
            ([], _) => write!(out, "IT TRIES THE ADDRESSES THAT THE HOST THEN GIVES. ")?,
            (_, true) => write!(out, ", IF ON YOUR OWN NETWORK, WHICHEVER MACHINE IS THERE. ")?,
            (_, false) => write!(out, ", WHICH MAY REACH OTHER MACHINES ON YOUR OWN NETWORK. ")?,
        }
        write!(out, "{SHOWS_ADDRESS}")
    }))
}

pub fn said(cause: &Cause) -> Paragraph {
    paragraph(format_args!("{cause}."))
}
