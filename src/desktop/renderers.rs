//! The renderer that draws a window, and the one that is being built to take over from it.
//!
//! Compiling pipelines and building a stage take seconds, so they are done on other threads while frames go on.

#[cfg(test)]
mod tests;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    thread::{self, JoinHandle},
};

use super::{
    inbox::{Inbox, Message},
    quality::Level,
};
use crate::{
    render::{
        Gpu, Quality, Renderer, Style,
        picture::{Art, Model},
    },
    ui::scene::Scene,
    world::stage::{Blueprint, BuiltStage},
};

/// The next tier does not fit in video memory beside this one.
#[derive(Debug, PartialEq, Eq)]
pub struct NoRoom;

pub struct Renderers {
    gpu: Gpu,
    pub current: Option<Renderer>,
    /// The scenery's render scale. A new renderer begins at it, since there may be no memory for the full one.
    pub scale: f32,
    next: Option<(Quality, Task<Successor>)>,
    /// Builds the pipelines that the current one's first frame did without.
    compiling: Option<Task<()>>,
}

struct Successor {
    /// `None` if it must be built on the game thread.
    renderer: Result<Option<Renderer>, NoRoom>,
    stage: Option<BuiltStage>,
}

impl Renderers {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), current: None, scale: 1.0, next: None, compiling: None }
    }

    pub fn tier(&self) -> Option<Quality> {
        self.current.as_ref().map(|renderer| renderer.style().quality)
    }

    pub fn is_changing_tier(&self) -> bool {
        self.next.is_some()
    }

    /// While this lasts, a picture with scenery would wait for its pipelines.
    pub fn is_compiling(&mut self) -> bool {
        self.compiling.take_if(|task| task.outcome.try_recv().is_ok());
        self.compiling.is_some()
    }

    /// Builds one here and now if the current one is for another style. Only then is `art` asked for.
    pub fn for_style(&mut self, style: Style, size: [u32; 2], art: impl FnOnce() -> Art) -> &mut Renderer {
        if self.current.as_ref().is_some_and(|renderer| renderer.style() != style) {
            // The successor is for the old style. Waiting for its thread would freeze the game, so it is collected later.
            self.next.iter().for_each(|(_, task)| task.is_cancelled.store(true, Relaxed));
            self.drop_current();
        }
        let renderer = self.current.get_or_insert_with(|| Renderer::scaled(&self.gpu, &art(), style, size, self.scale));
        renderer.set_scale(self.scale);
        renderer
    }

    /// Gives all the video memory back, and so waits for the threads that hold some.
    pub fn release(&mut self) {
        (self.next, self.compiling) = (None, None);
        self.drop_current();
    }

    fn drop_current(&mut self) {
        self.current = None;
        // What a frame in flight uses is freed only once it is done. A fault stays, and the next frame finds it.
        let _ = self.gpu.wait(None);
    }

    /// Call it between frames. It takes time only where nothing can be compiled in the background.
    pub fn prepare_the_rest(&mut self, inbox: &Arc<Inbox>) {
        let (false, Some(renderer)) = (self.is_compiling(), &mut self.current) else { return };
        let builds = if self.gpu.compiles_in_background() { renderer.take_pipeline_builds() } else { Vec::new() };
        if builds.is_empty() {
            return renderer.prepare_for_play();
        }
        self.compiling = Task::start(inbox, move |_| {
            // If there is no thread to be had, the first draw builds it.
            thread::scope(|scope| {
                builds.into_iter().for_each(|build| _ = thread::Builder::new().spawn_scoped(scope, build))
            });
        });
    }

    /// Works towards drawing at the tier of `level`, which is so once [`Self::tier`] says so or there is no renderer. Call it
    /// before the picture is built, since the renderer and the stage change together.
    ///
    /// If there is no room for both tiers, a change that `is_optional` fails, and any other gives up the old one first.
    pub fn change_tier(
        &mut self,
        level: Level,
        is_optional: bool,
        scene: &mut Scene,
        size: [u32; 2],
        inbox: &Arc<Inbox>,
    ) -> Result<(), NoRoom> {
        let wanted = level.tier;
        if let Some((tier, task)) = &self.next {
            let is_unwanted = task.is_cancelled.fetch_or(*tier != wanted, Relaxed) || *tier != wanted;
            let Ok(Successor { renderer, stage }) = task.outcome.try_recv() else { return Ok(()) };
            self.next = None;
            if !is_unwanted {
                match renderer {
                    Ok(renderer) => self.current = renderer,
                    Err(NoRoom) if is_optional => return Err(NoRoom),
                    Err(NoRoom) => self.release(),
                }
                stage.into_iter().for_each(|stage| scene.stages.add(stage));
                return Ok(());
            }
        }
        let Some(style) = self.current.as_ref().map(Renderer::style).filter(|style| style.quality != wanted) else {
            return Ok(());
        };
        let scenery = &scene.picture.scenery;
        let order = Order {
            gpu: self.gpu.clone(),
            art: scene.art(),
            style: Style { quality: wanted, ..style },
            size,
            scale: level.scale(),
            blueprint: scene.stages.blueprint_at(wanted),
            shown: scenery.still.iter().chain(&scenery.moving).map(|placed| Arc::clone(&placed.model)).collect(),
            shaft: scene.stages.shaft_models().to_vec(),
        };
        match Task::start(inbox, move |is_cancelled| order.build(is_cancelled)) {
            Some(task) => self.next = Some((wanted, task)),
            None => self.release(),
        }
        Ok(())
    }
}

/// All that a successor is built from.
struct Order {
    gpu: Gpu,
    art: Art,
    style: Style,
    size: [u32; 2],
    scale: f32,
    /// `None` if the stage is the same at the new tier. It then goes on with the models that are `shown`.
    blueprint: Option<Blueprint>,
    shown: Vec<Arc<Model>>,
    shaft: Vec<Arc<Model>>,
}

impl Order {
    fn build(self, is_cancelled: &AtomicBool) -> Successor {
        let stage = self.blueprint.map(Blueprint::build);
        if !self.gpu.compiles_in_background() || is_cancelled.load(Relaxed) {
            return Successor { renderer: Ok(None), stage };
        }
        let renderer = self.gpu.attempt(|| {
            let mut renderer = Renderer::scaled(&self.gpu, &self.art, self.style, self.size, self.scale);
            // One at a time, which leaves the other cores to the game.
            let builds = renderer.take_pipeline_builds().into_iter();
            builds.take_while(|_| !is_cancelled.load(Relaxed)).for_each(|build| build());
            renderer.preload(stage.as_ref().map_or(&self.shown[..], BuiltStage::models));
            renderer.preload(&self.shaft);
            renderer
        });
        Successor { renderer: renderer.map(Some).ok_or(NoRoom), stage }
    }
}

/// Work on a thread of its own, which asks for a frame when it is done.
struct Task<T> {
    outcome: mpsc::Receiver<T>,
    is_cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Task<T> {
    fn start(inbox: &Arc<Inbox>, work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Option<Self> {
        let (sender, outcome) = mpsc::channel();
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let (flag, inbox) = (Arc::clone(&is_cancelled), Arc::clone(inbox));
        let run = move || {
            let _ = sender.send(work(&flag));
            inbox.post(Message::Redraw);
        };
        let thread = thread::Builder::new().name("renderer".into()).spawn(run).ok()?;
        Some(Self { outcome, is_cancelled, thread: Some(thread) })
    }
}

/// No thread may still be inside the driver when the device is closed.
impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}
