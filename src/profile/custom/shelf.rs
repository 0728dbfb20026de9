//! The custom games at hand: those that are saved, changes to them, and those that have only been made or pasted.

use super::CustomGame;

const NEW_NAME: &str = "MY GAME";

/// What the store is asked to do. None writes over a file, and only a draft's is ever removed.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Save(Box<CustomGame>),
    /// The files that hold this game are renamed.
    SetAside(Box<CustomGame>),
    /// Work that has not been saved, to be there again at the next start.
    KeepDraft(Box<CustomGame>),
    DropDraft(Box<CustomGame>),
}

struct Slot {
    game: CustomGame,
    saved: Option<CustomGame>,
    /// The game as it was pasted, or new. While it is still that, none of the player's work is in it.
    untouched: Option<CustomGame>,
}

impl Slot {
    fn saved(game: CustomGame) -> Self {
        Self { saved: Some(game.clone()), game, untouched: None }
    }

    fn untouched(game: CustomGame) -> Self {
        Self { untouched: Some(game.clone()), game, saved: None }
    }

    fn has_unsaved_work(&self) -> bool {
        self.saved.as_ref().or(self.untouched.as_ref()) != Some(&self.game)
    }
}

/// One of its games is always open, and the last is always a new one.
pub struct Shelf {
    slots: Vec<Slot>,
    open: usize,
    /// Those that the store has, or has been asked to keep.
    drafts: Vec<CustomGame>,
}

impl Default for Shelf {
    fn default() -> Self {
        Self::new(Vec::new(), Vec::new())
    }
}

impl Shelf {
    /// Each draft stands beside the saved games, since one of its name may be another game. It opens on the last.
    pub fn new(mut saved: Vec<CustomGame>, drafts: Vec<CustomGame>) -> Self {
        saved.sort_by_cached_key(|game| game.name.to_lowercase());
        saved.dedup();
        let (mut slots, mut open) = (Vec::from_iter(saved.into_iter().map(Slot::saved)), 0);
        for game in &drafts {
            if slots.iter().all(|slot| slot.game != *game) {
                open = slots.len();
                slots.push(Slot { game: game.clone(), saved: None, untouched: None });
            }
        }
        let mut shelf = Self { slots, open, drafts };
        shelf.add_a_new_one();
        shelf
    }

    fn add_a_new_one(&mut self) {
        let is_free = |name: &String| self.slots.iter().all(|slot| slot.game.name != *name);
        let mut names =
            [NEW_NAME.to_owned()].into_iter().chain((2..u32::MAX).map(|number| format!("{NEW_NAME} {number}")));
        let game = CustomGame::named(&names.find(is_free).unwrap_or_default());
        self.slots.push(Slot::untouched(game));
    }

    pub fn game(&self) -> &CustomGame {
        &self.slots[self.open].game
    }

    pub fn game_mut(&mut self) -> &mut CustomGame {
        &mut self.slots[self.open].game
    }

    /// The open game as it was last saved.
    pub fn saved(&self) -> Option<&CustomGame> {
        self.slots[self.open].saved.as_ref()
    }

    /// The open game's place, from 0, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        (self.open, self.slots.len())
    }

    pub fn turn(&mut self, step: i32) {
        self.open = (self.open as i32 + step).rem_euclid(self.slots.len() as i32) as usize;
    }

    /// Opens a game from outside, which is not saved unless it is here already.
    pub fn show(&mut self, game: CustomGame) {
        self.open = self.slots.iter().position(|slot| slot.game == game).unwrap_or_else(|| {
            let place = self.slots.len() - 1;
            self.slots.insert(place, Slot::untouched(game));
            place
        });
    }

    /// The saved game whose name the open one has.
    fn namesake(&self) -> Option<usize> {
        let name = self.game().name.to_lowercase();
        let has_it =
            |&index: &usize| self.slots[index].saved.as_ref().is_some_and(|saved| saved.name.to_lowercase() == name);
        [self.open].into_iter().chain(0..self.slots.len()).find(has_it)
    }

    pub fn saving_replaces(&self) -> bool {
        self.namesake().is_some()
    }

    /// Under another name than it was saved with, it becomes a second game.
    pub fn save(&mut self) -> Vec<Change> {
        let game = self.game().clone();
        let namesake = self.namesake();
        let old = namesake.and_then(|index| self.slots[index].saved.take()).filter(|old| *old != game);
        if let Some(index) = namesake.filter(|&index| index != self.open)
            && Some(&self.slots[index].game) == old.as_ref()
        {
            self.slots.remove(index);
            self.open -= usize::from(index < self.open);
        }
        if let Some(before) = self.slots[self.open].saved.replace(game.clone()) {
            self.slots.insert(self.open, Slot::saved(before));
            self.open += 1;
        }
        if self.open + 1 == self.slots.len() {
            self.add_a_new_one();
        }
        [Change::Save(game.into())].into_iter().chain(old.map(|old| Change::SetAside(old.into()))).collect()
    }

    /// Takes the open game off the shelf, changes and all.
    pub fn delete(&mut self) -> Option<Change> {
        let saved = self.slots.remove(self.open).saved;
        if self.open == self.slots.len() {
            self.add_a_new_one();
        }
        saved.map(|game| Change::SetAside(game.into()))
    }

    /// Forgets the changes since it was saved.
    pub fn revert(&mut self) {
        let Slot { game, saved, .. } = &mut self.slots[self.open];
        saved.iter().for_each(|saved| game.clone_from(saved));
    }

    /// What brings the store's drafts up to date. The new ones come first, so that a crash in between loses nothing.
    pub fn update_drafts(&mut self) -> Vec<Change> {
        let unsaved = self.slots.iter().filter(|slot| slot.has_unsaved_work());
        let before = std::mem::replace(&mut self.drafts, unsaved.map(|slot| slot.game.clone()).collect());
        let new = self.drafts.iter().filter(|game| !before.contains(game));
        let outdated = before.iter().filter(|game| !self.drafts.contains(game));
        let kept = new.map(|game| Change::KeepDraft(game.clone().into()));
        kept.chain(outdated.map(|game| Change::DropDraft(game.clone().into()))).collect()
    }
}
