//! The tour's report: one page that loads nothing and runs nothing.

use std::fmt::{self, Write};

use super::{
    Stage, Tour,
    chart::{self, ms},
};
use crate::{
    cli::{
        bench::Machine,
        html::{data, escaped, head},
    },
    render::picture::Bitmap,
};

const MAX_PICTURE_WIDTH: u32 = 960;

/// The tours stand side by side. The pictures are the first one's.
pub fn page(machine: &Machine, tours: &[Tour]) -> String {
    fmt::from_fn(|out| write_page(out, machine, tours)).to_string()
}

/// With commas between the thousands.
fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

fn write_page(out: &mut impl Write, machine: &Machine, tours: &[Tour]) -> fmt::Result {
    let Some(first) = tours.first() else { return Ok(()) };
    let head = head(&format!("Tetris 3D benchmark: {:.0}", first.score()));
    write!(out, r#"{head}<header><h1><span>Tetris 3D</span> benchmark</h1><div class="scores">"#)?;
    for (index, tour) in tours.iter().enumerate() {
        let (backend, adapter) = (tour.adapter.backend, escaped(&tour.adapter.adapter));
        write!(
            out,
            r#"<div class="score backend{index}"><h2>{backend}</h2><strong>{:.0}</strong><p>{}</p><p class="quiet">{adapter}</p></div>"#,
            tour.score(),
            tour.conditions(),
        )?;
    }
    writeln!(out, "</div>")?;
    if tours.iter().any(|tour| tour.adapter.adapter_type == "software") {
        writeln!(out, r#"<p class="warning">A software adapter's figures measure the CPU and not a GPU.</p>"#)?;
    }
    if machine.build != "release" {
        writeln!(out, r#"<p class="warning">This is a debug build, so its figures mean little.</p>"#)?;
    }
    writeln!(out, "</header><main>")?;
    let mut names = Vec::new();
    for &(name, _) in tours.iter().flat_map(|tour| &tour.stages).flat_map(|stage| &stage.measured.gpu_pass_ms_p50) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    for index in 0..first.stages.len() {
        let stages: Vec<_> = tours.iter().map(|tour| (tour.adapter.backend, &tour.stages[index])).collect();
        write_stage(out, &stages, &names)?;
    }
    write_machine(out, machine, tours)
}

/// One stage as each backend drew it.
fn write_stage(out: &mut impl Write, stages: &[(&str, &Stage)], pass_names: &[&str]) -> fmt::Result {
    let Stage { place, picture, measured, .. } = stages[0].1;
    let png = picture.to_png().map_err(|_| fmt::Error)?;
    write!(
        out,
        r#"<section class="stage"><figure><img alt="The {name} stage" src="{}"><figcaption><h2>{name}</h2>{} cubes</figcaption></figure>
<div><table><tr><th><th>Frames a second<th>Median ms<th>99th percentile<th>CPU ms"#,
        data("image/png", &png),
        grouped(measured.cubes),
        name = place.name(),
    )?;
    for (index, (backend, Stage { measured, .. })) in stages.iter().enumerate() {
        let [rate, median, slow, cpu] =
            [1000.0 / measured.frame_ms_p50, measured.frame_ms_p50, measured.frame_ms_p99, measured.cpu_ms_p50].map(ms);
        write!(out, r#"<tr><th class="backend{index}">{backend}<td><b>{rate}</b><td>{median}<td>{slow}<td>{cpu}"#)?;
    }
    let lines: Vec<_> = stages.iter().map(|(_, stage)| &stage.frame_ms[..]).collect();
    write!(out, "</table><h3>Frame time over {} frames</h3>{}</div>", measured.frames, chart::frame_times(&lines))?;
    write_passes(out, stages, pass_names)?;
    writeln!(out, "</section>")
}

fn write_passes(out: &mut impl Write, stages: &[(&str, &Stage)], names: &[&str]) -> fmt::Result {
    let total = |stage: &Stage| stage.measured.gpu_pass_ms_p50.iter().map(|pass| pass.1).sum::<f64>();
    let longest = stages.iter().map(|(_, stage)| total(stage)).fold(f64::MIN_POSITIVE, f64::max);
    write!(out, r#"<div class="passes"><h3>GPU time by pass, in ms</h3>"#)?;
    for (index, (backend, stage)) in stages.iter().enumerate() {
        let passes = &stage.measured.gpu_pass_ms_p50;
        write!(out, r#"<b class="backend{index}">{backend}</b><div>"#)?;
        if passes.is_empty() {
            write!(out, r#"<p class="quiet">This adapter gives no timestamps.</p></div>"#)?;
            continue;
        }
        write!(out, "{}<ul>", chart::passes(passes, names, longest))?;
        for &(name, time) in passes {
            let colour = chart::pass_colour(names.iter().position(|&other| other == name).unwrap_or(0));
            write!(out, r#"<li><i style="background: {colour}"></i>{name} <b>{}</b>"#, ms(time))?;
        }
        write!(out, "</ul></div>")?;
    }
    write!(out, "</div>")
}

fn write_machine(out: &mut impl Write, machine: &Machine, tours: &[Tour]) -> fmt::Result {
    let Machine { version, wgpu, build, system, cpu, cpu_threads } = machine;
    write!(out, r#"<section class="notes"><div><h2>Machine</h2><dl>"#)?;
    for Tour { adapter, .. } in tours {
        let text = format!("{}; {}; {}", adapter.adapter, adapter.adapter_type, adapter.driver);
        write!(out, "<dt>GPU, {}<dd>{}", adapter.backend, escaped(&text))?;
    }
    writeln!(
        out,
        "<dt>CPU<dd>{}, {cpu_threads} threads<dt>System<dd>{}<dt>Game<dd>{version}, {build} build, wgpu {wgpu}</dl></div>
<div><h2>Method</h2><p>The tour is a fixed flight through five stages while a game plays. Each frame is drawn off screen,
and timed from before its scene is laid out until the GPU has finished it.</p>
<p>The score is 100 times the geometric mean of the stages' median frames a second, so 6000 is 60 a second. Scores compare
only at the same tier, size and tour version.</p></div></section></main></html>",
        escaped(cpu),
        escaped(system),
    )
}

/// Shrinks an RGB picture by a whole factor.
pub fn thumbnail(picture: &Bitmap) -> Bitmap {
    let [width, height] = picture.size;
    let factor = width.div_ceil(MAX_PICTURE_WIDTH).min(height);
    let size = picture.size.map(|side| side / factor);
    let mean = |x: u32, y: u32, channel: u32| {
        let places = (0..factor * factor).map(|at| (y * factor + at / factor) * width + x * factor + at % factor);
        (places.map(|at| u32::from(picture.bytes[(3 * at + channel) as usize])).sum::<u32>() / (factor * factor)) as u8
    };
    let bytes = (0..3 * size[0] * size[1]).map(|at| mean(at / 3 % size[0], at / 3 / size[0], at % 3));
    Bitmap { size, bytes: bytes.collect() }
}
