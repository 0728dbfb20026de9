//! Sound output. A thread of its own finds the device, feeds it, and finds it again when it goes away.

mod feed;
#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(target_os = "linux")]
mod pulse;

use std::sync::mpsc;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use feed::{Feed, Orders};
#[cfg(not(target_os = "linux"))]
use portable::Output;
#[cfg(target_os = "linux")]
use pulse::Output;

use crate::audio::{Mix, Sound, Tune};

/// The least time between attempts to open the device.
const RETRY_INTERVAL: Duration = Duration::from_millis(200);
const DESCRIBE_TIMEOUT: Duration = Duration::from_secs(1);

/// The game's handle on sound. No method waits, and dropping it ends the thread.
pub struct Speaker {
    orders: Orders,
    thread: Option<Thread>,
}

impl Speaker {
    pub fn start() -> Self {
        Self::start_on(Output::system())
    }

    fn start_on(output: Output) -> Self {
        let (orders, pending) = feed::channel();
        let spawned = thread::Builder::new().name("sound".into()).spawn(move || serve(&output, Feed::new(pending)));
        let thread = spawned.inspect_err(|error| log::warn!("no sound: cannot start its thread: {error}")).ok();
        Self { orders, thread: thread.map(|handle| handle.thread().clone()) }
    }

    pub fn play(&self, sound: Sound) {
        if self.orders.play(sound, Instant::now()) {
            self.wake();
        }
    }

    pub fn set_tune(&self, tune: Tune) {
        self.orders.set_tune(tune);
    }

    pub fn set_mix(&self, mix: Mix) {
        if self.orders.set_mix(mix) {
            self.wake();
        }
    }

    fn wake(&self) {
        if let Some(thread) = &self.thread {
            thread.unpark();
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.orders.close();
        self.wake();
    }
}

fn serve(output: &Output, mut feed: Feed) {
    let mut last_problem = String::new();
    while feed.wait_for_sound() {
        let attempted = Instant::now();
        if let Err(problem) = output.play(&mut feed).map_err(|error| error.to_string())
            && problem != last_problem
        {
            log::info!("no sound: {problem}");
            last_problem = problem;
        }
        feed.interrupt();
        thread::sleep(RETRY_INTERVAL.saturating_sub(attempted.elapsed()));
    }
}

/// One line naming the device and its buffer, or saying why there is no sound.
pub fn describe() -> String {
    describe_output(Output::system())
}

fn describe_output(output: Output) -> String {
    let (sender, receiver) = mpsc::channel();
    // On a thread, because no backend puts a time limit on every step. If none starts, the sender is dropped.
    let _ = thread::Builder::new().spawn(move || sender.send(output.describe()));
    crate::text::one_line(&match receiver.recv_timeout(DESCRIBE_TIMEOUT) {
        Ok(answer) => answer.unwrap_or_else(|error| format!("none ({error})")),
        Err(_) => "none (the device did not answer)".into(),
    })
}
