//! A connection: its code, its lobby, and the ping and the notices that lie over its matches and results.

use crate::{
    online::{Cause, Protocol, Reach, Route},
    render::picture::Colour,
    ui::{
        List,
        hud::{self, Showing},
        kit::{
            canvas::{Canvas, LINE, Line, Pen, Rect, before_scenery, height_of, text, wrap},
            menu::SMALL_ROW,
        },
        screens::{
            Lobby,
            online::{
                draw::{RULE, menu, menu_height, page, said},
                lobby::{OnlineMatch, Stage},
            },
            playing::draw as playing,
            result::draw::versus,
        },
    },
    world::palette::{ACCENT, DANGER, FAINT, MUTED},
};

/// From here on a ping is shown as a warning.
const SLOW_PING_MS: u32 = 250;
/// A longer code is cut short on screen. It is copied whole.
const CODE_LINES: usize = 8;

const ASK_RELAYS: &str = "TO MEET A FRIEND ON ANOTHER NETWORK, THE GAME CONTACTS RELAYS RUN BY THE MAKERS OF IROH. THEY SEE \
    YOUR IP ADDRESS, BUT NOT YOUR GAME. LOCAL ONLY NEEDS NONE. USE THEM FROM NOW ON?";

impl Lobby {
    pub fn draw(&self, canvas: &mut Canvas) {
        let list = &self.menu.list;
        match &self.stage {
            Stage::Met(online) => met(canvas, online, list),
            Stage::Asking => message(canvas, "PUBLIC RELAYS", ASK_RELAYS, list),
            Stage::Calling if self.request.wants_relay() => message(canvas, "HOST", "LOOKING FOR A RELAY...", list),
            Stage::Calling if self.request.is_host() => message(canvas, "HOST", "MAKING A CODE...", list),
            Stage::Calling => message(canvas, "JOIN", "CALLING THE HOST...", list),
            Stage::Inviting { code, reach, is_new, .. } => {
                invitation(before_scenery(canvas), code, *reach, *is_new, list)
            }
            Stage::Over(cause, replay) => {
                let mut words = said(cause);
                if replay.is_some() {
                    let _ = words.try_push_str(" THE REPLAY IS SAVED.");
                }
                message(canvas, if replay.is_some() { "BROKEN OFF" } else { "NOT CONNECTED" }, &words, list);
            }
        }
    }
}

fn message(canvas: &mut Canvas, heading: &str, words: &str, list: &List) {
    let mut page = page(before_scenery(canvas), heading, |width| height_of(words, width) + 8 + menu_height(list));
    menu(canvas, list, &mut page);
    canvas.paragraph(page.inset(0, 4), words, Pen::SMALL.centred());
}

fn invitation(canvas: &mut Canvas, code: &str, reach: Reach, is_new: bool, list: &List) {
    const ASK: &str = "SEND THIS CODE TO YOUR FRIEND, WHO CHOOSES JOIN. KEEP THIS PAGE OPEN.";
    let (note, colour) = match reach {
        Reach::Anywhere if is_new => ("A RELAY HAS ANSWERED. THIS IS A NEW CODE, WHICH WORKS FROM ANYWHERE.", ACCENT),
        Reach::Anywhere => ("IT HOLDS YOUR IP ADDRESS, AND LETS ONE PLAYER IN.", MUTED),
        Reach::Network => ("IT WORKS ON THIS NETWORK ONLY, AND LETS ONE PLAYER IN.", MUTED),
        Reach::AwaitingRelay => ("NO RELAY ANSWERS YET, SO FOR NOW IT WORKS ON THIS NETWORK ONLY.", ACCENT),
        Reach::Machine => ("THIS MACHINE IS ON NO PRIVATE NETWORK. SWITCH OFF LOCAL ONLY TO PLAY ANOTHER.", ACCENT),
    };
    let code_height = |width| height_of(code, width - 8).min(CODE_LINES as i32 * LINE) + 8;
    let height = |width| height_of(ASK, width) + code_height(width) + height_of(note, width) + 12 + menu_height(list);
    let mut page = page(canvas, "HOST", height);
    menu(canvas, list, &mut page);
    canvas.paragraph(page.take_top(height_of(ASK, page.w)), ASK, Pen::SMALL);
    let block = page.take_top(code_height(page.w) + 12).inset(0, 6);
    canvas.fill(block, FAINT.dimmed(0.5));
    let mut inside = block.inset(4, 4);
    let is_cut = wrap(code, inside.w).count() > CODE_LINES;
    for (index, line) in wrap(code, inside.w).take(CODE_LINES).enumerate() {
        let line = if is_cut && index == CODE_LINES - 1 { "..." } else { line };
        canvas.text(inside.take_top(LINE), line, Pen::SMALL.coloured(ACCENT));
    }
    canvas.paragraph(page, note, Pen::SMALL.coloured(colour));
}

