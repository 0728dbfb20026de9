//! Makes `assets/bot-weights*.txt`, by fitted value iteration: the network learns to predict what a short search
//! through random pieces and garbage finds, and that search judges its own last positions with the network.
//!
//! Positions are tried in groups of near relatives that meet the same pieces and garbage. Most of the luck is then
//! common to the group, and what is left is the difference that the search needs to know.

use std::{
    array::from_fn,
    collections::VecDeque,
    fmt::{self, Write},
};

use super::{Budget, Plan, Search, State, Terms};
use crate::{
    rules::{
        Random,
        well::{Piece, RuleSet, WIDTH},
    },
    search::bot::{
        features::{self, FIRST_TOTAL, GROUPS, INPUTS, Inputs},
        network::{FILE_HEADER, FILE_SCALE, Layer, Network, OUTPUT_NAME, OUTPUT_SCALE, UNITS},
        situation::Bag,
    },
};

const DEPTH: usize = 4;
const RELATIVES: usize = 4;
const SAMPLES_PER_ROUND: usize = 2500;
const ROUNDS_REMEMBERED: usize = 8;
const BATCHES_PER_ROUND: usize = 400;
const SAMPLES_PER_BATCH: usize = 64;
/// How much the error that a group shares counts, beside the differences within it.
const SHARED_ERROR_WEIGHT: f32 = 0.15;
/// The sizes of the attacks that a strong opponent sends, each as likely as the others.
const ATTACKS: [u8; 12] = [1, 1, 1, 2, 2, 3, 4, 4, 5, 5, 5, 7];

/// Relatives, the pieces that they are told about, and what the search found for each.
struct Sample {
    states: [State; RELATIVES],
    targets: [f32; RELATIVES],
    shown: Vec<Piece>,
    bag: Bag,
}

/// A game against random garbage, played a whole search at a time.
struct Explorer {
    rules: &'static RuleSet,
    random: Random,
    search: Search,
    nodes: u32,
    states: [State; RELATIVES],
    bag: Bag,
    attacks_per_hundred: usize,
    defeats: u32,
}

impl Explorer {
    fn sample(&mut self, network: &Network) -> Sample {
        let terms = Terms { network, ..Terms::alone(self.rules) };
        if self.random.below(25) == 0 {
            // Where more garbage comes with notice below, less comes without.
            let percent = if terms.style.knows_unseen_rows { 80 } else { 100 };
            self.attacks_per_hundred = [0, 12, 18, 22, 26, 30][self.random.below(6)] * percent / 100;
        }
        if self.random.below(60) == 0 {
            self.restart();
        }
        let mut bags = vec![self.bag];
        let queue: [Piece; DEPTH] = from_fn(|_| {
            let left: Vec<_> = self.bag.pieces().collect();
            let piece = left[self.random.below(left.len())];
            self.bag = self.bag.without(piece);
            bags.push(self.bag);
            piece
        });
        let (mut states, mut attacked) = (self.states, self.states);
        if terms.style.knows_unseen_rows && self.random.below(3) == 0 {
            // Garbage that the network is told of, but for its gaps.
            for _ in 0..1 + self.random.below(4) / 3 {
                let (rows, gap) = (ATTACKS[self.random.below(ATTACKS.len())], self.random.below(WIDTH));
                states.iter_mut().for_each(|state| state.unseen_rows += rows);
                attacked.iter_mut().for_each(|state| state.raise(self.rules, rows, gap));
            }
        }
        for _ in 0..DEPTH {
            if self.random.below(100) < self.attacks_per_hundred {
                let (rows, gap) = (ATTACKS[self.random.below(ATTACKS.len())], self.random.below(WIDTH));
                attacked.iter_mut().for_each(|state| state.raise(self.rules, rows, gap));
            }
        }
        let plan = Plan { terms, queue: &queue, bag: self.bag, survival: 1.0 };
        // The game goes on from the last, which is usually the best of the group.
        let targets = attacked.map(|state| self.target(&plan, state));
        // What it was told of came on top of the usual garbage, and the game should not go on under both.
        if states[0].unseen_rows == 0 {
            self.move_on(&terms, queue[DEPTH - 1]);
        } else {
            self.bag = bags[0];
        }
        let shown = self.random.below(2 * DEPTH).saturating_sub(DEPTH - 1);
        Sample { states, targets, shown: queue[..shown].to_vec(), bag: bags[shown] }
    }

    fn target(&mut self, plan: &Plan, state: State) -> f32 {
        self.search.begin(state);
        if state.blocks_spawn(self.rules) {
            return super::DEFEAT;
        }
        self.search.beam.try_moves(&plan.ply(0), false);
        self.search.deepen(plan, Budget::Nodes(self.nodes), || false).map_or(super::DEFEAT, |(_, score)| score)
    }

