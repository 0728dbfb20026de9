use super::*;
use crate::{
    rules::{
        replay::Replay,
        well::{Chain, GUIDELINE, Piece, Spin},
    },
    search::{review::Review, trainer::Miss},
};

/// Dropped unturned, this many columns from where they appear.
fn drops(mut board: Board, pieces: &[(Piece, i8)]) -> Vec<Move> {
    let drop = |&(piece, dx): &(Piece, i8)| {
        let placement = board.dropped(GUIDELINE.spawn(piece).moved(dx, 0));
        board.place(placement);
        board.clear_rows(|_, _| ());
        Move { placement, spin: Spin::None }
    };
    pieces.iter().map(drop).collect()
}

/// The verdict on `played`, if it has one, where the bot played `bots` and the player `own`.
fn judged(reason: Reason, rows: &[&str], [bots, own, played]: [&[(Piece, i8)]; 3]) -> Option<Result<(), Miss>> {
    let board = Board::from_text(rows).unwrap();
    let par = Par::between(reason, &board, Chain::default(), &drops(board, bots), &drops(board, own)).unwrap();
    let mut position = Position::new(board, None, bots.iter().map(|it| it.0).collect(), Aim::Par(par));
    for Move { placement, spin } in drops(board, played) {
        match position.play(Played { placement, spin, is_fault: false }) {
            Ok(Some(next)) => position = next,
            ending => return Some(ending.map(drop)),
        }
    }
    None
}

#[test]
fn any_placements_that_leave_no_hole_meet_the_par() {
    use Piece::{I, O};
    let judge = |played| judged(Reason::Holes, &["X........."], [&[(O, 4), (I, 0)], &[(O, -4), (I, 0)], played]);
    assert_eq!(judge(&[(I, 3), (O, -2)]), Some(Ok(())));
    assert_eq!(judge(&[(O, 0)]), None);
    assert_eq!(judge(&[(O, 0), (I, 0)]), Some(Err(Miss::OverPar)));
}

#[test]
fn lines_count_as_soon_as_they_are_made_but_not_at_the_price_of_a_hole() {
    use Piece::{I, O};
    let rows = ["X.........", "XXXXXXXX..", "XXXXXXXX.."];
    let judge = |played| judged(Reason::Lines, &rows, [&[(O, 4), (I, 0)], &[(O, 2), (I, -1)], played]);
    assert_eq!(judge(&[(O, 4)]), Some(Ok(())));
    assert_eq!(judge(&[(I, -3), (O, 4)]), Some(Err(Miss::NewHole)));
}

#[test]
fn there_is_no_par_where_the_player_did_as_well() {
    let (board, moves) = (Board::default(), |dx| drops(Board::default(), &[(Piece::O, dx)]));
    assert_eq!(Par::between(Reason::Height, &board, Chain::default(), &moves(0), &moves(4)), None);
}

#[test]
fn habits_are_ranked_by_cost_and_each_deal_is_won_by_the_way_that_it_shows() {
    let replay = Replay::decode(include_bytes!("../../../tests/samples/marathon-v1.t3r")).unwrap();
    let mut notes = Review::of(&replay, 0, 2000, |_| ()).unwrap().notes;
    notes.iter_mut().for_each(|note| note.faults = 0);
    for (faults, place) in [(1, MAX_HABITS.min(costliest(&notes).len())), (10_000, 0)] {
        notes[1].faults = faults;
        let keys = costliest(&notes).iter().position(|habit| habit.kind == Kind::WastedKeys);
        assert_eq!(keys.unwrap_or(MAX_HABITS), place);
    }
    notes.iter_mut().flat_map(|note| &mut note.verdict).for_each(|verdict| verdict.loss = 1e6);
    let habits = costliest(&notes);
    assert_eq!(habits[1].cost, MAX_COST * habits[1].moments.len() as f32);
    assert!((2..=MAX_HABITS).contains(&habits.len()) && habits[0].moments == [1], "{habits:?}");
    for habit in habits {
        let deals: Vec<_> =
            habit.moments.iter().filter_map(|&index| habit.kind.deal(&notes[index], Turning::default())).collect();
        assert!(!deals.is_empty(), "{habit:?}");
        for Deal { position, outlook, .. } in deals {
            let Outlook::Possible(way) = outlook else { panic!("{outlook:?}") };
            let end = way.into_iter().try_fold(Some(position), |position, placement| {
                let position = position.expect("the way ends with the aim");
                let spin = reached(&position.board, placement, position.turning).unwrap().spin;
                position.play(Played { placement, spin, is_fault: false })
            });
            assert_eq!(end, Ok(None));
        }
    }
}

#[test]
fn a_moment_under_waiting_garbage_is_won_by_the_bots_line_and_lost_by_the_players() {
    let replay = Replay::decode(include_bytes!("../../../tests/samples/imported-v2.t3r")).unwrap();
    let notes = [0, 1].map(|seat| Review::of(&replay, seat, 2000, |_| ()).unwrap().notes).concat();
    let mut dealt = 0;
    for note in notes.iter().filter(|note| note.context.waiting_rows > 0) {
        let Some(Deal { position, .. }) = better_outcome(note, Turning::default()) else { continue };
        let wins = |line| {
            let mut now = position.clone();
            for Move { placement, spin } in moves_of(line, position.turning) {
                match now.play(Played { placement, spin, is_fault: false }) {
                    Ok(Some(next)) => now = next,
                    ending => return ending.is_ok(),
                }
            }
            false
        };
        let explanation = note.explanation.as_ref().unwrap();
        assert_eq!([&explanation.bots, &explanation.own].map(wins), [true, false], "{note:?}");
        dealt += 1;
    }
    assert!(dealt > 0);
}
