//! Times frames during play. Each time is read some frames later, when the GPU has finished, so nothing waits.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use arrayvec::ArrayVec;

use super::{GpuTimer, MAX_PASSES, pass_ticks};
use crate::render::Gpu;

/// How many frames can be on their way. While all are, further frames go untimed.
const SLOTS: usize = 4;

pub struct FrameTimer {
    slots: ArrayVec<Slot, SLOTS>,
}

struct Slot {
    timer: GpuTimer,
    step: Step,
    /// Set by wgpu, during a later submission, when the step is over.
    is_done: Arc<AtomicBool>,
    is_wanted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Free,
    Drawing,
    Copying,
}

impl FrameTimer {
    /// `None` if the adapter has no timestamp queries.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let slot = |timer| Slot { timer, step: Step::Free, is_done: Arc::default(), is_wanted: false };
        Some(Self { slots: (0..SLOTS).map(|_| GpuTimer::new(gpu).map(slot)).collect::<Option<_>>()? })
    }

    /// The timer to draw the next frame with.
    pub fn free(&self) -> Option<&GpuTimer> {
        self.slots.iter().find(|slot| slot.step == Step::Free).map(|slot| &slot.timer)
    }

    /// Call it after a frame. Returns how long the GPU worked on an earlier one, if that has just come in.
    pub fn advance(&mut self, gpu: &Gpu) -> Option<Duration> {
        self.slots.iter_mut().fold(None, |time, slot| slot.advance(gpu).or(time))
    }

    /// Drops the times of all frames so far.
    pub fn forget(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.is_wanted = false);
    }
}

impl Slot {
    fn advance(&mut self, gpu: &Gpu) -> Option<Duration> {
        let is_done = self.is_done.swap(false, Ordering::Acquire);
        match self.step {
            Step::Free if !self.timer.passes.borrow().is_empty() => {
                gpu.queue.on_submitted_work_done(self.signal());
                (self.step, self.is_wanted) = (Step::Drawing, true);
            }
            Step::Drawing if is_done => {
                self.timer.resolve(gpu);
                let signal = self.signal();
                self.timer.readback.map_async(wgpu::MapMode::Read, .., move |_| signal());
                self.step = Step::Copying;
            }
            Step::Copying if is_done => {
                let ticks = self.read_ticks().filter(|_| self.is_wanted);
                self.timer.readback.unmap();
                self.timer.begin_frame();
                self.step = Step::Free;
                let tick_ns = f64::from(gpu.queue.get_timestamp_period());
                return ticks.map(|ticks| Duration::from_nanos((ticks as f64 * tick_ns) as u64));
            }
            _ => {}
        }
        None
    }

    fn signal(&self) -> impl FnOnce() + Send + use<> {
        let is_done = Arc::clone(&self.is_done);
        move || is_done.store(true, Ordering::Release)
    }

    fn read_ticks(&self) -> Option<u64> {
        let bytes = self.timer.readback.get_mapped_range(..).ok()?;
        let pairs = bytes.chunks_exact(size_of::<[u64; 2]>()).take(self.timer.passes.borrow().len());
        let stamps: ArrayVec<[u64; 2], MAX_PASSES> = pairs.map(bytemuck::pod_read_unaligned).collect();
        working_ticks(&stamps)
    }
}

/// With the copies between the passes, but not the gap before the last, where a GPU may be waiting for the display.
fn working_ticks(stamps: &[[u64; 2]]) -> Option<u64> {
    let last = pass_ticks(stamps)?.last()?;
    let earlier_end = stamps[..stamps.len() - 1].iter().map(|&[_, end]| end).max();
    Some(last + earlier_end.map_or(0, |end| end.saturating_sub(stamps[0][0])))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        allocations,
        render::{AdapterChoice, Measuring, Offscreen, Quality, Renderer, Style, picture::Picture},
        ui::scene::Scene,
    };

    #[test]
    fn copies_between_passes_count_and_a_wait_for_the_display_does_not() {
        assert_eq!(working_ticks(&[[10, 20], [25, 30], [100, 107]]), Some(27));
        assert_eq!(working_ticks(&[[100, 107]]), Some(7));
    }

    #[test]
    #[ignore = "needs a graphics adapter: run scripts/test"]
    fn times_come_in_late_leave_the_heap_as_it_was_and_can_be_forgotten() {
        let gpu = Gpu::offscreen(&AdapterChoice::default()).unwrap();
        let style = Style { format: Offscreen::FORMAT, quality: Quality::Low, surface_detail: true };
        let mut renderer = Renderer::new(&gpu, &Scene::new().art(), style, [64, 48]);
        let (target, picture) = (Offscreen::new(&gpu, [64, 48]).unwrap(), Picture::default());
        let mut frame = |timer: &mut FrameTimer| {
            renderer.draw(&picture, &target.view, Measuring { timer: timer.free(), ..Measuring::default() });
            let time = timer.advance(&gpu);
            gpu.wait(None).unwrap();
            time.is_some_and(|time| time > Duration::ZERO && time < Duration::from_secs(10))
        };
        let timer = &mut FrameTimer::new(&gpu).unwrap();
        assert_eq!([(); 4].map(|()| frame(timer)), [false, false, true, true]);
        let heap = [(); 8].map(|()| {
            assert!((0..120).all(|_| frame(timer)));
            allocations::live_bytes()
        });
        assert!(heap[7] - heap[0] < 800, "{heap:?}");
        timer.forget();
        assert_eq!([(); 3].map(|()| frame(timer)), [false, false, true]);
    }
}
