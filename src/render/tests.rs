mod accumulation;
mod culling;
mod geometry;
mod path_tracer;
mod scenery;
mod shaders;
mod steady;
mod tracing;

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, camera::rh};
pub(super) use shaders::{assert_layout, assert_same_layout};

use super::{adapters::*, *};
use crate::{render::picture::*, ui::scene::Scene};

const SIZE: [u32; 2] = [320, 240];
const QUALITIES: [Quality; 4] = [Quality::Low, Quality::Medium, Quality::High, Quality::Ultra];

struct Bench {
    gpu: Gpu,
    renderer: Renderer,
    target: Offscreen,
}

impl Bench {
    fn new(quality: Quality, surface_detail: bool) -> Self {
        Self::with(&Scene::new().art(), Style { format: Offscreen::FORMAT, quality, surface_detail }, SIZE)
    }

    fn with(art: &Art, style: Style, size: [u32; 2]) -> Self {
        Self::on(Gpu::offscreen(&AdapterChoice::default()).unwrap(), art, style, size)
    }

    /// On an adapter that is made out to have other quirks, or to lack something.
    fn pretending(quality: Quality, surface_detail: bool, pretend: impl FnOnce(&mut Gpu)) -> Self {
        let mut gpu = Gpu::offscreen(&AdapterChoice::default()).unwrap();
        pretend(&mut gpu);
        Self::on(gpu, &Scene::new().art(), Style { format: Offscreen::FORMAT, quality, surface_detail }, SIZE)
    }

    fn on(gpu: Gpu, art: &Art, style: Style, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST;
        let view = resources::texture(&gpu.device, "test", size, style.format, usage, 1);
        Self { renderer: Renderer::new(&gpu, art, style, size), target: Offscreen { view }, gpu }
    }

    fn draw(&mut self, picture: &Picture) -> FrameCounts {
        let counts = self.renderer.draw(picture, &self.target.view, Measuring::default());
        self.gpu.wait(None).unwrap();
        counts
    }

    /// Of the finished picture.
    fn pixels(&mut self, picture: &Picture) -> Vec<[u8; 3]> {
        self.renderer.draw_converged(picture, &self.target.view).unwrap();
        self.read()
    }

    /// Of one more frame.
    fn frame(&mut self, picture: &Picture) -> Vec<[u8; 3]> {
        self.draw(picture);
        self.read()
    }

    fn read(&self) -> Vec<[u8; 3]> {
        self.target.read(&self.gpu).unwrap().bytes.as_chunks().0.to_vec()
    }

    /// The first bytes of something that the renderer keeps on the GPU.
    fn read_back(&self, bytes: usize, copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer)) -> Vec<u8> {
        let readback = resources::buffer(&self.gpu.device, "test", bytes, wgpu::BufferUsages::MAP_READ);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &readback);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.read(&readback, <[u8]>::to_vec).unwrap()
    }
}

fn camera(eye: Vec3, target: Vec3) -> Camera {
    let projection = rh::proj::directx::perspective(0.7, 4.0 / 3.0, 1.0, 2000.0);
    Camera {
        clip_from_world: projection * rh::view::look_at_mat4(eye, target, Vec3::Y),
        eye: eye.extend(1.0),
        focal_px: projection.y_axis.y * SIZE[1] as f32 / 2.0,
    }
}

/// The index of the pixel that shows a point.
fn pixel_of(camera: Camera, point: Vec3) -> usize {
    let clip = camera.clip_from_world.project_point3(point).truncate();
    let pixel = ((clip * Vec2::new(0.5, -0.5) + 0.5) * Vec2::from_array(SIZE.map(|side| side as f32))).as_uvec2();
    (pixel.y * SIZE[0] + pixel.x) as usize
}

fn differing(a: &[[u8; 3]], b: &[[u8; 3]], tolerance: u8) -> usize {
    a.iter().zip(b).filter(|(a, b)| a.iter().zip(*b).any(|(a, &b)| a.abs_diff(b) > tolerance)).count()
}

fn block(low: [i16; 3], size: [i16; 3], colour: Colour, material: u8) -> impl Iterator<Item = Voxel> {
    let along = move |axis: usize| low[axis]..low[axis] + size[axis];
    along(0).flat_map(move |x| {
        along(1).flat_map(move |y| along(2).map(move |z| Voxel { position: [x, y, z], colour, material }))
    })
}

