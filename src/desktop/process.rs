//! Running another program so that it cannot outlive us, nor can anything that it starts.

mod group;
mod supervisor;

use std::{
    io::{self, Read},
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::Mutex,
};

use group::ProcessGroup;
pub use supervisor::{NoAnswer, Supervisor};

use super::waiting::lock;
use crate::text::{Line, Lines};

pub struct Process(Mutex<(Child, ProcessGroup)>);

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, group) = ProcessGroup::spawn(command)?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.expect("all three are piped");
        Ok((Self(Mutex::new((child, group))), input, output, errors))
    }

    /// Ends it and all that it started, without waiting.
    pub fn kill(&self) {
        let (child, group) = &mut *lock(&self.0);
        group.kill();
        // This fails only if it has ended already.
        let _ = child.kill();
    }

    /// `None` while it runs.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        lock(&self.0).0.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = lock(&self.0).0.wait();
    }
}

/// The lines that come through a pipe until it closes, but for those that are blank or too long.
pub fn lines(pipe: impl Read, max_bytes: usize) -> impl Iterator<Item = String> {
    Lines::new(pipe, max_bytes).map_while(Result::ok).filter_map(|line| match line {
        Line::Text(text) if !text.is_empty() => Some(text),
        _ => None,
    })
}