fn met(canvas: &mut Canvas, online: &OnlineMatch, list: &List) {
    let protocol = &online.protocol;
    if let Some(view) = online.view() {
        let room = hud::draw(canvas, Showing::whole(canvas, online.mode(), view));
        playing::pause_button(canvas);
        let corner = Rect::new(0, 0, 120, LINE + 4);
        if let Some(words) = silence(canvas, protocol) {
            canvas.fill(corner, DANGER);
            canvas.text(corner, &words, Pen::SMALL.centred());
        } else {
            let (words, colour) = ping(protocol);
            canvas.shadowed_text(corner.inset(4, 2), &words, Pen::SMALL.coloured(colour));
        }
        canvas.notice_room = room;
        return;
    }
    match &online.result {
        Some(page) => {
            let (words, colour) = standing(canvas, protocol);
            versus::draw(canvas, page, Some((&words, colour)));
        }
        None => lobby(before_scenery(canvas), online, list),
    }
}

/// Which way the messages go, and their round trip in milliseconds.
fn ping(protocol: &Protocol) -> (Line, Colour) {
    let way = match protocol.route() {
        Some(Route::Direct) => "DIRECT",
        Some(Route::Relayed) => "RELAYED",
        None => "PING",
    };
    match protocol.ping_ms() {
        _ if protocol.grace_ms().is_some() => (text!("PING --"), DANGER),
        Some(ms) => (text!("{way} {}MS", ms.min(9999)), if ms < SLOW_PING_MS { MUTED } else { ACCENT }),
        None => (text!("PING --"), MUTED),
    }
}

fn silence(canvas: &mut Canvas, protocol: &Protocol) -> Option<Line> {
    let grace_ms = protocol.grace_ms()?;
    canvas.redraw_in(grace_ms % 1000 + 1);
    Some(text!("NO SIGNAL {}", grace_ms.div_ceil(1000)))
}

/// How things stand between two matches.
fn standing(canvas: &mut Canvas, protocol: &Protocol) -> (Line, Colour) {
    let (name, tally) = (protocol.peer_name(), protocol.tally());
    match (protocol.ending(), silence(canvas, protocol), protocol.who_is_ready()) {
        (Some(Cause::GaveUp), ..) => (text!("{name} GAVE UP AND LEFT"), ACCENT),
        (Some(_), ..) => (text!("{name} HAS LEFT"), ACCENT),
        (_, Some(words), _) => (words, ACCENT),
        (_, _, [true, _]) => (text!("WAITING FOR {name}"), ACCENT),
        (_, _, [_, true]) => (text!("{name} WANTS A REMATCH"), ACCENT),
        _ => (text!("MATCHES {}-{}  {}", tally.wins, tally.losses, ping(protocol).0), MUTED),
    }
}

fn lobby(canvas: &mut Canvas, online: &OnlineMatch, list: &List) {
    let protocol = &online.protocol;
    let mut page = page(canvas, "LOBBY", |_| 2 * 22 + 2 * SMALL_ROW + RULE + menu_height(list));
    menu(canvas, list, &mut page);
    for (name, is_ready) in ["YOU", protocol.peer_name()].into_iter().zip(protocol.who_is_ready()) {
        let mut row = page.take_top(22);
        let (state, colour) = if is_ready { ("READY", ACCENT) } else { ("NOT READY", MUTED) };
        canvas.text(row.take_right(76), state, Pen::SMALL.right().coloured(colour));
        canvas.text(row, name, Pen::LARGE);
    }
    canvas.rule(page.take_top(RULE));
    if let Some(terms) = protocol.terms().and_then(|terms| Some((terms.rules()?, terms.wins))) {
        let mut rules = text!("{} RULES", terms.0.name);
        rules.make_ascii_uppercase();
        canvas.pair(page.take_top(SMALL_ROW), &rules, &text!("FIRST TO {}", terms.1), [Colour::WHITE; 2]);
    }
    let (words, colour) = silence(canvas, protocol).map_or(ping(protocol), |words| (words, ACCENT));
    canvas.text(page.take_bottom(SMALL_ROW), &words, Pen::SMALL.coloured(colour));
}
