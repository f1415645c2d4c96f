//! Walks the XML inside an .xlsx or an .ods.

use std::{io::BufReader, str::FromStr};

use quick_xml::events::{BytesStart, Event};

use super::{Archive, Failure};

/// Names are without their namespaces.
pub enum Step<'a> {
    Open(&'a str, Attributes<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        let mut all = self.0.attributes();
        all.with_checks(false)
            .flatten()
            .find(|attribute| attribute.key.local_name().as_ref() == name)?
            .value
            .parse()
            .ok()
    }

    pub fn is(&self, name: &str, values: &[&str]) -> bool {
        self.get::<String>(name).is_some_and(|value| values.contains(&&*value))
    }
}

/// A part that the archive lacks has no steps.
pub fn walk(archive: &mut Archive, part: &str, mut take: impl FnMut(Step)) -> Result<(), Failure> {
    let Some(index) = archive.index_for_name(part) else { return Ok(()) };
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(archive.by_index(index)?)), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(element) => take(Step::Open(element.local_name().as_ref(), Attributes(&element))),
            Event::Text(text) => take(Step::Text(&text)),
            Event::End(element) => take(Step::Close(element.local_name().as_ref())),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}
