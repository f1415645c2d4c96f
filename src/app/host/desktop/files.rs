//! Scenario files: the dialogs that choose them, files dropped on the window, and safe writing.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use bevy::{prelude::*, tasks::block_on};
use bevy_egui::egui;
use rfd::{AsyncFileDialog, FileHandle};

use crate::{app::playground::Playground, text};

/// How the name of a file starts until all of it is written.
pub const UNFINISHED: &str = ".skirmish-";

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
    /// `what` is for the notice.
    pub fn copy(&mut self, ctx: &egui::Context, text: String, what: &str) {
        ctx.copy_text(text);
        self.notice = Some(format!("Copied {what}."));
    }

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
        self.open_bytes(
            &path.display().to_string(),
            read.and_then(|bytes| text::decode(&bytes).map_err(|problems| problems.to_string())),
        );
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
    // A link stays a link, and a private file private.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        // Some drives have no permissions to set.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    // Through the file itself, whose errors do not name its temporary path.
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
