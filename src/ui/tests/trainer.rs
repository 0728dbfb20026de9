use Key::*;

use super::*;
use crate::{
    profile::settings::{Control, Layout},
    rules::{
        diagram::{self, Page},
        well::{Action, Cell, Kicks, Piece, Placement, Spin},
    },
    search::{
        bot::{
            Move,
            route::{self, Gravity, Step},
        },
        trainer::{Aim, Attempt, Change, Drill, DrillChange, Import, Miss, Position},
    },
    ui::screens::trainer::editor::Status,
};

const DRILL: &str = include_str!("../../../tests/samples/drill-v1.drill");
/// A J and then a Z as a quiz, and then an O that it does not have.
pub const QUIZ: &str = "v115@vhCWSYVAFLDmClcJSAVDEHBEooRBKoAVB6AAAAUoBTpB";

impl Tester {
    fn in_drill(name: &str) -> Self {
        let mut tester = Self::new();
        tester.open(&["TRAINER", name]);
        tester
    }

    pub fn drilling(&self) -> &Drilling {
        if let Screen::Drilling(drilling) = self.app.top() { drilling } else { panic!("{}", self.title()) }
    }

    pub fn editor(&self) -> &Editor {
        if let Screen::Editor(editor) = self.app.top() { editor } else { panic!("{}", self.title()) }
    }

    fn attempt(&self) -> &Attempt {
        self.drilling().attempt.as_ref().unwrap()
    }

    fn well(&self) -> &Game {
        self.drilling().session.view().game()
    }

    fn marks(&self) -> Vec<bool> {
        self.app.shared.training.tallies.of(self.drilling().drill.id.as_ref().unwrap()).latest().collect()
    }

    fn copied(&mut self) -> Vec<Page> {
        let copied = self.send(Event::Copy).app.take_effects().next_back();
        let Some(Effect::Copy(text)) = copied else { panic!("{copied:?}") };
        diagram::read(&text).unwrap()
    }

    pub fn write(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |tester, letter| tester.send(Event::Typed(letter)))
    }

    /// With the keys of a player, and as a spin if it can be one.
    fn place(&mut self, placement: Placement) -> &mut Self {
        if self.well().active().unwrap().piece != placement.piece {
            self.tap(&[KeyC]);
        }
        let (board, from) = (self.well().board(), Move { placement: self.well().active().unwrap(), spin: Spin::None });
        let turning = self.app.shared.turning();
        let find = |spin| route::find(board, from, Move { placement, spin }, turning, Gravity::Light);
        for step in [Spin::Full, Spin::None, Spin::Mini].into_iter().find_map(find).unwrap() {
            self.tap(match step {
                Step::Sink => &[ArrowDown; 22],
                Step::Tap(Action::Left) => &[ArrowLeft],
                Step::Tap(Action::Right) => &[ArrowRight],
                Step::Tap(Action::Clockwise) => &[KeyX],
                Step::Tap(Action::CounterClockwise) => &[KeyZ],
                Step::Tap(Action::HalfTurn) => &[KeyA],
                Step::Tap(_) => &[ArrowDown],
            });
        }
        self.tap(&[Space])
    }

    /// Until so many stages are done.
    pub fn solve_to(&mut self, stage: usize) -> &mut Self {
        while self.drilling().stage() < stage {
            self.place(self.attempt().next_placement().unwrap());
        }
        self
    }

    pub fn solve(&mut self) -> &mut Self {
        while self.drilling().verdict().is_none() {
            self.place(self.attempt().next_placement().unwrap());
        }
        self
    }
}

#[test]
fn whatever_a_drill_deals_can_be_done_with_the_keys() {
    for drill in Drill::built_in().filter(|drill| drill.name != "FINESSE" && !drill.is_streak()) {
        let mut tester = Tester::new();
        tester.pick("TRAINER").go_to(&drill.name);
        for round in 1..=3 {
            let verdict = tester.tap(&[Enter]).solve().drilling().verdict();
            assert_eq!((verdict, tester.marks()), (Some(Ok(())), vec![true; round]), "{}", drill.name);
            // An opener is mirrored next, and then either way round.
            tester.tap(&[Escape, ArrowRight]);
        }
    }
}

