//! Output on Linux, speaking the PulseAudio protocol over the server's socket. PipeWire serves it too.

use std::env;
use std::ffi::{CString, OsString};
use std::fs;
use std::io::{self, BufReader, Read};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply, CreatePlaybackStreamReply, Prop, Props, ProtocolError};

use super::feed::Feed;
use crate::audio::Frame;

const RATE_HZ: u32 = 48_000;
const BYTES_PER_MS: u32 = RATE_HZ / 1000 * size_of::<Frame>() as u32;
/// Asked of the server for its queue and the device's buffer together.
const BUFFER_MS: u32 = 30;
/// The server gives the device half of what is left after two refills: 8 ms, with 22 ms queued against late ones.
const REFILL_MS: u32 = 7;
const NICENESS: i32 = -10;
/// A server that says nothing for this long is taken to be lost. A sleeping device may need two seconds to wake.
const SILENT_SERVER_TIMEOUT: Duration = Duration::from_secs(3);
const COOKIE_BYTES: usize = 256;

#[derive(Debug, thiserror::Error)]
pub enum SoundError {
    #[error("PULSE_SERVER names no local socket; set it to unix:PATH or unset it")]
    NotLocal,
    #[error("no PulseAudio or PipeWire server at {0}: {1}; start one for sound")]
    NoServer(PathBuf, io::ErrorKind),
    #[error("the sound server at {0} failed: {1}")]
    Failed(PathBuf, ProtocolError),
}

pub struct Output {
    socket: Option<PathBuf>,
}

impl Output {
    pub fn system() -> Self {
        Self { socket: socket_path(|name| env::var_os(name)) }
    }

    /// Plays until the game ends or the server is lost.
    pub fn play(&self, feed: &mut Feed) -> Result<(), SoundError> {
        // On Linux this favours the calling thread alone. Many accounts may not ask, and play without it.
        let _ = rustix::process::setpriority_process(None, NICENESS);
        self.with_server(|server| {
            let stream = server.create_stream()?;
            feed.set_rate(RATE_HZ);
            server.play(&stream, feed)
        })
    }

    pub fn describe(&self) -> Result<String, SoundError> {
        self.with_server(|server| {
            let info: protocol::ServerInfo = server.ask(&Command::GetServerInfo)?;
            let stream = server.create_stream()?;
            let text = |name: &Option<CString>| name.as_deref().unwrap_or(c"?").to_string_lossy().into_owned();
            let (name, version, sink) = (text(&info.server_name), text(&info.server_version), text(&stream.sink_name));
            Ok(format!("{sink} on {name} {version}, {RATE_HZ} Hz, {:.0} ms buffer", granted_buffer_ms(&stream)))
        })
    }

    fn with_server<T>(&self, work: impl FnOnce(&mut Server) -> Result<T, ProtocolError>) -> Result<T, SoundError> {
        let path = self.socket.as_ref().ok_or(SoundError::NotLocal)?;
        let socket = UnixStream::connect(path).map_err(|error| SoundError::NoServer(path.clone(), error.kind()))?;
        Server::greet(socket)
            .and_then(|mut server| work(&mut server))
            .map_err(|error| SoundError::Failed(path.clone(), error))
    }
}

/// Where the server listens, or will. The crate's own search gives up on a socket that does not exist yet.
fn socket_path(variable: impl Fn(&str) -> Option<OsString>) -> Option<PathBuf> {
    let variable = |name| variable(name).filter(|value| !value.is_empty());
    if let Some(servers) = variable("PULSE_SERVER") {
        // A list of addresses, each of which may open with a machine's id in braces.
        return servers.to_string_lossy().split_whitespace().find_map(|address| {
            let address = address.split_once('}').map_or(address, |(_, rest)| rest);
            address.strip_prefix("unix:").or(address.starts_with('/').then_some(address)).map(PathBuf::from)
        });
    }
    let folder = match (variable("PULSE_RUNTIME_PATH"), variable("XDG_RUNTIME_DIR")) {
        (Some(folder), _) => folder.into(),
        (None, Some(runtime)) => Path::new(&runtime).join("pulse"),
        (None, None) => PathBuf::from(format!("/run/user/{}/pulse", rustix::process::getuid().as_raw())),
    };
    Some(folder.join("native"))
}

