//! The map, the calendar, and the screens that their games pass through.

use super::*;
use crate::{
    profile::{
        date::Date,
        journey::{Quest, steps},
    },
    render::Quality,
    ui::screens::journey::draw::MAX_STEPS,
    world::Place,
};

#[test]
fn every_steps_card_is_tidy_whether_it_is_open_or_closed() {
    assert!(steps().len() <= MAX_STEPS);
    for golds in [0, steps().len()] {
        let (mut scene, mut tester) = (Scene::new(), Tester::journeying(golds));
        tester.tap(&[Key::Home]);
        for step in steps() {
            assert_tidy(&mut scene, &tester.wait(1000).app, &step.id);
            tester.tap(&[Key::ArrowRight]);
        }
    }
}

#[test]
fn every_step_opens_tidily_in_its_own_world_and_a_lesson_shows_its_tip() {
    let mut scene = Scene::new();
    for (index, step) in steps().iter().enumerate() {
        let mut tester = Tester::journeying(index);
        assert_tidy(&mut scene, &tester.tap(&[Key::Enter]).wait(1700).app, &step.id);
        assert_eq!(scene.stages.place, Place::ALL[step.world], "{}", step.id);
        let last_word = step.tip.split(' ').next_back().unwrap().to_uppercase();
        assert!(SIZES.into_iter().all(|size| words(&tester.app, size).contains(&last_word)), "{}", step.id);
    }
}

#[test]
fn a_result_names_its_medal_or_the_lack_of_one() {
    let (mut scene, mut tester) = (Scene::new(), Tester::journeying(0));
    assert_tidy(&mut scene, &tester.follow_example().app, "gold");
    assert!(words(&tester.app, SIZES[0]).contains("GOLD!"));
    for golds in [5, 6, 9] {
        let mut tester = Tester::journeying(golds);
        assert_tidy(&mut scene, &tester.tap(&[Key::Enter]).wait(2000).top_out().wait(4000).app, "lost");
        assert!(words(&tester.app, SIZES[0]).contains("NOMEDALYET"), "{golds}");
    }
}

#[test]
fn every_day_of_the_week_is_tidy_in_the_calendar() {
    let (mut scene, mut tester) = (Scene::new(), Tester::journeying(0));
    tester.tap(&[Key::Tab]);
    (0..7).for_each(|_| assert_tidy(&mut scene, &tester.tap(&[Key::ArrowLeft]).app, "the calendar"));
}

#[test]
fn medals_light_their_landmarks_and_the_map_comes_to_rest_without_allocating() {
    let mut scene = Scene::new();
    scene.stages.build_and_wait(Quality::Medium);
    let lit = [0, 1, 7].map(|golds| {
        let mut tester = Tester::journeying(golds);
        assert!(scene.build(&tester.tap(&[Key::Home]).wait(100).app, None, SIZES[0]).is_some());
        let before = crate::allocations::so_far();
        assert_eq!(scene.build(&tester.wait(6000).app, None, SIZES[0]), None);
        assert_eq!(crate::allocations::so_far(), before);
        // The pads always glow.
        scene.picture.scenery.still.iter().filter(|placed| placed.glow > 0.99).count() - steps().len()
    });
    assert_eq!(lit, [0, 2, 12]);
}

#[test]
fn a_pause_hides_the_stack_only_where_medals_go_by_the_clock() {
    for (golds, is_hidden) in [(0, false), (6, true), (7, true)] {
        let mut tester = Tester::journeying(golds);
        let cubes = |tester: &Tester| picture(&tester.app, SIZES[0]).cubes.len();
        let playing = cubes(tester.tap(&[Key::Enter]).wait(2000).tap(&[Key::Space]).wait(1500));
        assert_eq!(cubes(tester.tap(&[Key::KeyP])) < playing, is_hidden, "{golds}");
    }
}

#[test]
fn the_screenshot_of_the_calendar_is_of_one_day_for_everyone() {
    let app = app_at(Shot::Daily, Mode::MARATHON, |_| ());
    let Screen::Daily(page) = app.top() else { panic!("the calendar is not open") };
    assert_eq!(Date::numbered(page.day).to_string(), "2027-01-20");
    assert!(words(&app, SIZES[0]).contains("TODAY"));
}

#[test]
fn under_reduced_motion_the_map_is_drawn_again_only_when_it_cuts_to_the_next_world() {
    let (mut scene, mut tester) = (Scene::new(), Tester::journeying(7));
    scene.stages.build_and_wait(Quality::Medium);
    tester.app.shared.settings.accessibility.reduced_motion = true;
    scene.build(&tester.app, None, SIZES[0]);
    assert_eq!(scene.build(&tester.wait(5000).tap(&[Key::ArrowUp]).app, None, SIZES[0]), None);

    let page = screens::journey::page_for(Quest::Step(6), true, true, &tester.app.shared);
    *tester.top_mut() = page;
    assert_eq!(scene.build(&tester.app, None, SIZES[0]), Some(6600));
    assert_eq!(scene.build(&tester.wait(1600).app, None, SIZES[0]), None);
}
