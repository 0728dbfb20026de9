//! `replay export`: a clip or a fumen, by the ending of the file that it goes to.

use std::{ops::RangeInclusive, path::PathBuf};

use crate::{
    cli::{
        flags::{self, Common},
        output::{self, Failure},
    },
    desktop::{
        clip::{self, Animation, Clip},
        store::{self, Folders},
    },
    profile::settings::Settings,
    render::Gpu,
    rules::replay::Replay,
    ui::ENDING_MS,
};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Where to save it: F.gif, F.png or F.apng for a clip, or F.txt for a fumen with a page a piece
    #[arg(long, value_name = "F")]
    out: PathBuf,
    /// Milliseconds into the replay, countdown included
    #[arg(long, value_name = "MS", default_value_t = 0)]
    from: u32,
    /// [default: just after the end]
    #[arg(long, value_name = "MS")]
    to: Option<u32>,
}

impl Arguments {
    /// `None` is a fumen.
    fn animation(&self) -> Result<Option<Animation>, Failure> {
        match self.out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => Ok(Some(Animation::Gif)),
            Some("png" | "apng") => Ok(Some(Animation::Png)),
            Some("txt") => Ok(None),
            _ => Err(Failure::Usage("--out does not say what to write; end it in .gif, .png, .apng or .txt".into())),
        }
    }

    fn span_ms(&self, replay: &Replay) -> Result<RangeInclusive<u32>, Failure> {
        let (from, last) = (self.from, replay.outcome.last_tick);
        match self.to.unwrap_or(u32::MAX) {
            _ if from > last => Err(Failure::Usage(format!("--from is after the replay's end; give at most {last}"))),
            to if to <= from => Err(Failure::Usage(format!("--to is not after --from; give more than {from}"))),
            to => Ok(from..=to.min(last + ENDING_MS)),
        }
    }
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<(), Failure> {
    let animation = arguments.animation()?;
    let replay = super::read(&arguments.file)?;
    let span_ms = arguments.span_ms(&replay)?;
    output::check_writable(&arguments.out)?;
    let bytes = match animation {
        Some(animation) => draw(replay, span_ms, animation, common)?,
        None => {
            let (code, too_high) = clip::fumen(&replay, replay.setup.home_seat(), span_ms)?;
            if too_high > 0 {
                output::warn(format_args!("a fumen is lower than the well, so {too_high} pages lose their top"));
            }
            (code + "\n").into_bytes()
        }
    };
    output::save(&arguments.out, &bytes)
}

fn draw(
    replay: Replay,
    span_ms: RangeInclusive<u32>,
    animation: Animation,
    common: &Common,
) -> Result<Vec<u8>, Failure> {
    // Without --data-dir a clip is the same for everyone.
    let folders = common.data_dir.as_deref().map(|folder| Folders::locate(Some(folder)));
    let settings = folders.map_or_else(Settings::default, |folders| store::read_settings(&folders).settings);
    let (size, adapter) = (common.size.unwrap_or(clip::SIZE), common.adapter_choice()?);
    let quality = match common.quality {
        Some(wanted) => flags::tier_on(&Gpu::offscreen(&adapter)?, wanted),
        None => clip::QUALITY,
    };
    let clip = Clip { replay, span_ms, animation, size, quality, stage: common.open_stage(&settings)?, settings };
    let mut told = 0;
    Ok(clip.draw(&adapter, |percent| {
        if percent / 10 > told {
            told = percent / 10;
            output::tell(format_args!("drawing the clip: {percent}%"));
        }
        true
    })?)
}
