//! Passes the tour's progress on: to the terminal, to `--window`, and to the game that started this process.

use super::{
    BenchError,
    tour::{self, Plan, Sight, Tour},
    window_size,
};
use crate::{
    cli::output,
    desktop::{display::Display, window_proxy::WindowProxy},
    profile::benchmark::{Progress, TourMessage},
    render::{Gpu, picture::Bitmap},
    world::Place,
};

/// The game shows a stage's picture as a mosaic of this many squares across.
const MOSAIC_WIDTH: u32 = 192;

/// With a window, `gpu` is the window's. Also returns the last frame.
pub fn fly(
    gpu: &Gpu,
    plan: Plan,
    mut window: Option<(&WindowProxy, Display)>,
    is_for_game: bool,
) -> Result<(Tour, Bitmap), BenchError> {
    let (mut begun, mut size) = (0, window.as_ref().map_or(plan.size, |(_, display)| display.size()));
    let send =
        |message| if is_for_game { output::print_json(&message).map_err(|_| BenchError::Closed) } else { Ok(()) };
    tour::fly(gpu, plan, &mut |sight| match (sight, &mut window) {
        (Sight::Progress(progress), _) => {
            if let Progress { stage, fps: None, .. } = progress {
                begun += 1;
                let (count, name) = (Place::ALL.len() as u32 * plan.loops.unwrap_or(1), Place::ALL[stage].name());
                output::tell(format_args!("[{begun}/{count}] tour {name} on {}", gpu.backend.name()));
            }
            send(TourMessage::Progress(progress))
        }
        (Sight::Picture(picture), _) if is_for_game => {
            let Bitmap { size, bytes } = tour::thumbnail(picture, MOSAIC_WIDTH);
            send(TourMessage::Picture { size, bytes })
        }
        (Sight::Frame(frame), Some((proxy, display))) => {
            size = window_size(proxy, size)?;
            display.show_texture(frame, size);
            Ok(())
        }
        (Sight::Picture(_) | Sight::Frame(_), _) => Ok(()),
    })
}
