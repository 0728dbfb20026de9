//! What a game of the journey, or a daily game, has earned, and where that leads.

use super::{
    Row,
    summary::{Aim, Summary},
};
use crate::{
    profile::{
        journey::{Judge, Medal, Progress, Quest, Standing, steps},
        records::{GameRecord, Records},
    },
    ui::{
        kit::{Line, paragraph, text},
        screens::journey::medals,
    },
};

#[derive(Clone, Copy)]
pub struct Award {
    pub quest: Quest,
    pub medal: Option<Medal>,
    /// This game's, in what its medals go by.
    figure: Option<u32>,
    before: Standing,
    now: Standing,
}

impl Award {
    /// `None` for any other game, and for practice. `records` may hold the game already.
    pub fn of(record: &GameRecord, records: &Records) -> Option<Self> {
        let quest = Quest::of(record.mode).filter(|_| !record.practice)?;
        let (medals, others) = (quest.step().medals, records.latest().filter(|other| other.id != record.id));
        Some(Self {
            quest,
            medal: medals.earned(record.finish, &record.stats),
            figure: medals.by.figure(record.finish, &record.stats),
            before: Progress::of(others).standing(quest),
            now: Progress::of(records.latest()).standing(quest),
        })
    }

    pub fn is_new(self) -> bool {
        self.medal > self.before.medal
    }

    pub fn heading(self) -> Option<&'static str> {
        Some(["BRONZE!", "SILVER!", "GOLD!"][self.medal? as usize])
    }

    pub fn headline(self) -> Option<Line> {
        Some(medals::amount(self.quest.step().medals.by, self.figure?, 1))
    }

    /// The rows that go before PLAY AGAIN, and after it.
    pub(super) fn rows(self) -> [Option<(&'static str, Row)>; 2] {
        let can_go_on = matches!(self.quest, Quest::Step(index) if index + 1 < steps().len()) && self.now.is_passed();
        let onward = if self.now.medal.is_some() { "NEXT STEP" } else { "SKIP THE STEP" };
        let row = can_go_on.then_some((onward, Row::NextStep));
        if self.medal.is_some() { [row, None] } else { [None, row] }
    }

    pub fn way_back(self) -> &'static str {
        if matches!(self.quest, Quest::Step(_)) { "THE MAP" } else { "THE CALENDAR" }
    }

    /// Medals come before the best ten, until there is none left to win.
    pub(super) fn retell(self, summary: &mut Summary) {
        let marks = self.quest.step().medals;
        let is_last = self.quest == Quest::Step(steps().len() - 1);
        let is_opening = matches!(self.quest, Quest::Step(_)) && !self.before.is_passed() && self.now.is_passed();
        summary.standing = match (self.medal, self.before.medal) {
            (Some(_), None) if is_last => paragraph("YOU HAVE COME TO THE JOURNEY'S END!"),
            (Some(_), _) if is_opening => paragraph("THAT OPENS THE NEXT STEP!"),
            (Some(medal), _) if self.is_new() => paragraph(format_args!("YOUR FIRST {} HERE!", medal.name())),
            (_, Some(medal)) => paragraph(format_args!("YOU HAVE {} HERE.", medal.name())),
            _ if self.now.is_passed() && self.rows()[1].is_some() => paragraph("YOU MAY SKIP THIS, AND COME BACK."),
            _ => paragraph("NO MEDAL YET."),
        };
        match Medal::after(self.now.medal).map(|medal| (medal, marks.mark(medal))) {
            Some((medal, Some(mark))) => {
                let share = |figure: u32| figure.min(mark) as f32 / figure.max(mark) as f32;
                let words = text!("{}: {}", medals::name(medal), medals::demand(marks, medal));
                summary.next = Aim { words, reached: self.figure.map(share) };
            }
            // Bronze is for finishing, which is the aim already.
            Some((_, None)) => {}
            // Nobody can do with fewer pieces, or last longer than the game.
            None if matches!(marks.by, Judge::Pieces | Judge::Endurance) => {
                let next = if matches!(self.quest, Quest::Step(_)) { "THE NEXT STEP" } else { "TOMORROW'S GAME" };
                summary.next = Aim { words: text!("{next}"), reached: None };
            }
            None => {
                let words = self.now.best.map(|best| text!("YOUR BEST: {}", medals::amount(marks.by, best, 1)));
                summary.next = Aim { words: words.unwrap_or_default(), reached: None };
            }
        }
    }
}
