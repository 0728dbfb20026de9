use std::collections::{BTreeSet, HashSet};

use super::{
    reach::{Columns, Flood, Graph},
    *,
};
use crate::{
    rules::{
        Random,
        pit::{Cell, Piece, Set, Setup, Stack},
    },
    search::bot::HANDLING,
};

fn cells(pose: Pose) -> Vec<Cell> {
    pose.cells().collect()
}

/// One pose at a time, by the game's own moves.
fn plain_landings(stack: &Stack, from: Pose) -> BTreeSet<Vec<Cell>> {
    let (mut seen, mut waiting) = (HashSet::from([from]), vec![from]);
    while let Some(pose) = waiting.pop() {
        let shifts = Shift::ALL.map(|shift| stack.shifted(pose, shift));
        let turns = Turn::ALL.map(|turn| stack.turned(pose, turn));
        waiting.extend(
            shifts.into_iter().chain(turns).chain([stack.lowered(pose)]).flatten().filter(|&to| seen.insert(to)),
        );
    }
    seen.into_iter().filter(|&pose| stack.lowered(pose).is_none()).map(cells).collect()
}

#[test]
fn every_landing_is_found_once_and_has_a_route() {
    let mut random = Random::new(3);
    let (mut flood, mut tucks) = (Flood::default(), 0);
    for size in ["3x3x6", "3x3x18", "4x3x7", "3x5x8", "7x6x6"].map(|size| size.parse().unwrap()) {
        let pieces: Vec<Piece> = Set::Extended.pieces(size).collect();
        let mut stack = Stack::new(size);
        for _ in 0..25 {
            let from = Pose::spawn(pieces[random.below(pieces.len())], size);
            let found: Vec<_> = flood.landings(&Graph::new(from.piece, size), &Columns::of(&stack), from).collect();
            if !stack.fits(from) {
                assert_eq!(found, []);
                stack = Stack::new(size);
                continue;
            }
            let wanted = plain_landings(&stack, from);
            assert_eq!((found.len(), found.iter().copied().map(cells).collect()), (wanted.len(), wanted));
            // Careless play makes overhangs.
            let to = found[random.below(found.len())];
            let steps = route(&stack, from, to);
            let mut game = Game::new(Setup { stack, queue: vec![from.piece], ..Setup::new(size, Set::Extended) });
            steps.iter().for_each(|(step, _)| step.make(&mut game));
            tucks += steps.iter().filter(|(step, _)| matches!(step, Move::Down | Move::Sonic)).count();
            stack.lock(to);
            assert_eq!(game.stack(), &stack);
        }
    }
    assert!(tucks > 3, "{tucks}");
}

#[test]
fn it_slides_under_a_ledge_to_clear_a_layer() {
    for (size, layers) in [("3x3x6", ["X../.../...", "..X/XXX/XXX"]), ("4x3x6", ["X.../..../....", "..XX/XXXX/XXXX"])] {
        let size = size.parse().unwrap();
        let stack = Stack::from_text(size, &layers).unwrap();
        let to = Search::new(size, Set::Flat).choose(&stack, Pose::spawn("I2".parse().unwrap(), size)).unwrap();
        assert_eq!(cells(to), [[0, 2, 0], [1, 2, 0]]);
    }
}

#[test]
fn it_outlasts_a_beginner_with_every_set() {
    for (size, set) in
        [("3x3x6", Set::Flat), ("3x3x6", Set::Basic), ("3x3x18", Set::Extended), ("5x4x8", Set::Extended)]
    {
        let mut game = Game::new(Setup::new(size.parse().unwrap(), set));
        let mut search = Search::new(game.setup().size(), set);
        while let Some(from) = game.active().filter(|_| game.stats().cubes < 120) {
            let to = search.choose(game.stack(), from).unwrap();
            route(game.stack(), from, to).iter().for_each(|(step, _)| step.make(&mut game));
        }
        assert!(!game.is_over(), "{size} {set}: {} cubes", game.stats().cubes);
    }
}

#[test]
fn its_keys_place_each_piece_where_it_meant_to() {
    let size = "3x3x10".parse().unwrap();
    let (stack, queue) =
        (Stack::from_text(size, &["X../.../...", "..X/XXX/XXX"]).unwrap(), vec!["I2".parse().unwrap()]);
    let setup = Setup { handling: HANDLING, countdown_ms: 100, stack, queue, ..Setup::new(size, Set::Flat) };
    let (mut live, mut instant) = (Game::new(setup.clone()), Game::new(setup.clone()));
    let (mut player, mut search) = (Player::synchronous(), Search::new(setup.size(), setup.set));
    let mut soft_drops = 0;
    while live.locks() < 40 {
        while let Some(input) = player.next_input(&live) {
            soft_drops += usize::from(input == crate::rules::pit::Input::Press(Action::SoftDrop));
            live.apply(input);
        }
        if live.locks() > instant.locks() {
            let from = instant.active().unwrap();
            let to = search.choose(instant.stack(), from).unwrap();
            route(instant.stack(), from, to).iter().for_each(|(step, _)| step.make(&mut instant));
            assert_eq!(live.stack(), instant.stack());
        }
        live.advance_to(live.tick() + 1);
        assert!(!live.is_over() && live.tick() < 600_000);
    }
    assert!(soft_drops > 0);
}

#[test]
fn a_planner_follows_a_change_of_pit() {
    let mut planner = Planner::default();
    let mut plan = |setup| planner.plan(&Question::about(&Game::new(setup)).unwrap());
    assert!(!plan(Setup::new("3x3x10".parse().unwrap(), Set::Flat)).is_empty());
    let wide = Setup::new("4x3x6".parse().unwrap(), Set::Flat);
    let stack = Stack::from_text(wide.size(), &["XXX./XXX./XXX."]).unwrap();
    let steps = plan(Setup { stack, queue: vec!["I3".parse().unwrap()], ..wide });
    assert_eq!(cells(steps.last().unwrap().1), [[3, 0, 0], [3, 1, 0], [3, 2, 0]]);
}

#[test]
fn an_answer_that_gravity_has_overtaken_is_not_played() {
    let mut game =
        crate::rules::pit::Game::new(Setup { countdown_ms: 0, ..Setup::new("5x5x12".parse().unwrap(), Set::Flat) });
    let (mut player, mut planner) = (Player::default(), Planner::default());
    assert_eq!(player.next_input(&game), None);
    let stale = player.take_question().unwrap();
    while game.active() == Some(stale.from) {
        game.advance_to(game.tick() + 1);
    }
    assert_eq!(player.next_input(&game), None);
    player.answer(planner.plan(&stale));
    assert_eq!(player.next_input(&game), None);

    let fresh = player.take_question().unwrap();
    player.answer(planner.plan(&fresh));
    assert!(player.next_input(&game).is_some());
}
