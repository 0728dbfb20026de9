//! Small copies of a piece, seen as the pit is. They are flat drawings, since a lens as wide as the pit's would show
//! real cubes at the edge of the screen from the side.

use glam::{Affine3A, Vec2, Vec3};

use crate::{
    render::picture::Sheet,
    rules::pit::Shape,
    ui::kit::prelude::*,
    world::pit::{Eye, eye::point, glass::Face},
};

/// In units of the canvas. A lone cube need not fill its box.
const LARGEST_CUBE: f32 = 13.0;

/// A [`Panel`] whose glass is a sheet, since the overlay would cover the pieces. Returns the room inside.
pub fn panel(canvas: &mut Canvas, rect: Rect) -> Rect {
    let border = Panel::LIGHT.border;
    canvas.frame(rect, border, Colour::WHITE);
    let [corner, size] = [[rect.x, rect.y], [rect.w, rect.h]].map(|[x, y]| Vec2::new(x as f32, y as f32));
    parallelogram(canvas, corner, [size * Vec2::X, size * Vec2::Y], GLASS);
    rect.inset(border, border)
}

fn parallelogram(canvas: &mut Canvas, corner: Vec2, sides: [Vec2; 2], colour: Colour) {
    let at = |unit: Vec2| canvas.lens.at_pixel(unit * canvas.scale as f32);
    let [across, up] = sides.map(|side| at(corner + side) - at(corner));
    let sheet = Sheet::new(at(corner), across, up, colour);
    canvas.picture.sheets.push(sheet);
}

#[derive(Clone, Copy)]
pub struct Miniature {
    /// Where a step along x, y and z goes on the canvas.
    axes: [Vec2; 3],
}

impl Miniature {
    /// At one size for all of `shapes`, the largest at which each fits in `room`.
    pub fn fitting<'a>(eye: &Eye, shapes: impl IntoIterator<Item = &'a Shape>, room: Rect) -> Self {
        let unit = Self { axes: eye.miniature_axes() };
        let largest =
            shapes.into_iter().map(|shape| unit.outline(shape)).fold(Vec2::ONE, |most, [min, max]| most.max(max - min));
        let edge = (Vec2::new(room.w as f32, room.h as f32) / largest).min_element().floor().min(LARGEST_CUBE);
        Self { axes: unit.axes.map(|axis| axis * edge) }
    }

    fn flat(self, at: Vec3) -> Vec2 {
        self.axes[0] * at.x + self.axes[1] * at.y + self.axes[2] * at.z
    }

    fn outline(self, shape: &Shape) -> [Vec2; 2] {
        let half = self.axes.into_iter().map(Vec2::abs).sum::<Vec2>() / 2.0;
        let middles = shape.cubes.iter().map(|&cube| self.flat(point(cube) + 0.5));
        middles.fold([Vec2::MAX, Vec2::MIN], |[min, max], middle| [min.min(middle - half), max.max(middle + half)])
    }

    /// In the middle of `room`. The higher a cube is, the lighter, as in the pit.
    pub fn draw(self, canvas: &mut Canvas, shape: &Shape, room: Rect, colour: Colour) {
        let [min, max] = self.outline(shape);
        let origin = (Vec2::new(room.x as f32, room.y as f32)
            + (Vec2::new(room.w as f32, room.h as f32) - min - max) / 2.0)
            .round();
        let [across, down] = [0, 1].map(|axis| Vec3::from_array(self.axes.map(|step| step[axis])));
        let to_eye = down.cross(across).normalize_or(Vec3::Z);
        let border = (0.5 / self.axes[0].length().max(self.axes[1].length())).max(0.05);
        for face in Face::seen(shape, Affine3A::IDENTITY, to_eye * 300.0) {
            let lit = match face.normal.z > 0.0 {
                true => 1.0 - 0.2 * f32::from(shape.extent[2] - 1 - face.level).min(2.0),
                false => 0.4 + 0.1 * self.flat(face.normal).normalize_or_zero().y,
            };
            for (size, colour) in [(1.0, colour.dimmed(0.12)), (1.0 - 2.0 * border, colour.dimmed(lit))] {
                let sides = [0, 2].map(|side| self.flat(face.sides[side].0) * size);
                parallelogram(canvas, origin + self.flat(face.middle) - (sides[0] + sides[1]) / 2.0, sides, colour);
            }
        }
    }
}
