//! Press Start 2P, rasterised once into an atlas of 8 by 8 cells.

use crate::render::picture::{Art, Bitmap};

pub const GLYPH: i32 = 8;

/// At 8 pixels, rounding gives most glyphs a spare row or column. At five times that it gives none, so the font is
/// rasterised there and the middle of each 5 by 5 block is kept.
const OVERSAMPLE: i32 = 5;
const COLUMNS: usize = 32;
const ROWS: usize = 16;

/// Latin, Greek and Cyrillic are there for the names of keys and for paths in messages.
const RANGES: [std::ops::RangeInclusive<char>; 7] =
    [' '..='~', '¡'..='ž', 'Α'..='ω', 'Ё'..='ґ', '←'..='↓', '▶'..='▶', '◀'..='◀'];

pub struct Font {
    /// In rising order. The cell of each is its index plus one, since cell 0 is solid, for panels.
    letters: Vec<char>,
    coverage: Vec<u8>,
}

impl Font {
    pub const SOLID: [u16; 4] = [2, 2, 1, 1];

    pub fn rasterise() -> Self {
        let file: &[u8] = include_bytes!("../../../assets/font/PressStart2P.ttf");
        let font = fontdue::Font::from_bytes(file, Default::default()).expect("the embedded font is valid");
        let letters: Vec<char> = RANGES.into_iter().flatten().filter(|&letter| font.has_glyph(letter)).collect();
        let mut atlas = Self { letters: Vec::new(), coverage: vec![0; COLUMNS * ROWS * (GLYPH * GLYPH) as usize] };
        atlas.fill_cell(0, |_, _| true);
        for (cell, &letter) in (1..).zip(&letters) {
            let (metrics, bitmap) = font.rasterize(letter, (GLYPH * OVERSAMPLE) as f32);
            let (width, height) = (metrics.width as i32, metrics.height as i32);
            // The baseline is the bottom of the cell.
            let top = GLYPH * OVERSAMPLE - metrics.ymin - height;
            atlas.fill_cell(cell, |x, y| {
                let (x, y) = (x * OVERSAMPLE + OVERSAMPLE / 2 - metrics.xmin, y * OVERSAMPLE + OVERSAMPLE / 2 - top);
                (0..width).contains(&x) && (0..height).contains(&y) && bitmap[(y * width + x) as usize] > 127
            });
        }
        Self { letters, ..atlas }
    }

    fn fill_cell(&mut self, cell: usize, is_inked: impl Fn(i32, i32) -> bool) {
        let [left, top, ..] = texels_of(cell).map(i32::from);
        for (x, y) in (0..GLYPH).flat_map(|y| (0..GLYPH).map(move |x| (x, y))) {
            self.coverage[((top + y) * COLUMNS as i32 * GLYPH + left + x) as usize] = 255 * u8::from(is_inked(x, y));
        }
    }

    /// Its atlas, with the block image that every renderer is given beside it.
    pub fn art(&self) -> Art {
        let blocks =
            Bitmap::from_png(include_bytes!("../../../assets/blocks.png")).expect("the block image is a valid PNG");
        let size = [COLUMNS, ROWS].map(|cells| cells as u32 * GLYPH as u32);
        Art { blocks, atlas: Bitmap { size, bytes: self.coverage.clone() } }
    }

    pub fn has(&self, letter: char) -> bool {
        self.letters.binary_search(&letter).is_ok()
    }

    /// A letter that the font lacks is shown as a question mark.
    pub fn texels(&self, letter: char) -> [u16; 4] {
        self.letters.binary_search(&letter).map_or_else(|_| self.texels('?'), |index| texels_of(index + 1))
    }
}

fn texels_of(cell: usize) -> [u16; 4] {
    [cell % COLUMNS, cell / COLUMNS, 1, 1].map(|cells| cells as u16 * GLYPH as u16)
}
