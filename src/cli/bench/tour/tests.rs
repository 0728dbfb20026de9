use super::*;
use crate::cli::bench::Machine;

fn tour(backend: &'static str, name: &str, medians: [f64; 5]) -> Tour {
    let picture = || Bitmap { size: [1, 1], bytes: vec![0; 3] };
    let stages = Place::ALL.into_iter().zip(medians).map(|(place, frame_ms)| {
        let mut measured = Measured::of(&[Sample { frame_ms, cpu_ms: 0.1, cubes: 1_234_056 }], None);
        measured.gpu_pass_ms_p50.extend((backend == "vulkan").then_some(("bloom", 0.25)));
        Stage { place, measured, frame_ms: vec![frame_ms], picture: picture() }
    });
    let adapter = Adapter { adapter: name.into(), adapter_type: "discrete", driver: name.into(), backend };
    Tour { adapter, quality: Quality::High, size: [1280, 720], stages: stages.collect(), last_frame: picture() }
}

#[test]
fn the_score_is_100_times_the_geometric_mean_of_the_rates() {
    assert_eq!(tour("gl", "", [10.0, 2.5, 40.0, 1.0, 100.0]).score(), 10_000.0);
}

#[test]
fn any_number_of_frames_is_spread_evenly_over_the_whole_flight() {
    for frames in [5, 7, 61, FRAMES, 10_007] {
        let whole = Place::ALL.into_iter().flat_map(|place| {
            assert!(moments(place, frames).count() > 0 && moments(place, frames).all(|at_ms| at_ms < STAGE_MS));
            moments(place, frames).map(move |at_ms| place as u64 * STAGE_MS + at_ms)
        });
        assert!(whole.eq((0..u64::from(frames)).map(|frame| frame * 30_000 / u64::from(frames))), "{frames}");
    }
    assert!(Place::ALL.into_iter().all(|place| moments(place, 1).eq([0])));
}

#[test]
fn the_number_of_frames_suits_the_machine_unless_it_is_given() {
    let counts = |frames: Frames| [1.0, 100.0, 5000.0].map(|frame_ms| frames.count(frame_ms));
    assert_eq!(
        [Frames::Usual, Frames::RealTime, Frames::Exactly(7)].map(counts),
        [[1800, 1000, 40], [30_000, 300, 40], [7; 3]]
    );
}

#[test]
fn the_game_is_the_same_however_many_frames_show_it() {
    let [few, many] = [10, FRAMES].map(|frames| {
        let mut game = Showcase::new();
        moments(Place::City, frames).chain([STAGE_MS]).for_each(|at_ms| game.play_on(at_ms));
        let game = game.app.playing().unwrap().session.view().game();
        (game.board().to_text(), game.stats().pieces, game.stats().lines)
    });
    assert!(few == many && many.1 > 8 && many.2 >= 4, "{few:?} and {many:?}");
}

#[test]
fn the_page_has_backends_side_by_side_and_loads_nothing() {
    let hostile = "<script src=\"x\">&\u{202E}";
    let page = page(&Machine::this_one(), &[tour("vulkan", hostile, [2.0; 5]), tour("gl", "Other", [4.0; 5])]);
    for wanted in
        [">50000<", ">25000<", "1,234,056 cubes", "&lt;script src=&quot;x&quot;&gt;&amp;\\u202e", "no timestamps"]
    {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert_eq!(["<img", "<polyline", "<rect"].map(|tag| page.matches(tag).count()), [5, 10, 5]);
    assert!(!["<script", "\"NaN", ",NaN", "\"inf"].iter().any(|text| page.contains(text)));
    for opening in ["src=\"", "href=\"", "url("] {
        assert!(page.split(opening).skip(1).all(|address| address.starts_with("data:")), "{opening}");
    }
}

#[test]
fn a_chart_keeps_a_single_slow_frame_among_thousands() {
    let mut frames = vec![1.0; 5000];
    frames[1234] = 20.0;
    let chart = chart::frame_times(&[&frames]).to_string();
    assert!(chart.contains(">20 ms<") && chart.matches(",10.0 ").count() == 1, "{chart}");
}

#[test]
fn a_thumbnail_averages_whole_blocks() {
    let small = page::thumbnail(&Bitmap { size: [1280, 2], bytes: [0, 10, 200, 100, 10, 0].repeat(1280) });
    assert_eq!((small.size, small.bytes), ([640, 1], [50, 10, 100].repeat(640)));
}
