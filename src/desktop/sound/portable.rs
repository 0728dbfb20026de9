//! Output on Windows and macOS, through cpal.

use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, Sample, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedBufferSize, SupportedStreamConfig,
};

use super::feed::{self, Feed};
use crate::audio::Frame;

/// Hosts keep about two buffers of this length in flight.
const BUFFER_MS: u32 = 10;
const OPEN_TIMEOUT: Duration = Duration::from_secs(2);
const CHUNK_FRAMES: usize = 256;

pub struct Output;

/// What the device's callbacks tell the sound thread.
enum Report {
    Resting,
    Lost(cpal::Error),
}

impl Output {
    pub fn system() -> Self {
        Self
    }

    /// Plays until the game ends or the device is lost.
    pub fn play(&self, feed: &mut Feed) -> Result<(), cpal::Error> {
        // cpal's callback must own what it uses, so the feed is lent to it and an idle one stands in.
        let lent = Arc::new(Mutex::new(std::mem::replace(feed, Feed::new(feed::channel().1))));
        let outcome = play_lent(&lent);
        std::mem::swap(feed, &mut lock(&lent));
        outcome
    }

    pub fn describe(&self) -> Result<String, cpal::Error> {
        let (device, supported) = default_device()?;
        let name = device.description().map_or_else(|_| "default device".into(), |about| about.name().to_owned());
        let rate_hz = supported.sample_rate();
        let buffer_ms = buffer_frames(&supported) * 1000 / rate_hz.max(1);
        Ok(format!("{name} on {}, {rate_hz} Hz, {buffer_ms} ms buffer requested", cpal::default_host().id().name()))
    }
}

fn default_device() -> Result<(Device, SupportedStreamConfig), cpal::Error> {
    let device = cpal::default_host().default_output_device().ok_or(ErrorKind::DeviceNotAvailable)?;
    let supported = device.default_output_config()?;
    Ok((device, supported))
}

fn buffer_frames(supported: &SupportedStreamConfig) -> u32 {
    let wanted = supported.sample_rate() * BUFFER_MS / 1000;
    match *supported.buffer_size() {
        SupportedBufferSize::Range { min, max } => wanted.min(max).max(min),
        SupportedBufferSize::Unknown => wanted,
    }
}

fn play_lent(feed: &Arc<Mutex<Feed>>) -> Result<(), cpal::Error> {
    let (device, supported) = default_device()?;
    lock(feed).set_rate(supported.sample_rate());
    let (reporter, reports) = mpsc::sync_channel(16);
    let open = |buffer_size| {
        let config = StreamConfig { buffer_size, ..supported.config() };
        opener(supported.sample_format())?(&device, config, Arc::clone(feed), reporter.clone())
    };
    let stream = open(BufferSize::Fixed(buffer_frames(&supported))).or_else(|_| open(BufferSize::Default))?;
    loop {
        stream.play()?;
        if let Ok(Report::Lost(error)) = reports.recv() {
            return Err(error);
        }
        stream.pause()?;
        if !lock(feed).wait_for_sound() {
            return Ok(());
        }
    }
}

type Opener = fn(&Device, StreamConfig, Arc<Mutex<Feed>>, SyncSender<Report>) -> Result<Stream, cpal::Error>;

fn opener(format: SampleFormat) -> Result<Opener, cpal::Error> {
    Ok(match format {
        SampleFormat::I8 => open::<i8>,
        SampleFormat::I16 => open::<i16>,
        SampleFormat::I24 => open::<cpal::I24>,
        SampleFormat::I32 => open::<i32>,
        SampleFormat::I64 => open::<i64>,
        SampleFormat::U8 => open::<u8>,
        SampleFormat::U16 => open::<u16>,
        SampleFormat::U24 => open::<cpal::U24>,
        SampleFormat::U32 => open::<u32>,
        SampleFormat::U64 => open::<u64>,
        SampleFormat::F32 => open::<f32>,
        SampleFormat::F64 => open::<f64>,
        _ => return Err(ErrorKind::UnsupportedConfig.into()),
    })
}

fn open<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    feed: Arc<Mutex<Feed>>,
    reporter: SyncSender<Report>,
) -> Result<Stream, cpal::Error> {
    let channels = usize::from(config.channels).max(1);
    let error_reporter = reporter.clone();
    // The channel holds at most one `Resting` and a few errors, any one of which ends the stream.
    let on_error = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            let _ = error_reporter.try_send(Report::Lost(error));
        }
    };
    let mut was_resting = false;
    let on_data = move |samples: &mut [T], _: &cpal::OutputCallbackInfo| {
        samples.fill(T::EQUILIBRIUM);
        // The sound thread holds the lock only while there is nothing to play.
        let Ok(mut feed) = feed.try_lock() else { return };
        write_samples(&mut feed, samples, channels);
        let resting = feed.should_rest();
        if resting && !was_resting {
            let _ = reporter.try_send(Report::Resting);
        }
        was_resting = resting;
    };
    device.build_output_stream(config, on_data, on_error, Some(OPEN_TIMEOUT))
}

/// Mono gets the mean of left and right; channels beyond the first two are left alone.
fn write_samples<T: Sample + FromSample<f32>>(feed: &mut Feed, samples: &mut [T], channels: usize) {
    let mut frames: [Frame; CHUNK_FRAMES] = [[0.0; 2]; CHUNK_FRAMES];
    for chunk in samples.chunks_mut(CHUNK_FRAMES * channels) {
        let frames = &mut frames[..chunk.len() / channels];
        feed.fill(frames);
        for (outputs, &mut [left, right]) in chunk.chunks_exact_mut(channels).zip(frames) {
            match outputs {
                [mono] => *mono = T::from_sample(f32::midpoint(left, right)),
                [first, second, ..] => (*first, *second) = (T::from_sample(left), T::from_sample(right)),
                [] => {}
            }
        }
    }
}

fn lock(feed: &Mutex<Feed>) -> MutexGuard<'_, Feed> {
    feed.lock().unwrap_or_else(PoisonError::into_inner)
}