#[test]
fn a_placement_that_ends_all_hope_is_told_at_once_and_the_solution_takes_it_back() {
    let mut tester = Tester::new();
    let drill = "tetris3d drill 1\nname: Two\ngoal: perfect clear 2\nqueue: OO\nXXXXXX....\nXXXXXX....";
    tester.send(Event::Pasted(drill.into())).tap(&[Enter, ArrowRight, ArrowRight, ArrowRight, Space]);
    assert_eq!((tester.drilling().verdict(), tester.marks()), (Some(Err(Miss::Impossible)), vec![false]));
    assert_eq!(tester.drilling().outline_strength(&tester.app.shared), 0.0);
    assert_eq!(tester.tap(&[KeyH]).drilling().outline.to_text(), ["XXXXXXOOOO"; 2]);
    assert_eq!(tester.drilling().outline_strength(&tester.app.shared), 1.0);
    tester.solve().tap(&[KeyR]).solve();
    assert_eq!((tester.drilling().verdict(), tester.marks()), (Some(Ok(())), vec![false]), "it had been shown");
}

#[test]
fn retry_deals_the_same_again_and_a_drop_goes_on_only_once_the_verdict_was_seen() {
    let mut tester = Tester::in_drill("LAST 5 PIECES");
    let first = tester.attempt().first().clone();
    tester.place(tester.attempt().next_placement().unwrap()).tap(&[KeyR]);
    assert_eq!((tester.attempt().position(), tester.well().board()), (&first, &first.board));
    assert!(tester.solve().tap(&[Space]).drilling().verdict().is_some());
    assert_ne!(tester.wait(400).tap(&[Space]).attempt().position(), &first);
    assert_eq!(tester.marks(), [true, false]);
    let saved = tester.app.take_effects().filter(|effect| matches!(effect, Effect::Train(Change::Mark(_))));
    assert_eq!(saved.count(), 2);
}

#[test]
fn finesse_gives_a_piece_back_with_the_fewest_keys_and_counts_it_once() {
    let mut tester = Tester::in_drill("FINESSE");
    let target = tester.attempt().next_placement().unwrap();
    for _ in 0..2 {
        tester.tap(&[KeyX; 4]).place(target);
        assert!(matches!(tester.drilling().advice, Some((Some(Miss::WastedKeys), _))));
    }
    for step in tester.drilling().advice.clone().unwrap().1 {
        use crate::rules::well::{Step::*, Turn::Clockwise};
        let (key, ms) = match step {
            Tap(dx) | Slide(dx) => (if dx < 0 { ArrowLeft } else { ArrowRight }, if step == Tap(dx) { 0 } else { 900 }),
            Turn(turn) => (if turn == Clockwise { KeyX } else { KeyZ }, 0),
        };
        tester.down(key).wait(ms).up(key);
    }
    assert!(tester.tap(&[Space]).drilling().advice.is_none());
    assert_eq!(tester.marks(), [false]);
}

#[test]
fn copying_a_drill_writes_a_page_for_each_piece() {
    let mut tester = Tester::in_drill("DT CANNON");
    let pages = tester.solve_to(1).copied();
    assert_eq!((pages.len(), pages[6].next().board), (7, *tester.well().board()));
    assert_eq!(pages[0].quiz().unwrap().queue, tester.attempt().first().pieces[..7 + Position::IN_SIGHT + 2]);
}

