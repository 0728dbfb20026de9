//! Carries out what the app asks for. Whatever could wait for a disk or another program is done on another thread.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use super::{
    clipboard::Clipboard,
    connection::Connection,
    inbox::{Inbox, Message},
    opponent::Opponent,
    pads,
    sharing::Sharing,
    sound::Speaker,
    store::{self, NotSaved, Store},
    tour::Tours,
    workers::Workers,
};
use crate::{
    audio::{Sound, Tune},
    profile::{
        input::{Button, PadEvent},
        records::GameRecord,
        settings::{Layout, Settings, Video},
    },
    render::AdapterChoice,
    rules::replay::{AnyPlayback, Replay},
    search::{Progress, Watcher},
    text,
    ui::{
        App, Effect, Event,
        jobs::{Answer, Job, Ticketed},
        screens::benchmark::ReportAction,
    },
    world::Place,
};

/// More jobs than this wait their turn. Two bots, a hint, a stage and a few screens' searches are all that can overlap.
const MAX_WORKERS: usize = 16;

/// The video settings as the file has them, and as the command line made them.
pub struct VideoFlags {
    pub saved: Video,
    pub launched: Video,
}

impl VideoFlags {
    /// A flag lasts for one run: it is saved only once the player has changed that setting.
    fn without_flags(&mut self, now: Video) -> Video {
        let Self { saved, launched } = self;
        if now.quality != launched.quality {
            saved.quality = now.quality;
        }
        if now.fullscreen != launched.fullscreen {
            saved.fullscreen = now.fullscreen;
        }
        if now.stage != launched.stage {
            saved.stage = now.stage;
        }
        *launched = now;
        Video { quality: saved.quality, fullscreen: saved.fullscreen, stage: saved.stage, ..now }
    }
}

pub struct Services {
    pub store: Store,
    inbox: Arc<Inbox>,
    /// The command that starts the opponent in Versus.
    program: Option<String>,
    opponent: Option<Opponent>,
    workers: Workers,
    /// Asks for a frame, in which the solver's bar moves on.
    redraw: Watcher,
    speaker: Option<Speaker>,
    pub clipboard: Clipboard,
    pub sharing: Sharing,
    pub tours: Tours,
    connection: Connection,
    /// The threads that are writing imported games.
    imports: Vec<JoinHandle<()>>,
    video: VideoFlags,
    effects: Vec<Effect>,
}

impl Services {
    /// `wanted` is the adapter that clips are drawn on.
    pub fn new(
        store: Store,
        inbox: Arc<Inbox>,
        program: Option<String>,
        wanted: AdapterChoice,
        video: VideoFlags,
    ) -> Self {
        let (for_answers, for_redraws) = (Arc::clone(&inbox), Arc::clone(&inbox));
        Self {
            clipboard: Clipboard::new(Arc::clone(&inbox)),
            sharing: Sharing::new(Arc::clone(&inbox), store.folders().clone(), wanted),
            tours: Tours::new(Arc::clone(&inbox), store.folders().clone()),
            store,
            inbox,
            program,
            opponent: None,
            workers: Workers::new(MAX_WORKERS, move |answer| for_answers.post_event(Event::Done(answer))),
            redraw: Arc::new(move || for_redraws.post(Message::Redraw)),
            speaker: None,
            connection: Connection::default(),
            imports: Vec::new(),
            video,
            effects: Vec::with_capacity(256),
        }
    }

    /// Starts sound and pads. That is left until after the first frame, so as not to hold it up.
    pub fn start_devices(&mut self) {
        self.speaker = Some(Speaker::start());
        let inbox = Arc::clone(&self.inbox);
        pads::watch(move |event| {
            inbox.post_event(match event {
                PadEvent::Connected { pad } => Event::PadConnected(pad),
                PadEvent::Button { pad, button, down } => Event::Button { button: Button::Pad(button), pad, down },
                PadEvent::Disconnected { pad } => Event::PadDisconnected(pad),
            });
        });
    }

    /// Plays the music of this place from now on.
    pub fn set_place(&self, place: Place) {
        let tune = match place {
            Place::City => Tune::City,
            Place::Reef => Tune::Reef,
            Place::Forge => Tune::Forge,
            Place::Islands => Tune::Islands,
            Place::Station => Tune::Station,
        };
        self.speaker.iter().for_each(|speaker| speaker.set_tune(tune));
    }

    /// Called before a frame is drawn, so that the bots think meanwhile.
    pub fn start_jobs(&self, app: &mut App) {
        app.take_jobs().for_each(|job| self.run(job));
    }

    fn run(&self, job: Ticketed<Job>) {
        job.ticket.watch(Arc::clone(&self.redraw));
        self.workers.run(job);
    }

