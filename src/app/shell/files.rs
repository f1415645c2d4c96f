//! What a desktop does for the app: the clipboard, files that are chosen or dropped, and drawing SVG.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use bevy::{prelude::*, tasks::block_on};
use bevy_egui::egui;
use rfd::{AsyncFileDialog, FileHandle};

use super::{MAX_PICTURE_BYTES, Shell};
use crate::{
    report::{
        Film,
        picture::{self, Rendered},
    },
    session::storage::folder::write_atomically,
};

const FILE_TYPES: [&str; 11] = ["txt", "csv", "tsv", "xlsx", "xls", "ods", "png", "jpg", "jpeg", "webp", "gif"];

/// The pixels of an SVG picture.
#[derive(Clone)]
pub struct Drawing(Option<egui::ColorImage>);

impl Drawing {
    pub fn start(svg: &str, size: UVec2) -> Self {
        let pixels = picture::stretched(&picture::laid_out(svg), size.x, size.y);
        Self(Some(egui::ColorImage::from_rgba_premultiplied([size.x as usize, size.y as usize], pixels.data())))
    }

    /// The pixels, once they are ready. They are clear wherever nothing could be drawn.
    pub fn take(&mut self) -> Option<egui::ColorImage> {
        self.0.take()
    }
}

/// An open file dialog, on a thread of its own so that the window keeps drawing.
pub struct Dialog {
    /// The file that was chosen, and what to save in it. That is `None` when opening.
    choice: JoinHandle<Option<(PathBuf, Option<Rendered>)>>,
}

impl Dialog {
    /// `contents` is called once a file has been chosen, on the dialog's thread, since a picture takes a while.
    fn wait_for(
        choice: impl Future<Output = Option<FileHandle>> + Send + 'static,
        contents: impl FnOnce() -> Option<Rendered> + Send + 'static,
    ) -> Self {
        Self { choice: thread::spawn(|| block_on(choice).map(|file| (file.path().to_owned(), contents()))) }
    }
}

/// Opens dropped files, and saves or opens the chosen file once a dialog has closed.
pub fn collect(mut drops: EventReader<FileDragAndDrop>, mut shell: ResMut<Shell>) {
    for event in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
            shell.open_file(path_buf);
        }
    }
    let Some(dialog) = shell.dialog.take_if(|dialog| dialog.choice.is_finished()) else { return };
    match dialog.choice.join().ok().flatten() {
        Some((path, Some(Rendered { bytes, warning }))) => {
            shell.save_file(&path, bytes);
            if let Some((notice, warning)) = shell.notice.as_mut().zip(warning) {
                *notice += &format!(" Take care: {warning}.");
            }
        }
        Some((path, None)) => shell.open_file(&path),
        None => shell.notice = Some("No file was chosen. If no dialog came up, copy or paste the text instead.".into()),
    }
}

/// Always `None`: a desktop window has no address to base a link on.
pub fn link_base() -> Option<String> {
    None
}

/// A window is given the clipboard only with the keys.
pub fn paste(shell: &mut Shell) {
    shell.notice = Some(format!("Copy it, and press {}+V here.", if is_a_mac() { "Cmd" } else { "Ctrl" }));
}

pub fn is_a_mac() -> bool {
    cfg!(target_os = "macos")
}

pub fn to_clipboard(ctx: &egui::Context, text: String) {
    ctx.copy_text(text);
}

impl Shell {
    pub fn save_as(&mut self, name: &str, text: String) {
        self.ask_where_to_save(name, || Rendered { bytes: text.into(), warning: None });
    }

    pub fn save_as_png(&mut self, name: &str, svg: String) {
        self.ask_where_to_save(name, move || picture::png(&svg));
    }

    pub fn save_as_gif(&mut self, name: &str, film: Film) {
        self.ask_where_to_save(name, move || picture::gif(&film));
    }

    fn ask_where_to_save(&mut self, name: &str, contents: impl FnOnce() -> Rendered + Send + 'static) {
        let choice = || AsyncFileDialog::new().set_file_name(name).save_file();
        self.dialog.get_or_insert_with(|| Dialog::wait_for(choice(), || Some(contents())));
    }

    pub fn choose_file(&mut self) {
        self.dialog.get_or_insert_with(|| {
            Dialog::wait_for(
                AsyncFileDialog::new().add_filter("Scenarios, rosters and maps", &FILE_TYPES).pick_file(),
                || None,
            )
        });
    }

    pub fn open_file(&mut self, path: &Path) {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_PICTURE_BYTES as u64 + 1).read_to_end(&mut bytes));
        self.open_any(&path.display().to_string(), read.map(|_| bytes).map_err(|error| error.to_string()));
    }

    pub fn save_file(&mut self, path: &Path, contents: impl AsRef<[u8]>) {
        self.notice = Some(match write_atomically(path, contents.as_ref()) {
            Ok(()) => format!("Saved {}.", path.display()),
            Err(error) => {
                format!("Could not save {}: {error}. Choose another folder, or copy the text.", path.display())
            }
        });
    }
}
