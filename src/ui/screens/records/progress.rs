//! What the records say of a player's progress, as figures to chart.

use std::collections::BTreeMap;

use crate::{
    profile::{
        modes::{Measure, Mode},
        records::{GameRecord, Records},
    },
    rules::well::Piece,
};

const GAMES_FOR_FAULTS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Day {
    /// Its [`crate::profile::date::Date::number`].
    pub number: i32,
    pub best: f32,
    pub median: f32,
}

pub struct Progress {
    /// What the days hold: points, or else seconds. `None` is pieces a second.
    pub measure: Option<Measure>,
    /// Those with a game, oldest first.
    pub days: Vec<Day>,
    /// The splits of the latest game that has any, and of the record of its table.
    pub splits_ms: [Vec<u32>; 2],
    /// For each kind of piece, the keys wasted on it in a hundred pieces of the latest games. `None` if no game tells.
    pub faults: Option<[f32; Piece::ALL.len()]>,
}

impl Progress {
    /// In one table of records, or else over every game of the flat well, whose pace the pit's would only blur.
    /// Abandoned games are left out.
    pub fn of(records: &Records, table: Option<Mode>) -> Self {
        let measure = table.map(|mode| mode.entry.ranking.by);
        let counts = |game: &&GameRecord| !game.is_abandoned();
        let days = match table {
            Some(mode) => days(records.games(mode).filter(counts), measure, mode.entry.ranking.more_is_better),
            None => days(records.latest().filter(counts).filter(|game| !game.mode.is_pit()), None, true),
        };
        // Someone else may have played the start of a game that was taken over.
        let latest = records.latest().filter(counts).filter(|game| game.details.inherited.is_none());
        let mut latest = latest.filter(|game| table.is_none_or(|mode| mode.table() == game.mode.table()));
        let faults = faults(latest.clone());
        let paced = latest.find(|game| !game.stats.splits_ms.is_empty());
        let record = paced.and_then(|game| records.best(game.mode).first().copied());
        let splits_ms = [paced, record].map(|game| game.map_or(Vec::new(), |game| game.stats.splits_ms.to_vec()));
        Self { measure, days, splits_ms, faults }
    }
}

fn faults<'a>(latest: impl Iterator<Item = &'a GameRecord>) -> Option<[f32; Piece::ALL.len()]> {
    let counted = latest.filter_map(|game| Some((game.details.faults_by_piece?, game.stats.pieces)));
    let games: Vec<_> = counted.take(GAMES_FOR_FAULTS).collect();
    let pieces: f32 = games.iter().map(|&(_, pieces)| pieces as f32).sum();
    let wasted = |piece: usize| games.iter().map(|(faults, _)| faults[piece] as f32).sum::<f32>();
    (pieces > 0.0).then(|| std::array::from_fn(|piece| 100.0 * wasted(piece) / pieces))
}

fn days<'a>(games: impl Iterator<Item = &'a GameRecord>, measure: Option<Measure>, more_is_better: bool) -> Vec<Day> {
    let mut days = BTreeMap::<i32, Vec<f32>>::new();
    for game in games {
        days.entry(game.date.number()).or_default().push(match measure {
            Some(Measure::Score) => game.stats.score as f32,
            Some(Measure::Time) => game.stats.time_ms as f32 / 1000.0,
            Some(Measure::RoundsLost) => game.length_ms as f32 / 1000.0,
            None => game.stats.pieces as f32 * 1000.0 / game.stats.time_ms.max(1000) as f32,
        });
    }
    let summarise = |(number, mut figures): (i32, Vec<f32>)| {
        figures.sort_by(f32::total_cmp);
        let last = figures.len() - 1;
        let median = figures[last / 2].midpoint(figures[last.div_ceil(2)]);
        Day { number, best: figures[if more_is_better { last } else { 0 }], median }
    };
    days.into_iter().map(summarise).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        profile::date::Date,
        rules::{
            replay::{Replay, scripted::DATE},
            well::Finish,
        },
    };

    /// A finished Sprint of 50 pieces for each day and time, with a hundredth of its seconds as faults with the T.
    fn sprints(games: &[(i64, u32)]) -> Records {
        let replay = Replay::decode(include_bytes!("../../../../tests/samples/sprint-v1.t3r")).unwrap();
        let model = GameRecord::new(Mode::sprint(40), &replay, &replay.play_to_end());
        let mut records = Records::default();
        for (id, &(day, seconds)) in (0..).zip(games) {
            let mut game = GameRecord { id, date: Date::local(DATE + day * 86_400 + id as i64), ..model.clone() };
            (game.stats.time_ms, game.stats.splits_ms[0]) = (seconds * 1000, seconds * 250);
            game.stats.pieces = 50;
            game.details.faults_by_piece = (seconds >= 100).then_some([0, 0, seconds / 100, 0, 0, 0, 0]);
            records.add(game);
        }
        records
    }

    #[test]
    fn each_day_has_its_best_and_its_median() {
        let records = sprints(&[(3, 70), (0, 90), (0, 200), (0, 80), (3, 60)]);
        let first = Date::local(DATE).number();
        assert_eq!(
            Progress::of(&records, Some(Mode::sprint(40))).days,
            [Day { number: first, best: 80.0, median: 90.0 }, Day { number: first + 3, best: 60.0, median: 65.0 }]
        );
        assert_eq!(Progress::of(&records, Some(Mode::sprint(20))).days, []);
    }

    #[test]
    fn restarts_change_no_chart() {
        let mut records = sprints(&[(0, 100), (0, 300)]);
        let finished = records.latest().next().unwrap().clone();
        records.add(GameRecord { id: 2, mode: Mode::MARATHON, ..finished.clone() });
        let charts = |records: &Records| {
            [None, Some(Mode::sprint(40)), Some(Mode::MARATHON)].map(|table| {
                let Progress { days, splits_ms, faults, .. } = Progress::of(records, table);
                (days, splits_ms, faults)
            })
        };
        let before = charts(&records);
        for id in 10..70 {
            let (mode, pieces) = [(Mode::sprint(40), 3), (Mode::sprint(40), 60), (Mode::MARATHON, 5)][id as usize % 3];
            let mut game = GameRecord { id, mode, finish: Finish::Left, ..finished.clone() };
            (game.stats.pieces, game.stats.score, game.details.faults_by_piece) = (pieces, 90, Some([0; 7]));
            records.add(game);
        }
        assert_eq!(charts(&records), before);
    }

    #[test]
    fn a_long_game_with_the_same_habits_has_the_same_faults() {
        let mut records = sprints(&[(0, 300)]);
        let before = Progress::of(&records, None).faults;
        let mut zen = GameRecord { id: 9, mode: Mode::ZEN, ..records.latest().next().unwrap().clone() };
        (zen.finish, zen.stats.pieces) = (Finish::Left, 10 * zen.stats.pieces);
        zen.details.faults_by_piece = Some([0, 0, 30, 0, 0, 0, 0]);
        records.add(zen);
        assert_eq!([None, Some(Mode::ZEN)].map(|table| Progress::of(&records, table).faults), [before; 2]);
    }

    #[test]
    fn the_latest_pace_is_set_against_the_record_and_faults_leave_out_games_that_lack_them() {
        let progress = Progress::of(&sprints(&[(0, 60), (1, 200), (2, 100)]), None);
        assert_eq!(progress.splits_ms.map(|splits| splits[0]), [25_000, 15_000]);
        assert_eq!(progress.faults, Some([0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 0.0]));
    }
}
