//! The colours of one frame of a GIF.

use color_quant::NeuQuant;

/// A GIF has 256 entries, and one must be left for what is clear.
const MAX_COLOURS: usize = 255;
/// About how many pixels a palette is learnt from. Fewer give poor colours, and more only take longer.
const SAMPLES: usize = 20_000;

pub struct Palette {
    colours: Vec<[u8; 3]>,
    /// `None` if there was room for every colour. They are then sorted.
    quantiser: Option<NeuQuant>,
}

impl Palette {
    pub fn learn(pixels: impl Iterator<Item = [u8; 3]>) -> Self {
        let pixels: Vec<_> = pixels.collect();
        let mut colours = pixels.clone();
        colours.sort_unstable();
        colours.dedup();
        if colours.len() <= MAX_COLOURS {
            return Self { colours, quantiser: None };
        }
        let samples: Vec<_> = pixels.iter().cycle().take(pixels.len().max(SAMPLES)).copied().flat_map(opaque).collect();
        let one_in = (pixels.len() / SAMPLES).clamp(1, 30);
        let quantiser = NeuQuant::new(one_in as i32, MAX_COLOURS, &samples);
        Self { colours: quantiser.color_map_rgb().as_chunks().0.to_vec(), quantiser: Some(quantiser) }
    }

    /// The entry for one of the pixels that it was learnt from, and that entry's colour.
    pub fn nearest(&self, pixel: [u8; 3]) -> (u8, [u8; 3]) {
        let index = match &self.quantiser {
            Some(quantiser) => quantiser.index_of(&opaque(pixel)),
            None => self.colours.partition_point(|&colour| colour < pixel),
        };
        (index as u8, self.colours[index])
    }

    pub fn clear_index(&self) -> u8 {
        self.colours.len() as u8
    }

    pub fn bytes(&self) -> Vec<u8> {
        [self.colours.as_flattened(), &[0; 3]].concat()
    }
}

fn opaque([r, g, b]: [u8; 3]) -> [u8; 4] {
    [r, g, b, u8::MAX]
}
