//! ESRI ASCII rasters: a header of keywords, then a number for each cell from the top left.

use std::collections::BTreeMap;

use waybreaker::{Map, Symbol};

use super::table::{not_a_number, number};
use crate::cells::cost::NoData;
use crate::cells::paint;
use crate::error::{quoted, unsupported};
use crate::options::files::namesake;
use crate::text::source::{Source, end_of};
use crate::{
    Costs, Files, Frame, Grid, Legend, Level, Numbers, Place, ReadError, ReadOptions, decode,
};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
const USUAL_NODATA: f64 = -9999.0;

/// Whether text begins with a raster's header.
pub(crate) fn is_in(source: &Source) -> bool {
    let mut keys = source.text.split_ascii_whitespace().step_by(2).take(3);
    (0..3).all(|_| keys.next().and_then(key).is_some())
}

/// GRASS has a raster of its own, whose header would pass for a text map's title.
pub(crate) fn refuse_grass(source: &Source) -> Result<(), ReadError> {
    const GRASS_KEYS: [&str; 6] = ["north", "south", "east", "west", "rows", "cols"];
    let keys = source.sample().lines().take(8).filter_map(|line| Some(line.split_once(':')?.0));
    let is_grass = |key: &&str| GRASS_KEYS.iter().any(|it| it.eq_ignore_ascii_case(key.trim()));
    if keys.filter(is_grass).count() < GRASS_KEYS.len() {
        return Ok(());
    }
    Err(unsupported(
        "this is a GRASS ASCII raster, which is not supported; \
         `r.out.gdal format=AAIGrid` writes an ESRI one",
    ))
}

fn key(word: &str) -> Option<&'static str> {
    KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word))
}

pub(crate) fn read(
    source: &Source,
    options: &ReadOptions,
    files: &dyn Files,
) -> Result<Level, ReadError> {
    let raster = Raster::parse(source, options.legend(), options.nodata)?;
    let mut level = Level::from(paint::blank(raster.rows, raster.cols)?);
    let is_mask = raster.values.contains(&0.0)
        && raster.values.iter().all(|value| [0.0, 1.0, f64::INFINITY].contains(value));
    let numbers = options.numbers.unwrap_or(if is_mask { Numbers::Matrix } else { Numbers::Costs });
    if is_mask && options.chosen_numbers().is_none() {
        level.notes.push("0 was read as floor and 1 as a wall; a legend says otherwise".into());
    }
    // Among costs, infinity is bedrock already, unless the legend takes all other numbers.
    let legend = match options.legend() {
        legend if numbers == Numbers::Costs && legend.other.is_none() => legend.clone(),
        legend => legend.with_default(f64::INFINITY, Symbol::Bedrock),
    };
    let place = |row, col| raster.place(source, row, col);
    level.notes.extend(raster.grid().placed(&place).fill(
        &mut level.board,
        numbers,
        Some(&legend),
        options.cost_places,
    )?);
    level.notes.extend(legend.review(|key| raster.values.iter().any(|&value| key.holds(value))));

    let frame = raster.frame(source)?;
    match foreign_unit(files) {
        None => level.frame = Some(frame),
        Some(note) => {
            level.notes.push(note);
            level.foreign_frame = Some(frame);
        }
    }
    Ok(level)
}

pub(crate) fn read_costs(source: &Source) -> Result<Costs, ReadError> {
    let raster = Raster::parse(source, &Legend::new(), None)?;
    Costs::new(&raster.grid().placed(&|row, col| raster.place(source, row, col)))
}

/// A note if the projection beside the raster is not in metres.
fn foreign_unit(files: &dyn Files) -> Option<String> {
    let (name, bytes) = namesake(files, "prj")?;
    let text = decode(&bytes);
    let unit = unit_of_wkt(&text).or_else(|| unit_of_arc_info(&text))?;
    let is_metre =
        ["met", "m"].iter().any(|it| unit.to_lowercase().trim_end_matches(['e', 'r', 's']) == *it);
    let [name, unit] = [&name, unit].map(quoted);
    (!is_metre)
        .then(|| format!("{name} gives the unit as {unit}, so the map has no scale in metres"))
}

/// In well-known text, the last unit before any system for heights is that of the coordinates.
fn unit_of_wkt(text: &str) -> Option<&str> {
    let heights = ["VERTCS[", "VERT_CS[", "VERTCRS["].iter().find_map(|key| text.find(key));
    text[..heights.unwrap_or(text.len())].rsplit_once("UNIT[\"")?.1.split('"').next()
}