fn placed(voxels: impl IntoIterator<Item = Voxel>, materials: &[Material]) -> Placed {
    Placed::new(&Arc::new(Model::prepare(voxels, materials).unwrap()), Affine3A::IDENTITY)
}

/// A wet square among towers, with one of everything that a picture can hold.
fn busy_picture() -> Picture {
    let towers = (0..400).flat_map(|lot: i16| {
        let (x, z, height) = (lot % 20 * 9 - 90, lot / 20 * -9 - 12, 4 + lot * 37 % 17);
        block([x, 0, z], [5, height, 5], Colour::hex(0x607090), 0).chain(block(
            [x, height - 2, z + 4],
            [5, 1, 1],
            Colour::hex(0xff40a0),
            2,
        ))
    });
    let ground = block([-90, -1, -190], [180, 1, 220], Colour::hex(0x505860), 1);
    let materials = [Material::MATTE, Material { mirror: 0.7, gloss: 0.5, ..Material::MATTE }, Material::glowing(4.0)];
    let mut picture = Picture::with_room();
    picture.camera = camera(Vec3::new(8.0, 12.0, 36.0), Vec3::Y * 8.0);
    let scenery = &mut picture.scenery;
    scenery.camera = Some(picture.camera);
    scenery.still.push(placed(towers.chain(ground), &materials));
    scenery.moving.push(placed(block([-14, 9, -4], [4, 2, 2], Colour::hex(0x40ff80), 0), &[]));
    scenery.cubes.push(Cube::new(Vec3::new(12.0, 8.0, -3.0), 2.0, Colour::hex(0xffa040), 0));
    scenery.emitters.push(Emitter {
        centre: Vec3::new(0.0, 20.0, 0.0),
        half_size: Vec3::splat(20.0),
        life: 1.0,
        velocity: Vec3::NEG_Y * 20.0,
        size: [0.1; 2],
        streak: 0.05,
        colours: [Colour::WHITE; 2],
        count: 300,
        ..Emitter::default()
    });
    scenery.lamps.push(Lamp { position: Vec3::new(-8.0, 3.0, 5.0), reach: 12.0, colour: Vec3::new(3.0, 1.5, 0.3) });
    let look = &mut scenery.look;
    look.sky = Sky {
        zenith: Vec3::new(0.01, 0.02, 0.1),
        horizon: Vec3::new(0.3, 0.15, 0.3),
        horizon_width: 0.1,
        stars: 1.0,
        ..look.sky
    };
    look.water = Water { height: 0.0, mirror: 1.0, ripple: 0.2, sea: 0.0, sea_colour: Vec3::ZERO };
    (look.haze.density, look.shadow_radius) = (0.006, 60.0);

    picture
        .cubes
        .extend((0..4).map(|x| Cube::new(Vec3::new(x as f32 * 2.0 - 3.0, 1.0, 0.0), 1.94, Colour::hex(0x00e0f8), 0)));
    picture.translucent_cubes.push(Cube::new(Vec3::Y * 6.0, 1.9, Colour::WHITE.faded(0.5), 10));
    picture.backdrop.push(Sheet::new(
        Vec3::new(-5.0, 0.0, -1.0),
        Vec3::X * 10.0,
        Vec3::Y * 16.0,
        Colour::hex(0x101428),
    ));
    picture.sheets.push(Sheet::new(Vec3::new(-5.0, 8.0, -0.9), Vec3::X * 10.0, Vec3::Y, Colour::WHITE.faded(0.3)));
    picture.quads.push(Quad { pixels: [4, 4, 64, 16], texels: [0, 0, 64, 16], colour: Colour::WHITE });
    picture
}

#[test]
fn hardware_on_any_backend_comes_before_software_and_discrete_first() {
    use wgpu::DeviceType::*;
    let mut kinds = [Cpu, IntegratedGpu, Other, DiscreteGpu];
    kinds.sort_by_key(|&kind| preference(kind));
    assert_eq!(kinds, [DiscreteGpu, IntegratedGpu, Other, Cpu]);
    let found = [("vulkan", Cpu), ("gl", Other), ("gl", Cpu)];
    assert_eq!(
        late_last(found.into_iter(), |(_, kind)| *kind == Cpu).collect::<Vec<_>>(),
        [found[1], found[0], found[2]]
    );
}

