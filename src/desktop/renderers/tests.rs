use std::time::Duration;

use super::*;
use crate::{
    profile::modes::Mode,
    render::{AdapterChoice, Measuring, Offscreen},
    ui::{
        App,
        headless::{self, Shot},
    },
};

const SIZE: [u32; 2] = [96, 54];

/// A game thread without a window.
struct Rig {
    gpu: Gpu,
    renderers: Renderers,
    app: App,
    scene: Scene,
    target: Offscreen,
    inbox: Arc<Inbox>,
}

impl Rig {
    /// On an adapter that is made out to be hardware.
    fn new() -> Self {
        let mut gpu = Gpu::offscreen(&AdapterChoice::default()).unwrap();
        gpu.pretend_to_be_hardware();
        let mut app = headless::app(Default::default(), Default::default(), 1);
        app.go_to_shot(Shot::Game, Mode::sprint(20), None).unwrap();
        let (renderers, target) = (Renderers::new(&gpu), Offscreen::new(&gpu, SIZE).unwrap());
        Self { gpu, renderers, app, scene: Scene::new(), target, inbox: Arc::new(Inbox::new()) }
    }

    fn with_stage_at(tier: Quality) -> Self {
        let mut rig = Self::new();
        rig.scene.stages.build_and_wait(tier);
        rig.draw(tier);
        rig
    }

    /// Returns the scenery's cubes.
    fn draw(&mut self, quality: Quality) -> u64 {
        self.scene.build(&self.app, None, SIZE);
        let style = Style { format: Offscreen::FORMAT, quality, surface_detail: true };
        let renderer = self.renderers.for_style(style, SIZE, || self.scene.art());
        renderer.draw(&self.scene.picture, &self.target.view, Measuring::default());
        self.gpu.wait(None).unwrap();
        self.scene.picture.scenery.cube_count()
    }

    fn change_tier(&mut self, wanted: Quality, size: [u32; 2]) -> Result<(), NoRoom> {
        self.renderers.change_tier(Level::full(wanted), true, &mut self.scene, size, &self.inbox)
    }

    fn wait_for_thread(&self) {
        self.inbox.wait(None, |message| matches!(message, Message::Redraw));
        self.inbox.take(&mut Vec::new());
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn the_old_tier_draws_its_stage_until_the_new_one_has_everything() {
    let mut rig = Rig::with_stage_at(Quality::Low);
    let old_cubes = rig.scene.picture.scenery.cube_count();
    rig.change_tier(Quality::Medium, SIZE).unwrap();
    assert_eq!((rig.renderers.tier(), rig.draw(Quality::Low)), (Some(Quality::Low), old_cubes));

    rig.wait_for_thread();
    rig.change_tier(Quality::Medium, SIZE).unwrap();
    let renderer = rig.renderers.current.as_ref().unwrap();
    assert_eq!((renderer.style().quality, renderer.take_pipeline_builds().len()), (Quality::Medium, 0));
    let preloaded = renderer.models_uploaded();
    rig.scene.stages.build_in_background(Quality::Medium);
    assert!(rig.draw(Quality::Medium) > old_cubes);
    assert_eq!(rig.renderers.current.as_ref().unwrap().models_uploaded(), preloaded);
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_tier_that_is_no_longer_wanted_or_cannot_be_made_leaves_the_old_one_drawing() {
    let mut rig = Rig::with_stage_at(Quality::Low);
    rig.change_tier(Quality::Medium, SIZE).unwrap();
    rig.change_tier(Quality::Low, SIZE).unwrap();
    rig.wait_for_thread();
    rig.change_tier(Quality::Low, SIZE).unwrap();
    assert_eq!((rig.renderers.tier(), rig.renderers.is_changing_tier()), (Some(Quality::Low), false));

    rig.change_tier(Quality::Medium, [rig.gpu.max_side() + 1, 1]).unwrap();
    rig.wait_for_thread();
    assert_eq!(rig.change_tier(Quality::Medium, SIZE), Err(NoRoom));
    assert_eq!((rig.renderers.tier(), rig.gpu.fault()), (Some(Quality::Low), None));

    rig.change_tier(Quality::Medium, [rig.gpu.max_side() + 1, 1]).unwrap();
    rig.wait_for_thread();
    rig.renderers.change_tier(Level::full(Quality::Medium), false, &mut rig.scene, SIZE, &rig.inbox).unwrap();
    assert_eq!(rig.renderers.tier(), None, "a change that must be made gives up the old tier");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn the_pipelines_that_the_first_frame_did_without_are_built_behind_the_next() {
    let mut rig = Rig::new();
    rig.draw(Quality::Low);
    rig.renderers.prepare_the_rest(&rig.inbox);
    assert!(rig.renderers.is_compiling());
    rig.draw(Quality::Low);
    rig.wait_for_thread();
    // A still screen gets only the one frame that the thread asks for, and that must start the stage.
    assert!(!rig.renderers.is_compiling());
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_new_tier_is_tried_at_its_own_scale() {
    let mut rig = Rig::new();
    rig.draw(Quality::Low);
    let wanted = Level { tier: Quality::Medium, percent: 50 };
    rig.renderers.change_tier(wanted, true, &mut rig.scene, SIZE, &rig.inbox).unwrap();
    rig.wait_for_thread();
    rig.renderers.change_tier(wanted, true, &mut rig.scene, SIZE, &rig.inbox).unwrap();
    assert_eq!((rig.renderers.tier(), rig.renderers.current.unwrap().scale()), (Some(Quality::Medium), 0.5));
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_new_format_calls_a_change_of_tier_off_without_waiting_for_it() {
    let mut rig = Rig::new();
    rig.draw(Quality::Low);
    let (let_finish, held) = mpsc::channel();
    let builder = Task::start(&rig.inbox, move |_| {
        let _ = held.recv_timeout(Duration::from_secs(30));
        Successor { renderer: Ok(None), stage: None }
    });
    rig.renderers.next = builder.map(|task| (Quality::Medium, task));
    let hdr = Style { format: wgpu::TextureFormat::Rgba16Float, quality: Quality::Low, surface_detail: true };
    rig.renderers.for_style(hdr, SIZE, || rig.scene.art());
    assert!(let_finish.send(()).is_ok(), "the game thread waited for the builder");

    rig.wait_for_thread();
    rig.change_tier(Quality::Medium, SIZE).unwrap();
    assert_eq!((rig.renderers.tier(), rig.renderers.is_changing_tier()), (Some(Quality::Low), true));
}
