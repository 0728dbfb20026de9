//! A position as the search sees it, and what a move does to it.

use super::style::{DEFEAT, Style};
use crate::{
    rules::well::{Cell, Chain, Clear, HEIGHT, Kicks, Piece, RuleSet},
    search::bot::{
        features::{self, Inputs},
        field::Field,
        moves::{Move, Turning},
        network::{Layer, Network},
        situation::Situation,
    },
};

/// What stays the same throughout a search.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub rules: &'static RuleSet,
    pub turning: Turning,
    pub style: &'static Style,
    pub network: &'a Network,
    pub clock_ms: u32,
}

impl Terms<'_> {
    /// At the start of a round, with plain SRS.
    pub fn alone(rules: &'static RuleSet) -> Self {
        let (turning, style) = (Turning::for_bot(Kicks::Srs, rules.spin_test), Style::under(rules));
        Self { rules, turning, style, network: &style.network, clock_ms: 0 }
    }

    pub fn of(situation: &Situation) -> Self {
        Self { turning: situation.turning, clock_ms: situation.clock_ms, ..Self::alone(situation.rules) }
    }
}

/// A position between two pieces. What the rules have no use for is left at zero, so that equal positions meet.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub field: Field,
    /// The piece that can be played instead of the next. While hold is empty that is the piece in play.
    pub spare: Piece,
    pub chain: Chain,
    /// At the bottom of the stack.
    pub garbage_rows: u8,
    /// Garbage that has risen during the plan. Nobody knows its gaps, so the field is kept as it was, but stands higher.
    pub unseen_rows: u8,
    /// Garbage that has risen during the plan and is in the field, with a gap that is made up.
    pub raised_rows: u8,
    waiting_rows: u8,
    /// Those of them that the next lock is too early for.
    travelling_rows: u8,
    /// The locks left in which cancelling may count double, and what must wait for it to do so.
    opener_pieces: u8,
    rows_sent: u8,
    /// How full the opponent's well is expected to be.
    rival_rows: u8,
}

impl State {
    #[cfg(any(test, feature = "training"))]
    pub const EMPTY: Self = Self {
        field: Field([0; crate::rules::well::WIDTH]),
        spare: Piece::O,
        chain: Chain { clears_in_a_row: 0, difficult_clears: 0 },
        garbage_rows: 0,
        unseen_rows: 0,
        raised_rows: 0,
        waiting_rows: 0,
        travelling_rows: 0,
        opener_pieces: 0,
        rows_sent: 0,
        rival_rows: 0,
    };

    pub fn of(situation: &Situation) -> Self {
        let &Situation { rules, ref board, waiting_rows, travelling_rows, .. } = situation;
        let garbage_rows = board.rows().iter().take_while(|row| row.contains(&Cell::Garbage)).count() as u8;
        Self {
            field: Field::from(board),
            spare: situation.held.unwrap_or(situation.active.piece),
            chain: what_matters(rules, situation.chain),
            garbage_rows: garbage_rows * u8::from(rules.attack.digging > 0),
            unseen_rows: 0,
            raised_rows: 0,
            waiting_rows,
            travelling_rows,
            opener_pieces: byte(rules.delivery.opener_pieces.saturating_sub(situation.pieces)),
            rows_sent: byte(situation.rows_sent),
            rival_rows: situation.rival_rows.unwrap_or(0),
        }
    }

    /// Makes a move with the piece that was `dealt` or with the spare one, and returns its reward.
    #[inline(always)]
    pub fn advance(&mut self, terms: &Terms, dealt: Piece, played: Move) -> f32 {
        if played.placement.piece != dealt {
            self.spare = dealt;
        }
        let (lines, dug) = self.field.place_above(played.placement, self.garbage_rows);
        let worth = if lines > 0 {
            self.garbage_rows -= dug;
            self.attack(terms, Clear { lines, spin: played.spin, dug: dug > 0, ..Clear::default() })
        } else {
            self.chain.clears_in_a_row = 0;
            if self.waiting_rows > self.travelling_rows {
                let rows = (self.waiting_rows - self.travelling_rows).min(byte(terms.rules.delivery.cap));
                self.waiting_rows -= rows;
                if terms.style.knows_unseen_rows {
                    self.unseen_rows = self.unseen_rows.saturating_add(rows).min(HEIGHT as u8);
                } else {
                    // Nobody knows where the gap will be, so the plan must not count on reaching it.
                    self.raise(terms.rules, rows, self.field.tallest_column());
                    self.raised_rows = self.raised_rows.saturating_add(rows);
                }
            }
            0.0
        };
        self.travelling_rows = 0;
        self.opener_pieces = self.opener_pieces.saturating_sub(1);
        // The opponent digs and cancels meanwhile.
        self.rival_rows = self.rival_rows.saturating_sub(1);
        worth - terms.style.usual_attack
    }