#[test]
fn an_opener_runs_to_its_attack_and_its_first_bag_keeps_its_own_tally() {
    let mut tester = Tester::in_drill("DT CANNON");
    let whole =
        |tester: &Tester| Vec::from_iter(tester.app.shared.training.tallies.of("opener/dt-cannon/whole").latest());
    assert_eq!(tester.solve_to(1).drilling().verdict(), None);
    assert_eq!((tester.tap(&[KeyU]).solve_to(1).marks(), whole(&tester)), (vec![true], vec![]));
    assert_eq!(tester.solve_to(2).drilling().aim(), Some(Aim::TSpin(3)));
    assert_eq!((tester.tap(&[KeyR]).marks(), whole(&tester)), (vec![true], vec![false]));
    assert_eq!((tester.solve().marks(), whole(&tester)), (vec![true; 2], vec![true, false]));
    assert_eq!(
        (tester.tap(&[KeyR, KeyH]).marks(), whole(&tester)),
        (vec![false, true, true], vec![false, true, false])
    );
}

#[test]
fn after_a_success_hold_plays_on_in_whole_bags_and_earns_no_mark() {
    let mut tester = Tester::in_drill("TKI-3, FLAT TOP");
    let (board, placed) = (*tester.solve().well().board(), tester.attempt().placed());
    assert!(tester.tap(&[KeyC]).drilling().verdict().is_some(), "that key was meant for a piece");
    assert_eq!((tester.wait(400).tap(&[KeyC]).drilling().aim(), *tester.well().board()), (Some(Aim::Free), board));
    assert_eq!((tester.tap(&[Space; 4]).attempt().placed(), tester.drilling().verdict()), (placed + 4, None));
    let queue = tester.copied()[0].quiz().unwrap().queue;
    assert!(queue.len() >= 28 && queue.chunks_exact(7).all(|bag| Piece::ALL.iter().all(|it| bag.contains(it))));
    assert_eq!((tester.tap(&[KeyR]).well().board().height(), tester.marks()), (0, vec![true]));
}

#[test]
fn perfect_clears_in_a_row_carry_the_leftover_pieces_on_and_each_is_a_try() {
    let mut tester = Tester::in_drill("CLEARS IN A ROW");
    let dealt = tester.attempt().first().pieces.clone();
    let placed = tester.solve_to(3).attempt().placed();
    assert_eq!((tester.well().board().height(), &tester.attempt().position().pieces[1..]), (0, &dealt[placed + 1..]));
    assert_eq!(tester.tap(&[KeyU]).solve_to(3).marks(), [true; 3]);
    assert_eq!(tester.tap(&[Enter]).marks(), [true; 3], "nothing had been begun");
    assert_eq!(tester.solve_to(1).tap(&[Space; 5]).marks(), [false, true, true, true, true]);
}

#[test]
fn in_a_streak_the_solution_spoils_only_its_own_clear() {
    let mut tester = Tester::in_drill("CLEARS IN A ROW");
    assert!(!tester.tap(&[KeyH]).solve_to(1).drilling().shows_solution);
    assert_eq!(tester.solve_to(2).marks(), [true, false]);
}

#[test]
fn in_a_streak_a_clear_that_is_taken_back_gets_no_second_mark() {
    assert_eq!(Tester::in_drill("CLEARS IN A ROW").solve_to(1).tap(&[KeyU, Enter]).marks(), [true]);
}

#[test]
fn a_copied_opener_is_pasted_back_as_one_drill_of_several_bags() {
    let mut tester = Tester::in_drill("DT CANNON");
    let pages = tester.solve().copied().into_iter().map(|page| Page { comment: "".into(), ..page });
    let (text, board) = (diagram::write(&Vec::from_iter(pages)), *tester.well().board().bits());
    tester.send(Event::Pasted(text)).pick("BUILD THIS");
    assert!(tester.attempt().first().stages.len() >= 3);
    assert_eq!((tester.solve().drilling().verdict(), *tester.well().board().bits()), (Some(Ok(())), board));
}

