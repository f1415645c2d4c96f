//! Walks the XML inside an .xlsx or an .ods.

use std::{io::BufReader, str::FromStr};

use quick_xml::events::{BytesStart, Event};

use super::{Archive, WorkbookError};

/// An XML event. Element names have no namespace prefix.
pub enum XmlEvent<'a> {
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

/// Calls `take` for each event in the archive's file `part`. A missing file has no events.
pub fn walk(archive: &mut Archive, part: &str, mut take: impl FnMut(XmlEvent)) -> Result<(), WorkbookError> {
    let Some(index) = archive.index_for_name(part) else { return Ok(()) };
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(archive.by_index(index)?)), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(element) => take(XmlEvent::Open(element.local_name().as_ref(), Attributes(&element))),
            Event::Text(text) => take(XmlEvent::Text(&text)),
            Event::End(element) => take(XmlEvent::Close(element.local_name().as_ref())),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}