    /// Cancels and sends what a clear earns, and returns what that is worth.
    #[inline(never)]
    fn attack(&mut self, &Terms { rules, style, clock_ms, .. }: &Terms, Clear { lines, spin, dug, .. }: Clear) -> f32 {
        let stored = |chain: Chain| f32::from(rules.attack.surge(chain.difficult_clears));
        let (stored_before, threat_before) = (stored(self.chain), style.threat(self.rival_rows));
        let clear =
            Clear { dug, ..self.chain.advance(rules, lines, spin, self.field.height() == 0 && self.unseen_rows == 0) };
        self.chain = what_matters(rules, self.chain);

        let attack = byte(rules.attack.of(clear, clock_ms).rows());
        let sent = attack.saturating_sub(self.waiting_rows);
        let doubles = self.opener_pieces > 0 && self.waiting_rows >= self.rows_sent;
        self.waiting_rows = self.waiting_rows.saturating_sub(attack.saturating_mul(1 + u8::from(doubles)));
        self.rows_sent = self.rows_sent.saturating_add(sent);
        self.rival_rows = self.rival_rows.saturating_add(sent);

        // A stored row grows with the clock like any other.
        let stored_row = style.stored_row * rules.attack.multiplier(clock_ms) as f32 / 1000.0;
        f32::from(sent)
            + style.cancelled_row * f32::from(attack - sent)
            + stored_row * (stored(self.chain) - stored_before)
            + (style.threat(self.rival_rows) - threat_before)
    }

    pub fn raise(&mut self, rules: &RuleSet, rows: u8, gap: usize) {
        self.field.raise(rows, gap);
        if rules.attack.digging > 0 {
            self.garbage_rows = self.garbage_rows.saturating_add(rows).min(HEIGHT as u8);
        }
    }

    /// Whether the next piece may be blocked out.
    #[inline(always)]
    pub fn blocks_spawn(&self, rules: &RuleSet) -> bool {
        self.field.blocks_spawn(rules.spawn_row(), self.unseen_rows) && !rules.lifts_after(self.chain)
    }

    #[inline(always)]
    pub fn describe(&self, terms: &Terms, inputs: &mut Inputs) {
        let to_come = u32::from(self.waiting_rows) * u32::from(terms.style.knows_unseen_rows);
        let rows = [self.garbage_rows.into(), u32::from(self.unseen_rows) + to_come];
        features::describe_position(&self.field, self.spare, self.chain, rows, inputs);
        if terms.turning.has_all_spins() {
            features::describe_nooks(&self.field, inputs);
        }
    }

    pub fn value(&self, terms: &Terms, outlook: &Layer) -> f32 {
        let (mut inputs, Terms { network, style, .. }) = (Inputs::default(), terms);
        self.describe(terms, &mut inputs);
        let value = network.value(&network.add(outlook, &inputs)).max(DEFEAT + 1.0);
        if style.knows_unseen_rows { value } else { value - f32::from(self.waiting_rows) }
    }

    pub fn hash(&self) -> u64 {
        let Chain { clears_in_a_row, difficult_clears } = self.chain;
        let rest = [self.spare as u8, difficult_clears as u8, clears_in_a_row as u8, self.waiting_rows];
        self.field.hash() ^ u64::from(u32::from_le_bytes(rest)) ^ u64::from(self.unseen_rows) << 32
    }
}

/// Without a surge, one difficult clear is as good as many.
fn what_matters(rules: &RuleSet, chain: Chain) -> Chain {
    if rules.attack.surge_from.is_some() {
        chain
    } else {
        Chain { difficult_clears: chain.is_primed().into(), ..chain }
    }
}

fn byte(number: u32) -> u8 {
    number.min(u8::MAX.into()) as u8
}