#[test]
fn the_times_of_overlapping_passes_add_up_to_the_frame() {
    let times = GpuTimes::from_stamps(&["a", "b", "a"], &[[10, 20], [14, 26], [26, 30]], 0.5).unwrap();
    assert_eq!((times.frame_ms, times.passes), (10.0, vec![("a", 7.0), ("b", 3.0)]));
    assert!(GpuTimes::from_stamps(&["a"], &[[0, 0]], 1.0).is_none());
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn an_adapter_that_lacks_something_gets_the_best_tier_that_does_without() {
    use tier::Shortfall::*;
    let picture = busy_picture();
    for (lack, best) in [(Samplers, Quality::Low), (FloatTargets, Quality::Low), (Compute, Quality::Medium)] {
        let mut bench = Bench::pretending(Quality::Ultra, true, |gpu| gpu.shortfall = Some(lack));
        assert_eq!([Quality::Ultra, best].map(|wanted| bench.gpu.tier_for(wanted)), [(best, Some(lack)), (best, None)]);
        let expected = Bench::new(best, true).pixels(&picture);
        assert!(bench.pixels(&picture) == expected && !bench.renderer.context.tier.uses_compute, "{lack}");
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_real_gpu_has_samplers_at_the_lowest_tier_and_gets_nearly_the_picture_of_one_without() {
    let [with, without] = [false, true].map(|rejects_samplers| {
        let quirks = quirks::Quirks { rejects_samplers, ..Default::default() };
        let mut bench = Bench::pretending(Quality::Low, true, |gpu| gpu.quirks = quirks);
        assert_eq!(bench.renderer.context.tier.has_samplers, !rejects_samplers);
        bench.pixels(&busy_picture())
    });
    // Only the faces of the four cubes are filtered differently.
    let changed = differing(&with, &without, 8);
    assert!((1..with.len() / 100).contains(&changed), "{changed}");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn each_tier_has_its_passes_and_one_draw_for_each_kind_of_thing() {
    let picture = busy_picture();
    let counted = QUALITIES.map(|quality| {
        let mut bench = Bench::new(quality, true);
        [(); 2].map(|()| bench.draw(&picture)).map(|counts| (counts.passes, counts.draws))
    });
    // A second frame of the same picture keeps the scenery's shadows and the volume.
    assert_eq!(counted, [[(14, 22), (1, 7)], [(17, 37), (16, 30)], [(22, 40), (19, 33)], [(22, 40), (19, 33)]]);
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_picture_without_scenery_waits_for_none_of_its_pipelines() {
    let built = QUALITIES.map(|quality| {
        let mut bench = Bench::new(quality, true);
        [Picture { scenery: Scenery::default(), ..busy_picture() }, busy_picture()].map(|picture| {
            bench.draw(&picture);
            bench.renderer.context.pipelines_built()
        })
    });
    assert_eq!(built, [[5, 18], [9, 24], [9, 36], [9, 36]]);
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_target_without_srgb_gets_nearly_the_same_picture() {
    let mut picture = busy_picture();
    picture.scenery.mood.tint *= 0.7;
    for quality in [Quality::Low, Quality::Medium] {
        let style = Style { format: wgpu::TextureFormat::Rgba8Unorm, quality, surface_detail: true };
        let plain = Bench::with(&Scene::new().art(), style, SIZE).pixels(&picture);
        // What is blended differs more, since such a target blends encoded values.
        let wrong = differing(&plain, &Bench::new(quality, true).pixels(&picture), 12);
        assert!(wrong < plain.len() / 25, "{quality:?}: {wrong}");
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn an_hdr_target_shows_lights_above_white_and_under_its_peak() {
    let style = Style { format: wgpu::TextureFormat::Rgba16Float, quality: Quality::Medium, surface_detail: true };
    let mut bench = Bench::with(&Scene::new().art(), style, SIZE);
    let mut brightest = |range, picture: &Picture| {
        bench.renderer.set_range(range);
        bench.draw(picture);
        let texture = bench.target.view.texture();
        let bytes = bench.read_back((8 * SIZE[0] * SIZE[1]) as usize, |encoder, buffer| {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(8 * SIZE[0]), ..Default::default() };
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                texture.size(),
            );
        });
        let half = bytes.as_chunks().0.iter().map(|&half| u16::from_le_bytes(half)).max().unwrap();
        f32::from_bits((u32::from(half) << 13) + (112 << 23))
    };
    let (picture, hdr) = (busy_picture(), HdrRange { white: 2.5, peak: 10.0 });
    assert_eq!(brightest(HdrRange::default(), &picture), 1.0);
    assert!((6.0..=10.0).contains(&brightest(hdr, &picture)));
    assert_eq!(brightest(hdr, &Picture { quads: picture.quads, ..Picture::default() }), 2.5);
}
