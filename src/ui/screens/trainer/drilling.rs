//! A drill being played. The well is an ordinary game without gravity, set up anew for each try, and every lock in it
//! goes to the attempt to be judged.

mod draw;

use super::{Go, Page, TrainerPage, paste};
use crate::{
    audio::{Music, Sound},
    profile::{
        date::Date,
        modes::Mode,
        settings::{Control, Layout},
    },
    rules::{
        diagram,
        well::{self, Action, Board, Goal, Path, Setup, Speed},
    },
    search::trainer::{
        self, Aim, Attempt, Change, Deal, Drill, Mark, Miss, Outlook, Played, Position, Sketch, SketchError,
    },
    ui::{
        Effect, Event, Nav, Session, Shared, Target,
        jobs::{Answer, Delivery, Job, JobSlot},
        live::{Command, LiveGame, is_shift},
        sounds,
    },
};

/// A drop that comes sooner than this after the verdict was meant for the next piece.
const VERDICT_GUARD_MS: u64 = 400;
const PLAY_ON: Control = Control::Play(Action::Hold);

pub struct Drilling {
    pub drill: Drill,
    pub session: Session,
    /// `None` while a position is being dealt.
    pub attempt: Option<Attempt>,
    /// Where the remaining pieces go, in the cells that are still empty.
    pub outline: Board,
    pub shows_solution: bool,
    /// In finesse: how the last try went wrong, and the fewest keys.
    pub advice: Option<(Option<Miss>, Path)>,
    /// The next position is dealt while this one is played.
    dealing: JobSlot,
    dealt: Option<Result<Deal, SketchError>>,
    /// Positions that come in turn in place of the drill's own, each with its name. After the last the screen closes.
    given: Option<std::vec::IntoIter<(String, Deal)>>,
    /// The search for whether the aim can still be reached, and its answer until the attempt has learnt it.
    search: JobSlot,
    outlook: Option<Outlook>,
    locks_judged: u32,
    /// Whether this try has had its mark.
    is_marked: bool,
    /// How many stages this try has got through, whatever was taken back since.
    stages_done: usize,
    /// Once a stage's answer has been shown, further tries earn no mark. In a streak, the stages after it do.
    stages_spoilt: usize,
    verdict_ms: Option<u64>,
}

fn session(position: &Position, countdown_ms: u16, shared: &Shared) -> Session {
    let setup = Setup { speed: Speed::Chosen(0), start: position.start(), countdown_ms, ..Setup::new(Goal::Endless) };
    Session::new(Mode::ZEN.unsaved_game(setup.handled(shared.settings.handling)), shared.launch)
}

fn tally(id: &str, is_won: bool, shared: &mut Shared) {
    shared.train(Change::Mark(Mark { drill: id.into(), day: Some(Date::local(shared.unix_s).to_string()), is_won }));
}

impl Drilling {
    pub fn open(drill: Drill, shared: &mut Shared) -> Go {
        Self::opening(drill, None, shared)
    }

    pub fn open_on(given: Vec<(String, Deal)>, about: &str, shared: &mut Shared) -> Go {
        Self::opening(Drill::of_sketch("", about, Sketch::default()), Some(given), shared)
    }

    fn opening(drill: Drill, given: Option<Vec<(String, Deal)>>, shared: &mut Shared) -> Go {
        let mut drilling = Self {
            given: given.map(Vec::into_iter),
            dealing: JobSlot::default(),
            dealt: None,
            session: session(&Position::default(), 0, shared),
            drill,
            attempt: None,
            outline: Board::default(),
            shows_solution: false,
            advice: None,
            search: JobSlot::default(),
            outlook: None,
            locks_judged: 0,
            is_marked: false,
            stages_done: 0,
            stages_spoilt: 0,
            verdict_ms: None,
        };
        drilling.deal(shared);
        drilling.take_deal(shared);
        Go::Open(drilling.into())
    }

    fn deal(&mut self, shared: &mut Shared) {
        if self.given.is_some() {
            return;
        }
        if self.drill.needs_plan() {
            return self.dealing.start(Job::Plan(self.drill.clone().into(), shared.turning()), &mut shared.effects);
        }
        let dealer = self.drill.dealer(&shared.training.tallies, shared.random.next_u64());
        self.dealing.start(Job::Deal(dealer.turning(shared.turning()).into()), &mut shared.effects);
    }

