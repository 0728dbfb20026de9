//! The order in which pieces arrive.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::{Piece, Random, Rules};

pub const MAX_PREVIEWS: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Queue {
    previews: ArrayVec<Piece, MAX_PREVIEWS>,
    source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    Bag { random: Random, left: ArrayVec<Piece, 7> },
    Uniform(Random),
    Script { pieces: Arc<[Piece]>, dealt: usize },
}

impl Queue {
    pub fn seeded(rules: Rules, seed: u64) -> Self {
        let random = Random::new(seed);
        Self::filled(match rules {
            Rules::Guideline => Source::Bag { random, left: ArrayVec::new() },
            Rules::Classic => Source::Uniform(random),
        })
    }

    pub fn scripted(pieces: &[Piece]) -> Self {
        Self::filled(Source::Script { pieces: pieces.into(), dealt: 0 })
    }

    fn filled(mut source: Source) -> Self {
        Self { previews: std::iter::from_fn(|| source.deal()).take(MAX_PREVIEWS).collect(), source }
    }

    pub fn previews(&self) -> &[Piece] {
        &self.previews
    }

    /// `None` only when a script has run out.
    pub fn take(&mut self) -> Option<Piece> {
        let piece = self.previews.pop_at(0);
        self.previews.extend(self.source.deal());
        piece
    }
}

impl Source {
    fn deal(&mut self) -> Option<Piece> {
        match self {
            Self::Bag { random, left } => {
                if left.is_empty() {
                    *left = Piece::ALL.into();
                }
                Some(left.remove(random.below(left.len())))
            }
            Self::Uniform(random) => Some(Piece::ALL[random.below(Piece::ALL.len())]),
            Self::Script { pieces, dealt } => pieces.get(*dealt).copied().inspect(|_| *dealt += 1),
        }
    }
}
