//! A set of squares of the well, in which one shift moves six rows at once.

use std::{
    array::from_fn,
    ops::{BitAnd, BitOr, Sub},
};

use crate::{rules::well::WIDTH, search::bot::field::Field};

pub const BAND_ROWS: usize = 6;
const ROW_BITS: u32 = WIDTH as u32;
const BAND_BITS: u32 = ROW_BITS * BAND_ROWS as u32;
const WHOLE_BAND: u64 = (1 << BAND_BITS) - 1;
const WHOLE_ROW: u64 = (1 << ROW_BITS) - 1;
const FIRST_COLUMN: u64 = WHOLE_BAND / WHOLE_ROW;

/// The lowest `BANDS` bands of six rows, each with bit `10 * y + x`.
#[derive(Clone, Copy)]
pub struct Map<const BANDS: usize>(pub [u64; BANDS]);

/// A band with the leftmost `count` columns set.
#[inline(always)]
pub const fn columns(count: u32) -> u64 {
    FIRST_COLUMN * ((1 << count) - 1)
}

impl<const BANDS: usize> Map<BANDS> {
    pub const EMPTY: Self = Self([0; BANDS]);

    #[inline(always)]
    pub fn of(field: &Field) -> Self {
        /// Six bits of a field's column, laid out as the first column of a band.
        static UPRIGHT: [u64; 1 << BAND_ROWS] = {
            let mut table = [0; 1 << BAND_ROWS];
            let mut index = 0;
            while index < table.len() * BAND_ROWS {
                let (bits, y) = (index / BAND_ROWS, index % BAND_ROWS);
                table[bits] |= (bits as u64 >> (BAND_ROWS - 1 - y) & 1) << (y * WIDTH);
                index += 1;
            }
            table
        };
        let mut bands = [0; BANDS];
        for (x, column) in field.0.into_iter().enumerate() {
            for (band, bits) in bands.iter_mut().enumerate() {
                *bits |= UPRIGHT[(column << (band * BAND_ROWS) >> (64 - BAND_ROWS)) as usize] << x;
            }
        }
        Self(bands)
    }

    pub fn square(x: usize, y: usize) -> Self {
        Self(from_fn(|band| u64::from(band == y / BAND_ROWS) << (y % BAND_ROWS * WIDTH + x)))
    }

    #[inline(always)]
    pub fn lowest_rows(rows: usize) -> Self {
        Self(from_fn(|band| (1 << (rows.saturating_sub(band * BAND_ROWS).min(BAND_ROWS) * WIDTH)) - 1))
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self([WHOLE_BAND; BANDS]) - self
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |any, band| any | band) != 0
    }

    /// Moves every square, by less than a band. Those that leave the map are lost.
    #[inline(always)]
    pub fn moved(self, dx: i8, dy: i8) -> Self {
        self.moved_under(0, dx, dy)
    }

    /// The same, for a map that carries on upwards with the band `above`.
    #[inline(always)]
    pub fn moved_under(self, above: u64, dx: i8, dy: i8) -> Self {
        let (across, rows) = (u32::from(dx.unsigned_abs()), u32::from(dy.unsigned_abs()) * ROW_BITS);
        let mut moved = self.0;
        for (band, bits) in moved.iter_mut().enumerate() {
            if dy > 0 {
                *bits = *bits << rows | if band > 0 { self.0[band - 1] >> (BAND_BITS - rows) } else { 0 };
            } else if dy < 0 {
                *bits = *bits >> rows | if band + 1 < BANDS { self.0[band + 1] } else { above } << (BAND_BITS - rows);
            }
            let staying = columns(ROW_BITS - across);
            *bits = if dx > 0 { (*bits & staying) << across } else { *bits >> across & staying };
        }
        Self(moved)
    }

    /// These squares and all below them.
    #[inline(always)]
    pub fn shadow(mut self) -> Self {
        let mut from_above = 0;
        for bits in self.0.iter_mut().rev() {
            *bits |= from_above << (BAND_BITS - ROW_BITS);
            for rows in [1, 2, 4] {
                *bits |= *bits >> (rows * ROW_BITS);
            }
            from_above = *bits & WHOLE_ROW;
        }
        self
    }

    #[inline(always)]
    fn combined(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for band in 0..BANDS {
            self.0[band] = operation(self.0[band], other.0[band]);
        }
        self
    }
}

impl<const BANDS: usize> BitAnd for Map<BANDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combined(other, |ours, theirs| ours & theirs)
    }
}

impl<const BANDS: usize> BitOr for Map<BANDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combined(other, |ours, theirs| ours | theirs)
    }
}

impl<const BANDS: usize> Sub for Map<BANDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combined(other, |ours, theirs| ours & !theirs)
    }
}