#[test]
fn a_drill_has_the_players_kicks_and_half_turns() {
    let mut tester = Tester::new();
    tester.app.shared.settings.handling.kicks = Kicks::SrsPlus;
    let turning = tester.open(&["TRAINER", "LAST 3 PIECES"]).attempt().first().turning;
    assert_eq!(
        (turning.kicks, turning.half_turns, tester.well().handling().kicks),
        (Kicks::SrsPlus, true, Kicks::SrsPlus)
    );
}

#[test]
fn a_pasted_diagram_is_stepped_through_played_from_and_built() {
    let mut tester = Tester::new();
    assert_eq!(tester.send(Event::Pasted(QUIZ.into())).copied(), diagram::read(QUIZ).unwrap());
    let Position { board, pieces, .. } = tester.tap(&[ArrowRight, Enter]).attempt().first();
    assert_eq!((board.height(), &pieces[..]), (2, &[Piece::Z][..]));
    tester.tap(&[Escape, Home]).pick("BUILD THIS");
    assert_eq!((tester.drilling().aim(), tester.solve().attempt().placed()), (Some(Aim::Build), 3));
}

#[test]
fn end_turns_to_a_diagrams_last_page_and_leaves_the_cursor() {
    let mut tester = Tester::new();
    assert_eq!(tester.send(Event::Pasted(QUIZ.into())).tap(&[End]).list().cursor, 0);
}

#[test]
fn a_quiz_of_one_page_sets_the_queue_and_hold_of_zen_and_its_retry() {
    let (mut tester, page) = (Tester::new(), Page { comment: "#Q=[S](T)OOI".into(), ..Page::default() });
    tester.send(Event::Pasted(diagram::write(&[page]))).wait(1500).tap(&[Space, KeyR]).wait(500);
    let quiz = tester.copied()[0].quiz().unwrap();
    assert_eq!((quiz.hold, &quiz.queue[..4]), (Some(Piece::S), &[Piece::T, Piece::O, Piece::O, Piece::I][..]));
}

#[test]
fn a_field_that_covers_the_spawn_is_shown_with_the_reason_and_never_played() {
    let (mut tester, board) = (Tester::playing(Mode::ZEN), Board::from_text(&["XXXXXXXXX."; 22]).unwrap());
    tester.send(Event::Pasted(diagram::write(&[Page::of(board)])));
    assert!(tester.notice().unwrap().contains("page 1 of the diagram covers"));
    assert_eq!(tester.pick("PLAY FROM HERE").title(), "Diagram");
    assert_eq!(tester.pick("EDIT").pick("PLAY").editor().sketch.board, board);
}

#[test]
fn mouse_keys_and_pad_paint_and_a_stroke_is_one_step_to_undo() {
    let mut tester = Tester::new();
    let rows = |tester: &Tester| tester.editor().sketch.board.to_text();
    tester.open(&["TRAINER", "EDITOR", "CLEAR"]).send(Event::Click(Target::Cell([0, 0]))).send(Event::Sweep([5, 0]));
    tester.pick("PAINT").tap(&[Digit2, ArrowRight]).down(Enter).tap(&[ArrowRight, ArrowRight]).up(Enter);
    assert_eq!(
        rows(tester.tap_pad(&[PadButton::Up, PadButton::RightBumper, PadButton::South])),
        ["........O.", "XXXXXXIII."]
    );
    assert_eq!(rows(tester.tap(&[KeyU]).down(ControlLeft).tap(&[KeyZ]).up(ControlLeft)), ["XXXXXX...."]);
    assert_eq!(rows(tester.tap(&[KeyI, Escape]).pick("MIRROR")), [".IIIXXXXXX"]);
    tester.send(Event::Click(Target::Brush(0))).send(Event::Click(Target::Cell([9, 0]))).send(Event::Sweep([8, 0]));
    assert_eq!(rows(tester.tap(&[Escape]).pick("EDITOR")), [".IIIXXXX.."]);
}

