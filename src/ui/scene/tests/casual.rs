//! What a newcomer is told, and shown the way by.

use super::*;
use crate::{
    profile::{
        input::Button,
        settings::{self, Control, Layout},
    },
    ui::Effect,
};

const HD: [u32; 2] = SIZES[5];
const BASIC_KEYS: [Key; 6] = [Key::ArrowLeft, Key::ArrowRight, Key::KeyZ, Key::ArrowDown, Key::KeyC, Key::Space];

fn says(tester: &Tester, phrase: &str) -> bool {
    words(&tester.app, HD).contains(&phrase.replace(' ', ""))
}

/// What a click on these words would do, if they are in sight and nothing lies over them.
fn target_of(scene: &Scene, phrase: &str) -> Option<Target> {
    let texels: Vec<_> = phrase.chars().filter(|&it| it != ' ').map(|it| scene.font.texels(it)).collect();
    let quads = &scene.picture.quads;
    let goes_on = |last: Rect| quads.iter().any(|quad| rect_of(quad) == Rect { x: last.right(), ..last });
    let runs = quads.windows(texels.len()).filter(|run| run.iter().map(|quad| quad.texels).eq(texels.iter().copied()));
    let mut places = runs.filter(|run| !goes_on(rect_of(&run[run.len() - 1])));
    places.find_map(|run| scene.target_at([run[0].pixels[0], run[0].pixels[1]].map(|it| f32::from(it) + 2.0)))
}

fn click(tester: &mut Tester, phrase: &str) {
    let mut scene = Scene::new();
    scene.build(&tester.app, None, HD);
    tester.send(Event::Click(target_of(&scene, phrase).expect(phrase)));
}

/// A later run of the game, with the settings as they were saved.
fn restarted(tester: &Tester) -> Tester {
    let reading = settings::read(&settings::to_toml(&tester.app.shared.settings));
    assert_eq!(reading.warnings, [""; 0]);
    Tester { app: headless::app(reading.settings, Default::default(), 1) }
}

fn start(tester: &mut Tester, mode: Mode) -> &mut Tester {
    tester.app.start(mode, None);
    tester.wait(1500)
}

#[test]
fn every_result_opens_on_plain_words_with_the_figures_one_key_further() {
    for mode in Mode::all().filter(|mode| mode.sets_records()).chain([coached(Mode::sprint(40))]) {
        let mut tester = Tester::playing(mode);
        let has_jargon = |tester: &Tester| ["PPS", "KPP", "APM", "FAULTS"].iter().any(|word| says(tester, word));
        assert!(says(tester.top_out().wait(2000), "NEXT TO BEAT") && !has_jargon(&tester), "{mode:?}");
        assert!(!says(tester.tap(&[Key::Tab]), "NEXT TO BEAT") && has_jargon(&tester), "{mode:?}");
    }
}

#[test]
fn the_figures_come_by_click_or_pad_too_and_stay_for_later_games() {
    let mut tester = Tester::playing(Mode::ULTRA);
    click(tester.top_out().wait(2000), "TAB FIGURES");
    assert!(says(&tester, "KPP") && tester.app.take_effects().any(|effect| effect == Effect::SaveSettings));
    let mut tester = restarted(&tester);
    assert!(says(start(&mut tester, Mode::ULTRA).top_out().wait(2000), "KPP"));
    assert!(says(tester.tap_pad(&[PadButton::West]), "(X) FIGURES"));
}

#[test]
fn a_tab_that_retries_leaves_the_figures_to_another_key() {
    let mut tester = Tester::playing(Mode::ULTRA);
    tester.app.shared.settings.bindings.bind(Layout::Solo, Control::Retry, Button::Key(Key::Tab));
    assert!(!says(tester.top_out().wait(2000), "TAB"));
    click(&mut tester, "T FIGURES");
    assert!(says(&tester, "KPP"));
    assert_eq!(tester.tap(&[Key::Tab]).title(), "Ultra");
}

