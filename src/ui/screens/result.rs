//! The end of a game: its ending plays out, and then comes a summary in plain words, or the table of figures.

mod award;
pub mod draw;
mod summary;

use award::Award;
use summary::Summary;

use super::{
    Go, Page, Playing, ReviewPage, Screen, journey,
    playing::{Live, way_out},
};
use crate::{
    audio::Sound,
    profile::{
        challenge::Challenge,
        input::{Key, PadButton},
        modes::Mode,
        records::{GameRecord, Records},
        settings::{Control, Layout},
    },
    rules::{
        replay::{AnyPlayback, Mark, Pressure},
        well::{Arena, Finish},
    },
    ui::{
        Event, List, Nav, Session, Shared, Target,
        kit::Keys,
        menu::{Menu, Request, is_late_drop, wrapped},
        sharing::Share,
    },
};

/// The page ignores buttons until those of play have been left alone this long.
const MASH_QUIET_MS: u64 = 400;

/// Turns from the summary to the figures and back. The hint names the spare if the usual one has been bound to RETRY.
#[derive(Clone, Copy, PartialEq)]
enum Flip {
    Usual,
    Spare,
}

const FLIP_KEYS: Keys<Flip> =
    Keys(&[(Flip::Usual, "", &[Key::Tab], &[PadButton::West]), (Flip::Spare, "", &[Key::KeyT], &[PadButton::North])]);

#[derive(Clone, Copy)]
pub enum Row {
    NextOpponent(Mode),
    NextStep,
    PlayAgain,
    MainMenu,
    WatchReplay,
    Review,
}

pub struct ResultPage<G: Live = Arena> {
    pub session: Session<G>,
    pub record: GameRecord,
    /// The game's place among the best ten, from 0.
    pub place: Option<usize>,
    /// The one that it was played for, and whether it can be made one itself.
    pub challenge: Option<Challenge>,
    offers_challenge: bool,
    pub award: Option<Award>,
    summary: Summary,
    pub timeline: Vec<Mark>,
    /// For each round of a match, and the round whose chart is shown.
    pub pressure: Vec<Vec<Pressure>>,
    pub round: usize,
    pub menu: Menu<Row>,
    pub age_ms: u64,
    ignores_keys_until_ms: u64,
}

impl ResultPage {
    /// The ending plays this long before the page appears.
    pub const DELAY_MS: u32 = 1300;
}

impl<G: Live> ResultPage<G> {
    pub(super) fn new(mut session: Session<G>, record: GameRecord, place: Option<usize>, records: &Records) -> Self {
        let replay = session.replay();
        let award = Award::of(&record, records);
        let [next_step, skip] = award.map_or([None; 2], Award::rows);
        let rows = [
            next_step,
            summary::next_opponent(&record).map(|mode| ("NEXT OPPONENT", Row::NextOpponent(mode))),
            Some(("PLAY AGAIN", Row::PlayAgain)),
            skip,
            Some((award.map_or(way_out(replay.origin.taken_over.is_some()), Award::way_back), Row::MainMenu)),
            Some(("WATCH REPLAY", Row::WatchReplay)),
            (!record.mode.is_pit()).then_some(("REVIEW", Row::Review)),
        ];
        let (menu, challenge) = (Menu::new(rows.into_iter().flatten()), Challenge::taken_up_in(replay));
        let (timeline, pressure) = (replay.timeline::<G>(record.details.seat), replay.pressure());
        let (round, ignores_keys_until_ms) = (pressure.len().saturating_sub(1), ResultPage::DELAY_MS.into());
        let summary = Summary::of(&record, replay, award, challenge, records);
        let offers_challenge = Challenge::check(record.mode, &replay.setup).is_ok();
        Self {
            session,
            record,
            place,
            challenge,
            offers_challenge,
            award,
            summary,
            timeline,
            pressure,
            round,
            menu,
            age_ms: 0,
            ignores_keys_until_ms,
        }
    }

