//! `screenshot`: one frame through the same scene and renderer as the window's.

use std::path::PathBuf;

use super::{
    flags::{self, Common, GameFlags},
    output::{self, Failure, usage},
    sim::{self, Played},
};
use crate::{
    desktop::{
        quality::{self, Level},
        store,
    },
    profile::{modes::Mode, records::Records, settings::Settings},
    render::{Gpu, Offscreen, Renderer, Style},
    rules::diagram,
    search::trainer::Import,
    ui::{
        App, Entrance,
        headless::{self, Shot},
        scene::Scene,
    },
};

const DEFAULT_SEED: u64 = 1;
/// The largest `--at` for a screen. The bot has to play all of that time.
const LONGEST_WAIT_MS: u32 = 3_600_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to save the picture
    #[arg(long, value_name = "F.png")]
    out: PathBuf,
    /// The screen to draw; the bot plays the game that it needs [default: main, or game with --mode]
    #[arg(long, ignore_case = true, value_parser = flags::one_of(Shot::NAMED), conflicts_with = "case")]
    screen: Option<Shot>,
    /// Draw the end of the one `sim` case in this file
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    case: Option<PathBuf>,
    /// Draw a moment of this replay: in the viewer, or with --screen review or summary
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Milliseconds into the replay, or after the screen opened [default: the end of either]
    #[arg(long, value_name = "MS", conflicts_with = "case")]
    at: Option<u32>,
    #[command(flatten)]
    game: GameFlags,
}

pub fn run(mut arguments: Arguments, game: GameFlags, common: &Common) -> Result<(), Failure> {
    arguments.game = arguments.game.or(game);
    let app = app_for(&arguments, common)?;
    let size = common.size.unwrap_or(flags::DEFAULT_SIZE);
    let gpu = Gpu::offscreen(&common.adapter_choice()?)?;
    let target = Offscreen::new(&gpu, size)?;
    let mut scene = Scene::new();
    scene.stages.choose(common.open_stage(&app.shared.settings)?);
    let wanted = common.quality.or(quality::chosen(app.shared.settings.video.quality));
    let quality = flags::tier_on(&gpu, wanted.unwrap_or(gpu.default_quality()));
    scene.stages.build_and_wait(quality);
    scene.build(&app, None, size);
    let style = Style { format: Offscreen::FORMAT, quality, surface_detail: true };
    let scale = Level { tier: quality, percent: app.shared.settings.video.render_scale.unwrap_or(100) }.scale();
    Renderer::scaled(&gpu, &scene.art(), style, size, scale).draw_converged(&scene.picture, &target.view)?;
    output::save_png(&target.read(&gpu)?, &arguments.out)
}

fn app_for(arguments: &Arguments, common: &Common) -> Result<App, Failure> {
    // Without --data-dir a picture is the same for everyone.
    let (mut settings, mut records) = (Settings::default(), Records::default());
    if common.data_dir.is_some() {
        let folders = common.folders();
        let reading = store::read_settings(&folders);
        reading.warnings.iter().for_each(output::warn);
        let (readable, damage) = store::read_records(&folders);
        damage.iter().for_each(output::warn);
        (settings, records) = (reading.settings, readable);
    }
    let entrance = arguments.game.entrance(&settings)?;
    let mut app = headless::app(settings, records, arguments.game.seed.unwrap_or(DEFAULT_SEED));
    if let Some(path) = &arguments.case {
        match sim::play_case_file(path)? {
            Played::Well(arena) => app.show_game(*arena),
            Played::Pit(game) => app.show_pit(*game),
        }
    } else if let Some(path) = &arguments.replay {
        app.show_replay(super::replay::read(path)?, arguments.at.unwrap_or(u32::MAX))?;
        if arguments.screen.is_some_and(|shot| !app.review_replay(shot)) {
            return usage("with --replay, --screen is review or summary, of a game in the flat well");
        }
    } else {
        if arguments.at.is_some_and(|at_ms| at_ms > LONGEST_WAIT_MS) {
            return usage(format_args!("--at is too far after the screen opened; give at most {LONGEST_WAIT_MS}"));
        }
        let shot = arguments.screen.unwrap_or(if entrance.is_some() { Shot::Game } else { Shot::MAIN });
        match entrance {
            Some(Entrance::Game(mode)) => app.go_to_shot(shot, mode, None)?,
            Some(Entrance::Position(mode, start, _)) => app.go_to_shot(shot, mode, Some(*start))?,
            Some(Entrance::Trainer(Some(Import::Diagram(pages)))) if arguments.screen.is_some() => {
                app.go_to_shot(shot, Mode::ZEN, Some(diagram::position(&pages, diagram::opening_page(&pages))))?;
            }
            Some(entrance) if arguments.screen.is_none() => app.enter(entrance),
            _ => app.go_to_shot(shot, app.shared.settings.play.last(), None)?,
        }
        app.let_time_pass(arguments.at.map_or(shot.settled_ms(), u64::from));
    }
    Ok(app)
}
