//! What play lays over the shaft: its floor, the light and the grid on its walls, and the marks of the piece.

use glam::{FloatExt, Vec2, Vec3};

use super::{Effects, Eye, eye::point};
use crate::{
    render::picture::{Colour, Sheet},
    rules::pit::Stack,
    world::{
        PitView, Viewport,
        palette::{DANGER, NIGHT, STEEL, layer_colour},
    },
};

/// The opacity of the gloom on the walls at the floor, and the share of the way up at which it has gone.
const GLOOM: f32 = 0.7;
const GLOOM_REACH: f32 = 0.7;
/// The opacity of walls that have no stage behind them.
const BARE: f32 = 0.96;
/// How far up the wall a cube's colour spills, in cells, and its opacity beside the cube.
const SPILL_REACH: f32 = 1.8;
const SPILL: f32 = 0.3;
/// How dark a shadow on the floor is.
const FLOOR_SHADOW: u8 = 150;

/// One side of the shaft.
#[derive(Clone, Copy)]
pub struct Wall {
    foot: Vec3,
    along: Vec3,
    length: f32,
    inwards: Vec3,
    /// Which of the site's sides it is.
    side: usize,
}

impl Wall {
    fn all(eye: &Eye) -> [Self; 4] {
        let Vec3 { x, y, .. } = eye.extent;
        let corners = [Vec3::ZERO, Vec3::X * x, Vec3::new(x, y, 0.0), Vec3::Y * y];
        std::array::from_fn(|side| {
            let (foot, (along, length)) =
                (corners[side], (corners[(side + 1) % 4] - corners[side]).normalize_and_length());
            // The first is the near one until the eye walks.
            Self { foot, along, length, inwards: Vec3::Z.cross(along), side: (side + 6 - eye.site.quarters) % 4 }
        })
    }

    pub fn standing(eye: &Eye) -> impl Iterator<Item = Self> {
        Self::all(eye).into_iter().filter(|wall| eye.site.is_standing(wall.side))
    }

    /// The whole of its width between two heights, but no more than it has.
    pub fn band(self, eye: &Eye, heights: [f32; 2], [bottom, top]: [Colour; 2]) -> Sheet {
        let [low, high] = heights.map(|z| z.clamp(0.0, eye.extent.z));
        let band = Sheet::new(self.foot + Vec3::Z * low, self.along * self.length, Vec3::Z * (high - low), bottom);
        eye.behind(Sheet { top, ..band })
    }

    fn edge(self, z: f32) -> [Vec3; 2] {
        [0.0, self.length].map(|at| self.foot + self.along * at + Vec3::Z * z)
    }
}

pub fn draw(viewport: &mut Viewport, eye: &Eye, view: PitView, effects: &Effects, theme: Colour) {
    let (danger, appearance, stack) = (view.danger(), viewport.appearance, view.pit.stack());
    let scenery = &viewport.picture.scenery;
    let bareness = if scenery.camera.is_some() { scenery.mood.veil } else { 1.0 };
    let (sheets, line) = (&mut viewport.picture.sheets, theme.mixed(Colour::WHITE, 0.5));
    for wall in Wall::standing(eye) {
        // The walls are the key to the colours, as far as the stack has risen and a little beyond.
        for z in 0..eye.extent.z as usize {
            let (low, risen) = (z as f32, z as f32 / (eye.extent.z - 1.0));
            let strength = 0.055 * (1.0 - (low - stack.height() as f32) / 3.0).clamp(0.0, 1.0);
            let opacity = (GLOOM * (1.0 - risen / GLOOM_REACH)).max(2.0 * strength).max(0.3 * danger * risen);
            let opacity = opacity.lerp(BARE, bareness);
            // From above, the highest layers are most of the pixels, and in software each that is blended costs.
            if opacity <= 0.0 {
                continue;
            }
            let shades = [0.2, 1.0].map(|share| {
                // Blending is in linear light, where colours mix as about the square of their values.
                let colour = NIGHT.mixed(layer_colour(z, appearance), (share * strength / opacity).sqrt());
                colour.mixed(DANGER, 0.5 * danger * risen).faded(opacity)
            });
            let grid = line.faded(0.03 * opacity + 0.05 * bareness);
            sheets.push(Sheet {
                line: grid,
                cells: Vec2::new(wall.length, 1.0),
                ..wall.band(eye, [low, low + 1.0], shades)
            });
        }
        if !effects.is_lost() {
            spill(sheets, eye, wall, stack, effects);
        }
        sheets.push(eye.behind(eye.stroke(
            [wall.foot, wall.foot.with_z(eye.extent.z)],
            2.5,
            NIGHT.mixed(line, 0.2 * bareness),
        )));
    }
    mark_height(sheets, eye, view);
    rim(sheets, eye, effects, theme, danger);
    let (origin, colour) = (Vec3::NEG_Z * effects.nudge(), NIGHT.mixed(STEEL, 0.3));
    let floor = Sheet::new(origin, Vec3::X * eye.extent.x, Vec3::Y * eye.extent.y, colour);
    let cells = eye.extent.truncate();
    viewport.picture.backdrop.push(Sheet { line: line.faded(0.2), cells, shadowed: FLOOR_SHADOW, ..floor });
}

