//! The map, the calendar, and the ways between them and their games.

use super::*;
use crate::{
    profile::journey::{Medal, Quest, steps, tests::gold},
    profile::settings::{Control, Layout},
    rules::{replay::AnyInput, well::Input},
    ui::Target,
};

/// 2027-01-13 at noon in UTC.
const NOW: i64 = 1_799_841_600;

impl Tester {
    /// On the map, with gold for this many steps.
    pub fn journeying(golds: usize) -> Self {
        let mut tester = Self::new();
        (0..golds).for_each(|index| _ = tester.app.shared.records.add(gold(index)));
        tester.app.shared.unix_s = NOW;
        tester.pick("JOURNEY");
        tester
    }

    pub fn step_on_map(&self) -> usize {
        let Screen::Journey(page) = self.app.top() else { panic!("on {}", self.title()) };
        page.cursor
    }

    /// Starts the selected step, and presses the keys of its replay. That is for one whose pieces are given.
    pub fn follow_example(&mut self) -> &mut Self {
        let replay = steps()[self.step_on_map()].replay().unwrap();
        self.tap(&[Key::Enter]);
        while self.game().countdown_ms() > 0 {
            self.wait(1);
        }
        let mut tick = 0;
        for stamped in replay.inputs {
            self.wait((stamped.tick - std::mem::replace(&mut tick, stamped.tick)).into());
            let (action, down) = match stamped.input {
                AnyInput::Well(Input::Press(action)) => (action, true),
                AnyInput::Well(Input::Release(action)) => (action, false),
                _ => continue,
            };
            let button = self.app.shared.settings.bindings.buttons(Layout::Solo, Control::Play(action))[0];
            self.send(Event::Button { button, pad: 0, down });
        }
        self.wait(4000)
    }
}

#[test]
fn journey_follows_how_to_play_and_a_medal_leads_on_to_the_next_step() {
    let mut tester = Tester::new();
    assert_eq!(tester.go_to("HOW TO PLAY").tap(&[Key::ArrowDown]).selected(), "JOURNEY");
    tester.tap(&[Key::Enter]).follow_example();
    let Screen::Result(result) = tester.app.top() else { panic!("on {}", tester.title()) };
    assert_eq!(result.award.map(|award| (award.medal, award.is_new())), Some((Some(Medal::Gold), true)));
    let [(replay, _)] = &tester.saved()[..] else { panic!() };
    assert_eq!(Quest::Step(0).medal_for(replay, &replay.summary()), Some(Medal::Gold));
    assert_eq!(tester.selected(), "NEXT STEP");
    assert_eq!(tester.tap(&[Key::Enter]).step_on_map(), 1);
    assert_eq!(tester.tap(&[Key::Escape]).title(), "Main");
    assert_eq!(tester.app.shared.settings.play.last_in_well(), Mode::MARATHON);
}

#[test]
fn a_closed_step_can_be_looked_at_and_not_played() {
    let mut tester = Tester::journeying(2);
    assert_eq!(tester.step_on_map(), 2);
    assert_eq!(tester.tap(&[Key::ArrowRight, Key::Enter]).step_on_map(), 3);
    assert_eq!(tester.notice(), Some("The way here leads through step 3, Hard drop."));
    assert_eq!(tester.tap(&[Key::ArrowDown; 9]).step_on_map(), 28);
    assert_eq!(tester.tap(&[Key::ArrowUp; 9]).step_on_map(), 2);
    assert_eq!(tester.send(Event::Click(Target::Row(1))).step_on_map(), 1);
    assert_eq!(tester.send(Event::Click(Target::Row(1))).mode(), Quest::Step(1).mode());
}

#[test]
fn a_step_can_be_skipped_after_its_third_failure() {
    let mut tester = Tester::journeying(5);
    tester.tap(&[Key::Enter]);
    for failures in 1..=3 {
        tester.wait(2000).top_out().wait(4000);
        assert_eq!((tester.selected(), tester.list().labels.contains(&"SKIP THE STEP")), ("PLAY AGAIN", failures == 3));
        tester.app.shared.unix_s += 1;
        tester.pick(if failures < 3 { "PLAY AGAIN" } else { "SKIP THE STEP" });
    }
    assert_eq!(tester.step_on_map(), 6);
    assert_eq!(tester.tap(&[Key::Enter]).mode(), Quest::Step(6).mode());
}

#[test]
fn a_lesson_marks_each_piece_until_the_player_leaves_its_example() {
    let marked = |tester: &Tester| tester.app.playing().unwrap().hinted().map(|placement| placement.sorted_cells()[0]);
    let mut tester = Tester::journeying(0);
    assert_eq!(marked(tester.tap(&[Key::Enter]).wait(2000)), Some((6, 7)));
    assert_eq!(marked(tester.tap(&[Key::ArrowRight, Key::ArrowRight, Key::Space]).wait(500)), Some((1, 6)));
    assert_eq!(marked(tester.tap(&[Key::Space]).wait(500)), None);
    assert_eq!(marked(Tester::journeying(5).tap(&[Key::Enter]).wait(2000)), None);
}

#[test]
fn the_map_shows_a_steps_replay_and_opens_it_in_custom() {
    let mut tester = Tester::journeying(0);
    assert_eq!(tester.tap(&[Key::KeyW]).title(), "Replay");
    tester.tap(&[Key::Escape, Key::KeyE]);
    assert_eq!(tester.app.shared.customs.game(), &steps()[0].game);
    assert_eq!(tester.pick("PLAY").mode(), steps()[0].game.mode());
}

#[test]
fn the_calendar_ends_today_and_a_days_game_has_that_days_seed_on_every_try() {
    let day = |tester: &Tester| if let Screen::Daily(page) = tester.app.top() { page.day } else { panic!() };
    let (mut tester, today) = (Tester::journeying(0), crate::profile::date::Date::local(NOW).number());
    assert_eq!(day(tester.tap(&[Key::Tab, Key::ArrowRight, Key::ArrowDown])), today);
    assert_eq!(day(tester.send(Event::Click(Target::Choice(0, -1)))), today - 31);
    // The 7th of December is a Monday.
    let monday = day(tester.send(Event::Click(Target::Row(6))));
    let seed = |tester: &Tester| tester.view().arena.setup().start.seed;
    assert_eq!(seed(tester.tap(&[Key::Enter])), Quest::Daily(monday).setup().seed());
    assert_eq!(seed(tester.wait(2000).top_out().wait(4000).pick("PLAY AGAIN")), Quest::Daily(monday).setup().seed());
    assert_eq!(day(tester.wait(2000).top_out().wait(4000).pick("THE CALENDAR")), monday);
}
