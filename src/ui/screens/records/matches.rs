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

/// The other seat's name, which it lacks between two at one keyboard. Records of version 1 have none, but their mode names the bot.
pub fn opponent_in(game: &GameRecord, seat: usize) -> Option<String> {
    match game.details.seats.get(1 - seat) {
        Some(name) => (!name.is_empty()).then(|| name.to_string()),
        None => (game.mode.is_match() && !game.mode.is_for_two()).then(|| game.mode.summary().to_string()),
    }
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
            if game.finish != Finish::Left && game.wins[0] != game.wins[1] {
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
        game.wins = if finish == Finish::Won { [1, 0] } else { [0, 1] };
        game.details.seats = names.into_iter().map(|name| name.try_into().unwrap()).collect();
        (game.details.seat, game.details.rounds) = (0, vec![Round { winner: None, stats: stats.into() }]);
        game
    }

    #[test]
    fn someone_across_a_network_is_an_opponent_and_someone_at_the_same_keyboard_is_not() {
        let mut game = round(["me", "ann"], 0, 0, Finish::Won);
        (game.mode, game.details.seat) = (game.mode.with(&crate::profile::modes::OPPONENT, 0), 1);
        assert_eq!(opponent_in(&game, game.details.seat).as_deref(), Some("me"));
        game.details.seats.fill(Default::default());
        assert_eq!(opponent_in(&game, 0), None);
    }

    #[test]
    fn a_day_sums_the_players_own_rounds_from_whichever_seat_and_each_opponent_has_a_score() {
        let games = [
            round(["me", "ann"], 9, 30, Finish::Won),
            round(["bob", "me"], 9, 99, Finish::Won),
            round(["bob", "me"], 12, 99, Finish::Lost),
            round(["me", "bob"], 12, 40, Finish::Left),
            GameRecord { wins: [0; 2], ..round(["ann", "me"], 12, 99, Finish::Lost) },
        ];
        let mut records = crate::profile::records::Records::default();
        (0..).zip(&games).for_each(|(id, game)| _ = records.add(GameRecord { id, ..game.clone() }));
        assert_eq!(records.most_frequent_name(), Some("me"));
        let matches = Matches::of(games.iter().zip([0, 1, 1, 0, 1]));
        assert_eq!(Vec::from_iter(matches.days.iter().map(|(_, stats)| stats.apm())), [2000, 2000]);
        let scores = Vec::from_iter(matches.opponents.iter().map(|it| (it.name.as_str(), it.wins, it.losses)));
        assert_eq!(scores, [("bob", 1, 1), ("ann", 1, 0)]);
    }
}