    /// Half of the games begin under garbage, since good play would seldom show the network real danger.
    fn restart(&mut self) {
        let mut state = State::EMPTY;
        let rows = self.random.below(36).saturating_sub(18) as u32;
        if self.rules.attack.surge_from.is_some() {
            state.chain.difficult_clears = self.random.below(10) as u16;
        }
        let longest_run = 1 + self.random.below(4);
        while state.field.height() < rows {
            let run = (1 + self.random.below(longest_run) as u32).min(rows - state.field.height());
            state.raise(self.rules, run as u8, self.random.below(WIDTH));
        }
        self.states = [state; RELATIVES];
    }

    /// Takes the next group from the ends of the last search: the best, two good ones and often a poor one.
    fn move_on(&mut self, terms: &Terms, dealt: Piece) {
        let beam = &mut self.search.beam;
        beam.candidates.retain(|candidate| !candidate.lost);
        beam.candidates.sort_unstable_by(|a, b| b.cmp(a));
        if beam.candidates.is_empty() {
            self.defeats += 1;
            return self.restart();
        }
        let stray = if self.random.below(8) == 0 { 20 } else { 1 };
        self.states = [200, 40, 12, stray].map(|among| {
            let candidate = beam.candidates[self.random.below(among.min(beam.candidates.len()))];
            beam.follow(terms, dealt, candidate).state
        });
    }
}

/// Gradient descent with Adam.
struct Learner {
    network: Network,
    gradient: Vec<Layer>,
    momentum: Vec<Layer>,
    variance: Vec<Layer>,
    steps: i32,
}

impl Learner {
    fn new(network: Network) -> Self {
        let zeros = vec![Layer::default(); INPUTS + 1];
        Self { network, gradient: zeros.clone(), momentum: zeros.clone(), variance: zeros, steps: 0 }
    }

    /// Adds to the gradient, and returns the mean square of the errors within the group.
    fn backpropagate(&mut self, sample: &Sample, terms: &Terms, mirror: bool) -> f32 {
        let seen = |piece: Piece| if mirror { piece.twin() } else { piece };
        let shown: Vec<_> = sample.shown.iter().copied().map(seen).collect();
        let passes = sample.states.map(|mut state| {
            if mirror {
                state.field.0.reverse();
            }
            let mut inputs = Inputs::default();
            features::describe_queue(&shown, sample.bag, &mut inputs);
            state.spare = seen(state.spare);
            state.describe(terms, &mut inputs);
            let hidden = self.network.add(&Layer::default(), &inputs);
            (inputs, hidden.0, self.network.value(&hidden))
        });
        let errors: [f32; RELATIVES] = from_fn(|index| passes[index].2 - sample.targets[index]);
        let shared = errors.iter().sum::<f32>() / RELATIVES as f32;
        let output = self.network.rows[INPUTS].0;
        for ((inputs, hidden, _), error) in passes.iter().zip(errors) {
            let slope = (error - shared * (1.0 - SHARED_ERROR_WEIGHT)) * OUTPUT_SCALE;
            let back: [f32; UNITS] = from_fn(|unit| if hidden[unit] > 0.0 { slope * output[unit] } else { 0.0 });
            let switches = inputs.switches.iter().map(|&input| (usize::from(input), 1.0));
            for (input, amount) in switches.chain((FIRST_TOTAL..).zip(inputs.totals)) {
                self.gradient[input].0 = from_fn(|unit| self.gradient[input].0[unit] + back[unit] * amount);
            }
            self.gradient[INPUTS].0 = from_fn(|unit| self.gradient[INPUTS].0[unit] + slope * hidden[unit].max(0.0));
        }
        errors.iter().map(|error| (error - shared).powi(2)).sum::<f32>() / RELATIVES as f32
    }

    fn adam_step(&mut self, rate: f32) {
        self.steps += 1;
        let step = rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt();
        for row in 0..=INPUTS {
            let gradient = std::mem::take(&mut self.gradient[row]).0;
            let (momentum, variance) = (&mut self.momentum[row].0, &mut self.variance[row].0);
            for (unit, weight) in self.network.rows[row].0.iter_mut().enumerate() {
                // The tiny terms keep unused inputs out of the slow denormal numbers.
                momentum[unit] = 0.9 * momentum[unit] + 0.1 * gradient[unit] + 1e-20;
                variance[unit] = 0.999 * variance[unit] + 0.001 * gradient[unit] * gradient[unit] + 1e-20;
                *weight -= step * (momentum[unit] / (variance[unit].sqrt() + 0.3) + 0.01 * *weight);
            }
        }
    }
}

fn untrained(random: &mut Random) -> Network {
    let mut row =
        |spread: f32, mean: f32| Layer(from_fn(|_| mean + spread * (random.below(2001) as f32 / 1000.0 - 1.0)));
    let mut rows: Vec<_> = (0..INPUTS).map(|input| if input < 8 { row(0.3, 0.3) } else { row(0.02, 0.0) }).collect();
    rows.push(row(0.3, 0.0));
    Network { rows: rows.try_into().unwrap() }
}

