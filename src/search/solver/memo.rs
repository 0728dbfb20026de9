//! Hash tables of wells, each with the pieces that are left for it.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hash, Hasher},
};

use super::{queue::Stock, well::Well};

/// In words, since a `u128` would pad every entry to a multiple of 16 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key([u64; 3]);

impl Key {
    #[inline]
    pub fn new(well: Well, stock: Stock) -> Self {
        Self([well.0 as u64, (well.0 >> 64) as u64, stock.0])
    }

    /// Good in every bit. The standard hasher would take longer than the rest of a look-up.
    #[inline]
    pub fn mixed(self) -> u64 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let [low, high, stock] = self.0;
        fold(fold(low ^ 0x243F_6A88_85A3_08D3, high ^ 0x9E37_79B9_7F4A_7C15) ^ stock, 0xBF58_476D_1CE4_E5B9)
    }
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.mixed());
    }
}

/// Passes on what [`Key`] has mixed.
#[derive(Default)]
pub struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("a key hashes as one word");
    }

    fn write_u64(&mut self, mixed: u64) {
        self.0 = mixed;
    }
}

pub type Table = HashMap<Key, u32, BuildHasherDefault<IdentityHasher>>;

/// What an entry costs just after its table has doubled.
pub const ENTRY_BYTES: usize = (size_of::<(Key, u32)>() + 1) * 16 / 7;

/// A table that forgets everything when it is full.
pub struct Memo {
    table: Table,
    max_entries: usize,
}

impl Memo {
    pub fn within(bytes: usize) -> Self {
        Self { table: Table::default(), max_entries: bytes / ENTRY_BYTES }
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<u32> {
        self.table.get(&key).copied()
    }

    #[inline]
    pub fn insert(&mut self, key: Key, value: u32) {
        if self.table.len() >= self.max_entries {
            self.table.clear();
        }
        self.table.insert(key, value);
    }
}
