//! How large a pit is.

use std::{fmt, ops::RangeInclusive, str::FromStr};

/// Always one that the rules allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size([i8; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a pit's size is WxDxH, as in 5x5x12, with W and D from 3 to 7 and H from 6 to 18")]
pub struct NoSuchSize;

impl Size {
    /// Depths too.
    pub const WIDTHS: RangeInclusive<u8> = 3..=7;
    pub const HEIGHTS: RangeInclusive<u8> = 6..=18;
    pub const MAX_HEIGHT: usize = *Self::HEIGHTS.end() as usize;

    pub fn new(width: u8, depth: u8, height: u8) -> Result<Self, NoSuchSize> {
        let exists = Self::WIDTHS.contains(&width) && Self::WIDTHS.contains(&depth) && Self::HEIGHTS.contains(&height);
        exists.then_some(Self::known(width, depth, height)).ok_or(NoSuchSize)
    }

    pub(super) const fn known(width: u8, depth: u8, height: u8) -> Self {
        Self([width as i8, depth as i8, height as i8])
    }

    pub fn width(self) -> i8 {
        self.0[0]
    }

    pub fn depth(self) -> i8 {
        self.0[1]
    }

    pub fn height(self) -> i8 {
        self.0[2]
    }

    /// Cells along x, y and z.
    pub fn extent(self) -> [i8; 3] {
        self.0
    }

    /// Cells in a layer.
    pub fn area(self) -> u32 {
        (self.width() * self.depth()) as u32
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}x{}", self.width(), self.depth(), self.height())
    }
}

impl FromStr for Size {
    type Err = NoSuchSize;

    fn from_str(text: &str) -> Result<Self, NoSuchSize> {
        let mut numbers = text.split(['x', 'X', '×']).map(|number| number.trim().parse().ok());
        match std::array::from_fn(|_| numbers.next()) {
            [Some(Some(width)), Some(Some(depth)), Some(Some(height)), None] => Self::new(width, depth, height),
            _ => Err(NoSuchSize),
        }
    }
}
