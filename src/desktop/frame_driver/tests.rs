use std::time::Duration;

use super::*;
use crate::{
    allocations,
    profile::{
        input::{Button, Key, PadButton},
        modes::Mode,
        settings::Settings,
    },
    rules::{Random, replay::AnyPlayback, well::Arena},
    ui::{Effect, Screen, headless},
};

const SIZE: [u32; 2] = [1280, 720];

fn driver(mode: Option<Mode>) -> FrameDriver {
    let mut settings = Settings::default();
    (settings.handling.das_ms, settings.handling.arr_ms) = (100, 0);
    let mut driver = FrameDriver::new(headless::app(settings, Default::default(), 1), Scene::new());
    mode.into_iter().for_each(|mode| driver.app.start(mode, None));
    driver.finish_frame(0, Some(SIZE));
    driver
}

impl FrameDriver {
    fn at(&mut self, ms: u64, message: Message) {
        assert!(self.receive((Duration::from_millis(ms), message)).is_none());
    }

    fn key(&mut self, ms: u64, key: Key, down: bool) {
        self.at(ms, Message::App(Event::key(key, down)));
    }

    /// Draws a frame at each of `frames_ms`, having applied the keys stamped up to it.
    fn play(&mut self, keys: &[(u64, Key, bool)], frames_ms: impl Iterator<Item = u64>) {
        let mut keys = keys.iter().peekable();
        for now_ms in frames_ms {
            while let Some(&(ms, key, down)) = keys.next_if(|(ms, ..)| *ms <= now_ms) {
                self.key(ms, key, down);
            }
            self.finish_frame(now_ms, Some(SIZE));
            self.app.take_effects();
        }
    }

    /// Draws only when the last frame asked to, until none does or `end_ms`. Returns the number of frames.
    fn idle(&mut self, end_ms: u64) -> usize {
        let mut frames = 0;
        while let Some(due_ms) =
            self.deadline_ms.map(|due_ms| due_ms.max(self.app.shared.now_ms + 16)).filter(|&due_ms| due_ms <= end_ms)
        {
            self.finish_frame(due_ms, Some(SIZE));
            frames += 1;
        }
        frames
    }

    fn arena(&self) -> &Arena {
        self.app.playing().unwrap().session.view().arena
    }

    fn click(&mut self, at: [f32; 2]) {
        let now_ms = self.app.shared.now_ms;
        self.at(now_ms, Message::PointerMoved(at));
        [true, false].into_iter().for_each(|down| self.at(now_ms, Message::PointerButton { down }));
    }
}

/// Taps of every length on the keys of play.
fn busy_keys(from_ms: u64, to_ms: u64) -> Vec<(u64, Key, bool)> {
    let choices = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::KeyZ, Key::ArrowDown, Key::KeyC, Key::Space];
    let (mut random, mut keys) = (Random::new(7), Vec::new());
    for ms in (from_ms..to_ms).step_by(170) {
        let key = choices[random.below(choices.len())];
        keys.extend([(ms, key, true), (ms + 1 + random.below(160) as u64, key, false)]);
    }
    keys
}

#[test]
fn input_tied_to_frames_a_short_tap_inside_a_slow_frame_is_one_cell() {
    let mut driver = driver(Some(Mode::MARATHON));
    let x = driver.arena().games()[0].active().unwrap().x;
    driver.play(&[(2010, Key::ArrowLeft, true), (2050, Key::ArrowLeft, false)], (0..=2250).step_by(250));
    assert_eq!(driver.arena().games()[0].active().unwrap().x, x - 1);
}

#[test]
fn speed_tied_to_the_display_every_frame_rate_gives_the_same_game_and_picture() {
    let keys = busy_keys(1000, 9000);
    let [slowest, others @ ..] = [30, 60, 144, 360].map(|rate| {
        let mut driver = driver(Some(Mode::versus(3)));
        driver.play(&keys, (0..=9 * rate).map(|frame| frame * 1000 / rate));
        (driver.arena().clone(), driver.scene.picture)
    });
    assert!(slowest.0.tick() == 9000 && slowest.0.games().iter().all(|game| game.stats().pieces > 2));
    assert!(others.iter().all(|other| *other == slowest));
}

#[test]
fn waking_over_a_second_late_pauses_instead_of_catching_up() {
    let mut driver = driver(Some(Mode::ULTRA));
    driver.play(&[], [1000, 2000, 3000, 60_000].into_iter());
    assert_eq!((driver.app.title(), driver.arena().tick()), (Some("Paused"), 3000));
}

#[test]
fn the_slow_frame_that_brings_a_stage_neither_pauses_nor_counts() {
    let mut driver = driver(Some(Mode::sprint(40)));
    driver.scene.stages.choose(crate::world::voxels::StageChoice::Place(crate::world::Place::Station));
    driver.scene.stages.build_and_wait(crate::render::Quality::Low);
    driver.play(&[], [100, 5000, 5100, 5200].into_iter());
    assert_eq!((driver.app.title(), driver.arena().tick()), (Some("Sprint"), 300));
    driver.forget_stage();
    driver.play(&[], [5300, 9000, 9100, 9200].into_iter());
    assert_eq!(driver.app.title(), Some("Sprint"), "the same goes for a new display");
    driver.play(&[], [60_000].into_iter());
    assert_eq!(driver.app.title(), Some("Paused"));
}

