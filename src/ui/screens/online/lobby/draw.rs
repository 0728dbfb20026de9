//! A connection: its code, its lobby, and the ping and the notices that lie over its matches and results.

use crate::{
    online::{Cause, Protocol, Reach, Route},
    ui::{
        hud::{self, Showing},
        kit::prelude::*,
        screens::{
            Lobby,
            online::{
                draw::{dialog, said},
                lobby::{OnlineMatch, Stage},
            },
            playing::draw as playing,
            result::draw::versus,
        },
    },
};

/// A ping of this or more is shown as a warning.
const SLOW_PING_MS: u32 = 250;
/// A longer code is cut short on screen. It is copied whole.
const CODE_LINES: usize = 8;
/// The width of the corner that shows the ping during a match.
const STATUS_WIDTH: i32 = letters(15);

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
            Stage::Inviting { code, reach, is_new, .. } => invitation(canvas, code, *reach, *is_new, list),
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
    dialog(canvas, heading, list, |page| page.paragraph(words, Pen::SMALL.centred()));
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
    dialog(canvas, "HOST", list, |page| {
        page.paragraph(ASK, Pen::SMALL);
        let lines = wrap(code, page.width - 2 * GAP);
        let count = lines.clone().count();
        page.strip(count.min(CODE_LINES) as i32 * LINE + 2 * (GAP + GAP), |canvas, room| {
            canvas.fill(room.inset(0, GAP), FAINT.dimmed(0.5));
            let mut inside = room.inset(GAP, GAP + GAP);
            for (number, line) in (1..=CODE_LINES).zip(lines) {
                let is_cut = number == CODE_LINES && count > CODE_LINES;
                canvas.text(inside.take_top(LINE), if is_cut { "..." } else { line }, Pen::ACCENT);
            }
        });
        page.paragraph(note, Pen::SMALL.coloured(colour));
    });
}

fn met(canvas: &mut Canvas, online: &OnlineMatch, list: &List) {
    let protocol = &online.protocol;
    if let Some(view) = online.view() {
        let room = hud::draw(canvas, Showing::whole(canvas, online.mode(), view));
        playing::pause_button(canvas);
        let corner = Rect::new(0, 0, STATUS_WIDTH, LINE + GAP);
        if let Some(words) = silence(canvas, protocol) {
            canvas.fill(corner, DANGER);
            canvas.text(corner, &words, Pen::SMALL.centred());
        } else {
            let (words, colour) = ping(protocol);
            canvas.caption(corner, &words, Pen::SMALL.coloured(colour));
        }
        canvas.notice_room = room;
        return;
    }
    match &online.result {
        Some(page) => {
            let (words, colour) = standing(canvas, protocol);
            versus::draw(canvas, page, Some((&words, colour)));
        }
        None => lobby(canvas, online, list),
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
    let (status, status_colour) = silence(canvas, protocol).map_or(ping(protocol), |words| (words, ACCENT));
    dialog(canvas, "LOBBY", list, |page| {
        for (name, is_ready) in ["YOU", protocol.peer_name()].into_iter().zip(protocol.who_is_ready()) {
            let (state, colour) = if is_ready { ("READY", ACCENT) } else { ("NOT READY", MUTED) };
            page.pair(name, state, [Colour::WHITE, colour]);
            page.gap();
        }
        page.rule();
        let [rules, length] = match protocol.terms().and_then(|terms| Some((terms.rules()?, terms.wins))) {
            Some((rules, wins)) => [capitals(format_args!("{} RULES", rules.name)), text!("FIRST TO {wins}")],
            None => [Line::new(); 2],
        };
        page.pair(&rules, &length, [Colour::WHITE; 2]);
        page.gap();
        page.line(&status, Pen::SMALL.coloured(status_colour));
    });
}
