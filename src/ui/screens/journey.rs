//! JOURNEY: the map of the steps, and the way into each.

pub mod daily;
pub mod draw;
pub mod medals;

pub use daily::DailyPage;

use super::{Go, Page, Playing, Screen};
use crate::{
    audio::Sound,
    profile::{
        input::{Key, PadButton},
        journey::{Progress, Quest, Step, WORLDS, steps},
        modes::Mode,
    },
    rules::replay::AnyPlayback,
    ui::{Entrance, Event, Nav, Shared, Target, kit::Keys, menu::Repeat},
    world::{Place, ease_out, progress, stage::map::Stop},
};

const TURN_MS: u32 = 700;
/// A new medal's light waits for the page to be seen, and then takes this long to come on.
const LIGHT_DELAY_MS: u32 = 400;
const LIGHT_MS: u32 = 1200;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Watch,
    Daily,
    Remix,
}

const KEYS: Keys<Command> = Keys(&[
    (Command::Watch, "SHOW ME", &[Key::KeyW], &[PadButton::West]),
    (Command::Daily, "DAILY", &[Key::Tab], &[PadButton::North]),
    (Command::Remix, "EDIT", &[Key::KeyE], &[PadButton::Select]),
]);

pub struct JourneyPage {
    /// The selected step, which need not be open.
    pub cursor: usize,
    progress: Progress,
    /// One for each step, with all medals fully lit.
    stops: Vec<Stop>,
    /// The selected step's goal in words.
    summary: String,
    /// Where the ring last set off from, and when.
    turned: (f32, u64),
    /// A step whose medal is new, and when the page opened.
    lighting: Option<(usize, u64)>,
    repeat: Repeat,
}

/// The world that a quest is played in.
pub fn place_of(quest: Quest) -> Place {
    Place::named(WORLDS[quest.step().world].stage).expect("each world is a stage")
}

/// The same for any game that is a quest.
pub fn setting_of(mode: Mode) -> Option<Place> {
    Quest::of(mode).map(place_of)
}

/// The page that a quest is begun from, with that or the next step selected.
pub fn page_for(quest: Quest, goes_on: bool, has_new_medal: bool, shared: &Shared) -> Screen {
    let index = match quest {
        Quest::Daily(day) => return DailyPage::on(day, shared).into(),
        Quest::Step(index) => index,
    };
    let mut page = JourneyPage::new(shared);
    let begins_ms = shared.now_ms + if has_new_medal { u64::from(LIGHT_DELAY_MS + LIGHT_MS) } else { 0 };
    page.select((index + usize::from(goes_on)).min(steps().len() - 1));
    // A world that has just been finished is seen to light up before the ring turns away from it.
    page.turned = (quest.step().world as f32, begins_ms);
    page.lighting = has_new_medal.then_some((index, shared.now_ms));
    page.into()
}

impl JourneyPage {
    /// It opens on the furthest step that is open.
    pub fn new(shared: &Shared) -> Self {
        let progress = Progress::of(shared.records.latest());
        let (frontier, in_world) =
            (progress.frontier(), |world| steps().iter().filter(move |step| step.world == world));
        let stop = |(index, step): (usize, &Step)| {
            let medal = progress.standing(Quest::Step(index)).medal;
            Stop {
                place: place_of(Quest::Step(index)),
                index: in_world(step.world).take_while(|other| other.id != step.id).count(),
                count: in_world(step.world).count(),
                is_open: index <= frontier,
                medal: medal.map(|medal| medal as usize),
                lit: f32::from(medal.is_some()),
            }
        };
        let (stops, turned) = (steps().iter().enumerate().map(stop).collect(), (steps()[frontier].world as f32, 0));
        let summary = steps()[frontier].game.summary();
        Self { cursor: frontier, progress, stops, summary, turned, lighting: None, repeat: Repeat::default() }
    }

    fn quest(&self) -> Quest {
        Quest::Step(self.cursor)
    }

    fn select(&mut self, index: usize) {
        (self.cursor, self.summary) = (index, steps()[index].game.summary());
    }

    /// How far the ring has turned, in worlds.
    fn turn(&self, now_ms: u64) -> f32 {
        let (from, since_ms) = self.turned;
        let done = ease_out(progress(now_ms.saturating_sub(since_ms).min(TURN_MS.into()) as u32, TURN_MS));
        from + (self.quest().step().world as f32 - from) * done
    }

    fn go_to(&mut self, index: usize, shared: &mut Shared) {
        if index == self.cursor || index >= steps().len() {
            return;
        }
        if steps()[index].world != self.quest().step().world {
            self.turned = (self.turn(shared.now_ms), shared.now_ms);
        }
        self.select(index);
        shared.sound(Sound::MenuMove);
    }

    /// To the furthest open step of a neighbouring world, or else to its first.
    fn go_to_world(&mut self, direction: i32, shared: &mut Shared) {
        let world = self.quest().step().world.checked_add_signed(direction as isize);
        let mut own = (0..steps().len()).filter(|&index| Some(steps()[index].world) == world);
        let target = own.clone().rfind(|&index| self.stops[index].is_open).or(own.next());
        self.go_to(target.unwrap_or(self.cursor), shared);
    }

    fn play(&self, shared: &mut Shared) -> Go {
        if self.stops[self.cursor].is_open {
            shared.sound(Sound::MenuChoose);
            return Playing::start_quest(shared, self.quest());
        }
        let frontier = self.progress.frontier();
        shared.notify(format!("The way here leads through step {}, {}.", frontier + 1, steps()[frontier].game.name));
        Go::Stay
    }

    fn command(&self, command: Command, shared: &mut Shared) -> Go {
        let step = self.quest().step();
        shared.sound(Sound::MenuChoose);
        match command {
            Command::Daily => Go::Open(DailyPage::new(shared).into()),
            Command::Remix => Entrance::Custom(step.game.clone().into()).follow(shared),
            Command::Watch => {
                step.replay().map_or(Go::Stay, |replay| Go::Open(Screen::viewer(step.mode(), AnyPlayback::new(replay))))
            }
        }
    }
}

impl Page for JourneyPage {
    fn title(&self) -> &'static str {
        "Journey"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        if let Some(command) = KEYS.asked_by(event) {
            return self.command(command, shared);
        }
        match (self.repeat.press(event, shared).and_then(|(press, _)| shared.navigate(press)), event) {
            (Some(Nav::Adjust(step)), _) | (_, &Event::Scroll(step)) => {
                self.go_to(self.cursor.saturating_add_signed(step.signum() as isize), shared);
            }
            (Some(Nav::Move(step)), _) | (_, &Event::Click(Target::Choice(_, step))) => self.go_to_world(step, shared),
            (Some(Nav::Jump(end)), _) => self.go_to(if end > 0 { self.progress.frontier() } else { 0 }, shared),
            (Some(Nav::Choose), _) => return self.play(shared),
            (Some(Nav::Back), _) => return shared.go_back(),
            (_, &Event::Click(Target::Row(index))) if index == self.cursor => return self.play(shared),
            (_, &Event::Click(Target::Row(index))) => self.go_to(index, shared),
            _ => {}
        }
        Go::Stay
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.repeat.due_ms(shared)
    }
}
