//! Drills, and how they are judged. It knows nothing of screens, files or the GPU.
//!
//! A [`Drill`] deals a [`Position`]: a board, pieces and an [`Aim`]. One rule, [`Position::play`], says what a
//! placement does to it. It judges the player, and the search uses it to deal only what can be done, to notice when
//! that is no longer so, and to show a way. An opener goes on from one aim to the next, through the stages of a course.

mod attempt;
mod course;
mod drill;
mod file;
mod finesse;
mod import;
mod openers;
mod own;
mod pieces;
mod plan;
mod position;
mod search;
mod sketch;
mod slot;
mod stacks;
mod tally;
#[cfg(test)]
mod tests;

pub use attempt::Attempt;
pub use drill::{Deal, Dealer, Drill, Side};
pub use file::{DrillFile, EXTENSION, FileError, MAX_ABOUT_LETTERS, MAX_DRILL_BYTES, MAX_NAME_LETTERS, lines};
pub use finesse::id_of as finesse_id;
pub use import::Import;
pub use openers::opener_followed;
pub use own::{DrillChange, DrillKey, Filed, OwnDrill, OwnDrills};
pub use pieces::{cleared, in_grey};
pub use plan::pages_to_build;
pub use position::{Aim, Miss, Played, Position};
pub use search::Outlook;
pub use sketch::{MAX_QUEUE_LETTERS, Sketch, SketchError};
pub use tally::{Mark, Tallies, Tally};

/// What the trainer keeps from one run to the next.
#[derive(Default)]
pub struct Training {
    pub tallies: Tallies,
    pub drills: OwnDrills,
    /// The unsaved changes to each board that has been in the editor. They last only until the game closes.
    drafts: Vec<(Subject, Sketch)>,
}

/// What the editor was opened on.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// The editor's own board.
    Scratch,
    /// By its [`DrillFile::id`] and what it holds, since two files may have one name in them.
    Drill(String, Box<Sketch>),
    /// A page of a diagram.
    Page(Box<Sketch>),
    /// The start of a custom game, which takes the draft when the editor closes.
    Start,
}

impl Subject {
    pub fn of_drill(file: &DrillFile) -> Self {
        Self::Drill(file.id(), file.sketch.clone().into())
    }
}

/// A change to [`Training`], which the store makes on disk too.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Mark(Mark),
    Drill(DrillChange),
}

impl Training {
    pub fn new(tallies: Tallies, drills: OwnDrills) -> Self {
        Self { tallies, drills, drafts: Vec::new() }
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Mark(mark) => self.tallies.add(mark),
            Change::Drill(change) => self.drills.apply(change),
        }
    }

    pub fn draft(&self, subject: &Subject) -> Option<&Sketch> {
        self.drafts.iter().find(|(other, _)| other == subject).map(|(_, sketch)| sketch)
    }

    pub fn set_draft(&mut self, subject: &Subject, sketch: Option<Sketch>) {
        self.drafts.retain(|(other, _)| other != subject);
        self.drafts.extend(sketch.map(|sketch| (subject.clone(), sketch)));
    }
}
