//! Where the app's state is kept between runs: one file in a folder.

use std::{fs, io, path::PathBuf};

use super::files::write_atomically;

pub struct Shelf(pub PathBuf);

impl Shelf {
    /// `SKIRMISH_HOME`, or else the platform's folder for an app's data.
    pub fn in_data_folder() -> Option<Self> {
        let usual =
            || directories::ProjectDirs::from("", "", "skirmish").map(|folders| folders.data_local_dir().to_owned());
        std::env::var_os("SKIRMISH_HOME").map(PathBuf::from).or_else(usual).map(Self)
    }

    pub fn name(&self) -> String {
        self.path().display().to_string()
    }

    pub fn read(&self) -> io::Result<Option<String>> {
        match fs::read_to_string(self.path()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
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