/// Arc/Info's own form has a line such as `Units DD`.
fn unit_of_arc_info(text: &str) -> Option<&str> {
    let mut lines = text.lines().filter_map(|line| line.trim().split_once(char::is_whitespace));
    lines.find(|(key, _)| key.eq_ignore_ascii_case("units")).map(|(_, unit)| unit.trim())
}

struct Raster<'t> {
    header: BTreeMap<&'static str, f64>,
    rows: usize,
    cols: usize,
    /// The text from the first value on.
    body: &'t str,
    /// Infinite where there is no data, unless the legend names that value.
    values: Vec<f64>,
}

impl<'t> Raster<'t> {
    fn parse(source: &Source<'t>, legend: &Legend, nodata: Option<f64>) -> Result<Self, ReadError> {
        let (mut words, mut header) =
            (source.text.split_ascii_whitespace().peekable(), BTreeMap::new());
        let value = |word: &str| {
            // A raster has no marks between thousands, so a comma begins decimals.
            let value = number(word).or_else(|| word.replace(',', ".").parse().ok());
            value.ok_or_else(|| not_a_number(source, word))
        };
        // As GDAL allows, missing data may be a word, such as GRASS's `null` or R's `NA`.
        let mut missing_word = None;
        while let Some(key) = words.peek().copied().and_then(key) {
            let word = words.nth(1).unwrap_or(end_of(source.text));
            if key == "nodata_value" && value(word).is_err() {
                missing_word = Some(word);
            } else {
                header.insert(key, value(word)?);
            }
        }
        let body = &source.text[source.offset(words.peek().unwrap_or(&end_of(source.text)))..];
        let side = |key| match header.get(key) {
            Some(&side) if side >= 1.0 && side.fract() == 0.0 => Ok(side as usize),
            _ => {
                Err(source.fault(body, format!("expected `{key}` and a whole number before this")))
            }
        };
        let (rows, cols) = (side("nrows")?, side("ncols")?);
        Map::check_size(rows, cols).map_err(|error| source.locate(source.text, error))?;

        let own = header.get("nodata_value").copied().unwrap_or(USUAL_NODATA);
        let is_named = |marker: &f64| legend.entries.iter().any(|entry| entry.key.holds(*marker));
        let markers = [own].into_iter().chain(nodata).filter(|marker| !is_named(marker));
        let markers: Vec<_> = markers.map(NoData::new).collect();
        let is_missing = |value: f64| markers.iter().any(|marker| marker.holds(value));
        let cell = |word| match word {
            _ if Some(word) == missing_word => Ok(f64::INFINITY),
            _ => value(word).map(|it| if is_missing(it) { f64::INFINITY } else { it }),
        };
        let values = words.by_ref().take(rows * cols).map(cell).collect::<Result<Vec<_>, _>>()?;
        if values.len() < rows * cols || words.peek().is_some() {
            let place = words.peek().copied().unwrap_or(end_of(source.text));
            let found = values.len() + words.count();
            let message =
                format!("expected {rows}×{cols} values, as the header says, found {found}");
            return Err(source.fault(place, message));
        }
        Ok(Self { header, rows, cols, body, values })
    }

    fn grid(&self) -> Grid<'_, impl Fn(usize, usize) -> f64> {
        Grid::new(self.rows, self.cols, |row, col| self.values[row * self.cols + col])
    }

    fn place(&self, source: &Source, row: usize, col: usize) -> Place {
        source.place(
            self.body.split_ascii_whitespace().nth(row * self.cols + col).unwrap_or(self.body),
        )
    }

    fn frame(&self, source: &Source) -> Result<Frame, ReadError> {
        let get = |key| self.header.get(key).copied().filter(|value| value.is_finite());
        let missing = |what| source.fault(self.body, format!("expected {what} before this"));
        let resolution = match (get("cellsize").or(get("dx")), get("dy")) {
            (Some(dx), Some(dy)) if (dx - dy).abs() > dx * 1e-6 => {
                let message =
                    format!("cells of {dx} by {dy} are not supported; resample to squares");
                return Err(source.locate(source.text, unsupported(message)));
            }
            (side, _) => {
                side.filter(|&side| side > 0.0).ok_or_else(|| missing("a positive `cellsize`"))?
            }
        };
        let edge = |corner, centre| {
            let edge = get(corner).or(get(centre).map(|centre| centre - resolution / 2.0));
            edge.ok_or_else(|| missing("`xllcorner` and `yllcorner`, or the centres"))
        };
        let origin = [edge("xllcorner", "xllcenter")?, edge("yllcorner", "yllcenter")?];
        Ok(Frame { resolution, origin, yaw: 0.0 })
    }
}
