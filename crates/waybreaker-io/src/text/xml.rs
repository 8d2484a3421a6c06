//! XML, within the limits.

use std::borrow::Cow;

use roxmltree::{Document, Node, ParsingOptions};

use super::source::Source;
use crate::error::unsupported;
use crate::{Place, ReadError, decode, limits};

const MOST_ATTRIBUTES: u64 = 256;

/// As [`decode`], for a file that may be XML.
pub(crate) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    as_declared(bytes).map_or_else(|| decode(bytes), Cow::from)
}

/// The text of a file that declares a legacy encoding, and has not since been saved as UTF-8.
fn as_declared(bytes: &[u8]) -> Option<String> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let label =
        str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    let is_legacy =
        !label.to_ascii_lowercase().starts_with("utf") && str::from_utf8(bytes).is_err();
    is_legacy.then(|| auto_encoder::encode_bytes(bytes, label)).filter(|text| !text.is_empty())
}

pub(crate) fn parse<'t>(source: &Source<'t>) -> Result<Document<'t>, ReadError> {
    // Entities can multiply a small file many times over, and no map editor writes them.
    if let Some(entity) = source.text.matches("<!ENTITY").next() {
        return Err(source.locate(entity, unsupported("XML entities are not supported")));
    }
    check_limits(source)?;
    let text = source.text.trim_start();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        let place = Place { line: error.pos().row as usize, column: error.pos().col as usize };
        let message = format!("expected well-formed XML: {error}");
        ReadError::malformed(crate::printable(&message)).at(source.place_within(text, place))
    })
}

/// The file's text from a node on, for its place.
pub(crate) fn text_at<'t>(node: Node<'_, 't>) -> &'t str {
    &node.document().input_text()[node.range().start..]
}

/// A node's child elements of one name.
pub(crate) fn children<'a, 't>(
    node: Node<'a, 't>,
    name: &str,
) -> impl Iterator<Item = Node<'a, 't>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

/// The parser recurses, reserves its nodes at once, and compares every two attributes of a tag. So
/// all three are counted first.
fn check_limits(source: &Source) -> Result<(), ReadError> {
    let (mut rest, mut depth, mut elements) = (source.text, 0usize, 0);
    while let Some(start) = rest.find('<') {
        let tag = &rest[start..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", ">")];
        let end = match skipped.iter().find(|(opening, _)| tag.starts_with(opening)) {
            Some((opening, closing)) => {
                tag[opening.len()..].find(closing).map(|end| opening.len() + end)
            }
            None => {
                let (end, values) = scan_tag(tag);
                limits::check(values, MOST_ATTRIBUTES, "attributes of an element")
                    .map_err(|error| source.locate(tag, error))?;
                if tag.starts_with("</") {
                    depth = depth.saturating_sub(1);
                } else if end.is_some_and(|end| !tag[..end].ends_with('/')) {
                    depth += 1;
                }
                end
            }
        };
        elements += usize::from(!tag.starts_with("</"));
        let within_limits = limits::check_nesting(depth).and(limits::check_elements(elements));
        within_limits.map_err(|error| source.locate(tag, error))?;
        rest = &tag[end.unwrap_or(tag.len())..];
    }
    Ok(())
}

/// The offset of the first `>` that is not in an attribute's value, and the values before it.
fn scan_tag(tag: &str) -> (Option<usize>, u64) {
    let (mut quote, mut values) = (None, 0);
    let end = tag.bytes().position(|byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => (quote, values) = (Some(byte), values + 1),
            Some(open) if byte == open => quote = None,
            _ => {}
        }
        byte == b'>' && quote.is_none()
    });
    (end, values)
}
