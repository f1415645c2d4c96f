//! The scenario text, as far as it is the same for every game.
//!
//! Bytes become text ([`decode`]), text becomes statements, and a game's [`Grammar`] takes each apart with
//! [`Words`], or reads it as one of its players' own forms. A [`Writer`] goes the other way.

mod bytes;
mod chat;
mod comments;
mod header;
mod label;
mod lexicon;
mod numbers;
mod problem;
mod reader;
mod spreadsheet;
mod statements;
mod strays;
mod tokens;
mod unicode;
mod vocabulary;
mod words;
mod writer;

pub use bytes::{MAX_BYTES, MAX_TYPED_BYTES, check_size, decode, read_limited, too_long};
pub use comments::with_comments_of;
pub use header::{FORMAT, GameName, Header, MAX_RUNS};
pub use label::{Label, LabelKind, printable};
pub use lexicon::{Lexicon, Phrases, word_lists};
pub use numbers::{Quota, counted, grouped, listed, percent, seconds, signed, some_names};
pub use problem::{Fault, Problem, Problems, left_out_line, quoted};
pub use reader::{Form, Grammar, Reading, claim, read, read_in_part, reads};
pub use spreadsheet::{Column, Heading, Listing, Record, Sheet, cell_is, csv_text, sheets, whole_cell, write_csv};
pub use statements::Statement;
pub use strays::{has_a_count, names_the_battle};
pub use unicode::{decomposed, is_combining_mark};
pub(crate) use vocabulary::vocabulary;
pub use vocabulary::{Vocabulary, closest, with_other_names};
pub use words::Words;
pub use writer::Writer;
