//! The player's own drills: the list, the changes that the store is asked to make, and its answers.
//!
//! The list takes a change at once, so that a drill can be played whatever the disk does. The store has the last word
//! on names and contents, since only it sees what other games and editors have done to the folder.

use super::DrillFile;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DrillKey {
    /// Its name within the folder of drills.
    File(String),
    /// The ticket of the [`DrillChange::Add`] that has yet to give it a file.
    Unsaved(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct OwnDrill {
    pub key: DrillKey,
    pub file: DrillFile,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DrillChange {
    Add {
        ticket: u32,
        drill: Box<DrillFile>,
    },
    /// Only what differs between the two is written.
    Edit {
        key: DrillKey,
        before: Box<DrillFile>,
        after: Box<DrillFile>,
    },
    /// The file is only renamed.
    Delete {
        key: DrillKey,
        name: String,
    },
}

impl DrillChange {
    /// The work that would be lost if the change were never made.
    pub fn drill(&self) -> Option<&DrillFile> {
        match self {
            Self::Add { drill, .. } | Self::Edit { after: drill, .. } => Some(drill),
            Self::Delete { .. } => None,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Add { drill, .. } | Self::Edit { after: drill, .. } => &drill.name,
            Self::Delete { name, .. } => name,
        }
    }
}

/// A change that is on disk.
#[derive(Clone, Debug, PartialEq)]
pub struct Filed {
    pub was: DrillKey,
    /// What has become of that drill.
    pub now: Option<OwnDrill>,
    /// What its old file holds, if the change had to go to a new one.
    pub beside: Option<OwnDrill>,
    pub notice: String,
}

#[derive(Default)]
pub struct OwnDrills {
    /// In order of name.
    list: Vec<OwnDrill>,
    tickets: u32,
}

impl OwnDrills {
    pub fn new(mut list: Vec<OwnDrill>) -> Self {
        list.sort_by_cached_key(|own| own.file.id());
        Self { list, tickets: 0 }
    }

    pub fn all(&self) -> &[OwnDrill] {
        &self.list
    }

    pub fn copy_of(&self, drill: &DrillFile) -> Option<&OwnDrill> {
        self.list.iter().find(|own| own.file.is_copy_of(drill))
    }

    /// The change that adds a drill, and the key that it has meanwhile.
    pub fn adding(&mut self, drill: DrillFile) -> (DrillChange, DrillKey) {
        self.tickets += 1;
        (DrillChange::Add { ticket: self.tickets, drill: drill.into() }, DrillKey::Unsaved(self.tickets))
    }

    pub fn apply(&mut self, change: &DrillChange) {
        match change {
            DrillChange::Add { ticket, drill } => {
                let file = drill.named_apart_from(self.list.iter().map(|own| &own.file));
                self.put(OwnDrill { key: DrillKey::Unsaved(*ticket), file });
            }
            DrillChange::Edit { key, after, .. } => {
                self.list.iter_mut().filter(|own| own.key == *key).for_each(|own| own.file = (**after).clone());
            }
            DrillChange::Delete { key, .. } => self.list.retain(|own| own.key != *key),
        }
    }

    pub fn confirm(&mut self, filed: &Filed) {
        self.list.retain(|own| own.key != filed.was);
        filed.beside.iter().chain(&filed.now).for_each(|own| self.put(own.clone()));
    }

    fn put(&mut self, new: OwnDrill) {
        self.list.retain(|own| own.key != new.key);
        let id = new.file.id();
        self.list.insert(self.list.partition_point(|own| own.file.id() <= id), new);
    }
}