#[test]
fn the_solver_follows_the_editor_and_a_solution_can_be_practised() {
    let mut tester = Tester::new();
    let study = &tester.open(&["TRAINER", "EDITOR"]).editor().study;
    // The half turn has a key by default, and adds six to the well-known 711.
    assert_eq!(study.odds.map(|odds| (odds.solved, odds.total)), Some((717, 840)));
    assert!(study.best.is_some() && study.solutions.len() > 10);
    tester.pick("QUEUE").write("\u{8}9");
    assert!(matches!(&tester.editor().study.status, Status::Idle(why) if why.contains("malformed at character 3")));
    tester.write("\u{8}4").tap(&[Enter]).go_to("SHOW").tap(&[ArrowRight]);
    assert_eq!(tester.copied().last().unwrap().next().board, Board::default());
    assert_eq!(*tester.tap(&[Enter]).solve().well().board(), Board::default());
}

#[test]
fn the_solver_lists_the_failures_and_the_fewest_solutions() {
    let mut tester = Tester::new();
    let study = &tester.open(&["TRAINER", "EDITOR", "LIST"]).editor().study;
    assert!((2..study.solutions.len()).contains(&study.entries()));
    tester.go_to("SHOW").tap(&[ArrowRight]);
    assert_eq!(tester.copied().last().unwrap().next().board, Board::default());
    let study = &tester.pick("LIST").go_to("SHOW").tap(&[ArrowRight, Enter]).editor().study;
    assert_eq!((study.shown, study.entries() + study.odds.unwrap().solved), (2, 840));
}

#[test]
fn the_solver_has_the_players_kicks_and_half_turns() {
    let board = Board::from_text(&["......XXXX", "......XXXX", ".....XXXXX", ".......XXX"]).unwrap();
    let code = diagram::write(&[Page { comment: "4 -p *p7".into(), ..Page::of(board) }]);
    let solved = |kicks, has_half_turns: bool| {
        let (mut tester, half_turn) = (Tester::new(), Control::Play(Action::HalfTurn));
        let settings = &mut tester.app.shared.settings;
        settings.handling.kicks = kicks;
        if !has_half_turns {
            // The pad keeps its button, which is of no use at a keyboard.
            settings.bindings.unbind(Layout::Solo, half_turn, Button::Key(KeyA)).unwrap();
        }
        tester.open(&["TRAINER", "EDITOR"]).send(Event::Pasted(code.clone())).editor().study.odds.unwrap().solved
    };
    assert_eq!([solved(Kicks::Srs, false), solved(Kicks::Srs, true), solved(Kicks::SrsPlus, true)], [4784, 4808, 4794]);
}

#[test]
fn a_long_search_leaves_the_editor_free_and_can_be_stopped() {
    let mut tester = Tester::new();
    tester.app.shared.launch.repeatable = false;
    tester.open(&["TRAINER", "EDITOR", "CLEAR", "QUEUE"]).write("\u{8}7*p3").tap(&[Enter]).wait(200);
    assert!(matches!(tester.editor().study.status, Status::Working(..)) && tester.app.deadline_ms().is_none());
    let job = tester.app.take_jobs().last().unwrap();
    assert!(!job.ticket.is_cancelled());
    assert!(matches!(tester.pick("SOLVER").editor().study.status, Status::Off) && job.ticket.is_cancelled());
}

#[test]
fn a_saved_drill_is_listed_and_a_friend_who_drops_it_gets_the_same_once() {
    let mut tester = Tester::new();
    tester.open(&["TRAINER", "EDITOR", "SAVE AS DRILL"]).write("Zoë's").tap(&[Enter]).write("Go").tap(&[Enter]);
    let Some(Effect::Train(Change::Drill(DrillChange::Add { drill: saved, .. }))) =
        tester.app.take_effects().next_back()
    else {
        panic!()
    };
    assert_eq!((&*saved.name, &*saved.about, saved.sketch.board.rows()[0][0]), ("Zoë's", "Go", Cell::Block(Piece::T)));

    let mut friend = Tester::playing(Mode::MARATHON);
    for text in [DRILL, saved.text(), saved.text()] {
        friend.send(Event::Import(Import::read(text).unwrap()));
    }
    let drills = friend.app.shared.training.drills.all();
    assert_eq!((drills.len(), &drills[1].file), (2, &*saved));
    assert_eq!(friend.tap(&[Enter]).solve().marks(), [true]);
    assert_eq!(friend.tap(&[Escape, Escape]).title(), "Paused");
}

