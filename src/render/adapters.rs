//! Which backends and adapters exist, and the order in which to try them.

use wgpu::DeviceType;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Vulkan,
    Metal,
    Dx12,
    Gl,
}

impl Backend {
    pub const ALL: [Self; 4] = [Self::Vulkan, Self::Metal, Self::Dx12, Self::Gl];

    /// The backends of this platform, best first.
    pub const PREFERRED: &[Self] = if cfg!(windows) {
        &[Self::Dx12, Self::Vulkan, Self::Gl]
    } else if cfg!(target_vendor = "apple") {
        &[Self::Metal]
    } else {
        &[Self::Vulkan, Self::Gl]
    };

    pub fn name(self) -> &'static str {
        ["vulkan", "metal", "dx12", "gl"][self as usize]
    }

    /// An instance of this backend alone, so that start-up never loads a driver that will not be used.
    fn instance(self, mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        use wgpu::Backends;
        descriptor.backends = [Backends::VULKAN, Backends::METAL, Backends::DX12, Backends::GL][self as usize];
        // This embeds WGSL in the SPIR-V, which Debian 12's validation layer rejects. WGPU_DEBUG=1 still turns it on.
        descriptor.flags = (descriptor.flags - wgpu::InstanceFlags::DEBUG)
            | (wgpu::InstanceFlags::empty().with_env() & wgpu::InstanceFlags::DEBUG);
        wgpu::Instance::new(descriptor)
    }
}

/// `--backend` and `--adapter`.
#[derive(Clone, Debug, Default)]
pub struct AdapterChoice {
    pub backend: Option<Backend>,
    /// Part of a name, or an index into [`list_adapters`].
    pub adapter: Option<String>,
    /// A backend that opens but keeps failing to draw. `auto` tries it last.
    pub shunned: Option<Backend>,
    /// Whether the machine is known to have no GPU, so that looking for one on a further backend would be wasted.
    pub has_no_gpu: bool,
}

#[derive(Clone)]
pub struct Candidate {
    pub backend: Backend,
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
}

pub type Describe<'a> = &'a dyn Fn() -> wgpu::InstanceDescriptor;

impl Candidate {
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    /// Why nothing can be drawn with it.
    pub fn defect(&self) -> Option<&'static str> {
        super::quirks::Quirks::defect(&self.adapter)
    }

    /// The same adapter, from an instance that lacks these flags.
    pub(super) fn again_without(&self, flags: wgpu::InstanceFlags, describe: Describe) -> Option<Self> {
        let describe = || {
            let descriptor = describe();
            wgpu::InstanceDescriptor { flags: descriptor.flags - flags, ..descriptor }
        };
        adapters_of(self.backend, &describe)
            .into_iter()
            .find(|other| other.adapter.get_info() == self.adapter.get_info())
    }
}

/// Every adapter of every backend: backends best first, and discrete GPUs first within each.
pub fn list_adapters(describe: Describe) -> Vec<Candidate> {
    Backend::PREFERRED.iter().flat_map(|&backend| adapters_of(backend, describe)).collect()
}

fn adapters_of(backend: Backend, describe: Describe) -> Vec<Candidate> {
    let instance = backend.instance(describe());
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.sort_by_cached_key(|adapter| preference(adapter.get_info().device_type));
    adapters.into_iter().map(|adapter| Candidate { backend, instance: instance.clone(), adapter }).collect()
}

pub(super) fn preference(kind: DeviceType) -> u8 {
    match kind {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    }
}

/// Keeps the order but for those that `is_late` picks, which come last. Nothing is looked at before it is needed.
pub(super) fn late_last<T>(
    mut items: impl Iterator<Item = T>,
    is_late: impl Fn(&T) -> bool,
) -> impl Iterator<Item = T> {
    let mut late = std::collections::VecDeque::new();
    std::iter::from_fn(move || {
        for item in items.by_ref() {
            if !is_late(&item) {
                return Some(item);
            }
            late.push_back(item);
        }
        late.pop_front()
    })
}

