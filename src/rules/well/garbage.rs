//! Rows that come up from the floor: an opponent's attacks, and those that the goal brings.

use arrayvec::ArrayVec;

use super::{Barrage, Board, Parts, WIDTH};
use crate::rules::Random;

/// Keeps the gaps from following the piece order, which has the same seed.
const SEED_SALT: u64 = 0x6761_7262_6167_6521;

/// How attacks reach a well.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delivery {
    /// From arriving to being ready to rise.
    pub travel_ms: u32,
    /// The most rows that rise after one lock.
    pub cap: u32,
    /// This many first locks cancel double, while at least as many rows wait as have been sent.
    pub opener_pieces: u32,
    /// Otherwise an attack's gap is drawn as it rises, so that one that is cancelled draws none.
    pub draws_gap_on_arrival: bool,
}

/// An attack that has arrived, and has yet to rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Incoming {
    pub rows: u8,
    /// By the round's clock.
    pub ready_at_ms: u32,
    gap: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Garbage {
    delivery: &'static Delivery,
    pub barrage: Barrage,
    /// Hundredths of a row that have yet to add up to one.
    backfire_owed: u8,
    random: Random,
    /// Oldest first.
    waiting: ArrayVec<Incoming, 40>,
    rows_sent: u32,
    last_gap: usize,
    rows_fed: u32,
}

impl Garbage {
    pub fn new(delivery: &'static Delivery, barrage: Barrage, seed: u64) -> Self {
        let mut random = Random::new(seed ^ SEED_SALT);
        Self {
            delivery,
            barrage,
            backfire_owed: 0,
            last_gap: random.below(WIDTH),
            random,
            waiting: ArrayVec::new(),
            rows_sent: 0,
            rows_fed: 0,
        }
    }

    pub fn waiting(&self) -> &[Incoming] {
        &self.waiting
    }

    pub fn waiting_rows(&self) -> u32 {
        self.waiting.iter().map(|attack| u32::from(attack.rows)).sum()
    }

    pub fn ready_rows(&self, clock_ms: u32) -> u32 {
        self.waiting
            .iter()
            .take_while(|attack| attack.ready_at_ms <= clock_ms)
            .map(|attack| u32::from(attack.rows))
            .sum()
    }

    pub fn rows_sent(&self) -> u32 {
        self.rows_sent
    }

    pub fn receive(&mut self, rows: u8, gap: Option<u8>, clock_ms: u32) {
        self.enqueue(rows, gap, clock_ms.saturating_add(self.delivery.travel_ms));
    }

    pub fn enqueue(&mut self, rows: u8, gap: Option<u8>, ready_at_ms: u32) {
        // Forty waiting attacks are fatal already, so further ones may be dropped.
        if rows > 0 && !self.waiting.is_full() {
            let gap = gap.or_else(|| self.delivery.draws_gap_on_arrival.then(|| self.random.below(WIDTH) as u8));
            self.waiting.push(Incoming { rows, ready_at_ms, gap });
        }
    }

    /// Called on every tick.
    pub fn receive_barrage(&mut self, clock_ms: u32) {
        if self.barrage.until_attack_ms(clock_ms) == Some(self.barrage.interval_ms) {
            self.receive(self.barrage.attack_rows, None, clock_ms);
        }
    }

    pub fn receive_backfire(&mut self, sent: Parts, clock_ms: u32) {
        let hundredths =
            u64::from(sent.rows()) * u64::from(self.barrage.backfire_percent) + u64::from(self.backfire_owed);
        self.backfire_owed = (hundredths % 100) as u8;
        self.receive((hundredths / 100).min(u8::MAX.into()) as u8, None, clock_ms);
    }

    /// Spends the attack of the lock with this number, from 1, on the waiting rows. Returns what is left of it.
    pub fn cancel(&mut self, attack: Parts, lock_number: u32) -> Parts {
        Parts(attack.0.map(|part| {
            let waiting = self.waiting_rows();
            let doubles = lock_number <= self.delivery.opener_pieces && waiting >= self.rows_sent;
            self.take(part << u32::from(doubles), |_, _| {});
            let sent = part.saturating_sub(waiting);
            self.rows_sent = self.rows_sent.saturating_add(sent);
            sent
        }))
    }

    /// For a scripted lock, which says how many waiting rows have gone and how many it has sent.
    pub fn account(&mut self, gone: u32, sent: u32) {
        self.take(gone, |_, _| {});
        self.rows_sent = self.rows_sent.saturating_add(sent);
    }

    /// Raises the oldest `rows`, each attack with one gap unless it is messy. Returns false if the stack left the field.
    pub fn raise(&mut self, board: &mut Board, rows: u32) -> bool {
        let (mut had_room, mut random) = (true, self.random);
        let messiness = usize::from(self.barrage.messiness_percent);
        self.take(rows, |rows, gap| {
            let gap = gap.get_or_insert_with(|| random.below(WIDTH) as u8);
            for _ in 0..rows {
                had_room &= board.raise((*gap).into());
                if messiness > 0 && random.below(100) < messiness {
                    *gap = ((usize::from(*gap) + 1 + random.below(WIDTH - 1)) % WIDTH) as u8;
                }
            }
        });
        self.random = random;
        had_room
    }

    /// Removes up to `rows` from the front, telling `taken` how many of each attack, and its gap.
    fn take(&mut self, mut rows: u32, mut taken: impl FnMut(u8, &mut Option<u8>)) {
        self.waiting.retain(|attack| {
            let share = rows.min(attack.rows.into()) as u8;
            if share > 0 {
                taken(share, &mut attack.gap);
            }
            rows -= u32::from(share);
            attack.rows -= share;
            attack.rows > 0
        });
    }

    /// Raises rows until `due` have been fed, no gap directly under the one before. Returns how many rose.
    pub fn feed(&mut self, board: &mut Board, due: u32) -> u32 {
        let rows = due.saturating_sub(self.rows_fed);
        for _ in 0..rows {
            self.last_gap = (self.last_gap + 1 + self.random.below(WIDTH - 1)) % WIDTH;
            board.raise(self.last_gap);
        }
        self.rows_fed += rows;
        rows
    }
}
