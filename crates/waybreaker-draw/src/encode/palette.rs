//! Choosing the few colours that a PNG or GIF may have.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::drawing::{Colour, colour};

/// The commonest colours of a picture.
///
/// The pictures are flat colour but for their smoothed edges, so this keeps every area exact and
/// moves only edge pixels. A general quantiser would shift the areas too.
pub(super) struct Palette {
    colours: Vec<Colour>,
    nearest: HashMap<Colour, u8>,
}

impl Palette {
    /// The place that no colour takes, for a GIF's transparent pixels.
    pub const SPARE: u8 = u8::MAX;

    pub fn of(pixels: &[Colour]) -> Self {
        let mut counts = BTreeMap::new();
        for run in pixels.chunk_by(PartialEq::eq) {
            *counts.entry(run[0]).or_insert(0) += run.len();
        }
        counts.extend(colour::ESSENTIAL.map(|colour| (colour, usize::MAX)));
        let mut colours: Vec<Colour> = counts.keys().copied().collect();
        colours.sort_by_key(|colour| Reverse(counts[colour]));
        colours.truncate(Self::SPARE.into());
        Self { colours, nearest: HashMap::new() }
    }

    /// Red, green and blue for each colour in turn.
    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.0).collect()
    }

    /// The place of the nearest colour to each pixel.
    pub fn index(&mut self, pixels: &[Colour]) -> Vec<u8> {
        let mut places = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(PartialEq::eq) {
            places.resize(places.len() + run.len(), self.place(run[0]));
        }
        places
    }

    pub fn place(&mut self, wanted: Colour) -> u8 {
        let distance = |colour: &Colour| -> u32 {
            colour.0.iter().zip(wanted.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        *self.nearest.entry(wanted).or_insert_with(|| {
            let places = self.colours.iter().zip(0..=u8::MAX);
            places.min_by_key(|(colour, _)| distance(colour)).map_or(0, |(_, place)| place)
        })
    }
}
