//! Practice's hint: the bot is asked about each piece, and its answer stands until that piece has locked.

use crate::{
    rules::pit::{Game, Piece, Pose, Stack},
    search::bot::pit::Adviser,
};

#[derive(Default)]
pub struct PitHint {
    adviser: Option<Adviser>,
    asked_about: Option<(Stack, Piece)>,
    pub pose: Option<Pose>,
}

impl PitHint {
    pub(in crate::ui) fn update(&mut self, game: &Game, is_wanted: bool) {
        let question = game.active().filter(|_| is_wanted).map(|pose| (*game.stack(), pose.piece));
        if std::mem::replace(&mut self.asked_about, question) != question {
            self.pose = None;
            if question.is_some() {
                // Frames keep coming while an answer is awaited, so nothing needs waking.
                self.adviser.get_or_insert_with(|| Adviser::new(game.setup(), || ())).ask(game);
            }
        }
        if self.is_awaited() {
            self.pose = self.adviser.as_mut().and_then(Adviser::answer);
        }
    }

    pub(in crate::ui) fn is_awaited(&self) -> bool {
        self.asked_about.is_some() && self.pose.is_none()
    }
}
