//! What the bot notices about a position: the inputs of its network.
//!
//! Most inputs are switches, one for each case of a small pattern, and only a few dozen are on at once.

use std::array::from_fn;

use arrayvec::ArrayVec;

use super::{field::Field, situation::Bag};
use crate::rules::well::{Chain, Piece, Placement, Rotation, WIDTH};

/// A run of inputs that describe one thing.
#[derive(Clone, Copy)]
pub struct Group {
    pub name: &'static str,
    pub first: usize,
    pub inputs: usize,
}

impl Group {
    const fn then(self, name: &'static str, inputs: usize) -> Self {
        Self { name, first: self.first + self.inputs, inputs }
    }

    #[inline]
    fn case(self, case: u32) -> usize {
        self.first + (case as usize).min(self.inputs - 1)
    }
}

const NEXT: Group = Group { name: "next piece", first: 0, inputs: 8 };
const T_WAIT: Group = NEXT.then("wait for a T", 14);
const I_WAIT: Group = T_WAIT.then("wait for an I", 14);
const SPARE: Group = I_WAIT.then("piece in hold, by back-to-back", 7 * 2);
const COMBO: Group = SPARE.then("combo", 6);
const HEIGHT: Group = COMBO.then("height", 22);
const CENTRE: Group = HEIGHT.then("height under the spawn", 21);
const SLOT: Group = CENTRE.then("T-slot, by kind, lines and missing cells", 3 * 4 * 6);
const LATER_SLOT: Group = SLOT.then("T-slot after that spin", 3 * 4 * 6);
const SURFACE: Group = LATER_SLOT.then("two steps of the surface, by column", 8 * 9 * 9);
const COVER: Group = SURFACE.then("highest hole of a column, by depth and opening", WIDTH * 6 * 2);
const DIG: Group = COVER.then("highest sealed hole, by cover and length", 8 * 4);
const WELL: Group = DIG.then("lowest column, by rows ready to clear", WIDTH * 5);
const LOW_ROWS: Group = WELL.then("cells missing from the two lowest open rows", 6 * 6);
const CHAIN: Group = LOW_ROWS.then("chain of two or more", 10);
const GARBAGE: Group = CHAIN.then("rows of garbage", 12);
const UNSEEN: Group = GARBAGE.then("rows of garbage whose gap is unknown", 12);
const NOOK: Group = UNSEEN.then("overhang, by its way in and missing cells", 2 * 3 * 4 * 4 * 3);
const TOTALS: Group = NOOK.then("totals", 11);

pub const GROUPS: [Group; 19] = [
    NEXT, T_WAIT, I_WAIT, SPARE, COMBO, HEIGHT, CENTRE, SLOT, LATER_SLOT, SURFACE, COVER, DIG, WELL, LOW_ROWS, CHAIN,
    GARBAGE, UNSEEN, NOOK, TOTALS,
];
pub const FIRST_TOTAL: usize = TOTALS.first;
pub const INPUTS: usize = TOTALS.first + TOTALS.inputs;

/// The inputs that describe something.
#[derive(Default)]
pub struct Inputs {
    /// Those that are on.
    pub switches: ArrayVec<u16, 38>,
    /// The amounts of the inputs from [`FIRST_TOTAL`] on, each scaled to be near 1.
    pub totals: [f32; TOTALS.inputs],
}

impl Inputs {
    #[inline]
    fn switch_on(&mut self, input: usize) {
        self.switches.push(input as u16);
    }
}

/// Describes the pieces to come, which are the same for every position at one depth of the search.
pub fn describe_queue(queue: &[Piece], bag: Bag, inputs: &mut Inputs) {
    /// Waits shorter than this have inputs of their own when they are certain.
    const NEAR: usize = 4;
    let left = bag.pieces().count();
    for (group, piece) in [(T_WAIT, Piece::T), (I_WAIT, Piece::I)] {
        let case = match queue.iter().position(|&coming| coming == piece) {
            Some(wait) if wait < NEAR => wait,
            Some(wait) => NEAR + wait,
            None => NEAR + queue.len() + if bag.contains(piece) { left / 2 } else { left + 3 },
        };
        inputs.switch_on(group.case(case as u32));
    }
    inputs.switch_on(NEXT.case(queue.first().map_or(7, |&piece| piece as u32)));
}

