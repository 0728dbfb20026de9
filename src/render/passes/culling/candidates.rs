//! The CPU's part of culling: the clusters that are in view and face the eye, sorted by distance and split into phases.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Affine3A, Mat4, Vec3, Vec3A, Vec4};

use crate::render::picture::{Camera, Cluster, Model};

pub const MAX_PHASES: usize = 16;
/// Clusters are sorted into bins by their depth in the world. There are this many to each doubling of it, from 1 up.
const BINS_AN_OCTAVE: usize = 16;
const BINS: usize = 12 * BINS_AN_OCTAVE;
/// Clusters that follow one another are near one another, so this many are first tested against the view together.
const GROUP_CLUSTERS: usize = 16;
/// Covering this many pixels costs about as much as one more patch, since the depth test rejects most of them early.
const PATCH_PIXELS: f32 = 1200.0;
/// A phase takes the depth buffer through memory once more, so it must have a patch for each so many of its pixels.
const PHASE_PIXELS: f32 = 128.0;

/// How finely a view is cut. Within a phase nothing hides anything else, but each costs a pass and two dispatches.
#[derive(Clone, Copy)]
pub struct Phasing {
    /// What a phase must have to win that back.
    least_patches: f32,
    /// Each multiplies the cost so far by this.
    growth: f32,
}

impl Phasing {
    pub const USUAL: Self = Self { least_patches: 32_000.0, growth: 2.5 };
    /// For an adapter on which a triangle costs much more.
    pub const FINE: Self = Self { least_patches: 4000.0, growth: 1.3 };
}

/// What it would cost to draw each bin, in patches.
pub struct Costs([f32; BINS]);

impl Costs {
    pub const NONE: Self = Self([0.0; BINS]);

    /// The bins of each phase. There is always one.
    pub fn phases(&self, phasing: Phasing, [width, height]: [u32; 2]) -> ArrayVec<Range<usize>, MAX_PHASES> {
        let least = phasing.least_patches.max(width as f32 * height as f32 / PHASE_PIXELS);
        let total: f32 = self.0.iter().sum();
        let mut phases = ArrayVec::new();
        let (mut start, mut spent, mut limit) = (0, 0.0, least);
        for (bin, cost) in self.0.iter().enumerate() {
            spent += cost;
            if spent >= limit && total - spent >= least && phases.len() + 1 < MAX_PHASES {
                phases.push(start..bin + 1);
                (start, limit) = (bin + 1, spent * phasing.growth);
            }
        }
        phases.push(start..BINS);
        phases
    }
}

/// Those of one model.
pub struct Candidates {
    /// Nearest first.
    pub clusters: Vec<Cluster>,
    /// The corners of the box round each group.
    groups: Vec<[Vec3; 2]>,
    /// Each with its bin, in the model's order.
    unsorted: Vec<(u32, u8)>,
    /// How many clusters, and how many patches, lie in the bins before each.
    before: [[u32; 2]; BINS + 1],
}

impl Candidates {
    pub fn with_room_for(model: &Model) -> Self {
        Self {
            clusters: Vec::with_capacity(model.clusters.len()),
            groups: model.clusters.chunks(GROUP_CLUSTERS).map(Cluster::bounds_of).collect(),
            unsorted: Vec::with_capacity(model.clusters.len()),
            before: [[0; 2]; BINS + 1],
        }
    }

    /// Finds and sorts them, and adds what they cost to `costs`.
    pub fn gather(&mut self, model: &Model, view: &ModelView, costs: &mut Costs) {
        self.unsorted.clear();
        self.before.fill([0; 2]);
        let groups = model.clusters.chunks(GROUP_CLUSTERS).zip((0..).step_by(GROUP_CLUSTERS));
        for ((clusters, first), &[low, high]) in groups.zip(&self.groups) {
            if !view.contains(low, high) {
                continue;
            }
            let clusters = clusters.iter().zip(first..);
            for (cluster, index) in clusters.filter(|(one, _)| view.faces(one) && view.contains(one.low, one.high)) {
                let depth = view.depth.dot(cluster.low.midpoint(cluster.high).extend(1.0)).max(1.0);
                let bin = bin_of(depth);
                costs.0[bin] += f32::from(cluster.patches) + view.pixels(cluster, depth) / PATCH_PIXELS;
                self.before[bin + 1][0] += 1;
                self.before[bin + 1][1] += u32::from(cluster.patches);
                self.unsorted.push((index, bin as u8));
            }
        }

        // A counting sort.
        for bin in 0..BINS {
            self.before[bin + 1] = [0, 1].map(|count| self.before[bin][count] + self.before[bin + 1][count]);
        }
        let mut next = self.before.map(|[clusters, _]| clusters as usize);
        self.clusters.resize(self.unsorted.len(), bytemuck::Zeroable::zeroed());
        for &(index, bin) in &self.unsorted {
            self.clusters[next[usize::from(bin)]] = model.clusters[index as usize];
            next[usize::from(bin)] += 1;
        }
    }

