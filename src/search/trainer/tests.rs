mod courses;

use std::collections::HashSet;

use super::{
    openers::OPENERS,
    pieces::{cells, drawn},
    *,
};
use crate::{
    rules::{
        Random,
        diagram::{self, Page},
        well::{Board, Cell, Piece, Placement, Rotation, Spin},
    },
    search::Progress,
};

const SAMPLE: &str = include_str!("../../../tests/samples/drill-v1.drill");

fn pieces(letters: &str) -> Vec<Piece> {
    letters.chars().filter_map(Piece::from_letter).collect()
}

fn position(rows: &[&str], queue: &str, aim: Aim) -> Position {
    Position::new(drawn(rows), None, pieces(queue), aim)
}

/// Flat side down, with its box at column `x`.
fn dropped(board: &Board, piece: Piece, x: i8) -> Played {
    let placement = board.dropped(Placement { piece, rotation: Rotation::North, x, y: 20 });
    Played { placement, spin: Spin::None, is_fault: false }
}

fn deal(drill: &Drill, tallies: &Tallies, seed: u64) -> Deal {
    drill.dealer(tallies, seed).deal(&Progress::default()).unwrap()
}

fn built_in(id: &str) -> Drill {
    Drill::built_in().find(|drill| drill.id.as_deref() == Some(id)).unwrap()
}

fn is_possible(position: &Position) -> bool {
    matches!(position.outlook(&Progress::default()), Outlook::Possible(_))
}

fn orders(left: &[Piece]) -> Vec<Vec<Piece>> {
    let starting_with = |&first: &Piece| {
        let rest: Vec<_> = left.iter().copied().filter(|&other| other != first).collect();
        orders(&rest).into_iter().map(move |order| [vec![first], order].concat())
    };
    if left.is_empty() { vec![vec![]] } else { left.iter().flat_map(starting_with).collect() }
}

#[test]
fn each_aim_is_judged() {
    let gap = ["XXXXXX....", "XXXXXX...."];
    for (aim, columns, verdict) in [
        (Aim::PerfectClear(2), &[6, 8][..], Ok(())),
        (Aim::PerfectClear(2), &[6, 7], Err(Miss::TooHigh)),
        (Aim::Lines(2), &[8, 6], Ok(())),
        (Aim::Lines(3), &[8, 6, 0], Err(Miss::OutOfPieces)),
        (Aim::Combo(1), &[6], Err(Miss::NoClear)),
        (Aim::TSpin(2), &[6, 8, 0], Err(Miss::OutOfPieces)),
        (Aim::Free, &[0, 0, 0], Ok(())),
    ] {
        let mut attempt = Attempt::new(Deal::new(position(&gap, "OOO", aim), Outlook::Unknown));
        for &x in columns {
            assert_eq!(attempt.verdict, None, "{aim:?}");
            attempt.play(dropped(&attempt.position().board, Piece::O, x));
        }
        assert_eq!(attempt.verdict, Some(verdict), "{aim:?}");
    }
}

#[test]
fn a_shape_follows_its_rows_down_when_one_clears() {
    let board = drawn(&["OO........", "OO........", "XXXXXXIIII"]);
    let sketch = Sketch { board, queue: "IO".into(), aim: Aim::Build, hold: None };
    let start = sketch.position(&mut Random::new(0)).unwrap();
    assert_eq!(start.play(dropped(&start.board, Piece::I, 0)), Err(Miss::OffShape));
    let next = start.play(dropped(&start.board, Piece::I, 6)).unwrap().unwrap();
    assert_eq!(next.play(dropped(&next.board, Piece::O, 0)), Ok(None));
}

/// Of the 5,040 first bags. The figures are those that the openers' sources publish.
#[test]
fn openers_can_be_built_from_as_many_bags_as_is_known() {
    for (id, side, bags) in [("opener/honey-cup", Side::Mirrored, 1680), ("opener/pelican", Side::Either, 2940)] {
        let opener = OPENERS.iter().find(|opener| opener.id == id).unwrap();
        let builds = |bag: &Vec<Piece>| is_possible(&opener.position(side, bag.clone(), false));
        assert_eq!(orders(&Piece::ALL).into_iter().filter(builds).count(), bags, "{id}");
    }
}

