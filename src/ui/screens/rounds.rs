//! The rounds of a match from TETR.IO, each to be watched or reviewed.

mod draw;

use super::{Go, Page, ReviewPage, Screen};
use crate::{
    audio::Sound,
    profile::{
        input::{Key, PadButton},
        records::GameRecord,
    },
    rules::replay::{AnyPlayback, Replay},
    ui::{
        Effect, Event, List, Shared,
        kit::Keys,
        menu::{Menu, Request},
    },
};

#[derive(Clone, Copy, PartialEq)]
struct Review;

const KEYS: Keys<Review> = Keys(&[(Review, "REVIEW", &[Key::KeyR], &[PadButton::North])]);

#[derive(Debug)]
pub struct Round {
    pub record: GameRecord,
    pub replay: Replay,
}

pub struct RoundsPage {
    /// Or why one was refused.
    rounds: Vec<Result<Round, String>>,
    /// `None` is BACK.
    menu: Menu<Option<usize>>,
}

impl Round {
    fn viewer(&self, shared: &Shared) -> Screen {
        Screen::viewer_from_own_seat(self.record.mode, AnyPlayback::new(self.replay.clone()), shared)
    }
}

impl RoundsPage {
    /// Lists the games in RECORDS, and has them kept. A lone one needs no page, and goes straight to the viewer.
    pub fn open(rounds: Vec<Result<Round, String>>, shared: &mut Shared) -> Go {
        let games: Vec<_> = rounds.iter().flatten().map(|round| (round.replay.clone(), round.record.clone())).collect();
        games.iter().for_each(|(_, record)| _ = shared.imported.add(record.clone()));
        shared.effects.push(Effect::KeepImported(games));
        if let [Ok(round)] = &rounds[..] {
            return Go::Open(round.viewer(shared));
        }
        let menu = Menu::new((0..rounds.len()).map(|index| ("", Some(index)))).with_back(None);
        Go::Open(Self { rounds, menu }.into())
    }

    fn selected(&self) -> Option<&Result<Round, String>> {
        self.menu.selected().map(|index| &self.rounds[index])
    }
}

impl Page for RoundsPage {
    fn title(&self) -> &'static str {
        "Rounds"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let (wants_review, request) = (KEYS.asked_by(event).is_some(), self.menu.handle(event, shared));
        match (request, self.selected()) {
            (Some(Request::Choose(None) | Request::Back), _) => return Go::Back,
            (Some(Request::Choose(_)), Some(Ok(round))) => return Go::Open(round.viewer(shared)),
            (Some(Request::Choose(_)), _) => shared.sound(Sound::MenuRefuse),
            (_, Some(Ok(round))) if wants_review => {
                return ReviewPage::open(shared, round.record.mode, &round.replay, None);
            }
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }
}
