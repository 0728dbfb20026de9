//! A result in plain words: what happened, how that compares, and the next thing to beat.
//!
//! It goes by the mode's ranking, its goal and the records, and never by which mode it is.

use std::cmp::Ordering;

use super::Award;
use crate::{
    profile::{
        challenge::Challenge,
        modes::{Measure, Mode},
        records::{GameRecord, Records},
    },
    rules::{
        Count,
        replay::Replay,
        well::{Ending, Finish, Goal, Input, Setup},
    },
    text::counted,
    ui::{
        kit::{Line, Paragraph, paragraph, text},
        labels,
    },
};

/// A game that reaches this share of the best is a near miss.
const NEAR_MISS: f32 = 0.9;
/// In tenths of a power of ten: the figures that are round enough to aim for.
const ROUND_TENTHS: [u64; 10] = [12, 15, 20, 25, 30, 40, 50, 60, 80, 100];
/// Times below the first of a pair are rounded to the second, and longer ones to minutes.
const ROUND_TIMES_MS: [(u64, u64); 3] = [(30_000, 1000), (120_000, 5000), (600_000, 15_000)];
const MINUTE_MS: u64 = 60_000;

pub struct Summary {
    /// Empty where the page's heading says it all.
    pub cause: &'static str,
    pub story: Paragraph,
    /// How the game compares with others.
    pub standing: Paragraph,
    pub next: Aim,
}

/// The next thing to beat.
pub struct Aim {
    pub words: Line,
    /// How much of it this game reached, from 0 to 1, where that can be measured.
    pub reached: Option<f32>,
}

impl Aim {
    fn plain(words: Line) -> Self {
        Self { words, reached: None }
    }
}

impl Summary {
    /// `record` is that of `replay`, and `records` may hold it already.
    pub fn of(
        record: &GameRecord,
        replay: &Replay,
        award: Option<Award>,
        challenge: Option<Challenge>,
        records: &Records,
    ) -> Self {
        let well = replay.setup.well();
        let of_goal = well.and_then(|setup| match setup.goal {
            Goal::Lines(lines) => Some((Count::Lines, lines.into())),
            Goal::Dig(rows) => Some((Count::Garbage, rows.into())),
            _ => None,
        });
        let target = replay.setup.objective().and_then(|objective| objective.target).or(of_goal);
        let game = Game { record, records, target, row: if well.is_some() { "LINE" } else { "LAYER" } };
        let mut summary = match well.filter(|setup| setup.seats.len() > 1) {
            Some(setup) => {
                game.as_match(setup, replay.inputs.last().is_some_and(|last| last.input == Input::Forfeit.into()))
            }
            None => game.alone(replay.outcome.ending),
        };
        if let Some(award) = award {
            award.retell(&mut summary);
        }
        if let Some(challenge) = challenge {
            game.set_against(challenge, &mut summary);
        }
        summary
    }
}

/// The bot after the one that this game has beaten.
pub fn next_opponent(record: &GameRecord) -> Option<Mode> {
    record.mode.ladder().skip_while(|&mode| mode != record.mode).nth(1).filter(|_| record.finish == Finish::Won)
}

#[derive(Clone, Copy)]
struct Game<'a> {
    record: &'a GameRecord,
    records: &'a Records,
    /// What finishes it, and how much of that.
    target: Option<(Count, u32)>,
    /// What is cleared here.
    row: &'static str,
}

impl<'a> Game<'a> {
    fn measure(self) -> Measure {
        self.record.mode.entry.ranking.by
    }

    fn figure(self) -> u64 {
        self.record.measure().0
    }

    /// Whether it ended in a way that its mode ranks.
    fn has_figure(self) -> bool {
        self.record.mode.entry.ranking.counts.contains(&self.record.finish)
    }

    /// Whether it lasted as long as its goal asks, which nobody can beat.
    fn has_lasted(self) -> bool {
        let ranking = self.record.mode.entry.ranking;
        ranking.by == Measure::Time && ranking.more_is_better && self.record.finish == Finish::Won
    }

