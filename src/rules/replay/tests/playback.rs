use super::*;

#[test]
fn ten_minutes_end_in_the_same_hash_at_any_frame_rate_and_after_any_seeks() {
    let replay = scripted_play(Mode::zen(3), 3, 10);
    let (mut playback, mut random) = (Playback::new(replay.clone()), Random::new(1));
    assert!(playback.length() >= 600_000);
    for frame_ms in [3, 17, 33, 266] {
        for _ in 0..10 {
            playback.seek(random.below(playback.length() as usize) as u32);
        }
        while playback.game().tick() < playback.length() {
            playback.advance_to(playback.game().tick() + frame_ms);
            playback.take_events().for_each(drop);
        }
        assert_eq!(Outcome::of(playback.game()), replay.outcome);
    }
}

#[test]
fn a_seek_arrives_where_playing_would_and_leaves_no_events() {
    for seed in 0..30 {
        let replay = mashed(seed, 300).replay().clone();
        let (mut seeking, mut random) = (Playback::new(replay.clone()), Random::new(seed));
        for tick in [u32::MAX, 0].into_iter().chain(std::iter::repeat_with(|| random.below(25_000) as u32)).take(12) {
            let mut straight = Cursor::<Arena>::new(&replay).unwrap();
            straight.skip_to(&replay, tick);
            seeking.advance_to(seeking.game().tick() + 500);
            seeking.seek(tick);
            assert!(*seeking.game() == straight.game, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn stepping_visits_every_piece_in_both_directions() {
    let mut playback = Playback::new(scripted_play(Mode::sprint(20), 4, 5));
    let total = playback.replay.outcome.pieces;
    for pieces in (1..=total).chain([total]) {
        playback.seek(playback.next_piece_tick());
        assert_eq!(playback.game().games()[0].stats().pieces, pieces);
    }
    for pieces in (0..total).rev().chain([0]) {
        playback.seek(playback.previous_piece_tick());
        assert_eq!(playback.game().games()[0].stats().pieces, pieces);
    }
}

#[test]
fn taking_over_continues_as_practice_with_no_key_down() {
    let mut playback = Playback::new(scripted_play(SPRINT, 5, 1));
    let press = playback.replay.inputs[200];
    playback.seek(press.tick);
    assert!(Action::ALL.iter().any(|&action| playback.game().games()[0].is_down(action)));

    let mut recorder = Recorder::resume(playback.branch()).unwrap();
    recorder.release_keys();
    assert_eq!(Outcome::of(recorder.arena()), Outcome::of(playback.game()));
    assert!(Action::ALL.iter().all(|&action| !recorder.arena().games()[0].is_down(action)));
    mash(&mut recorder, &mut Random::new(1), 50);
    assert!(recorder.replay().origin.practice);
    assert_survives_saving(recorder.replay());
    assert!(recorder.replay().inherited().unwrap().play_to_end() == *playback.game());
}

#[test]
fn a_game_of_no_ticks_can_be_watched() {
    let mut playback = Playback::new(recorder(SPRINT).replay().clone());
    playback.seek(100);
    assert_eq!((playback.length(), playback.next_piece_tick(), playback.previous_piece_tick()), (0, 0, 0));
}
