//! The tour's report: one page that loads nothing and runs nothing.

use std::fmt::{self, Write};

use super::{Stage, Tour, chart};
use crate::{
    cli::{
        html::{data, escaped, head},
        machine::Machine,
    },
    profile::benchmark::figure,
    render::picture::Bitmap,
};

/// The tours stand side by side. The pictures are the first one's.
pub fn page(machine: &Machine, tours: &[Tour]) -> String {
    fmt::from_fn(|out| write_page(out, machine, tours)).to_string()
}

/// With commas between the thousands.
fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("–".into(), |value| value.to_string())
}

fn write_page(out: &mut impl Write, machine: &Machine, tours: &[Tour]) -> fmt::Result {
    let Some(first) = tours.first() else { return Ok(()) };
    let run = first.summary();
    let flag = if run.caveats.is_empty() { "" } else { ", not comparable" };
    let head = head(&format!("Tetris 3D benchmark: {} ({}{flag})", figure(run.score), run.conditions()));
    let started = jiff::Timestamp::from_second(first.started_unix_s).unwrap_or_default();
    let date = started.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M UTC%:z");
    write!(out, r#"{head}<header><h1><span>Tetris 3D</span> benchmark</h1><p class="quiet"><time>{date}</time></p>"#)?;
    write!(out, r#"<div class="scores">"#)?;
    tours.iter().enumerate().try_for_each(|(index, tour)| write_score(out, index, tour))?;
    writeln!(out, "</div></header><main>")?;
    write_summary(out, tours)?;
    write_loops(out, tours)?;
    let passes = Tour::pass_names(tours);
    for (index, picture) in first.pictures.iter().enumerate() {
        let stages: Vec<_> = tours.iter().map(|tour| (tour.backend, &tour.stages()[index])).collect();
        write_stage(out, picture, &stages, &passes)?;
    }
    write_machine(out, machine, tours)
}

fn write_score(out: &mut impl Write, index: usize, tour: &Tour) -> fmt::Result {
    let run = tour.summary();
    write!(
        out,
        r#"<div class="score backend{index}"><h2>{}</h2><strong>{}</strong><p class="adapter">{}</p><p>{}</p>"#,
        run.backend,
        figure(run.score),
        escaped(&run.adapter),
        run.conditions(),
    )?;
    if !run.caveats.is_empty() {
        write!(out, r#"<div class="warning"><b>Not comparable</b><ul>"#)?;
        run.caveats.iter().try_for_each(|caveat| write!(out, "<li>{}", caveat.sentence()))?;
        write!(out, "</ul></div>")?;
    }
    write!(out, "</div>")
}

fn write_summary(out: &mut impl Write, tours: &[Tour]) -> fmt::Result {
    write!(
        out,
        r#"<section class="wide"><h2>Summary</h2><div class="scrolls"><table class="summary">
<tr><th><th><th><th colspan="3" class="group">Frames a second<th colspan="4" class="group">Milliseconds<th colspan="2" class="group">A frame<th>Video
<tr><th>Stage<th>Backend<th><th>Mean<th>1% low<th>0.1% low<th>Median<th>99th %<th>GPU<th>CPU<th>Triangles<th>Draws<th>MiB"#
    )?;
    let full_fps = tours.iter().flat_map(Tour::stages).map(|stage| stage.fps_mean).fold(f64::MIN_POSITIVE, f64::max);
    let begin_row = |out: &mut dyn Write, name: &str, index: usize, rates: [Option<f64>; 3]| {
        let (backend, bar) = (tours[index].backend, chart::rates(rates, full_fps));
        let ([mean, low, lowest], name) =
            (rates.map(|rate| or_dash(rate.map(figure))), if index == 0 { name } else { "" });
        write!(out, r#"<tr><th>{name}<th class="backend{index}">{backend}<td class="backend{index}">{bar}"#)?;
        write!(out, "<td><b>{mean}</b><td>{low}<td>{lowest}")
    };
    for (number, place) in tours[0].stages().iter().map(|stage| stage.place).enumerate() {
        for (index, stage) in tours.iter().map(|tour| &tour.stages()[number]).enumerate() {
            let measured = &stage.measured;
            begin_row(out, place.name(), index, stage.rates())?;
            for ms in [
                Some(measured.frame_ms_p50),
                Some(measured.frame_ms_p99),
                measured.gpu_ms_p50,
                Some(measured.cpu_ms_p50),
            ] {
                write!(out, "<td>{}", or_dash(ms.map(figure)))?;
            }
            let memory = or_dash(stage.video_memory_mib.map(grouped));
            write!(out, "<td>{}<td>{}<td>{memory}", grouped(measured.triangles), measured.draws)?;
        }
    }
    write!(out, r#"<tbody class="total">"#)?;
    for (index, tour) in tours.iter().enumerate() {
        begin_row(out, "Overall", index, tour.rates())?;
        write!(out, r#"<td colspan="6"><td>{}"#, or_dash(tour.video_memory_mib().map(grouped)))?;
    }
    writeln!(
        out,
        r#"</table></div><p class="quiet">A bar is the mean rate, with its lows shaded in. Overall rates are geometric means.
GPU, CPU, triangles and draws are medians. A low needs 100 or 1,000 frames.</p></section>"#
    )
}

fn write_loops(out: &mut impl Write, tours: &[Tour]) -> fmt::Result {
    let scores: Vec<_> = tours.iter().map(Tour::loop_scores).collect();
    if tours[0].plan.loops.is_none_or(|loops| loops < 2) {
        return Ok(());
    }
    write!(out, r#"<section class="wide"><h2>Stress test</h2><ul>"#)?;
    for (index, tour) in tours.iter().enumerate() {
        write!(out, r#"<li class="backend{index}">{} "#, tour.backend)?;
        write!(out, "<b>{}</b>", tour.stress_verdict())?;
        tour.failure().iter().try_for_each(|failure| write!(out, ": {}", escaped(failure)))?;
    }
    writeln!(
        out,
        r#"</ul><div><h3>Score in each loop</h3>{}</div><p class="quiet">Stability is the lowest score over the highest.
Everything else on this page is the first loop's.</p></section>"#,
        chart::loops(&scores)
    )
}

/// One stage as each backend drew it.
fn write_stage(out: &mut impl Write, picture: &Bitmap, stages: &[(&str, &Stage)], passes: &[&str]) -> fmt::Result {
    let Stage { place, measured, .. } = stages[0].1;
    let png = picture.to_png().map_err(|_| fmt::Error)?;
    write!(
        out,
        r#"<section class="stage"><figure><img alt="The {name} stage" src="{}"><figcaption><h2>{name}</h2>{} cubes</figcaption></figure>"#,
        data("image/png", &png),
        grouped(measured.cubes),
        name = place.name(),
    )?;
    write_passes(out, stages, passes)?;
    let frames: Vec<_> = stages.iter().map(|(_, stage)| &stage.frames[..]).collect();
    let range_ms = stages.iter().map(|(_, stage)| stage.usual_range_ms()).fold(0.0, f64::max);
    let histograms: Vec<_> = stages.iter().map(|(_, stage)| stage.histogram(range_ms)).collect();
    writeln!(
        out,
        r#"<div class="charts"><div><h3>Frame time in ms</h3>{}</div><div><h3>Per cent of frames</h3>{}</div></div></section>"#,
        chart::frame_times(&frames),
        chart::histograms(&histograms),
    )
}

fn write_passes(out: &mut impl Write, stages: &[(&str, &Stage)], names: &[&str]) -> fmt::Result {
    let total = |stage: &Stage| stage.measured.gpu_pass_ms_p50.iter().map(|pass| pass.1).sum::<f64>();
    let longest = stages.iter().map(|(_, stage)| total(stage)).fold(f64::MIN_POSITIVE, f64::max);
    write!(out, r#"<div class="passes">"#)?;
    for (index, (backend, stage)) in stages.iter().enumerate() {
        let (passes, frames) = (&stage.measured.gpu_pass_ms_p50, grouped(stage.frames.len() as u64));
        write!(
            out,
            r#"<div><p><b class="backend{index}">{backend}</b> <b>{}</b> frames a second <span class="quiet">{frames} frames in {:.1} s</span></p>"#,
            figure(stage.fps_mean),
            stage.total_ms() / 1000.0,
        )?;
        if passes.is_empty() {
            write!(out, r#"<p class="quiet">This adapter gives no timestamps that can be believed.</p></div>"#)?;
            continue;
        }
        let timed = grouped(stage.gpu_frames() as u64);
        write!(out, "<h3>GPU time by pass in ms, the median of {timed} frames</h3>")?;
        write!(out, "{}<ul>", chart::passes(passes, names, longest))?;
        for &(name, time) in passes {
            let colour = chart::pass_colour(name, names);
            write!(out, r#"<li><i style="background: {colour}"></i>{name} <b>{}</b>"#, figure(time))?;
        }
        write!(out, "</ul></div>")?;
    }
    write!(out, "</div>")
}

fn write_machine(out: &mut impl Write, machine: &Machine, tours: &[Tour]) -> fmt::Result {
    let Machine { version, wgpu, build, system, cpu, cpu_threads } = machine;
    write!(out, r#"<section class="notes"><div><h2>Machine</h2><dl>"#)?;
    for Tour { backend, adapter, .. } in tours {
        let text = format!("{}; {}; {}", adapter.adapter, adapter.adapter_type, adapter.driver);
        write!(out, "<dt>GPU, {backend}<dd>{}", escaped(&text))?;
    }
    writeln!(
        out,
        "<dt>CPU<dd>{}, {cpu_threads} threads<dt>System<dd>{}<dt>Game<dd>{version}, {build} build, wgpu {wgpu}</dl></div>
<div><h2>Method</h2><p>The tour is a fixed flight through five stages while a recorded game plays. It is drawn off screen
with three frames in flight after a timed warm-up, or one at a time if they take over a second. A frame's time is the interval between two finished frames.</p>
<p>The score is 100 times the geometric mean of the stages' mean frames a second, so 6000 is 60 a second. A 1% low is the
mean rate of the slowest 1% of frames. Scores compare only within one preset and tour version.</p></div></section></main></html>",
        escaped(cpu),
        escaped(system),
    )
}

/// Shrinks an RGB picture by a whole factor.
pub fn thumbnail(picture: &Bitmap, max_width: u32) -> Bitmap {
    let [width, height] = picture.size;
    let factor = width.div_ceil(max_width).min(height);
    let size = picture.size.map(|side| side / factor);
    let mean = |x: u32, y: u32, channel: u32| {
        let places = (0..factor * factor).map(|at| (y * factor + at / factor) * width + x * factor + at % factor);
        (places.map(|at| u32::from(picture.bytes[(3 * at + channel) as usize])).sum::<u32>() / (factor * factor)) as u8
    };
    let bytes = (0..3 * size[0] * size[1]).map(|at| mean(at / 3 % size[0], at / 3 / size[0], at % 3));
    Bitmap { size, bytes: bytes.collect() }
}
