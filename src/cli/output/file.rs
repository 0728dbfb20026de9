//! A file that the command line names for a result.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{Failure, cannot_write};
use crate::desktop::store::whole::{self, Replacement};

/// Buffered. An older file of that name stays as it is until [`Self::finish`] succeeds.
pub struct OutputFile {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    File(Replacement),
    /// A pipe, a device or an open descriptor, which has no older version to keep and must not be renamed over.
    Stream(BufWriter<Box<dyn Write + Send>>),
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let stream = |stream: Box<dyn Write + Send>| Sink::Stream(BufWriter::new(stream));
        let sink = match descriptor(path) {
            // Opened anew it would have a position of its own, and what the command prints would overwrite it.
            Some(1) => Ok(stream(Box::new(io::stdout()))),
            _ if is_stream(path) => File::options().append(true).open(path).map(|file| stream(Box::new(file))),
            _ => Replacement::begin(path).map(Sink::File),
        };
        Ok(Self { sink: sink.map_err(|error| cannot_write(path, &error))?, path: path.into() })
    }

    pub fn finish(self) -> Result<(), Failure> {
        let finished = match self.sink {
            Sink::File(file) => file.finish(),
            Sink::Stream(mut stream) => stream.flush(),
        };
        finished.map_err(|error| cannot_write(&self.path, &error))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::File(file) => file,
            Sink::Stream(stream) => stream,
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// Finds out before long work whether its result could be saved. It changes nothing.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    // Whoever reads a pipe would take its closing for the end.
    if is_stream(path) { Ok(()) } else { OutputFile::create(path).map(drop) }
}

fn is_stream(path: &Path) -> bool {
    descriptor(path).is_some() || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Which of our own open files `path` stands for, as `/dev/stdout` does for 1.
fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let is_among_them = |link: &PathBuf| fs::canonicalize(whole::folder_of(link)).is_ok_and(|it| it == descriptors);
    whole::links(path).find(is_among_them)?.file_name()?.to_str()?.parse().ok()
}
