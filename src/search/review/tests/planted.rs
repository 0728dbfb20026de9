//! Known blunders, planted in the games of strong bots. Nothing here asks the review what a blunder is.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use super::assert_explained;
use crate::{
    profile::modes::Mode,
    rules::{
        Random,
        replay::{Replay, scripted},
        well::{Board, Event, Spin, WIDTH},
    },
    search::{
        bot::{Field, HANDLING, Move, Moves, Player, Rank, Request, Search, Situation},
        review::{EFFORT, Review},
    },
};

/// A blunder is planted at the first chance after this many pieces, and again as many later.
const PIECES_APART: usize = 12;
/// Above this height any blunder is likely to end the game.
const HIGHEST_STACK: usize = 13;
/// On a lower stack, the bots raise it by three rows at a time themselves.
const TOWER_BASE: usize = 8;
const RIVAL_RANK: u8 = 6;
const MAX_PIECES: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bot {
    /// Of the ladder. It plays for attack, even in a Sprint.
    Ranked(u8),
    /// It looks two pieces ahead for a low and even stack, and knows nothing of spins.
    Stacker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Blunder {
    /// Any drop that covers one or two cells, where the bot's covers none.
    Hole,
    /// The same with three cells or more, as by a lid on the well.
    Lid,
    /// The bot's own placement, a column to the side, if that covers a cell.
    Misdrop,
    /// The drop without a hole that makes the stack highest, if that adds three rows more than the bot's.
    Tower,
    /// The piece that would have cleared four lines, or two with a T-spin, is dropped elsewhere without a hole.
    Waste,
}

fn heights(board: &Board) -> [usize; WIDTH] {
    std::array::from_fn(|x| board.bits().iter().rposition(|row| row >> x & 1 != 0).map_or(0, |y| y + 1))
}

fn holes(board: &Board) -> usize {
    heights(board).iter().sum::<usize>() - board.bits().iter().map(|row| row.count_ones() as usize).sum::<usize>()
}

/// With the lines cleared.
fn after(mut board: Board, made: Move) -> (Board, u8) {
    board.place(made.placement);
    let lines = board.clear_rows(|_, _| {});
    (board, lines)
}

fn drops(situation: &Situation) -> Vec<Move> {
    let (mut drops, heights) = (Vec::new(), heights(&situation.board));
    situation.for_each_move(|found| drops.push(found));
    let is_open = |(x, y): (i8, i8)| y as usize >= heights[x as usize];
    drops.retain(|found| found.spin == Spin::None && found.placement.cells().into_iter().all(is_open));
    drops
}

impl Bot {
    fn choose(self, situation: &Situation, search: &mut Search) -> Option<Move> {
        let Self::Ranked(rank) = self else { return stack(situation) };
        let rank = Rank::numbered(rank);
        search.choose(situation, rank.question(situation.clone(), 1).effort, || false)
    }
}

fn stack(situation: &Situation) -> Option<Move> {
    let mess = |field: &Field| {
        let heights = field.0.map(|column| 64 - column.trailing_zeros());
        let volume: u32 = heights.iter().sum();
        let holes = volume - field.0.iter().map(|column| column.count_ones()).sum::<u32>();
        volume / 2 + 12 * holes + heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum::<u32>()
    };
    drops(situation).into_iter().min_by_key(|first| {
        let (mut field, mut least) = (Field::from(&situation.board), u32::MAX / 4);
        field.place(first.placement);
        let has_held = first.placement.piece != situation.active.piece;
        let next = situation.previews[usize::from(has_held && situation.held.is_none())];
        for piece in [Some(next), if has_held { Some(situation.active.piece) } else { situation.held }].iter().flatten()
        {
            Moves::from_spawn(&field, *piece).for_each_placement(|second| {
                let mut field = field;
                field.place(second);
                least = least.min(mess(&field));
            });
        }
        2 * least + mess(&field)
    })
}

impl Blunder {
    fn instead_of(self, good: Move, situation: &Situation, random: &mut Random) -> Option<Move> {
        let (board, (good_board, good_lines)) = (situation.board, after(situation.board, good));
        if holes(&good_board) > holes(&board) || board.height() > HIGHEST_STACK {
            return None;
        }
        let is_big_clear = good_lines == 4 || good_lines >= 2 && good.spin == Spin::Full;
        let mut drops = drops(situation);
        drops.retain(|&drop| {
            let ((left, lines), at) = (after(board, drop), drop.placement);
            let made = holes(&left).saturating_sub(holes(&board));
            let is_beside = at.rotation == good.placement.rotation && at.x.abs_diff(good.placement.x) == 1;
            let is_kind = match self {
                Self::Hole => (1..=2).contains(&made),
                Self::Lid => made >= 3,
                Self::Misdrop => made > 0 && is_beside,
                Self::Tower => {
                    made == 0 && left.height() >= good_board.height().max(board.height()).max(TOWER_BASE) + 3
                }
                Self::Waste => made == 0 && is_big_clear,
            };
            is_kind && lines == 0 && at.piece == good.placement.piece
        });
        match self {
            Self::Tower => drops.into_iter().min_by_key(|&drop| Reverse(after(board, drop).0.height())),
            _ => drops.get(random.below(drops.len().max(1))).copied(),
        }
    }
}

/// A game, and the index and kind of each blunder in it. The kinds take turns.
fn game(mode: Mode, bot: Bot, seed: u64, kinds: &[Blunder]) -> (Replay, Vec<(usize, Blunder)>) {
    let mut recorder = scripted::recording(mode, mode.setup(seed).handled(HANDLING));
    let mut players = [Player::external(), Player::synchronous(RIVAL_RANK, seed)];
    let (mut search, mut random) = (Search::default(), Random::new(seed));
    let (mut pieces, mut planted, mut meant) = (0, Vec::<(usize, Blunder)>::new(), None::<(Move, Blunder)>);
    while !recorder.arena().is_over() && pieces < MAX_PIECES {
        for (seat, player) in players.iter_mut().enumerate().take(recorder.arena().games().len()) {
            while let Some(input) = player.next_input(&recorder.arena().games()[seat], recorder.arena().tick()) {
                recorder.apply(seat, input);
            }
        }
        for event in recorder.take_events() {
            let (0, Event::Locked(lock)) = event else { continue };
            let made = meant.take().filter(|(bad, _)| bad.placement.sorted_cells() == lock.placement.sorted_cells());
            planted.extend(made.map(|(_, kind)| (pieces, kind)));
            pieces += 1;
        }
        if let Some(Request::Program(situation)) = players[0].take_request() {
            let good = bot.choose(&situation, &mut search);
            let is_due = pieces >= planted.last().map_or(0, |&(at, _)| at) + PIECES_APART;
            // Near the end of a Sprint, a hole may lie above the last line that is needed.
            let is_early = mode.is_match() || recorder.arena().games()[0].stats().lines + HIGHEST_STACK as u32 <= 40;
            // A kind that finds no chance gives way to the next.
            let waited = (pieces - planted.last().map_or(0, |&(at, _)| at)) / PIECES_APART;
            let kind = kinds.iter().cycle().nth(planted.len() + waited + seed as usize).filter(|_| is_due && is_early);
            meant = kind.and_then(|&kind| Some((kind.instead_of(good?, &situation, &mut random)?, kind)));
            players[0].answer(meant.map(|(bad, _)| bad).or(good));
        }
        recorder.advance_to(recorder.arena().tick() + 1);
    }
    (recorder.replay().clone(), planted)
}

/// Those that are marked, and all.
#[derive(Clone, Copy, Debug, Default)]
struct Share(usize, usize);

impl Share {
    fn add(&mut self, is_marked: bool) {
        (self.0, self.1) = (self.0 + usize::from(is_marked), self.1 + 1);
    }
}

/// Reviews a game with blunders and one without for each bot and seed, prints the figures and holds them to the goal.
fn trial(mode: Mode, bots: &[Bot], seeds: Range<u64>, effort: u32) {
    use Blunder::*;
    let kinds: &[_] = if mode.is_match() { &[Hole, Lid, Misdrop, Tower, Waste] } else { &[Hole, Lid, Misdrop, Tower] };
    let (mut found, mut clean, mut by_kind) = (Share::default(), Share::default(), BTreeMap::<_, Share>::new());
    for (&bot, seed) in bots.iter().flat_map(|bot| seeds.clone().map(move |seed| (bot, seed))) {
        let (replay, _) = game(mode, bot, seed, &[]);
        let notes = Review::of(&replay, 0, effort, |_| ()).unwrap().notes;
        notes.iter().for_each(assert_explained);
        notes.iter().for_each(|note| clean.add(note.is_costly));
        let (replay, planted) = game(mode, bot, seed, kinds);
        let notes = Review::of(&replay, 0, effort, |_| ()).unwrap().notes;
        notes.iter().for_each(assert_explained);
        for (index, kind) in planted {
            if !notes[index].is_costly {
                println!("missed: {kind:?} at piece {}, which lost {}", index + 1, notes[index].loss());
            }
            found.add(notes[index].is_costly);
            by_kind.entry(kind).or_default().add(notes[index].is_costly);
        }
        println!("{bot:?} {seed}: so far blunders {found:?}, clean pieces {clean:?}, {by_kind:?}");
    }
    assert!(found.1 >= 8 && 10 * found.0 >= 9 * found.1 && 50 * clean.0 <= clean.1);
}

#[test]
fn blunders_in_a_sprint_are_marked_and_clean_play_is_not() {
    trial(Mode::sprint(40), &[Bot::Stacker, Bot::Ranked(7)], 1..2, EFFORT / 4);
}

#[test]
fn blunders_in_a_match_are_marked_and_clean_play_is_not() {
    trial(Mode::league(RIVAL_RANK), &[Bot::Ranked(7)], 1..3, EFFORT / 4);
}

#[test]
#[ignore = "it takes minutes; docs/review.md has its figures"]
fn slow_trial_of_sprints() {
    trial(Mode::sprint(40), &[Bot::Stacker, Bot::Ranked(7), Bot::Ranked(8)], 200..204, EFFORT);
}

#[test]
#[ignore = "it takes minutes; docs/review.md has its figures"]
fn slow_trial_of_matches() {
    trial(Mode::league(RIVAL_RANK), &[6, 7, 8].map(Bot::Ranked), 200..203, EFFORT);
}
