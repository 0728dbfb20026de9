use std::{
    collections::{BTreeSet, HashSet},
    sync::{Mutex, mpsc},
};

use super::{
    cover::{BOUNDS, Bounds},
    error::Flaw,
    *,
};
use crate::rules::{
    Random,
    well::{Cell, GUIDELINE, Kicks, Placement, Rotation, Turn},
};

const OPENER: &str = "XXXXX.....,XXXXXX....,XXXXXXX...,XXXXXX....";
/// Two O, two I, two J or two L fill it.
const GAP: &str = "XXXXXX....,XXXXXX....";

fn board(rows: &str) -> Board {
    Board::from_text(&rows.split_terminator(',').collect::<Vec<_>>()).unwrap()
}

fn pieces(letters: &str) -> Vec<Piece> {
    letters.chars().filter_map(Piece::from_letter).collect()
}

fn question(rows: &str, lines: usize, pattern: &str, rules: Rules) -> Result<(Puzzle, Queues), SolveError> {
    let puzzle = Puzzle::new(&board(rows), lines, rules)?;
    Ok((puzzle, puzzle.queues(&Pattern::parse(pattern)?)?))
}

fn odds(rows: &str, lines: usize, pattern: &str, rules: Rules) -> (usize, usize) {
    let (puzzle, queues) = question(rows, lines, pattern, rules).unwrap();
    let Odds { solved, total } = puzzle.odds(&queues, 1, &Progress::default()).unwrap();
    (solved, total)
}

/// The places within `lines` where a piece can lock, found a step at a time by the game's own rules.
fn reachable(board: &Board, piece: Piece, lines: usize, rules: Rules) -> HashSet<[(i8, i8); 4]> {
    let above = Rotation::ALL.map(|rotation| (-2..9).map(move |x| Placement { piece, rotation, x, y: lines as i8 }));
    let mut open: Vec<_> = above.into_iter().flatten().filter(|&start| board.fits(start)).collect();
    let mut seen: HashSet<_> = open.iter().copied().collect();
    let Rules { hard_drop, turning: Turning { kicks, half_turns, .. }, .. } = rules;
    while let Some(from) = open.pop() {
        let turned = |turn| GUIDELINE.turns(kicks, board, from, turn).next().map_or(from, |(to, _)| to);
        let steered = [from.moved(-1, 0), from.moved(1, 0), turned(Turn::Clockwise), turned(Turn::CounterClockwise)];
        let steps = steered
            .into_iter()
            .chain(half_turns.then(|| turned(Turn::Half)))
            .filter(|_| !hard_drop)
            .chain([from.moved(0, -1)]);
        open.extend(steps.filter(|&to| board.fits(to) && to.y <= lines as i8 && seen.insert(to)));
    }
    let resting = seen.into_iter().filter(|placement| !board.fits(placement.moved(0, -1)));
    resting.map(Placement::sorted_cells).filter(|cells| cells[3].1 < lines as i8).collect()
}

/// Tries everything, and neither prunes nor remembers.
fn clears_plainly(board: &Board, lines: usize, queue: &[Piece], rules: Rules) -> bool {
    lines == 0
        || (0..queue.len().min(1 + usize::from(rules.hold))).any(|index| {
            let mut rest = queue.to_vec();
            reachable(board, rest.remove(index), lines, rules).into_iter().any(|cells| {
                let mut next = *board;
                cells.into_iter().for_each(|(x, y)| next.set(x as usize, y as usize, Cell::Garbage));
                let cleared = next.clear_rows(|_, _| {});
                clears_plainly(&next, lines - usize::from(cleared), &rest, rules)
            })
        })
}

