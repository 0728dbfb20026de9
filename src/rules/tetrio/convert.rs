//! From a round's players to one of our replays, with a check against the file before and one of the replay after.

use super::{
    Error, FRAMES_A_SECOND, Kind,
    bag::Bags,
    engine::{self, Played, Reading},
    error::quoted,
    file::{Header, Player},
    options::{Options, ms_of, our_gravity},
};
use crate::rules::{
    replay::{Origin, Recorder, Replay},
    well::{
        Cue, Driver, Ending, Event, Goal, Input, LEAGUE, MAX_PREVIEWS, MAX_SEATS, Placement, Seat, Setup, Start, Tweaks,
    },
};

/// Whoever takes the game over gets this many more of TETR.IO's pieces, and then our own bags.
const SPARE_PIECES: usize = 70;
/// The file's own time is shown if it is within this of the last frame.
const TIME_SLACK_MS: f64 = 100.0;
/// The most that one misread spin is worth, in rows. Such a slip leaves no trace in the well if it cancels nothing.
const ATTACK_SLACK: u32 = 6;

pub fn round(header: &Header, number: usize, players: &[Player]) -> Result<Replay, Error> {
    let games = players.iter().map(|player| play(player, header)).collect::<Result<Vec<_>, _>>()?;
    let origin = Origin {
        mode: header.kind.mode_name().try_into().expect("modes have short names"),
        started_unix_s: header.unix_s.unwrap_or(0),
        serial: number as u32,
        ..Origin::default()
    };
    let mut recorder = Recorder::new(setup(header.kind, players, &games)?, origin);
    let mut locks: [Vec<(Placement, u8)>; MAX_SEATS] = Default::default();
    for (tick, seat, input) in script(players, &games) {
        recorder.advance_to(tick);
        recorder.apply(seat, input);
        for (seat, event) in recorder.take_events() {
            if let Event::Locked(lock) = event {
                locks[seat].push((lock.placement, lock.clear.lines));
            }
        }
    }
    for (seat, (player, played)) in players.iter().zip(&games).enumerate() {
        if locks[seat] != played.locks || *recorder.arena().games()[seat].board() != played.board {
            return Err(disagreement(player, "our well does not follow it".into()));
        }
        // It is all that Blitz is played for.
        let recorded = player.totals.score.filter(|_| header.kind == Kind::Blitz);
        if let Some(what) = difference("points", recorder.arena().games()[seat].stats().score as u32, recorded) {
            return Err(disagreement(player, what));
        }
    }
    Ok(recorder.replay().clone())
}

/// The first reading that agrees with the file. A final board outweighs a small difference in attack, which is mended.
fn play(player: &Player, header: &Header) -> Result<Played, Error> {
    let is_match = matches!(header.kind, Kind::League | Kind::Room);
    let recorded = if is_match { player.totals.garbage.attack } else { None };
    let (mut first_difference, mut second_best) = (None, None);
    for reading in [Reading::Plain, Reading::Triangle] {
        let played = engine::play(player, header.unix_s, reading)?;
        let in_well = difference_in_well(player, &played);
        let attack = difference("rows of attack", played.attack, recorded);
        match (&in_well, &attack) {
            (None, None) => return Ok(played),
            (None, Some(_)) if player.board.is_some() => second_best = second_best.or(with_attack(played, recorded)),
            _ => {}
        }
        first_difference = first_difference.or(in_well).or(attack);
    }
    second_best.ok_or_else(|| disagreement(player, first_difference.unwrap_or_default()))
}

/// Charges the difference to the last attacks, or without any to the last lock, so that the round's APM, APP and VS follow from the file's own total.
pub(super) fn with_attack(mut played: Played, recorded: Option<u32>) -> Option<Played> {
    let recorded = recorded.filter(|recorded| recorded.abs_diff(played.attack) <= ATTACK_SLACK)?;
    for (_, input) in played.script.iter_mut().rev() {
        if let Input::Cue(Cue::Lock(lock)) = input
            && (lock.attack > 0 || played.attack == 0)
        {
            let others = played.attack.checked_sub(lock.attack.into())?;
            lock.attack = recorded.saturating_sub(others).try_into().ok()?;
            played.attack = others + u32::from(lock.attack);
        }
    }
    (played.attack == recorded).then_some(played)
}

