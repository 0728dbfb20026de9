//! What a player would say of a stack at a glance: its holes, what lies on them, and its surface.

use crate::{
    rules::well::{Board, Cell, Placement, WIDTH},
    search::bot::field::{Field, row_bit},
};

/// Only an I fills a shaft this deep without leaving a hole.
const SHAFT_ROWS: i32 = 3;
/// Up to here a stack leaves time to think and room to steer.
const SAFE_ROWS: u32 = 12;
/// How much a cell counts that lies on the highest row with a hole, on the next, and so on.
const COVER_WEIGHTS: [f32; 3] = [1.0, 0.5, 0.25];

/// Which holes count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Concern {
    /// Holes above the last row that must be cleared harm nobody.
    pub lines_left: Option<u32>,
    /// The rows that an earlier piece has answered for spoiling, as the bits of a column. Only their cells count.
    pub written_off: u64,
}

impl Concern {
    /// Writes off the holes that the player has made, which are those outside the garbage.
    pub fn of(board: &Board, lines_left: Option<u32>) -> Self {
        let own_rows = (0..board.height()).filter(|&y| !board.rows()[y].contains(&Cell::Garbage));
        let own_rows = own_rows.fold(0, |rows, y| rows | row_bit(y as u32));
        Self { lines_left, written_off: own_rows & any(Field::from(board).holes()) }
    }

    /// Makes the placement, and follows the rows that it clears.
    pub fn place(&mut self, field: &mut Field, placement: Placement) -> u8 {
        let mut filled = field.0;
        let lines = field.place(placement);
        if lines > 0 {
            self.lines_left = self.lines_left.map(|left| left.saturating_sub(lines.into()));
            placement.cells().into_iter().for_each(|(x, y)| filled[x as usize] |= row_bit(y as u32));
            let mut rows = Field([self.written_off; WIDTH]);
            rows.remove_rows(filled.into_iter().fold(u64::MAX, |full, column| full & column));
            self.written_off = rows.0[0];
        }
        lines
    }
}

pub fn is_highest_hole_written_off(board: &Board) -> bool {
    let rows = any(Field::from(board).holes());
    rows & rows.wrapping_neg() & Concern::of(board, None).written_off != 0
}

fn any(columns: [u64; WIDTH]) -> u64 {
    columns.into_iter().fold(0, |rows, column| rows | column)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    /// Empty cells with a block somewhere above, and the rows that have any.
    pub holes: u32,
    pub rows_with_holes: u32,
    /// The blocks on the highest holes, and on the very highest alone.
    pub cover: f32,
    pub lid: u32,
    /// These three leave out the lowest column, which is the well that lines are cleared in.
    pub bumps: u32,
    pub roughness: f32,
    pub shaft_rows: u32,
    pub height: u32,
}

impl Shape {
    pub fn of(field: &Field, concern: Concern) -> Self {
        let heights = field.0.map(|column| 64 - column.trailing_zeros() as i32);
        let mut shape = Self::default();
        shape.find_holes(field, concern);
        shape.measure_surface(heights);
        shape.height = heights.into_iter().fold(0, i32::max) as u32;
        shape
    }

    fn find_holes(&mut self, field: &Field, Concern { lines_left, written_off }: Concern) {
        let holes = field.holes();
        let mut rows = any(holes);
        if rows == 0 {
            return;
        }
        if let Some(lines) = lines_left {
            let whole_rows = (0..64).filter(|y| rows << y >> 63 == 0);
            rows &= whole_rows.take(lines as usize).last().map_or(0, |last| !(u64::MAX >> last));
        }
        self.holes = holes.iter().map(|holes| (holes & rows).count_ones()).sum();
        rows &= !written_off;
        self.rows_with_holes = rows.count_ones();
        let lids = COVER_WEIGHTS.map(|_| {
            let highest = rows & rows.wrapping_neg();
            rows ^= highest;
            let columns = field.0.iter().zip(holes).filter(|(_, holes)| holes & highest != 0);
            columns.map(|(column, _)| (column & (highest - 1)).count_ones()).max().unwrap_or(0)
        });
        self.lid = lids[0];
        self.cover = lids.into_iter().zip(COVER_WEIGHTS).map(|(blocks, weight)| weight * blocks as f32).sum();
    }

    fn measure_surface(&mut self, heights: [i32; WIDTH]) {
        let well = (0..WIDTH).min_by_key(|&x| heights[x]).unwrap_or(0);
        let others: [i32; WIDTH - 1] = std::array::from_fn(|x| heights[x + usize::from(x >= well)]);
        let steps = others.windows(2).map(|pair| (pair[0] - pair[1]).abs());
        self.bumps = steps.clone().sum::<i32>() as u32;
        self.roughness = steps.map(|step| 4 * step + step * step).sum::<i32>() as f32 / 5.0;
        let height = |x: usize| heights.get(x).copied().unwrap_or(i32::MAX);
        let depths =
            (0..WIDTH).filter(|&x| x != well).map(|x| height(x.wrapping_sub(1)).min(height(x + 1)) - heights[x]);
        self.shaft_rows = depths.filter(|&depth| depth >= SHAFT_ROWS).sum::<i32>() as u32;
    }

    /// About how many lines must be cleared, or pieces spent, before the stack is clean and even again.
    pub fn work(&self) -> f32 {
        let holes = 1.5 * self.rows_with_holes as f32 + 0.5 * self.holes as f32 + 0.5 * self.cover;
        let rows_too_high = self.height.saturating_sub(SAFE_ROWS);
        holes + 0.1 * self.roughness + 0.2 * self.shaft_rows as f32 + 0.06 * rows_too_high.pow(2) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(rows: &[&str], lines_left: Option<u32>) -> Shape {
        Shape::of(&Field::from(&Board::from_text(rows).unwrap()), Concern { lines_left, written_off: 0 })
    }

    #[test]
    fn one_well_is_free_wherever_it_is_and_a_second_is_a_shaft() {
        assert_eq!(shape(&["XXXXXX.XXX"; 8], None), Shape { height: 8, ..Shape::default() });
        assert_eq!(shape(&[".XXXXX.XXX", ".XXXXX.XXX", ".XXXXX.XXX", "XXXXXX.XXX"], None).shaft_rows, 3);
    }

    #[test]
    fn holes_count_only_below_the_last_line_that_is_needed() {
        let rows = ["XXX.......", "X..XXXXXX.", "XXXXXXXXX.", "XXXX.XXXXX", "XXXXX.XXXX"].as_slice();
        let holes = |lines_left| shape(rows, lines_left).holes;
        assert_eq!([holes(None), holes(Some(2)), holes(Some(1))], [4, 4, 2]);
        assert_eq!(shape(rows, None).cover, 1.0 + 0.5 * 2.0 + 0.25 * 3.0);
    }
}