    /// Returns true if the app wants to quit.
    pub fn serve(&mut self, app: &mut App) -> bool {
        let mut effects = std::mem::take(&mut self.effects);
        effects.extend(app.take_effects());
        let mut wants_to_quit = false;
        self.speaker.iter().for_each(|speaker| speaker.set_mix(app.mix()));
        pads::set_up_is_a_shift(app.is_running() && app.top().page().layout() == Layout::Pit);
        for effect in effects.drain(..) {
            match effect {
                Effect::Sound(sound) => {
                    if sound == Sound::Go {
                        log::info!("the countdown is over");
                    }
                    self.speaker.iter().for_each(|speaker| speaker.play(sound));
                }
                Effect::SaveSettings => self.save_settings(&app.shared.settings),
                Effect::SaveGame(game) => self.store.save_game(game.0, game.1),
                Effect::SuspendGame(replay) => self.store.suspend(&replay),
                Effect::DiscardGame(replay) => self.store.discard(&replay),
                Effect::Run(job) => self.run(job),
                Effect::StartProgram(start) => self.start_program(start.ticket),
                Effect::AskProgram(question) => {
                    if let Some(opponent) = &self.opponent {
                        opponent.ask(question);
                    }
                }
                Effect::Tour(request) => self.tours.ask(request),
                Effect::Report(ReportAction::Open, name) => self.tours.open_report(&name),
                Effect::Report(ReportAction::CopyPath, name) => {
                    if let Some(path) = self.tours.find_report(&name) {
                        self.clipboard.copy(path.to_string_lossy().into());
                    }
                }
                Effect::Train(change) => self.store.train(change),
                Effect::Shelve(change) => self.store.shelve(change),
                Effect::LoadReplay(record) => self.load_replay(record),
                Effect::KeepImported(games) => self.keep_imported(games),
                Effect::Copy(text) => self.clipboard.copy(text),
                Effect::SaveClip(replay, span_ms) => {
                    self.sharing.save_clip(*replay, span_ms, app.shared.settings.clone())
                }
                Effect::ShowReplay(replay) => self.sharing.show_replay(*replay, self.store.clone()),
                Effect::Connect(number, request) => self.connection.connect(number, *request, Arc::clone(&self.inbox)),
                Effect::Send(message) => self.connection.send(message),
                Effect::Disconnect => self.connection.disconnect(),
                Effect::Paste => self.clipboard.paste(),
                Effect::Quit => wants_to_quit = true,
            }
        }
        self.effects = effects;
        self.opponent.take_if(|opponent| opponent.ticket.is_cancelled());
        if let Some(replay) = app.unfinished_game() {
            self.store.track(replay);
        }
        wants_to_quit
    }

    fn save_settings(&mut self, settings: &Settings) {
        self.store.save_settings(&Settings { video: self.video.without_flags(settings.video), ..settings.clone() });
    }

    fn start_program(&mut self, ticket: Arc<Progress>) {
        let inbox = Arc::clone(&self.inbox);
        let deliver = move |answer| inbox.post_event(Event::Done(answer));
        match Opponent::start(self.program.as_deref().unwrap_or_default(), Arc::clone(&ticket), deliver) {
            Ok(opponent) => self.opponent = Some(opponent),
            Err(error) => {
                self.inbox.notify(error.to_string());
                self.inbox.post_event(Event::Done(Ticketed { ticket, value: Answer::ProgramMissing }));
            }
        }
    }

    fn load_replay(&self, record: Box<GameRecord>) {
        let store = self.store.clone();
        self.inbox.post_later(move || match store.load_replay(&record) {
            Ok(replay) => Message::App(Event::Watch(AnyPlayback::new(replay))),
            Err(error) => Message::App(Event::Notice(error.to_string())),
        });
    }

    fn keep_imported(&mut self, games: Vec<(Replay, GameRecord)>) {
        let (store, inbox) = (self.store.clone(), Arc::clone(&self.inbox));
        self.imports.retain(|import| !import.is_finished());
        self.imports.push(thread::spawn(move || {
            if let Err(error) = store.keep_imported(&games) {
                inbox.notify(format!("The imported games are not kept: {}.", store::cause(&error)));
            }
        }));
    }

    /// Keeps the game in progress for CONTINUE, and waits until everything is on disk.
    pub fn close(&mut self, app: &mut App) -> Result<(), NotSaved> {
        (self.speaker, self.opponent) = (None, None);
        app.close();
        // Once to leave the writer idle, since tracking is skipped while it holds the game.
        for _ in 0..2 {
            self.serve(app);
            self.store.flush();
        }
        self.imports.drain(..).for_each(|import| _ = import.join());
        self.connection.wait_until_closed();
        let print = |kind: &str, place: &str, file: &str| {
            text::tell(format_args!("This {kind} is not on disk. Copy it, and paste it into {place} later:\n{file}"));
        };
        self.store.unsaved_drills().iter().for_each(|drill| print("drill", "the game", drill.text()));
        self.store.unsaved_customs().iter().for_each(|game| print("game", "CUSTOM", &game.text()));
        self.store.check_saved()
    }
}
