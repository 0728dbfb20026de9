use std::cell::Cell;

use glam::{Quat, Vec3};
use wgpu::naga;

use super::{adapters::*, recipes::*, *};
use crate::{
    app::staged::Showcase,
    picture::{Bitmap, Colour, Cube, KEY_LIGHT},
    scene::{Scene, Wall},
};

const SIZE: [u32; 2] = [320, 240];

#[test]
fn every_shader_translates_for_every_backend() {
    use naga::back::{glsl, hlsl, msl, pipeline_constants::process_overrides, spv};
    let mut entry_points = 0;
    for (source, is_on) in Shader::ALL.into_iter().flat_map(|shader| [(shader.source(), 0.0), (shader.source(), 1.0)]) {
        let module = naga::front::wgsl::parse_str(source).unwrap();
        let info = naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::empty())
            .validate(&module)
            .unwrap();
        let constants = module.overrides.iter().map(|(_, constant)| (constant.name.clone().unwrap(), is_on)).collect();
        for entry in &module.entry_points {
            let (module, info) =
                process_overrides(&module, &info, Some((entry.stage, &entry.name)), &constants).unwrap();
            let (metal, _) = msl::write_string(
                &module,
                &info,
                &msl::Options { lang_version: (2, 0), ..Default::default() },
                &Default::default(),
            )
            .unwrap();
            let (mut direct3d, mut opengl) = (String::new(), String::new());
            hlsl::Writer::new(&mut direct3d, &Default::default(), &Default::default())
                .write(&module, &info, None)
                .unwrap();
            let options = glsl::Options { version: glsl::Version::new_gles(300), ..Default::default() };
            let stage =
                glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
            glsl::Writer::new(&mut opengl, &module, &info, &options, &stage, Default::default())
                .unwrap()
                .write()
                .unwrap();
            assert!(metal.contains(&entry.name) && direct3d.contains(&entry.name) && opengl.contains("void main"));
            assert!(spv::write_vec(&module, &info, &Default::default(), None).unwrap().len() > 100);
            entry_points += 1;
        }
    }
    assert_eq!(entry_points, 2 * 13);
}

