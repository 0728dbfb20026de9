//! A software adapter compiles a shader only when it first draws with it, which can take a second. A warm-up draws
//! one of everything into a few pixels, so that this happens before play and not in the middle of it.

use std::sync::Arc;

use glam::{Affine3A, Vec3, camera::rh};

use super::{Measuring, Renderer, resources::texture};
use crate::render::picture::{Camera, Colour, Cube, Emitter, Model, Picture, Placed, Sheet, Voxel, Wave};

/// Shaders are compiled afresh for textures whose sides are powers of two, which a window's seldom are.
const SIZE: [u32; 2] = [45, 27];

impl Renderer {
    pub(super) fn warm_up(&mut self) {
        let target =
            texture(self.context.device(), "warm-up", SIZE, self.style.format, wgpu::TextureUsages::empty(), 1);
        let mut picture = one_of_everything();
        self.draw(&picture, &target, Measuring::default());
        picture.scenery.mood.waves.push(Wave::default());
        self.draw(&picture, &target, Measuring::default());
        // A fault stays with the device, and the next frame finds it.
        let _ = self.context.gpu.wait(None);
    }
}

fn one_of_everything() -> Picture {
    let eye = Vec3::new(0.0, 2.0, 6.0);
    let clip_from_world =
        rh::proj::directx::perspective(1.0, 1.0, 1.0, 100.0) * rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
    let camera = Camera { clip_from_world, eye: eye.extend(1.0), focal_px: 25.0 };
    let (cube, sheet) =
        (Cube::new(Vec3::ZERO, 1.0, Colour::WHITE, 0), Sheet::new(Vec3::ZERO, Vec3::X, Vec3::Y, Colour::WHITE));
    let mut picture = Picture {
        camera,
        translucent_cubes: vec![cube],
        backdrop: vec![sheet],
        sheets: vec![sheet],
        ..Picture::default()
    };
    let scenery = &mut picture.scenery;
    let model = Model::prepare([Voxel { position: [0; 3], colour: Colour::WHITE, material: 0 }], &[]);
    scenery.still.extend(model.map(|model| Placed::new(&Arc::new(model), Affine3A::IDENTITY)));
    scenery.cubes.push(cube);
    scenery.emitters.push(Emitter { life: 1.0, size: [1.0; 2], count: 4, ..Emitter::default() });
    (scenery.camera, scenery.look.water.mirror, scenery.look.water.sea) = (Some(camera), 1.0, 1.0);
    picture
}