/// The lowest `garbage_rows` of the field are garbage, and `unseen_rows` more lie under it.
pub fn describe_position(
    field: &Field,
    spare: Piece,
    chain: Chain,
    [garbage_rows, unseen_rows]: [u32; 2],
    inputs: &mut Inputs,
) {
    inputs.switch_on(SPARE.case(spare as u32 * 2 + u32::from(chain.is_primed())));
    if chain.clears_in_a_row > 0 {
        inputs.switch_on(COMBO.case(u32::from(chain.clears_in_a_row) - 1));
    }
    if chain.difficult_clears > 1 {
        inputs.switch_on(CHAIN.case(u32::from(chain.difficult_clears) - 2));
    }
    for (group, rows) in [(GARBAGE, garbage_rows), (UNSEEN, unseen_rows)] {
        if rows > 0 {
            inputs.switch_on(group.case(rows - 1));
        }
    }
    let mut stack = Stack::of(field);
    let height = stack.heights.into_iter().fold(0, u32::max) + unseen_rows;
    let centre = stack.heights[3..7].iter().copied().fold(0, u32::max) + unseen_rows;
    inputs.switch_on(HEIGHT.case(height));
    inputs.switch_on(CENTRE.case(centre));
    inputs.totals[0] = height as f32 / 8.0;
    inputs.totals[1] = (centre * centre) as f32 / 128.0;

    // A slot that is ready is no hole, so the rest is judged as it will be after the spin.
    if let Some(slot) = stack.best_slot() {
        inputs.switch_on(SLOT.case(slot.case()));
        if slot.lines >= 2 && slot.kind != SlotKind::UnroofedTriple {
            let mut after = *field;
            after.place(slot.placement);
            stack = Stack::of(&after);
            if let Some(later) = stack.best_slot() {
                inputs.switch_on(LATER_SLOT.case(later.case()));
            }
        }
    }
    stack.describe_surface(inputs);
    inputs.totals[3] += (unseen_rows * WIDTH as u32) as f32 / 64.0;
    stack.describe_holes(inputs);
}

/// Describes the first two overhangs that a piece could be turned in under, for rules in which that is a spin.
pub fn describe_nooks(field: &Field, inputs: &mut Inputs) {
    let stack = Stack::of(field);
    let nooks: [u32; WIDTH] = from_fn(|x| !stack.cells[x] & stack.cells[x] << 1 & stack.open_rows[x]);
    let height = |x: usize| stack.heights.get(x).copied().unwrap_or(u32::MAX);
    for x in occupied(&nooks).take(2) {
        let y = 31 - nooks[x].trailing_zeros();
        let side = if height(x + 1) <= y { 1 } else { -1 };
        let [entrance, beyond] = [side, 2 * side].map(|step| height(x.wrapping_add_signed(step)));
        let shape = (u32::from(side > 0) * 3 + (y - entrance).min(2)) * 4 + beyond.saturating_sub(y).min(3);
        let missing = (stack.gaps_in(row(y)).clamp(2, 5) - 2) * 3 + stack.gaps_in(row(y + 1)).clamp(2, 4) - 2;
        inputs.switch_on(NOOK.case(shape * 12 + missing));
    }
}

