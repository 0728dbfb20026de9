//! Finds and reads pads through evdev. Devices are told apart in sysfs, so a keyboard is never opened.

use std::{
    env,
    fs::{self, File},
    io::{self, Read},
    os::fd::AsFd,
    path::{Path, PathBuf},
};

use evdev::{AbsoluteAxisCode, InputEvent, KeyCode, raw_stream::RawDevice};
use rustix::{
    event::{PollFd, PollFlags, poll},
    fs::{Mode, OFlags, inotify},
    io::retry_on_intr,
};

use super::{
    codes::{AxisState, Capabilities, Decoder, Next},
    database::{self, Identity},
    ignored::is_ignored,
    mapping::Pad,
};
use crate::profile::input::PadEvent;

const NODES: &str = "/dev/input";
const DESCRIPTIONS: &str = "/sys/class/input";

/// Sleeps until a pad or the list of devices has news. Returns only if the system refuses that.
pub fn watch(send: &impl Fn(PadEvent)) -> io::Result<()> {
    let mut changes = Changes::new()
        .inspect_err(|error| log::warn!("cannot watch for new pads: {error}; plug yours in before starting the game"))
        .ok();
    let mut pads = Vec::new();
    connect_new(&mut pads, send);
    loop {
        let sources =
            pads.iter().map(|open| open.device.as_fd()).chain(changes.iter().map(|changes| changes.0.as_fd()));
        let mut sources: Vec<_> = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
        retry_on_intr(|| poll(&mut sources, None))?;

        // In this order, a pad that has gone is dropped before we look for a successor under the same name.
        let changed = changes.as_mut().is_some_and(Changes::take);
        for gone in pads.extract_if(.., |open| open.read(send).is_err()) {
            gone.pad.disconnect(send);
        }
        if changed {
            connect_new(&mut pads, send);
        }
    }
}

pub fn describe() -> Vec<String> {
    let line = |found: Found| {
        let title = format!("{} ({})", found.identity.name, found.node.display());
        match found.open() {
            Ok(_) if found.capabilities.layout.is_some() => title,
            Ok(_) => {
                format!("{title}: {} has no known layout; SDL_GAMECONTROLLERCONFIG can give one", found.identity.guid())
            }
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                format!("{title}: no permission to read it; log in at this machine or join the group that owns it")
            }
            Err(error) => format!("{title}: cannot be opened: {error}; plug it in again"),
        }
    };
    find_pads(Path::new(DESCRIPTIONS)).into_iter().map(line).collect()
}

/// Becomes readable when a device appears or its permissions change: udev grants them a moment after the node exists.
struct Changes(File);

impl Changes {
    fn new() -> io::Result<Self> {
        let changes = Self(inotify::init(inotify::CreateFlags::CLOEXEC | inotify::CreateFlags::NONBLOCK)?.into());
        // The folder of nodes itself comes and goes with the first and last device.
        inotify::add_watch(&changes.0, "/dev", inotify::WatchFlags::CREATE)?;
        changes.watch_nodes();
        Ok(changes)
    }

    fn watch_nodes(&self) {
        let flags = inotify::WatchFlags::CREATE | inotify::WatchFlags::ATTRIB | inotify::WatchFlags::MOVED_TO;
        if let Err(error) = inotify::add_watch(&self.0, NODES, flags) {
            log::debug!("cannot watch {NODES} yet: {error}");
        }
    }

    /// Whether anything has changed since the last call.
    fn take(&mut self) -> bool {
        let changed = self.0.read(&mut [0; 4096]).is_ok();
        if changed {
            self.watch_nodes();
        }
        changed
    }
}

struct Found {
    node: PathBuf,
    identity: Identity,
    capabilities: Capabilities,
}

impl Found {
    fn open(&self) -> io::Result<RawDevice> {
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        RawDevice::from_fd(rustix::fs::open(&self.node, flags, Mode::empty())?)
    }
}

