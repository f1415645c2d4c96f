//! Scenario files: the dialogs that choose them, files dropped on the window, and safe writing.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use bevy::{prelude::*, tasks::block_on};
use rfd::{AsyncFileDialog, FileHandle};

use super::Playground;
use crate::text;

/// A dialog that is open, on a thread of its own so that the window keeps drawing.
pub struct Dialog {
    choice: JoinHandle<Option<PathBuf>>,
    /// The text to save; `None` when opening.
    saving: Option<String>,
}

impl Dialog {
    pub fn open() -> Self {
        Self::wait_for(Self::of_scenarios().pick_file(), None)
    }

    pub fn save(name: &str, text: String) -> Self {
        Self::wait_for(Self::of_scenarios().set_file_name(format!("{name}.txt")).save_file(), Some(text))
    }

    fn of_scenarios() -> AsyncFileDialog {
        AsyncFileDialog::new().add_filter("Scenario text", &["txt"])
    }

    fn wait_for(choice: impl Future<Output = Option<FileHandle>> + Send + 'static, saving: Option<String>) -> Self {
        Self { choice: thread::spawn(|| block_on(choice).map(|file| file.path().to_owned())), saving }
    }
}

pub fn collect(mut drops: EventReader<FileDragAndDrop>, mut playground: ResMut<Playground>) {
    for event in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
            playground.open_file(path_buf);
        }
    }
    let Some(dialog) = playground.dialog.take_if(|dialog| dialog.choice.is_finished()) else { return };
    match (dialog.choice.join().ok().flatten(), dialog.saving) {
        (Some(path), Some(text)) => playground.save_file(&path, &text),
        (Some(path), None) => playground.open_file(&path),
        (None, _) => {
            playground.notice = Some("No file was chosen. If no dialog came up, copy or paste the text instead.".into())
        }
    }
}

impl Playground {
    pub fn open_file(&mut self, path: &Path) {
        let read = File::open(path).and_then(text::read_limited).map_err(|error| error.to_string());
        match read.and_then(|bytes| text::decode(&bytes).map_err(|problems| problems.to_string())) {
            Ok(text) => self.open_text(text),
            Err(why) => self.notice = Some(format!("Could not open {}: {why}.", path.display())),
        }
    }

    pub fn save_file(&mut self, path: &Path, text: &str) {
        self.notice = Some(match write_atomically(path, text.as_bytes()) {
            Ok(()) => format!("Saved {}.", path.display()),
            Err(error) => {
                format!("Could not save {}: {error}. Choose another folder, or copy the text.", path.display())
            }
        });
    }
}

/// Whatever happens part-way, `path` holds either what it held or all of `bytes`.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().prefix(".skirmish-").make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
