//! Whether there is a GPU at all, found out without loading a driver.

/// True only on a Linux machine that has no GPU's device file, and that has not been told to reach one elsewhere.
pub fn has_no_gpu() -> bool {
    if !cfg!(target_os = "linux") || std::env::var_os("GALLIUM_DRIVER").is_some() {
        return false;
    }
    let Ok(devices) = std::fs::read_dir("/dev") else { return false };
    !devices.flatten().any(|device| is_gpu_device(&device.file_name().to_string_lossy()))
}

/// The kernel's own drivers, NVIDIA's, WSL's, and those that makers of ARM boards supply.
fn is_gpu_device(name: &str) -> bool {
    ["dri", "nvidia", "dxg", "nvhost", "nvgpu", "mali", "galcore", "kgsl", "pvr"]
        .iter()
        .any(|start| name.starts_with(start))
}

#[cfg(test)]
#[test]
fn a_gpu_is_known_by_its_device_file() {
    assert!(["dri", "nvidiactl", "dxg", "mali0"].into_iter().all(is_gpu_device));
    assert!(!["null", "nvme0n1", "disk", "pts"].into_iter().any(is_gpu_device));
}
