//! A live game of either kind: its recorder, its bots, and what has lately happened in it.

mod well;

pub(super) use well::ranked_bot;

use super::{Effect, Event, Launch, Press, Shared, jobs::Delivery, live::LiveGame, sounds::Cues, watched::Watched};
use crate::{
    audio::Music,
    profile::settings::Control,
    rules::{
        replay::{Recorder, Replay},
        well::Arena,
    },
    world::Recent,
};

/// How a kind of game is played, by people and by bots.
pub trait Played: Watched {
    /// What a session keeps of them.
    type Players;

    fn players(recorder: &mut Recorder<Self>, launch: Launch) -> Self::Players;
    /// Applies the inputs that are due before the next tick.
    fn let_bots_act(session: &mut Session<Self>);
    /// Sends off the questions that the bots have come to.
    fn ask_for_moves(players: &mut Self::Players, effects: &mut Vec<Effect>);
    fn claim_moves(players: &mut Self::Players, delivery: &mut Delivery);
    /// The inputs that release and press a control, if it is one of this game's.
    fn key(players: &mut Self::Players, control: Control, shared: &Shared) -> Option<[Self::Input; 2]>;
    /// How long nothing changes unless a key does. `None` is for ever.
    fn quiet_ms(session: &Session<Self>) -> Option<u32>;

    /// Whether the clock waits for a player who has yet to arrive.
    fn is_waiting(_: &Session<Self>) -> bool {
        false
    }

    /// The seat that a button belongs to, and what it is bound to there.
    fn binding(_: &Session<Self>, press: Press, shared: &Shared) -> Option<(usize, Control)> {
        Some((0, shared.settings.bindings.control(Self::LAYOUT, press.button)?))
    }

    fn follow_mouse(_: &mut Session<Self>, _: &Event, _: &mut Shared) {}

    /// Adds what the people here are to hear of a seat's event.
    fn hear(_: &Self::Players, _seat: usize, event: &Self::Event, effects: &mut Vec<Effect>) {
        effects.extend(Self::sounds(event));
    }

    /// An input that the first seat gives by itself after an event.
    fn follow_up(_: &Self::Players, _: &Self::Event) -> Option<Self::Input> {
        None
    }
}

pub struct Session<G: Played = Arena> {
    pub(super) recorder: Recorder<G>,
    pub(super) recent: G::Recent,
    pub(super) players: G::Players,
    cues: Cues,
}

impl<G: Played> Session<G> {
    pub(super) fn new(mut recorder: Recorder<G>, launch: Launch) -> Self {
        let (recent, players) = (G::recent_from(recorder.game().tick()), G::players(&mut recorder, launch));
        Self { recorder, recent, players, cues: Cues::default() }
    }

    pub fn game(&self) -> &G {
        self.recorder.game()
    }

    pub fn replay(&mut self) -> &Replay {
        self.recorder.replay()
    }

    pub(super) fn countdown_ms(&self) -> u16 {
        self.game().cues(&self.recent).0
    }

    pub(super) fn music(&self) -> Music {
        self.game().music(&self.recent, self.recorder.home_seat())
    }

    pub(super) fn ask_for_moves(&mut self, effects: &mut Vec<Effect>) {
        G::ask_for_moves(&mut self.players, effects);
    }

    pub(super) fn receive(&mut self, delivery: &mut Delivery) {
        G::claim_moves(&mut self.players, delivery);
    }

    /// Runs tick by tick, so that bots act and events are stamped at the same moments whatever the frame rate. Without
    /// `effects` it is silent.
    pub(super) fn advance(&mut self, elapsed_ms: u64, mut effects: Option<&mut Vec<Effect>>) {
        if G::is_waiting(self) {
            return;
        }
        for _ in 0..elapsed_ms {
            let now = *G::clock(&mut self.recent);
            if self.game().is_over() && now > self.game().tick() + Recent::MEMORY_MS {
                break;
            }
            G::let_bots_act(self);
            self.collect_events(effects.as_deref_mut());
            *G::clock(&mut self.recent) = now + 1;
            self.recorder.advance_to(now + 1);
            self.collect_events(effects.as_deref_mut());
        }
        if let Some(effects) = effects {
            self.sound_cues(effects);
        }
    }

    pub(super) fn apply(&mut self, seat: usize, input: G::Input, effects: &mut Vec<Effect>) {
        self.recorder.apply(seat, input);
        self.collect_events(Some(effects));
        self.sound_cues(effects);
    }

    fn collect_events(&mut self, mut effects: Option<&mut Vec<Effect>>) {
        let mut follow_up = None;
        for (seat, event) in self.recorder.take_events() {
            if let Some(effects) = &mut effects {
                G::hear(&self.players, seat, &event, effects);
            }
            follow_up = follow_up.or(G::follow_up(&self.players, &event));
            G::note(&mut self.recent, seat, event);
        }
        if let Some(input) = follow_up {
            self.recorder.apply(0, input);
            self.collect_events(None);
        }
    }

    fn sound_cues(&mut self, effects: &mut Vec<Effect>) {
        let (countdown_ms, danger) = self.game().cues(&self.recent);
        effects.extend(self.cues.follow(countdown_ms, danger));
    }
}

impl<G: Played> LiveGame for Session<G> {
    fn elapse(&mut self, ms: u64, shared: &mut Shared) {
        self.advance(ms, Some(&mut shared.effects));
        self.ask_for_moves(&mut shared.effects);
    }

    fn set_key(&mut self, seat: usize, control: Control, down: bool, shared: &mut Shared) {
        let Some([release, press]) = G::key(&mut self.players, control, shared) else { return };
        self.apply(seat, release, &mut shared.effects);
        if down {
            self.apply(seat, press, &mut shared.effects);
        }
    }

    fn release_keys(&mut self) {
        self.recorder.release_keys();
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        if G::is_waiting(self) { None } else { Some(shared.now_ms + u64::from(G::quiet_ms(self)?)) }
    }

    fn binding(&self, press: Press, shared: &Shared) -> Option<(usize, Control)> {
        G::binding(self, press, shared)
    }

    fn follow_mouse(&mut self, event: &Event, shared: &mut Shared) {
        G::follow_mouse(self, event, shared);
    }
}
