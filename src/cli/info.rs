//! `info`: what this machine offers, and what the game would choose.

use winit::dpi::PhysicalSize;

use super::{
    flags::{Common, DEFAULT_SIZE},
    output::{self, Failure},
};
use crate::{
    desktop::{
        display::Display,
        pads, presenter, sound, stages, store,
        window::{self, Opening},
    },
    profile::settings::Pacing,
    render::{self, AdapterChoice, Backend, Gpu},
};

pub fn run(common: &Common) -> Result<(), Failure> {
    let folders = common.folders();
    let wanted = common.adapter_choice()?;
    output::print(format_args!("Tetris 3D {}", env!("CARGO_PKG_VERSION")))?;
    output::print("Adapters:")?;
    let adapters = render::list_adapters(&wgpu::InstanceDescriptor::new_without_display_handle_from_env);
    for (index, candidate) in adapters.iter().enumerate() {
        let info = candidate.adapter.get_info();
        let (backend, kind, driver) = (candidate.backend.name(), render::kind_name(&info), render::driver_name(&info));
        output::print(format_args!("  {index}: {} ({backend}, {kind}, {driver})", info.name))?;
    }
    let backends = Backend::PREFERRED.iter().map(|&backend| {
        let is_present = adapters.iter().any(|candidate| candidate.backend == backend);
        format!("{}{}", backend.name(), if is_present { "" } else { " (no adapter)" })
    });
    output::print(format_args!("Backends, best first: {}", backends.collect::<Vec<_>>().join(", ")))?;
    // The game would pass over a remembered adapter that is gone.
    let video = store::read_settings(&folders).settings.video;
    let is_present = adapters
        .iter()
        .any(|candidate| candidate.adapter.get_info().name.to_lowercase().contains(&video.adapter.to_lowercase()));
    let wanted = presenter::remembered(&wanted, &video).filter(|_| is_present).unwrap_or(wanted);
    drop(adapters);

    let choice = choose(wanted);
    choice.iter().flatten().try_for_each(output::print)?;
    output::print(format_args!("Sound: {}", sound::describe()))?;
    let pads = pads::describe();
    output::print(format_args!("Pads: {}", if pads.is_empty() { "none".into() } else { pads.join("; ") }))?;
    output::print(format_args!("Stages: {}", crate::text::one_line(&stages::names(&folders).join(", "))))?;
    output::print(format_args!("Settings: {}", output::shown(&folders.settings())))?;
    output::print(format_args!("Data folder: {}", output::shown(&folders.data)))?;
    choice.map(drop)
}

/// Chooses as the game would, for a window that is never shown. Without a display, as `screenshot` would.
fn choose(wanted: AdapterChoice) -> Result<Vec<String>, Failure> {
    let opening = Opening { size: PhysicalSize::<u32>::from(DEFAULT_SIZE).into(), fullscreen: false, visible: false };
    let for_window = wanted.clone();
    let in_window = window::run(opening, move |proxy| {
        let display = Display::open(proxy, &for_window, Pacing::Vsync)?;
        let modes: Vec<_> = display.present_modes().iter().map(|mode| format!("{mode:?}")).collect();
        let mut lines = describe(&display.gpu, &for_window, &modes.join(", "));
        lines.push(format!("HDR: {}", if display.offers_hdr() { "offered" } else { "not offered" }));
        Ok(lines)
    });
    in_window.unwrap_or_else(|_| Ok(describe(&Gpu::offscreen(&wanted)?, &wanted, "unknown without a display")))
}

fn describe(gpu: &Gpu, wanted: &AdapterChoice, present_modes: &str) -> Vec<String> {
    let reason = match (&wanted.adapter, wanted.backend, gpu.is_software()) {
        (Some(_), ..) => "it was asked for with --adapter, or in the settings",
        (_, Some(_), _) => "it is the best adapter of the backend that was asked for",
        (.., true) => "no backend has a hardware adapter that works",
        _ => "it is the best hardware adapter of the first backend that has one; discrete GPUs come first",
    };
    let quality = gpu.default_quality().name();
    let passed_over = gpu.passed_over.iter().map(|reason| format!("Passed over: {reason}"));
    let rest = [format!("Default quality: {quality}"), format!("Present modes: {present_modes}")];
    [format!("Chosen: {gpu}, because {reason}")].into_iter().chain(passed_over).chain(rest).collect()
}
