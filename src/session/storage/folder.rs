//! Stores the saved state as one file in a folder.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use super::StateStore;

/// The name prefix of a temporary file that is still being written.
const TEMPORARY_PREFIX: &str = ".skirmish-";

pub struct FolderStore(pub PathBuf);

impl FolderStore {
    /// Removes temporary files left by interrupted saves. One under a minute old may be another window's, so it stays.
    pub fn tidy(&self) {
        let is_old = |entry: &fs::DirEntry| {
            Some(entry.metadata().ok()?.modified().ok()?.elapsed().ok()? > Duration::from_secs(60))
        };
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) && is_old(&entry) == Some(true) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn path(&self) -> PathBuf {
        self.0.join("state.ron")
    }
}

impl StateStore for FolderStore {
    fn name(&self) -> String {
        self.path().display().to_string()
    }

    fn read(&self) -> io::Result<Option<String>> {
        match fs::read_to_string(self.path()) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
            text => text.map(Some),
        }
    }

    fn write(&self, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        write_atomically(&self.path(), text.as_bytes())
    }

    fn set_aside(&self) -> io::Result<String> {
        let mut names = (1..10_000).map(|number| self.0.join(format!("state-set-aside-{number}.ron")));
        let aside = names.find(|path| !path.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
        fs::rename(self.path(), &aside).map(|()| aside.display().to_string())
    }
}

/// Replaces the file at `path`. After any failure, it holds either its old contents or all of `bytes`.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Write to a symbolic link's target, and keep the old file's permissions.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        // Some drives have no permissions to set.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    // Write through the inner `File`, whose errors do not name the temporary path.
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
