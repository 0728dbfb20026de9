//! Drills of several bags: the openers, and those that diagrams draw.

use super::*;
use crate::search::{
    bot::Turning,
    trainer::{
        course::Branch,
        openers::{Followed, Opener},
    },
};

const DT: [&str; 5] = ["....T.....", "...TTTI...", "....SSIZZ.", "OO.SSLIJZZ", "OO.LLLIJJJ"];

fn opener(id: &str) -> &'static Opener {
    OPENERS.iter().find(|opener| opener.id == id).unwrap()
}

/// The search's own way through all the stages.
fn way_through(mut position: Position) -> Vec<Placement> {
    let mut all = Vec::new();
    loop {
        let Outlook::Possible(way) = position.outlook(&Progress::default()) else { panic!("{position:?}") };
        for placement in way {
            all.push(placement);
            let spin = if placement.piece == Piece::T { Spin::Full } else { Spin::None };
            let Some(next) = position.play(Played { placement, spin, is_fault: false }).unwrap() else { return all };
            position = next;
        }
    }
}

/// With the first bag's spare piece in hold, and no look at the third.
fn second_bag(opener: &Opener, bag: &[Piece]) -> Position {
    let first = opener.position(Side::Plain, Vec::new(), true).shapes[0];
    let spare = Piece::ALL.into_iter().filter(|&piece| !cells(&first).any(|(.., cell)| cell == Cell::Block(piece)));
    let start = opener.course(Side::Plain, &Vec::from_iter(spare.chain(bag.iter().copied())));
    Position { board: Branch::of(&first).outcome(), stages: start.stages[..2].into(), ..start }.entering(1).unwrap()
}

#[test]
fn every_order_of_a_second_bag_has_a_branch() {
    let bags = orders(&Piece::ALL);
    std::thread::scope(|scope| {
        for opener in OPENERS.iter().filter(|opener| !opener.branches.is_empty()) {
            scope.spawn(|| {
                let start = second_bag(opener, &[]);
                assert_eq!(start.shapes.len(), opener.branches.len(), "{}", opener.name);
                let with = |bag: &[Piece]| Position { pieces: [&start.pieces, bag].concat(), ..start.clone() };
                assert_eq!(bags.iter().find(|bag| !is_possible(&with(bag))), None, "{}", opener.name);
            });
        }
    });
}

#[test]
fn the_perfect_clear_opener_is_finished_as_often_as_is_known() {
    let starts = HashSet::<_>::from_iter(orders(&Piece::ALL).into_iter().map(|bag| bag[..4].to_vec()));
    assert_eq!(starts.iter().filter(|bag| is_possible(&second_bag(opener("opener/pco"), bag))).count(), 711);
}

/// By default a sample of the third bags, since each takes a search.
#[test]
fn every_branch_leaves_its_t_spin_to_the_third_bag() {
    let step = if std::env::var_os("ALL_BAGS").is_some() { 1 } else { 251 };
    for opener in OPENERS.iter().filter(|opener| opener.bags() == 3) {
        for rows in opener.branches {
            let (board, aim) = (Branch::of(&drawn(rows)).outcome(), opener.finish.unwrap());
            let fails = |bag: &Vec<Piece>| !is_possible(&Position::new(board, None, bag.clone(), aim));
            assert_eq!(orders(&Piece::ALL).into_iter().step_by(step).find(fails), None, "{rows:?}");
        }
    }
}

#[test]
fn with_either_side_allowed_no_side_is_a_dead_end() {
    let (drill, pco) = (built_in("opener/pco").facing(Side::Either), opener("opener/pco"));
    for seed in 0..60 {
        let pieces = deal(&drill, &Tallies::default(), seed).position.pieces;
        for side in [Side::Plain, Side::Mirrored] {
            assert_eq!(is_possible(&pco.position(side, pieces.clone(), true)), is_possible(&pco.course(side, &pieces)));
        }
    }
}

#[test]
fn placements_are_known_as_their_opener_for_as_long_as_they_keep_to_it() {
    for (opener, side) in OPENERS.iter().flat_map(|opener| [(opener, Side::Plain), (opener, Side::Mirrored)]) {
        let way = way_through(deal(&built_in(opener.id).facing(side), &Tallies::default(), 1).position);
        let stray = Placement { piece: Piece::O, rotation: Rotation::North, x: 0, y: 15 };
        let followed = |count| opener_followed(&[&way[..count], &[stray; 9]].concat());
        assert_eq!(followed(way.len()), Some(Followed { name: opener.name, placements: way.len() }));
        assert_eq!(followed(5), None);
        if opener.id == "opener/dt-cannon" {
            assert_eq!([10, way.len() - 1].map(|count| followed(count).unwrap().placements), [10, 14]);
        }
    }
}

fn plan_of(pictures: &[&[&str]]) -> Option<Position> {
    start_of(&Vec::from_iter(pictures.iter().map(|rows| Page::of(drawn(rows)))))
}

