use super::*;
use crate::desktop::inbox::Message;

const RUN: &str = include_str!("../../../tests/samples/benchmarks-v1.jsonl");

/// A line of shell stands in for the child.
fn flying(script: &str) -> (tempfile::TempDir, Tours) {
    let folder = tempfile::tempdir().unwrap();
    let mut tours = Tours::new(Arc::new(Inbox::new()), Folders::locate(Some(folder.path())));
    let mut command = Command::new("sh");
    command.args(["-c", script, RUN.lines().next().unwrap()]);
    tours.fly(Ok(command), Arc::default());
    (folder, tours)
}

/// The notices, and a word for each answer, once the child has been heard out.
fn heard(tours: &mut Tours) -> Vec<String> {
    tours.flight.as_mut().and_then(|flight| flight.listener.take()).map(JoinHandle::join);
    let mut batch = Vec::new();
    tours.inbox.take(&mut batch);
    let word = |(_, message)| match message {
        Message::App(Event::Notice(notice)) => notice,
        Message::App(Event::Done(Ticketed { value: Answer::Tour(answer), .. })) => match *answer {
            TourAnswer::Progress(progress) => format!("stage {}", progress.stage),
            TourAnswer::Done(run) => format!("score {}", run.score),
            TourAnswer::Failed => "failed".into(),
            _ => panic!(),
        },
        _ => panic!(),
    };
    batch.into_iter().map(word).collect()
}

#[test]
fn a_result_is_passed_on_and_saved_with_its_report() {
    let (_folder, mut tours) = flying(
        r#"echo noise; echo '{"progress":{"stage":2,"done":0.5}}'; echo "{\"done\":{\"run\":$0,\"page\":\"text\"}}""#,
    );
    assert_eq!(heard(&mut tours), ["stage 2", "score 12000"]);
    let (runs, _) = benchmarks::read(&tours.folders);
    assert_eq!(std::fs::read_to_string(tours.find_report(runs[0].report.as_ref().unwrap()).unwrap()).unwrap(), "text");
}

#[test]
fn an_error_or_a_crash_becomes_a_notice() {
    let refused = heard(&mut flying("echo '[1/5] tour' >&2; echo 'error: no room' >&2; exit 1").1);
    assert_eq!(refused, ["The benchmark failed: no room.", "failed"]);
    let crashed = heard(&mut flying("kill -s KILL $$").1);
    assert!(crashed[0].contains("its process ended") && crashed[1] == "failed", "{crashed:?}");
    let hung = heard(&mut flying("exec sleep 60 >&- 2>&-").1);
    assert!(hung[0].contains("its process hung") && hung[1] == "failed", "{hung:?}");
}

#[test]
fn leaving_ends_the_child_without_a_word() {
    let (_folder, mut tours) = flying("sleep 100");
    let Flight { ticket, process, .. } = tours.flight.as_ref().unwrap();
    let (ticket, process) = (Arc::clone(ticket), Arc::clone(process));
    tours.tidy();
    assert!(process.exit_status().is_none());
    ticket.cancel();
    tours.tidy();
    assert!(heard(&mut tours).is_empty() && tours.inbox.now() < Duration::from_secs(50));
    assert!((0..500).any(|_| {
        thread::sleep(Duration::from_millis(10));
        process.exit_status().is_some()
    }));
}

#[test]
#[cfg(target_os = "linux")]
fn leaving_does_not_wait_for_output_that_stays_open() {
    let marks = tempfile::tempdir().unwrap();
    let [begun, ended] = ["begun", "ended"].map(|name| marks.path().join(name));
    // In a session of its own it outlives the kill, as a child that is stuck in its driver would.
    let (_folder, mut tours) = flying(&format!("setsid sh -c 'touch {begun:?}; sleep 20; touch {ended:?}' & wait"));
    assert!((0..1000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        begun.exists()
    }));
    tours.flight.as_ref().unwrap().ticket.cancel();
    tours.tidy();
    assert!(tours.flight.is_none() && !ended.exists());
}
