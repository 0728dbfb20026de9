//! Counts the draws and triangles that a frame really made, those that a compute pass decided on included.

use std::cell::RefCell;

use wgpu::{BufferUsages, PrimitiveTopology};

use super::read_finished;
use crate::render::{Gpu, GpuError, resources::buffer};

const MAX_INDIRECT_DRAWS: usize = 4096;
/// The numbers of vertices and of instances, with which both kinds of indirect arguments begin.
type Counts = [u32; 2];

/// Over all passes. A draw of nothing is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Drawn {
    pub draws: u32,
    pub triangles: u64,
}

impl Drawn {
    fn add(&mut self, topology: PrimitiveTopology, [vertices, instances]: Counts) {
        let each = if topology == PrimitiveTopology::TriangleStrip { vertices.saturating_sub(2) } else { vertices / 3 };
        let triangles = u64::from(each) * u64::from(instances);
        self.draws += u32::from(triangles > 0);
        self.triangles += triangles;
    }
}

pub struct DrawCounter {
    readback: wgpu::Buffer,
    frame: RefCell<Frame>,
}

#[derive(Default)]
struct Frame {
    direct: Drawn,
    /// In the order of `readback`.
    indirect: Vec<PrimitiveTopology>,
    /// The buffer and offset of the arguments of the last few of those, which have yet to be copied.
    uncopied: Vec<(wgpu::Buffer, u64)>,
}

impl DrawCounter {
    pub fn new(gpu: &Gpu) -> Self {
        let bytes = MAX_INDIRECT_DRAWS * size_of::<Counts>();
        Self { readback: buffer(&gpu.device, "draw counts", bytes, BufferUsages::MAP_READ), frame: RefCell::default() }
    }

    pub(in crate::render) fn begin_frame(&self) {
        let mut frame = self.frame.borrow_mut();
        frame.direct = Drawn::default();
        frame.indirect.clear();
    }

    pub(in crate::render) fn add(&self, topology: PrimitiveTopology, counts: Counts) {
        self.frame.borrow_mut().direct.add(topology, counts);
    }

    pub(in crate::render) fn add_indirect(&self, topology: PrimitiveTopology, arguments: &wgpu::Buffer, offset: u64) {
        let mut frame = self.frame.borrow_mut();
        frame.indirect.push(topology);
        frame.uncopied.push((arguments.clone(), offset));
    }

    /// Call it as soon as a pass has ended, since a later one may write other arguments.
    pub(in crate::render) fn copy_arguments(&self, encoder: &mut wgpu::CommandEncoder) {
        let (frame, bytes) = (&mut *self.frame.borrow_mut(), size_of::<Counts>() as u64);
        let first = (frame.indirect.len() - frame.uncopied.len()) as u64;
        for (index, (arguments, offset)) in (first..).zip(frame.uncopied.drain(..)) {
            encoder.copy_buffer_to_buffer(&arguments, offset, &self.readback, index * bytes, bytes);
        }
    }

    /// For the frame that was last drawn with it, which the GPU must have finished.
    pub fn read(&self, gpu: &Gpu) -> Result<Drawn, GpuError> {
        let frame = self.frame.borrow();
        let mut drawn = frame.direct;
        if !frame.indirect.is_empty() {
            let counts = read_finished::<Counts>(gpu, &self.readback, frame.indirect.len())?;
            frame.indirect.iter().zip(counts).for_each(|(&topology, counts)| drawn.add(topology, counts));
        }
        Ok(drawn)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::{Affine3A, Vec3, camera::rh};

    use super::*;
    use crate::{
        render::{
            AdapterChoice, Measuring, Offscreen, Quality, Renderer, Style,
            picture::{Camera, Colour, Material, Model, Picture, Placed, Voxel},
        },
        ui::scene::Scene,
        world::Wall,
    };

    #[test]
    #[ignore = "needs a graphics adapter: run scripts/test"]
    fn counts_direct_draws_and_what_culling_left_of_a_model() {
        let (gpu, size) = (Gpu::offscreen(&AdapterChoice::default()).unwrap(), [256, 256]);
        let style = Style { format: Offscreen::FORMAT, quality: Quality::Low, surface_detail: false };
        let mut renderer = Renderer::new(&gpu, &Scene::new().art(), style, size);
        let (target, counter) = (Offscreen::new(&gpu, size).unwrap(), DrawCounter::new(&gpu));
        let mut count = |picture: &Picture| {
            renderer.draw(picture, &target.view, Measuring { counter: Some(&counter), ..Measuring::default() });
            gpu.wait(None).unwrap();
            counter.read(&gpu).unwrap()
        };
        let mut picture = Picture::default();
        Wall::new(100).build(0, size, &mut picture);
        assert_eq!(count(&picture), Drawn { draws: 1, triangles: 400 });

        // 400 cubes that stand apart, each of which turns one to three faces to an eye in front.
        let voxel = |at: i16| Voxel { position: [at % 20 * 2, at / 20 * 2, 0], colour: Colour::WHITE, material: 0 };
        let model = Arc::new(Model::prepare((0..400).map(voxel), &[Material::MATTE]).unwrap());
        picture.clear();
        picture.scenery.still.push(Placed::new(&model, Affine3A::IDENTITY));
        let [facing, away] = [Vec3::NEG_Z, Vec3::Z].map(|way| {
            let (eye, lens) = (Vec3::new(20.0, 20.0, 50.0), rh::proj::directx::perspective(1.0, 1.0, 1.0, 100.0));
            let clip_from_world = lens * rh::view::look_to_mat4(eye, way, Vec3::Y);
            picture.scenery.camera = Some(Camera { clip_from_world, eye: eye.extend(1.0), focal_px: 234.0 });
            [(); 2].map(|()| count(&picture))
        });
        assert!((2 * 400..5 * 2 * 400).contains(&facing[0].triangles), "{facing:?}");
        assert_eq!(away[1], Drawn::default());
    }
}