#[test]
fn the_shader_lights_from_where_shadows_are_cast() {
    assert!(
        Shader::Cube
            .source()
            .contains(&format!("KEY_DIRECTION = vec3f({}, {}, {})", KEY_LIGHT.x, KEY_LIGHT.y, KEY_LIGHT.z))
    );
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
fn a_gpu_is_known_by_its_device_file() {
    assert!(["dri", "nvidiactl", "dxg", "mali0"].into_iter().all(is_gpu_device));
    assert!(!["null", "nvme0n1", "disk", "pts"].into_iter().any(is_gpu_device));
}

struct Bench {
    gpu: Gpu,
    renderer: Renderer,
    target: Offscreen,
}

impl Bench {
    fn new(quality: Quality, surface_detail: bool) -> Self {
        let gpu = Gpu::offscreen(&Wanted::default()).unwrap();
        let style = Style { format: Offscreen::FORMAT, quality, surface_detail };
        Self {
            renderer: Renderer::new(&gpu, &Scene::new().art(), style, SIZE),
            target: Offscreen::new(&gpu, SIZE).unwrap(),
            gpu,
        }
    }

    fn draw(&mut self, picture: &Picture) -> FrameCounts {
        let counts = self.renderer.draw(&self.gpu, picture, &self.target.view, Measuring::default());
        self.gpu.wait(None).unwrap();
        counts
    }

    fn pixels(&self) -> Bitmap {
        self.target.read(&self.gpu).unwrap()
    }
}

fn showcase_at(ms: u64) -> Picture {
    let (mut scene, mut showcase) = (Scene::new(), Showcase::new());
    showcase.advance(ms);
    scene.build(&showcase.app, None, SIZE);
    scene.picture
}

/// The outline trick against plain ray casting, with cubes turned, overlapping on screen and level with the eye.
#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn cubes_look_as_if_ray_traced() {
    let mut picture =
        Picture { camera: Wall::new(12).camera(0, SIZE), background: Colour::BLACK, ..Picture::default() };
    let eye = picture.camera.eye.truncate();
    picture.cubes = vec![
        Cube::new(Vec3::new(0.0, eye.y, 0.0), 1.0, Colour::WHITE, 0),
        Cube::new(Vec3::new(2.0, eye.y, 0.5), 1.0, Colour::hex(0xff0000), 0),
        Cube::new(Vec3::new(0.0, -1.0, 1.0), 1.2, Colour::hex(0x00ff00), 0),
        Cube::new(Vec3::new(-1.0, -0.4, -1.5), 1.8, Colour::hex(0x0000ff), 0)
            .turned(Quat::from_scaled_axis(Vec3::new(0.5, 0.9, 0.3))),
    ];
    let mut bench = Bench::new(Quality::Low, false);
    bench.draw(&picture);

    let world_from_clip = picture.camera.clip_from_world.inverse();
    let traced = (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y))).map(|(x, y)| {
        let clip = Vec3::new((2 * x + 1) as f32 / SIZE[0] as f32 - 1.0, 1.0 - (2 * y + 1) as f32 / SIZE[1] as f32, 0.5);
        let ray = world_from_clip.project_point3(clip) - eye;
        let hits = picture.cubes.iter().filter_map(|cube| {
            let (rotation, half) = (cube.rotation.unpacked(), f32::from(cube.edge_thousandths) / 2000.0);
            let (from, along) = (rotation.inverse() * (eye - cube.centre), rotation.inverse() * ray);
            let [entries, exits] = [-half, half].map(|side| (side * along.signum() - from) / along);
            let normal = rotation * (-along.signum() * Vec3::AXES[entries.max_position()]);
            (entries.max_element() < exits.min_element()).then_some((entries.max_element(), normal, cube.colour))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map_or([0; 3], |(_, normal, colour)| {
            let light = 0.25 + 0.75 * normal.dot(Vec3::new(0.4, 0.7, 0.6).normalize()).max(0.0);
            [0, 1, 2].map(|channel| (f32::from(colour.0[channel]) * (1.055 * light.powf(1.0 / 2.4) - 0.055)) as u8)
        })
    });
    let (traced, drawn): (Vec<_>, _) = (traced.collect(), bench.pixels().bytes);
    let wrong =
        traced.iter().zip(drawn.chunks(3)).filter(|(a, b)| a.iter().zip(*b).any(|(a, &b)| a.abs_diff(b) > 3)).count();
    assert!(wrong < 30 && traced.iter().filter(|&&pixel| pixel != [0; 3]).count() > 10_000, "{wrong} pixels differ");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn each_tier_has_its_passes_and_one_draw_for_each_kind_of_thing() {
    let picture = showcase_at(400);
    for (quality, passes, draws) in [(Quality::Low, 2, 5), (Quality::Medium, 3, 6), (Quality::High, 7, 11)] {
        let counts = Bench::new(quality, true).draw(&picture);
        assert_eq!((counts.passes, counts.draws), (passes, draws));
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_frame_builds_only_the_pipelines_that_it_draws_with_and_the_rest_follow() {
    use Pipeline::*;
    let built =
        |bench: &Bench| Vec::from_iter(Pipeline::ALL.into_iter().filter(|&one| bench.renderer.pipelines.is_built(one)));
    let (mut bench, mut picture) = (Bench::new(Quality::Medium, true), showcase_at(400));
    picture.sheets.clear();
    picture.translucent_cubes.clear();
    bench.draw(&picture);
    assert_eq!(built(&bench), [Cubes, Backdrop, Overlay, Shadow]);
    bench.renderer.prepare_the_rest();
    assert_eq!(built(&bench), [Cubes, TranslucentCubes, Backdrop, Sheets, Overlay, Shadow]);
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_target_without_srgb_gets_nearly_the_same_picture() {
    let (picture, mut bench) = (showcase_at(1900), Bench::new(Quality::Low, true));
    bench.draw(&picture);
    let expected = bench.pixels().bytes;
    let (format, usage) = (wgpu::TextureFormat::Rgba8Unorm, bench.target.view.texture().usage());
    bench.target.view = bench
        .gpu
        .device
        .create_texture(&targets::texture_descriptor("plain", SIZE, format, usage))
        .create_view(&Default::default());
    bench.renderer = Renderer::new(&bench.gpu, &Scene::new().art(), Style { format, ..bench.renderer.style() }, SIZE);
    bench.draw(&picture);
    let difference: usize = expected.iter().zip(bench.pixels().bytes).map(|(a, b)| usize::from(a.abs_diff(b))).sum();
    assert!(difference < 4 * expected.len(), "{difference}");
}

thread_local! {
    static CREATED: Cell<usize> = const { Cell::new(0) };
}

/// wgpu logs every call that creates something.
struct Creations;

impl log::Log for Creations {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        let message = record.args().to_string();
        let creates = message.contains("::create_") && !message.contains("command_encoder")
            || message.starts_with("Queue::write_");
        CREATED.set(CREATED.get() + usize::from(creates));
    }

    fn flush(&self) {}
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn an_hour_of_frames_creates_no_gpu_object_and_keeps_gpu_memory_flat() {
    log::set_logger(&Creations).unwrap();
    log::set_max_level(log::LevelFilter::Trace);
    let mut bench = Bench::new(Quality::High, true);
    let (mut scene, mut tester) =
        (Scene::new(), crate::app::tests::Tester::playing(crate::game::Mode::Zen { gravity: 3 }));
    (0..3).for_each(|_| _ = bench.draw(&showcase_at(400)));
    assert!(CREATED.take() > 20, "creating is no longer logged, so this test sees nothing");
    let memory = |gpu: &Gpu| gpu.device.generate_allocator_report().map(|report| report.total_allocated_bytes);
    let before = memory(&bench.gpu);
    for _ in 0..60 {
        tester.wait(60_000).app.take_effects();
        scene.build(&tester.app, None, SIZE);
        bench.draw(&scene.picture);
    }
    log::set_max_level(log::LevelFilter::Off);
    assert_eq!((CREATED.take(), memory(&bench.gpu)), (0, before));
}
