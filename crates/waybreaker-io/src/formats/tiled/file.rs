//! A map, a tileset or a template, in XML or in JSON.

use super::element::Element;
use super::json;
use crate::error::within;
use crate::options::files;
use crate::text::source::Source;
use crate::text::xml;
use crate::{Files, ReadError};

/// The root of a file in either format.
pub(super) fn parse(source: &Source) -> Result<Element, ReadError> {
    if source.text.trim_start().starts_with('<') {
        Ok(element(source, xml::parse(source)?.root_element()))
    } else {
        json::parse(source)
    }
}

/// The root of the file that an element names.
pub(super) fn open(
    naming: &Element,
    files: &dyn Files,
    what: &str,
    path: &str,
) -> Result<Element, ReadError> {
    let bytes = files::open(files, what, path).map_err(|error| error.at(naming.place))?;
    parse(&Source::new(&xml::decoded(&bytes))).map_err(|error| within(error, path))
}

fn element(source: &Source, node: roxmltree::Node) -> Element {
    let mut made = Element::new(node.tag_name().name(), source.place(xml::text_at(node)));
    node.attributes().for_each(|it| made.set(it.name(), it.value().to_owned()));
    for child in node.children() {
        if child.is_element() {
            made.children.push(element(source, child));
        } else if child.is_text() {
            made.text += child.text().unwrap_or_default();
        }
    }
    made
}
