//! Reading within a limit, locking against another game, and naming what went wrong.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use crate::desktop::waiting::poll;

const LOCK_TIMEOUT: Duration = Duration::from_secs(3);

pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is larger than {} MiB", max_bytes >> 20));
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    } else if metadata.len() > max_bytes as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    // A pipe or a device has no length to check beforehand.
    File::open(path)?.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > max_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Reads one of the game's own files, or returns `None` if there is none yet.
pub fn read_saved(path: &Path, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        // Opening a pipe would wait for ever.
        metadata => check_is_file(&metadata?).and_then(|()| read(path, max_bytes)).map(Some),
    }
}

pub fn check_is_file(metadata: &fs::Metadata) -> io::Result<()> {
    if metadata.is_dir() {
        Err(ErrorKind::IsADirectory.into())
    } else if metadata.is_file() {
        Ok(())
    } else {
        Err(io::Error::other("it is not an ordinary file"))
    }
}

/// A rename, or an administrator, would get past the mark that a player put on a file to keep it as it is.
pub fn check_writable(metadata: &fs::Metadata) -> io::Result<()> {
    if metadata.permissions().readonly() { Err(io::Error::other("the file is read-only")) } else { Ok(()) }
}

/// Everything in the folder, in order of name. A folder that cannot be read has nothing.
pub fn list(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path()))).collect();
    files.sort();
    files
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Holds a lock until it is dropped, or the process ends in any way.
pub struct Lock(File);

impl Lock {
    /// `None` if another game holds it.
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // On a file system without locks, one game at a time must still be able to save.
        Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(Self(file)))
    }

    pub fn take(path: &Path) -> io::Result<Self> {
        let taken = poll(LOCK_TIMEOUT, || Self::try_take(path).transpose());
        taken.unwrap_or_else(|| Err(io::Error::new(ErrorKind::WouldBlock, "another Tetris 3D is using the folder")))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the descriptor.
        let _ = self.0.unlock();
    }
}

/// Why a file could not be used, short enough for the screen.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".into(),
        ErrorKind::FileTooLarge => "the file would be too large".into(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        ErrorKind::PermissionDenied => "permission is denied".into(),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => "a file is in place of its folder".into(),
        ErrorKind::IsADirectory => "it is a folder".into(),
        ErrorKind::NotFound => "there is no such file".into(),
        _ if error.raw_os_error().is_some() => error.kind().to_string(),
        _ => error.to_string(),
    }
}