#[test]
fn help_gives_the_aim_of_the_well_and_of_the_pit_and_the_key_to_the_gauge() {
    let (mut scene, mut tester) = (Scene::new(), Tester::new());
    assert!(says(tester.pick("HOW TO PLAY"), "FILL WHOLE LINES") && says(&tester, "THE GAME IS OVER"));
    let mut tester = Tester::playing(Mode::PIT);
    assert!(says(&tester, "FULL") && says(&tester, "GAPS"));
    assert!(says(tester.tap(&[Key::KeyP]).pick("HOW TO PLAY"), "FILL A WHOLE LAYER") && says(&tester, "GAME IS OVER"));
    assert!(says(tester.tap(&[Key::ArrowRight]), "FULL: A BAR FOR EACH LAYER") && says(&tester, "GAPS: THE LOWEST"));
    for leaf in 0..4 {
        assert_tidy(&mut scene, &tester.tap(&[Key::ArrowRight]).app, &format!("leaf {leaf}"));
    }
    assert_tidy(&mut scene, &tester.send(Event::Notice("The disk is full. ".repeat(12))).app, "help under a notice");
}

#[test]
fn the_legend_stays_until_each_of_its_moves_has_been_made() {
    for lacking in BASIC_KEYS {
        let mut tester = Tester::playing(Mode::MARATHON);
        tester.tap(&Vec::from_iter(BASIC_KEYS.into_iter().filter(|&key| key != lacking))).tap(&[Key::KeyP]);
        let mut tester = restarted(tester.pick("MAIN MENU"));
        assert!(says(start(&mut tester, Mode::ULTRA), "MOVE LEFT"), "{lacking:?}");
        assert!(says(tester.tap(&[lacking]), "MOVE LEFT"), "it does not go in the middle of a game");
        assert!(!says(tester.tap(&[Key::KeyR]), "MOVE LEFT"), "{lacking:?}");
    }
}

#[test]
fn the_legend_lights_the_moves_that_are_still_to_try() {
    let lit = |tester: &Tester| {
        let mut quads = picture(&tester.app, HD).quads;
        quads.retain(|quad| quad.colour == crate::world::palette::ACCENT);
        spelt(&Font::rasterise(), &quads)
    };
    let mut tester = Tester::playing(Mode::MARATHON);
    assert!(lit(&tester).contains("MOVELEFTMOVERIGHTTURNRIGHTSOFTDROPHARDDROPHOLD"));
    assert!(lit(tester.tap(&[Key::ArrowRight, Key::ArrowDown])).contains("MOVELEFTTURNRIGHTHARDDROPHOLD"));
}

#[test]
fn the_legend_asks_for_no_hold_in_classic_and_comes_back_for_a_pad() {
    let mut tester = Tester::playing(Mode::ULTRA);
    tester.tap(&BASIC_KEYS[..4]).tap(&[Key::Space, Key::Escape]).pick("YES");
    assert!(!says(start(&mut tester, Mode::CLASSIC), "MOVE LEFT"));
    assert!(says(tester.tap_pad(&[PadButton::Left]), "MOVE LEFT"));
    tester.tap_pad(&[PadButton::Right, PadButton::South, PadButton::Down, PadButton::Up]);
    assert!(!says(start(&mut tester, Mode::CLASSIC), "MOVE LEFT"));
    assert!(says(start(&mut tester, Mode::MARATHON), "MOVE LEFT"));
}

#[test]
fn a_player_whose_settings_say_played_before_gets_no_legend_on_keys_or_pad() {
    let settings = settings::read(include_str!("../../../../tests/samples/settings-v1.toml")).settings;
    let mut tester = Tester { app: headless::app(settings, Default::default(), 1) };
    assert!(!says(start(&mut tester, Mode::MARATHON), "MOVE LEFT"));
    assert!(!says(tester.tap_pad(&[PadButton::Left]), "MOVE LEFT"));
}

#[test]
fn start_game_stays_the_last_flat_game_after_the_pit() {
    let mut tester = Tester::new();
    tester.open(&["MODES", "SPRINT"]).tap(&[Key::Escape]).pick("YES");
    tester.app.shared.settings.play.pit_taught = true;
    for mode in ["PIT", "PIT PRACTICE"] {
        tester.open(&["MODES", mode]).tap(&[Key::Escape]).pick("YES");
        assert!(says(&tester, "SPRINT 40 LINES"));
        assert_eq!(restarted(&tester).pick("START GAME").mode(), Mode::sprint(40));
    }
    let older = settings::read("[play]\nlast_mode = \"pit\"").settings;
    assert_eq!(older.play.last_in_well(), Mode::MARATHON);
}

