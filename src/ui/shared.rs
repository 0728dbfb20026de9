//! What every screen may read and change: the settings, the records, the buttons, the time and the outgoing effects.

use std::collections::BTreeMap;

use super::{Buttons, Effect, Go, Nav, PitCamera, Press, menu::stepped, notices::Notices};
use crate::{
    audio::Sound,
    profile::{
        custom::Shelf,
        modes::Mode,
        records::Records,
        settings::{Control, Layout, Settings, View},
    },
    rules::{Random, replay::Replay},
    search::{
        bot::Turning,
        trainer::{Change, Training},
    },
    world::Place,
};

/// What the command line and the system decide before the first frame.
#[derive(Clone, Copy, Default)]
pub struct Launch {
    /// Every game uses this seed, if there is one.
    pub seed: Option<u64>,
    /// Otherwise seeds are drawn from this.
    pub entropy: u64,
    /// Whether the command line names a program to be the opponent in Versus.
    pub has_program: bool,
    /// Jobs are done at once, on the calling thread, so that the same events give the same pictures.
    pub repeatable: bool,
}

pub struct Shared {
    pub settings: Settings,
    pub records: Records,
    /// The games from TETR.IO, which count for nothing in `records`.
    pub imported: Records,
    /// The games that can be continued, the one that was played last first.
    pub suspended: Vec<(Mode, Replay)>,
    pub training: Training,
    pub customs: Shelf,
    pub buttons: Buttons,
    pub notices: Notices,
    pub pit_camera: PitCamera,
    pub launch: Launch,
    pub now_ms: u64,
    pub last_input_ms: u64,
    /// The date that games are given.
    pub unix_s: i64,
    pub has_focus: bool,
    pub shows_statistics: bool,
    /// While a clip is being drawn.
    pub clip_percent: Option<u8>,
    /// Whose keys the screen that has the event goes by.
    pub(super) layout: Layout,
    /// Where each list was last used, by its name: the row's index and its label.
    pub(super) cursors: BTreeMap<&'static str, (usize, &'static str)>,
    pub(super) effects: Vec<Effect>,
    pub(super) random: Random,
}

impl Shared {
    pub(super) fn new(
        mut settings: Settings,
        records: Records,
        suspended: Vec<(Mode, Replay)>,
        launch: Launch,
    ) -> Self {
        settings.offered.stages = Place::ALL.map(|place| place.name().to_owned()).into();
        Self {
            pit_camera: PitCamera::at_rest(&settings),
            layout: Layout::Solo,
            settings,
            records,
            imported: Records::default(),
            suspended,
            training: Training::default(),
            customs: Shelf::default(),
            buttons: Buttons::default(),
            notices: Notices::default(),
            launch,
            now_ms: 0,
            last_input_ms: 0,
            unix_s: 0,
            has_focus: true,
            shows_statistics: false,
            clip_percent: None,
            cursors: BTreeMap::new(),
            effects: Vec::with_capacity(256),
            random: Random::new(launch.entropy),
        }
    }

    /// The seat that a replay is first seen from.
    pub(super) fn own_seat_in(&self, replay: &Replay) -> usize {
        let is_imported = Mode::of(&replay.origin).is_some_and(Mode::is_imported) && replay.origin.taken_over.is_none();
        let name = is_imported.then(|| self.imported.most_frequent_name()).flatten();
        let mut seats = replay.setup.well().into_iter().flat_map(|setup| &setup.seats);
        seats.position(|seat| Some(seat.name.as_str()) == name).unwrap_or(replay.setup.home_seat())
    }

    /// Saves the settings if `change` altered them.
    pub fn change_settings<T>(&mut self, change: impl FnOnce(&mut Settings) -> T) -> T {
        let before = self.settings.clone();
        let result = change(&mut self.settings);
        if self.settings != before {
            self.effects.push(Effect::SaveSettings);
        }
        result
    }

    /// The player's kicks and half turns, with the device that they last used.
    pub fn turning(&self) -> Turning {
        self.settings.turning(self.buttons.is_using_pad)
    }

    /// Makes the change here, and has it saved.
    pub(super) fn train(&mut self, change: Change) {
        self.training.apply(&change);
        self.effects.push(Effect::Train(change));
    }

    /// Short enough to read out, and to survive JSON parsers that make every number a float.
    pub(super) fn next_seed(&mut self) -> u64 {
        self.launch.seed.unwrap_or_else(|| self.random.next_u64() >> 32)
    }

    pub(super) fn sound(&mut self, sound: Sound) {
        self.effects.push(Effect::Sound(sound));
    }

    pub(super) fn notify(&mut self, text: impl ToString) {
        self.notices.add(text.to_string(), self.now_ms);
    }

    /// What a button is bound to when one person has all the keys.
    pub(super) fn control(&self, press: Press) -> Option<Control> {
        self.settings.bindings.control(self.layout, press.button)
    }

    /// What a press does in a menu. A menu can do without Home and End, so they give way to controls such as MUTE.
    pub(super) fn nav(&self, press: Press) -> Option<Nav> {
        let is_taken = self.control(press).is_some_and(|control| !control.moves_the_piece());
        press.nav().filter(|nav| !(is_taken && matches!(nav, Nav::Jump(_))))
    }

    /// The same, and a press that means nothing there is used as on every screen.
    pub(super) fn navigate(&mut self, press: Press) -> Option<Nav> {
        let nav = self.nav(press);
        if nav.is_none() {
            self.use_anywhere(self.control(press));
        }
        nav
    }

    /// Leaves a screen that has no menu to make the sound.
    pub(super) fn go_back(&mut self) -> Go {
        self.sound(Sound::MenuBack);
        Go::Back
    }

    /// The controls whose buttons are down.
    pub(super) fn held(&self, layout: Layout) -> impl Iterator<Item = Control> {
        self.buttons.down().filter_map(move |press| self.settings.bindings.control(layout, press.button))
    }

    /// After an event, which may have changed the view or the keys that tilt it.
    pub(super) fn aim_pit_camera(&mut self) {
        let mut camera = self.pit_camera;
        camera.aim(&self.settings, self.held(self.layout));
        self.pit_camera = camera;
    }

    /// Carries out the controls that mean the same on every screen.
    pub(super) fn use_anywhere(&mut self, control: Option<Control>) {
        const VIEWS: [View; 3] = [View::Standard, View::Dramatic, View::Flat];
        match (control, self.layout) {
            (Some(Control::Swing), _) => self.pit_camera.swing(),
            (Some(Control::Mute), _) => self.change_settings(|settings| settings.sound.mute ^= true),
            (Some(Control::Camera), Layout::Pit) => self.change_settings(|it| it.video.pit_from_side ^= true),
            (Some(Control::Camera), _) => {
                self.change_settings(|it| it.video.camera = stepped(&VIEWS, it.video.camera, 1))
            }
            _ => {}
        }
    }
}
