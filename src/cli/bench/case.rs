//! What the benchmark can draw, and the list that a plain `bench` goes through.

use std::fmt;

use super::{Landscape, Terrain};
use crate::{
    desktop::quality::TIERS,
    render::{Gpu, Quality},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Game(Quality),
    Wall(u32),
    /// Uploaded once, so that only the GPU has work to do.
    StaticWall(u32),
    Landscape(Landscape),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    pub subject: Subject,
    pub size: [u32; 2],
    /// Above 1, the next frame is prepared while the GPU is still busy, and a frame's time is the interval between two.
    pub in_flight: usize,
}

impl Case {
    pub fn new(subject: Subject, size: [u32; 2]) -> Self {
        Self { subject, size, in_flight: 1 }
    }

    /// Every case. `quality` keeps the game to one tier.
    pub fn suite(size: [u32; 2], quality: Option<Quality>, gpu: &Gpu) -> Vec<Self> {
        let tiers = TIERS.into_iter().filter(|&tier| quality.map_or(gpu.tier_for(tier).0 == tier, |only| only == tier));
        let heaviest = Subject::Game(quality.unwrap_or(gpu.tier_for(Quality::High).0));
        let subjects = tiers
            .map(Subject::Game)
            .chain([200, 1000, 10_000, 100_000, 1_000_000].map(Subject::Wall))
            .chain([100_000, 1_000_000].map(Subject::StaticWall))
            .chain(
                [(Terrain::City, 1_000_000), (Terrain::City, 10_000_000), (Terrain::Canyon, 30_000_000)]
                    .map(|(terrain, cubes)| Subject::Landscape(Landscape { terrain, cubes, seed: 0 })),
            );
        let other_sizes = [[1280, 720], [1920, 1080], [2560, 1440], [3840, 2160]]
            .into_iter()
            .filter(|&other| other != size && other[0] <= gpu.max_side());
        subjects
            .map(|subject| Self::new(subject, size))
            .chain(other_sizes.map(|size| Self::new(heaviest, size)))
            .chain([heaviest, Subject::Wall(100_000)].map(|subject| Self { subject, size, in_flight: 3 }))
            .collect()
    }
}

/// `--baseline` matches cases by this name.
impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.subject {
            Subject::Game(quality) => write!(out, "game {}", quality.name()),
            Subject::Wall(cubes) => write!(out, "wall {cubes}"),
            Subject::StaticWall(cubes) => write!(out, "static wall {cubes}"),
            Subject::Landscape(landscape) => landscape.fmt(out),
        }?;
        write!(out, " {}x{}", self.size[0], self.size[1])?;
        if self.in_flight > 1 { write!(out, " {} in flight", self.in_flight) } else { Ok(()) }
    }
}
