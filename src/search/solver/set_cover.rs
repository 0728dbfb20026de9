//! The fewest columns of a matrix that leave no row without one, by branch and bound.
//!
//! Each branch drops the rows and columns that others make needless, and is bounded by Lagrangian relaxation.

use super::Progress;

const SUBGRADIENT_ROUNDS: usize = 60;
/// What each round leaves of the length of the subgradient's step.
const DAMPING: f64 = 0.95;
/// More than rounding can add to a bound.
const TOLERANCE: f64 = 1e-6;

/// The columns of a row or the rows of a column, in rising order.
pub type Set = Vec<u32>;

/// The columns, and whether no fewer will do. That stays unknown if it takes more than `max_steps` looks at an entry.
///
/// No row may be empty.
pub fn smallest(mut rows: Vec<Set>, max_steps: usize, progress: &Progress) -> (Set, bool) {
    rows.sort_unstable();
    rows.dedup();
    let names = (0..rows.iter().flatten().max().map_or(0, |last| last + 1)).collect();
    let matrix = Matrix { weights: vec![0.0; rows.len()], rows, names, taken: Set::new() };
    let mut search = Search { best: matrix.greedy(&matrix.columns()), steps_left: max_steps, progress };
    let is_smallest = search.branch(matrix);
    search.best.sort_unstable();
    (search.best, is_smallest)
}

/// What is left to decide.
#[derive(Clone)]
struct Matrix {
    rows: Vec<Set>,
    /// Each row's Lagrange multiplier.
    weights: Vec<f64>,
    /// Each column's first number.
    names: Set,
    /// The names of those that are in the cover already.
    taken: Set,
}

impl Matrix {
    fn columns(&self) -> Vec<Set> {
        let mut columns = vec![Set::new(); self.names.len()];
        for (row, number) in self.rows.iter().zip(0..) {
            row.iter().for_each(|&column| columns[column as usize].push(number));
        }
        columns
    }

    fn entries(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    fn keep_rows(&mut self, kept: &[bool]) {
        keep(&mut self.rows, kept);
        keep(&mut self.weights, kept);
    }

    fn keep_columns(&mut self, kept: &[bool]) {
        let renumber = |next: &mut u32, &is_kept| Some(std::mem::replace(next, *next + u32::from(is_kept)));
        let numbers: Set = kept.iter().scan(0, renumber).collect();
        for row in &mut self.rows {
            row.retain(|&column| kept[column as usize]);
            row.iter_mut().for_each(|column| *column = numbers[*column as usize]);
        }
        keep(&mut self.names, kept);
    }

    fn take(&mut self, column: u32) {
        self.taken.push(self.names[column as usize]);
        self.keep_rows(&Vec::from_iter(self.rows.iter().map(|row| row.binary_search(&column).is_err())));
    }

    /// Each column's reduced cost: 1, less the weights of its rows.
    fn costs(&self, columns: &[Set]) -> Vec<f64> {
        columns.iter().map(|rows| 1.0 - rows.iter().map(|&row| self.weights[row as usize]).sum::<f64>()).collect()
    }

    /// Moves the weights towards a bound of `target`, and returns how many more columns it takes at least.
    fn relax(&mut self, columns: &[Set], target: f64) -> f64 {
        let (mut best, mut best_weights, mut pace) = (f64::MIN, Vec::new(), 1.0);
        for _ in 0..SUBGRADIENT_ROUNDS {
            let (mut bound, mut slopes) = (self.weights.iter().sum::<f64>(), vec![1.0_f64; self.rows.len()]);
            for (rows, cost) in columns.iter().zip(self.costs(columns)).filter(|&(_, cost)| cost < 0.0) {
                bound += cost;
                rows.iter().for_each(|&row| slopes[row as usize] -= 1.0);
            }
            if bound > best {
                best = bound;
                best_weights.clone_from(&self.weights);
            }
            let movable = slopes.iter().zip(&self.weights).filter(|&(&slope, &weight)| slope > 0.0 || weight > 0.0);
            let norm: f64 = movable.map(|(slope, _)| slope * slope).sum();
            if norm == 0.0 || best > target - 1.0 + TOLERANCE {
                break;
            }
            let step = pace * (target - bound) / norm;
            self.weights.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight = (*weight + step * slope).max(0.0));
            pace *= DAMPING;
        }
        self.weights = best_weights;
        best
    }

