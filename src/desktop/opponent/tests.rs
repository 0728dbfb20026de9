use super::*;
use crate::{
    profile::modes::Mode,
    ui::{Effect, Event, tests::Tester},
};

fn match_against(command: &str) -> (Tester, Opponent, Receiver<Ticketed<Answer>>) {
    let mut tester = Tester::new();
    tester.app.shared.launch.has_program = true;
    tester.app.start(Mode::versus(1), None);
    let (sender, answers) = mpsc::channel();
    let ticket = tester.program_ticket().unwrap();
    (tester, Opponent::start(command, ticket, move |answer| _ = sender.send(answer)).unwrap(), answers)
}

#[test]
fn another_program_plays_through_the_keys_until_it_forfeits() {
    // It answers every `suggest` with a flat piece on the floor.
    let one = |piece| format!(r#"{{"location":{{"type":"{piece}","orientation":"north","x":1,"y":0}},"spin":"none"}}"#);
    let moves = ["I", "O", "T", "S", "Z", "J", "L"].map(one).join(",");
    let script = format!(
        r#"echo '{{"type":"info","name":"Flat"}}'; read -r _; echo '{{"type":"ready"}}'
            while read -r line; do case $line in *suggest*) echo '{{"type":"suggestion","moves":[{moves}]}}';; esac; done"#
    );
    let (mut tester, opponent, answers) = match_against(&shell_words::join(["sh", "-c", &script]));
    tester.send(Event::Done(answers.recv().unwrap()));
    assert_eq!(tester.view().arena.setup().seats[1].name.as_str(), "Flat");
    let mut game = tester.view().arena.games()[1].clone();
    while tester.app.playing().is_some() {
        game = tester.view().arena.games()[1].clone();
        let asked = tester.wait(10).app.take_effects().find(|effect| matches!(effect, Effect::AskProgram(_)));
        if let Some(Effect::AskProgram(question)) = asked {
            opponent.ask(question);
            tester.send(Event::Done(answers.recv().unwrap()));
        }
    }
    assert!(tester.notice().unwrap().contains("impossible move"));
    assert!(game.stats().pieces == 1 && game.board().is_blocked(1, 0));
}

#[test]
fn a_silent_program_holds_up_nothing_and_ends_with_its_game() {
    let (tester, opponent, answers) = match_against("sleep 600");
    assert!(!opponent.ticket.is_cancelled());
    drop(tester);
    assert!(opponent.ticket.is_cancelled());
    drop(opponent);
    let answers: Vec<_> = answers.iter().map(|answer| answer.value).collect();
    assert!(matches!(&answers[..], [Answer::ProgramFailed(why)] if why.contains("crashed")));
}
