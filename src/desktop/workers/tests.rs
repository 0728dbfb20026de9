use super::*;
use crate::{
    profile::{input::Key, modes::Mode},
    rules::well::Board,
    search::solver::{Finding, Odds, Pattern, Puzzle, Rules, SolveError},
    ui::{Event, jobs::JobSlot, tests::Tester},
};

fn workers() -> (Workers, mpsc::Receiver<Ticketed<Answer>>) {
    let (sender, answers) = mpsc::channel();
    (Workers::new(2, move |answer| _ = sender.send(answer)), answers)
}

impl Tester {
    /// Runs the jobs that have been started as a window would, and waits for all their answers.
    pub fn finish_jobs(&mut self) -> &mut Self {
        let (workers, answers) = workers();
        self.app.take_jobs().for_each(|job| workers.run(job));
        drop(workers);
        // This ends only when the threads have.
        answers.iter().fold(self, |tester, answer| tester.send(Event::Done(answer)))
    }
}

#[test]
fn an_endless_job_holds_up_no_other_and_stops_when_its_slot_is_dropped() {
    let study = |rows: &[&str], lines, pattern: &str| {
        let puzzle = Puzzle::new(&Board::from_text(rows).unwrap(), lines, Rules::default()).unwrap();
        Job::Study(puzzle, Pattern::parse(pattern).unwrap())
    };
    let (workers, answers) = workers();
    let (mut endless, mut brief) = (JobSlot::default(), JobSlot::default());
    let (began, has_begun) = mpsc::channel();
    let job = endless.issue(study(&[], 12, &format!("*p4{}", "SZ".repeat(14))));
    job.ticket.watch(Arc::new(move || _ = began.send(())));
    workers.run(job);
    has_begun.recv().unwrap();

    workers.run(brief.issue(study(&["XXXXXX...."], 1, "[IO]")));
    let odds = brief.claim(&mut answers.recv().ok());
    assert!(matches!(odds, Some(Answer::Study(Ok(Finding::Odds(Odds { solved: 1, total: 2 }))))));
    drop((endless, workers));
    let rest: Vec<_> = answers.iter().map(|answer| answer.value).collect();
    assert_eq!(rest.iter().filter(|answer| matches!(answer, Answer::Study(Err(SolveError::Cancelled)))).count(), 1);
    assert_eq!((rest.len(), brief.fraction()), (4, 1.0));
}

#[test]
fn a_bot_whose_thinking_is_a_job_presses_the_keys_of_one_that_thinks_at_once() {
    for mode in [Mode::versus(4), Mode::MARATHON] {
        let inputs = |is_repeatable| {
            let mut tester = Tester::new();
            tester.app.shared.launch.repeatable = is_repeatable;
            tester.app.start(mode, None);
            if mode == Mode::MARATHON {
                // The second demonstration behind the main page is in the pit.
                tester.tap(&[Key::Escape, Key::Enter]).wait(20_010).tap(&[Key::ArrowDown]).wait(20_000);
            }
            for _ in 0..700 {
                tester.wait(10).finish_jobs();
            }
            tester.played_by_bots()
        };
        let (by_jobs, at_once) = (inputs(false), inputs(true));
        assert!(at_once.len() > 10);
        assert_eq!(by_jobs[..10], at_once[..10], "{mode:?}");
    }
}

#[test]
fn a_hint_is_for_the_latest_piece_and_nothing_wakes_while_it_is_awaited() {
    let mut tester = Tester::playing(Mode::zen(0));
    tester.app.shared.launch.repeatable = false;
    let hint = |tester: &mut Tester| tester.app.playing().unwrap().hint.placement;
    assert_eq!(hint(tester.tap(&[Key::KeyH, Key::Space]).finish_jobs()), None);
    assert_eq!((hint(tester.tap(&[Key::KeyH])), tester.app.deadline_ms()), (None, None));
    // It arrives even under another screen.
    assert!(hint(tester.tap(&[Key::Escape]).finish_jobs()).is_some());
}