    /// A whole cover: the column that costs least for the rows that it adds, until there are none to add.
    fn greedy(&self, columns: &[Set]) -> Set {
        let (mut costs, mut gains) =
            (self.costs(columns), Vec::from_iter(columns.iter().map(|rows| rows.len() as f64)));
        let (mut chosen, mut times_covered) = (Vec::new(), vec![0; self.rows.len()]);
        loop {
            let price = |it: usize| if costs[it] > 0.0 { costs[it] / gains[it] } else { costs[it] * gains[it] };
            let useful = (0..columns.len()).filter(|&column| gains[column] > 0.0);
            let Some(column) = useful.min_by(|&one, &other| price(one).total_cmp(&price(other))) else { break };
            chosen.push(column);
            for row in columns[column].iter().map(|&row| row as usize) {
                times_covered[row] += 1;
                if times_covered[row] == 1 {
                    for &other in &self.rows[row] {
                        costs[other as usize] += self.weights[row];
                        gains[other as usize] -= 1.0;
                    }
                }
            }
        }
        // Later choices may have done all the work of an earlier one.
        chosen.retain(|&column| {
            let is_needed = columns[column].iter().any(|&row| times_covered[row as usize] == 1);
            columns[column].iter().for_each(|&row| times_covered[row as usize] -= u32::from(!is_needed));
            is_needed
        });
        self.taken.iter().copied().chain(chosen.into_iter().map(|column| self.names[column])).collect()
    }
}

fn keep<T>(items: &mut Vec<T>, kept: &[bool]) {
    let mut kept = kept.iter();
    items.retain(|_| kept.next() == Some(&true));
}

/// Which of two sets is kept when one holds the other.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    Smaller,
    Larger,
}

struct Search<'a> {
    best: Set,
    steps_left: usize,
    progress: &'a Progress,
}

impl Search<'_> {
    /// Whether there are steps left after these.
    fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0 && !self.progress.is_cancelled()
    }

    /// Looks for a cover that beats the best, and returns whether it has looked everywhere.
    fn branch(&mut self, mut matrix: Matrix) -> bool {
        while matrix.rows.iter().all(|row| !row.is_empty()) {
            self.reduce(&mut matrix);
            let columns = matrix.columns();
            let bound = matrix.relax(&columns, self.best.len() as f64 - matrix.taken.len() as f64);
            let cover = matrix.greedy(&columns);
            if cover.len() < self.best.len() {
                self.best = cover;
            }
            let slack = self.best.len() as f64 - 1.0 - matrix.taken.len() as f64 - bound + TOLERANCE;
            if slack < 0.0 {
                break;
            } else if !self.spend(SUBGRADIENT_ROUNDS * matrix.entries()) {
                return false;
            }
            // Taking a column raises the bound by its cost.
            let costs = matrix.costs(&columns);
            let mut kept = Vec::from_iter(costs.iter().map(|&cost| cost <= slack));
            if !kept.contains(&false) {
                let shortest = matrix.rows.iter().min_by_key(|row| row.len()).into_iter().flatten();
                let cheapest = shortest.min_by(|&&one, &&other| costs[one as usize].total_cmp(&costs[other as usize]));
                let Some(&column) = cheapest else { break };
                let mut with_it = matrix.clone();
                with_it.take(column);
                if !self.branch(with_it) {
                    return false;
                }
                kept[column as usize] = false;
            }
            matrix.keep_columns(&kept);
        }
        true
    }

    /// Takes each column that is alone in a row, and drops rows and columns that others dominate.
    fn reduce(&mut self, matrix: &mut Matrix) {
        loop {
            let size = (matrix.rows.len(), matrix.names.len());
            while let Some(column) = matrix.rows.iter().find(|row| row.len() == 1).map(|row| row[0]) {
                matrix.take(column);
            }
            matrix.keep_rows(&self.undominated(&matrix.rows, &matrix.columns(), Keep::Smaller));
            matrix.keep_columns(&self.undominated(&matrix.columns(), &matrix.rows, Keep::Larger));
            if size == (matrix.rows.len(), matrix.names.len()) {
                return;
            }
        }
    }

    /// Whether each set is kept, which an empty one is not. `holders` has, for each member, the sets that it is in.
    fn undominated(&mut self, sets: &[Set], holders: &[Set], keep: Keep) -> Vec<bool> {
        let digest = |set: &Set| set.iter().fold(0_u128, |digest, member| digest | 1 << (member % u128::BITS));
        let digests = Vec::from_iter(sets.iter().map(digest));
        let mut kept = Vec::from_iter(sets.iter().map(|set| !set.is_empty()));
        for (small, set) in sets.iter().enumerate() {
            let rarest = set.iter().map(|&member| &holders[member as usize]).min_by_key(|holders| holders.len());
            let Some(others) = rarest.filter(|others| kept[small] && self.spend(others.len())) else { continue };
            for large in others.iter().map(|&other| other as usize).filter(|&other| other != small) {
                let may_hold = kept[small] && kept[large] && digests[small] & !digests[large] == 0;
                if may_hold && set.iter().all(|member| sets[large].binary_search(member).is_ok()) {
                    kept[if keep == Keep::Smaller { large } else { small }] = false;
                }
            }
        }
        kept
    }
}
