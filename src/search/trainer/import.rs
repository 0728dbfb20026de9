//! Text that was pasted or dropped, which may be a drill or a diagram.

use super::{DrillFile, FileError};
use crate::rules::{
    diagram::{self, DiagramError, Page},
    well::{GUIDELINE, Piece, Start},
};

#[derive(Debug)]
pub enum Import {
    Drill(Box<DrillFile>),
    /// Never empty.
    Diagram(Vec<Page>),
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Drill(#[from] FileError),
    #[error(transparent)]
    Diagram(#[from] DiagramError),
}

impl Import {
    pub fn read(text: &str) -> Result<Self, ImportError> {
        Ok(match DrillFile::is_one(text) {
            true => Self::Drill(DrillFile::read(text, "PASTED")?.into()),
            false => Self::Diagram(diagram::read(text)?),
        })
    }

    /// Where Zen starts, and its comment, for a diagram that has nothing more to show and leaves every piece room.
    pub fn plain_start(&self) -> Option<(Start, &str)> {
        let Self::Diagram(pages) = self else { return None };
        let [page @ Page { piece: None, .. }] = &pages[..] else { return None };
        let has_room = Piece::ALL.into_iter().all(|piece| GUIDELINE.enter(&page.board, piece).is_some());
        has_room.then(|| (diagram::position(pages, 0), if page.quiz().is_some() { "" } else { page.comment.trim() }))
    }
}
