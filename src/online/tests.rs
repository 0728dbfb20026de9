//! Two games at the ends of a made-up network, on a made-up clock.

mod cheats;
pub mod codes;
mod play;
mod starts;

use std::collections::VecDeque;

use super::{message::Act, *};
use crate::{
    profile::modes::Mode,
    rules::{
        Random,
        replay::Replay,
        well::{Action, GUIDELINE, Game, Input, RuleSet},
    },
    search::bot,
};

const GUEST: usize = 1;
/// No test's match takes longer.
const LONGEST_MS: u64 = 600_000;

/// One direction of a reliable stream: a lost message is sent again, and holds up those behind it.
pub struct Wire {
    pub delay_ms: u64,
    pub loss_percent: usize,
    /// Nothing arrives before this.
    pub silent_until_ms: u64,
    random: Random,
    flying: VecDeque<(u64, Message)>,
}

impl Wire {
    pub fn new(delay_ms: u64, loss_percent: usize, seed: u64) -> Self {
        Self { delay_ms, loss_percent, silent_until_ms: 0, random: Random::new(seed), flying: VecDeque::new() }
    }

    pub fn send(&mut self, message: Message, now_ms: u64) {
        let mut at_ms = now_ms + self.delay_ms + self.random.below(self.delay_ms as usize / 8 + 1) as u64;
        while self.random.below(100) < self.loss_percent {
            // The sender learns of a loss when a later message is acknowledged.
            at_ms += 2 * self.delay_ms + 50;
        }
        self.flying.push_back((at_ms, message));
    }

    pub fn receive(&mut self, now_ms: u64) -> Option<Message> {
        self.flying.pop_front_if(|(at_ms, _)| now_ms >= self.silent_until_ms.max(*at_ms)).map(|(_, message)| message)
    }
}

/// What the guest's game really sends in place of a message.
type Tamper = Box<dyn FnMut(Message) -> Vec<Message>>;

struct Table {
    sides: [Protocol; 2],
    /// By the seat that sends.
    wires: [Wire; 2],
    bots: [Option<bot::Player>; 2],
    tamper: Tamper,
    replays: [Vec<Replay>; 2],
    now_ms: u64,
    frame_ms: u64,
}

impl Table {
    /// With a round trip of 150 ms, and 3% loss.
    fn new(terms: Terms, seed: u64) -> Self {
        Self {
            sides: [Protocol::host("ADA", terms, seed, 0), Protocol::guest("", 0)],
            wires: [0, 1].map(|seat| Wire::new(75, 3, seed + seat)),
            bots: [None, None],
            tamper: Box::new(|message| vec![message]),
            replays: Default::default(),
            now_ms: 0,
            frame_ms: 8,
        }
    }

    fn playing(rules: &RuleSet, wins: u8, seed: u64) -> Self {
        let mut table = Self::new(Terms::new(rules, wins, None), seed);
        table.start();
        table
    }

    /// A strong host against a weak guest.
    fn with_bots(mut self) -> Self {
        self.bots = [4, 1].map(|rank| Some(bot::Player::synchronous(rank, 1)));
        self
    }

    fn get_ready(&mut self) {
        self.run_until(|table| table.sides.iter().all(Protocol::can_get_ready));
        self.sides.iter_mut().for_each(|side| side.get_ready(bot::HANDLING, Mode::VERSUS.origin(0)));
    }

    /// Until the host has started the first round.
    fn start(&mut self) {
        self.get_ready();
        self.run_until(|table| table.sides[HOST].round().is_some() || table.sides[HOST].ending().is_some());
    }

