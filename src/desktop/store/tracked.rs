//! The latest copy of the game in progress, on its way from the game thread to the writer.

use crate::{profile::records::GameKey, rules::replay::Replay};

/// What is to become of a game that is no longer the tracked one.
pub enum Fate {
    Keep(Box<Replay>),
    Discard(GameKey),
}

#[derive(Default)]
pub struct Tracked {
    game: Option<Replay>,
    /// Whether the game has been saved for good.
    is_closed: bool,
    /// Whether the writer has yet to see the game as it is.
    is_changed: bool,
    earlier: Vec<Fate>,
}

impl Tracked {
    /// Returns whether there is anything new to write.
    pub fn update(&mut self, replay: &Replay) -> bool {
        let game = self.game.get_or_insert_with(|| {
            self.is_changed = true;
            replay.clone()
        });
        let is_same_game = GameKey::of(game) == GameKey::of(replay);
        if !is_same_game && self.is_changed {
            self.earlier.push(Fate::Keep(Box::new(game.clone())));
        }
        if !is_same_game || (game.outcome, game.inputs.len()) != (replay.outcome, replay.inputs.len()) {
            (self.is_closed, self.is_changed) = (false, true);
        }
        // Also when nothing has changed, so that the room for a whole game is taken on its first frame.
        game.copy_from(replay);
        self.is_changed
    }

    /// Stops suspending this game. Tracking it again as it ended, from behind the results page, does nothing.
    pub fn close(&mut self, replay: &Replay) {
        let key = GameKey::of(replay);
        self.earlier.retain(|fate| !matches!(fate, Fate::Keep(game) if GameKey::of(game) == key));
        if let Some(game) = self.game.as_mut().filter(|game| GameKey::of(game) == key) {
            game.copy_from(replay);
            (self.is_closed, self.is_changed) = (true, false);
        }
    }

    pub fn discard(&mut self, replay: &Replay) {
        self.close(replay);
        self.earlier.push(Fate::Discard(GameKey::of(replay)));
    }

    /// Brings the writer's `copy` up to date, which is quick as only new inputs are copied. Returns whether it was
    /// behind, and the fates of earlier games.
    pub fn hand_over(&mut self, copy: &mut Option<Replay>) -> (bool, Vec<Fate>) {
        let is_changed = std::mem::take(&mut self.is_changed);
        if is_changed && let Some(game) = &self.game {
            copy.get_or_insert_with(|| game.clone()).copy_from(game);
        }
        (is_changed, std::mem::take(&mut self.earlier))
    }

    /// Takes back what the writer could not write, to hand it over again later.
    pub fn hand_back(&mut self, was_game_lost: bool, fates: Vec<Fate>) {
        self.is_changed |= was_game_lost && !self.is_closed;
        self.earlier.splice(..0, fates);
    }

    /// Every game that should be suspended, whether or not the writer has seen it.
    pub fn unsaved(&self) -> Vec<Replay> {
        let earlier =
            self.earlier.iter().filter_map(|fate| if let Fate::Keep(game) = fate { Some(&**game) } else { None });
        earlier.chain(self.game.iter().filter(|_| !self.is_closed)).cloned().collect()
    }
}
