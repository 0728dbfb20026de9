//! What makes the system end a child and its descendants when we end, even if we are killed and run no more code.

pub use system::Leash;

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
    pub struct Leash(Option<Child>);

    impl Leash {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let mut watchdog = Command::new("/bin/sh");
            watchdog.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).env_clear().process_group(0);
            let leash = Self(watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok());
            // Without a watchdog the child stays in our own group, where Ctrl-C reaches it.
            if let Some(watchdog) = &leash.0 {
                command.process_group(Pid::from_child(watchdog).as_raw_nonzero().get());
            }
            Ok((command.spawn()?, leash))
        }

        pub fn pull(&mut self) {
            // The watchdog is not reaped before `drop`, so the group's number cannot have passed to anyone else.
            if let Some(watchdog) = &self.0 {
                let _ = kill_process_group(Pid::from_child(watchdog), Signal::KILL);
            }
        }
    }

    impl Drop for Leash {
        fn drop(&mut self) {
            self.pull();
            if let Some(watchdog) = &mut self.0 {
                let _ = watchdog.wait();
            }
        }
    }
}

#[cfg(windows)]
mod system {
    use std::{
        ffi::c_void,
        io,
        os::windows::{
            io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle},
            process::CommandExt,
        },
        process::{Child, Command},
        ptr,
    };

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE: u32 = 0x2000;
    const JOB_OBJECT_EXTENDED_LIMIT_INFORMATION: i32 = 9;

    /// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`, of which only the flags are used.
    #[derive(Default)]
    #[repr(C)]
    struct Limits {
        time_limits: [i64; 2],
        flags: u32,
        working_set_sizes: [usize; 2],
        active_processes: u32,
        affinity: usize,
        classes: [u32; 2],
        io_counters: [u64; 6],
        memory_sizes: [usize; 4],
    }

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn CreateJobObjectW(attributes: *const c_void, name: *const u16) -> RawHandle;
        fn SetInformationJobObject(job: RawHandle, class: i32, information: *const c_void, bytes: u32) -> i32;
        fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
    }

    /// The only handle to a job object, whose processes the system ends when the handle closes.
    pub struct Leash(Option<OwnedHandle>);

    impl Leash {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
            let limits = Limits { flags: JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, ..Limits::default() };
            // SAFETY: the null pointers ask for defaults, `limits` has the size given, the child's handle is open,
            // and nobody else owns the new job's handle.
            let job = unsafe {
                let job = CreateJobObjectW(ptr::null(), ptr::null());
                (!job.is_null()).then(|| {
                    let size = size_of_val(&limits) as u32;
                    SetInformationJobObject(
                        job,
                        JOB_OBJECT_EXTENDED_LIMIT_INFORMATION,
                        ptr::from_ref(&limits).cast(),
                        size,
                    );
                    AssignProcessToJobObject(job, child.as_raw_handle());
                    OwnedHandle::from_raw_handle(job)
                })
            };
            Ok((child, Self(job)))
        }

        pub fn pull(&mut self) {
            drop(self.0.take());
        }
    }
}
