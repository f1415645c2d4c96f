//! The destination of `--out`. It overwrites only an empty file, or one of the same kind as it writes.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::failure::Failure;
use crate::{session::storage::folder::write_atomically, text};

/// A destination that was checked before the work started, so that a bad path fails at once.
pub enum Output {
    /// Standard output, given as `-`.
    Standard,
    /// A pipe or a device, which is written through and never replaced.
    Stream(PathBuf),
    /// A regular file, with its contents when it was checked. They are empty if it does not exist yet.
    File(PathBuf, Vec<u8>),
}

impl Output {
    /// Checks that `path` can be written. An existing file must be blank or pass `is_same_kind`. `kind` names the kind
    /// of file for the error message.
    pub fn open(path: &Path, kind: &str, is_same_kind: impl Fn(&[u8]) -> bool) -> Result<Self, Failure> {
        let (refusal, failure) =
            (|why: &str| Failure::Input(cannot_save(path, why)), |why: &str| Failure::Other(cannot_save(path, why)));
        let held = match fs::metadata(path) {
            _ if path == "-" => return Ok(Self::Standard),
            Ok(found) if found.is_dir() => return Err(failure("it is a folder; name a file in it")),
            Ok(found) if !found.is_file() => return Ok(Self::Stream(path.into())),
            Ok(found) if found.permissions().readonly() => return Err(refusal("it is read-only; name another file")),
            Ok(_) => File::open(path).and_then(text::read_limited),
            Err(_) if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) => {
                Err(io::ErrorKind::NotFound.into())
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(error),
        };
        let held = held.map_err(|error| failure(&format!("{error}; name another file")))?;
        if !held.trim_ascii().is_empty() && !is_same_kind(&held) {
            return Err(refusal(&format!(
                "it is not {kind}, and would be lost; name another file, or remove that one"
            )));
        }
        // Follow symbolic links, even to a file that does not exist yet, so that the link itself is not replaced.
        let folder_of = |path: &Path| path.parent().map_or(PathBuf::new(), Path::to_owned);
        let links =
            std::iter::successors(Some(path.to_owned()), |link| Some(folder_of(link).join(link.read_link().ok()?)));
        let target = links.take(40).last().expect("there is the path itself");
        tempfile::tempfile_in(Path::new(".").join(folder_of(&target))).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => failure("there is no such folder; make it, or choose another"),
            kind => failure(&format!("{kind}; choose another folder")),
        })?;
        Ok(Self::File(target, held))
    }

    /// Like [`Self::open`], for a PNG, a GIF or an SVG.
    pub fn picture(path: &Path) -> Result<Self, Failure> {
        let is_an_svg = |bytes: &[u8]| {
            let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]);
            ["<svg", "<?xml"].iter().any(|tag| start.trim_start().starts_with(tag)) && start.contains("<svg")
        };
        Self::open(path, "a picture", |bytes| {
            bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"GIF8") || is_an_svg(bytes)
        })
    }

    /// The contents that a write would replace.
    pub fn held(&self) -> &[u8] {
        if let Self::File(_, held) = self { held } else { &[] }
    }

    /// Writes `bytes`, unless the file has changed since it was checked. `standard` is standard output.
    pub fn write(&self, bytes: &[u8], standard: &mut dyn Write) -> Result<(), Failure> {
        let (path, written) = match self {
            Self::Standard => return Ok(standard.write_all(bytes)?),
            Self::Stream(path) => {
                (path, OpenOptions::new().append(true).open(path).and_then(|mut to| to.write_all(bytes)))
            }
            Self::File(path, held) => {
                let is_as_it_was = File::open(path).and_then(text::read_limited).ok().is_none_or(|now| now == *held);
                let changed = || Err(io::Error::other("it has been changed meanwhile"));
                (path, if is_as_it_was { write_atomically(path, bytes) } else { changed() })
            }
        };
        written.map_err(|error| Failure::Other(cannot_save(path, &format!("{error}; name another file"))))
    }
}

fn cannot_save(path: &Path, why: &str) -> String {
    format!("cannot save \"{}\": {why}", path.display())
}

/// Whether `path` has the extension `end`, in any case.
pub fn has_extension(path: &Path, end: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(end))
}