fn granted_buffer_ms(stream: &CreatePlaybackStreamReply) -> f64 {
    f64::from(stream.buffer_attr.target_length) / f64::from(BYTES_PER_MS) + stream.stream_latency as f64 / 1000.0
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn greet(socket: UnixStream) -> Result<Self, ProtocolError> {
        socket.set_read_timeout(Some(SILENT_SERVER_TIMEOUT))?;
        socket.set_write_timeout(Some(SILENT_SERVER_TIMEOUT))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };

        // A server that trusts its own user still insists on a cookie of the right length.
        let mut cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok()).unwrap_or_default();
        cookie.resize(COOKIE_BYTES, 0);
        let auth = protocol::AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
        let reply: protocol::AuthReply = server.ask(&Command::Auth(auth))?;
        server.version = server.version.min(reply.version);

        let mut props = Props::new();
        props.set(Prop::ApplicationName, c"Tetris 3D");
        server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props))?;
        Ok(server)
    }

    /// The stream starts corked, which is the protocol's word for paused.
    fn create_stream(&mut self) -> Result<CreatePlaybackStreamReply, ProtocolError> {
        let format = match cfg!(target_endian = "little") {
            true => protocol::SampleFormat::Float32Le,
            false => protocol::SampleFormat::Float32Be,
        };
        let mut props = Props::new();
        props.set(Prop::MediaName, c"Music and effects");
        props.set(Prop::MediaRole, c"game");
        self.ask(&Command::CreatePlaybackStream(protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec { format, channels: 2, sample_rate: RATE_HZ },
            channel_map: protocol::ChannelMap::stereo(),
            buffer_attr: BufferAttr {
                target_length: BUFFER_MS * BYTES_PER_MS,
                minimum_request_length: REFILL_MS * BYTES_PER_MS,
                ..BufferAttr::default()
            },
            props,
            flags: StreamFlags { start_corked: true, adjust_latency: true, ..StreamFlags::default() },
            ..Default::default()
        }))
    }

    /// The server sets the pace, by asking for more whenever its queue has room.
    fn play(&mut self, stream: &CreatePlaybackStreamReply, feed: &mut Feed) -> Result<(), ProtocolError> {
        let channel = stream.channel;
        let cork = |cork| Command::CorkPlaybackStream(protocol::CorkStreamParams { channel, cork });
        let mut frames = Vec::new();
        let mut wanted_bytes = stream.requested_bytes as usize;
        loop {
            self.send(&cork(false))?;
            while !feed.should_rest() {
                frames.resize(wanted_bytes.min(protocol::MAX_MEMBLOCKQ_LENGTH) / size_of::<Frame>(), [0.0; 2]);
                if !frames.is_empty() {
                    feed.fill(&mut frames);
                    protocol::write_memblock(self.socket.get_mut(), channel, bytemuck::cast_slice(&frames), 0)?;
                }
                wanted_bytes = wanted_bytes % size_of::<Frame>() + self.wait_for_request()?;
            }
            self.send(&cork(true))?;
            if !feed.wait_for_sound() {
                return Ok(());
            }
        }
    }

    /// Returns the number of bytes asked for.
    fn wait_for_request(&mut self) -> Result<usize, ProtocolError> {
        loop {
            let length = protocol::read_descriptor(&mut self.socket)?.length;
            let mut body = self.socket.by_ref().take(length.into());
            let message = Command::read_tag_prefixed(&mut body, self.version);
            // Whatever the crate left unread would otherwise be taken for the next message.
            io::copy(&mut body, &mut io::sink())?;
            match message {
                Ok((_, Command::Request(request))) => return Ok(request.length as usize),
                Ok((_, Command::Error(error))) => return Err(ProtocolError::ServerError(error)),
                Ok((_, Command::PlaybackStreamKilled(_))) => {
                    return Err(io::Error::other("its device went away").into());
                }
                // Notices of underruns, moves and the like need no answer, even those the crate cannot read.
                Ok(_) | Err(_) => {}
            }
        }
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply, ProtocolError> {
        self.send(command)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    fn send(&mut self, command: &Command) -> Result<(), ProtocolError> {
        // Replies are awaited one at a time, so they need no sequence numbers.
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)
    }
}

#[cfg(test)]
mod tests;
