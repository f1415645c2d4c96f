//! The clipboard and files on a desktop: the dialogs that choose them, and files dropped on the window.

use std::{
    fs::File,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use bevy::{prelude::*, tasks::block_on};
use bevy_egui::egui;
use rfd::{AsyncFileDialog, FileHandle};

use super::Shell;
use crate::{session::storage::folder::write_atomically, text};

/// A dialog that is open, on a thread of its own so that the window keeps drawing.
pub struct Dialog {
    choice: JoinHandle<Option<PathBuf>>,
    /// The text to save; `None` when opening.
    saving: Option<String>,
}

impl Dialog {
    fn wait_for(choice: impl Future<Output = Option<FileHandle>> + Send + 'static, saving: Option<String>) -> Self {
        Self { choice: thread::spawn(|| block_on(choice).map(|file| file.path().to_owned())), saving }
    }
}

pub fn collect(mut drops: EventReader<FileDragAndDrop>, mut shell: ResMut<Shell>) {
    for event in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
            shell.open_file(path_buf);
        }
    }
    let Some(dialog) = shell.dialog.take_if(|dialog| dialog.choice.is_finished()) else { return };
    match (dialog.choice.join().ok().flatten(), dialog.saving) {
        (Some(path), Some(text)) => shell.save_file(&path, &text),
        (Some(path), None) => shell.open_file(&path),
        (None, _) => {
            shell.notice = Some("No file was chosen. If no dialog came up, copy or paste the text instead.".into())
        }
    }
}

/// A window has no address to make a link to.
pub fn link_base() -> Option<String> {
    None
}

pub fn to_clipboard(ctx: &egui::Context, text: String) {
    ctx.copy_text(text);
}

impl Shell {
    pub fn save_as(&mut self, name: &str, text: String) {
        self.dialog.get_or_insert_with(|| {
            Dialog::wait_for(AsyncFileDialog::new().set_file_name(name).save_file(), Some(text))
        });
    }

    pub fn choose_file(&mut self) {
        self.dialog.get_or_insert_with(|| {
            Dialog::wait_for(AsyncFileDialog::new().add_filter("Scenario text", &["txt"]).pick_file(), None)
        });
    }

    pub fn open_file(&mut self, path: &Path) {
        let read = File::open(path).and_then(text::read_limited).map_err(|error| error.to_string());
        let text = read.and_then(|bytes| text::decode(&bytes).map_err(|problems| problems.to_string()));
        self.open_bytes(&path.display().to_string(), text);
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
