mod planted;

use super::*;
use crate::{
    profile::modes::Mode,
    rules::{
        replay::{Recorder, scripted},
        well::{Action, Arena, Event, Input, Setup, Turn},
    },
    search::bot::Flaw,
};

/// Enough to see a Tetris, and quick without optimisation.
const GLANCE: u32 = 600;

fn zen_on(board: &[&str], queue: &[Piece]) -> Recorder {
    let mode = Mode::zen(0);
    scripted::recording(mode, mode.setup(1).on(Board::from_text(board).unwrap()).dealing(queue))
}

/// Each key is down for its time.
fn play(recorder: &mut Recorder, keys: &[(Action, u32)]) {
    for &(action, ms) in keys {
        recorder.apply(0, Input::Press(action));
        recorder.advance_to(recorder.arena().tick() + ms);
        recorder.apply(0, Input::Release(action));
    }
}

fn reviewed(replay: &Replay) -> Review {
    Review::of(replay, 0, GLANCE, |_| ()).unwrap()
}

/// A mark, and nothing else, has two lines that can be played from its board, and the bot's is better by its reason.
fn assert_explained(note: &Note) {
    assert_eq!(note.is_costly, note.explanation.is_some());
    let Some(Explanation { reason, bots, own }) = note.explanation.as_deref() else { return };
    let Verdict { best, flaw, .. } = note.verdict.unwrap();
    assert!(flaw != Some(Flaw::Queue) && bots.steps.len() == own.steps.len());
    for (line, first) in [(bots, best), (own, note.placement)] {
        let mut board = note.board;
        for step in &line.steps {
            assert!(
                step.board == board && board.fits(step.placement) && board.dropped(step.placement) == step.placement
            );
            board.place(step.placement);
            board.clear_rows(|_, _| {});
        }
        assert_eq!((line.steps[0].placement, line.end), (first, board));
    }
    let is_gain = matches!(reason, Reason::Attack | Reason::Lines | Reason::Chain);
    let order = bots.outcome.figure(*reason).cmp(&own.outcome.figure(*reason));
    assert!(if is_gain { order.is_gt() } else { order.is_lt() }, "{reason:?}");
}

#[test]
fn the_keys_since_the_hold_stand_beside_the_fewest() {
    use Action::*;
    let mut recorder = zen_on(&[], &[Piece::T, Piece::O, Piece::I]);
    play(&mut recorder, &[(Right, 9), (Hold, 9), (Left, 9), (Left, 9), (Left, 9), (Left, 9), (HardDrop, 9)]);
    play(&mut recorder, &[(Right, 900), (HardDrop, 9)]);
    let [first, second] = &notes(recorder.replay(), 0).unwrap()[..] else { panic!("two pieces were placed") };
    assert_eq!((first.at_ms, first.placement.piece, first.queue[0], first.faults), (54, Piece::O, Piece::T, 3));
    assert_eq!((&first.keys[..], &first.fewest_keys[..]), (&[Stroke::Tap(-1); 4][..], &[Stroke::Slide(-1)][..]));
    assert_eq!((&second.keys[..], second.faults, second.held), (&[Stroke::Slide(1)][..], 0, Some(Piece::T)));
}