/// Full rows out of which a wandering pick has dug `cells`, less the rows that it missed.
fn cave(lines: usize, cells: usize, random: &mut Random) -> (Board, usize) {
    let mut board = board(&"XXXXXXXXXX,".repeat(lines));
    let (mut x, mut y) = (random.below(WIDTH), lines - 1);
    while empty_cells(&board, lines) < cells {
        board.set(x, y, Cell::Empty);
        let (dx, dy) = [(1, 0), (-1, 0), (0, 1), (0, -1)][random.below(4)];
        (x, y) = (x.saturating_add_signed(dx).min(WIDTH - 1), y.saturating_add_signed(dy).min(lines - 1));
    }
    let lines = lines - usize::from(board.clear_rows(|_, _| {}));
    (board, lines)
}

fn any_turning(random: &mut Random) -> Turning {
    let kicks = [Kicks::Srs, Kicks::SrsPlus, Kicks::Jstris][random.below(3)];
    Turning { kicks, half_turns: random.below(2) == 0, ..Turning::PLAIN }
}

/// Plays it as a player with these pieces would have to.
fn assert_clears(board: &Board, pieces: &[Piece], solution: &Solution, rules: Rules) {
    let (mut board, mut held, mut queue) = (*board, None, pieces.iter().copied());
    for (hold, placement) in solution.with_holds(pieces) {
        let mut current = queue.next();
        if hold {
            current = std::mem::replace(&mut held, current).or_else(|| queue.next());
        }
        assert!(current == Some(placement.piece) && (rules.hold || !hold), "{pieces:?} {solution:?}");
        assert!(reachable(&board, placement.piece, MAX_LINES, rules).contains(&placement.sorted_cells()));
        board.place(placement);
        board.clear_rows(|_, _| {});
    }
    assert_eq!(board, Board::default());
}

#[test]
fn landings_are_those_that_the_games_rules_reach() {
    let (mut random, mut by_other_kicks, mut by_half_turns) = (Random::new(1), 0, 0);
    for round in 0..720 {
        let lines = 1 + round % MAX_LINES;
        let (board, lines) = cave(lines, lines * (3 + random.below(5)), &mut random);
        for piece in Piece::ALL {
            let rules = Rules { hard_drop: random.below(8) == 0, ..Rules::with(any_turning(&mut random)) };
            let found = |turning| {
                let mut found = Vec::new();
                landings::for_each(Well::new(&board, lines), piece, Rules { turning, ..rules }, |landing| {
                    found.push(landing.placement().sorted_cells());
                });
                found.sort_unstable();
                found
            };
            let mut expected = Vec::from_iter(reachable(&board, piece, lines, rules));
            expected.sort_unstable();
            assert_eq!(found(rules.turning), expected, "{piece:?} with {rules:?} in {:#?}", board.to_text());
            by_other_kicks += usize::from(found(Turning { kicks: Kicks::Srs, ..rules.turning }) != expected);
            by_half_turns += usize::from(found(Turning { half_turns: false, ..rules.turning }) != expected);
        }
    }
    assert!(by_other_kicks > 5 && by_half_turns > 20, "{by_other_kicks} {by_half_turns}");
}