/// The lowest 32 rows of a field, which is all that a living player has.
struct Stack {
    cells: [u32; WIDTH],
    /// Everything from the top of each column down.
    shadows: [u32; WIDTH],
    /// The rows in which each column can be entered from a neighbour that is open to the sky.
    open_rows: [u32; WIDTH],
    heights: [u32; WIDTH],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SlotKind {
    /// The T points down, under an overhang.
    Double,
    /// The T stands upright, and gets there by the fifth kick.
    Triple,
    /// The same, still without the overhang that forces the kick.
    UnroofedTriple,
}

#[derive(Clone, Copy)]
struct Slot {
    kind: SlotKind,
    placement: Placement,
    lines: u32,
    /// From the rows of the T.
    missing_cells: u32,
}

impl Slot {
    fn case(self) -> u32 {
        (self.kind as u32 * 4 + self.lines) * 6 + self.missing_cells.min(5)
    }
}

/// Nothing for a row outside the stack.
#[inline]
fn row(y: u32) -> u32 {
    (1_u32 << 31).unbounded_shr(y)
}

/// The columns that are not empty, found without a branch for each.
#[inline]
fn occupied(columns: &[u32; WIDTH]) -> impl Iterator<Item = usize> {
    let mut left: u32 = columns.iter().zip(0..).map(|(&column, x)| u32::from(column != 0) << x).sum();
    std::iter::from_fn(move || {
        let x = left.trailing_zeros() as usize;
        left &= left.wrapping_sub(1);
        (x < WIDTH).then_some(x)
    })
}

impl Stack {
    #[inline(always)]
    fn of(field: &Field) -> Self {
        let cells = field.0.map(|column| (column >> 32) as u32);
        let shadows = cells.map(|column| column | column.wrapping_neg());
        let shadow = |x: usize| shadows.get(x).copied().unwrap_or(u32::MAX);
        let open_rows = from_fn(|x| !(shadow(x.wrapping_sub(1)) & shadow(x + 1)));
        Self { cells, shadows, open_rows, heights: cells.map(|column| 32 - column.trailing_zeros()) }
    }

    #[inline]
    fn gaps_in(&self, row: u32) -> u32 {
        self.cells.iter().map(|column| u32::from(column & row == 0)).sum()
    }

    #[inline(always)]
    fn best_slot(&self) -> Option<Slot> {
        let mut best: Option<Slot> = None;
        // Every slot has a one-cell nook for an arm or the point of the T, open to the side or just under the top.
        let nooks: [u32; WIDTH] = from_fn(|x| {
            let column = self.cells[x];
            !column & column << 1 & column >> 1 & (self.open_rows[x] | (column & column.wrapping_neg()) << 1)
        });
        for x in occupied(&nooks) {
            for side in [-1, 1] {
                let Some(slot) = self.slot_beside(x, side, nooks[x]) else { continue };
                let merit =
                    |slot: Slot| (slot.kind != SlotKind::UnroofedTriple, slot.lines, u32::MAX - slot.missing_cells);
                best = best.filter(|&best| merit(best) >= merit(slot)).or(Some(slot));
            }
        }
        best
    }

    #[inline]
    fn slot_beside(&self, nook_x: usize, side: isize, nooks: u32) -> Option<Slot> {
        let x = nook_x.wrapping_add_signed(side);
        let (&cells, &height) = self.cells.get(x).zip(self.heights.get(x))?;
        let far = x.wrapping_add_signed(side);
        if let Some(&y) = self.heights.get(far).filter(|&&y| nooks & row(y) != 0 && height < y) {
            return Some(self.slot(SlotKind::Double, Rotation::South, x, y, &[1, 3]));
        }
        let y = self.heights[nook_x].checked_sub(2).filter(|&y| nooks & row(y) != 0)?;
        let backed = self.cells.get(far).is_none_or(|far| far & row(y - 1) != 0 && far & row(y + 1) != 0);
        if !backed || cells & (row(y - 1) | row(y) | row(y + 1) | row(y + 2)) != 0 {
            return None;
        }
        self.heights.get(nook_x.wrapping_add_signed(-side)).filter(|&&entrance| entrance <= y + 2)?;
        let kind = if cells & row(y + 3) != 0 { SlotKind::Triple } else { SlotKind::UnroofedTriple };
        Some(self.slot(kind, if side > 0 { Rotation::West } else { Rotation::East }, x, y, &[1, 2, 1]))
    }

