use super::*;

#[test]
fn any_game_plays_back_to_the_very_same_state() {
    for seed in 0..150 {
        let mut recorder = mashed(seed, 400);
        let replay = recorder.replay().clone();
        assert_survives_saving(&replay);
        assert!(replay.play_to_end() == *recorder.arena(), "seed {seed}");
    }
}

#[test]
fn a_suspended_game_carries_on_as_if_it_had_never_stopped() {
    for seed in 0..40 {
        let mut unbroken = mashed(seed, 100);
        let mut resumed = Recorder::resume(Replay::decode(&unbroken.replay().encode()).unwrap()).unwrap();
        for recorder in [&mut unbroken, &mut resumed] {
            mash(recorder, &mut Random::new(seed), 100);
        }
        assert!(unbroken.replay() == resumed.replay(), "seed {seed}");
    }
}

#[test]
fn keys_at_the_start_boundary_replay_the_same() {
    let handling = Handling { das_ms: 100, arr_ms: 0, ..Handling::default() };
    for (pressed_at, cells) in [(0, 3..=4), (1499, 0..=0), (1500, 1..=1)] {
        let mut recorder = recording(SPRINT, Setup { countdown_ms: 1500, ..SPRINT.setup(1).handled(handling) });
        let x = |arena: &Arena| arena.games()[0].active().unwrap().x;
        let start = x(recorder.arena());
        recorder.advance_to(pressed_at);
        recorder.apply(0, Input::Press(Action::Left));
        recorder.advance_to(1540);
        assert!(cells.contains(&(start - x(recorder.arena()))), "pressed at {pressed_at}");
        assert_survives_saving(recorder.replay());
    }
}

#[test]
fn inputs_that_change_nothing_are_not_recorded() {
    let mut recorder = recorder(SPRINT);
    let (press, release) = (Input::Press(Action::Left), Input::Release(Action::Left));
    for input in [release, press, press, Input::Undo, Input::SetGravity(3), Input::SetHandling(Handling::default())] {
        recorder.apply(0, input);
    }
    recorder.apply(1, press);
    recorder.apply(0, Input::Forfeit);
    recorder.apply(0, release);
    assert!(recorder.replay().inputs.iter().map(|stamped| stamped.input.well().unwrap()).eq([press, Input::Forfeit]));
}

#[test]
fn values_beyond_the_format_are_clamped_so_that_the_file_opens() {
    let handling = Handling { das_ms: u16::MAX, soft_drop: SoftDrop::Times(0), ..Handling::default() };
    let setup = Mode::zen(200).setup(1).handled(handling);
    let mut recorder = Recorder::new(setup, FLOATING.origin(-5));
    recorder.apply(0, Input::SetHandling(Handling { arr_ms: u16::MAX, ..handling }));
    recorder.apply(0, Input::SetGravity(99));
    assert_survives_saving(recorder.replay());
}

#[test]
fn a_game_is_given_up_at_the_limit_on_inputs_and_can_still_be_read() {
    let mut recorder = recorder(FLOATING);
    for _ in 0..limits::MAX_INPUTS / 2 + 1 {
        recorder.apply(0, Input::Press(Action::SoftDrop));
        recorder.apply(0, Input::Release(Action::SoftDrop));
    }
    assert!(recorder.arena().is_over());
    assert_survives_saving(recorder.replay());
}

#[test]
fn a_match_given_up_after_a_won_round_is_recorded_as_lost() {
    let mut recorder = recorder(Mode::versus(1));
    for _ in 0..30 {
        recorder.apply(1, Input::Press(Action::HardDrop));
        recorder.release_keys();
    }
    assert_eq!((recorder.arena().wins(), recorder.replay().outcome.ending), ([1, 0], None));
    recorder.apply(0, Input::Forfeit);
    assert_eq!(recorder.replay().outcome.ending, Some(Ending::TopOut));
}

#[test]
fn a_copy_keeps_up_without_moving_and_follows_a_change_of_game() {
    let (mut live, mut random) = (recorder(FLOATING), Random::new(1));
    let mut copy = mashed(2, 50).replay().clone();
    copy.copy_from(live.replay());
    let addresses = (copy.inputs.as_ptr(), live.replay().inputs.as_ptr());
    for _ in 0..50 {
        mash(&mut live, &mut random, 40);
        copy.copy_from(live.replay());
        assert!(copy == *live.replay());
    }
    assert_eq!((copy.inputs.as_ptr(), live.replay().inputs.as_ptr()), addresses);

    for inputs in [3000, 10] {
        let mut same_setup = recorder(FLOATING);
        mash(&mut same_setup, &mut random, inputs);
        copy.copy_from(same_setup.replay());
        assert!(copy == *same_setup.replay());
    }
}

#[test]
fn the_timeline_has_the_totals_at_every_lock() {
    let replay = scripted_play(SPRINT, 2, 5);
    let (marks, end) = (replay.timeline::<Arena>(0), replay.outcome);
    assert!(marks.iter().map(|mark| mark.pieces).eq(1..=end.pieces));
    let last =
        Mark { tick: end.last_tick, time_ms: end.last_tick, pieces: end.pieces, lines: end.lines, score: end.score };
    assert_eq!(marks.last(), Some(&last));
}
