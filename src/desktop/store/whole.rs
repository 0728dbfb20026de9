//! The one way in which files are written, by the game and by the commands.
//!
//! - A write is whole or absent: the bytes go to a temporary file beside their place, which is then renamed.
//! - A new file never replaces another. [`create`] and [`rename`] leave it to the system to refuse a name that is
//!   taken, so that holds against another running game too. Only [`replace`] and [`Replacement`] write over a file,
//!   and they are for its next version, or for a name that the user gave.
//! - Nothing is saved until `Ok` is returned, and by then both the bytes and the name have been synced.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::TempPath;

use super::disk;

const TEMPORARY_PREFIX: &str = ".tetris3d-saving-";
/// A temporary file that has not been written to for this long, and that no process holds, was left by a killed one.
const TEMPORARY_LIFETIME: Duration = Duration::from_secs(3600);
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Writes a new file, and returns where: at `path` or, if that is taken, at `NAME-2.EXT` and so on. A file among those
/// that has the same bytes is returned instead, so that trying again leaves no copies.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let is_same = |name: &PathBuf| disk::read_saved(name, bytes.len()).is_ok_and(|old| old.as_deref() == Some(bytes));
    if let Some(same) = numbered(path).take_while(|name| name.symlink_metadata().is_ok()).find(is_same) {
        return Ok(same);
    }
    fs::create_dir_all(folder_of(path))?;
    let mut temporary = Temporary::beside(path)?;
    temporary.file.write_all(bytes)?;
    move_to_free_name(temporary.sync()?, path)
}

/// Moves a file to a name that is chosen as for [`create`], and returns that.
pub fn rename(from: &Path, to: &Path) -> io::Result<PathBuf> {
    let mut from = TempPath::try_from_path(from)?;
    from.disable_cleanup(true);
    move_to_free_name(from, to)
}

/// Writes the next version of a file, or its first.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = target_of(path);
    fs::create_dir_all(folder_of(&target))?;
    // The store sweeps its own folders as it starts, but a link may lead out of them.
    let mut replacement = if target == path { Replacement::of(target) } else { Replacement::begin(path) }?;
    replacement.write_all(bytes)?;
    replacement.finish()
}

/// The next version of a file, or of the one that it links to, written bit by bit. If it is dropped before
/// [`Self::finish`], the older version stays.
pub struct Replacement {
    temporary: Temporary,
    path: PathBuf,
}

impl Replacement {
    /// The folder must exist, and is swept first.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let path = target_of(path);
        sweep(folder_of(&path));
        Self::of(path)
    }

    fn of(path: PathBuf) -> io::Result<Self> {
        let old = match fs::metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            old => Some(old?),
        };
        if let Some(old) = &old {
            disk::check_is_file(old)?;
            disk::check_writable(old)?;
        }
        let temporary = Temporary::beside(&path)?;
        if let Some(old) = old {
            // Some file systems have no permissions, and the contents matter more.
            let _ = temporary.file.get_ref().set_permissions(old.permissions());
        }
        Ok(Self { temporary, path })
    }

    pub fn finish(self) -> io::Result<()> {
        self.temporary.sync()?.persist(&self.path)?;
        sync_name(&self.path);
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.temporary.file.flush()
    }
}

/// Dropping it closes the file and then removes it.
struct Temporary {
    file: BufWriter<File>,
    path: TempPath,
}

impl Temporary {
    fn beside(path: &Path) -> io::Result<Self> {
        let folder = folder_of(path);
        // The library's own way of opening would give the file no permissions for anyone else.
        let made = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path))?;
        let (file, path) = made.into_parts();
        // The lock keeps a long command's file from being swept. Without locks, its age alone decides.
        let _ = file.try_lock();
        Ok(Self { file: BufWriter::new(file), path })
    }

    fn sync(mut self) -> io::Result<TempPath> {
        self.file.flush()?;
        self.file.get_ref().sync_all()?;
        // A child process that is being started shares the descriptor, and would keep the lock on the finished file.
        let _ = self.file.get_ref().unlock();
        Ok(self.path)
    }
}