    /// A T centred on `x` and `y`, which fills `widths` cells of each row from the one below its centre.
    fn slot(&self, kind: SlotKind, rotation: Rotation, x: usize, y: u32, widths: &[u32]) -> Slot {
        let placement = Placement { piece: Piece::T, rotation, x: x as i8 - 1, y: y as i8 - 1 };
        let mut slot = Slot { kind, placement, lines: 0, missing_cells: 0 };
        for (width, y) in widths.iter().zip(y - 1..) {
            let missing = self.gaps_in(row(y)) - width;
            slot.lines += u32::from(missing == 0);
            slot.missing_cells += missing;
        }
        slot
    }

    #[inline(always)]
    fn describe_surface(&self, inputs: &mut Inputs) {
        let steps: [i32; WIDTH - 1] = from_fn(|x| self.heights[x + 1] as i32 - self.heights[x] as i32);
        let cases = steps.map(|step| (step.clamp(-4, 4) + 4) as u32);
        for x in 0..WIDTH - 2 {
            inputs.switch_on(SURFACE.case((x as u32 * 9 + cases[x]) * 9 + cases[x + 1]));
        }
        let lowest = self.heights.iter().zip(0..).map(|(height, x)| height * 16 + x).fold(u32::MAX, u32::min);
        let (floor, well) = (lowest / 16, lowest % 16);
        let others =
            self.cells.iter().zip(0..).fold(u32::MAX, |all, (&cells, x)| if x == well { all } else { all & cells });
        let ready = others.unbounded_shl(floor).leading_ones();
        inputs.switch_on(WELL.case(well * 5 + ready.min(4)));
        let missing = |y| self.gaps_in(row(y)).clamp(1, 6) - 1;
        inputs.switch_on(LOW_ROWS.case(missing(floor) * 6 + missing(floor + 1)));

        let roughness: u32 = steps.iter().map(|step| step.unsigned_abs()).sum();
        inputs.totals[2] = roughness as f32 / 16.0;
        inputs.totals[3] = self.heights.iter().sum::<u32>() as f32 / 64.0;
        inputs.totals[4] = ready as f32 / 4.0;
    }

    #[inline(always)]
    fn describe_holes(&self, inputs: &mut Inputs) {
        let holes: [u32; WIDTH] = from_fn(|x| self.shadows[x] ^ self.cells[x]);
        let (mut rows, mut crowded_rows, mut sealed_rows, mut roofs, mut open_cells) = (0, 0, 0, 0, 0);
        for x in occupied(&holes) {
            let (holes, open) = (holes[x], holes[x] & self.open_rows[x]);
            let depth = holes.trailing_zeros() - self.cells[x].trailing_zeros();
            inputs.switch_on(COVER.case((x as u32 * 6 + depth.min(6) - 1) * 2 + u32::from(open != 0)));
            crowded_rows |= rows & holes;
            rows |= holes;
            sealed_rows |= holes ^ open;
            roofs += (holes & self.cells[x] << 1).count_ones();
            open_cells += open.count_ones();
        }
        if rows == 0 {
            return;
        }
        inputs.totals[5] = rows.count_ones() as f32 / 4.0;
        inputs.totals[6] = crowded_rows.count_ones() as f32 / 2.0;
        inputs.totals[7] = roofs as f32 / 2.0;
        inputs.totals[8] = open_cells as f32 / 2.0;

        let highest = sealed_rows & sealed_rows.wrapping_neg();
        let Some(x) = holes.iter().position(|holes| holes & highest != 0) else { return };
        let cover = self.cells[x] & (highest - 1);
        let length = (holes[x] >> highest.trailing_zeros()).trailing_ones();
        inputs.switch_on(DIG.case((cover.count_ones().clamp(1, 8) - 1) * 4 + length.min(4) - 1));
        // What it takes to uncover that hole: the cells missing from every row that lies on it.
        let missing: u32 = self.cells.iter().map(|cells| (cover & !cells).count_ones()).sum();
        inputs.totals[9] = missing as f32 / 12.0;
        let ragged: u32 = (1..WIDTH).map(|x| ((self.cells[x - 1] ^ self.cells[x]) & rows).count_ones()).sum();
        inputs.totals[10] = (ragged as f32 - 2.0 * rows.count_ones() as f32) / 4.0;
    }
}
