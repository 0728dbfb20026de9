use super::{
    fly::{frames_for, moments},
    queue::Frame,
    *,
};
use crate::{
    cli::{bench::figures::Sample, machine::Machine},
    render::{Drawn, GpuError, GpuTimes},
    world::Place,
};

/// The CPU and the GPU are each busy for a share of every frame.
fn stage(place: Place, times: &[f64], cpu_share: f64, gpu_share: Option<f64>) -> Stage {
    let frame = |(number, &frame_ms): (usize, &f64)| {
        let drawn = Drawn { draws: 7, triangles: 600 };
        Frame {
            share: number as f64 / times.len() as f64,
            sample: Sample { frame_ms, cpu_ms: cpu_share * frame_ms, cubes: 1_234_056, cubes_drawn: 100, drawn },
            gpu: gpu_share.map(|share| GpuTimes { frame_ms: share * frame_ms, passes: vec![("tone mapping", 0.25)] }),
        }
    };
    Stage::new(place, times.iter().enumerate().map(frame).collect(), Some(300))
}

fn lap(frame_ms: [f64; 5], frames: usize, gpu_share: Option<f64>) -> Vec<Stage> {
    Place::ALL.into_iter().zip(frame_ms).map(|(place, ms)| stage(place, &vec![ms; frames], 0.1, gpu_share)).collect()
}

fn tour(backend: &'static str, name: &str, loops: Vec<Vec<Stage>>) -> Tour {
    let (preset, count) = (Some(Preset::Standard), (loops.len() > 1).then_some(loops.len() as u32));
    Tour {
        adapter: Adapter { adapter: name.into(), adapter_type: "discrete".into(), driver: name.into() },
        backend,
        plan: Plan { preset, quality: Quality::High, size: [2560, 1440], frames: None, loops: count, is_shown: false },
        cut_short_by: None,
        started_unix_s: 1_781_524_800,
        loops,
        pictures: Vec::from(Place::ALL.map(|_| Bitmap { size: [1, 1], bytes: vec![0; 3] })),
        is_blank: false,
    }
}

#[test]
fn the_score_is_100_times_the_geometric_mean_of_the_first_loops_rates() {
    let json = tour("gl", "", vec![lap([10.0, 2.5, 40.0, 1.0, 100.0], 1, None), lap([12.5; 5], 1, None)]).to_json();
    assert_eq!(
        serde_json::json!([json["score"], json["loops"], json["stability"]]).to_string(),
        "[10000.0,[10000.0,8000.0],0.8]"
    );
}

#[test]
fn a_stress_test_that_failed_has_no_stability_and_is_not_comparable() {
    let mut failed = tour("gl", "", vec![lap([10.0; 5], 1000, Some(0.98))]);
    (failed.plan.loops, failed.cut_short_by) = (Some(20), Some(GpuError::Fault("<lost>".into()).into()));
    assert!(failed.caveats().contains(&Caveat::Failed));
    let json = failed.to_json();
    assert_eq!(
        serde_json::json!([json["loops"], json["stability"], json["failure"]]).to_string(),
        r#"[[10000.0],null,"loop 2 was not finished: drawing failed: <lost>; try a smaller size, or another --backend"]"#
    );
    let page = page(&Machine::this_one(), &[failed]);
    assert!(page.contains("<b>failed</b>: loop 2 was not finished: drawing failed: &lt;lost&gt;"));
    assert!(!page.contains("% stable") && !page.contains("NaN"));
}

#[test]
fn a_stress_test_whose_window_was_closed_has_not_failed() {
    let mut closed = tour("gl", "", vec![lap([10.0; 5], 1000, Some(0.98)), lap([12.5; 5], 1000, Some(0.98))]);
    (closed.plan.loops, closed.cut_short_by) = (Some(20), Some(BenchError::Closed));
    assert!(!closed.caveats().contains(&Caveat::Failed));
    assert_eq!((closed.stability(), closed.failure()), (Some(0.8), None));
    assert_eq!(closed.stress_verdict(), "80.0% stable, stopped after 2 of 20 loops");
    closed.loops.pop();
    assert_eq!((closed.stability(), closed.failure()), (None, None));
    assert!(page(&Machine::this_one(), &[closed]).contains("<b>stopped after 1 of 20 loops</b>"));
}

