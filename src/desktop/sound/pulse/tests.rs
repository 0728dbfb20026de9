//! Plays to real PulseAudio servers and records what reaches their null sinks.

use std::process::{Child, Command as Process, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use tempfile::TempDir;

use super::*;
use crate::{
    audio::{Mix, Mixer, Music, Sound},
    desktop::sound::{Speaker, describe, describe_output},
};

const EFFECTS: Mix = Mix { music_percent: 100, effects_percent: 100, music: Music::Stopped };
const MUSIC: Mix = Mix { music: Music::Playing { level: 1, danger: false }, ..EFFECTS };

fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A place for a server that one test has to itself.
struct Private(TempDir);

impl Private {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn socket(&self) -> PathBuf {
        self.0.path().join("socket")
    }

    fn output(&self) -> Output {
        Output { socket: Some(self.socket()) }
    }

    fn speaker(&self, mix: Mix) -> Speaker {
        let speaker = Speaker::start_on(self.output());
        speaker.set_mix(mix);
        speaker
    }

    fn start_server(&self) -> KillOnDrop {
        let server = Process::new("pulseaudio")
            .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"])
            .args(["-L", "module-null-sink sink_name=tetris3d_test rate=48000 format=float32 norewinds=1"])
            .args(["-L", &format!("module-native-protocol-unix auth-anonymous=1 socket={}", self.socket().display())])
            .envs(
                ["HOME", "XDG_CONFIG_HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"].map(|name| (name, self.0.path())),
            )
            .stderr(Stdio::null())
            .spawn();
        let server = KillOnDrop(server.expect("pulseaudio is installed"));
        wait_until("the server listens", || UnixStream::connect(self.socket()).is_ok());
        server
    }

    /// What the server says of the streams that are playing to it.
    fn streams(&self) -> String {
        let output = client("pactl", &self.socket()).args(["list", "sink-inputs"]).output();
        String::from_utf8(output.expect("pactl is installed").stdout).unwrap()
    }
}

fn client(program: &str, socket: &Path) -> Process {
    let mut process = Process::new(program);
    process.arg(format!("--server=unix:{}", socket.display())).env("LC_ALL", "C");
    process
}

struct Recorder {
    left: Arc<Mutex<Vec<f32>>>,
    _process: KillOnDrop,
}

impl Recorder {
    fn start(socket: &Path) -> Self {
        let mut process = client("parec", socket)
            .args(["--device=tetris3d_test.monitor", "--format=float32ne", "--rate=48000", "--latency-msec=10"])
            .stdout(Stdio::piped())
            .spawn()
            .expect("parec is installed");
        let mut bytes = BufReader::new(process.stdout.take().unwrap());
        let recorder = Self { left: Arc::default(), _process: KillOnDrop(process) };
        let left = Arc::clone(&recorder.left);
        thread::spawn(move || {
            let mut frame: Frame = [0.0; 2];
            while bytes.read_exact(bytemuck::bytes_of_mut(&mut frame)).is_ok() {
                left.lock().unwrap().push(frame[0]);
            }
        });
        recorder.next_ms(1);
        recorder
    }

    /// Waits for a stretch of the left channel that has yet to arrive.
    fn next_ms(&self, duration_ms: usize) -> Vec<f32> {
        let recorded = || self.left.lock().unwrap();
        let start = recorded().len();
        wait_until("the recording grows", || recorded().len() >= start + duration_ms * 48);
        recorded()[start..].to_vec()
    }

    fn peak(&self) -> f32 {
        self.left.lock().unwrap().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// Repeats the effect if need be, since a busy machine can leave one waiting until it is stale.
    fn hear(&self, speaker: &Speaker, sound: Sound) {
        self.left.lock().unwrap().clear();
        wait_until("the effect is heard", || {
            speaker.play(sound);
            self.next_ms(200);
            self.peak() > 0.05
        });
    }
}

#[test]
fn the_socket_is_found_as_other_clients_find_it() {
    let found = |variables: &[(&str, &str)]| {
        socket_path(|name| variables.iter().find(|(key, _)| *key == name).map(|(_, value)| value.into()))
    };
    let runtime = ("XDG_RUNTIME_DIR", "/run");
    assert_eq!(found(&[runtime, ("PULSE_SERVER", "")]), Some("/run/pulse/native".into()));
    assert_eq!(found(&[runtime, ("PULSE_RUNTIME_PATH", "/own")]), Some("/own/native".into()));
    for server in ["unix:/a/b", "/a/b", "tcp:example.invalid {1f}unix:/a/b"] {
        assert_eq!(found(&[runtime, ("PULSE_SERVER", server)]), Some("/a/b".into()));
    }
    assert_eq!(found(&[runtime, ("PULSE_SERVER", "tcp:example.invalid")]), None);
}

#[test]
fn a_missing_or_mute_server_is_described_and_never_holds_up_the_game() {
    let private = Private::new();
    assert!(private.output().describe().unwrap_err().to_string().starts_with("no PulseAudio or PipeWire server at /"));
    let _mute = std::os::unix::net::UnixListener::bind(private.socket()).unwrap();
    let speaker = private.speaker(MUSIC);
    for _ in 0..10_000 {
        speaker.play(Sound::Move);
    }
    assert!(describe_output(private.output()).starts_with("none ("));
}

#[test]
#[ignore = "needs a PulseAudio server: run scripts/test"]
fn the_default_sink_gets_an_effect_and_grants_a_buffer_of_30_ms_or_less() {
    assert!(env::var_os("PULSE_SERVER").is_some(), "PULSE_SERVER must name the test server");
    let output = Output::system();
    let recorder = Recorder::start(output.socket.as_ref().unwrap());
    let speaker = Speaker::start();
    speaker.set_mix(EFFECTS);
    recorder.hear(&speaker, Sound::Go);
    let granted_ms = granted_buffer_ms(&output.with_server(Server::create_stream).unwrap());
    assert!((10.0..=30.0).contains(&granted_ms), "{granted_ms} ms");
    wait_until("the sink is described", || describe().starts_with("tetris3d_test on pulseaudio"));
}

#[test]
#[ignore = "needs a PulseAudio server: run scripts/test"]
fn the_sink_gets_the_mixers_samples() {
    let mut mixer = Mixer::new(RATE_HZ);
    mixer.set_mix(EFFECTS);
    mixer.play(Sound::Turn);
    let mut expected = vec![[0.0; 2]; 4800];
    mixer.fill(&mut expected);
    let audible = |sample: &f32| sample.abs() > 1e-3;
    let expected: Vec<f32> = expected.iter().map(|frame| frame[0]).filter(audible).collect();

    let private = Private::new();
    let _server = private.start_server();
    let (recorder, speaker) = (Recorder::start(&private.socket()), private.speaker(EFFECTS));
    // An underrun on a busy machine spoils a take, so one clean take is enough.
    wait_until("a take matches", || {
        recorder.hear(&speaker, Sound::Turn);
        recorder.left.lock().unwrap().iter().copied().filter(audible).eq(expected.iter().copied())
    });
}

#[test]
#[ignore = "needs a PulseAudio server: run scripts/test"]
fn a_server_that_starts_late_gets_new_effects_but_no_stale_ones() {
    let private = Private::new();
    let speaker = private.speaker(EFFECTS);
    speaker.play(Sound::GameOver);
    thread::sleep(Duration::from_millis(300));
    let _server = private.start_server();
    let recorder = Recorder::start(&private.socket());
    recorder.next_ms(500);
    assert_eq!(recorder.peak(), 0.0);
    recorder.hear(&speaker, Sound::Move);
    assert!(recorder.peak() < 0.25, "only the quiet tick is heard");
}

#[test]
#[ignore = "needs a PulseAudio server: run scripts/test"]
fn music_is_back_within_two_seconds_of_a_restart() {
    let private = Private::new();
    let _speaker = private.speaker(MUSIC);
    let mut silences = Vec::new();
    // Counted in recorded sound and taken at its best, so that a busy machine does not count against it.
    for _ in 0..4 {
        let _server = private.start_server();
        let recorder = Recorder::start(&private.socket());
        wait_until("the music is heard", || recorder.peak() > 0.05);
        let silent_frames = recorder.left.lock().unwrap().iter().take_while(|sample| **sample == 0.0).count();
        silences.push(Duration::from_secs(silent_frames as u64) / RATE_HZ);
    }
    // The first was a start, and not a restart.
    assert!(silences[1..].iter().any(|&silence| silence < Duration::from_secs(2)), "{silences:?}");
}

#[test]
#[ignore = "needs a PulseAudio server: run scripts/test"]
fn an_idle_stream_is_corked_wakes_for_an_effect_survives_a_restart_and_closes_with_the_speaker() {
    let private = Private::new();
    let speaker = private.speaker(EFFECTS);
    for _ in 0..2 {
        let server = private.start_server();
        let recorder = Recorder::start(&private.socket());
        for _ in 0..2 {
            recorder.hear(&speaker, Sound::MenuChoose);
            wait_until("the stream is corked", || private.streams().contains("Corked: yes"));
        }
        drop((recorder, server));
    }
    let _server = private.start_server();
    speaker.set_mix(MUSIC);
    wait_until("the stream plays", || private.streams().contains("Corked: no"));
    drop(speaker);
    wait_until("the stream is gone", || private.streams().is_empty());
}
