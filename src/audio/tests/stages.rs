//! The five pieces, and the way from one to the next.

use super::*;

fn playing(tune: Tune, music: Music) -> Mixer {
    let mut mixer = Mixer::new(RATE_HZ);
    mixer.set_tune(tune);
    mixer.set_mix(loud(music));
    mixer
}

fn bars(tune: Tune) -> Vec<Vec<score::Entry>> {
    score::parse(Piece::of(tune).score).unwrap().chunks(STEPS_PER_BAR).map(<[_]>::concat).collect()
}

#[test]
fn every_piece_lasts_a_minute_at_its_fastest_with_no_gap_and_no_need_of_the_limiter() {
    for tune in Tune::ALL {
        let duration_s = bars(tune).len() as f32 * 240.0 / tempo_bpm(tune, u8::MAX, true);
        assert!(duration_s > 60.0, "{tune:?} lasts {duration_s} s");
        let mut mixer = playing(tune, FRANTIC);
        for second in 0..duration_s as usize + 2 {
            let frames = render(&mut mixer, 1000);
            assert!(
                loudness(&frames) > 0.03 && peak(&frames) < 0.84,
                "{tune:?} peaks at {} in {second}",
                peak(&frames)
            );
        }
    }
}

#[test]
fn every_bar_has_bass_and_drums_and_no_tune_is_in_two_pieces() {
    let mut tunes = Vec::new();
    for (tune, bar) in Tune::ALL.into_iter().flat_map(|tune| bars(tune).into_iter().map(move |bar| (tune, bar))) {
        let part = |instrument| bar.iter().filter(|entry| entry.instrument == instrument).copied().collect::<Vec<_>>();
        assert!(!part(Instrument::Bass).is_empty() && !part(Instrument::Kick).is_empty(), "{tune:?}");
        let melody = part(Instrument::Lead);
        assert!(melody.len() < 5 || tunes.iter().all(|(other, known)| *other == tune || *known != melody), "{tune:?}");
        tunes.push((tune, melody));
    }
}

#[test]
fn the_pieces_are_about_equally_loud() {
    let levels = Tune::ALL.map(|tune| loudness(&render(&mut playing(tune, CALM), 20_000)));
    assert!(levels.iter().all(|level| (0.8..1.25).contains(&(level / levels[0]))), "{levels:?}");
}

#[test]
fn a_new_stage_takes_over_on_a_bar_line_without_a_gap() {
    // The city's bar lasts 1,875 ms, so its second ends at 3,750 ms, and the swell begins half a bar before.
    let [mut staying, mut leaving] = [Tune::City; 2].map(|tune| playing(tune, CALM));
    for mixer in [&mut staying, &mut leaving] {
        render(mixer, 2000);
    }
    leaving.set_tune(Tune::Forge);
    assert!(render(&mut staying, 810) == render(&mut leaving, 810));
    let swell = difference(&render(&mut staying, 940), &render(&mut leaving, 940));
    assert!(loudness(&swell[800 * FRAMES_PER_MS..]) > 5.0 * loudness(&swell[..200 * FRAMES_PER_MS]));
    let (arrived, fresh) = (render(&mut leaving, 3000), render(&mut playing(Tune::Forge, CALM), 3000));
    assert!(arrived.chunks(100 * FRAMES_PER_MS).all(|frames| loudness(frames) > 0.01));
    let late = 2000 * FRAMES_PER_MS;
    let matches = |start: usize| peak(&difference(&arrived[start..], &fresh[late..])) < 0.01;
    assert!((late - 2..=late + 2).any(matches));
}

#[test]
fn a_stage_chosen_during_a_pause_plays_from_its_start() {
    let mut mixer = playing(Tune::City, CALM);
    render(&mut mixer, 500);
    mixer.set_mix(loud(Music::Paused));
    render(&mut mixer, 300);
    mixer.set_tune(Tune::Reef);
    mixer.set_mix(loud(CALM));
    assert!(peak(&difference(&render(&mut mixer, 500), &render(&mut playing(Tune::Reef, CALM), 500))) < 1e-6);
}