#[test]
fn a_perfect_clear_that_no_search_can_settle_is_dealt_all_the_same() {
    // One T among S and Z pieces, which leave too many ways to rule out.
    let drill = format!("tetris3d drill 1\ngoal: perfect clear 12\nqueue: T{}", "SZ".repeat(15));
    let mut tester = Tester::new();
    tester.app.shared.launch.repeatable = false;
    tester.send(Event::Pasted(drill)).tap(&[Enter]).finish_jobs();
    assert!(tester.notice().unwrap().contains("may be impossible"));
    assert_eq!((tester.tap(&[Space]).attempt().placed(), tester.drilling().verdict()), (1, None));
}

#[test]
fn the_solvers_results_outlast_a_change_of_device_but_not_one_of_kicks() {
    let mut tester = Tester::new();
    let half_turn = Control::Play(Action::HalfTurn);
    tester.app.shared.settings.bindings.unbind(Layout::Solo, half_turn, Button::Key(KeyA)).unwrap();
    let solved = |tester: &mut Tester| tester.wait(10).editor().study.odds.map(|odds| odds.solved);
    assert_eq!(solved(tester.open(&["TRAINER", "EDITOR"]).tap_pad(&[PadButton::Down])), Some(711));
    assert_eq!(solved(tester.pick("SOLVER").tap_pad(&[PadButton::Down])), Some(711));
    tester.app.shared.settings.handling.kicks = Kicks::SrsPlus;
    assert_eq!(solved(&mut tester), None);
}

#[test]
fn a_diagram_is_searched_by_a_job() {
    let mut tester = Tester::new();
    tester.app.shared.launch.repeatable = false;
    tester.send(Event::Pasted(QUIZ.into())).pick("BUILD THIS");
    let job = tester.app.take_jobs().next().unwrap();
    assert!(!matches!(job.value, jobs::Job::Deal(_)), "its plan was read before any job began");
    assert!(tester.tap(&[Escape]).title() == "Diagram" && job.ticket.is_cancelled());
}

#[test]
fn a_diagram_of_several_bags_is_saved_as_a_drill_that_runs_through_them() {
    let file = include_str!("../../../tests/samples/drill-v2.drill");
    let code = file.lines().find_map(|line| line.strip_prefix("fumen: ")).unwrap();
    let mut tester = Tester::new();
    for _ in 0..2 {
        assert_eq!(tester.send(Event::Pasted(code.into())).pick("SAVE AS DRILL").title(), "Trainer");
    }
    let [saved] = tester.app.shared.training.drills.all() else { panic!("not saved once") };
    assert_eq!(saved.file.text(), file);
    assert_eq!(tester.tap(&[Enter]).attempt().first().stages.len(), 2);
    assert_eq!((tester.solve().drilling().verdict(), tester.marks()), (Some(Ok(())), vec![true]));
    assert_eq!(tester.tap(&[Escape, ArrowRight, Enter]).title(), "Diagram");
}

#[test]
fn a_diagram_without_pieces_is_neither_built_nor_saved() {
    for (cells, row) in [("XXX.......", "BUILD THIS"), ("XXX.......", "SAVE AS DRILL"), ("TT........", "SAVE AS DRILL")]
    {
        let page = Page { comment: "Stack".into(), ..Page::of(Board::from_text(&[cells]).unwrap()) };
        let mut tester = Tester::new();
        tester.pick("TRAINER").send(Event::Pasted(diagram::write(&[page])));
        assert_eq!(tester.pick(row).title(), "Diagram");
        assert!(tester.notice().unwrap().contains("no whole pieces"));
    }
}
