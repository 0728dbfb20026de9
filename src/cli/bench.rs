//! `bench`: chooses the cases, runs them on each backend and prints the report.

mod baseline;
mod case;
mod figures;
mod landscape;
mod parts;
mod report;
mod rig;
mod tour;
mod watch;

use std::path::PathBuf;

use baseline::Baseline;
use case::{Case, Subject};
use landscape::{Landscape, Terrain};
pub use parts::workloads;
use report::Report;
use rig::{BenchError, Length, Rig};
pub use tour::thumbnail;
use tour::{Plan, Wishes};
use winit::dpi::PhysicalSize;

use super::{
    flags::{self, Backends, Common, DEFAULT_SIZE},
    machine::Machine,
    output::{self, Failure},
};
use crate::{
    desktop::{
        display::Display,
        gpu_devices::has_no_gpu,
        inbox::Message,
        window::{self, Opening},
        window_proxy::WindowProxy,
    },
    profile::{
        benchmark::{Preset, TourMessage},
        settings::{Pacing, Settings},
    },
    render::{self, AdapterChoice, Backend, Gpu, Quality, picture::Bitmap},
    world::voxels::StageChoice,
};

const DEFAULT_WALL_CUBES: u64 = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum SceneName {
    Wall,
    Game,
    Landscape(Terrain),
    Tour,
}

const SCENES: [(&str, SceneName); 5] = [
    ("wall", SceneName::Wall),
    ("game", SceneName::Game),
    ("city", SceneName::Landscape(Terrain::City)),
    ("canyon", SceneName::Landscape(Terrain::Canyon)),
    ("tour", SceneName::Tour),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only this scene, in place of every case
    #[arg(long, ignore_case = true, value_parser = flags::one_of(SCENES))]
    scene: Option<SceneName>,
    /// The number of cubes [default: 10000 in the wall, 1000000 in the city, 30000000 in the canyon]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cubes: Option<u64>,
    /// What decides the shape of the city or the canyon [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u32>,
    /// Time this many frames after five to warm up, in place of three seconds after one. The tour spreads them over its flight
    #[arg(long, value_name = "F", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    frames: Option<u32>,
    /// The tour's tier and size: medium at 1080p, high at 1440p or ultra at 4K [default: standard, or light in software]
    #[arg(long, ignore_case = true, value_parser = flags::one_of(Preset::ALL.map(|preset| (preset.name(), preset))))]
    preset: Option<Preset>,
    /// Fly the tour this many times, as a stress test
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    loops: Option<u32>,
    /// Print one line of JSON in place of the table
    #[arg(long)]
    json: bool,
    /// Save the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the tour's results as one HTML page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Write a row for each of the tour's frames
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Compare with what an earlier run printed with --json
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Show the run in a window. That spoils the score of a tour, but no other figure
    #[arg(long)]
    window: bool,
    /// For BENCHMARK: print the tour's progress, and then its result and report, as lines of JSON
    #[arg(long, hide = true)]
    progress: bool,
}

