//! One player's waiting garbage: how it arrives, is cancelled and rises, and where its gaps are.

use std::collections::VecDeque;

use super::{bag::Lehmer, engine::Reading, options::Options};
use crate::rules::well::{HEIGHT, WIDTH};

/// 6 May 2025. Until then a cancelled attack drew no gap, and every row that rose spent a draw.
const NEW_GAPS_FROM_UNIX_S: i64 = 1_746_558_000;
/// 16 February 2025. Until then the opener was one piece shorter.
const LONGER_OPENER_FROM_UNIX_S: i64 = 1_739_664_000;
/// The columns at each wall that `messiness_center` keeps free of gaps.
const CENTRE_MARGIN: usize = 2;
/// Far more than anyone survives, or than can be on the network at once. It bounds the work of a lock.
const MAX_ATTACKS: usize = 256;

struct Waiting {
    id: u64,
    rows: u32,
    /// The frame from which it may rise. Infinite until it is confirmed.
    ready_frame: f64,
    /// Whatever the caller wants to know it by.
    tag: usize,
}

pub struct Garbage<'a> {
    options: &'a Options,
    reading: Reading,
    has_old_gaps: bool,
    opener_pieces: u32,
    random: Lehmer,
    waiting: VecDeque<Waiting>,
    /// The ids and rows of our attacks that the opponent may not have seen.
    in_flight: VecDeque<(u64, u32)>,
    attacks_sent: u64,
    /// What the opener compares the waiting rows with.
    rows_sent: u32,
    gap: Option<usize>,
    /// Whether no row has risen since the gap was drawn.
    is_gap_new: bool,
}

impl<'a> Garbage<'a> {
    pub fn new(options: &'a Options, unix_s: Option<i64>, reading: Reading) -> Self {
        let is_before = |change| unix_s.is_some_and(|unix_s| unix_s < change);
        Self {
            options,
            reading,
            has_old_gaps: is_before(NEW_GAPS_FROM_UNIX_S),
            opener_pieces: options.openerphase.saturating_sub(is_before(LONGER_OPENER_FROM_UNIX_S).into()),
            random: Lehmer::new(options.seed),
            waiting: VecDeque::new(),
            in_flight: VecDeque::new(),
            attacks_sent: 0,
            rows_sent: 0,
            gap: None,
            is_gap_new: false,
        }
    }

    fn waiting_rows(&self) -> u32 {
        self.waiting.iter().map(|attack| attack.rows).sum()
    }

    /// Returns how many of its rows are left to wait.
    pub fn receive(&mut self, id: u64, rows: u32, last_seen_id: u64, tag: usize) -> u32 {
        let mut rows = rows.min(u16::MAX.into());
        if self.options.cancels_in_flight() {
            self.in_flight.retain_mut(|(own_id, own_rows)| {
                let met = if *own_id > last_seen_id { rows.min(*own_rows) } else { 0 };
                (rows, *own_rows) = (rows - met, *own_rows - met);
                *own_id > last_seen_id && *own_rows > 0
            });
        }
        if self.options.garbageabsolutecap > 0 {
            rows = rows.min(self.options.garbageabsolutecap.saturating_sub(self.waiting_rows()));
        }
        if rows == 0 || self.waiting.len() == MAX_ATTACKS {
            return 0;
        }
        self.waiting.push_back(Waiting { id, rows, ready_frame: f64::INFINITY, tag });
        rows
    }

    /// Starts an attack's travel. Returns its tag, and the frame from which it may rise.
    pub fn confirm(&mut self, id: u64, frame: u32) -> Option<(usize, f64)> {
        let attack = self.waiting.iter_mut().find(|attack| attack.id == id)?;
        attack.ready_frame = f64::from(frame) + self.options.garbagespeed;
        Some((attack.tag, attack.ready_frame))
    }

    /// Makes whole rows of an attack.
    pub fn round(&mut self, rows: f64) -> u16 {
        let by_chance = self.options.roundmode == "rng" && rows.fract() > 0.0;
        (rows as u16).saturating_add((by_chance && self.random.draw() < rows.fract()).into())
    }

    /// Spends the parts of an attack, after this many earlier pieces. Returns the rows cancelled, and those sent.
    pub fn fight(&mut self, parts: &[u16], pieces: u32) -> (u32, u32) {
        let (mut cancelled, mut sent) = (0, 0);
        for part in parts.iter().map(|&part| u32::from(part)) {
            let waiting = self.waiting_rows();
            let doubles = pieces < self.opener_pieces && waiting >= self.rows_sent;
            cancelled += self.cancel(part << u32::from(doubles));
            let rest = part.saturating_sub(waiting);
            if sent == 0 || self.reading == Reading::Plain {
                self.rows_sent = self.rows_sent.saturating_add(rest);
            }
            if rest > 0 {
                self.send(rest);
            }
            sent += rest;
        }
        (cancelled, sent)
    }

    fn send(&mut self, rows: u32) {
        self.attacks_sent += 1;
        if self.in_flight.len() == MAX_ATTACKS {
            self.in_flight.pop_front();
        }
        self.in_flight.push_back((self.attacks_sent, rows));
    }

    /// Returns how many rows there were to cancel.
    fn cancel(&mut self, most: u32) -> u32 {
        let mut left = most;
        while let Some(attack) = self.waiting.front_mut().filter(|_| left > 0) {
            let share = left.min(attack.rows);
            (left, attack.rows) = (left - share, attack.rows - share);
            if attack.rows == 0 {
                self.waiting.pop_front();
                if !self.has_old_gaps {
                    self.change_gap_by_chance();
                }
            }
        }
        most - left
    }

    /// The gaps of the rows that rise on this frame, the first to rise first.
    pub fn rise(&mut self, frame: f64, cap: f64) -> Vec<usize> {
        self.waiting.make_contiguous().sort_by(|a, b| a.ready_frame.total_cmp(&b.ready_frame));
        let most = (cap.min(self.options.garbagecapmax) as usize).min(HEIGHT);
        let mut gaps = Vec::new();
        while let Some(attack) = self.waiting.front_mut().filter(|it| it.ready_frame <= frame && gaps.len() < most) {
            attack.rows -= 1;
            let is_used_up = attack.rows == 0;
            let wanders = self.gap.is_none() || self.random.draw() < self.options.messiness_inner;
            if wanders && (self.has_old_gaps || !self.is_gap_new) {
                self.change_gap();
            }
            gaps.extend(self.gap);
            self.is_gap_new = false;
            if is_used_up {
                self.waiting.pop_front();
                self.change_gap_by_chance();
            }
        }
        gaps
    }

    fn change_gap_by_chance(&mut self) {
        if self.random.draw() < self.options.messiness_change {
            self.change_gap();
        }
    }

    fn change_gap(&mut self) {
        let margin = if self.options.messiness_center { CENTRE_MARGIN } else { 0 };
        let avoided = self.gap.filter(|_| self.options.messiness_nosame);
        let gap = margin + self.random.below(WIDTH - 2 * margin - usize::from(avoided.is_some()));
        self.gap = Some(gap + usize::from(avoided.is_some_and(|avoided| gap >= avoided)));
        self.is_gap_new = true;
    }
}