#[test]
fn generated_drills_vary_and_leave_something_to_find() {
    for id in ["t-spin/double", "t-spin/triple", "four-wide", "perfect-clear/5"] {
        let positions: Vec<_> = (0..8).map(|seed| deal(&built_in(id), &Tallies::default(), seed).position).collect();
        assert!(positions.iter().map(|it| *it.board.bits()).collect::<HashSet<_>>().len() >= 4, "{id}");
        for position in positions {
            assert!(!position.board.rows().iter().any(|row| !row.contains(&Cell::Empty)), "{id}");
            assert!(position.hand().1.len() <= Position::IN_SIGHT + 1, "{id}");
            assert!(!is_possible(&Position { pieces: vec![Piece::T], ..position }), "{id}");
        }
    }
}

#[test]
fn finesse_returns_to_a_missed_placement_until_it_has_gone_right_three_times() {
    let (weak, mut tallies) = (finesse::placements()[100], Tallies::default());
    let asked =
        |tallies: &Tallies| (0..60).filter(|&seed| finesse::choose(tallies, &mut Random::new(seed)) == weak).count();
    for (is_won, expected) in [(false, 20..40), (true, 20..40), (true, 20..40), (true, 0..4)] {
        tallies.add(&Mark { drill: finesse_id(weak), day: None, is_won });
        assert!(expected.contains(&asked(&tallies)), "{}", asked(&tallies));
    }
    assert_eq!(finesse::placements().into_iter().map(finesse_id).collect::<HashSet<_>>().len(), 162);
}

#[test]
fn an_outline_fades_with_success_and_comes_back_with_misses() {
    let mut tally = Tally::default();
    let strengths = [(true, 0), (true, 4), (true, 4), (false, 6)].map(|(is_won, count)| {
        (0..count).for_each(|_| tally.add(&Mark { drill: String::new(), day: None, is_won }));
        tally.outline_strength()
    });
    assert_eq!(strengths, [1.0, 0.5, 0.0, 0.5]);
}

#[test]
fn a_pattern_deals_only_queues_that_have_a_solution() {
    let sketch = Sketch { board: drawn(&["XXXXXX....", "XXXXXX...."]), queue: "*,*".into(), ..Sketch::default() };
    let drill = Drill::of_sketch("", "", Sketch { aim: Aim::PerfectClear(2), ..sketch });
    for seed in 0..10 {
        let dealt = deal(&drill, &Tallies::default(), seed).position.pieces;
        assert!(["II", "OO", "JJ", "LL"].map(pieces).contains(&dealt), "{dealt:?}");
    }
}

#[test]
fn rows_that_are_painted_full_count_towards_a_perfect_clear() {
    let board = drawn(&["XXXXXX....", "XXXXXXXXXX"]);
    let sketch = Sketch { board, queue: "I".into(), aim: Aim::PerfectClear(2), hold: None };
    let start = sketch.position(&mut Random::new(0)).unwrap();
    assert_eq!((start.aim, start.play(dropped(&start.board, Piece::I, 6))), (Aim::PerfectClear(1), Ok(None)));
}

#[test]
fn a_diagram_of_pieces_becomes_a_shape_past_its_title_page_and_through_a_clear() {
    let board = drawn(&["JJJJJJ...."]);
    let way = [dropped(&board, Piece::I, 6), dropped(&Board::default(), Piece::O, 0)].map(|it| it.placement);
    let pages = [vec![Page { comment: "Title".into(), ..Page::default() }], diagram::played(board, way)].concat();
    let sketch = Sketch::to_build(&pages, 0).unwrap();
    assert_eq!((sketch.board, &*sketch.queue), (drawn(&["OO........", "OO........", "XXXXXXIIII"]), "IO"));
    assert_eq!(Sketch::to_build(&[Page::of(board)], 0), None);
}