    /// The best of all the other games.
    fn best(self) -> Option<&'a GameRecord> {
        self.records.best(self.record.mode).into_iter().find(|best| best.id != self.record.id)
    }

    fn alone(self, ending: Option<Ending>) -> Summary {
        let (standing, next) = match self.best() {
            best if self.record.practice || !self.record.mode.sets_records() => {
                let unaided = || Aim::plain(text!("A GAME WITHOUT HELP"));
                let next = best.map_or_else(unaided, |best| self.aim("YOUR BEST:", best.measure().0));
                (paragraph("THIS WAS PRACTICE: IT SETS NO RECORD."), next)
            }
            _ if !self.has_figure() => self.unfinished(),
            None if self.records.latest().all(|other| other.id == self.record.id) => {
                (paragraph("YOUR FIRST GAME, AND A FIRST RECORD!"), self.milestone())
            }
            None => (paragraph("YOUR FIRST RECORD FOR THIS GOAL!"), self.milestone()),
            Some(best) => self.ranked(best.measure().0),
        };
        let cause = match ending {
            Some(Ending::BlockOut | Ending::LockOut | Ending::TopOut) => "THE STACK REACHED THE TOP.",
            Some(Ending::OutOfTime | Ending::OutOfPieces) => "THE GOAL WAS NOT REACHED.",
            Some(Ending::Finished) | None => "",
        };
        Summary { cause, story: self.story(), standing, next }
    }

    fn story(self) -> Paragraph {
        let stats = &self.record.stats;
        let time = duration(stats.time_ms.into());
        let count = match self.target {
            Some((Count::Seconds, _)) | None => Count::Lines,
            Some((count, _)) => count,
        };
        if stats.lines == 0 && !matches!(count, Count::Score | Count::Pieces) {
            return paragraph(format_args!("A {} CLEARS ONCE IT HAS NO GAP.", self.row));
        }
        let ([_, did], what) = self.feat(count, count.of(stats));
        paragraph(format_args!("YOU {did} {what} IN {time}."))
    }

    /// A verb in the present and in the past, and this much of what a goal counts.
    fn feat(self, count: Count, amount: u32) -> ([&'static str; 2], Line) {
        let so_many = |noun| text!("{}", counted(amount, noun));
        match count {
            Count::Lines => (["CLEAR", "CLEARED"], so_many(self.row)),
            Count::Score => (["SCORE", "SCORED"], so_many("POINT")),
            Count::Seconds => (["LAST FOR", "LASTED FOR"], duration(u64::from(amount) * 1000)),
            Count::Pieces => (["PLACE", "PLACED"], so_many("PIECE")),
            Count::Garbage => (["DIG OUT", "DUG OUT"], so_many("ROW")),
            Count::Spins => (["MAKE", "MADE"], so_many("SPIN")),
            Count::Combo => (["MAKE", "MADE"], text!("A COMBO OF {amount}")),
            Count::PerfectClears => (["MAKE", "MADE"], so_many("ALL CLEAR")),
            Count::Tetrises => (["MAKE", "MADE"], so_many("FOUR-LINE CLEAR")),
        }
    }

    /// The game's own goal.
    fn finish_line(self) -> Aim {
        let Some((count, amount)) = self.target else { return Aim::plain(text!("REACH THE FINISH")) };
        let ([verb, _], what) = self.feat(count, amount);
        let reached = count.of(&self.record.stats).min(amount) as f32 / amount.max(1) as f32;
        Aim { words: text!("{verb} {what}"), reached: Some(reached) }
    }

    /// A game that had to be finished to count, and was not.
    fn unfinished(self) -> (Paragraph, Aim) {
        let (record, table) = (self.record, self.record.mode.table());
        let tries = self.records.latest().filter(|it| it.id != record.id && !it.practice && it.mode.table() == table);
        let is_furthest = self.target.is_some_and(|(count, _)| {
            tries.map(|it| count.of(&it.stats)).max().is_some_and(|furthest| count.of(&record.stats) > furthest)
        });
        let standing = match self.best() {
            Some(best) => {
                paragraph(format_args!("ONLY A FINISH COUNTS. YOUR BEST IS {}.", self.shown(best.measure().0)))
            }
            None if is_furthest => paragraph("YOUR NEAREST TO THE FINISH YET!"),
            None => paragraph("REACH THE FINISH TO SET A RECORD."),
        };
        (standing, self.finish_line())
    }

    /// A game that counts, beside the figure of the best of the others. A poor one aims a single place higher.
    fn ranked(self, best: u64) -> (Paragraph, Aim) {
        let ten = self.records.best(self.record.mode);
        let place = ten.iter().position(|game| game.id == self.record.id);
        let gap = self.gap(best);
        let standing = match place {
            Some(0) if self.figure() == best => paragraph("LEVEL WITH YOUR OLD BEST, AND SOONER!"),
            Some(0) => paragraph(format_args!("THAT BEATS YOUR OLD BEST BY {gap}!")),
            _ if self.figure() == best => paragraph("THAT IS LEVEL WITH YOUR BEST."),
            _ if self.share_of(best) >= NEAR_MISS => paragraph(format_args!("SO CLOSE! ONLY {gap} OFF YOUR BEST.")),
            Some(place) => paragraph(format_args!("THAT IS YOUR {} BEST GAME.", ordinal(place))),
            None => paragraph(format_args!("YOUR BEST IS STILL {}.", self.shown(best))),
        };
        let next = match place.unwrap_or(ten.len()).checked_sub(1) {
            None => self.milestone(),
            Some(_) if self.has_lasted() => self.milestone(),
            Some(above) if above == 0 || self.share_of(best) >= NEAR_MISS => self.aim("YOUR BEST:", best),
            Some(above) => self.aim(&text!("YOUR {} BEST:", ordinal(above)), ten[above].measure().0),
        };
        (standing, next)
    }

    /// What follows a game that no other has beaten.
    fn milestone(self) -> Aim {
        if self.record.stats.lines == 0 && self.measure() == Measure::Score {
            return Aim::plain(text!("CLEAR A {}", self.row));
        }
        let more_is_better = self.record.mode.entry.ranking.more_is_better;
        let name = match (self.measure(), more_is_better) {
            _ if self.has_lasted() => return Aim::plain(text!("A HARDER GAME")),
            (Measure::Time, true) if self.target.is_some() => return self.finish_line(),
            (Measure::Time, true) => "LAST FOR",
            (_, true) => "REACH",
            (_, false) => "GET UNDER",
        };
        let figure = round_figure(self.measure(), self.figure(), more_is_better);
        match self.measure() {
            Measure::Time if figure.is_multiple_of(1000) => {
                Aim { words: text!("{name} {}", clock(figure, 0)), ..self.aim(name, figure) }
            }
            _ => self.aim(name, figure),
        }
    }

    fn as_match(self, setup: &Setup, is_forfeit: bool) -> Summary {
        let (record, seat) = (self.record, self.record.details.seat);
        let [own, other] = [seat, 1 - seat].map(|seat| record.wins[seat]);
        let [name, rival] = [seat, 1 - seat].map(|seat| text!("{:.12}", labels::seat_name(setup, seat)));
        let story = match record.finish {
            // The winner is then given all the rounds.
            Finish::Won if is_forfeit => paragraph(format_args!("{rival} GAVE UP.")),
            Finish::Lost if is_forfeit => paragraph(format_args!("{name} GAVE UP.")),
            Finish::Won => paragraph(format_args!("{name} BEAT {rival} BY {} TO {other}.", counted(own, "ROUND"))),
            Finish::Lost => paragraph(format_args!("{rival} BEAT {name} BY {} TO {own}.", counted(other, "ROUND"))),
            Finish::Left => paragraph("THE MATCH WAS NOT PLAYED OUT."),
        };
        let needed = setup.goal.wins_needed();
        let tally = self.records.tally(record.mode);
        let rows = counted(record.stats.attack, "ROW");
        let standing = match (record.finish, tally.wins) {
            _ if record.practice => paragraph("THIS WAS PRACTICE: IT SETS NO RECORD."),
            (Finish::Won, 1) if record.mode.sets_records() => {
                paragraph(format_args!("YOUR FIRST WIN OVER {rival} ON THESE TERMS!"))
            }
            _ if record.stats.attack == 0 => paragraph("CLEAR TWO LINES OR MORE AT ONCE TO SEND GARBAGE."),
            _ if !record.mode.sets_records() => paragraph(format_args!("{name} ATTACKED WITH {rows}.")),
            (_, 0) => paragraph(format_args!("YOU ATTACKED WITH {rows}.")),
            (_, wins) => paragraph(format_args!("YOU HAVE WON {wins} OF {} ON THESE TERMS.", wins + tally.losses)),
        };
        let next = match next_opponent(record) {
            Some(mode) => Aim::plain(text!("THE NEXT BOT: {}", mode.summary())),
            None if is_forfeit || setup.people().count() > 1 => Aim::plain(text!("WIN THE REMATCH")),
            None if record.finish == Finish::Won && other > 0 => Aim::plain(text!("WIN EVERY ROUND")),
            None if record.finish == Finish::Won => {
                Aim::plain(text!("WIN IN UNDER {}", labels::clock(record.length_ms, 0)))
            }
            None if own == 0 => Aim::plain(text!("TAKE A ROUND FROM {rival}")),
            None => Aim { words: text!("BEAT {rival}"), reached: Some(f32::from(own) / f32::from(needed)) },
        };
        Summary { cause: "", story, standing, next }
    }

    /// A challenge comes before the player's own records and medals, and stays the aim until it is beaten.
    fn set_against(self, challenge: Challenge, summary: &mut Summary) {
        let Some((figure, shown)) = challenge.to_beat.figure.zip(labels::to_beat(challenge, labels::MAX_DECIMALS))
        else {
            return;
        };
        // A match may be decided by its length, and a game that was taken over has no figure of its own.
        let has_gap =
            self.has_figure() && self.measure() != Measure::RoundsLost && self.record.details.inherited.is_none();
        let (outcome, gap) = (challenge.compare(self.record), self.gap(figure));
        summary.standing = match outcome {
            Ordering::Greater if has_gap && self.figure() != figure => {
                paragraph(format_args!("YOU BEAT THE CHALLENGE BY {gap}!"))
            }
            Ordering::Greater => paragraph("YOU BEAT THE CHALLENGE!"),
            Ordering::Equal => paragraph("THAT IS LEVEL WITH THE CHALLENGE."),
            Ordering::Less if has_gap && self.figure() != figure => {
                paragraph(format_args!("THAT IS {gap} OFF THE CHALLENGE."))
            }
            Ordering::Less => paragraph("THE CHALLENGE STILL STANDS."),
        };
        if outcome != Ordering::Greater {
            let reached = has_gap.then(|| self.share_of(figure));
            summary.next = Aim { words: text!("THE CHALLENGE: {shown:.12}"), reached };
        }
    }

    fn aim(self, name: &str, figure: u64) -> Aim {
        Aim { words: text!("{name} {}", self.shown(figure)), reached: self.has_figure().then(|| self.share_of(figure)) }
    }

    /// How near the game came to a figure, from 0 to 1.
    fn share_of(self, figure: u64) -> f32 {
        let (own, figure) = (self.figure() as f32, figure as f32);
        let [part, whole] = if self.record.mode.entry.ranking.more_is_better { [own, figure] } else { [figure, own] };
        if part >= whole { 1.0 } else { part / whole }
    }

    fn shown(self, figure: u64) -> Line {
        if self.measure() == Measure::Time { clock(figure, labels::MAX_DECIMALS) } else { text!("{figure}") }
    }

    /// How far the game is from a figure, with the unit.
    fn gap(self, figure: u64) -> Line {
        match (self.measure(), self.figure().abs_diff(figure)) {
            (Measure::Score, points) => text!("{}", counted(points, "POINT")),
            (Measure::RoundsLost, rounds) => text!("{}", counted(rounds, "ROUND")),
            (Measure::Time, ms @ ..1000) => text!("0.{ms:03} SECONDS"),
            (Measure::Time, ms @ ..MINUTE_MS) => text!("{}.{} SECONDS", ms / 1000, ms / 100 % 10),
            (Measure::Time, ms) => duration(ms),
        }
    }
}