/// The highest cube of each column along a wall throws its colour up it.
fn spill(sheets: &mut Vec<Sheet>, eye: &Eye, wall: Wall, stack: &Stack, effects: &Effects) {
    for middle in (0..wall.length as u8).map(|column| f32::from(column) + 0.5) {
        let [x, y, _] = (wall.foot + wall.along * middle + wall.inwards / 2.0).to_array().map(|at| at as i8);
        let Some(z) = (0..stack.height() as i8).rfind(|&z| stack.is_filled([x, y, z])) else { continue };
        let (colour, top) = (effects.layer_colour(z as usize), f32::from(z + 1) + effects.lift(z));
        let [from, to] = [middle - 1.0, middle + 1.0].map(|at| at.clamp(0.0, wall.length));
        let (origin, reach) = (wall.foot + wall.along * from + Vec3::Z * top, SPILL_REACH.min(eye.extent.z - top));
        let glow = Sheet::new(origin, wall.along * (to - from), Vec3::Z * reach.max(0.01), colour.faded(SPILL));
        sheets.push(eye.behind(Sheet { top: colour.faded(0.0), softness: [255, 0], ..glow }));
    }
}

/// A ring at the height of the piece's underside, and on each wall the outline that it would throw straight at it.
fn mark_height(sheets: &mut Vec<Sheet>, eye: &Eye, view: PitView) {
    let Some(pose) = view.pit.active() else { return };
    let (low, high) = (f32::from(pose.corner[2]), f32::from(pose.corner[2] + pose.shape().extent[2]));
    for wall in Wall::standing(eye) {
        sheets.push(wall.band(eye, [low, high], [0.025, 0.006].map(|opacity| Colour::WHITE.faded(opacity))));
        let thrown = |cell| {
            let middle = point(cell) + 0.5;
            middle - wall.inwards * (middle - wall.foot).dot(wall.inwards)
        };
        for (index, middle) in pose.cells().map(thrown).enumerate() {
            if !pose.cells().take(index).any(|earlier| thrown(earlier) == middle) {
                let [across, up] = [wall.along, Vec3::Z].map(|side| side * 0.88);
                let patch = Sheet::new(middle - (across + up) / 2.0, across, up, Colour::WHITE.faded(0.06));
                sheets.push(eye.behind(patch));
            }
        }
        sheets.push(eye.behind(eye.stroke(wall.edge(low), 0.8, Colour::WHITE.faded(0.55))));
    }
}

/// A tube of light round the mouth, which is faint where a wall is cut away. It warns of danger and answers a clear.
fn rim(sheets: &mut Vec<Sheet>, eye: &Eye, effects: &Effects, theme: Colour, danger: f32) {
    let (tube, glow) = effects.on_rim(theme.mixed(Colour::WHITE, 0.3).mixed(DANGER, 1.5 * danger), 0.6 * danger);
    for wall in Wall::all(eye) {
        let (standing, lip) = (eye.site.clearance(wall.side).clamp(0.0, 1.0), wall.edge(eye.extent.z));
        if glow * standing > 0.0 {
            let halo = Sheet::new(
                lip[0],
                lip[1] - lip[0],
                -wall.inwards * 0.5 * eye.site.scale(),
                tube.faded(0.5 * glow * standing),
            );
            sheets.push(Sheet { top: tube.faded(0.0), ..halo });
        }
        sheets.push(eye.stroke(lip, 0.6 + 0.6 * standing + 2.0 * glow, tube.faded(0.3 + 0.6 * standing)));
        sheets.push(eye.stroke(wall.edge(0.0), 0.8, tube.faded(0.5)));
    }
}
