//! The openers: shapes for the first bag. `docs/trainer.md` credits where the shapes and their names come from.

use super::{
    Aim, Position, Side,
    pieces::{drawn, mirrored},
};
use crate::rules::well::{Board, Cell, Piece};

pub struct Opener {
    /// What its tally is kept under.
    pub id: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    /// Ways to fill the same cells with the same pieces, each from the top down.
    pub shapes: &'static [&'static [&'static str]],
    /// Where the spare T spins in, and the lines that it clears.
    pub t_spin: Option<([(usize, usize); 4], u8)>,
}

impl Opener {
    /// The shape alone, or with the spin that ends it.
    pub(super) fn position(&self, side: Side, pieces: Vec<Piece>, with_spin: bool) -> Position {
        let t_spin = if with_spin { self.t_spin } else { None };
        let plain = self.shapes.iter().map(|rows| {
            let mut shape = drawn(rows);
            t_spin.iter().flat_map(|(cells, _)| cells).for_each(|&(x, y)| shape.set(x, y, Cell::Block(Piece::T)));
            shape
        });
        let images = plain.clone().map(|shape| mirrored(&shape)).filter(|_| side != Side::Plain);
        let shapes = plain.filter(|_| side != Side::Mirrored).chain(images).collect();
        let aim = t_spin.map_or(Aim::Build, |(_, lines)| Aim::BuildAndSpin(lines));
        Position { shapes, ..Position::new(Board::default(), None, pieces, aim) }
    }
}

pub static OPENERS: [Opener; 15] = [
    Opener {
        id: "opener/pco",
        name: "PERFECT CLEAR OPENER",
        about: "TWO BLOCKS WITH A GAP BETWEEN, AND THE I KEPT BACK. FOUR MORE PIECES THEN EMPTY THE WELL FIVE \
                TIMES OUT OF SIX.",
        shapes: &[
            &["ZZ.....LLL", "TZZ....LOO", "TTSS...JOO", "TSS....JJJ"],
            &["ZZ.....JJJ", "TZZ....OOJ", "TTSS...OOL", "TSS....LLL"],
        ],
        t_spin: None,
    },
    Opener {
        id: "opener/tki-flat",
        name: "TKI-3, FLAT TOP",
        about: "A T-SPIN DOUBLE FROM THE FIRST BAG, WHEN THE I COMES EARLY. THE J ON TOP LEAVES EVEN GROUND TO \
                PLAY ON FROM.",
        shapes: &[
            &["...JJJ....", "L..ZZJS...", "L...ZZSSOO", "LL.IIIISOO"],
            &["...SZZ....", "L..SSZZ...", "L...SJJJOO", "LL.IIIIJOO"],
        ],
        t_spin: Some(([(2, 0), (1, 1), (2, 1), (3, 1)], 2)),
    },
    Opener {
        id: "opener/tki-castle",
        name: "TKI-3, CASTLE TOP",
        about: "THE SAME EARLY T-SPIN DOUBLE, BUT THE J STANDS AT THE WALL, WHERE IT NEEDS ONLY THE O UNDER IT.",
        shapes: &[&[".........J", ".........J", "L..ZZ.S.JJ", "L...ZZSSOO", "LL.IIIISOO"]],
        t_spin: Some(([(2, 0), (1, 1), (2, 1), (3, 1)], 2)),
    },
    Opener {
        id: "opener/dt-cannon",
        name: "DT CANNON",
        about: "ALL SEVEN PIECES FORM A BASE WITH ONE NARROW SHAFT. THE SECOND BAG ROOFS IT, FOR A T-SPIN DOUBLE \
                AND THEN A TRIPLE.",
        shapes: &[
            &["....T.....", "...TTTI...", "....SSIZZ.", "OO.SSLIJZZ", "OO.LLLIJJJ"],
            &["....T.....", "...TTTI...", "....ZJILS.", "OO.ZZJILSS", "OO.ZJJILLS"],
        ],
        t_spin: None,
    },
    Opener {
        id: "opener/bt-cannon",
        name: "BT CANNON",
        about: "ANOTHER BASE FOR A T-SPIN DOUBLE AND THEN A TRIPLE. WITH ITS VARIANTS AND ITS MIRROR, EVERY BAG \
                CAN BUILD IT.",
        shapes: &[
            &["LLL.....S.", "LOO.T...SS", "JOOTTT.ZZS", "JJJIIII.ZZ"],
            &["IOO.....S.", "IOO.L...SS", "IJLLLT.ZZS", "IJJJTTT.ZZ"],
            &["JJJ.....S.", "OOJ.L...SS", "OOLLLT.ZZS", "IIIITTT.ZZ"],
            &["JJJ.....S.", "OOJ.T...SS", "OOLTTT.ZZS", "LLLIIII.ZZ"],
        ],
        t_spin: None,
    },
    Opener {
        id: "opener/mko",
        name: "MKO STACKING",
        about: "J AND S ON ONE SIDE, THE REST ON THE OTHER, AND THE T KEPT BACK. THE NOTCH BETWEEN BECOMES A \
                T-SPIN ONCE IT HAS A ROOF.",
        shapes: &[&["S.....Z..I", "SS...ZZ..I", "JS...ZLOOI", "JJJ.LLLOOI"]],
        t_spin: None,
    },
    Opener {
        id: "opener/albatross",
        name: "ALBATROSS SPECIAL",
        about: "A T-SPIN DOUBLE IN MID-AIR, ONE ROW OFF THE FLOOR. WHAT IT LEAVES BEHIND IS THE START OF A TRIPLE.",
        shapes: &[&["...ZZ....I", "S...ZZJJJI", "SS.OOLLLJI", ".S.OOL...I"]],
        t_spin: Some(([(2, 1), (1, 2), (2, 2), (3, 2)], 2)),
    },
    Opener {
        id: "opener/hachispin",
        name: "HACHISPIN",
        about: "A T-SPIN SINGLE FROM THE FIRST BAG. IT SENDS LITTLE, BUT STARTS BACK-TO-BACK AND LEAVES THE SHAFT \
                FOR A TRIPLE.",
        shapes: &[&["......Z...", "I....ZZ...", "I.JJJZ....", "ILLLJOO.SS", "IL...OOSS."]],
        t_spin: Some(([(7, 1), (6, 2), (7, 2), (8, 2)], 1)),
    },
    Opener {
        id: "opener/pelican",
        name: "PELICAN",
        about: "A RAISED T-SPIN DOUBLE NEAR THE MIDDLE. THE L HANGS OVER THE SLOT, SO THE J MUST BE DOWN FIRST.",
        shapes: &[&[".....LL..I", "SZZ...LOOI", "SSZZ.JLOOI", ".S...JJJ.I"]],
        t_spin: Some(([(4, 1), (3, 2), (4, 2), (5, 2)], 2)),
    },
    Opener {
        id: "opener/lst",
        name: "LST STACKING, T BASE",
        about: "A T-SLOT BETWEEN L AND J, AND A FLAT STACK BESIDE IT. LATER BAGS ROOF THE SAME COLUMN FOR ONE \
                DOUBLE AFTER ANOTHER.",
        shapes: &[
            &[".........I", "......SSZI", "L...JSSZZI", "L...JOOZTI", "LL.JJOOTTT"],
            &[".........I", "......ZOOI", "L...JZZOOI", "L...JZSSTI", "LL.JJSSTTT"],
        ],
        t_spin: None,
    },
    Opener {
        id: "opener/c-spin",
        name: "C-SPIN",
        about: "L AND J MAKE A LETTER C AT THE WALL. INSIDE IT GOES A T-SPIN TRIPLE, AND A DOUBLE FOLLOWS. EVERY \
                BAG CAN BUILD ONE SIDE OR THE OTHER.",
        shapes: &[&["JJ........", "J....SS...", "J...SSI...", "L....TI...", "L.ZZTTI.OO", "LL.ZZTI.OO"]],
        t_spin: None,
    },
    Opener {
        id: "opener/gamushiro",
        name: "GAMUSHIRO STACKING",
        about: "A LOW BASE FOR A T-SPIN TRIPLE AND A DOUBLE, WITH THE L KEPT BACK FOR THE ROOF. EVERY BAG CAN \
                BUILD ONE SIDE OR THE OTHER.",
        shapes: &[&["S......I..", "SS....TI..", "JS.ZZTTIOO", "JJJ.ZZTIOO"]],
        t_spin: None,
    },
    Opener {
        id: "opener/mountainous-2",
        name: "MOUNTAINOUS STACKING 2",
        about: "THE I STANDS AT THE WALL AND THE L WAITS. THE SECOND BAG BRINGS A T-SPIN TRIPLE, AND THE THIRD \
                OFTEN A PERFECT CLEAR.",
        shapes: &[&["IS........", "ISS....T..", "IJS.ZZTTOO", "IJJJ.ZZTOO"]],
        t_spin: None,
    },
    Opener {
        id: "opener/honey-cup",
        name: "HONEY CUP",
        about: "THE I LIES FLAT UNDER L AND S, AND THE J WAITS. IT LEADS TO A T-SPIN TRIPLE, WITH GOOD CHANCES OF \
                A PERFECT CLEAR AFTER.",
        shapes: &[&[".SS.......", "SSL....T..", "LLL.ZZTTOO", "IIII.ZZTOO"]],
        t_spin: None,
    },
    Opener {
        id: "opener/sdpc",
        name: "SINGLE DOUBLE PC",
        about: "A T-SPIN SINGLE NOW AND A DOUBLE IN THE SECOND BAG, ON THE WAY TO A PERFECT CLEAR OF SIX LINES.",
        shapes: &[
            &["........S.", "I.......SS", "IJJ......S", "IJLLLZZ.OO", "IJL...ZZOO"],
            &["........S.", "I.......SS", "ILJ......S", "ILJJJZZ.OO", "ILL...ZZOO"],
        ],
        t_spin: Some(([(7, 1), (6, 2), (7, 2), (8, 2)], 1)),
    },
];