/// The nearest round figure that is better than this one, or the figure itself if there is none.
fn round_figure(measure: Measure, figure: u64, more_is_better: bool) -> u64 {
    let step = ROUND_TIMES_MS.iter().find(|(below, _)| figure < *below).map_or(MINUTE_MS, |&(_, step)| step);
    let better = match (measure, more_is_better) {
        (Measure::Time, true) => Some((figure / step + 1) * step),
        (Measure::Time, false) => Some(figure.saturating_sub(1) / step * step).filter(|&ms| ms > 0),
        (_, true) => {
            let power = 10_u64.pow(figure.max(1).ilog10());
            ROUND_TENTHS.iter().map(|tenths| power.saturating_mul(*tenths) / 10).find(|&round| round > figure)
        }
        (_, false) => None,
    };
    better.unwrap_or(figure)
}

fn clock(ms: u64, decimals: u32) -> Line {
    labels::clock(ms.min(u32::MAX.into()) as u32, decimals)
}

fn duration(ms: u64) -> Line {
    if ms < MINUTE_MS { text!("{}", counted((ms / 1000).max(1), "SECOND")) } else { clock(ms, 0) }
}

/// For a place among the best ten after the first, counted from 0.
fn ordinal(place: usize) -> Line {
    text!("{}{}", place + 1, ["ST", "ND", "RD"].get(place).unwrap_or(&"TH"))
}

#[cfg(test)]
mod tests;