pub fn run(mut arguments: Arguments, common: &Common) -> Result<(), Failure> {
    let (page, csv) = (arguments.report.take(), arguments.csv.take());
    let tour_flags = [
        ("--report", page.is_some()),
        ("--csv", csv.is_some()),
        ("--preset", arguments.preset.is_some()),
        ("--loops", arguments.loops.is_some()),
        ("--progress", arguments.progress),
    ];
    if let Some((flag, _)) = tour_flags.into_iter().find(|&(_, is_given)| is_given)
        && *arguments.scene.get_or_insert(SceneName::Tour) != SceneName::Tour
    {
        return Err(Failure::Usage(format!("{flag} is for the tour; leave it out, or use --scene tour")));
    }
    if arguments.scene == Some(SceneName::Tour) && common.stage.is_some() {
        return Err(Failure::Usage(
            "the tour flies through every stage; leave out --stage, or use --scene game".into(),
        ));
    }
    if matches!(arguments.scene, Some(SceneName::Game | SceneName::Tour)) && arguments.cubes.is_some() {
        return Err(Failure::Usage(
            "--cubes is for the wall, the city and the canyon; leave it out, or use --scene wall".into(),
        ));
    }
    if !matches!(arguments.scene, Some(SceneName::Landscape(_))) && arguments.seed.is_some() {
        return Err(Failure::Usage("--seed is for the city and the canyon; leave it out, or use --scene city".into()));
    }
    page.iter().chain(&csv).chain(&arguments.png).try_for_each(|path| output::check_writable(path))?;
    let baseline = arguments.baseline.as_deref().map(Baseline::read).transpose()?;
    if cfg!(debug_assertions) {
        output::warn("this is a debug build, so its figures mean little; use `cargo run --release`");
    }
    let (is_json, is_for_game, common) = (arguments.json, arguments.progress, common.clone());
    let png = arguments.png.clone();
    let Measurements { report, last_frame, failure } = if arguments.window {
        let size = PhysicalSize::<u32>::from(common.size.unwrap_or(DEFAULT_SIZE)).into();
        let opening = Opening { size, fullscreen: false, visible: true };
        window::run(opening, move |proxy| measure_all(&arguments, &common, baseline, Some(proxy)))??
    } else {
        measure_all(&arguments, &common, baseline, None)?
    };
    if let (true, [tour, ..]) = (is_for_game, &report.tours[..]) {
        let printed = output::print_json(&TourMessage::Done { run: tour.summary().into(), page: report.to_page() });
        return failure.map_or(printed, Err);
    }
    // None of the four must be lost because another fails.
    let saved = page.map_or(Ok(()), |path| output::save(&path, report.to_page().as_bytes()));
    let listed = csv.map_or(Ok(()), |path| output::save(&path, tour::csv(&report.tours).as_bytes()));
    let pictured = png.zip(last_frame).map_or(Ok(()), |(path, frame)| output::save_png(&frame, &path));
    let printed = output::print(if is_json { report.to_json() } else { report.to_table() });
    failure.map_or(Ok(()), Err).and(saved).and(listed).and(pictured).and(printed)
}

struct Measurements {
    report: Report,
    last_frame: Option<Bitmap>,
    /// What ended the run after there were results to keep.
    failure: Option<Failure>,
}

fn measure_all(
    arguments: &Arguments,
    common: &Common,
    baseline: Option<Baseline>,
    proxy: Option<&WindowProxy>,
) -> Result<Measurements, Failure> {
    let mut all = Measurements { report: Report::new(Machine::this_one()), last_frame: None, failure: None };
    let stage = common.open_stage(&Settings::default())?;
    let add = |wanted| all.add_backend(&wanted, arguments, common, &stage, baseline.as_ref(), proxy);
    match each_backend(common)?.into_iter().try_for_each(add) {
        Err(failure) if all.last_frame.is_none() => return Err(failure),
        ended => all.failure = ended.err(),
    }
    baseline.inspect(|baseline| baseline.compare(&mut all.report));
    Ok(all)
}

impl Measurements {
    fn add_backend(
        &mut self,
        wanted: &AdapterChoice,
        arguments: &Arguments,
        common: &Common,
        stage: &StageChoice,
        baseline: Option<&Baseline>,
        proxy: Option<&WindowProxy>,
    ) -> Result<(), Failure> {
        let size = common.size.unwrap_or(DEFAULT_SIZE);
        let mut window = proxy.map(|proxy| Display::open(proxy, wanted, Pacing::Unlimited)).transpose()?;
        let is_tour = arguments.scene == Some(SceneName::Tour);
        // A case that is drawn again for the window has its own device, so that none of that is in the timed queue.
        let gpu = match &window {
            Some(display) if is_tour => display.gpu.clone(),
            _ => Gpu::offscreen(wanted)?,
        };
        if gpu.is_software() {
            output::warn(format_args!("{gpu} draws in software, so these figures measure the CPU and not a GPU"));
        }
        self.report.add_backend(&gpu);
        if is_tour {
            let (&Arguments { preset, frames, loops, window: is_shown, .. }, &Common { quality, size, .. }) =
                (arguments, common);
            let plan = Plan::new(Wishes { preset, quality, size, frames, loops, is_shown }, &gpu);
            baseline.iter().try_for_each(|baseline| baseline.check_tour(&plan, gpu.backend.name()))?;
            let (tour, last_frame) = watch::fly(&gpu, plan, proxy.zip(window), arguments.progress)?;
            self.last_frame = Some(last_frame);
            let cause = tour.failure().or(tour.cut_short_by.as_ref().map(BenchError::to_string));
            self.report.add_tour(tour);
            return cause.map_or(Ok(()), |cause| Err(cause.into()));
        }
        let quality = common.quality.map(|wanted| flags::tier_on(&gpu, wanted));
        let cases = cases(arguments, quality, size, &gpu)?;
        let mut window_size = window.as_ref().map_or(size, Display::size);
        for (index, &case) in cases.iter().enumerate() {
            output::tell(format_args!("[{}/{}] {case} on {}", index + 1, cases.len(), gpu.backend.name()));
            let length = arguments.frames.map_or(Length::Timed, Length::Frames);
            let mut rig = Rig::new(&gpu, case)?;
            rig.choose_stage(stage.clone());
            let (measured, last_frame) = rig.measure(length, |rig| match (proxy, &mut window) {
                (Some(proxy), Some(display)) => show(proxy, display, &mut window_size, rig),
                _ => Ok(()),
            })?;
            self.report.add_case(&gpu, case, measured);
            self.last_frame = Some(last_frame);
        }
        Ok(())
    }
}

