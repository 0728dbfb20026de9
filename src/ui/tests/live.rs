//! What every live game has in common, whoever judges it.

use super::*;
use crate::audio::Sound;

fn countdown_sounds(tester: &mut Tester) -> usize {
    tester.app.take_effects().filter(|effect| *effect == Effect::Sound(Sound::Countdown)).count()
}

#[test]
fn each_number_of_a_countdown_sounds_once_and_carrying_on_with_a_key_down_is_silent() {
    for mode in [Mode::MARATHON, Mode::PIT] {
        let mut tester = Tester::playing(mode);
        assert_eq!(countdown_sounds(&mut tester), 3, "{mode:?}");
        assert_eq!(countdown_sounds(tester.tap(&[Key::KeyP, Key::KeyP]).wait(1100)), 2, "{mode:?}");
        tester.down(Key::ArrowLeft).tap(&[Key::Escape, Key::Escape]).wait(10);
        assert_eq!((tester.app.is_running(), countdown_sounds(&mut tester)), (true, 0), "{mode:?}");
    }
}

#[test]
fn every_tap_within_one_millisecond_counts_and_mute_acts_once_on_every_kind_of_game() {
    let (mut drill, mut lesson) = (Tester::new(), Tester::new());
    drill.open(&["TRAINER", "TKI-3, FLAT TOP"]);
    lesson.open(&["THE PIT"]);
    for mut tester in [Tester::playing(Mode::MARATHON), Tester::playing(Mode::PIT), drill, lesson] {
        tester.wait(10).app.take_effects();
        tester.tap(&[Key::ArrowRight, Key::ArrowLeft, Key::ArrowRight, Key::ArrowLeft, Key::KeyM]);
        let moves = tester.app.take_effects().filter(|effect| *effect == Effect::Sound(Sound::Move)).count();
        assert_eq!((moves, tester.app.shared.settings.sound.mute), (4, true), "{}", tester.title());
    }
}
