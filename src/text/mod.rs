//! The scenario text, as far as it is the same for every game.
//!
//! Bytes become text ([`decode`]), text becomes statements, and a game's [`Grammar`] takes each statement
//! apart with [`Words`]. A [`Writer`] goes the other way.

mod bytes;
mod header;
mod label;
mod numbers;
mod problem;
mod reader;
mod spreadsheet;
mod statements;
mod tokens;
mod vocabulary;
mod words;
mod writer;

pub use bytes::{MAX_BYTES, check_size, decode, read_limited};
pub use header::{FORMAT, GameName, Header, MAX_RUNS};
pub use label::{Label, LabelKind, printable};
pub use numbers::{counted, grouped, percent};
pub use problem::{Fault, Problem, Problems, quoted};
pub use reader::{Grammar, Reading, claim, read};
pub use spreadsheet::write_csv;
pub(crate) use vocabulary::vocabulary;
pub use vocabulary::{Vocabulary, closest};
pub use words::Words;
pub use writer::Writer;