    /// Where some bins' clusters lie among all, and where their patches do.
    pub fn within(&self, bins: &Range<usize>) -> [Range<u32>; 2] {
        [0, 1].map(|count| self.before[bins.start][count]..self.before[bins.end][count])
    }
}

/// A float's exponent and the first bits of its fraction are nearly its logarithm.
fn bin_of(depth: f32) -> usize {
    let shift = f32::MANTISSA_DIGITS - 1 - BINS_AN_OCTAVE.ilog2();
    (((depth.to_bits() - 1_f32.to_bits()) >> shift) as usize).min(BINS - 1)
}

/// A camera, in one model's space.
pub struct ModelView {
    pub eye: Vec3,
    /// The x, y, z and w of the view's four sides, whose normals point in.
    sides: [Vec4; 4],
    /// Gives a point's depth in the world.
    depth: Vec4,
    /// The pixels that a face covers at a depth of 1, and those of the picture.
    face_px: f32,
    picture_px: f32,
}

impl ModelView {
    pub fn new(camera: Camera, world_from_model: Affine3A, size: [u32; 2]) -> Self {
        let clip_from_model = camera.clip_from_world * Mat4::from(world_from_model);
        let [x, y, _, depth] = [0, 1, 2, 3].map(|row| clip_from_model.row(row));
        // A pixel wider, for the jitter.
        let margin = 1.0 + 2.0 / size[0].min(size[1]) as f32;
        let sides = Mat4::from_cols_array_2d(&[x, -x, y, -y].map(|side| (depth * margin + side).to_array()));
        Self {
            eye: world_from_model.inverse().transform_point3(camera.eye.truncate()),
            sides: [0, 1, 2, 3].map(|row| sides.row(row)),
            depth,
            face_px: (camera.focal_px * world_from_model.x_axis.length()).powi(2),
            picture_px: size[0] as f32 * size[1] as f32,
        }
    }

    /// Whether a box may reach into the view.
    fn contains(&self, low: Vec3, high: Vec3) -> bool {
        let furthest_in = |axis: usize| (self.sides[axis] * low[axis]).max(self.sides[axis] * high[axis]);
        (furthest_in(0) + furthest_in(1) + furthest_in(2) + self.sides[3]).min_element() >= 0.0
    }

    /// Faces show only to an eye in front of the rearmost of them.
    fn faces(&self, cluster: &Cluster) -> bool {
        let axis = usize::from(cluster.side / 2);
        if cluster.side % 2 == 1 { self.eye[axis] > cluster.low[axis] } else { self.eye[axis] < cluster.high[axis] }
    }

    /// About how many it covers, if none of its faces hides another.
    fn pixels(&self, cluster: &Cluster, depth: f32) -> f32 {
        let sight = Vec3A::from(cluster.low.midpoint(cluster.high) - self.eye).abs();
        let slant = sight[usize::from(cluster.side / 2)] / sight.max_element().max(1.0);
        (f32::from(cluster.faces) * slant * self.face_px / (depth * depth)).min(self.picture_px)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phases_grow_and_a_cheap_view_has_only_one() {
        let phases = |cost, size| {
            let mut costs = Costs::NONE;
            costs.0[..50].fill(cost);
            costs.phases(Phasing { growth: 1.5, ..Phasing::FINE }, size).to_vec()
        };
        assert_eq!(phases(500.0, [640, 360]), [0..8, 8..12, 12..18, 18..27, 27..41, 41..BINS]);
        assert_eq!(phases(500.0, [1280, 720]), [0..15, 15..23, 23..35, 35..BINS]);
        assert_eq!([phases(500.0, [3840, 2160]).len(), phases(150.0, [64, 36]).len()], [1, 1]);
        assert_eq!(Costs([1e6; BINS]).phases(Phasing::FINE, [640, 360]).len(), MAX_PHASES);
    }

    #[test]
    fn bins_are_even_in_the_logarithm_of_depth() {
        assert_eq!([1.0, 1.5, 2.0, 64.0, 1e9, f32::INFINITY].map(bin_of), [0, 8, 16, 96, BINS - 1, BINS - 1]);
    }
}