#[test]
fn stutter_lowers_the_mean_and_shows_in_the_lows_and_the_histogram() {
    let times = [vec![10.0; 990], vec![100.0; 9], vec![1200.0]].concat();
    let stuttering = stage(Place::City, &times, 0.1, None);
    assert_eq!(stuttering.rates(), [Some(83.3333), Some(4.7619), Some(0.8333)]);
    let counts = stuttering.histogram(160.0).counts;
    assert_eq!((counts[2], counts[25], counts[39], counts.iter().sum::<usize>()), (990, 9, 1, 1000));
    let lows = |frames| stage(Place::City, &times[..frames], 0.1, None).rates().map(|rate| rate.is_some());
    assert_eq!([99, 100, 999].map(lows), [[true, false, false], [true, true, false], [true, true, false]]);
}

#[test]
fn each_caveat_is_given_when_it_applies_and_only_then() {
    let caveats = |change: &dyn Fn(&mut Tour)| {
        let mut tour = tour("vulkan", "", vec![lap([10.0; 5], 1000, Some(0.98))]);
        change(&mut tour);
        Vec::from_iter(tour.caveats().into_iter().filter(|&caveat| caveat != Caveat::DebugBuild))
    };
    let with_forge = |frame_ms, frames, cpu_share, gpu_share| {
        caveats(&|tour| tour.loops[0][2] = stage(Place::Forge, &vec![frame_ms; frames], cpu_share, gpu_share))
    };
    assert_eq!(caveats(&|_| ()), []);
    assert_eq!(caveats(&|tour| tour.plan.preset = None), [Caveat::Custom]);
    assert_eq!(caveats(&|tour| tour.adapter.adapter_type = "software".into()), [Caveat::Software]);
    assert_eq!(caveats(&|tour| tour.is_blank = true), [Caveat::Blank]);
    assert_eq!(caveats(&|tour| tour.plan.is_shown = true), [Caveat::Shown]);
    assert_eq!([with_forge(100.0, 99, 0.1, None), with_forge(1.0, 4000, 0.1, None)], [[Caveat::TooShort]; 2]);
    assert_eq!(with_forge(10.0, 1000, 0.1, Some(0.4)), [Caveat::CpuLimited]);
    assert_eq!([Some(0.6), None].map(|gpu| with_forge(10.0, 1000, 0.4, gpu)), [[Caveat::CpuLimited]; 2]);
    assert_eq!([with_forge(10.0, 1000, 0.9, Some(0.95)), with_forge(10.0, 1000, 0.3, None)], [[]; 2]);
}

#[test]
fn any_number_of_frames_is_spread_evenly_over_the_whole_flight() {
    for frames in [5, 7, 61, 1800, 10_007] {
        let whole = Place::ALL.into_iter().flat_map(|place| {
            assert!(moments(place, frames).count() > 0 && moments(place, frames).all(|share| share < 1.0));
            moments(place, frames)
                .map(move |share| ((f64::from(place as u8) + share) * f64::from(frames) / 5.0).round())
        });
        assert!(whole.eq((0..frames).map(f64::from)), "{frames}");
    }
    assert!(Place::ALL.into_iter().all(|place| moments(place, 1).eq([0.0])));
}

#[test]
fn a_stage_lasts_twelve_seconds_or_on_a_slow_card_up_to_thirty() {
    let counts = |is_software| [0.5, 20.0, 100.0, 60_000.0].map(|frame_ms| frames_for(frame_ms, is_software));
    assert_eq!([false, true].map(counts), [[24_000, 1000, 300, 1], [24_000, 600, 120, 1]]);
}

