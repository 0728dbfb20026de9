//! Drills, and how they are judged. It knows nothing of screens, files or the GPU.
//!
//! A [`Drill`] deals a [`Position`]: a board, pieces and an [`Aim`]. One rule, [`Position::play`], says what a
//! placement does to it. It judges the player, and the search uses it to deal only what can be done, to notice when
//! that is no longer so, and to show a way.

mod attempt;
mod drill;
mod file;
mod finesse;
mod import;
mod openers;
mod pieces;
mod position;
mod search;
mod sketch;
mod stacks;
mod tally;
#[cfg(test)]
mod tests;

pub use attempt::Attempt;
pub use drill::{Deal, Drill, Side};
pub use file::{DrillFile, EXTENSION, FileError, MAX_ABOUT_LETTERS, MAX_NAME_LETTERS};
pub use finesse::id_of as finesse_id;
pub use import::Import;
pub use position::{Aim, Miss, Played, Position};
pub use search::Outlook;
pub use sketch::{MAX_QUEUE_LETTERS, Sketch, SketchError};
pub use tally::{Mark, Tallies, Tally};

/// What the trainer keeps from one run to the next.
#[derive(Default)]
pub struct Training {
    pub tallies: Tallies,
    /// The player's own drills, in order of name.
    pub files: Vec<DrillFile>,
    /// What was last in the editor. It lasts only until the game closes.
    pub draft: Option<Sketch>,
}

/// A change to that, which the store makes on disk too.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Mark(Mark),
    Save(Box<DrillFile>),
    /// With the file's name. The file is only renamed.
    Delete(String),
}

impl Training {
    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Mark(mark) => self.tallies.add(mark),
            Change::Save(saved) => {
                self.files.retain(|file| file.file_name != saved.file_name);
                self.files.push((**saved).clone());
                self.files.sort_by_key(|file| file.name.to_lowercase());
            }
            Change::Delete(file_name) => self.files.retain(|file| file.file_name != *file_name),
        }
    }

    /// The same drill under a name and in a file that no other has, so that saving it replaces nothing.
    pub fn newcomer(&self, drill: &DrillFile) -> DrillFile {
        let is_free =
            |new: &DrillFile| self.files.iter().all(|old| old.file_name != new.file_name && old.id() != new.id());
        let numbered = (2..).map(|number| {
            let suffix = format!(" {number}");
            drill.name.chars().take(MAX_NAME_LETTERS - suffix.len()).chain(suffix.chars()).collect()
        });
        let names = [drill.name.clone()].into_iter().chain(numbered);
        let mut renamed = names.map(|name| DrillFile::new(name, drill.about.clone(), drill.sketch.clone()));
        renamed.find(is_free).expect("there are more numbers than drills")
    }
}
