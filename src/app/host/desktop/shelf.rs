//! Where the app's state is kept between runs: one file in a folder.

use std::{fs, io, path::PathBuf, time::Duration};

use super::files::{UNFINISHED, write_atomically};

pub struct StateStore(pub PathBuf);

impl StateStore {
    /// `SKIRMISH_HOME`, or else the platform's folder for an app's data.
    pub fn in_data_folder() -> Option<Self> {
        let usual =
            || directories::ProjectDirs::from("", "", "skirmish").map(|folders| folders.data_local_dir().to_owned());
        std::env::var_os("SKIRMISH_HOME").map(PathBuf::from).or_else(usual).map(Self)
    }

    /// Removes what saves that were cut short have left. One that is recent may be another window's, under way.
    pub fn tidy(&self) {
        let is_old = |entry: &fs::DirEntry| {
            Some(entry.metadata().ok()?.modified().ok()?.elapsed().ok()? > Duration::from_secs(60))
        };
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(UNFINISHED) && is_old(&entry) == Some(true) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    pub fn name(&self) -> String {
        self.path().display().to_string()
    }

    pub fn read(&self) -> io::Result<Option<String>> {
        match fs::read_to_string(self.path()) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
            text => text.map(Some),
        }
    }

    pub fn write(&self, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        write_atomically(&self.path(), text.as_bytes())
    }

    /// Gives the name that it is kept under.
    pub fn set_aside(&self) -> io::Result<String> {
        let mut names = (1..10_000).map(|number| self.0.join(format!("state-set-aside-{number}.ron")));
        let aside = names.find(|path| !path.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
        fs::rename(self.path(), &aside).map(|()| aside.display().to_string())
    }

    fn path(&self) -> PathBuf {
        self.0.join("state.ron")
    }
}