#[test]
fn a_sketch_takes_a_comments_pattern_and_height_only_under_its_own_rules() {
    let read = |comment: &str| {
        let page = Page { comment: comment.into(), ..Page::default() };
        let Sketch { queue, aim, .. } = Sketch::of_page(std::slice::from_ref(&page), 0);
        (queue, aim, Sketch::warning(&page).is_some())
    };
    assert_eq!(read("2 --patterns I,*p4"), ("I,*p4".into(), Aim::PerfectClear(2), false));
    assert_eq!(read("2 -p I,*p4 --hold avoid"), (String::new(), Aim::Free, true));
    assert_eq!(&*Sketch { queue: "*p4 # or; not".into(), ..Sketch::example() }.page().comment, "-p I,*p4");
    assert_eq!(crate::search::solver::Pattern::on_one_line("# two\r\nI,*p4\r\nT,*p4 # T\r\n"), "I,*p4;T,*p4");
}

#[test]
fn a_sketch_comes_back_from_its_fumen() {
    for (hold, queue) in [(None, ""), (Some(Piece::S), "TIO"), (None, "T,*p4;I,*p4")] {
        let sketch = Sketch { hold, queue: queue.into(), aim: Aim::Free, ..Sketch::example() };
        assert_eq!(Sketch::of_page(&diagram::read(&diagram::write(&[sketch.page()])).unwrap(), 0), sketch);
    }
    assert_eq!(
        &*Sketch { queue: "*p4; [SZ]p2 *p2;".into(), ..Sketch::example() }.page().comment,
        "-p I,*p4;I,[SZ]p2*p2"
    );
}

#[test]
fn a_mirror_swaps_the_twins_in_board_hold_and_pattern() {
    let sketch =
        Sketch { board: drawn(&["JX.......S"]), hold: Some(Piece::L), queue: "S,[^J]p2".into(), aim: Aim::Free };
    let Sketch { board, hold, queue, .. } = sketch.mirrored();
    assert_eq!((board, hold, &*queue), (drawn(&["Z.......XL"]), Some(Piece::J), "Z,[^L]p2"));
}

/// Without its notes and its spelling.
fn afresh(drill: &DrillFile) -> DrillFile {
    DrillFile::new(drill.name.clone(), drill.about.clone(), drill.sketch.clone())
}

#[test]
fn a_file_reads_the_same_however_it_was_typed() {
    let clean = DrillFile::read(SAMPLE, "").unwrap();
    assert_eq!(
        (cells(&clean.sketch.board).count(), clean.sketch.aim, afresh(&clean).text()),
        (24, Aim::PerfectClear(4), SAMPLE)
    );
    for untidy in [
        format!("\u{feff}\n# From Zoë\n{}", SAMPLE.replace('\n', " \t\r\n\r\n")),
        SAMPLE.replace("tetris3d drill", "Tetris3D  Drill").replace("goal: perfect clear", "GOAL :Perfect-Clear"),
        SAMPLE.replace("hold: I", "Hold:\ti").replace("XXXXX.....", "xxxxx_____"),
    ] {
        assert_eq!(afresh(&DrillFile::read(&untidy, "").unwrap()), clean, "{untidy}");
    }
}

#[test]
fn rows_may_be_drawn_with_hashes_and_notes_stay_notes() {
    let rows =
        |text: &str| DrillFile::read(&format!("tetris3d drill 1\n{text}"), "").map(|it| it.sketch.board.to_text());
    assert_eq!(
        rows("####......\n..##OO..##\n# # # _ _ _ _ _ _ #").unwrap(),
        ["XXXX......", "..XXOO..XX", "XXX......X"]
    );
    assert_eq!(rows("#ZZ.......\n##########").unwrap(), ["XZZ.......", "XXXXXXXXXX"]);
    for note in ["#", "# ...", "# lots slits", "#XXXXX.....", "# XXXXX.....", "##########", "#---------", "#.........."]
    {
        assert_eq!(rows(&format!("{note}\nXXXX......\n{note}")).unwrap(), ["XXXX......"], "{note}");
    }
    for row in ["####.....", "####--####", "####  ####", "###..###"] {
        assert!(rows(row).unwrap_err().to_string().starts_with(&format!("line 2: \"{row}\" is no row")), "{row}");
    }
}

