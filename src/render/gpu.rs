//! An open device, and what has gone wrong with it.

use std::{
    fmt::Display,
    sync::{Arc, OnceLock},
};

use super::{
    AdapterChoice, Backend, Quality,
    adapters::{Candidate, Describe, NotFound},
    quirks::Quirks,
    tier::{self, Shortfall},
};

const OUT_OF_MEMORY: &str = "there is not enough video memory";

/// Each names its cause and its cure.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(transparent)]
    NotFound(#[from] NotFound),
    #[error("no adapter works ({}); update the driver, or pick another from `tetris3d info`", .0.join("; "))]
    NoneWorks(Vec<String>),
    #[error("drawing failed: {0}; try a smaller size, or another --backend")]
    Fault(String),
    #[error("{OUT_OF_MEMORY}; try a lower --quality or a smaller --size")]
    OutOfMemory,
    #[error("this adapter draws at most {0} pixels a side; choose a smaller --size")]
    TooLarge(u32),
}

#[derive(Clone)]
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
    pub(super) quirks: Quirks,
    pub(super) shortfall: Option<Shortfall>,
}

impl Gpu {
    pub fn offscreen(wanted: &AdapterChoice) -> Result<Self, GpuError> {
        let describe = wgpu::InstanceDescriptor::new_without_display_handle_from_env;
        Self::open(wanted, &describe, |_| Ok::<_, GpuError>(())).map(|(gpu, ())| gpu)
    }

    /// Opens the first candidate that gives a device and passes `prepare`, which is where a window is attached.
    pub fn open<T, E: Display>(
        wanted: &AdapterChoice,
        describe: Describe,
        mut prepare: impl FnMut(&Self) -> Result<T, E>,
    ) -> Result<(Self, T), GpuError> {
        let mut passed_over = Vec::new();
        for candidate in wanted.candidates(describe)? {
            let name = format!("{} on {}", candidate.adapter.get_info().name, candidate.backend.name());
            let started = Self::start_or_retry(&candidate, describe);
            match started.and_then(|gpu| Ok((prepare(&gpu).map_err(|error| error.to_string())?, gpu))) {
                Ok((prepared, gpu)) => {
                    log::info!("drawing with {name}");
                    return Ok((Self { passed_over, ..gpu }, prepared));
                }
                Err(reason) => {
                    log::warn!("passing over {name}: {reason}");
                    passed_over.push(format!("{name}: {reason}"));
                }
            }
        }
        Err(if passed_over.is_empty() { wanted.nothing_found().into() } else { GpuError::NoneWorks(passed_over) })
    }

    fn start_or_retry(candidate: &Candidate, describe: Describe) -> Result<Self, String> {
        if let Some(defect) = candidate.defect() {
            return Err(defect.into());
        }
        let started = Self::start(candidate.clone()).or_else(|error| {
            let flags = Quirks::flags_to_drop(candidate.backend);
            flags.and_then(|flags| candidate.again_without(flags, describe)).map_or(Err(error), Self::start)
        });
        started.map_err(|error| error.to_string())
    }

    fn start(Candidate { backend, instance, adapter }: Candidate) -> Result<Self, wgpu::RequestDeviceError> {
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("tetris3d"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: limits(&adapter),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))?;

