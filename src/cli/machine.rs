//! What a figure must be published with: the machine and the adapter.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::render;

/// The major version in `Cargo.toml`. wgpu does not tell its own.
const WGPU_VERSION: &str = "31";

#[derive(Serialize)]
pub struct Machine {
    pub version: &'static str,
    pub wgpu: &'static str,
    pub build: &'static str,
    pub system: String,
    pub cpu: String,
    pub cpu_threads: usize,
}

impl Machine {
    pub fn this_one() -> Self {
        let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let name = System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.into());
        Self {
            version: env!("CARGO_PKG_VERSION"),
            wgpu: WGPU_VERSION,
            build: if cfg!(debug_assertions) { "debug" } else { "release" },
            system: format!("{name}, {}", std::env::consts::ARCH),
            cpu: system.iter().flat_map(System::cpus).next().map_or("unknown", |cpu| cpu.brand().trim()).to_owned(),
            cpu_threads: std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Adapter {
    pub adapter: String,
    pub adapter_type: String,
    pub driver: String,
}

impl Adapter {
    pub fn of(info: &wgpu::AdapterInfo) -> Self {
        let (adapter_type, driver) = (render::kind_name(info).into(), render::driver_name(info));
        Self { adapter: info.name.clone(), adapter_type, driver }
    }

    pub fn is_software(&self) -> bool {
        self.adapter_type == "software"
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_the_wgpu_version_that_is_asked_for() {
        assert!(include_str!("../../Cargo.toml").contains(&format!("\"{}\"", super::WGPU_VERSION)));
    }
}
