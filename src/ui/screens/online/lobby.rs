//! One connection, from the code to the last rematch. It carries on under any screen that covers it.

mod draw;
mod online_match;

pub use online_match::OnlineMatch;

use crate::{
    audio::{Music, Sound},
    online::{self, Cause, Invitation, Protocol, Reach, Report, Terms},
    profile::modes::Mode,
    rules::replay::{AnyPlayback, Replay},
    ui::{
        Effect, Event, List, Shared,
        live::LiveGame,
        menu::{Menu, Request},
        screens::{Confirm, Go, Page, Screen, SettingsPage, result},
    },
};

#[derive(Clone, Copy)]
pub enum Row {
    Allow,
    Copy,
    Ready,
    Settings,
    WatchReplay,
    Back,
    Leave,
}

pub enum Stage {
    /// Whether the public relays may be contacted. Nothing is open yet.
    Asking,
    /// The host has yet to get a code, or the guest an answer.
    Calling,
    Inviting {
        invitation: Box<Invitation>,
        code: String,
        reach: Reach,
        /// Whether it replaces one that a friend on another network cannot use.
        is_new: bool,
    },
    Met(Box<OnlineMatch>),
    /// Why, and the match that was broken off by it.
    Over(Cause, Option<Box<Replay>>),
}

pub struct Lobby {
    /// Tells its link's reports from late ones of an earlier link.
    number: u64,
    pub request: online::Request,
    pub stage: Stage,
    /// For whenever there is neither a match nor its result.
    pub menu: Menu<Row>,
}

impl Lobby {
    pub fn open(request: online::Request, shared: &mut Shared) -> Go {
        let number = shared.random.next_u64();
        let menu = Menu::new([("NO", Row::Back), ("YES", Row::Allow)]);
        let mut lobby = Self { number, request, stage: Stage::Asking, menu };
        if shared.settings.online.public_relays || !lobby.request.uses_public_relays() {
            lobby.call(shared);
        }
        Go::Open(lobby.into())
    }

    fn call(&mut self, shared: &mut Shared) {
        shared.effects.push(Effect::Connect(self.number, Box::new(self.request.clone())));
        let rows = [("COPY CODE", Row::Copy), ("CANCEL", Row::Back)];
        self.menu = Menu::new(rows.into_iter().skip((!self.request.is_host()).into()));
        self.stage = Stage::Calling;
    }

    pub fn is_in_match(&self) -> bool {
        matches!(&self.stage, Stage::Met(online) if online.protocol.arena().is_some())
    }

    /// Takes the time, and the link's reports, whichever screen is on top. Returns whether a match has just begun.
    pub fn keep_up(&mut self, event: &Event, shared: &mut Shared) -> bool {
        let was_in_match = self.is_in_match();
        match (&mut self.stage, event) {
            (_, Event::Link(number, _)) if *number != self.number => {}
            (Stage::Met(online), Event::Link(_, report)) => online.protocol.take_report(report.clone()),
            (Stage::Met(online), &Event::Elapsed(ms)) => online.elapse(ms, shared),
            (Stage::Calling | Stage::Inviting { .. }, Event::Link(_, report)) => self.await_peer(report, shared),
            _ => {}
        }
        self.settle(shared);
        self.is_in_match() && !was_in_match
    }

    fn await_peer(&mut self, report: &Report, shared: &mut Shared) {
        match report {
            Report::Inviting(invitation, reach) => {
                let mut is_new = false;
                if let Stage::Inviting { invitation: earlier, is_new: was_new, .. } = &self.stage {
                    is_new = *was_new || earlier.relay() != invitation.relay();
                    shared.sound(Sound::Hold);
                }
                let code = invitation.to_string();
                self.stage = Stage::Inviting { invitation: invitation.clone(), code, reach: *reach, is_new };
            }
            Report::Connected => {
                let (name, terms) = (shared.settings.online.name, shared.settings.play.chosen(Mode::VERSUS).setup(0));
                let terms = Terms::new(terms.rules, terms.goal.wins_needed(), None);
                let protocol = match self.request.is_host() {
                    true => Protocol::host(&name, terms, shared.next_seed(), shared.now_ms),
                    false => Protocol::guest(&name, shared.now_ms),
                };
                self.stage = Stage::Met(OnlineMatch::new(protocol, shared.now_ms).into());
                self.menu = Menu::new([("READY", Row::Ready), ("SETTINGS", Row::Settings), ("LEAVE", Row::Leave)]);
                shared.sound(Sound::LevelUp);
            }
            Report::Closed(cause) => {
                shared.effects.push(Effect::Disconnect);
                self.end(cause.clone(), None, shared);
            }
            Report::Routed(_) | Report::Heard(_) => {}
        }
    }