#[test]
fn verdicts_are_those_of_trying_everything_and_solutions_can_be_played() {
    let (mut random, mut verdicts) = (Random::new(2), [0; 2]);
    for _ in 0..60 {
        let (board, lines) = cave(2 + random.below(7), 12, &mut random);
        let rules =
            Rules { hold: random.below(4) > 0, hard_drop: random.below(4) == 0, turning: any_turning(&mut random) };
        let puzzle = Puzzle::new(&board, lines, rules).unwrap();
        let pattern = ["[TJL]p2,[IOS],T", "[LZ],[TJ],[IJL]"][random.below(2)];
        let (queues, solved) = (puzzle.queues(&Pattern::parse(pattern).unwrap()).unwrap(), Mutex::new(Vec::new()));
        let note = |queue: &[Piece], solution| solved.lock().unwrap().push((queue.to_vec(), solution));
        let odds = Odds::of(&queues, &puzzle.each_solution(&queues, 1, &Progress::default(), note).unwrap());
        assert_eq!(puzzle.odds(&queues, 1, &Progress::default()), Ok(odds));
        let solved = solved.into_inner().unwrap();
        for queue in queues.0.iter().map(|queue| Vec::from_iter(queue.pieces())) {
            let solution = solved.iter().find(|(solved, _)| *solved == queue).map(|(_, solution)| solution);
            let expected = clears_plainly(&board, lines, &queue, rules);
            assert_eq!(solution.is_some(), expected, "{queue:?} with {rules:?} in {:#?}", board.to_text());
            assert_eq!(puzzle.solve(&queue, &Progress::default()).unwrap().is_some(), expected);
            solution.into_iter().for_each(|solution| assert_clears(&board, &queue, solution, rules));
            verdicts[usize::from(expected)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn the_perfect_clear_opener_has_its_well_known_odds() {
    assert_eq!(odds(OPENER, 4, "I,*p4", Rules::default()), (711, 840));
    assert_eq!(Odds { solved: 711, total: 840 }.percent(), "84.64%");
    let percent = |solved| Odds { solved, total: 1_000_000 }.percent();
    assert_eq!([0, 1, 999_999, 1_000_000].map(percent), ["0%", "0.01%", "99.99%", "100%"]);
}

#[test]
fn a_picture_shows_a_piece_in_two_parts_if_a_row_between_was_cleared_first() {
    let rows = "..XXXXXXXX,XXXXXX....,..XXXXXXXX";
    let solution = Solution {
        placements: [(Piece::I, 6, -1), (Piece::O, 0, 0)]
            .map(|(piece, x, y)| Placement { piece, rotation: Rotation::North, x, y })
            .into(),
    };
    assert_eq!(solution.picture(&board(rows)), board("OOXXXXXXXX,XXXXXXIIII,OOXXXXXXXX"));
}

#[test]
fn counts_depend_on_neither_threads_nor_memory() {
    let (puzzle, queues) = question(OPENER, 4, "I,*p4", Rules::default()).unwrap();
    for (bytes, threads) in [(1 << 26, 3), (1 << 17, 1), (1 << 17, 4), (0, 2)] {
        let count = |solved: &mut usize, search: &mut Search, _| *solved += usize::from(search.is_solvable());
        let counts = puzzle.survey_within(bytes, &queues.0, threads, &Progress::default(), count).unwrap();
        assert_eq!(counts.iter().sum::<usize>(), 711, "{bytes} bytes, {threads} threads");
    }
}

#[test]
fn one_queue_is_solved_with_hold_unless_the_rules_have_none() {
    // The I stands in the right column, and must go first to take the roof off the place for the O.
    let rows = board("XXXXXXXXX.,XXXXXXXXX.,..XXXXXXX.,..XXXXXXX.");
    let solve = |queue, hold| {
        Puzzle::new(&rows, 4, Rules { hold, ..Rules::default() }).unwrap().solve(&pieces(queue), &Progress::default())
    };
    assert_clears(&rows, &pieces("OI"), &solve("OI", true).unwrap().unwrap(), Rules::default());
    assert_eq!(solve("OI", false), Ok(None));
    assert_eq!(solve("O", true), Err(SolveError::TooFewPieces { given: 1, needed: 2 }));
}

#[test]
fn the_best_placement_is_the_one_that_leaves_the_most_queues_solvable() {
    let no_hold = Rules { hold: false, ..Rules::default() };
    let (puzzle, queues) = question(OPENER, 4, "T,*p3", no_hold).unwrap();
    let best = puzzle.best_placement(&queues, 2, &Progress::default()).unwrap().unwrap();
    let solved_after = |cells: [(i8, i8); 4]| {
        let mut after = board(OPENER);
        cells.into_iter().for_each(|(x, y)| after.set(x as usize, y as usize, Cell::Garbage));
        odds(&after.to_text().join(","), 4, "*p3", no_hold).0
    };
    let most = reachable(&board(OPENER), Piece::T, 4, no_hold).into_iter().map(solved_after).max();
    assert_eq!([most, Some(solved_after(best.placement.sorted_cells()))], [Some(best.odds.solved); 2]);
    let (puzzle, queues) = question(OPENER, 4, "OOOO", no_hold).unwrap();
    assert_eq!(puzzle.best_placement(&queues, 1, &Progress::default()), Ok(None));
}

#[test]
fn the_best_placement_is_rated_among_the_queues_that_can_play_it() {
    let best = |pattern, hold| {
        let (puzzle, queues) = question(GAP, 2, pattern, Rules { hold, ..Rules::default() }).unwrap();
        let Best { placement, odds } = puzzle.best_placement(&queues, 2, &Progress::default()).unwrap().unwrap();
        (placement.piece, odds.solved, odds.total)
    };
    assert_eq!(best("[OSZ]O", false), (Piece::O, 1, 1));
    assert_eq!(best("[OSZ]OO;SZO", true), (Piece::O, 3, 3));
    // The O works for more queues, but for only two of the three that can play it.
    assert_eq!(best("OO[SZ];OSZ;JJT", true), (Piece::J, 1, 1));
}

#[test]
fn the_queues_that_fail_are_named_in_order() {
    let (puzzle, queues) = question(GAP, 2, "[IOT]p2;OO;[LJ]J", Rules::default()).unwrap();
    let failures = puzzle.failures(&queues, 3, &Progress::default()).unwrap();
    assert_eq!(Vec::from_iter(failures.names()), ["IO", "IT", "OI", "OT", "TI", "TO", "LJ"]);
    assert_eq!(Vec::from_iter(queues.without(&failures).names()), ["OO", "JJ"]);
}

/// The size of the smallest cover, by trying every choice of columns.
fn fewest_plainly(rows: &[Vec<u32>]) -> usize {
    fn suffice(rows: &[Vec<u32>], chosen: &[u32], more: usize) -> bool {
        let open = rows.iter().filter(|row| !row.iter().any(|it| chosen.contains(it))).min_by_key(|row| row.len());
        open.is_none_or(|row| more > 0 && row.iter().any(|&it| suffice(rows, &[chosen, &[it]].concat(), more - 1)))
    }
    (0..).find(|&size| suffice(rows, &[], size)).unwrap()
}

#[test]
fn a_set_cover_is_as_small_as_any_and_claims_no_proof_that_it_lacks() {
    let (mut random, mut unproven) = (Random::new(3), 0);
    for _ in 0..150 {
        let columns = 8 + random.below(14);
        let mut row = |_| Vec::from_iter(BTreeSet::from_iter((0..4).map(|_| random.below(columns) as u32)));
        let rows = Vec::from_iter((0..3 * columns).map(&mut row));
        let fewest = fewest_plainly(&rows);
        for steps in [usize::MAX, 1] {
            let (chosen, is_proven) = set_cover::smallest(rows.clone(), steps, &Progress::default());
            assert!(rows.iter().all(|row| row.iter().any(|column| chosen.contains(column))), "{rows:?}");
            assert!(if is_proven { chosen.len() == fewest } else { steps == 1 }, "{rows:?}");
            unproven += usize::from(chosen.len() > fewest);
        }
    }
    assert!(unproven > 5, "{unproven}");
}

fn cover_within(bounds: Bounds, rows: &str, pattern: &str) -> Option<Cover> {
    let ((puzzle, queues), progress) = (question(rows, 4, pattern, Rules::default()).unwrap(), Progress::default());
    let solved = queues.without(&puzzle.failures(&queues, 1, &progress).unwrap());
    puzzle.cover_within(bounds, &solved, &progress).unwrap()
}

#[test]
fn a_cover_has_a_solution_for_every_solved_queue_and_no_fewer_would_do() {
    let (pattern, progress) = ("I,[TJLSO]p4", Progress::default());
    let (puzzle, queues) = question(OPENER, 4, pattern, Rules::default()).unwrap();
    let cover = cover_within(BOUNDS, OPENER, pattern).unwrap();
    let picture = |found: &Found| found.solution.picture(&board(OPENER));
    // Each queue is asked alone for all its pictures.
    let (mut pictures, mut rows) = (Vec::new(), Vec::new());
    for &queue in &queues.0 {
        let own = Vec::from_iter(puzzle.solutions(&Queues(vec![queue]), 1, &progress).unwrap().iter().map(picture));
        assert_eq!(cover.solutions.iter().any(|found| own.contains(&picture(found))), !own.is_empty());
        pictures.extend(own.clone());
        rows.push(Vec::from_iter(own.iter().map(|own| pictures.iter().position(|it| it == own).unwrap() as u32)));
    }
    rows.retain(|row| !row.is_empty());
    assert!(cover.is_smallest && cover.solutions.len() > 2);
    assert_eq!(cover.solutions.len(), fewest_plainly(&rows));
}

#[test]
fn a_cover_beyond_its_bounds_is_unproven_or_not_given() {
    let proof = |bounds| cover_within(bounds, OPENER, "I,*p4").map(|cover| cover.is_smallest);
    let all = cover_within(BOUNDS, OPENER, "I,*p4").unwrap();
    assert!(all.is_smallest && all.solutions.iter().map(|found| found.queues).sum::<usize>() >= 711);
    assert_eq!(proof(Bounds { paths: 1000, ..BOUNDS }), Some(false));
    assert_eq!(proof(Bounds { layouts: all.solutions.len() - 1, ..BOUNDS }), None);
    assert_eq!(proof(Bounds { trials: 711, ..BOUNDS }), None);
    assert_eq!(proof(Bounds { queues: 710, ..BOUNDS }), None);
    let size = |rows, pattern| cover_within(BOUNDS, rows, pattern).map(|it| (it.solutions.len(), it.is_smallest));
    assert_eq!([size(OPENER, "OOOO"), size("", "IIIIIIIIII")], [Some((0, true)), Some((1, true))]);
}

#[test]
fn solutions_have_different_pictures_and_the_commonest_comes_first() {
    let (puzzle, queues) = question(GAP, 2, "O,O,*;[JL],[JL],T", Rules::default()).unwrap();
    let found = puzzle.solutions(&queues, 2, &Progress::default()).unwrap();
    let drawn = |found: &Found| (found.solution.picture(&board(GAP)).to_text().join(","), found.queues);
    assert_eq!(drawn(&found[0]), ("XXXXXXOOOO,XXXXXXOOOO".into(), 7));
    let others: HashSet<_> = found[1..].iter().map(drawn).collect();
    assert_eq!(others, [("XXXXXXJJJJ,XXXXXXJJJJ".into(), 1), ("XXXXXXLLLL,XXXXXXLLLL".into(), 1)].into());
}

#[test]
fn a_pattern_stands_for_its_distinct_queues_after_the_cut() {
    let size = |pattern| question("", 2, pattern, Rules::default()).unwrap().1.0.len();
    for (pattern, queues) in [
        ("TTTTT", 1),
        ("t, [sz] , [^T]*OO", 2 * 6 * 7),
        ("[SZ]p2 *P3", 2 * 210),
        ("*!", 5040),
        ("[^T]!", 720),
        ("TIOS*p4", 42),
        ("T,*p4;I,*p4;T,I,[^I]p3;", 1680),
    ] {
        assert_eq!(size(pattern), queues, "{pattern}");
    }
    let drawn = Pattern::parse("T,*!").unwrap().draw(&mut Random::new(1));
    assert_eq!((drawn[0], HashSet::<_>::from_iter(&drawn[1..]).len()), (Piece::T, 7));
}

#[test]
fn a_malformed_pattern_is_refused_with_the_place_and_the_flaw() {
    for (pattern, at, flaw) in [
        (" ,", 2, Flaw::NoPieces),
        ("T,X", 3, Flaw::NotAPiece('X')),
        ("[SZ", 3, Flaw::OpenSet),
        ("[]", 2, Flaw::EmptySet),
        ("[^IOTSZJL]", 10, Flaw::EmptySet),
        ("[SZs]", 4, Flaw::Repeated('s')),
        ("*p0", 3, Flaw::Draw(7)),
        ("[SZ]p3", 6, Flaw::Draw(2)),
        ("*p99999999999999999999999", 25, Flaw::Draw(7)),
        ("TT;T", 4, Flaw::Lengths(2, 1)),
    ] {
        assert_eq!(Pattern::parse(pattern), Err(SolveError::Malformed { line: None, at, flaw }), "{pattern}");
    }
}

#[test]
fn each_line_of_a_pattern_is_an_alternative_and_may_have_a_comment() {
    let expected = Pattern::parse("S,[IO]p2;Z,[JL]!;TT*").unwrap();
    for text in [
        "S,[IO]p2\nZ,[JL]!\nTT*",
        "\u{FEFF}# three; or [four\r\nS, [IO]p2 # then; I\r\n\r\n  Z,[JL]!;\r\nTT*#\r\n",
        "S,[IO]p2\rZ,[JL]!\u{2028}TT*",
    ] {
        assert_eq!(Pattern::parse(text).as_ref(), Ok(&expected), "{text:?}");
    }
    for (text, cause) in [
        ("TT\r\n\r\nT", "at character 1 of line 3: queues of 2 and 1"),
        ("*\np4", "at character 1 of line 2: 'p' is not"),
        ("[S\nZ]", "of line 1: a set is not closed"),
        ("# T\n# I", "names no piece"),
    ] {
        let message = Pattern::parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

/// The height, the pattern, hold and hard drop.
type Asked = (Option<usize>, Option<String>, Option<bool>, Option<bool>);

fn asked_by(comment: &str) -> Result<Asked, SolveError> {
    let options = CommentOptions::read(comment);
    options.check()?;
    options.kicks()?;
    let lines = options.lines(&board(OPENER), &Pattern::parse("*!,*!")?)?;
    Ok((lines, options.patterns()?, options.hold()?, options.hard_drop(false)?))
}

#[test]
fn a_comments_options_are_read_however_they_are_spelt() {
    for comment in [
        "6 -p T,[SZ]p2 -H avoid -d harddrop",
        "--clear-line 6 --patterns T,[SZ]p2 --hold avoid --drop hard",
        "6 -c 6 --hold=NO —drop HardDrop -p \"T, [SZ]p2\" -K srs -P 1 -th -1 --tree-depth 2",
        "6 lines, by a friend: -H avoid -d harddrop -p T, [S Z]p2 good luck",
    ] {
        assert_eq!(asked_by(comment), Ok((Some(6), Some("T,[SZ]p2".into()), Some(false), Some(true))), "{comment}");
    }
    assert_eq!(asked_by("-H use -d softdrop"), Ok((None, None, Some(true), Some(false))));
}

#[test]
fn only_a_pattern_goes_on_after_a_comma() {
    for comment in ["-H avoid, good luck", "-H avoid ; good luck", "Try it with -H \"avoid\". Good luck"] {
        assert_eq!(asked_by(comment), Ok((None, None, Some(false), None)), "{comment}");
    }
}

#[test]
fn a_sentence_may_go_on_after_a_pattern() {
    for comment in ["-p *p7. Good luck", "Try -p *p7.", "-p \"*p7\". Good luck", "-p *p7, good luck", "-p *p7; Enjoy!"]
    {
        assert_eq!(asked_by(comment), Ok((None, Some("*p7".into()), None, None)), "{comment}");
    }
    assert!(["-p T, X", "-p T, *q4", "-p T, SZX"].iter().all(|mistyped| asked_by(mistyped).is_err()));
}

#[test]
fn a_comment_of_words_asks_for_nothing() {
    for comment in ["", "PCO - hold the I -- or -maybe- not", "2 ways to do it", "100 tries", "#Q=[](T)IO", "1st bag"] {
        assert_eq!(asked_by(comment), Ok((None, None, None, None)), "{comment}");
    }
}

#[test]
fn an_option_that_cannot_be_honoured_is_named() {
    for (comment, named) in [
        ("4 -d 180", "-d 180"),
        ("4 --drop t-softdrop", "--drop t-softdrop"),
        ("--kicks @tetrio", "--kicks @tetrio"),
        ("4 --page 2", "--page 2"),
        ("4 --hold sometimes", "--hold sometimes"),
        ("4 --hold", "--hold"),
        ("4 --hodl avoid", "--hodl avoid"),
        ("Try -p *p4 --new 1", "--new 1"),
        ("4 -c 6", "-c 6"),
        ("-c four", "-c four"),
        ("-p *p9", "-p *p9"),
        ("-pp queues.txt", "-pp queues.txt"),
    ] {
        let message = asked_by(comment).unwrap_err().to_string();
        assert!(message.contains(&format!("\"{named}\"")), "{message}");
    }
}

#[test]
fn solutions_depend_on_neither_threads_nor_chance() {
    // The second has thousands of layouts, and the third is asked for a sample of its queues.
    for (rows, pattern, max_asked) in [
        (OPENER, "I,*p4", usize::MAX),
        ("XX........,XX........,XX........,XX........", "[TJL]!,[IOSZ]p2,TJLI", usize::MAX),
        ("XXXX......,XXXX......,XXXX......,XXXX......", "*p5,TJ", 1000),
    ] {
        let (puzzle, queues) = question(rows, 4, pattern, Rules::default()).unwrap();
        let found = |threads| puzzle.solutions_asking(max_asked, &queues, threads, &Progress::default()).unwrap();
        let alone = found(1);
        assert!(alone.len() > 10 && [1, 2, 5].into_iter().all(|threads| found(threads) == alone), "{pattern}");
    }
}

#[test]
fn a_solution_that_a_sample_of_the_queues_misses_is_still_found() {
    let no_hold = Rules { hold: false, ..Rules::default() };
    let (puzzle, queues) = question(GAP, 2, "[SZT]*;OO", no_hold).unwrap();
    let found = puzzle.solutions_asking(4, &queues, 2, &Progress::default()).unwrap();
    assert_eq!(Vec::from_iter(found.iter().map(|found| found.queues)), [1]);
}

#[test]
fn a_question_without_an_answer_is_refused_with_its_cause() {
    for (rows, lines, pattern, cause) in [
        ("", 0, "T", "give 1 to 12"),
        ("", 13, "T", "give 1 to 12"),
        (OPENER, 3, "*!", "4 rows high"),
        (OPENER, 5, "*!", "26 empty cells, which is not a whole number of pieces; clear 4 lines"),
        (OPENER, 4, "*p3", "takes 4 pieces and the queue has only 3"),
        ("", 4, "***********", "1977326743 queues and the limit is"),
        ("", 12, &"*".repeat(40), "157775382034845806615042743 queues"),
    ] {
        let message = question(rows, lines, pattern, Rules::default()).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_watcher_hears_of_the_start_and_of_each_per_cent() {
    let (puzzle, queues) = question(OPENER, 4, "I,*p4", Rules::default()).unwrap();
    let (sender, calls) = mpsc::channel();
    let progress = Progress::default();
    progress.watch(std::sync::Arc::new(move || sender.send(()).unwrap()));
    assert_eq!(puzzle.odds(&queues, 2, &progress), Ok(Odds { solved: 711, total: 840 }));
    assert_eq!((calls.try_iter().count(), progress.fraction()), (101, 1.0));
}
