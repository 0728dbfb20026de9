//! One frame's work, as a plain function of the messages and the time. Tests drive it with a made-up clock.

#[cfg(test)]
mod tests;

use super::inbox::{Message, Stamped};
use crate::{
    profile::settings::View,
    ui::{
        App, Event, Target,
        jobs::{Answer, Job, JobSlot, Ticketed},
        scene::Scene,
        statistics::Statistics,
    },
};

/// Waking later than this after a deadline means that the machine slept or hung, and the player saw none of it.
const OVERSLEPT_MS: u64 = 1000;
/// How many frames after a heavy one may be late without pausing the game. It can hold up the next two.
const FRAMES_EXCUSED: u8 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Loose,
    /// The button went down on this.
    On(Target),
    Scenery,
}

pub struct FrameDriver {
    pub app: App,
    pub scene: Scene,
    pub statistics: Statistics,
    /// When the next frame is due even if no message comes.
    pub deadline_ms: Option<u64>,
    size: [u32; 2],
    pointer: [f32; 2],
    grip: Grip,
    /// The stage's cubes, the size and the view. A change to any has the stage uploaded or drawn afresh.
    stage_shown: Option<(u32, [u32; 2], View)>,
    stage_job: JobSlot,
    excused_frames: u8,
}

impl FrameDriver {
    pub fn new(app: App, scene: Scene) -> Self {
        let statistics = Statistics::new();
        Self {
            app,
            scene,
            statistics,
            deadline_ms: Some(0),
            size: [1, 1],
            pointer: [-1.0; 2],
            grip: Grip::Loose,
            stage_shown: None,
            stage_job: JobSlot::default(),
            excused_frames: 0,
        }
    }

    /// Applies a message at its own time. Those about the window rather than the game are handed back.
    pub fn receive(&mut self, (stamp, message): Stamped) -> Option<Message> {
        let event = match message {
            Message::App(Event::Done(Ticketed { value: Answer::Stage(stage), .. })) => {
                self.scene.stages.add(*stage);
                return None;
            }
            Message::App(event) => event,
            Message::PointerMoved(to) => self.move_pointer(to)?,
            Message::PointerButton { down } => self.press_pointer(down)?,
            other => return Some(other),
        };
        let at_ms = stamp.as_millis() as u64;
        self.forgive_oversleeping(at_ms);
        self.app.handle(at_ms, event);
        None
    }

    /// Runs the app up to `now_ms`, and builds its picture unless there is nowhere to show one.
    pub fn finish_frame(&mut self, now_ms: u64, size: Option<[u32; 2]>) {
        self.forgive_oversleeping(now_ms);
        self.app.advance(now_ms);
        self.size = size.unwrap_or(self.size);
        let redraw_ms = size.and_then(|size| self.scene.build(&self.app, Some(&self.statistics), size));
        self.deadline_ms = [redraw_ms, self.app.deadline_ms()].into_iter().flatten().min();
        if let Some(blueprint) = self.scene.stages.take_wanted() {
            self.app.start_job(&mut self.stage_job, Job::Stage(blueprint));
        }

        let cubes =
            self.scene.picture.scenery.still.iter().map(|placed| placed.model.cubes()).reduce(u32::wrapping_add);
        let shown = cubes.map(|cubes| (cubes, self.size, self.app.shared.settings.video.camera));
        let is_heavy = std::mem::replace(&mut self.stage_shown, shown) != shown;
        self.excused_frames = if is_heavy { FRAMES_EXCUSED } else { self.excused_frames.saturating_sub(1) };
    }

    /// A new display has to upload and draw the stage afresh, so its first frames are heavy ones.
    pub fn forget_stage(&mut self) {
        self.stage_shown = None;
    }

    fn forgive_oversleeping(&mut self, now_ms: u64) {
        if let Some(deadline_ms) = self.deadline_ms.take_if(|deadline_ms| now_ms > *deadline_ms + OVERSLEPT_MS) {
            // A menu has nothing to catch up on, and a slow frame there must not cancel what is being typed.
            // Nor must a game pause itself whenever a slow adapter takes its time over a new stage.
            if self.app.is_running() && self.excused_frames == 0 {
                self.app.handle(deadline_ms, Event::Interrupted);
            }
            self.app.skip_to(now_ms);
        }
    }

    fn move_pointer(&mut self, to: [f32; 2]) -> Option<Event> {
        let from = std::mem::replace(&mut self.pointer, to);
        match self.grip {
            // A window that opens under a resting pointer reports it once. That must not move the selection.
            Grip::Loose if from[0] < 0.0 || from == to => None,
            Grip::Loose => Some(Event::Hover(self.scene.target_at(to))),
            Grip::On(target) => self.scene.dragged(target, to).map(|target| match target {
                Target::Cell(cell) => Event::Sweep(cell),
                _ => Event::Click(target),
            }),
            Grip::Scenery => Some(Event::Drag(Some([0, 1].map(|axis| (to[axis] - from[axis]) / self.size[1] as f32)))),
        }
    }

    fn press_pointer(&mut self, down: bool) -> Option<Event> {
        if !down {
            return (std::mem::replace(&mut self.grip, Grip::Loose) == Grip::Scenery).then_some(Event::Drag(None));
        }
        // An earlier message of this batch may have changed the screen.
        self.scene.build(&self.app, None, self.size);
        let target = self.scene.target_at(self.pointer);
        self.grip = target.map_or(Grip::Scenery, Grip::On);
        target.map(Event::Click)
    }
}