#[test]
fn a_bad_file_is_refused_with_the_cause() {
    for (old, new, cause) in [
        ("drill 1", "drill 3", "version 3"),
        ("hold: I", "fumen: v115@vh", "line 5: page 1 of the diagram is cut short"),
        ("hold: I", "fumen: v115@vhAAgH", "keep one or the other"),
        ("tetris3d", "chess", "not a drill"),
        ("hold: I", "hold: Q", "line 5: \"Q\" is no piece"),
        ("hold: I", "name: Again", "line 5: name is given twice"),
        ("hold", "held", "line 5: \"held\" is no key"),
        ("clear 4", "clear 13", "perfect clear 1 to 12"),
        ("*p4", "*p9", "pattern is malformed"),
        ("perfect clear 4", "build", "nothing to build"),
        ("Two ways in", &"N".repeat(41), "over 40 letters"),
        ("XXXXX.....\n", &"XXXXX.....\n".repeat(19), "covers the place"),
        ("XXXXX.....\n", &"X.........\n".repeat(21), "over 23 rows"),
    ] {
        let error = DrillFile::read(&SAMPLE.replace(old, new), "").unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_damage_to_a_file_panics_and_what_is_read_is_written_back() {
    let (mut random, letters) = (Random::new(15), Vec::from_iter("XIOT.:#*[];p9 \n\t\u{1b}é語".chars()));
    let mut read = 0;
    for _ in 0..2000 {
        let mut text = Vec::from_iter(SAMPLE.chars());
        for _ in 0..=random.below(3) {
            text[random.below(SAMPLE.len())] = letters[random.below(letters.len())];
        }
        if let Ok(drill) = DrillFile::read(&String::from_iter(text), "X") {
            assert_eq!(DrillFile::read(afresh(&drill).text(), "X").unwrap(), afresh(&drill));
            read += 1;
        }
    }
    assert!((200..1800).contains(&read), "{read}");
}

#[test]
fn a_revised_text_says_the_new_drill_and_keeps_every_note() {
    let boards = [&[][..], &["X........."], &["XXXXXXXXXX"], &["ZZ........", "XXXX......", "XXX...OO..", "XXXXXXXXXX"]];
    let texts = [
        "# 1\ntetris3d drill 1\n# 2\n# 3",
        "tetris3d drill 1\n# 1\nNAME:\n..........\n####......\n# 2\n##########\n# 3\nQueue: IO\ngoal: lines 1",
        "tetris3d drill 1\nabout: # 0\n# 1\n# 2\nxxxx______\nhold: t\n# 3\n",
    ];
    for (text, rows) in texts.into_iter().flat_map(|text| boards.map(|rows| (text, rows))) {
        for sketch in [Sketch::default(), Sketch::example()] {
            let sketch = Sketch { board: drawn(rows), ..sketch };
            let revised = DrillFile::read(text, "Its file").unwrap().revised("Its file".into(), String::new(), sketch);
            assert_eq!(DrillFile::read(revised.text(), "Another").unwrap(), revised);
            assert_eq!(
                Vec::from_iter(revised.text().lines().filter(|line| line.starts_with("# "))),
                ["# 1", "# 2", "# 3"]
            );
        }
    }
}

#[test]
fn a_newcomer_takes_no_drills_name_and_is_known_again_by_its_own() {
    let long = "N".repeat(MAX_NAME_LETTERS);
    let mut drills = OwnDrills::default();
    for (about, name) in ["Tki", "TKI", "tki", &long, &long].into_iter().enumerate() {
        let drill = DrillFile::new(name.into(), about.to_string(), Sketch::example());
        assert_eq!(drills.copy_of(&drill), None);
        let (change, key) = drills.adding(drill.clone());
        drills.apply(&change);
        assert_eq!(drills.copy_of(&drill).unwrap().key, key);
    }
    let names = Vec::from_iter(drills.all().iter().map(|own| &*own.file.name));
    assert_eq!(names, [&(long[2..].to_owned() + " 2"), &long, "Tki", "TKI 2", "tki 3"]);
}

#[test]
fn two_drills_of_one_name_have_a_draft_each() {
    let first = DrillFile::read(SAMPLE, "a").unwrap();
    let second = first.revised(first.name.clone(), first.about.clone(), first.sketch.mirrored());
    let mut training = Training::default();
    training.set_draft(&Subject::of_drill(&first), Some(Sketch::default()));
    assert_eq!([&first, &second].map(|file| training.draft(&Subject::of_drill(file)).is_some()), [true, false]);
}