#[test]
fn a_pause_says_that_main_menu_keeps_the_game_exactly_when_it_does() {
    for (mode, keys) in
        [(Mode::ULTRA, &[][..]), (Mode::ULTRA, &[Key::Space]), (Mode::PIT, &[]), (Mode::PIT, &[Key::Space])]
    {
        let mut tester = Tester::playing(mode);
        let is_said = says(tester.tap(keys).tap(&[Key::KeyP]), "MAIN MENU KEEPS THE GAME");
        let is_kept = tester.pick("MAIN MENU").selected() == "CONTINUE";
        assert_eq!([is_said, is_kept], [!keys.is_empty(); 2], "{mode:?}");
    }
    let mut tester = Tester::new();
    tester
        .app
        .show_replay(Replay::decode(include_bytes!("../../../../tests/samples/sprint-v1.t3r")).unwrap(), 9000)
        .unwrap();
    tester.tap(&[Key::KeyT]).wait(1500).tap(&[Key::Space, Key::KeyP]);
    assert!(says(&tester, "LEAVE ENDS THE GAME") && !says(&tester, "KEEPS"));
    assert!(!says(Tester::new().pick("THE PIT").tap(&[Key::Escape]), "KEEPS"));
}

/// Something in sight that leads out of the screen on top: a word, or in play the mark that pauses.
fn way_out(scene: &Scene, app: &App) -> Option<Target> {
    if matches!(app.top(), Screen::Confirm(_)) {
        return target_of(scene, "YES");
    }
    let is_marked = |rect: Rect| scene.picture.quads.iter().any(|quad| overlap(rect_of(quad), rect));
    let pause = scene.hotspots.iter().find(|&&(rect, target)| target == Target::Pause && is_marked(rect));
    let pause =
        pause.and_then(|(rect, _)| scene.target_at([rect.x + rect.w / 2, rect.y + rect.h / 2].map(|it| it as f32)));
    pause.or_else(|| ["MAIN MENU", "BACK", "CANCEL", "LEAVE"].into_iter().find_map(|word| target_of(scene, word)))
}

#[test]
fn every_page_can_be_left_by_a_click_at_every_size_and_by_the_right_button() {
    let mut scene = Scene::new();
    let named = Shot::NAMED.into_iter().filter(|&(_, shot)| shot != Shot::MAIN);
    let others = [
        ("lessons", Shot::Page(&["THE PIT"])),
        ("join", Shot::Page(&["ONLINE", "JOIN"])),
        ("host", Shot::Page(&["ONLINE", "HOST", "YES"])),
    ];
    for (name, shot) in named.chain(others) {
        let open = || Tester { app: app_at(shot, Mode::dig(10), |_| ()) };
        let mut tester = open();
        // Help's prompt has blinked off by now.
        tester.wait(900);
        let ways = SIZES.map(|size| {
            scene.build(&tester.app, None, size);
            way_out(&scene, &tester.app).unwrap_or_else(|| panic!("{name} shows no way out at {size:?}"))
        });
        assert!(ways.iter().all(|&way| way == ways[0]), "{name}: {ways:?}");
        for clicks in 0.. {
            if tester.title() == "Main" {
                break;
            }
            scene.build(&tester.app, None, SIZES[0]);
            let way = way_out(&scene, &tester.app).filter(|_| clicks < 3);
            let way = way.unwrap_or_else(|| panic!("{name} is stuck at {}", tester.title()));
            tester.send(Event::Click(way)).wait(1400);
        }
        let mut tester = open();
        // The summary is a page of its own on the review's screen.
        let depth = |app: &App| {
            app.screens().len() + usize::from(matches!(app.top(), Screen::Review(page) if page.is_on_summary))
        };
        // A game is not closed, but gains or loses its pause menu.
        let place = |tester: &Tester| (depth(&tester.app), tester.app.top().page().list().is_some());
        let before = place(&tester);
        let after = place(tester.send(Event::RightClick));
        assert!(after.0 < before.0 || tester.app.top().is_game() && after.1 != before.1, "{name}");
    }
}
