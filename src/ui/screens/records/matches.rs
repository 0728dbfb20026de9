//! What the records say of a player's matches: attack by day, and the score against each opponent.

use std::collections::BTreeMap;

use crate::{
    profile::records::GameRecord,
    rules::well::{Finish, Stats},
};

#[derive(Debug, PartialEq)]
pub struct Opponent {
    pub name: String,
    pub wins: u32,
    pub losses: u32,
}

#[derive(Default)]
pub struct Matches {
    /// Each day's number, and the player's figures over all of its rounds. Oldest first.
    pub days: Vec<(i32, Stats)>,
    /// The most often met first.
    pub opponents: Vec<Opponent>,
}

/// The other seat's name. Records of version 1 have none, but their mode names the bot.
pub fn opponent_in(game: &GameRecord, seat: usize) -> Option<String> {
    match game.details.seats.get(1 - seat) {
        Some(name) if !name.is_empty() => Some(name.to_string()),
        Some(_) => Some("A FRIEND".into()),
        None => game.mode.is_match().then(|| game.mode.summary().to_string()),
    }
}

/// Imported games do not say who downloaded them, so that is taken to be whoever is in the most.
pub fn most_frequent_name<'a>(games: impl Iterator<Item = &'a GameRecord>) -> Option<&'a str> {
    let mut counts = BTreeMap::<&str, (usize, usize)>::new();
    for (seat, name) in games.flat_map(|game| game.details.seats.iter().enumerate()) {
        let (games, firsts) = counts.entry(name).or_default();
        (*games, *firsts) = (*games + 1, *firsts + usize::from(seat == 0));
    }
    counts.into_iter().max_by_key(|&(_, counts)| counts).map(|(name, _)| name)
}

impl Matches {
    /// Each game with the player's seat in it. Games for one are passed over.
    pub fn of<'a>(games: impl Iterator<Item = (&'a GameRecord, usize)>) -> Self {
        let (mut days, mut scores) = (BTreeMap::<i32, Stats>::new(), BTreeMap::<String, [u32; 2]>::new());
        for (game, seat) in games {
            let Some(name) = opponent_in(game, seat) else { continue };
            let (day, is_own) = (days.entry(game.date.number()).or_default(), seat == game.details.seat);
            let rounds = game.details.rounds.iter().filter_map(|round| round.stats.get(seat));
            *day = if is_own { day.plus(&game.stats) } else { rounds.fold(day.clone(), |sum, stats| sum.plus(stats)) };
            let score = scores.entry(name).or_default();
            if game.finish != Finish::Left {
                score[usize::from((game.finish == Finish::Won) != is_own)] += 1;
            }
        }
        let mut opponents: Vec<_> =
            scores.into_iter().map(|(name, [wins, losses])| Opponent { name, wins, losses }).collect();
        opponents.sort_by_key(|opponent| u32::MAX - opponent.wins - opponent.losses);
        Self { days: days.into_iter().collect(), opponents }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        profile::{date::Date, modes::Mode},
        rules::{replay::Replay, well::Round},
    };

    /// A round of a minute in which the first seat sends `attack` rows, and the other ten.
    fn round(names: [&str; 2], day: i64, attack: u32, finish: Finish) -> GameRecord {
        let replay = Replay::decode(include_bytes!("../../../../tests/samples/league-2-v2.t3r")).unwrap();
        let mut game = GameRecord::of(Mode::of(&replay.origin).unwrap(), &replay);
        let stats = [attack, 10].map(|attack| Stats { attack, time_ms: 60_000, pieces: 100, ..Stats::default() });
        (game.date, game.finish, game.stats) = (Date::local(86_400 * day + 43_200), finish, stats[0].clone());
        game.details.seats = names.into_iter().map(|name| name.try_into().unwrap()).collect();
        (game.details.seat, game.details.rounds) = (0, vec![Round { winner: None, stats: stats.into() }]);
        game
    }

    #[test]
    fn a_day_sums_the_players_own_rounds_from_whichever_seat_and_each_opponent_has_a_score() {
        let games = [
            round(["me", "ann"], 9, 30, Finish::Won),
            round(["bob", "me"], 9, 99, Finish::Won),
            round(["bob", "me"], 12, 99, Finish::Lost),
            round(["me", "bob"], 12, 50, Finish::Left),
        ];
        assert_eq!(most_frequent_name(games.iter()), Some("me"));
        let matches = Matches::of(games.iter().zip([0, 1, 1, 0]));
        assert_eq!(Vec::from_iter(matches.days.iter().map(|(_, stats)| stats.apm())), [2000, 3000]);
        let scores = Vec::from_iter(matches.opponents.iter().map(|it| (it.name.as_str(), it.wins, it.losses)));
        assert_eq!(scores, [("bob", 1, 1), ("ann", 1, 0)]);
    }
}