/// The pads that sysfs describes under `descriptions`, in the kernel's order.
fn find_pads(descriptions: &Path) -> Vec<Found> {
    let own_layouts = env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
    let found = fs::read_dir(descriptions).into_iter().flatten().flatten().filter_map(|entry| {
        let number: u32 = entry.file_name().to_str()?.strip_prefix("event")?.parse().ok()?;
        let read = |file| {
            let bytes = fs::read(entry.path().join("device").join(file)).ok()?;
            Some(String::from_utf8_lossy(&bytes).trim().to_owned())
        };
        let id = |file| u16::from_str_radix(&read(file)?, 16).ok();
        let identity = Identity {
            name: read("name")?,
            bus: id("id/bustype")?,
            vendor: id("id/vendor")?,
            product: id("id/product")?,
            version: id("id/version")?,
            is_xpad: fs::read_link(entry.path().join("device/device/driver"))
                .is_ok_and(|driver| driver.ends_with("xpad")),
        };
        let capabilities = Capabilities {
            keys: set_bits(&read("capabilities/key")?).map(KeyCode).collect(),
            axes: set_bits(&read("capabilities/abs")?).map(AbsoluteAxisCode).collect(),
            layout: database::find(&identity, &own_layouts),
        };
        let is_wanted = capabilities.is_pad() && !is_ignored([identity.vendor, identity.product]);
        is_wanted.then(|| (number, Found { node: Path::new(NODES).join(entry.file_name()), identity, capabilities }))
    });
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|&(number, _)| number);
    found.into_iter().map(|(_, found)| found).collect()
}

/// sysfs writes a bit set as machine words in hexadecimal, the highest first.
fn set_bits(text: &str) -> impl Iterator<Item = u16> {
    let words = text.split_whitespace().rev().map(|word| usize::from_str_radix(word, 16).unwrap_or(0));
    let bits = words.flat_map(|word| (0..usize::BITS).map(move |bit| word >> bit & 1 == 1));
    (0..=u16::MAX).zip(bits).filter_map(|(code, set)| set.then_some(code))
}

struct OpenPad {
    node: PathBuf,
    device: RawDevice,
    decoder: Decoder,
    pad: Pad,
    events: Vec<InputEvent>,
}

fn connect_new(pads: &mut Vec<OpenPad>, send: &impl Fn(PadEvent)) {
    for found in find_pads(Path::new(DESCRIPTIONS)) {
        if pads.iter().any(|open| open.node == found.node) {
            continue;
        }
        let opened = found.open().and_then(|device| {
            let decoder = Decoder::new(found.capabilities, axes(&device)?);
            Ok((device, decoder))
        });
        match opened {
            Ok((device, decoder)) => {
                let pad = Pad::connect(pads.iter().map(|open| &open.pad), send);
                pads.extend(pad.map(|pad| OpenPad { node: found.node, device, decoder, pad, events: Vec::new() }));
            }
            Err(error) => log::debug!("cannot open {} yet: {error}", found.node.display()),
        }
    }
}

impl OpenPad {
    /// Reports what is waiting. An error means that the pad has gone.
    fn read(&mut self, send: &impl Fn(PadEvent)) -> io::Result<()> {
        match self.device.fetch_events() {
            Ok(events) => self.events.extend(events),
            Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
            Err(error) => return Err(error),
        }
        for event in self.events.drain(..) {
            match self.decoder.take(event) {
                Next::ReadOn => {}
                Next::Report => self.pad.report(&self.decoder.controls(), send),
                Next::Resync => {
                    // Whatever else is waiting is older than the state that we are about to ask for.
                    while self.device.fetch_events().is_ok_and(|events| events.count() > 0) {}
                    self.decoder.resync(self.device.get_key_state()?.iter(), axes(&self.device)?);
                    self.pad.report(&self.decoder.controls(), send);
                    break;
                }
            }
        }
        Ok(())
    }
}

fn axes(device: &RawDevice) -> io::Result<impl Iterator<Item = AxisState>> {
    Ok(device.get_absinfo()?.map(|(axis, info)| AxisState {
        axis,
        minimum: info.minimum(),
        maximum: info.maximum(),
        value: info.value(),
        is_analogue: [info.fuzz(), info.flat(), info.resolution()] != [0; 3],
    }))
}

#[cfg(test)]
mod tests;
