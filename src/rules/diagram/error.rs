//! Why a diagram cannot be read or played.

use super::{MAX_PAGES, MAX_TEXT_BYTES};

/// Pages count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiagramError {
    #[error("the diagram is over {} MiB; split it in a fumen editor", MAX_TEXT_BYTES >> 20)]
    TooLong,
    #[error("the diagram has over {MAX_PAGES} pages; split it in a fumen editor")]
    TooManyPages,
    #[error("this is not a fumen diagram; give a code or a full link that contains v115@ or v110@")]
    NotADiagram,
    #[error("the diagram is of version {0}, not 115 or 110; open it in a fumen editor and copy it as v115")]
    Version(u32),
    #[error("page {page} of the diagram {damage}; copy the whole code again")]
    Damaged { page: usize, damage: Damage },
    #[error("page {page} of the diagram covers the cells where pieces appear; clear the middle of rows 21 and 22")]
    CoversSpawn { page: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("is missing, so there are no pages")]
    NoPages,
    #[error("is cut short")]
    CutShort,
    #[error("has the stray character {0:?}")]
    Stray(char),
    #[error("has a run of cells past the end of its field")]
    LongRun,
    #[error("has a colour outside 0 to 8")]
    Colour,
    #[error("has a comment that is not text")]
    Comment,
    #[error("has a piece outside its field")]
    PieceOutside,
}