fn each_backend(common: &Common) -> Result<Vec<AdapterChoice>, Failure> {
    if common.backend != Backends::All {
        return Ok(vec![common.adapter_choice()?]);
    }
    let on =
        |backend| AdapterChoice { backend, adapter: common.adapter.clone(), shunned: None, has_no_gpu: has_no_gpu() };
    let works = |wanted: &AdapterChoice| {
        Gpu::offscreen(wanted).map_err(|reason| output::tell(format_args!("skipping: {reason}"))).is_ok()
    };
    let present: Vec<_> = Backend::PREFERRED.iter().map(|&backend| on(Some(backend))).filter(works).collect();
    // With none, opening `auto` gives the message.
    Ok(if present.is_empty() { vec![on(None)] } else { present })
}

fn cases(arguments: &Arguments, quality: Option<Quality>, size: [u32; 2], gpu: &Gpu) -> Result<Vec<Case>, Failure> {
    let subject = match (arguments.scene, arguments.cubes) {
        (None, None) => return Ok(Case::suite(size, quality, gpu)),
        (Some(SceneName::Game), _) => Subject::Game(quality.unwrap_or(gpu.default_quality())),
        (Some(SceneName::Landscape(terrain)), cubes) => {
            let (name, most) = (terrain.name(), terrain.max_cubes());
            let cubes = cubes.map_or(Ok(terrain.usual_cubes()), u32::try_from).ok().filter(|&cubes| cubes <= most);
            let cubes = cubes.ok_or_else(|| format!("the {name} cannot be that large; give --cubes at most {most}"))?;
            Subject::Landscape(Landscape { terrain, cubes, seed: arguments.seed.unwrap_or(0) })
        }
        (_, cubes) => Subject::Wall(checked_cubes(cubes.unwrap_or(DEFAULT_WALL_CUBES), gpu)?),
    };
    Ok(vec![Case::new(subject, size)])
}

fn checked_cubes(cubes: u64, gpu: &Gpu) -> Result<u32, Failure> {
    let (in_buffer, in_memory) = (render::max_cubes(gpu), report::cubes_that_fit_in_memory());
    if cubes <= in_buffer.min(in_memory) {
        return Ok(cubes as u32);
    }
    let limit =
        if in_buffer <= in_memory { "the adapter's largest buffer (max_buffer_size)" } else { "the free memory" };
    Err(format!("{cubes} cubes are more than {limit} can hold; give --cubes at most {}", in_buffer.min(in_memory))
        .into())
}

/// Takes the window's messages, and returns its size after them.
fn window_size(proxy: &WindowProxy, size: [u32; 2]) -> Result<[u32; 2], BenchError> {
    let mut batch = Vec::new();
    proxy.inbox.take(&mut batch);
    batch.into_iter().try_fold(size, |size, (_, message)| match message {
        Message::Close => Err(BenchError::Closed),
        Message::Resized(new_size) => Ok(new_size),
        _ => Ok(size),
    })
}

/// Draws the rig's latest picture once more, into the window.
fn show(proxy: &WindowProxy, display: &mut Display, size: &mut [u32; 2], rig: &mut Rig) -> Result<(), BenchError> {
    *size = window_size(proxy, *size)?;
    // A frame that the window misses changes no figure.
    if let Ok(frame) = display.acquire(*size, Pacing::Unlimited) {
        let (style, scene) = rig.rebuilt_for([frame.texture.width(), frame.texture.height()]);
        display.draw(&frame, &scene.picture, (style.quality, style.surface_detail), || scene.art());
        display.present(frame);
    }
    Ok(display.gpu.wait(None)?)
}