    pub fn verdict(&self) -> Option<Result<(), Miss>> {
        self.attempt.as_ref()?.verdict
    }

    pub fn aim(&self) -> Option<Aim> {
        self.attempt.as_ref().map(|attempt| attempt.position().aim)
    }

    pub fn stage(&self) -> usize {
        self.attempt.as_ref().map_or(0, |attempt| attempt.position().stage)
    }

    /// The search knows the whole queue, so the player is shown as much of it as can matter. Free play has a game's
    /// previews, and so has a streak until the solution is asked for.
    pub fn previews(&self, shared: &Shared) -> usize {
        let Some(attempt) = &self.attempt else { return 0 };
        let own = usize::from(shared.settings.video.previews);
        let dealt = attempt.first().hand().1.len() - 1;
        match (attempt.first().aim, attempt.position().aim) {
            (Aim::Free, _) => dealt.min(own),
            (_, Aim::Free) => own,
            _ if self.drill.is_streak() && !self.shows_solution => own,
            _ => dealt.min(Position::IN_SIGHT),
        }
    }

    pub fn can_play_on(&self) -> bool {
        self.verdict() == Some(Ok(())) && self.aim() != Some(Aim::Free)
    }

    /// How clearly the outline shows, from 0 to 1. That of a shape fades with success, and comes back after a miss.
    pub fn outline_strength(&self, shared: &Shared) -> f32 {
        let id = if self.stage() == 0 { self.drill.id.as_ref() } else { self.drill.final_id() };
        match (self.aim(), self.verdict(), id) {
            (None, ..) | (_, Some(Ok(())), _) => 0.0,
            (Some(Aim::Build | Aim::BuildAndSpin(_)), None, Some(id)) if !self.shows_solution => {
                shared.training.tallies.of(id).outline_strength()
            }
            (Some(Aim::Build | Aim::BuildAndSpin(_) | Aim::Finesse), ..) => 1.0,
            _ => f32::from(self.shows_solution),
        }
    }

    /// Starts on the next position, if one is wanted and has been dealt.
    fn take_deal(&mut self, shared: &mut Shared) -> Go {
        if let (None, Some(given)) = (&self.attempt, &mut self.given) {
            let Some((name, deal)) = given.next() else {
                shared.notify("That was the drill's last moment.");
                return Go::Back;
            };
            (self.drill.name, self.dealt) = (name.into(), Some(Ok(deal)));
        }
        match self.dealt.take_if(|_| self.attempt.is_none()) {
            Some(Ok(dealt)) => {
                if dealt.outlook == Outlook::Unknown && matches!(dealt.position.aim, Aim::PerfectClear(_)) {
                    shared.notify("The search gave up, so this one may be impossible.");
                }
                self.attempt = Some(Attempt::new(dealt));
                self.deal(shared);
                (self.is_marked, self.stages_spoilt, self.shows_solution, self.advice) = (false, 0, false, None);
                self.stages_done = 0;
                self.set_up(shared);
            }
            Some(Err(error)) => {
                shared.notify(error);
                return Go::Back;
            }
            None => {}
        }
        Go::Stay
    }

    /// Puts the attempt's present position in the well.
    fn set_up(&mut self, shared: &mut Shared) {
        let Some(attempt) = &self.attempt else { return };
        // A direction that is down stays charged, which takes a tick of countdown. Finesse starts each piece at rest.
        let is_charged = attempt.position().aim != Aim::Finesse && shared.held(Layout::Solo).any(is_shift);
        self.session = session(attempt.position(), is_charged.into(), shared);
        if is_charged {
            self.session.press_held_keys(is_shift, shared);
        }
        (self.locks_judged, self.verdict_ms) = (0, None);
        self.look_ahead(shared);
    }

    fn look_ahead(&mut self, shared: &mut Shared) {
        let Some(attempt) = &self.attempt else { return };
        self.search.cancel();
        self.outlook = None;
        if attempt.outlook().is_none() && attempt.verdict.is_none() {
            self.search.start(Job::Outlook(attempt.position().clone().into()), &mut shared.effects);
        }
        self.outline = attempt.outline();
    }