#[test]
fn a_spin_has_its_fewest_keys_too() {
    use Action::*;
    let mut recorder = zen_on(&["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], &[Piece::T, Piece::O]);
    play(&mut recorder, &[(Left, 9), (Right, 9), (Clockwise, 9), (SoftDrop, 1200), (Clockwise, 9), (HardDrop, 9)]);
    let turn = Stroke::Turn(Turn::Clockwise);
    assert_eq!(notes(recorder.replay(), 0).unwrap()[0].fewest_keys, [turn, Stroke::SoftDrop, turn]);
}

#[test]
fn covering_the_well_is_costly_and_the_tetris_that_follows_the_undo_is_not() {
    let mut recorder = zen_on(&["XXXXX.XXXX"; 4], &[Piece::I, Piece::O, Piece::S, Piece::Z, Piece::O, Piece::S]);
    play(&mut recorder, &[(Action::HardDrop, 9)]);
    recorder.apply(0, Input::Undo);
    play(&mut recorder, &[(Action::Clockwise, 9), (Action::HardDrop, 9)]);
    let [blunder, tetris] = &reviewed(recorder.replay()).notes[..] else { panic!("two pieces were placed") };
    assert_eq!(blunder.verdict.unwrap().best.sorted_cells(), tetris.placement.sorted_cells());
    assert!(blunder.is_costly && blunder.loss() > 5.0, "{}", blunder.loss());
    assert_eq!((tetris.is_costly, tetris.loss(), tetris.board), (false, 0.0, blunder.board));
}

#[test]
fn of_thirty_careless_pieces_only_the_worst_six_are_marked() {
    let mut recorder = zen_on(&[], &Piece::ALL.repeat(6));
    play(&mut recorder, &[(Action::HardDrop, 9); 30]);
    let (mut explained, mut review) = (Vec::new(), Review::default());
    let absorb = |finding| {
        if let Finding::Verdict(verdict, Some(explanation)) = &finding {
            explained.push((review.judged, explanation.reason, verdict.loss));
        }
        review.absorb(finding);
        review.notes.iter().for_each(assert_explained);
    };
    analyse(recorder.replay(), 0, GLANCE, &Progress::default(), absorb).unwrap();
    let faults = explained.chunk_by(|a, b| b.0 - a.0 <= 2 && a.1 == b.1 && a.1 != Reason::Holes);
    let mut losses = Vec::from_iter(faults.map(|run| run.iter().map(|it| it.2).fold(0.0, f32::max)));
    let mut marked = Vec::from_iter(review.notes.iter().filter(|note| note.is_costly).map(Note::loss));
    [&mut losses, &mut marked].into_iter().for_each(|losses| losses.sort_by(|a, b| b.total_cmp(a)));
    assert!(losses.len() > 6, "{explained:?}");
    assert_eq!(marked, losses[..6]);
}

/// The verdict on the first piece, after these taps and a hard drop.
fn verdict_on(mode: Mode, board: &[&str], queue: &[Piece], taps: &[Action]) -> Note {
    let mut recorder = scripted::recording(mode, mode.setup(1).on(Board::from_text(board).unwrap()).dealing(queue));
    taps.iter().chain([&Action::HardDrop]).for_each(|&action| play(&mut recorder, &[(action, 9)]));
    reviewed(recorder.replay()).notes.remove(0)
}

#[test]
fn a_racer_is_not_blamed_for_clearing_a_slot_without_a_spin() {
    use {Action::*, Piece::*};
    let (board, queue) = (["XXX.......", "XXXXXXX...", "XXXXXXXX.X"], [T, O, L, J, S, Z, O]);
    let taps = [HalfTurn, Right, Right, Right, Right];
    assert!(!verdict_on(Mode::sprint(40), &board, &queue, &taps).is_costly);
    let slot = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"];
    let wasted = verdict_on(Mode::MARATHON, &slot, &queue, &[Right; 4]);
    assert_eq!((wasted.is_costly, wasted.verdict.unwrap().flaw), (true, Some(Flaw::MissedSpin)));
}

#[test]
fn in_a_race_a_hole_is_costly_and_so_is_burying_the_next_one_to_dig() {
    use {Action::*, Piece::*};
    let queue = [O, L, J, T, S, Z, O];
    let flaw = |note: Note| note.verdict.unwrap().flaw.filter(|_| note.is_costly);
    assert_eq!(flaw(verdict_on(Mode::sprint(40), &["XXXX.XXX..", "XXXX.XXXX."], &queue, &[])), Some(Flaw::Holes(2)));
    let dig = ["XX........", ".XXXXXXXXX", "XXXXX.XXXX"];
    assert_eq!(flaw(verdict_on(Mode::sprint(40), &dig, &queue, &[Left; 4])), Some(Flaw::BuriedHole));
}

#[test]
fn in_classic_the_bot_neither_holds_nor_kicks() {
    let classic = Mode::find("classic", &[]).unwrap();
    // With kicks, the T would go into this slot for three lines.
    let board = Board::from_text(&["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"]).unwrap();
    let best = |setup: Setup| {
        let mut recorder = scripted::recording(classic, setup.on(board).dealing(&[Piece::T, Piece::I, Piece::O]));
        play(&mut recorder, &[(Action::HardDrop, 9)]);
        reviewed(recorder.replay()).notes[0].verdict.unwrap().best
    };
    assert_eq!(best(Mode::MARATHON.setup(1)).lowest_row(), 0);
    let without_kicks = best(classic.setup(1));
    assert!(without_kicks.piece == Piece::T && without_kicks.lowest_row() >= 3, "{without_kicks:?}");
}

#[test]
fn any_game_has_a_note_for_each_lock_that_leads_back_to_its_piece() {
    for seed in 0..24 {
        let replay = scripted::mashed(seed, 250).replay().clone();
        for seat in 0..replay.setup.well().unwrap().seats.len() {
            let mut locks = Vec::new();
            replay.play_on(Arena::new(replay.setup.well().unwrap().clone()), |whose, event| match event {
                Event::Locked(lock) if whose == seat => locks.push(lock),
                _ => {}
            });
            let review = Review::of(&replay, seat, 1, |_| ()).unwrap();
            assert_eq!((review.notes.len(), review.judged), (locks.len(), locks.len()), "seed {seed}");
            for (note, lock) in review.notes.iter().zip(locks) {
                let Verdict { best, loss, .. } = note.verdict.unwrap();
                let rests = |at: Placement| note.board.fits(at) && note.board.dropped(at) == at;
                assert!(note.placement == lock.placement && rests(note.placement) && rests(best), "seed {seed}");
                assert!(loss >= 0.0 && (loss == 0.0) == (best == note.placement), "seed {seed}");
                assert_explained(note);
                let steering = note.keys.iter().filter(|&&stroke| stroke != Stroke::SoftDrop).count();
                assert!(note.faults == 0 || steering - note.fewest_keys.len() == note.faults as usize, "seed {seed}");
            }
            if let Some(note) = review.notes.last() {
                let again = replay.branch(note.began).play_to_end();
                assert_eq!(again.games()[seat].active().map(|active| active.piece), Some(note.queue[0]), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_review_repeats_itself_and_explains_each_mark() {
    let replay = Replay::decode(include_bytes!("../../../tests/samples/sprint-v1.t3r")).unwrap();
    let review = reviewed(&replay);
    assert!(reviewed(&replay) == review);
    assert!(review.notes.iter().any(|note| note.is_costly));
    review.notes.iter().for_each(assert_explained);
    assert_eq!(Review::of(&replay, 1, GLANCE, |_| ()), Err(ReviewError::NoSuchSeat(1)));

    let (progress, mut findings) = (Progress::default(), 0);
    let cancel_at_the_third = |_| {
        findings += 1;
        if findings == 3 {
            progress.cancel();
        }
    };
    analyse(&replay, 0, GLANCE, &progress, cancel_at_the_third).unwrap();
    assert_eq!(findings, 3);
}

/// Taps of a key or none, and a hard drop, for each piece.
fn dropped(mode: Mode, board: &[&str], queue: &[Piece], taps: &[&[Action]]) -> Vec<Note> {
    let mut recorder = scripted::recording(mode, mode.setup(1).on(Board::from_text(board).unwrap()).dealing(queue));
    recorder.advance_to(recorder.arena().setup().countdown_ms.into());
    let actions = taps.iter().flat_map(|taps| taps.iter().chain([&Action::HardDrop]));
    actions.for_each(|&action| play(&mut recorder, &[(action, 9)]));
    Review::of(recorder.replay(), 0, 4000, |_| ()).unwrap().notes
}

#[test]
fn a_hole_in_a_race_costs_its_own_piece_one_row_and_those_that_bury_it_nothing() {
    use {Action::*, Piece::*};
    let taps: [&[Action]; 4] = [&[], &[Left; 2], &[Right; 2], &[]];
    let notes = dropped(Mode::sprint(40), &["..JJJ.LL.."], &[O, O, O, I, O, O, I, O, O, O], &taps);
    let flaws = Vec::from_iter(notes.iter().map(|note| note.verdict.unwrap().flaw));
    assert_eq!(Vec::from_iter(notes.iter().map(|note| note.is_costly)), [true, false, false, false], "{flaws:?}");
    assert_eq!((notes[0].loss(), flaws[0]), (1.0, Some(Flaw::Holes(1))));
    assert!(!flaws.contains(&Some(Flaw::BuriedHole)), "{flaws:?}");
    let Explanation { reason, bots, own } = notes[0].explanation.as_deref().unwrap();
    assert_eq!((*reason, bots.outcome.holes, own.outcome.holes), (Reason::Holes, 0, 1));
    assert!(bots.steps.len() >= 3);
}

#[test]
fn a_second_hole_in_a_row_spoils_no_more_rows() {
    let rows = |board: &[&str]| {
        let note = dropped(Mode::sprint(40), board, &[Piece::O; 7], &[&[]]).remove(0);
        let made = crate::search::bot::Move { placement: note.placement, spin: crate::rules::well::Spin::None };
        hindsight::new_holes(&[(note.board, made)], Some(40)).unwrap().rows
    };
    assert_eq!([rows(&["JJ........", "JJJJJ.LL.."]), rows(&["JJ........", ".JJJJ.LL.."])], [1, 0]);
}

#[test]
fn topping_out_in_a_race_costs_the_lines_left_for_its_height() {
    let notes = dropped(Mode::sprint(40), &[], &[Piece::O; 20], &[&[][..]; 14]);
    let last = notes.last().unwrap();
    assert!(notes.len() < 14 && notes.iter().all(|note| note.loss() <= 40.0));
    assert_eq!((last.loss(), last.explanation.as_ref().map(|it| it.reason)), (40.0, Some(Reason::Height)));
}

#[test]
fn an_opener_is_named_on_either_side_and_not_criticised() {
    use {Action::*, Piece::*};
    let plain: [&[Action]; 8] = [&[Left; 4], &[], &[Clockwise, Right], &[Right; 4], &[], &[Right; 4], &[], &[Left; 4]];
    let mirror = |action| match action {
        Left => Right,
        Right => Left,
        Clockwise => CounterClockwise,
        other => other,
    };
    let queue = [O, L, I, J, S, Z, T, I];
    let mut mirrored = plain.map(|taps| Vec::from_iter(taps.iter().copied().map(mirror)));
    // A piece of three columns appears left of the middle.
    [1, 3, 4, 5, 6].into_iter().for_each(|index| mirrored[index].insert(0, Right));
    for (queue, taps) in [(queue, plain), (queue.map(Piece::twin), mirrored.each_ref().map(Vec::as_slice))] {
        let notes = dropped(Mode::league(1), &[], &queue, &taps);
        assert!(notes[..7].iter().all(|note| note.opener == Some("DT CANNON") && note.loss() == 0.0));
        assert_eq!(notes[7].opener, None);
    }
}

#[test]
fn a_note_has_the_garbage_that_came_before_the_first_key_and_the_other_well() {
    let (mode, board) = (Mode::league(0), Board::from_text(&["XXXXX.XXXX"; 4]).unwrap());
    let mut recorder = scripted::recording(mode, mode.setup(1).on(board).dealing(&[Piece::I, Piece::O]));
    recorder.advance_to(recorder.arena().setup().countdown_ms.into());
    [Action::Clockwise, Action::HardDrop].into_iter().for_each(|action| recorder.apply(1, Input::Press(action)));
    recorder.advance_to(recorder.arena().tick() + 100);
    let waiting_rows = recorder.arena().games()[0].waiting_garbage();
    play(&mut recorder, &[(Action::HardDrop, 9)]);
    let board = *recorder.arena().games()[1].board();
    let Context { waiting_rows: noted, rival, .. } = notes(recorder.replay(), 0).unwrap()[0].context;
    assert!(waiting_rows >= 4 && (noted, rival) == (waiting_rows, Some(board)), "{waiting_rows} {noted}");
}