        // Left alone, an error would panic and a lost device would go unnoticed.
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => OUT_OF_MEMORY.into(),
                _ => on_one_line(&error),
            });
        }));
        device.set_device_lost_callback(move |reason, message| {
            // wgpu gives the device up if memory runs out for anything but a buffer or a texture.
            on_loss.get_or_init(|| match message.eq_ignore_ascii_case("out of memory") {
                true => OUT_OF_MEMORY.into(),
                false => format!("the device was lost ({reason:?}) {message}"),
            });
        });
        let mut gpu = Self {
            info: adapter.get_info(),
            instance,
            adapter,
            device,
            queue,
            backend,
            passed_over: Vec::new(),
            fault,
            quirks: Quirks::default(),
            shortfall: None,
        };
        gpu.quirks = Quirks::probe(&gpu);
        gpu.shortfall = tier::shortfall(&gpu);
        Ok(gpu)
    }

    /// Runs `work`, and returns an error that it causes on this thread instead of making that the device's fault.
    pub(super) fn catch_errors(&self, work: impl FnOnce()) -> Result<(), String> {
        let kinds = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal];
        let scopes = kinds.map(|kind| self.device.push_error_scope(kind));
        work();
        let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        errors.first().map_or(Ok(()), |error| Err(on_one_line(error)))
    }

    /// The same for work that makes something, and may find no memory for it. `None` after any error.
    pub fn attempt<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let mut made = None;
        let is_sound = self.catch_errors(|| made = Some(work())).is_ok();
        let had_room = pollster::block_on(scope.pop()).is_none();
        if is_sound && had_room { made } else { None }
    }

    /// The first validation error, lack of memory or loss of the device. After one, open the device again.
    pub fn fault(&self) -> Option<&str> {
        self.fault.get().map(String::as_str)
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.fault() == Some(OUT_OF_MEMORY)
    }

    /// Waits for a submission, or for all of them, and fails if anything has gone wrong.
    pub fn wait(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), GpuError> {
        self.poll(wgpu::PollType::Wait { submission_index, timeout: None })
    }

    fn poll(&self, how: wgpu::PollType) -> Result<(), GpuError> {
        // wgpu panics if it waits on a device that the driver has lost.
        self.check()?;
        let polled = self.device.poll(how);
        self.check()?;
        polled.map(drop).map_err(|error| GpuError::Fault(error.to_string()))
    }

    fn check(&self) -> Result<(), GpuError> {
        match self.fault() {
            None => Ok(()),
            Some(OUT_OF_MEMORY) => Err(GpuError::OutOfMemory),
            Some(fault) => Err(GpuError::Fault(fault.into())),
        }
    }

    /// Whether another thread can get pipelines ready while this one draws.
    pub fn compiles_in_background(&self) -> bool {
        !self.quirks.is_single_threaded && !self.quirks.compiles_on_draw
    }

    /// For the faults that a debug build causes on demand.
    #[cfg(debug_assertions)]
    pub fn pretend_to_be_out_of_memory(&self) {
        self.fault.get_or_init(|| OUT_OF_MEMORY.into());
    }

    #[cfg(test)]
    pub fn pretend_to_be_hardware(&mut self) {
        self.quirks.compiles_on_draw = false;
    }

    /// Makes renderers cull in as many phases as they would in software, so that a small scene tries all of culling.
    pub fn cull_finely(&mut self) {
        self.quirks.sets_up_slowly = true;
    }

    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    pub fn default_quality(&self) -> Quality {
        let wanted = match self.info.device_type {
            wgpu::DeviceType::Cpu => Quality::Low,
            wgpu::DeviceType::DiscreteGpu => Quality::Ultra,
            _ => Quality::Medium,
        };
        self.tier_for(wanted).0
    }

    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Copies the contents of a `MAP_READ` buffer once the GPU has finished with it.
    pub(super) fn read<T>(&self, buffer: &wgpu::Buffer, take: impl FnOnce(&[u8]) -> T) -> Result<T, GpuError> {
        self.read_after(wgpu::PollType::wait_indefinitely(), buffer, take)
    }

    /// The same after a poll that need not wait for all that was submitted.
    pub(super) fn read_after<T>(
        &self,
        poll: wgpu::PollType,
        buffer: &wgpu::Buffer,
        take: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, GpuError> {
        // A failure to map is reported by `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.poll(poll)?;
        let taken = take(&buffer.get_mapped_range(..).map_err(|error| GpuError::Fault(error.to_string()))?);
        buffer.unmap();
        Ok(taken)
    }
}

fn on_one_line(error: &wgpu::Error) -> String {
    Vec::from_iter(error.to_string().split_whitespace()).join(" ")
}

/// The least that serves: WebGL 2's limits, or those of the weakest adapters with compute if this one meets them.
fn limits(adapter: &wgpu::Adapter) -> wgpu::Limits {
    use wgpu::{DownlevelFlags, Limits};
    let (offered, flags) = (adapter.limits(), adapter.get_downlevel_capabilities().flags);
    let has_compute = flags.contains(DownlevelFlags::COMPUTE_SHADERS | DownlevelFlags::INDIRECT_EXECUTION)
        && Limits::downlevel_defaults().check_limits(&offered);
    let least = if has_compute { Limits::downlevel_defaults() } else { Limits::downlevel_webgl2_defaults() };
    Limits { max_buffer_size: offered.max_buffer_size, ..least.using_resolution(offered) }
}

impl Display for Gpu {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} on {}", self.info.name, self.backend.name())
    }
}