#[test]
fn still_screens_ask_for_no_frames() {
    let mut driver = driver(None);
    assert!(driver.idle(3000) > 60);
    assert_eq!(driver.deadline_ms, Some(20_000));

    driver.app.start(Mode::MARATHON, None);
    driver.finish_frame(3000, Some(SIZE));
    driver.idle(6000);
    assert!((5..=10).contains(&driver.idle(11_000)), "one frame for each row that the piece falls");
    [Key::Space, Key::KeyP].into_iter().for_each(|key| driver.key(11_000, key, true));
    driver.finish_frame(11_001, Some(SIZE));
    assert_eq!(driver.deadline_ms, None);
}

#[test]
fn endings_come_to_rest() {
    for (shot, mode) in [(headless::Shot::Lost, Mode::CLASSIC), (headless::Shot::Won, Mode::dig(10))] {
        let mut driver = driver(None);
        driver.app.go_to_shot(shot, mode, None).unwrap();
        driver.deadline_ms = Some(driver.app.shared.now_ms);
        assert!(driver.idle(driver.app.shared.now_ms + 6000) > 60);
        assert_eq!(driver.deadline_ms, None);
        let at_rest = driver.scene.picture.clone();
        driver.finish_frame(driver.app.shared.now_ms + 60_000, Some(SIZE));
        assert!(driver.scene.picture == at_rest);
    }
}

#[test]
fn the_mouse_selects_chooses_and_orbits_only_while_paused() {
    let mut driver = driver(None);
    let row = |driver: &FrameDriver, index| {
        (0..720).map(|y| [640.0, y as f32]).find(|&at| driver.scene.target_at(at) == Some(Target::Row(index))).unwrap()
    };
    driver.at(0, Message::PointerMoved(row(&driver, 3)));
    assert_eq!(driver.app.top().page().list().unwrap().cursor, 0, "the window only opened under the pointer");
    driver.at(0, Message::PointerMoved(row(&driver, 2)));
    assert_eq!(driver.app.top().page().list().unwrap().cursor, 2);
    driver.click(row(&driver, 0));
    assert_eq!(driver.app.title(), Some("Marathon"));

    driver.at(0, Message::PointerButton { down: true });
    driver.at(0, Message::PointerMoved([700.0, 300.0]));
    driver.key(0, Key::KeyP, true);
    driver.at(0, Message::PointerMoved([772.0, 300.0]));
    assert!((driver.app.playing().unwrap().pause.as_ref().unwrap().orbit.angles[0] + 0.3).abs() < 1e-5);
}

#[test]
fn steady_play_allocates_nothing() {
    let keys = busy_keys(1600, 4400);
    for mode in [Mode::MARATHON, Mode::sprint(40), Mode::CLASSIC, Mode::zen(3)] {
        let mut driver = driver(Some(mode));
        driver.app.shared.shows_statistics = true;
        let aside = [(10, Key::ArrowLeft, true), (1550, Key::ArrowLeft, false), (1550, Key::Space, true)];
        driver.play(&aside, [800, 1560].into_iter());
        driver.key(1560, Key::Space, false);
        let mut tracked = driver.app.unfinished_game().unwrap().clone();
        tracked.copy_from(driver.app.unfinished_game().unwrap());
        let before = allocations::so_far();
        driver.play(&keys, (1560..7000).step_by(16));
        tracked.copy_from(driver.app.unfinished_game().unwrap());
        assert_eq!(allocations::so_far() - before, 0, "{mode:?}");
        assert!(driver.arena().games()[0].stats().pieces >= 3);
    }
}

#[test]
fn a_four_line_clear_and_its_effects_allocate_nothing() {
    let (mut showcase, mut scene) = (headless::Showcase::new(), Scene::new());
    let before = allocations::so_far();
    for ms in (0..headless::Showcase::LENGTH_MS).step_by(16) {
        showcase.advance(ms);
        scene.build(&showcase.app, None, SIZE);
    }
    assert_eq!(allocations::so_far() - before, 0);
    assert_eq!(showcase.app.playing().unwrap().session.view().game().stats().clears, [0, 0, 0, 1]);
}

