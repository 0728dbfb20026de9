//! A stretch of a replay as something to share: an animation, drawn by the same scene and renderer as the window's,
//! or a fumen. Each comes back whole, so that a failure leaves no half of a file.

mod film;
mod palette;

use std::ops::RangeInclusive;

pub use film::Animation;
use film::Film;

use crate::{
    profile::{records::Records, settings::Settings},
    render::{AdapterChoice, Gpu, GpuError, Measuring, Offscreen, Quality, Renderer, Style},
    rules::{
        diagram::{self, Page},
        replay::{Replay, ReplayError},
    },
    search::review::{self, ReviewError},
    ui::{headless, scene::Scene},
    world::voxels::StageChoice,
};

pub const SIZE: [u32; 2] = [640, 360];
/// The tier that a clip is drawn at. Its scenery stands still, which makes a file many times smaller.
pub const QUALITY: Quality = Quality::Low;
pub const LONGEST_MS: u32 = 1_800_000;
/// From one frame to the next. A GIF counts in hundredths of a second.
const FRAME_MS: u32 = 40;

#[derive(Debug, thiserror::Error)]
pub enum ClipError {
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Review(#[from] ReviewError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("the clip cannot be encoded: {0}")]
    Gif(#[from] gif::EncodingError),
    #[error("the clip cannot be encoded: {0}")]
    Png(#[from] png::EncodingError),
    #[error("a clip lasts at most {} minutes; choose a part with --from and --to", LONGEST_MS / 60_000)]
    TooLong,
    #[error("no piece was placed in that time; choose another --from and --to, or another replay")]
    NoPieces,
    #[error("a fumen has at most {} pages; choose a part with --from and --to", diagram::MAX_PAGES)]
    TooManyPages,
    #[error("the clip was stopped before it was finished")]
    Stopped,
}

/// An animation that is yet to be drawn.
pub struct Clip {
    pub replay: Replay,
    /// In the replay's ticks.
    pub span_ms: RangeInclusive<u32>,
    pub animation: Animation,
    pub size: [u32; 2],
    pub quality: Quality,
    pub stage: StageChoice,
    pub settings: Settings,
}

impl Clip {
    /// Draws on a device of its own, and returns the file. `progress` hears the percentage done after each frame, and
    /// returns false to stop.
    pub fn draw(self, wanted: &AdapterChoice, mut progress: impl FnMut(u8) -> bool) -> Result<Vec<u8>, ClipError> {
        let Self { replay, span_ms, animation, size, quality, stage, settings } = self;
        let length_ms = span_ms.end().saturating_sub(*span_ms.start());
        if length_ms > LONGEST_MS {
            return Err(ClipError::TooLong);
        }
        let mut app = headless::app(settings, Records::default(), 0);
        app.show_clip(replay, *span_ms.start())?;
        let gpu = Gpu::offscreen(wanted)?;
        let (target, mut scene) = (Offscreen::new(&gpu, size)?, Scene::new());
        scene.stages.choose(stage);
        scene.stages.build_and_wait(quality);
        let style = Style { format: Offscreen::FORMAT, quality, surface_detail: true };
        let mut renderer = Renderer::new(&gpu, &scene.art(), style, size);

        let (frames, mut file) = (length_ms.div_ceil(FRAME_MS).max(1), film::Output::default());
        let mut film = Film::begin(animation, &mut file, size, frames)?;
        for frame in 1..=frames {
            scene.build(&app, None, size);
            if frame == 1 {
                renderer.draw_converged(&scene.picture, &target.view)?;
            } else {
                renderer.draw(&scene.picture, &target.view, Measuring::default());
            }
            film.add(&target.read(&gpu)?)?;
            app.let_time_pass(FRAME_MS.into());
            if !progress((100 * frame / frames) as u8) {
                return Err(ClipError::Stopped);
            }
        }
        film.finish()?;
        Ok(file.bytes)
    }
}

/// A fumen with a page for each piece that a seat locked in that time, and how many of them lose what is above its field.
pub fn fumen(replay: &Replay, seat: usize, span_ms: RangeInclusive<u32>) -> Result<(String, usize), ClipError> {
    let notes = review::notes(replay, seat)?.into_iter().filter(|note| span_ms.contains(&note.at_ms));
    let pages: Vec<_> = notes.map(|note| Page { piece: Some(note.placement), ..Page::of(note.board) }).collect();
    match pages.len() {
        0 => Err(ClipError::NoPieces),
        count if count > diagram::MAX_PAGES => Err(ClipError::TooManyPages),
        _ => Ok((diagram::write(&pages), pages.iter().filter(|page| page.is_too_high()).count())),
    }
}
