//! `bench --scene tour`, on one adapter.

use super::{
    BenchError,
    tour::{Plan, Tour},
    window_size,
};
use crate::{
    cli::output,
    desktop::{display::Display, window_proxy::WindowProxy},
    render::Gpu,
    world::Place,
};

/// With a window, `gpu` is the window's.
pub fn fly(gpu: &Gpu, plan: Plan, mut window: Option<(&WindowProxy, Display)>) -> Result<Tour, BenchError> {
    let (mut told, mut size) = (None, window.as_ref().map_or(plan.size, |(_, display)| display.size()));
    Tour::run(gpu, plan, &mut |place, frame| {
        if told.replace(place) != Some(place) {
            let (number, count) = (place as usize + 1, Place::ALL.len());
            output::tell(format_args!("[{number}/{count}] tour {} on {}", place.name(), gpu.backend.name()));
        }
        let Some((proxy, display)) = &mut window else { return Ok(()) };
        size = window_size(proxy, size)?;
        Ok(display.show_texture(frame, size)?)
    })
}