/// Lists with room to spare hide their growth from the allocator, but a clone takes only what they hold.
#[test]
fn over_an_hour_memory_grows_by_the_recorded_inputs_alone() {
    let mut driver = driver(Some(Mode::zen(4)));
    let mut others = Vec::with_capacity(60);
    for minute in 0..60 {
        let (from_ms, to_ms) = (minute * 60_000, (minute + 1) * 60_000);
        driver.play(&busy_keys(from_ms, to_ms - 200), (from_ms..=to_ms).step_by(500));
        let copies = (driver.arena().clone(), driver.app.unfinished_game().unwrap().clone());
        others.push(allocations::live_bytes() - size_of_val(copies.1.inputs.as_slice()) as i64);
    }
    assert!(driver.arena().games()[0].stats().pieces > 2000);
    assert!(others[10] > others[1], "the history for undo fills, and this test must see that");
    assert_eq!(others[59] - others[30], 0);
}

/// `TETRIS3D_MONKEYS=1000` makes a long run of it.
#[test]
fn a_monkey_gets_through_most_screens_and_every_saved_game_verifies() {
    let monkeys = std::env::var("TETRIS3D_MONKEYS").map_or(24, |count| count.parse().unwrap());
    let mut seen = std::collections::HashSet::new();
    for seed in 0..monkeys {
        let (mut driver, mut random, mut size) = (driver(None), Random::new(seed), SIZE);
        // Its way through the lessons would be a long one, and it has no clipboard.
        match seed % 4 {
            3 => driver.app.start(Mode::PIT.with_pit_size("3x3x6".parse().unwrap()), None),
            2 => driver.app.handle(0, Event::Pasted("v115@vhCWSYVAFLDmClcJSAVDEHBEooRBKoAVB6AAAAUoBTpB".into())),
            // ONLINE and, for every other one, its CHALLENGE, which lies behind two rows that take typing.
            1 => {
                use Key::{ArrowDown as Down, ArrowUp as Up, Enter};
                let keys = [Down, Down, Down, Down, Enter, Up, Up, Enter];
                for &key in &keys[..if seed % 8 == 1 { 5 } else { 8 }] {
                    [true, false].into_iter().for_each(|down| driver.key(0, key, down));
                }
            }
            _ => {}
        }
        let mut last_saved = None;
        for _ in 0..2500 {
            let now_ms = driver.app.shared.now_ms + [0, 5, 40, 300][random.below(4)];
            monkey_act(&mut driver, &mut random, now_ms, &mut size);
            driver.finish_frame(now_ms, Some(size).filter(|size| !size.contains(&0)));
            assert!(driver.scene.picture.cubes.iter().all(|cube| cube.centre.is_finite()), "seed {seed}");
            for effect in driver.app.take_effects().collect::<Vec<_>>() {
                match (effect, &last_saved) {
                    (Effect::SaveGame(game), _) => {
                        assert!(game.0.verify().is_ok(), "seed {seed}");
                        last_saved = Some(game.0);
                    }
                    (Effect::LoadReplay(_) | Effect::Paste, Some(replay)) => {
                        driver.app.handle(now_ms, Event::Watch(AnyPlayback::new(replay.clone())));
                    }
                    _ => {}
                }
            }
            let heading = if let Screen::Options(page) = driver.app.top() { page.heading } else { "" };
            let is_paused = driver.app.title() == Some("Paused");
            seen.insert((std::mem::discriminant(driver.app.top()), heading, is_paused));
        }
    }
    assert_eq!(seen.len(), 33, "{seen:?}");
}

fn monkey_act(driver: &mut FrameDriver, random: &mut Random, now_ms: u64, size: &mut [u32; 2]) {
    use Key::*;
    let common = [ArrowUp, ArrowDown, ArrowDown, ArrowLeft, ArrowRight, Enter, Enter, Escape, Space, KeyP];
    let pad_button = Button::Pad(PadButton::ALL[random.below(PadButton::ALL.len())].0);
    let (coin, point) = (random.below(2) == 0, size.map(|side| random.below(side as usize + 1) as f32));
    let mut tap = |key| [true, false].into_iter().for_each(|down| driver.key(now_ms, key, down));
    match random.below(100) {
        0..55 => tap(common[random.below(common.len())]),
        55..57 => (0..12).for_each(|_| tap(Space)),
        57..65 => tap(Key::ALL[random.below(Key::ALL.len())]),
        65..70 => driver.key(now_ms, common[random.below(common.len())], coin),
        70..78 => driver
            .at(now_ms, Message::App(Event::Button { button: pad_button, pad: random.below(2) as u8, down: coin })),
        78..84 => driver.click(point),
        84..90 => driver.at(now_ms, Message::PointerMoved(point)),
        92 => driver.at(now_ms, Message::App(Event::RightClick)),
        90..92 => driver.at(now_ms, Message::PointerButton { down: coin }),
        93..95 => driver.at(now_ms, Message::App(Event::Scroll(random.below(7) as i32 - 3))),
        95 => driver.at(now_ms, Message::App(Event::Focus(coin || random.below(2) == 0))),
        96 => driver.at(now_ms, Message::App(if coin { Event::PadConnected(1) } else { Event::PadDisconnected(1) })),
        _ => {
            *size = [[0, 0], [1, 1], [7, 900], [480, 360], [720, 1280], SIZE, [3840, 2160], [8192, 3]][random.below(8)]
        }
    }
}