    /// Passes on whatever the protocol has to say, and notices its end.
    fn settle(&mut self, shared: &mut Shared) {
        let Stage::Met(online) = &mut self.stage else { return };
        let broken_off = online.settle(shared);
        self.menu.list.labels[0] = if online.protocol.who_is_ready()[0] { "WAITING" } else { "READY" };
        if let (Some(cause), None) = (online.protocol.ending().cloned(), &online.result) {
            self.end(cause, broken_off, shared);
        }
    }

    fn end(&mut self, cause: Cause, replay: Option<Box<Replay>>, shared: &mut Shared) {
        let watch = replay.is_some().then_some(("WATCH REPLAY", Row::WatchReplay));
        self.menu = Menu::new([("BACK", Row::Back)].into_iter().chain(watch)).unasked(replay.is_some());
        if cause != Cause::Quit {
            shared.sound(Sound::MenuRefuse);
        }
        self.stage = Stage::Over(cause, replay);
    }

    fn choose(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let request = if matches!(event, Event::Copy) {
            Some(Request::Choose(Row::Copy))
        } else {
            self.menu.handle(event, shared)
        };
        match (request, &mut self.stage) {
            (Some(Request::Choose(Row::Copy)), Stage::Inviting { code, .. }) => {
                shared.effects.push(Effect::Copy(code.clone()));
            }
            (Some(Request::Choose(Row::Allow)), _) => {
                shared.change_settings(|settings| settings.online.public_relays = true);
                self.call(shared);
            }
            (Some(Request::Choose(Row::Ready)), Stage::Met(online)) => online.get_ready(shared),
            (Some(Request::Choose(Row::Settings)), _) => return Go::Open(SettingsPage::new(shared).into()),
            (Some(Request::Choose(Row::WatchReplay)), Stage::Over(_, Some(replay))) => return watch(replay),
            (Some(Request::Choose(Row::Leave)), _) => return Go::Main,
            (Some(Request::Back), Stage::Met(_)) => return Confirm::ask("LEAVE AND"),
            (Some(Request::Choose(Row::Back) | Request::Back), _) => return Go::Back,
            _ => {}
        }
        Go::Stay
    }

    fn respond(&mut self, event: &Event, shared: &mut Shared) -> Go {
        if matches!(event, Event::Answer(true)) {
            return Go::Main;
        }
        let Stage::Met(online) = &mut self.stage else { return self.choose(event, shared) };
        if online.is_asked_to_stop(event, shared) {
            return Confirm::ask("GIVE UP AND");
        }
        if online.protocol.arena().is_some() {
            return Go::Stay;
        }
        let Some(page) = &mut online.result else { return self.choose(event, shared) };
        match page.request(event, shared) {
            Some(Request::Choose(result::Row::PlayAgain)) => online.get_ready(shared),
            Some(Request::Choose(result::Row::WatchReplay)) => return watch(page.session.replay()),
            Some(Request::Back) if online.protocol.ending().is_none() => return Confirm::ask("LEAVE AND"),
            Some(Request::Choose(_) | Request::Back) => return Go::Main,
            _ => {}
        }
        Go::Stay
    }

    /// When it must next be kept up, whichever screen is on top.
    pub fn due_ms(&self, shared: &Shared) -> Option<u64> {
        if let Stage::Met(online) = &self.stage { online.deadline_ms(shared) } else { None }
    }
}

fn watch(replay: &Replay) -> Go {
    let mode = Mode::of(&replay.origin).unwrap_or(Mode::VERSUS);
    Go::Open(Screen::viewer(mode, AnyPlayback::new(replay.clone())))
}

impl Page for Lobby {
    fn title(&self) -> &'static str {
        match &self.stage {
            Stage::Asking => "Use the public relays?",
            Stage::Calling => "Connecting",
            Stage::Inviting { .. } => "Waiting for a friend",
            Stage::Met(_) if self.is_in_match() => "Online match",
            Stage::Met(online) if online.result.is_some() => "Result",
            Stage::Met(online) if online.protocol.is_greeted() => "Lobby",
            Stage::Met(_) => "Connecting",
            Stage::Over(..) => "Not connected",
        }
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let go = self.respond(event, shared);
        self.settle(shared);
        go
    }

    fn list(&self) -> Option<&List> {
        match &self.stage {
            _ if self.is_in_match() => None,
            Stage::Met(online) => Some(online.result.as_ref().map_or(&self.menu.list, |page| &page.menu.list)),
            _ => Some(&self.menu.list),
        }
    }

    fn is_running(&self) -> bool {
        self.is_in_match() || matches!(&self.stage, Stage::Met(online) if online.result.is_some())
    }

    fn music(&self, _: &Shared) -> Option<Music> {
        if let Stage::Met(online) = &self.stage { online.view().map(crate::ui::sounds::music) } else { None }
    }

    /// A match that is under way is given up, and saved.
    fn close(&mut self, shared: &mut Shared) {
        if let Stage::Met(online) = &mut self.stage {
            online.protocol.leave();
            online.settle(shared);
        }
        shared.effects.push(Effect::Disconnect);
    }
}
