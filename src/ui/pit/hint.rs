//! Practice's hint: the bot is asked about each piece, and its answer stands until that piece has locked.

use crate::{
    rules::pit::{Game, Piece, Pose, Stack},
    search::bot::pit::Question,
    ui::{
        Shared,
        jobs::{Answer, Delivery, Job, JobSlot},
    },
};

#[derive(Default)]
pub struct PitHint {
    job: JobSlot,
    asked_about: Option<(Stack, Piece)>,
    pub pose: Option<Pose>,
}

impl PitHint {
    pub(in crate::ui) fn update(&mut self, game: &Game, shared: &mut Shared) {
        let is_wanted = game.setup().practice && shared.settings.play.pit_hints;
        let question = if is_wanted { Question::about(game) } else { None };
        let subject = question.map(|question| (question.stack, question.from.piece));
        if std::mem::replace(&mut self.asked_about, subject) != subject {
            self.pose = None;
            match question {
                Some(question) => self.job.start(Job::PitRoute(question), &mut shared.effects),
                None => self.job.cancel(),
            }
        }
    }

    pub(in crate::ui) fn receive(&mut self, delivery: &mut Delivery) {
        if let Some(Answer::PitRoute(steps)) = self.job.claim(delivery) {
            self.pose = steps.last().map(|&(_, pose)| pose);
        }
    }
}
