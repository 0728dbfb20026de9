//! What `sticky_keys` does to the flags of one of Windows' accessibility features. It calls nothing, so that any
//! system can test it.

use std::sync::atomic::{AtomicU32, Ordering};

// Sticky, Filter and Toggle Keys use the same bits for these.
pub const IN_USE: u32 = 0x1;
/// The hot key works, and it asks first.
pub const HOT_KEY: u32 = 0x4 | 0x8;

pub struct HotKey {
    /// The flags that we took away. An atomic, because a panic hook must not wait for a lock.
    cleared: AtomicU32,
}

impl HotKey {
    pub const fn new() -> Self {
        Self { cleared: AtomicU32::new(0) }
    }

    pub fn silence(&self, flags: u32) -> u32 {
        // Someone who relies on the feature keeps its hot key.
        let cleared = if flags & IN_USE == 0 { flags & HOT_KEY } else { 0 };
        self.cleared.fetch_or(cleared, Ordering::Relaxed);
        flags & !cleared
    }

    pub fn restore(&self, flags: u32) -> u32 {
        flags | self.cleared.swap(0, Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hot_key_goes_off_unless_the_feature_is_in_use() {
        assert_eq!(HotKey::new().silence(0x1fe), 0x1f2);
        assert_eq!(HotKey::new().silence(0x1ff), 0x1ff);
    }

    #[test]
    fn every_setting_is_left_as_it_was_even_after_silencing_twice() {
        let hot_key = HotKey::new();
        for flags in 0..0x200 {
            assert_eq!(hot_key.restore(hot_key.silence(hot_key.silence(flags))), flags);
        }
    }

    #[test]
    fn what_the_player_changes_meanwhile_is_kept_and_nothing_is_restored_twice() {
        let hot_key = HotKey::new();
        assert_eq!(hot_key.restore(hot_key.silence(0x0e) | 0x40), 0x4e);
        assert_eq!(hot_key.restore(0x02), 0x02);
    }
}