fn difference_in_well(Player { totals, board, .. }: &Player, played: &Played) -> Option<String> {
    // Neither a key in the very frame of the end nor an initial hold is known to count.
    let holds = totals.holds.filter(|holds| holds.abs_diff(played.holds) > 1 + played.initial_holds);
    difference("pieces", played.locks.len() as u32, Some(totals.pieces))
        .or_else(|| difference("lines", played.lines, Some(totals.lines)))
        .or_else(|| difference("holds", played.holds, holds))
        .or_else(|| match board {
            Some(board) => (*board != played.board).then(|| "another final board".into()),
            None => difference("rows of garbage cleared", played.garbage_cleared, totals.garbage.cleared),
        })
}

fn difference(what: &str, played: u32, recorded: Option<u32>) -> Option<String> {
    recorded.filter(|&recorded| recorded != played).map(|recorded| format!("{played} {what} instead of {recorded}"))
}

fn disagreement(player: &Player, what: String) -> Error {
    Error::Disagrees { name: if player.name.is_empty() { "a player".into() } else { quoted(&player.name) }, what }
}

/// Under our League rules, whose pieces spawn where TETR.IO's do.
fn setup(kind: Kind, players: &[Player], games: &[Played]) -> Result<Setup, Error> {
    let options = &players[0].options;
    let count = games.iter().map(|played| played.dealt).max().unwrap_or(0) + SPARE_PIECES;
    let queue = Bags::new(options).first(count).to_vec();
    if players.iter().any(|player| Bags::new(&player.options).first(count) != queue) {
        return Err(Error::Rule("other pieces for each player".into()));
    }
    let goal = match options.objective_type.as_str() {
        _ if players.len() > 1 => Goal::Rounds(1),
        "lines" if options.objective_count >= 1.0 => Goal::Lines(options.objective_count as u16),
        "timed" if options.objective_time >= 1.0 => Goal::TimeMs(options.objective_time as u32),
        _ => Goal::Endless,
    };
    let seat = |player: &Player| Seat {
        name: player.name,
        driver: Driver::Imported { pieces_a_minute: pieces_a_minute(player) },
        handling: player.options.handling.ours(player.options.kicks().unwrap_or_default()),
    };
    Ok(Setup {
        rules: &LEAGUE,
        start: Start { seed: options.seed.unsigned_abs(), queue, ..Start::default() },
        seats: players.iter().map(seat).collect(),
        tweaks: if kind == Kind::League { Tweaks::default() } else { tweaks(options) },
        is_scripted: true,
        ..Setup::new(goal)
    })
}

fn pieces_a_minute(player: &Player) -> u16 {
    let minutes = f64::from(player.last_frame) / f64::from(60 * FRAMES_A_SECOND);
    (f64::from(player.totals.pieces) / minutes) as u16
}

fn tweaks(options: &Options) -> Tweaks {
    Tweaks {
        gravity: Some([our_gravity(options.g), 0]),
        has_hold: (!options.display_hold).then_some(false),
        previews: (options.nextcount < MAX_PREVIEWS as u32).then_some(options.nextcount as u8),
        ..Tweaks::default()
    }
}

/// Both players' inputs in order, each with its tick and seat, and then the end.
fn script(players: &[Player], games: &[Played]) -> Vec<(u32, usize, Input)> {
    let seated = games
        .iter()
        .enumerate()
        .flat_map(|(seat, played)| played.script.iter().map(move |&(tick, input)| (tick, seat, input)));
    let mut script: Vec<_> = seated.collect();
    script.sort_by_key(|&(tick, ..)| tick);

    // Each player's game runs until the news of the other's end arrives, so the round ends with the later one.
    let end_ms = |player: &Player| {
        let last_ms = ms_of(player.last_frame.into());
        player.totals.time_ms.filter(|ms| (ms - last_ms).abs() <= TIME_SLACK_MS).unwrap_or(last_ms).round() as u32
    };
    let end = players.iter().map(end_ms).chain(script.last().map(|&(tick, ..)| tick)).max().unwrap_or(0);
    let has_won = |player: &Player| player.ending == Ending::Finished;
    let (seat, input) = match players {
        [first, second] if has_won(first) == has_won(second) => (0, Input::Draw),
        [first, second] if has_won(first) => (1, Input::Cue(Cue::End(second.ending))),
        _ => (0, Input::Cue(Cue::End(players[0].ending))),
    };
    script.push((end, seat, input));
    script
}