    /// Judges whatever has happened in the well, or come back from the search.
    fn follow(&mut self, shared: &mut Shared) {
        let (view, stage) = (self.session.view(), self.stage());
        let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.verdict.is_none()) else { return };
        let (game, unjudged) = (view.game(), (view.arena.locks_by_people() - self.locks_judged) as usize);
        let locks =
            || view.events().filter_map(|(_, it)| if let well::Event::Locked(it) = it { Some(it) } else { None });
        for lock in (0..unjudged).rev().filter_map(|age| locks().nth(age)) {
            if attempt.verdict.is_none() {
                attempt.play(Played {
                    placement: lock.placement,
                    spin: lock.clear.spin,
                    is_fault: lock.fault.is_some(),
                });
            }
        }
        if game.ending().is_some() {
            attempt.verdict.get_or_insert(Err(Miss::ToppedOut));
        }
        self.locks_judged += unjudged as u32;
        if attempt.verdict.is_none() && !game.is_live() {
            // The queue has run out, and the held piece comes last.
            self.set_up(shared);
        } else if unjudged > 0 {
            self.look_ahead(shared);
        }
        if let Some((outlook, attempt)) = self.outlook.take().zip(self.attempt.as_mut()) {
            attempt.learn(outlook);
            self.outline = attempt.outline();
        }
        if self.drill.is_streak() && self.stage() > stage {
            self.shows_solution = false;
        }
        while self.stages_done < self.stage() {
            self.pass_stage(shared);
        }
        if let Some(verdict) = self.verdict() {
            self.conclude(verdict, shared);
        }
    }

    /// An opener's first bag has a tally of its own, and in a streak each stage is a try.
    fn pass_stage(&mut self, shared: &mut Shared) {
        if !self.is_marked && (self.stages_done == 0 || self.drill.is_streak()) {
            self.drill.id.iter().for_each(|id| tally(id, true, shared));
        }
        self.stages_done += 1;
        if self.drill.is_streak() {
            self.is_marked = self.stages_done < self.stages_spoilt;
        }
    }

    fn conclude(&mut self, verdict: Result<(), Miss>, shared: &mut Shared) {
        self.mark(verdict.is_ok(), shared);
        self.session.release_keys();
        self.search.cancel();
        self.verdict_ms = Some(shared.now_ms);
        match (verdict, self.aim()) {
            (Ok(()), Some(Aim::Finesse)) => self.attempt = None,
            (Err(miss), Some(Aim::Finesse)) => {
                shared.sound(Sound::Fault);
                self.rewind(|_| 0, shared);
                self.advise(Some(miss));
            }
            (Ok(()), _) => shared.sound(Sound::LevelUp),
            (Err(_), _) => shared.sound(Sound::Fault),
        }
    }

    fn advise(&mut self, miss: Option<Miss>) {
        let game = self.session.view().game();
        let target = self.attempt.as_ref().and_then(Attempt::next_placement);
        let keys = target.and_then(|it| well::shortest_path(game.rules(), game.handling().kicks, game.board(), it));
        (self.advice, self.stages_spoilt) = (keys.map(|keys| (miss, keys)), 1);
    }

    /// Only the first outcome of a try counts.
    fn mark(&mut self, is_won: bool, shared: &mut Shared) {
        let Some(attempt) = &self.attempt else { return };
        let is_taken_back = self.drill.is_streak() && self.stage() < self.stages_done;
        if is_taken_back || std::mem::replace(&mut self.is_marked, true) {
            return;
        }
        let is_tallied = self.stages_done > 0 && !self.drill.is_streak();
        let ids = self.drill.id.iter().filter(|_| !is_tallied).chain(&self.drill.whole_id);
        ids.for_each(|id| tally(id, is_won, shared));
        if let (Aim::Finesse, Some(target)) = (attempt.first().aim, attempt.next_placement()) {
            shared.train(Change::Mark(Mark { drill: trainer::finesse_id(target), day: None, is_won }));
        }
    }

    /// Leaving a position that has been started on is a miss.
    fn give_up(&mut self, shared: &mut Shared) {
        let Some(attempt) = &self.attempt else { return };
        let is_between_clears = self.drill.is_streak() && attempt.position().board.height() == 0;
        if attempt.placed() > 0 && !is_between_clears {
            self.mark(false, shared);
        }
    }

    /// Keeps as many placements as `kept` makes of their number.
    fn rewind(&mut self, kept: impl Fn(usize) -> usize, shared: &mut Shared) {
        self.attempt.iter_mut().for_each(|attempt| attempt.rewind_to(kept(attempt.placed())));
        self.set_up(shared);
    }

    fn obey(&mut self, control: Control, shared: &mut Shared) {
        let (verdict, is_finesse) = (self.verdict(), self.aim() == Some(Aim::Finesse));
        let Some(attempt) = &self.attempt else { return };
        match control {
            Control::Retry => {
                self.give_up(shared);
                (self.is_marked, self.shows_solution, self.stages_done) = (self.stages_spoilt > 0, false, 0);
                shared.sound(Sound::Rewind);
                self.rewind(|_| 0, shared);
            }
            Control::Redo => {
                self.give_up(shared);
                self.attempt = None;
            }
            Control::Undo if attempt.placed() > 0 => {
                shared.sound(Sound::Rewind);
                self.rewind(|placed| placed - 1, shared);
            }
            Control::Hint if attempt.position().aim != Aim::Free && verdict != Some(Ok(())) => {
                let (kept, is_lost) = (attempt.placed_well(), verdict.is_some());
                self.mark(false, shared);
                self.stages_spoilt = self.stages_spoilt.max(self.stage() + 1);
                self.shows_solution = is_lost || !self.shows_solution;
                if is_lost {
                    self.rewind(|_| kept, shared);
                } else if is_finesse {
                    self.advise(None);
                }
            }
            PLAY_ON if self.can_play_on() => {
                self.attempt.iter_mut().for_each(|attempt| attempt.play_on(&mut shared.random));
                self.shows_solution = false;
                self.set_up(shared);
            }
            Control::CopyDiagram => shared.effects.push(Effect::Copy(diagram::write(&attempt.pages()))),
            _ => {}
        }
    }

    /// After a verdict no key moves a piece. The hard drop goes to the next position or another try, and hold plays on.
    fn command_after_verdict(&self, control: Control, shared: &Shared) -> Option<Command> {
        let has_seen_verdict = shared.now_ms >= self.verdict_ms? + VERDICT_GUARD_MS;
        let next = if self.verdict() == Some(Ok(())) { Control::Redo } else { Control::Retry };
        match control {
            Control::Play(Action::HardDrop) if has_seen_verdict => Some(Command::Press(next)),
            PLAY_ON if has_seen_verdict => Some(Command::Press(PLAY_ON)),
            _ => None,
        }
    }
}

