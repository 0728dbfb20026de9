//! Zen's hint: where the best rank would put the piece.

use super::{Rank, mailbox::Mailbox, search::Search, situation::Situation};
use crate::rules::well::{Game, Placement};

pub struct Adviser(Mailbox);

impl Adviser {
    /// `wake` is called from another thread when it is worth calling [`Self::answer`].
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        Self(Mailbox::open(move |mut desk| {
            let (rank, mut search) = (Rank::numbered(crate::search::bot::RANKS), Search::default());
            while let Some(situation) = desk.next() {
                desk.reply(rank.choose(&mut search, &situation, 0, || desk.is_stale()));
                wake();
            }
        }))
    }

    /// Replaces any earlier question. The bot sees only the `previews` that the player does.
    pub fn ask(&mut self, game: &Game, previews: usize) {
        match Situation::of(game, previews) {
            Some(situation) => self.0.ask(situation),
            None => drop(self.0.withdraw()),
        }
    }

    /// Gives the answer to the latest question once. It may be for the piece that the hold key would bring.
    pub fn answer(&mut self) -> Option<Placement> {
        self.0.poll().flatten().map(|best| best.placement)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::{
        profile::modes::Mode,
        rules::well::{Board, Piece},
    };

    #[test]
    fn only_the_latest_of_many_questions_is_answered() {
        let (wake, woken) = mpsc::channel();
        let mut adviser = Adviser::new(move || wake.send(()).unwrap_or_default());
        let mut setup = Mode::zen(0).setup(1);
        for _ in 0..50 {
            adviser.ask(&Game::new(&setup, 0), 5);
        }
        setup.start.board = Board::from_text(&["XXXXXX.XXX"; 4]).unwrap();
        adviser.ask(&Game::new(&setup.dealing(&[Piece::O, Piece::I]), 0), 1);
        let hint = woken.iter().find_map(|()| adviser.answer()).unwrap();
        assert_eq!(hint.sorted_cells(), [(6, 0), (6, 1), (6, 2), (6, 3)]);
        assert_eq!(adviser.answer(), None);

        drop(adviser);
        // This ends only when the thread has ended and dropped `wake`.
        woken.iter().for_each(drop);
    }
}