#[test]
fn the_page_has_backends_side_by_side_with_their_caveats_and_loads_nothing() {
    let hostile = "<script src=\"x\">&\u{202E}";
    let twice = |frame_ms, frames, gpu| vec![lap([frame_ms; 5], frames, gpu), lap([2.0 * frame_ms; 5], frames, gpu)];
    let tours = [tour("vulkan", hostile, twice(2.0, 1, Some(0.9))), tour("gl", "Other", twice(4.0, 2000, None))];
    let page = page(&Machine::this_one(), &tours);
    for wanted in [
        "50000 (standard: high, 2560x1440, tour 3, not comparable)</title>",
        ">50000<",
        ">25000<",
        "<time>2026-06-1",
        "1,234,056 cubes",
        "50.0% stable",
        "Seconds into the flight",
        "&lt;script src=&quot;x&quot;&gt;&amp;\\u202e",
        "no timestamps",
    ] {
        assert!(page.contains(wanted), "{wanted}");
    }
    let counted = ["<img", "<polyline", "<rect", "class=\"bars", "class=\"rates", Caveat::TooShort.sentence()];
    assert_eq!(counted.map(|text| page.matches(text).count()), [5, 22, 5, 10, 12, 1]);
    assert!(!["<script", "\"NaN", ",NaN", " NaN", "\"inf"].iter().any(|text| page.contains(text)));
    for opening in ["src=\"", "href=\"", "url("] {
        assert!(page.split(opening).skip(1).all(|address| address.starts_with("data:")), "{opening}");
    }
}

#[test]
fn the_csv_has_a_row_for_every_frame_of_every_loop() {
    let text = csv(&[tour("gl", "", vec![lap([4.0; 5], 2, Some(0.5)), lap([8.0; 5], 2, None)])]);
    let rows: Vec<_> = text.lines().collect();
    assert_eq!(rows.len(), 21);
    assert_eq!(
        [rows[0], rows[2], rows[19]],
        [
            "backend,loop,stage,frame,flight_s,frame_ms,cpu_ms,triangles,draws,gpu_ms,gpu_tone_mapping_ms",
            "gl,1,city,1,6.0000,4.0000,0.4000,600,7,2.0000,0.2500",
            "gl,2,station,0,0.0000,8.0000,0.8000,600,7,,",
        ]
    );
}

#[test]
fn a_chart_keeps_a_single_slow_frame_among_thousands() {
    let mut times = vec![1.0; 5000];
    times[1234] = 20.0;
    let chart = chart::frame_times(&[&stage(Place::City, &times, 0.1, None).frames]).to_string();
    assert!(chart.contains(">20<") && chart.matches(",10.0 ").count() == 1, "{chart}");
}

#[test]
fn a_thumbnail_averages_whole_blocks() {
    let small = thumbnail(&Bitmap { size: [1280, 2], bytes: [0, 10, 200, 100, 10, 0].repeat(1280) }, 960);
    assert_eq!((small.size, small.bytes), ([640, 1], [50, 10, 100].repeat(640)));
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn the_loops_that_were_finished_outlast_a_failure() {
    let (quality, size, frames, loops) = (Quality::Low, [64, 36], Some(5), Some(3));
    let plan = Plan { preset: None, quality, size, frames, loops, is_shown: false };
    let mut fail_in_the_second = |sight: Sight| match sight {
        Sight::Progress(progress) if progress.done > 0.35 => Err(GpuError::OutOfMemory.into()),
        _ => Ok(()),
    };
    let (tour, _) = fly(&Gpu::offscreen(&Default::default()).unwrap(), plan, &mut fail_in_the_second).unwrap();
    assert_eq!(tour.loop_scores().len(), 1);
    assert!(tour.failure().unwrap().starts_with("loop 2 was not finished"));
}
