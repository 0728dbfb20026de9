use crate::{
    allocations,
    profile::modes::Mode,
    render::{AdapterChoice, Gpu, Measuring, Offscreen, Quality, Renderer, Style},
    ui::{
        headless::{self, Shot},
        scene::Scene,
    },
};

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn walking_every_screen_again_and_again_takes_no_more_memory() {
    let apps = Shot::NAMED.map(|(_, shot)| {
        let mut app = headless::app(Default::default(), Default::default(), 1);
        app.go_to_shot(shot, Mode::sprint(20), None).unwrap();
        app
    });
    let (gpu, mut scene) = (Gpu::offscreen(&AdapterChoice::default()).unwrap(), Scene::new());
    scene.stages.build_and_wait(Quality::Low);
    let style = Style { format: Offscreen::FORMAT, quality: Quality::Low, surface_detail: true };
    let mut renderer = Renderer::new(&gpu, &scene.art(), style, [1, 1]);
    let after_laps = [[240, 180], [180, 240], [240, 180], [180, 240], [240, 180]].map(|size| {
        let target = Offscreen::new(&gpu, size).unwrap();
        for app in &apps {
            scene.build(app, None, size);
            renderer.draw(&scene.picture, &target.view, Measuring::default());
            gpu.wait(None).unwrap();
        }
        allocations::resident_mib()
    });
    assert!(after_laps[4] < after_laps[1] + 20, "{after_laps:?} MiB");
}
