//! Reading within a limit, writing all or nothing, and locking against another game.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use tempfile::NamedTempFile;

const TEMPORARY_PREFIX: &str = ".tetris3d-saving-";
const TEMPORARY_LIFETIME: Duration = Duration::from_secs(3600);
const LOCK_PATIENCE: Duration = Duration::from_secs(3);
const MAX_LINKS: usize = 40;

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
        Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Err(not_a_file()),
        _ => read(path, max_bytes).map(Some),
    }
}

/// Replaces the file, or the one that it links to, so that a reader finds either the old or the new one whole.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = follow_links(path);
    let old = fs::metadata(&path).ok();
    if let Some(old) = &old {
        if !old.is_file() {
            return Err(not_a_file());
        }
        check_writable(old)?;
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    let file = temporary(folder, TEMPORARY_PREFIX, "", bytes)?;
    if let Some(old) = old {
        // Some file systems have no permissions, and the contents matter more.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    file.persist(&path)?;
    // The new name must be on disk before anything is deleted on the strength of it. Windows has no such call.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Writes a file under a name that no other has.
pub fn write_new(folder: &Path, prefix: &str, suffix: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    Ok(temporary(folder, prefix, suffix, bytes)?.keep()?.1)
}

fn temporary(folder: &Path, prefix: &str, suffix: &str, bytes: &[u8]) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut file =
        tempfile::Builder::new().prefix(prefix).suffix(suffix).make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// A rename, or an administrator, would get past the mark that a player put on a file to keep it as it is.
pub fn check_writable(metadata: &fs::Metadata) -> io::Result<()> {
    if metadata.permissions().readonly() { Err(io::Error::other("the file is read-only")) } else { Ok(()) }
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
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

/// Removes the temporary files of games that were killed while saving.
pub fn sweep(folder: &Path) {
    for (_, path) in list(folder).into_iter().filter(|(name, _)| name.starts_with(TEMPORARY_PREFIX)) {
        let age = fs::metadata(&path).and_then(|metadata| metadata.modified()).map(|modified| modified.elapsed());
        if matches!(age, Ok(Ok(age)) if age > TEMPORARY_LIFETIME) {
            let _ = remove(&path);
        }
    }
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
        let deadline = Instant::now() + LOCK_PATIENCE;
        while Instant::now() < deadline {
            match Self::try_take(path)? {
                Some(lock) => return Ok(lock),
                None => thread::sleep(Duration::from_millis(2)),
            }
        }
        Err(io::Error::new(ErrorKind::WouldBlock, "another Tetris 3D is using the folder"))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the descriptor.
        let _ = self.0.unlock();
    }
}

fn not_a_file() -> io::Error {
    io::Error::other("it is not an ordinary file")
}

/// Why a file could not be used, short enough for the screen.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".into(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        ErrorKind::PermissionDenied => "permission is denied".into(),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => "a file is in place of its folder".into(),
        ErrorKind::IsADirectory => "it is a folder".into(),
        ErrorKind::NotFound => "there is no such file".into(),
        _ if error.raw_os_error().is_some() => error.kind().to_string(),
        _ => error.to_string(),
    }
}
