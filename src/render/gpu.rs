//! An open device, and what has gone wrong with it.

use std::sync::{Arc, OnceLock};

use super::{
    Backend, Wanted,
    adapters::{Candidate, Describe},
    targets::DEPTH_FORMAT,
};
use crate::settings::Quality;

pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub backend: Backend,
    pub info: wgpu::AdapterInfo,
    /// Why each adapter that was tried before this one was passed over.
    pub passed_over: Vec<String>,
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn offscreen(wanted: &Wanted) -> Result<Self, String> {
        let describe = wgpu::InstanceDescriptor::new_without_display_handle_from_env;
        Self::open(wanted, &describe, |_| Ok(())).map(|(gpu, ())| gpu)
    }

    /// Opens the first candidate that gives a device and passes `prepare`, which is where a window is attached.
    pub fn open<T>(
        wanted: &Wanted,
        describe: Describe,
        mut prepare: impl FnMut(&Self) -> Result<T, String>,
    ) -> Result<(Self, T), String> {
        let mut passed_over = Vec::new();
        for candidate in wanted.candidates(describe)? {
            let name = format!("{} on {}", candidate.adapter.get_info().name, candidate.backend.name());
            match Self::start(candidate).and_then(|gpu| prepare(&gpu).map(|prepared| (gpu, prepared))) {
                Ok((gpu, prepared)) => {
                    log::info!("drawing with {name}");
                    return Ok((Self { passed_over, ..gpu }, prepared));
                }
                Err(reason) => {
                    log::warn!("passing over {name}: {reason}");
                    passed_over.push(format!("{name}: {reason}"));
                }
            }
        }
        if passed_over.is_empty() {
            return Err(wanted.nothing_found());
        }
        let reasons = passed_over.join("; ");
        Err(format!("no adapter works ({reasons}); update the driver, or pick another from `tetris3d info`"))
    }

    fn start(Candidate { backend, instance, adapter }: Candidate) -> Result<Self, String> {
        let required_limits = wgpu::Limits {
            max_buffer_size: adapter.limits().max_buffer_size,
            ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("tetris3d"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))
        .map_err(|error| error.to_string())?;

        // Left alone, an error would panic and a lost device would go unnoticed.
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string().split_whitespace().collect::<Vec<_>>().join(" "));
        }));
        device.set_device_lost_callback(move |reason, message| {
            on_loss.get_or_init(|| format!("the device was lost ({reason:?}) {message}"));
        });
        Ok(Self { info: adapter.get_info(), instance, adapter, device, queue, backend, passed_over: Vec::new(), fault })
    }

    /// The first validation error, lack of memory or loss of the device. After one, open the device again.
    pub fn fault(&self) -> Option<&str> {
        self.fault.get().map(String::as_str)
    }

    /// Waits for a submission, or for all of them, and fails if anything has gone wrong.
    pub fn wait(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), String> {
        let polled = self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        match self.fault().map(str::to_owned).or(polled.err().map(|error| error.to_string())) {
            Some(fault) => Err(format!("drawing failed: {fault}; try a smaller size, or another --backend")),
            None => Ok(()),
        }
    }

    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    pub fn default_quality(&self) -> Quality {
        match self.info.device_type {
            wgpu::DeviceType::Cpu => Quality::Low,
            wgpu::DeviceType::DiscreteGpu => Quality::High,
            _ => Quality::Medium,
        }
    }

    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(super) fn can_multisample(&self, format: wgpu::TextureFormat) -> bool {
        let flags = |format| self.adapter.get_texture_format_features(format).flags;
        flags(format).contains(wgpu::TextureFormatFeatureFlags::MULTISAMPLE_RESOLVE)
            && [format, DEPTH_FORMAT].into_iter().all(|format| flags(format).sample_count_supported(4))
    }

    /// Copies the contents of a `MAP_READ` buffer once the GPU has finished with it.
    pub(super) fn read<T>(&self, buffer: &wgpu::Buffer, take: impl FnOnce(&[u8]) -> T) -> Result<T, String> {
        // A failure to map is reported by `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.wait(None)?;
        let taken = take(&buffer.get_mapped_range(..).map_err(|error| format!("cannot read from the GPU: {error}"))?);
        buffer.unmap();
        Ok(taken)
    }

    pub(super) fn readback_buffer(&self, label: &str, size: u64) -> wgpu::Buffer {
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }
}

impl std::fmt::Display for Gpu {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} on {}", self.info.name, self.backend.name())
    }
}
