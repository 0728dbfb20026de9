//! What makes the system end a child and its descendants when we end, even if we are killed and run no more code.

pub use system::ProcessGroup;

#[cfg(unix)]
mod system {
    use std::{
        io,
        os::unix::process::CommandExt,
        process::{Child, Command, Stdio},
    };

    use rustix::process::{Pid, Signal, kill_process_group};

    /// A watchdog that leads the child's process group. It waits on a pipe that only we hold open, and kills the
    /// group when that closes. It is given nothing of the child's command.
    pub struct ProcessGroup(Option<Child>);

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let mut watchdog = Command::new("/bin/sh");
            watchdog.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).env_clear().process_group(0);
            let group = Self(watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok());
            // Without a watchdog the child stays in our own group, where Ctrl-C reaches it.
            if let Some(watchdog) = &group.0 {
                command.process_group(Pid::from_child(watchdog).as_raw_nonzero().get());
            }
            Ok((command.spawn()?, group))
        }

        pub fn kill(&mut self) {
            // The watchdog is not reaped before `drop`, so the group's number cannot have passed to anyone else.
            if let Some(watchdog) = &self.0 {
                let _ = kill_process_group(Pid::from_child(watchdog), Signal::KILL);
            }
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            self.kill();
            if let Some(watchdog) = &mut self.0 {
                let _ = watchdog.wait();
            }
        }
    }
}

#[cfg(windows)]
mod system {
    use std::{
        io,
        os::windows::{
            io::{AsRawHandle, FromRawHandle, OwnedHandle},
            process::CommandExt,
        },
        process::{Child, Command},
        ptr,
    };

    use windows_sys::Win32::System::{
        JobObjects::{
            AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
            JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
        },
        Threading::CREATE_NO_WINDOW,
    };

    /// The only handle to a job object, whose processes the system ends when the handle closes.
    pub struct ProcessGroup(Option<OwnedHandle>);

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
            let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
            limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
            // SAFETY: the null pointers ask for defaults, `limits` has the size given, the child's handle is open,
            // and nobody else owns the new job's handle.
            let job = unsafe {
                let job = CreateJobObjectW(ptr::null(), ptr::null());
                (!job.is_null()).then(|| {
                    let size = size_of_val(&limits) as u32;
                    SetInformationJobObject(
                        job,
                        JobObjectExtendedLimitInformation,
                        ptr::from_ref(&limits).cast(),
                        size,
                    );
                    AssignProcessToJobObject(job, child.as_raw_handle());
                    OwnedHandle::from_raw_handle(job)
                })
            };
            Ok((child, Self(job)))
        }

        pub fn kill(&mut self) {
            drop(self.0.take());
        }
    }
}
