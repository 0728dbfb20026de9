//! The pieces of work that the criterion benchmarks in `benches/` time. They are here so that nothing else need be public.

use std::{error::Error, hint::black_box};

use super::{Case, Rig, Subject};
use crate::{
    profile::modes::{GRAVITY, Mode},
    render::{AdapterChoice, Gpu, Quality, picture::Picture},
    rules::{
        Random,
        replay::Recorder,
        well::{Action, Board, Input, Piece},
    },
    search::{
        Progress, bot,
        solver::{Pattern, Puzzle, Rules},
    },
    ui::{
        headless::{self, Shot, Showcase},
        scene::Scene,
    },
    world::Wall,
};

const SIZE: [u32; 2] = [1280, 720];
/// A name, the board's rows, the lines to clear and the pattern.
const PUZZLES: [(&str, &[&str], usize, &str); 2] = [
    ("opener", &["XXXXX.....", "XXXXXX....", "XXXXXXX...", "XXXXXX...."], 4, "I,*p4"),
    ("empty board", &[], 4, "TIO,[LJSZ]!,*p4"),
];

/// Calls `time` with the name and the body of each piece of work in a group.
///
/// # Errors
///
/// If there is no such group, or it needs an adapter and there is none.
pub fn workloads(group: &str, time: &mut dyn FnMut(&str, &mut dyn FnMut())) -> Result<(), Box<dyn Error>> {
    match group {
        "scene" => {
            let (mut scene, mut showcase) = (Scene::new(), Showcase::new());
            showcase.advance(400);
            time("game", &mut || _ = black_box(scene.build(&showcase.app, None, SIZE)));
            let mut picture = Picture::default();
            time("wall 100000", &mut || Wall::new(100_000).build(black_box(7), SIZE, &mut picture));
        }
        "text" => {
            let mut scene = Scene::new();
            for (name, shot) in Shot::NAMED.into_iter().filter(|(name, _)| ["help", "controls"].contains(name)) {
                let mut app = headless::app(Default::default(), Default::default(), 1);
                app.go_to_shot(shot, Mode::MARATHON, None)?;
                time(name, &mut || _ = black_box(scene.build(&app, None, SIZE)));
            }
        }
        "upload" => {
            let gpu = Gpu::offscreen(&AdapterChoice::default())?;
            for cubes in [1000, 100_000] {
                let mut rig = Rig::new(&gpu, Case::new(Subject::Wall(cubes), SIZE))?;
                rig.build(0, SIZE);
                time(&format!("{cubes} cubes"), &mut || {
                    gpu.queue.submit([rig.renderer.upload(&rig.scene.picture, false).finish()]);
                    gpu.wait(None).expect("uploading works");
                });
            }
        }
        "frame" => {
            let gpu = Gpu::offscreen(&AdapterChoice::default())?;
            for subject in
                [Subject::Game(Quality::Low), Subject::Game(Quality::High), Subject::Wall(200), Subject::Wall(10_000)]
            {
                let case = Case::new(subject, SIZE);
                let mut rig = Rig::new(&gpu, case)?;
                time(&case.to_string(), &mut || {
                    rig.rewind();
                    rig.submit(Default::default());
                    gpu.wait(None).expect("drawing works");
                });
            }
        }
        "replay" => {
            for minutes in [6, 60] {
                let replay = mashed_zen(minutes).replay().clone();
                time(&format!("verify {minutes} minutes"), &mut || replay.verify().expect("a recording verifies"));
            }
        }
        "moves" => {
            for (name, board) in bot::benchmark_boards() {
                time(name, &mut || {
                    _ = black_box(Piece::ALL.map(|piece| bot::count_placements(black_box(&board), piece)))
                });
            }
        }
        "solver" => {
            let cores = std::thread::available_parallelism()?.get();
            for (name, rows, lines, pattern) in PUZZLES {
                let puzzle = Puzzle::new(&Board::from_text(rows)?, lines, Rules::default())?;
                let queues = puzzle.queues(&Pattern::parse(pattern)?)?;
                for threads in [1, 2, 4, 8].into_iter().filter(|&threads| threads <= cores) {
                    time(&format!("{name} on {threads}"), &mut || {
                        _ = black_box(puzzle.odds(&queues, threads, &Progress::default()));
                    });
                }
            }
            let puzzle = Puzzle::new(&Board::default(), 4, Rules::default())?;
            let queue = [Piece::ALL, Piece::ALL].concat();
            time("one queue", &mut || _ = black_box(puzzle.solve(&queue, &Progress::default())));
        }
        _ => return Err(format!("there is no group of benchmarks called {group}").into()),
    }
    Ok(())
}

/// Zen, which never ends, with ten key strokes and two pieces a second.
fn mashed_zen(minutes: u32) -> Recorder {
    let mode = Mode::ZEN.with(&GRAVITY, 5);
    let (mut recorder, mut random) = (mode.unsaved_game(mode.setup(1)), Random::new(1));
    let steering = [Action::Left, Action::Right, Action::Clockwise, Action::CounterClockwise];
    for stroke in 0..minutes * 600 {
        let action = if stroke % 5 == 4 { Action::HardDrop } else { steering[random.below(steering.len())] };
        for (input, tick) in [(Input::Press(action), 100 * stroke + 50), (Input::Release(action), 100 * stroke + 100)] {
            recorder.apply(0, input);
            recorder.advance_to(tick);
            recorder.take_events().for_each(drop);
        }
    }
    recorder
}
