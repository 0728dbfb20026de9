//! What each desktop expects of a program: an icon, an id and its way to open files, and on Windows a console and calm
//! Shift keys.

#[cfg(windows)]
mod console;
#[cfg(target_os = "macos")]
mod finder;
#[cfg(any(windows, test))]
mod hot_key;
#[cfg(windows)]
mod sticky_keys;

use std::{
    error::Error,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use winit::window::{Icon, WindowAttributes};

use crate::render::picture::Bitmap;

/// Desktops match this with the name of the desktop entry to find the window's icon and title.
#[cfg(target_os = "linux")]
pub const APP_ID: &str = "tetris3d";

/// Gives a window our icon and application id.
pub fn decorate(attributes: WindowAttributes) -> WindowAttributes {
    let icon = icon().inspect_err(|error| log::warn!("cannot read the icon: {error}")).ok();
    // X11's class and Wayland's id are one attribute in winit.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, APP_ID, APP_ID);
    #[cfg(windows)]
    let attributes = winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon.clone());
    attributes.with_window_icon(icon)
}

fn icon() -> Result<Icon, Box<dyn Error>> {
    let Bitmap { size: [width, height], bytes } = Bitmap::from_png(include_bytes!("../../assets/icon.png"))?;
    Ok(Icon::from_rgba(bytes, width, height)?)
}

/// Hands a file to the program that the desktop has for it, and waits for that. `path` is absolute, so that no program
/// takes it for a flag.
pub fn open(path: &Path) {
    launch(None, path);
}

/// Likewise shows it in the file manager. Linux has no common command to select it there, so its folder is opened.
pub fn reveal(path: &Path) {
    match std::env::consts::OS {
        "windows" => launch(Some("/select,"), path),
        "macos" => launch(Some("-R"), path),
        _ => open(path.parent().unwrap_or(path)),
    }
}

fn launch(flag: Option<&str>, path: &Path) {
    let program = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    if let Err(error) = Command::new(program).args(flag).arg(path).stdin(Stdio::null()).stdout(Stdio::null()).status() {
        log::warn!("cannot start {program}: {error}");
    }
}

/// A GL driver may draw into an X window that has just been destroyed. winit would take the error for one of its own,
/// and panic.
pub fn ignore_late_drawing() {
    #[cfg(target_os = "linux")]
    winit::platform::x11::register_xlib_error_hook(Box::new(|_, error| {
        // SAFETY: winit passes on the event that Xlib gave its error handler.
        let code = unsafe { (*error.cast::<x11_dl::xlib::XErrorEvent>()).error_code };
        // The driver makes its graphics context from the window, so that fails next.
        matches!(code, x11_dl::xlib::BadDrawable | x11_dl::xlib::BadGC)
    }));
}

/// Once glibc has freed a large block, it takes any up to that size from its heaps, which seldom shrink. Each stage and
/// each new size of window would leave tens of megabytes there. Fixed thresholds stop that.
pub fn give_back_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (threshold, bytes) in [(libc::M_MMAP_THRESHOLD, 1 << 20), (libc::M_TRIM_THRESHOLD, 8 << 20)] {
        // SAFETY: it takes two numbers, and the allocator's own lock.
        unsafe { libc::mallopt(threshold, bytes) };
    }
}

/// Hears of the files that are opened with the game on macOS. The other systems name them on the command line.
pub fn watch_opened_files(open: impl Fn(PathBuf) + Send + Sync + 'static) {
    #[cfg(target_os = "macos")]
    finder::watch(open);
    #[cfg(not(target_os = "macos"))]
    drop(open);
}

/// Lets commands print in the terminal that started us, which on Windows a program with a window must ask for.
/// Call it before anything prints.
pub fn attach_console() {
    #[cfg(windows)]
    console::attach();
}

/// Shows a message box on Windows if standard error leads nowhere, as after a double-click. It waits for the player.
pub fn show_error(message: &str) {
    #[cfg(windows)]
    console::show_error(message);
    #[cfg(not(windows))]
    let _ = message;
}

/// While this lives, tapping or holding Shift raises no accessibility prompt on Windows. The setting is the whole
/// desktop's, so hold it only while the window has the focus, and only one at a time.
#[must_use]
pub struct StickyKeysGuard(());

impl StickyKeysGuard {
    pub fn new() -> Self {
        #[cfg(windows)]
        sticky_keys::silence();
        Self(())
    }
}

impl Drop for StickyKeysGuard {
    fn drop(&mut self) {
        restore_sticky_keys();
    }
}

/// Undoes `StickyKeysGuard` for an exit that runs no destructors. Safe on any thread, and more than once.
pub fn restore_sticky_keys() {
    #[cfg(windows)]
    sticky_keys::restore();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_gets_an_icon() {
        assert!(decorate(WindowAttributes::default()).window_icon.is_some());
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn the_desktop_entry_names_the_windows_id() {
        let entry = include_str!("../../assets/packaging/tetris3d.desktop");
        assert!(entry.lines().any(|line| line == format!("StartupWMClass={APP_ID}")));
    }

    #[test]
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fn a_large_block_has_its_own_mapping_even_after_a_larger_one_was_freed() {
        const ALONE: &str = "TETRIS3D_TEST_IS_ALONE";
        // Other tests leave holes in the heaps, which would be used first.
        if std::env::var_os(ALONE).is_none() {
            let mut alone = std::process::Command::new(std::env::current_exe().unwrap());
            let output =
                alone.args(["--exact", std::thread::current().name().unwrap()]).env(ALONE, "1").output().unwrap();
            let report = String::from_utf8_lossy(&output.stdout);
            return assert!(report.contains("1 passed"), "{report}");
        }
        give_back_large_blocks();
        drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
        let block = std::hint::black_box(Vec::<u8>::with_capacity(4 << 20));
        // A mapping starts on a page, and the block follows a header of two words.
        assert_eq!(block.as_ptr().addr() % 4096, 2 * size_of::<usize>());
    }

    #[test]
    fn every_package_claims_the_replays_extension() {
        let (extension, kind) = (crate::rules::replay::EXTENSION, "application/x-tetris3d-replay");
        for (file, claims) in [
            (include_str!("../../assets/packaging/tetris3d.desktop"), ["Exec=tetris3d %f", kind]),
            (include_str!("../../assets/packaging/tetris3d.xml"), [&format!("\"*.{extension}\""), kind]),
            (include_str!("../../assets/packaging/Info.plist"), [&format!(">{extension}<"), "CFBundleDocumentTypes"]),
            (include_str!("../../assets/packaging/register-replays.cmd"), [&format!("\\.{extension}\""), "%%1"]),
        ] {
            assert!(claims.iter().all(|claim| file.contains(claim)), "{claims:?}");
        }
    }
}
