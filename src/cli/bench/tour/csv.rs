//! `--csv`: a row for each timed frame. Every word in it is our own, so none needs quoting.

use std::fmt::{self, Write};

use super::{Tour, queue::Frame};
use crate::{cli::bench::figures::Sample, ui::flight::Flight};

pub fn csv(tours: &[Tour]) -> String {
    fmt::from_fn(|out| write_csv(out, tours)).to_string()
}

fn write_csv(out: &mut impl Write, tours: &[Tour]) -> fmt::Result {
    let passes = Tour::pass_names(tours);
    write!(out, "backend,loop,stage,frame,flight_s,frame_ms,cpu_ms,triangles,draws,gpu_ms")?;
    passes.iter().try_for_each(|name| write!(out, ",gpu_{}_ms", name.replace(' ', "_")))?;
    writeln!(out)?;
    for tour in tours {
        for (lap, stage) in (1..).zip(&tour.loops).flat_map(|(lap, stages)| stages.iter().map(move |it| (lap, it))) {
            for (number, frame) in stage.frames.iter().enumerate() {
                write!(out, "{},{lap},{},{number},", tour.backend, stage.place.name())?;
                write_frame(out, frame, &passes)?;
            }
        }
    }
    Ok(())
}

fn write_frame(out: &mut impl Write, Frame { share, sample, gpu }: &Frame, passes: &[&str]) -> fmt::Result {
    let (Sample { frame_ms, cpu_ms, drawn, .. }, flight_s) = (sample, share * f64::from(Flight::LENGTH_MS) / 1000.0);
    write!(out, "{flight_s:.4},{frame_ms:.4},{cpu_ms:.4},{},{}", drawn.triangles, drawn.draws)?;
    let by_pass = gpu.as_ref().filter(|times| !times.passes.is_empty());
    let pass_times = passes.iter().map(|name| by_pass.map(|times| times.pass_ms(name)));
    for time in [gpu.as_ref().map(|times| times.frame_ms)].into_iter().chain(pass_times) {
        match time {
            Some(ms) => write!(out, ",{ms:.4}"),
            None => write!(out, ","),
        }?;
    }
    writeln!(out)
}
