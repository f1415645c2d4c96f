//! Reads and writes scenario text: the parts that are the same for every game.
//!
//! [`decode`] turns bytes into text, and [`read`] splits the text into statements. A game's [`Grammar`] parses each
//! statement with [`Words`], or as a *form*: a notation that the game's players already use, such as a stat block. A
//! line that is neither is an error if it looks like part of the battle, and is otherwise skipped as *talk*. A
//! [`Writer`] turns a scenario back into text.

mod bytes;
mod chat;
mod claim;
mod comments;
mod counts;
mod game_name;
mod grammar;
mod header;
mod label;
mod lexicon;
mod numbers;
mod problem;
mod reader;
mod reading;
mod spreadsheet;
mod statements;
mod strays;
mod tokens;
mod unicode;
mod vocabulary;
mod words;
mod writer;

pub use bytes::{MAX_BYTES, MAX_TYPED_BYTES, check_size, decode, read_limited, too_long};
pub use claim::{claim, near_misses};
pub use comments::with_comments_of;
pub use counts::has_a_count;
pub use game_name::GameName;
pub use grammar::{Grammar, ParsedForm, has_keyword, is_header, reads, typed_line};
pub use header::{FORMAT, Header, MAX_RUNS};
pub use label::{Label, LabelKind};
pub use lexicon::{Lexicon, Phrases, word_lists};
pub use numbers::{Quota, abridged_list, counted, grouped, list_of_at_most, listed, percent, seconds, signed};
pub use problem::{ParseError, Problem, Problems, either, left_out_line, printable, quoted};
pub use reader::{MAX_STRAY_LINES, read, read_in_part};
pub use reading::ParseContext;
#[cfg(target_family = "wasm")]
pub use spreadsheet::packed_sheets;
pub use spreadsheet::{
    Column, ColumnKind, Record, Sheet, SheetTable, cell_is, csv_text, parse_whole, sheets, write_csv,
};
pub use statements::{Passage, Statement, unquoted_line};
pub use strays::{may_give_a_rule, mentions_the_battle};
pub use unicode::{decomposed, is_combining_mark};
pub(crate) use vocabulary::vocabulary;
pub use vocabulary::{Vocabulary, capitalised, closest, with_other_names};
pub use words::Words;
pub use writer::Writer;
