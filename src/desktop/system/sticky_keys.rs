//! Windows' hot keys for Sticky, Filter and Toggle Keys: five taps of Shift, or Shift or Num Lock held down.
//! Changes are never written to the user's profile, so even after a hard kill they end with the login.

use windows_sys::Win32::UI::{
    Accessibility::{FILTERKEYS, SKF_CONFIRMHOTKEY, SKF_HOTKEYACTIVE, SKF_STICKYKEYSON, STICKYKEYS, TOGGLEKEYS},
    WindowsAndMessaging::{
        SPI_GETFILTERKEYS, SPI_GETSTICKYKEYS, SPI_GETTOGGLEKEYS, SPI_SETFILTERKEYS, SPI_SETSTICKYKEYS,
        SPI_SETTOGGLEKEYS, SystemParametersInfoW,
    },
};

use super::hot_key::{HOT_KEY, HotKey, IN_USE};

const _: () = assert!(IN_USE == SKF_STICKYKEYSON && HOT_KEY == SKF_HOTKEYACTIVE | SKF_CONFIRMHOTKEY);

struct Feature {
    get: u32,
    set: u32,
    size_bytes: u32,
    hot_key: HotKey,
}

static FEATURES: [Feature; 3] = [
    Feature::new(SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS, size_of::<STICKYKEYS>()),
    Feature::new(SPI_GETFILTERKEYS, SPI_SETFILTERKEYS, size_of::<FILTERKEYS>()),
    Feature::new(SPI_GETTOGGLEKEYS, SPI_SETTOGGLEKEYS, size_of::<TOGGLEKEYS>()),
];

impl Feature {
    const fn new(get: u32, set: u32, size_bytes: usize) -> Self {
        Self { get, set, size_bytes: size_bytes as u32, hot_key: HotKey::new() }
    }

    fn change_flags(&self, change: impl FnOnce(u32) -> u32) {
        // The other two structures are the first two fields of this one.
        let mut settings = FILTERKEYS { cbSize: self.size_bytes, ..FILTERKEYS::default() };
        let call = |action, settings: &mut FILTERKEYS| {
            // SAFETY: `settings` is at least `size_bytes` long and begins as the action expects.
            unsafe { SystemParametersInfoW(action, self.size_bytes, (&raw mut *settings).cast(), 0) != 0 }
        };
        if call(self.get, &mut settings) {
            let flags = change(settings.dwFlags);
            if std::mem::replace(&mut settings.dwFlags, flags) != flags {
                call(self.set, &mut settings);
            }
        }
    }
}

pub fn silence() {
    for feature in &FEATURES {
        feature.change_flags(|flags| feature.hot_key.silence(flags));
    }
}

pub fn restore() {
    for feature in &FEATURES {
        feature.change_flags(|flags| feature.hot_key.restore(flags));
    }
}
