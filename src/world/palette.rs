//! Colours, and which square of the block image goes with what.

use super::Appearance;
use crate::{
    render::picture::Colour,
    rules::well::{Cell, Piece},
};

pub const ACCENT: Colour = Colour::hex(0xffd23f);
pub const MUTED: Colour = Colour::hex(0xa4a9bd);
pub const FAINT: Colour = Colour::hex(0x3c4158);
pub const NIGHT: Colour = Colour::hex(0x05071a);
pub const DANGER: Colour = Colour::hex(0xff2a2a);
pub const SPIN: Colour = Colour::hex(0xa040ff);
pub const STONE: Colour = Colour::hex(0x80869a);
pub const STEEL: Colour = Colour::hex(0x5c6488);
/// Bronze, silver and gold.
pub const MEDALS: [Colour; 3] = [Colour::hex(0xe0803c), Colour::hex(0xc4d8f0), Colour::hex(0xffd23f)];
/// The piece in play in the pit, which has no layer yet.
pub const ICE: Colour = Colour::hex(0xe4eeff);

/// The squares of `assets/blocks.png`. The seven after `BLOCK` are the pieces' patterns.
pub mod tile {
    pub const BLOCK: u8 = 0;
    pub const GARBAGE: u8 = 8;
    pub const GHOST: u8 = 10;
    pub const PLAIN: u8 = 11;
}

/// In the order of [`Piece::ALL`].
const PIECES: [u32; 7] = [0x00e0f8, 0xffdc00, 0xb030fc, 0x24e024, 0xfc1828, 0x2058ff, 0xff8400];
/// After Okabe and Ito's set, with the mirror pairs S and Z, and J and L, far apart in lightness too.
const COLOUR_BLIND_PIECES: [u32; 7] = [0x9adcff, 0xfff04a, 0xe08cc0, 0x2ee6b0, 0xc44a00, 0x1464d8, 0xffa400];

pub fn piece_colour(piece: Piece, appearance: Appearance) -> Colour {
    Colour::hex(if appearance.colour_blind { COLOUR_BLIND_PIECES } else { PIECES }[piece as usize])
}

/// The pit's layers from the floor up, and then again. Each is lighter than the last, so they are as distinct in grey.
/// None is red, which is kept for holes.
const LAYERS: [u32; 6] = [0x1c3ce8, 0xc030e8, 0x0cb050, 0xffa020, 0x70ecff, 0xfff6a8];
/// With neighbours on opposite sides of the axis from blue to yellow, which nearly everyone can see.
const COLOUR_BLIND_LAYERS: [u32; 6] = [0x0c44b8, 0xb85400, 0x4c94f4, 0xf4a400, 0xa4e0ff, 0xfffa90];

pub fn layer_colour(z: usize, appearance: Appearance) -> Colour {
    Colour::hex(if appearance.colour_blind { COLOUR_BLIND_LAYERS } else { LAYERS }[z % LAYERS.len()])
}

/// There is one more pattern than there are colours, so that no two layers of a pit share both.
pub fn layer_tile(z: usize, appearance: Appearance) -> u8 {
    tile::BLOCK + if appearance.patterns { 1 + (z % PIECES.len()) as u8 } else { 0 }
}

/// A cell's colour and tile.
pub fn look(cell: Cell, appearance: Appearance) -> (Colour, u8) {
    match cell {
        Cell::Block(piece) => {
            (piece_colour(piece, appearance), tile::BLOCK + if appearance.patterns { 1 + piece as u8 } else { 0 })
        }
        Cell::Empty | Cell::Garbage => (STONE, tile::GARBAGE),
    }
}