#[test]
fn pictures_of_bags_become_stages_and_those_on_one_stack_its_branches() {
    let floating = [&["....ZJ.LS.", "...ZZJ.LSS", "...ZJJ.LLS", ".........."][..], &DT].concat();
    let (branches, stray) = (opener("opener/dt-cannon").branches, ["IIII......"]);
    let start = plan_of(&[&floating, &stray, branches[0], branches[1]]).unwrap();
    assert_eq!((start.stages.len(), &start.shapes[..]), (2, &[drawn(&DT)][..]));
    let second = Position { board: drawn(&DT), ..start.clone() }.entering(1).unwrap();
    assert_eq!((second.shapes.len(), second.aim), (2, Aim::BuildAndSpin(2)));
    assert!(start.pieces.len() > 14 && way_through(start).len() == 14, "bags are dealt, and not the pictures' order");

    let coloured = ["OO........", "OO........", "IIII......"];
    assert_eq!(way_through(plan_of(&[&stray, &coloured]).unwrap()).len(), 2, "the first bag need not turn grey");
    let clears = plan_of(&[&["XXXXXXOOOO"; 2], &["XXXXXXJJJJ", "XXXXXXJJJJ"], &["XXXXXXIIII"; 2]]).unwrap();
    let fillings = plan_of(&[&DT, opener("opener/dt-cannon").shapes[1]]).unwrap();
    assert_eq!([clears, fillings].map(|it| (it.stages.len(), it.shapes.len())), [(1, 3), (1, 2)]);
    assert!(plan_of(&[&floating]).is_none() && plan_of(&[&DT, &["X........X"]]).is_none());
}

#[test]
fn what_floats_is_no_part_of_a_shape() {
    let board = drawn(&["IIII......", "..........", "J.....OO..", "J.....OO..", "JJ........", "XXXX......"]);
    let shape = Sketch::to_build(&[Page::of(board)], 0).unwrap().board;
    assert_eq!(shape.to_text(), ["J.........", "J.........", "JJ........", "XXXX......"]);
}

#[test]
fn the_search_turns_pieces_as_the_player_can() {
    // Only a half turn gets the J under the roof.
    let sketch =
        Sketch { board: drawn(&["XXXXJ.XXXX", "XXXXJXXXXX", "XXXJJXXXXX"]), aim: Aim::Build, ..Sketch::default() };
    let can_be_done = |half_turns| {
        let dealer = Drill::of_sketch("", "", sketch.clone()).dealer(&Tallies::default(), 0);
        let dealt = dealer.turning(Turning { half_turns, ..Turning::PLAIN }).deal(&Progress::default());
        dealt.unwrap().outlook != Outlook::Impossible
    };
    assert_eq!([false, true].map(can_be_done), [false, true]);
}

fn start_of(pages: &[Page]) -> Option<Position> {
    let plan = plan::Plan::of(&pages_to_build(pages), Turning::PLAIN, &Progress::default())?;
    Some(plan.deal(Turning::PLAIN, &mut Random::new(3), &Progress::default()).position)
}

#[test]
fn a_branch_that_leads_nowhere_is_left_out_of_any_bag() {
    let (first, dead_end) = (["IIII......"], ["OO........", "OO........", "XXXX......"]);
    let start = plan_of(&[&first, &dead_end, &["XXXXIIII.."], &["........OO", "XXXXXXXXOO"]]).unwrap();
    let second = Position { board: drawn(&first), ..start }.entering(1).unwrap();
    assert_eq!((second.stages.len(), second.shapes), (3, vec![drawn(&["....IIII.."])]));
}

#[test]
fn a_played_t_must_spin_only_if_it_does_in_the_diagram() {
    let stack = drawn(&["XXX...XX..", "XXXX.XXX.."]);
    let t = stack.dropped(Placement { piece: Piece::T, rotation: Rotation::South, x: 3, y: 20 });
    let [roof, o] = [(Piece::I, 0), (Piece::O, 8)].map(|(piece, x)| dropped(&stack, piece, x).placement);
    let aims =
        [vec![t, roof, o, o], vec![roof, o, t, o]].map(|way| start_of(&diagram::played(stack, way)).unwrap().aim);
    assert_eq!(aims, [Aim::Build, Aim::BuildAndSpin(2)]);
}

#[test]
fn perfect_clears_from_an_empty_board_are_branches() {
    let start = plan_of(&[&["OOOOOOOOOO"; 2], &["IIIIIIIIOO"; 2], &["OOIIIIIIII"; 2]]).unwrap();
    assert_eq!((start.stages.len(), start.shapes.len()), (1, 3));
}

#[test]
fn the_first_pages_piece_belongs_to_the_bag_in_its_field() {
    let six = drawn(&["......I...", "....SSIZZ.", "OO.SSLIJZZ", "OO.LLLIJJJ"]);
    let first = diagram::played(six, vec![dropped(&six, Piece::T, 3).placement]).remove(0);
    let start = start_of(&[first, Page::of(drawn(opener("opener/dt-cannon").branches[0]))]).unwrap();
    assert_eq!((start.board.height(), start.stages.len(), start.shapes), (0, 2, vec![drawn(&DT)]));
}

#[test]
fn playing_on_finishes_the_bag_that_the_deal_began() {
    for id in ["perfect-clear/5", "perfect-clear/7", "perfect-clear/first-setup"] {
        let mut attempt = Attempt::new(deal(&built_in(id), &Tallies::default(), 1));
        let dealt = attempt.first().pieces.clone();
        for placement in way_through(attempt.first().clone()) {
            attempt.play(Played { placement, spin: Spin::None, is_fault: false });
        }
        attempt.play_on(&mut Random::new(0));
        let queue = [&dealt[dealt.len() - 4..], &attempt.position().pieces[dealt.len() - attempt.placed()..]].concat();
        assert!(queue.chunks(7).all(|bag| Piece::ALL.iter().all(|it| bag.contains(it))), "{id}");
    }
}
