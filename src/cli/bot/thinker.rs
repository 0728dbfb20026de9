//! The bot's search as a job, for the commands that have no app to receive its answer.

use std::sync::mpsc::{self, Receiver};

use crate::{
    desktop::workers::Workers,
    search::bot::{Budget, Effort, Move, Question, Situation},
    ui::jobs::{Answer, Job, JobSlot, Ticketed},
};

pub struct Thinker {
    pub slot: JobSlot,
    workers: Workers,
    answers: Receiver<Ticketed<Answer>>,
}

impl Thinker {
    pub fn new() -> Self {
        let (sender, answers) = mpsc::channel();
        Self { slot: JobSlot::default(), workers: Workers::new(1, move |answer| _ = sender.send(answer)), answers }
    }

    /// Replaces any earlier question.
    pub fn ask(&mut self, situation: Situation, budget: Budget) {
        self.answers.try_iter().for_each(drop);
        self.workers.run(self.slot.issue(Job::Move(Question { situation, effort: Effort::flawless(budget) })));
    }

    /// The answer to the latest question, once, if it has come. The answer is `None` if there is no move.
    pub fn answer(&self) -> Option<Option<Move>> {
        self.answers.try_iter().find_map(|answer| self.claim(answer))
    }

    /// Sleeps until the latest question is answered.
    pub fn wait(&self) -> Option<Move> {
        self.answers.iter().find_map(|answer| self.claim(answer))?
    }

    fn claim(&self, answer: Ticketed<Answer>) -> Option<Option<Move>> {
        if let Answer::Move(chosen) = self.slot.claim(&mut Some(answer))? { Some(chosen) } else { None }
    }
}
