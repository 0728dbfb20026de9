//! What a replay of the flat well can teach: for each piece, the keys beside the fewest and the bot's choice beside
//! the player's. The same replay always gets the same review. It knows nothing of screens or files.

mod hindsight;
mod strokes;
#[cfg(test)]
mod tests;
mod turns;

use arrayvec::ArrayVec;
pub use hindsight::holes;
pub use strokes::Stroke;

use crate::{
    rules::{
        replay::{Branch, Replay},
        well::{Board, Chain, MAX_PREVIEWS, Piece, Placement},
    },
    search::{
        Progress,
        bot::{Aim, Critic, Explanation, Reason, Verdict},
    },
};

/// Positions that the bot judges to find its move, as at its best rank.
pub const EFFORT: u32 = 40_000;
/// The longest game that is reviewed: fourteen hours at two pieces a second.
const MAX_PIECES: usize = 100_000;
/// At most one piece in this many is marked as costly.
const PIECES_A_COSTLY_MARK: usize = 5;
/// A chance that is missed again within this many pieces is one fault, which goes to the piece that lost most.
const SAME_FAULT_PIECES: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReviewError {
    #[error("this is a game in the pit, and that needs one in the flat well; choose another replay")]
    NotFlat,
    #[error("the game has no seat {0}; name seat 0, or in a match 1")]
    NoSuchSeat(usize),
    #[error("the game has more than {MAX_PIECES} pieces, which is too long to go through; choose a shorter one")]
    TooLong,
}

/// What bore on a piece besides its own board, hold and queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Context {
    /// Rows of garbage, as the player began to steer it.
    pub waiting_rows: u32,
    /// The back-to-back chain and the combo before it.
    pub chain: Chain,
    /// The other seat's board, in a match.
    pub rival: Option<Board>,
}

/// One piece, from its arrival to its lock.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// The place in the replay where it arrived.
    pub began: Branch,
    /// The tick of its lock.
    pub at_ms: u32,
    /// Just before that.
    pub board: Board,
    /// These two are as it arrived. The queue begins with the piece that was in play.
    pub held: Option<Piece>,
    pub queue: ArrayVec<Piece, { MAX_PREVIEWS + 1 }>,
    pub context: Context,
    /// The name of the trainer's opener that the piece is part of.
    pub opener: Option<&'static str>,
    pub placement: Placement,
    /// Those that steered it, since any hold.
    pub keys: Vec<Stroke>,
    pub fewest_keys: Vec<Stroke>,
    pub faults: u32,
    pub aim: Aim,
    /// `None` until the bot has got this far.
    pub verdict: Option<Verdict>,
    /// Known only once every piece has its verdict.
    pub is_costly: bool,
    /// Every costly piece has one, and no other has.
    pub explanation: Option<Box<Explanation>>,
}

impl Note {
    pub fn loss(&self) -> f32 {
        self.verdict.map_or(0.0, |verdict| verdict.loss)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// One for each lock, even if it was taken back.
    pub notes: Vec<Note>,
    /// How many of them have their verdict.
    pub judged: usize,
    /// The pieces that may be marked, by their places among the notes, until all are judged.
    suspects: Vec<(usize, Box<Explanation>)>,
}

/// The notes come first, since they take no time, and then their verdicts in order.
pub enum Finding {
    Notes(Vec<Note>),
    /// With an explanation if the piece may be marked.
    Verdict(Verdict, Option<Box<Explanation>>),
}

/// The notes alone, without asking the bot.
pub fn notes(replay: &Replay, seat: usize) -> Result<Vec<Note>, ReviewError> {
    Ok(turns::of(replay, seat)?.into_iter().map(|(note, _)| note).collect())
}

/// Reports each finding as soon as it is known, and stops within a piece if `progress` is cancelled.
pub fn analyse(
    replay: &Replay,
    seat: usize,
    effort: u32,
    progress: &Progress,
    mut report: impl FnMut(Finding),
) -> Result<(), ReviewError> {
    let (notes, questions): (_, Vec<_>) = turns::of(replay, seat)?.into_iter().unzip();
    report(Finding::Notes(notes));
    let mut critic = Critic::new(effort);
    for question in questions.iter().take_while(|_| !progress.is_cancelled()) {
        report(question.put_to(&mut critic));
    }
    Ok(())
}

impl Review {
    /// The whole of it at once. `watch` sees the review after each piece.
    pub fn of(replay: &Replay, seat: usize, effort: u32, mut watch: impl FnMut(&Self)) -> Result<Self, ReviewError> {
        let mut review = Self::default();
        analyse(replay, seat, effort, &Progress::default(), |finding| {
            review.absorb(finding);
            watch(&review);
        })?;
        Ok(review)
    }

    pub fn absorb(&mut self, finding: Finding) {
        match finding {
            Finding::Notes(notes) => self.notes = notes,
            Finding::Verdict(verdict, explanation) => {
                self.suspects.extend(explanation.map(|explanation| (self.judged, explanation)));
                self.notes[self.judged].verdict = Some(verdict);
                self.judged += 1;
                if self.judged == self.notes.len() {
                    self.mark_costly();
                }
            }
        }
    }

    fn mark_costly(&mut self) {
        self.suspects.drain(..).for_each(|(index, explanation)| self.notes[index].explanation = Some(explanation));
        let most = self.notes.len().div_ceil(PIECES_A_COSTLY_MARK);
        let reason = |note: &Note| note.explanation.as_ref().map(|explanation| explanation.reason);
        let mut explained =
            Vec::from_iter(self.notes.iter_mut().enumerate().filter(|(_, note)| reason(note).is_some()));
        // Each hole is a fault of its own.
        let faults = explained.chunk_by_mut(|(earlier, a), (later, b)| {
            later - earlier <= SAME_FAULT_PIECES && reason(a) == reason(b) && reason(a) != Some(Reason::Holes)
        });
        let worst = faults.filter_map(|run| run.iter_mut().max_by(|a, b| a.1.loss().total_cmp(&b.1.loss())));
        let mut losers = Vec::from_iter(worst.map(|(_, note)| note));
        losers.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
        losers.into_iter().take(most).for_each(|note| note.is_costly = true);
        self.notes.iter_mut().filter(|note| !note.is_costly).for_each(|note| note.explanation = None);
    }
}
