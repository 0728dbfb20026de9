//! What a frame may cost once play is under way.

use std::cell::Cell;

use super::*;
use crate::allocations;

thread_local! {
    static CREATED: Cell<usize> = const { Cell::new(0) };
    static IS_COUNTING: Cell<bool> = const { Cell::new(false) };
}

/// wgpu logs every call that creates something.
struct Creations;

impl log::Log for Creations {
    fn enabled(&self, _: &log::Metadata) -> bool {
        IS_COUNTING.get()
    }

    fn log(&self, record: &log::Record) {
        if IS_COUNTING.get() {
            let message = record.args().to_string();
            let creates = message.contains("::create_") && !message.contains("command_encoder")
                || message.starts_with("Queue::write_");
            CREATED.set(CREATED.get() + usize::from(creates));
        }
    }

    fn flush(&self) {}
}

/// How many GPU objects this thread creates meanwhile.
fn creations(work: impl FnOnce()) -> usize {
    // Whichever test comes first installs it.
    let _ = log::set_logger(&Creations);
    log::set_max_level(log::LevelFilter::Trace);
    IS_COUNTING.set(true);
    work();
    IS_COUNTING.set(false);
    CREATED.take()
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_hundred_changing_frames_create_no_gpu_object_and_leave_the_heap_as_it_was() {
    for quality in [Quality::Low, Quality::Ultra] {
        let style = Style { format: Offscreen::FORMAT, quality, surface_detail: true };
        let (mut bench, mut picture) = (Bench::with(&Scene::new().art(), style, [64, 48]), busy_picture());
        let mut play = |frames: u32| {
            for frame in 0..frames {
                picture.scenery.seconds += 1.0;
                picture.scenery.look.exposure = 1.0 + (frame / 5 % 2) as f32;
                picture.scenery.mood.waves = (0..frame % 3).map(|_| Wave::default()).collect();
                picture.cubes.resize(1 + frame as usize * 37 % 400, picture.cubes[0]);
                bench.draw(&picture);
            }
        };
        assert!(creations(|| play(30)) > 5, "creating is no longer logged, so this test sees nothing");
        let before = allocations::live_bytes();
        assert_eq!(creations(|| play(100)), 0, "{quality:?}");
        // One leaked word a frame would be more.
        let growth = allocations::live_bytes() - before;
        assert!(growth < 800, "{quality:?} grew by {growth} bytes");
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn no_tier_makes_the_driver_grow() {
    let mut picture = busy_picture();
    picture.scenery.mood.waves.push(Wave::default());
    let look = &mut picture.scenery.look;
    (look.water.sea, look.caustics, look.sky.clouds.cover, look.sky.planet.radius) = (1.0, 1.0, 0.5, 0.2);
    for quality in QUALITIES {
        let style = Style { format: Offscreen::FORMAT, quality, surface_detail: true };
        let mut bench = Bench::with(&Scene::new().art(), style, [64, 48]);
        let [warm, later] = [4, 30].map(|frames| {
            for _ in 0..frames {
                // So that the lowest tier draws its models again too.
                picture.scenery.look.exposure += 0.001;
                bench.draw(&picture);
            }
            allocations::resident_mib()
        });
        assert!(later < warm + 10, "{quality:?} grew from {warm} to {later} MiB");
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn an_announced_model_is_uploaded_by_another_thread_and_goes_with_its_last_owner() {
    let (mut bench, mut picture) = (Bench::new(Quality::Medium, true), busy_picture());
    (0..2).for_each(|_| _ = bench.draw(&picture));
    let next = placed(block([0; 3], [9; 3], Colour::WHITE, 0), &[]);
    picture.scenery.upcoming.push(Arc::clone(&next.model));
    let uses_threads = !bench.gpu.quirks.is_single_threaded;
    let created = creations(|| {
        bench.draw(&picture);
        while uses_threads && bench.renderer.models.uploaded() < 3 {
            std::thread::yield_now();
            assert!(bench.renderer.models.is_uploading() || bench.renderer.models.uploaded() == 3);
        }
        picture.scenery.still = vec![next];
        bench.draw(&picture);
    });
    assert_eq!((created == 0, bench.renderer.models.uploaded()), (uses_threads, 2));
}