    fn step(&mut self) {
        self.now_ms += self.frame_ms;
        for (seat, side) in self.sides.iter_mut().enumerate() {
            side.advance(self.now_ms);
            while let Some(message) = self.wires[1 - seat].receive(self.now_ms) {
                side.hear(message);
            }
            while let (Some(bot), Some(round)) = (&mut self.bots[seat], side.round())
                && round.arena.games()[seat].ending().is_none()
            {
                match bot.next_input(&round.arena.games()[seat], self.now_ms as u32) {
                    Some(Input::Press(action)) => side.steer(action, true),
                    Some(Input::Release(action)) => side.steer(action, false),
                    _ => break,
                }
            }
            side.take_events();
            self.replays[seat].extend(side.take_replay());
            for message in side.take_messages() {
                let sent = if seat == GUEST { (self.tamper)(message) } else { vec![message] };
                sent.into_iter().for_each(|message| self.wires[seat].send(message, self.now_ms));
            }
        }
    }

    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let limit_ms = self.now_ms + LONGEST_MS;
        while !is_done(self) {
            assert!(self.now_ms < limit_ms, "still waiting: {:?}", self.endings());
            self.step();
        }
    }

    fn run(&mut self, ms: u64) {
        let end_ms = self.now_ms + ms;
        self.run_until(|table| table.now_ms >= end_ms);
    }

    /// Plays until both have saved one more replay, and returns the host's once it is known that they agree.
    fn finish(&mut self) -> Replay {
        self.run_until(|table| table.replays.iter().all(|replays| !replays.is_empty()));
        let [hosts, guests] = self.replays.each_mut().map(|replays| replays.remove(0));
        assert_eq!((hosts.outcome, &hosts.inputs), (guests.outcome, &guests.inputs), "{:?}", self.endings());
        for replay in [&hosts, &guests] {
            Replay::decode(&replay.encode()).unwrap().verify().unwrap();
        }
        hosts
    }

    fn endings(&self) -> [Option<Cause>; 2] {
        self.sides.each_ref().map(|side| side.ending().cloned())
    }

    /// A side's own well.
    fn well(&self, seat: usize) -> &Game {
        &self.sides[seat].arena().unwrap().games()[seat]
    }

    fn drop_piece(&mut self, seat: usize) {
        self.sides[seat].steer(Action::HardDrop, true);
    }
}

/// Any message at all, though often one that is nearly right.
pub fn any_message(random: &mut Random) -> Message {
    let mut number = |usual: usize| if random.below(8) == 0 { random.next_u64() } else { random.below(usual) as u64 };
    let (tick, action) = (number(4000) as u32, Action::ALL[number(8) as usize % 8]);
    match number(14) % 14 {
        0 => {
            let terms = Terms::new(&GUIDELINE, number(4) as u8, Some(number(3) as u32));
            Message::Hello {
                name: "é".repeat(16).as_str().try_into().unwrap(),
                terms: (tick % 2 == 0).then_some(terms),
            }
        }
        1 => Message::Ready(crate::rules::well::Handling { das_ms: number(200) as u16, ..bot::HANDLING }),
        2 => Message::Start { seed: number(2) },
        3 => Message::Propose { at_ms: number(8000) as u32 },
        4 => Message::Act { tick, act: Act::Press(action) },
        5 => Message::Act { tick, act: Act::Release(action) },
        6 => Message::Act { tick, act: Act::Garbage(number(5) as u8) },
        7 => Message::Reached { tick, check: number(2) as u32 },
        8 => Message::Verdict { hash: number(2) },
        9 => Message::Ping,
        10 => Message::Pong { clock_ms: tick },
        11 => Message::Leave { tick },
        12 => Message::Answer { is_agreed: tick % 2 == 0 },
        _ => Message::Objection,
    }
}

/// A side that has come as far as `steps` of: the hello, being ready, and two seconds of play.
pub fn side_after(steps: usize, seat: usize) -> Protocol {
    let mut table = Table::new(Terms::new(&GUIDELINE, 2, None), 1);
    table.frame_ms = 100;
    match steps {
        0 => {}
        1 => table.run(500),
        2 => table.start(),
        _ => {
            table.start();
            table.run(2000);
        }
    }
    table.sides.into_iter().nth(seat).unwrap()
}
