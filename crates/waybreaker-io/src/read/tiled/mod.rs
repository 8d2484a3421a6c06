//! Tiled maps, `.tmx` and `.tmj`.

mod canvas;
mod data;
mod element;
mod meaning;
mod shape;

use super::legend::Key;
use super::source::Source;
use super::{Files, Legend, quoted, unsupported};
use crate::{Level, ReadError};
use canvas::Canvas;
use data::Patch;
use element::Element;
use meaning::{Interpreter, Tileset};
use shape::Point;

pub(super) fn read(
    source: &Source,
    legend: &Legend,
    files: &dyn Files,
) -> Result<Level, ReadError> {
    let map = Element::parse(source)?;
    let is_isometric = check_kind(&map)?;
    let mut notes = Vec::new();
    let is_plain =
        |key: &Key| matches!(key, Key::Layer(_) | Key::Name(_) | Key::Range(..) | Key::Word(_));
    let is_optional = !legend.is_empty() && legend.entries.iter().all(|entry| is_plain(&entry.key));
    let tilesets =
        map.all("tileset").map(|entry| Tileset::read(entry, files, is_optional, &mut notes));
    let mut interpreter = Interpreter::new(legend, tilesets.collect::<Result<_, _>>()?);

    let mut layers = Vec::new();
    collect_layers(&map, &[], &mut layers)?;
    let mut canvas = Canvas::new(&map, &layers, is_isometric, &mut notes)?;
    for layer in &layers {
        for patch in &layer.patches {
            canvas.paint_tiles(layer, patch, &mut interpreter)?;
        }
        for object in layer.element().all("object") {
            canvas.paint_object(layer, object, &mut interpreter, files)?;
        }
    }
    interpreter.review(&mut notes)?;
    let board = canvas.finish(legend, &mut notes)?;
    Ok(Level { notes, ..Level::from(board) })
}

/// Refuses all but a map of squares, and tells whether it is drawn isometrically.
fn check_kind(map: &Element) -> Result<bool, ReadError> {
    let refusal = match (map.kind.as_str(), map.get("orientation")) {
        ("map", None | Some("orthogonal")) => return Ok(false),
        ("map", Some("isometric")) => return Ok(true),
        ("map", Some(other)) => {
            format!(
                "{} Tiled maps are not supported, only orthogonal and isometric ones",
                quoted(other)
            )
        }
        (other, _) => {
            format!("expected a Tiled map or Sokoban levels, but this file holds {}", quoted(other))
        }
    };
    Err(unsupported(refusal).at(map.place))
}

/// A layer of tiles or of objects.
struct Layer<'a> {
    /// The groups that hold it, and then itself.
    path: Vec<&'a Element>,
    patches: Vec<Patch<'a>>,
}

impl<'a> Layer<'a> {
    fn element(&self) -> &'a Element {
        self.path[self.path.len() - 1]
    }

    /// How far its objects are moved, in pixels.
    fn offset(&self) -> Result<Point, ReadError> {
        let sum = |name| -> Result<f64, ReadError> {
            self.path
                .iter()
                .map(|layer| layer.optional::<f64>(name).map(Option::unwrap_or_default))
                .sum()
        };
        Ok([sum("offsetx")?, sum("offsety")?])
    }
}

fn collect_layers<'a>(
    parent: &'a Element,
    groups: &[&'a Element],
    layers: &mut Vec<Layer<'a>>,
) -> Result<(), ReadError> {
    for child in &parent.children {
        let path = [groups, &[child]].concat();
        match child.kind.as_str() {
            "group" => collect_layers(child, &path, layers)?,
            "layer" => layers.push(Layer { path, patches: Patch::all_of(child)? }),
            "objectgroup" => layers.push(Layer { path, patches: Vec::new() }),
            _ => {}
        }
    }
    Ok(())
}