    /// Shows the round that is `step` from this one.
    fn turn_to(&mut self, round: usize, step: i32, shared: &mut Shared) {
        if self.pressure.len() > 1 && shared.settings.play.result_figures {
            self.round = wrapped(round, step, self.pressure.len());
            shared.sound(Sound::MenuMove);
        }
    }

    /// Whether a press is a left-over from play, which must not dismiss the page.
    fn swallows(&mut self, control: Option<Control>) -> bool {
        if self.age_ms >= self.ignores_keys_until_ms {
            return false;
        }
        if control.is_some_and(Control::moves_the_piece) {
            self.ignores_keys_until_ms = self.ignores_keys_until_ms.max(self.age_ms + MASH_QUIET_MS);
        }
        // Someone who has just spoilt a run against the clock wants the next one at once.
        let is_spoilt = self.record.mode.is_timed() && self.record.finish == Finish::Lost;
        !(is_spoilt && control == Some(Control::Retry))
    }

    /// Does all that leads nowhere else. Returns what is asked of a row, or to go back.
    pub(super) fn request(&mut self, event: &Event, shared: &mut Shared) -> Option<Request<Row>> {
        match (event, event.press().map(|press| (shared.nav(press), shared.control(press)))) {
            (&Event::Elapsed(ms), _) => {
                self.age_ms += ms;
                self.session.advance(ms, None);
            }
            (_, Some((_, control))) if self.swallows(control) => return None,
            _ if is_late_drop(event, self.age_ms.saturating_sub(self.ignores_keys_until_ms), shared) => return None,
            (&Event::Click(Target::Choice(round, step)), _) => self.turn_to(round, step, shared),
            (_, Some((Some(Nav::Adjust(step)), _))) => self.turn_to(self.round, step, shared),
            (_, Some((None, Some(Control::Retry)))) => return Some(Request::Choose(Row::PlayAgain)),
            _ => {}
        }
        if FLIP_KEYS.asked_by(event).is_some() {
            shared.change_settings(|settings| settings.play.result_figures ^= true);
            shared.sound(Sound::MenuMove);
            return None;
        }
        if let Some(share) = Share::asked_by(event) {
            share.carry_out(shared, self.session.replay(), self.record.length_ms, || self.record.clone());
            return None;
        }
        self.menu.handle(event, shared)
    }

    fn leave(&self, goes_on: bool, shared: &Shared) -> Go {
        self.award
            .map_or(Go::Main, |award| Go::FromMain(journey::page_for(award.quest, goes_on, award.is_new(), shared)))
    }

    /// The rows that look at the game again.
    pub(super) fn look_back(&mut self, row: Row, shared: &mut Shared) -> Go {
        let (mode, replay) = (self.record.mode, self.session.replay());
        match row {
            Row::Review => ReviewPage::open(shared, mode, replay, None),
            _ => Go::Open(Screen::viewer(mode, AnyPlayback::new(replay.clone()))),
        }
    }
}

impl<G: Live> Page for ResultPage<G> {
    fn title(&self) -> &'static str {
        "Result"
    }

    fn mode(&self) -> Option<Mode> {
        Some(self.record.mode)
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match self.request(event, shared) {
            Some(Request::Choose(Row::NextOpponent(mode))) => Playing::start(shared, mode),
            Some(Request::Choose(Row::PlayAgain)) => Playing::again(shared, self.record.mode, &mut self.session),
            Some(Request::Choose(row @ (Row::WatchReplay | Row::Review))) => self.look_back(row, shared),
            Some(Request::Choose(Row::NextStep)) => self.leave(true, shared),
            Some(Request::Choose(Row::MainMenu) | Request::Back) => self.leave(false, shared),
            _ => Go::Stay,
        }
    }

    fn layout(&self) -> Layout {
        G::LAYOUT
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }

    fn is_running(&self) -> bool {
        true
    }
}
