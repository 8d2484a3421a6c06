//! The tiles of a layer, in each encoding that Tiled writes.

use std::io::{self, Read};

use base64::Engine;
use waybreaker::Map;

use super::element::Element;
use crate::ReadError;
use crate::read::{quoted, unsupported};

/// The top four bits of a global id say how the tile is flipped and turned.
pub(super) const ID_BITS: u32 = 0x0FFF_FFFF;

/// A rectangle of a layer: the whole of it or, in an infinite map, one chunk.
pub(super) struct Patch<'a> {
    pub x: i64,
    pub y: i64,
    pub width: usize,
    pub height: usize,
    /// What says how the tiles are encoded.
    data: &'a Element,
    /// What holds them.
    tiles: &'a Element,
}

impl<'a> Patch<'a> {
    pub fn all_of(layer: &'a Element) -> Result<Vec<Self>, ReadError> {
        let data = layer.all("data").next().unwrap_or(layer);
        let patch = |area: &'a Element, tiles, [x, y]: [i32; 2]| {
            let (width, height) = (area.number("width")?, area.number("height")?);
            Map::check_size(height, width)
                .map_err(|error| ReadError::from(error).at(area.place))?;
            Ok(Self { x: x.into(), y: y.into(), width, height, data, tiles })
        };
        if data.all("tile").next().is_some() || !data.text.trim().is_empty() {
            return Ok(vec![patch(layer, data, [0, 0])?]);
        }
        data.all("chunk")
            .map(|chunk| patch(chunk, chunk, [chunk.number("x")?, chunk.number("y")?]))
            .collect()
    }

    /// The global id of each tile in reading order, with 0 for none.
    pub fn ids(&self) -> Result<Vec<u32>, ReadError> {
        let (text, expected) = (self.tiles.text.trim(), self.width * self.height);
        let mut ids: Vec<u32> = match self.data.get("encoding") {
            None if text.is_empty() => {
                let id = |tile: &Element| tile.optional("gid").map(Option::unwrap_or_default);
                self.tiles.all("tile").map(id).collect::<Result<_, _>>()?
            }
            None | Some("csv") => {
                let bad =
                    |id| self.tiles.fault(format!("expected a tile's id, found {}", quoted(id)));
                let ids = text.trim_end_matches(',').split(',').map(str::trim).take(expected + 1);
                ids.map(|id| id.parse().map_err(|_| bad(id))).collect::<Result<_, _>>()?
            }
            Some("base64") => self.unpack(text, expected)?,
            Some(other) => return Err(self.refuse("encoding", other)),
        };
        if ids.len() != expected {
            let found =
                if ids.len() > expected { "more".to_owned() } else { ids.len().to_string() };
            let (width, height) = (self.width, self.height);
            return Err(self
                .tiles
                .fault(format!("expected {width}×{height} tiles, found {found}")));
        }
        ids.iter_mut().for_each(|id| *id &= ID_BITS);
        Ok(ids)
    }

    /// Unpacks no more than one tile past those expected, however many the data would give.
    fn unpack(&self, text: &str, expected: usize) -> Result<Vec<u32>, ReadError> {
        let damaged = |cause: &dyn std::fmt::Display| {
            self.tiles.fault(format!("the layer's data is damaged: {cause}"))
        };
        let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let packed =
            base64::prelude::BASE64_STANDARD.decode(digits).map_err(|error| damaged(&error))?;
        let reader: Box<dyn Read> = match self.data.get("compression") {
            None => Box::new(io::Cursor::new(packed)),
            Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(io::Cursor::new(packed))),
            Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(io::Cursor::new(packed))),
            Some("zstd") => {
                let decoder = ruzstd::decoding::StreamingDecoder::new(io::Cursor::new(packed));
                Box::new(decoder.map_err(|error| damaged(&error))?)
            }
            Some(other) => return Err(self.refuse("compression", other)),
        };
        let mut bytes = Vec::new();
        reader
            .take(4 * (expected as u64 + 1))
            .read_to_end(&mut bytes)
            .map_err(|error| damaged(&error))?;
        Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }

    fn refuse(&self, what: &str, name: &str) -> ReadError {
        unsupported(format!("the {what} {} is not supported", quoted(name))).at(self.data.place)
    }
}