fn to_text(network: &Network) -> String {
    let mut text = format!("{FILE_HEADER}\n");
    let mut rows = network.rows.iter();
    for (name, count) in GROUPS.iter().map(|group| (group.name, group.inputs)).chain([(OUTPUT_NAME, 1)]) {
        let group: Vec<_> = rows.by_ref().take(count).collect();
        if group.iter().flat_map(|row| row.0).all(|weight| (weight * FILE_SCALE).round() == 0.0) {
            continue;
        }
        writeln!(text, "# {name}").unwrap();
        for row in group {
            writeln!(text, "{}", row.0.map(|weight| ((weight * FILE_SCALE).round() as i16).to_string()).join(" "))
                .unwrap();
        }
    }
    text
}

/// One run of training.
#[derive(Clone, Copy)]
pub struct Course {
    pub rules: &'static RuleSet,
    pub seed: u64,
    pub rounds: usize,
    pub nodes: u32,
    pub rate: f32,
}

pub struct Progress {
    defeats: u32,
    mean_value: f32,
    error: f32,
}

impl fmt::Display for Progress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} defeats, mean value {:.2}, error {:.2}", self.defeats, self.mean_value, self.error)
    }
}

pub struct Trainer {
    course: Course,
    random: Random,
    learner: Learner,
    explorer: Explorer,
    samples: VecDeque<Sample>,
    round: usize,
    /// An untrained network loses every game at once, so for this many rounds it learns that a low stack is good.
    warm_up_rounds: usize,
}

impl Trainer {
    /// Carries on from `saved` weights, or starts afresh. `None` if they do not match the features.
    pub fn new(course: Course, saved: Option<&str>) -> Option<Self> {
        let mut random = Random::new(course.seed);
        let learner = Learner::new(saved.map_or_else(|| Some(untrained(&mut random)), Network::parse)?);
        let explorer = Explorer {
            rules: course.rules,
            random: Random::new(random.next_u64()),
            search: Search::default(),
            nodes: course.nodes,
            states: [State::EMPTY; RELATIVES],
            bag: Bag::FULL,
            attacks_per_hundred: 0,
            defeats: 0,
        };
        let warm_up_rounds = if saved.is_some() { 0 } else { 2 };
        Some(Self { course, random, learner, explorer, samples: VecDeque::new(), round: 0, warm_up_rounds })
    }

    pub fn round(&mut self) -> Progress {
        let Self { course, random, learner, explorer, samples, round, .. } = self;
        samples.extend((0..SAMPLES_PER_ROUND).map(|_| explorer.sample(&learner.network)));
        samples.drain(..samples.len().saturating_sub(SAMPLES_PER_ROUND * ROUNDS_REMEMBERED.min(1 + *round / 2)));
        if *round < self.warm_up_rounds {
            let height = |state: State| state.field.0.iter().map(|column| 64 - column.trailing_zeros()).sum::<u32>();
            samples
                .iter_mut()
                .for_each(|sample| sample.targets = sample.states.map(|state| height(state) as f32 * -0.15));
        }
        let (mut error, terms) = (0.0, Terms::alone(course.rules));
        for _ in 0..BATCHES_PER_ROUND.min(samples.len() / 25) {
            error = (0..SAMPLES_PER_BATCH)
                .map(|index| learner.backpropagate(&samples[random.below(samples.len())], &terms, index % 2 == 0))
                .sum();
            learner.adam_step(course.rate * (1.0 - 0.7 * *round as f32 / course.rounds as f32));
        }
        *round += 1;
        Progress {
            defeats: std::mem::take(&mut explorer.defeats),
            mean_value: samples.iter().map(|sample| sample.targets[RELATIVES - 1]).sum::<f32>() / samples.len() as f32,
            error: (error / SAMPLES_PER_BATCH as f32).sqrt(),
        }
    }

    /// As `assets/bot-weights.txt` has them.
    pub fn weights(&self) -> String {
        to_text(&self.learner.network)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COURSE: Course = Course { rules: &crate::rules::well::GUIDELINE, seed: 1, rounds: 2, nodes: 1, rate: 0.002 };

    #[test]
    fn the_shipped_weights_are_written_back_unchanged() {
        for shipped in [
            include_str!("../../../../assets/bot-weights.txt"),
            include_str!("../../../../assets/bot-weights-league.txt"),
        ] {
            assert!(Trainer::new(COURSE, Some(shipped)).unwrap().weights().lines().eq(shipped.lines()));
        }
    }

    #[test]
    fn a_fresh_network_learns() {
        let mut trainer = Trainer::new(COURSE, None).unwrap();
        let worth_of_a_tall_stack = |network: &Network| {
            let (terms, mut tall) = (Terms { network, ..Terms::alone(COURSE.rules) }, State::EMPTY);
            tall.raise(COURSE.rules, 15, 0);
            tall.value(&terms, &Layer::default()) - State::EMPTY.value(&terms, &Layer::default())
        };
        let before = worth_of_a_tall_stack(&trainer.learner.network);
        trainer.round();
        let after = worth_of_a_tall_stack(&trainer.learner.network);
        let taught = 15.0 * 9.0 * -0.15;
        assert!((after - taught).abs() < (before - taught).abs() / 2.0, "{before} to {after}");
    }
}