impl AdapterChoice {
    /// The adapters to try, in order. One that was asked for has no stand-ins.
    pub fn candidates<'a>(
        &'a self,
        describe: Describe<'a>,
    ) -> Result<Box<dyn Iterator<Item = Candidate> + 'a>, NotFound> {
        let is_allowed = |backend| self.backend.is_none_or(|wanted| wanted == backend);
        if let Some(backend) = self.backend.filter(|backend| !Backend::PREFERRED.contains(backend)) {
            return Err(NotFound::ForeignBackend(backend));
        }
        let is_shunned = |candidate: &Candidate| Some(candidate.backend) == self.shunned;
        let backends = Backend::PREFERRED.iter().copied().filter(move |&backend| is_allowed(backend));
        let allowed = backends.flat_map(move |backend| adapters_of(backend, describe));
        let Some(text) = self.adapter.as_deref().map(str::trim) else {
            let hardware_first = late_last(allowed, move |candidate| !self.has_no_gpu && candidate.is_software());
            return Ok(Box::new(late_last(hardware_first, is_shunned)));
        };
        // A number beyond the list may be part of a name, like 4070.
        let numbered = text.parse::<usize>().ok().map(|index| (index, list_adapters(describe)));
        let matching: Box<dyn Iterator<Item = Candidate>> = match numbered {
            Some((index, all)) if index < all.len().max(10) => {
                Box::new(all.into_iter().nth(index).filter(|candidate| is_allowed(candidate.backend)).into_iter())
            }
            _ => Box::new(allowed.filter(|candidate| has_name(&candidate.adapter.get_info(), text))),
        };
        let mut matching = late_last(matching, is_shunned).peekable();
        if matching.peek().is_none() {
            return Err(NotFound::NoMatch { backend: self.backend, text: text.to_owned() });
        }
        Ok(Box::new(matching))
    }

    pub fn nothing_found(&self) -> NotFound {
        self.backend.map_or(NotFound::NoAdapter, NotFound::NoAdapterOn)
    }
}

fn has_name(info: &wgpu::AdapterInfo, part: &str) -> bool {
    info.name.to_lowercase().contains(&part.to_lowercase())
}

/// Why there is no adapter to try.
#[derive(Debug, thiserror::Error)]
pub enum NotFound {
    #[error("no graphics adapter was found; {}", driver_advice())]
    NoAdapter,
    #[error("no {} adapter was found; try --backend auto, or {}", .0.name(), driver_advice())]
    NoAdapterOn(Backend),
    #[error(
        "the {} backend does not exist on this system; use --backend auto, or {}",
        .0.name(),
        Vec::from_iter(Backend::PREFERRED.iter().map(|backend| backend.name())).join(" or ")
    )]
    ForeignBackend(Backend),
    #[error(
        "no adapter{} matches {text:?}; `tetris3d info` lists their names and numbers",
        backend.map_or(String::new(), |backend| format!(" on {}", backend.name()))
    )]
    NoMatch { backend: Option<Backend>, text: String },
}

fn driver_advice() -> String {
    let cure = if cfg!(target_os = "linux") {
        "install a graphics driver (on Debian and Ubuntu: mesa-vulkan-drivers, or libegl1 and libgl1-mesa-dri)"
    } else {
        "install or update the graphics driver"
    };
    // Older Mesa has no GL configuration on Wayland that wgpu accepts.
    let is_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    format!("{cure}{}", if is_wayland { ", or unset WAYLAND_DISPLAY" } else { "" })
}

pub fn kind_name(info: &wgpu::AdapterInfo) -> &'static str {
    match info.device_type {
        DeviceType::DiscreteGpu => "discrete",
        DeviceType::IntegratedGpu => "integrated",
        DeviceType::VirtualGpu => "virtual",
        DeviceType::Cpu => "software",
        DeviceType::Other => "other",
    }
}

pub fn driver_name(info: &wgpu::AdapterInfo) -> String {
    let name = format!("{} {}", info.driver, info.driver_info);
    Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("unknown driver").to_owned()
}