/// Removes the temporary files of processes that were killed while saving.
pub fn sweep(folder: &Path) {
    for (_, path) in disk::list(folder).into_iter().filter(|(name, _)| name.starts_with(TEMPORARY_PREFIX)) {
        let is_old = |modified: std::time::SystemTime| modified.elapsed().is_ok_and(|age| age > TEMPORARY_LIFETIME);
        let is_stale =
            fs::symlink_metadata(&path).is_ok_and(|file| file.is_file() && file.modified().is_ok_and(is_old));
        if is_stale && !File::open(&path).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock))) {
            let _ = fs::remove_file(&path);
        }
    }
}

fn move_to_free_name(mut from: TempPath, wanted: &Path) -> io::Result<PathBuf> {
    for name in numbered(wanted) {
        match from.persist_noclobber(&name) {
            Ok(()) => {
                sync_name(&name);
                return Ok(name);
            }
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => from = taken.path,
            Err(failed) => return Err(failed.error),
        }
    }
    Err(io::Error::other("every name is taken"))
}

/// `path`, and then the same with `-2`, `-3` and so on before its ending.
fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let others = (2..u32::MAX).map(|number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    });
    [path.to_owned()].into_iter().chain(others)
}

/// A new name must be on disk before anything is deleted on the strength of it. Windows has no such call.
fn sync_name(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `path`, and then each that its symbolic links lead to. Unlike with `canonicalize`, the last need not exist.
pub fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1)
}

fn target_of(path: &Path) -> PathBuf {
    links(path).last().expect("the path itself comes first")
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, thread, time::SystemTime};

    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        disk::list(folder).into_iter().map(|(name, _)| name).collect()
    }

    #[test]
    fn writers_that_race_for_a_name_each_get_a_file_of_their_own() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("new/a.b.txt");
        let write =
            move |writer: u8| Vec::from_iter((0..10).map(|n| ([writer, n], create(path, &[writer, n]).unwrap())));
        let files =
            thread::scope(|scope| [0, 1, 2, 3].map(|it| scope.spawn(move || write(it))).map(|it| it.join().unwrap()));
        for (bytes, file) in files.iter().flatten() {
            assert_eq!((fs::read(file).unwrap(), &create(path, bytes).unwrap()), (bytes.into(), file));
        }
        let expected = (2..=40).map(|number| format!("a.b-{number}.txt")).chain(["a.b.txt".into()]);
        assert_eq!(HashSet::<_>::from_iter(names(folder_of(path))), expected.collect());
    }

    #[test]
    fn a_rename_replaces_nothing_and_one_that_fails_keeps_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        ["a", "b"].into_iter().for_each(|name| fs::write(path(name), name).unwrap());
        assert!(rename(&path("a"), &path("missing/b")).is_err());
        assert_eq!(rename(&path("a"), &path("b")).unwrap(), path("b-2"));
        assert_eq!(["b", "b-2"].map(|name| fs::read_to_string(path(name)).unwrap()), ["b", "a"]);
    }

    #[test]
    fn a_replacement_shows_only_once_finished_and_is_not_swept_however_long_it_takes() {
        let folder = tempfile::tempdir().unwrap();
        let (path, left) = (folder.path().join("a"), folder.path().join(format!("{TEMPORARY_PREFIX}left")));
        replace(&path, b"old").unwrap();
        let mut slow = Replacement::begin(&path).unwrap();
        slow.write_all(b"new").and_then(|()| slow.flush()).unwrap();
        for file in [slow.temporary.file.get_ref(), &File::create(left).unwrap()] {
            file.set_modified(SystemTime::now() - 2 * TEMPORARY_LIFETIME).unwrap();
        }
        Replacement::begin(&path).unwrap().write_all(b"abandoned").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        slow.finish().unwrap();
        assert_eq!((fs::read(&path).unwrap(), names(folder.path())), (b"new".into(), vec!["a".into()]));
    }
}
