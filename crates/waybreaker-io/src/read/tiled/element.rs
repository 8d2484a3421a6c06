//! One tree for both of Tiled's formats. JSON is given the shape of the XML.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde_json::value::RawValue;

use crate::read::source::Source;
use crate::read::{Files, json, limits, open, quoted, unsupported, within, xml};
use crate::{Place, ReadError, decode};

pub(super) struct Element {
    pub kind: String,
    pub place: Place,
    attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    /// The root of a file in either format.
    pub fn parse(source: &Source) -> Result<Self, ReadError> {
        if source.text.trim_start().starts_with('{') {
            serde_json::from_str::<&RawValue>(source.text)
                .map_err(|error| json::fault(source, source.text, &error))
                .and_then(|root| Self::of_json(source, None, root.get(), 0))
        } else {
            Ok(Self::of_xml(source, xml::parse(source)?.root_element()))
        }
    }

    /// The root of the file that one of its attributes names.
    pub fn open(&self, files: &dyn Files, what: &str, path: &str) -> Result<Self, ReadError> {
        let bytes = open(files, what, path).map_err(|error| error.at(self.place))?;
        Self::parse(&Source::new(&decode(&bytes))).map_err(|error| within(error, path))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// A number that may be left out.
    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, ReadError> {
        let parse = |text: &str| {
            let is_finite = text.parse().is_ok_and(f64::is_finite);
            let bad = || {
                self.fault(format!("expected a valid number for `{name}`, found {}", quoted(text)))
            };
            text.parse().ok().filter(|_| is_finite).ok_or_else(bad)
        };
        self.get(name).map(str::trim).map(parse).transpose()
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<T, ReadError> {
        self.optional(name)?
            .ok_or_else(|| self.fault(format!("expected `{name}` in this {}", self.kind)))
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    /// Tiled 1.9 says `class` for a tile or an object, where other versions say `type`.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or_else(|| self.get("type"))
    }

    /// The name and value of each custom property.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        let listed = self
            .all("properties")
            .flat_map(|list| list.all("property"))
            .chain(self.all("property"));
        listed.filter_map(|property| {
            Some((property.get("name")?, property.get("value").unwrap_or(&property.text)))
        })
    }

    pub fn fault(&self, message: impl Into<String>) -> ReadError {
        ReadError::malformed(message).at(self.place)
    }

    fn new(kind: &str, place: Place) -> Self {
        Self {
            kind: kind.to_owned(),
            place,
            attributes: BTreeMap::new(),
            children: Vec::new(),
            text: String::new(),
        }
    }

    fn of_xml(source: &Source, node: roxmltree::Node) -> Self {
        let mut element = Self::new(node.tag_name().name(), source.place(xml::text_at(node)));
        element.attributes =
            node.attributes().map(|it| (it.name().to_owned(), it.value().to_owned())).collect();
        for child in node.children() {
            if child.is_element() {
                element.children.push(Self::of_xml(source, child));
            } else if child.is_text() {
                element.text += child.text().unwrap_or_default();
            }
        }
        element
    }

    /// With no `kind`, the object's own `type` gives it.
    fn of_json(
        source: &Source,
        kind: Option<&str>,
        text: &str,
        depth: usize,
    ) -> Result<Self, ReadError> {
        let mut element = Self::new(kind.unwrap_or("map"), source.place(text));
        limits::check_nesting(depth).map_err(|error| error.at(element.place))?;
        let fields: BTreeMap<String, &RawValue> = parse_json(source, text)?;
        for (key, value) in fields {
            element.add_json(source, key, value.get(), depth + 1)?;
        }
        if let (None, Some(own)) = (kind, element.get("type")) {
            element.kind = own.replace("tilelayer", "layer");
            element.attributes.remove("type");
        }
        Ok(element)
    }

    fn add_json(
        &mut self,
        source: &Source,
        key: String,
        value: &str,
        depth: usize,
    ) -> Result<(), ReadError> {
        #[derive(serde::Deserialize)]
        struct Point {
            x: f64,
            y: f64,
        }

        let scalar = |text: &str| serde_json::from_str(text).unwrap_or_else(|_| text.to_owned());
        match (key.as_str(), value.as_bytes()[0]) {
            ("data", b'[') => value[1..value.len() - 1].clone_into(&mut self.text),
            ("data", _) => self.text = scalar(value),
            ("layers" | "tilesets" | "tiles" | "objects" | "chunks" | "properties", b'[') => {
                let kind = match key.as_str() {
                    "layers" => None,
                    "properties" => Some("property"),
                    plural => plural.strip_suffix('s'),
                };
                for item in parse_json::<Vec<&RawValue>>(source, value)? {
                    self.children.push(Self::of_json(source, kind, item.get(), depth)?);
                }
            }
            ("tiles" | "tileproperties", b'{') => {
                let message = "this tileset is in the JSON of Tiled 1.1 or before; save it again in a later version";
                return Err(source.locate(value, unsupported(message)));
            }
            ("object" | "tileset", b'{') => {
                self.children.push(Self::of_json(source, Some(&key), value, depth)?)
            }
            ("ellipse" | "point" | "capsule", b't') => {
                self.children.push(Self::new(&key, self.place))
            }
            ("polygon" | "polyline", b'[') => {
                let points: Vec<Point> = parse_json(source, value)?;
                let points = points.iter().map(|Point { x, y }| format!("{x},{y} ")).collect();
                let attributes = BTreeMap::from([("points".to_owned(), points)]);
                self.children.push(Self { attributes, ..Self::new(&key, self.place) });
            }
            _ => drop(self.attributes.insert(key, scalar(value))),
        }
        Ok(())
    }
}

fn parse_json<'t, T: serde::Deserialize<'t>>(
    source: &Source,
    text: &'t str,
) -> Result<T, ReadError> {
    serde_json::from_str(text).map_err(|error| json::fault(source, text, &error))
}