impl Page for Drilling {
    fn title(&self) -> &'static str {
        "Drill"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        if let Some(import) = paste(event, shared) {
            self.session.release_keys();
            return Go::Open(TrainerPage::import(import, shared));
        }
        let is_playing = self.attempt.is_some() && self.verdict().is_none();
        let command = match event.press().map(|press| (shared.control(press), press.nav_in_text())) {
            Some((Some(control), _)) if control.moves_the_piece() && !is_playing => {
                self.command_after_verdict(control, shared)
            }
            Some((None, Some(Nav::Choose))) => Some(Command::Press(Control::Redo)),
            _ => self.session.play(event, shared),
        };
        match (command, event) {
            (Some(Command::Leave), _) | (_, Event::Click(Target::Back)) => return Go::Back,
            (Some(Command::Pause), _) => {
                shared.sound(Sound::MenuBack);
                return Go::Back;
            }
            (Some(Command::Press(control)), _) => self.obey(control, shared),
            _ => {}
        }
        self.follow(shared);
        self.take_deal(shared)
    }

    fn is_running(&self) -> bool {
        true
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.session.deadline_ms(shared)
    }

    fn receive(&mut self, delivery: &mut Delivery, shared: &mut Shared) -> Go {
        match self.dealing.claim(delivery).or_else(|| self.search.claim(delivery)) {
            Some(Answer::Plan(planned)) => match *planned {
                Ok(drill) => {
                    self.drill = drill;
                    self.deal(shared);
                }
                Err(error) => self.dealt = Some(Err(error)),
            },
            Some(Answer::Deal(dealt)) => self.dealt = Some(*dealt),
            Some(Answer::Outlook(outlook)) => self.outlook = Some(outlook),
            _ => {}
        }
        Go::Stay
    }

    fn music(&self, _: &Shared) -> Option<Music> {
        Some(sounds::music(self.session.view()))
    }
}
