//! A map that never changes, and its pictures.

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waybreaker::{Board, Cell, Map, Pos, Query, Route};
use waybreaker_draw::{DrawError, Picture, Scene, Screen};
use waybreaker_io::write::Feature;
use waybreaker_io::{Frame, Legend, Spot, read_attempt, write};

use crate::arrays::{self, Cells, Matrices, pair};
use crate::guard::{detached, raised, refusal};
use crate::keywords::{Asked, read_options};

/// A route's start and moves. Its path would not tell a step from a jump to the next cell.
type Walk = ((u32, u32), String);

#[pyclass(frozen, module = "waybreaker._native")]
pub struct Level(pub waybreaker_io::Level);

#[pymethods]
impl Level {
    /// The first matrix of a stack.
    #[staticmethod]
    pub fn from_matrix(
        py: Python<'_>,
        stack: Matrices<'_>,
        legend: Option<&str>,
    ) -> PyResult<Self> {
        let legend: Option<Legend> =
            legend.map(str::parse).transpose().map_err(|error| refusal("legend", error))?;
        let (stack, mut board) = (stack.view(), Board::new(Map::new(1, 1).expect("a valid size")));
        detached(py, || {
            stack.fill(0, &mut board, legend.as_ref()).map_err(|error| refusal("grid", error))
        })?;
        Ok(Self(board.into()))
    }

    /// The level with these entry costs, and what to say if they were rounded.
    fn with_costs(
        &self,
        py: Python<'_>,
        costs: PyReadonlyArray2<f64>,
        nodata: Option<f64>,
    ) -> PyResult<(Self, Option<String>)> {
        let costs = costs.as_array();
        detached(py, || {
            let mut level = self.0.clone();
            let rounding = arrays::apply_costs(costs, nodata, &mut level.board)
                .map_err(|error| refusal("costs", error))?;
            let note = rounding.map(|rounding| rounding.to_string());
            level.notes.extend(note.clone());
            level.notes.extend(arrays::grid(costs, nodata).unused_costs(&level.board.map));
            Ok((Self(level), note))
        })
    }

    /// The level with these entry costs for its walls, and what to say if they were rounded.
    fn with_wall_costs(
        &self,
        py: Python<'_>,
        costs: PyReadonlyArray2<f64>,
        nodata: Option<f64>,
    ) -> PyResult<(Self, Option<String>)> {
        let costs = costs.as_array();
        detached(py, || {
            let mut level = self.0.clone();
            let rounding = arrays::grid(costs, nodata)
                .apply_wall_costs(&mut level.board)
                .map_err(|error| refusal("wall_costs", error))?;
            let note = rounding.map(|rounding| rounding.to_string());
            level.notes.extend(note.clone());
            Ok((Self(level), note))
        })
    }

    /// The level with a `resolution` and a `radius`, and its bottom left corner at an origin.
    fn adjusted(
        &self,
        py: Python<'_>,
        keywords: &Bound<PyDict>,
        origin: Option<[f64; 2]>,
    ) -> PyResult<Self> {
        let (options, mut level) = (read_options(keywords)?, self.0.clone());
        if options.resolution.is_some() && level.frame.is_some() {
            return Err(refusal("resolution", "the map has one already"));
        }
        let known = std::mem::take(&mut level.notes);
        let mut level = detached(py, || level.adjusted(&options).map_err(raised))?;
        level.notes.retain(|note| !known.contains(note));
        level.notes.splice(..0, known);
        if let Some(origin) = origin {
            level
                .frame
                .as_mut()
                .ok_or_else(|| refusal("origin", "it needs a resolution"))?
                .origin = origin;
        }
        Ok(Self(level))
    }

    /// Each cell that is not plain, with its meaning.
    pub fn tiles(&self) -> Vec<((u32, u32), String)> {
        self.map().tiles().map(|(at, tile)| (pair(at), tile.to_string())).collect()
    }

    /// A text map with its legend and rules.
    fn text(&self) -> PyResult<String> {
        write::text_with_rules(&self.0).map_err(|error| refusal("grid", error))
    }

    #[getter]
    fn shape(&self) -> (u32, u32) {
        (self.map().rows(), self.map().cols())
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.0.title.as_deref()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    #[getter]
    fn resolution(&self) -> Option<f64> {
        self.0.frame.map(|frame| frame.resolution)
    }

    /// The starts, the goals and the targets.
    fn marks(&self) -> [Vec<(u32, u32)>; 3] {
        let Board { starts, goals, targets, .. } = &self.0.board;
        [starts, goals, targets].map(|marks| marks.iter().copied().map(pair).collect())
    }

    /// A matrix of the cells, without the marks.
    pub fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        self.table(py, |at| match self.map().cell(at) {
            Cell::Floor => 0,
            Cell::Wall => 1,
            Cell::Rock => 4,
            Cell::Bedrock => 5,
        })
    }

    /// The entry costs, unless all are 1.
    pub fn costs<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<f64>>>> {
        self.map()
            .is_weighted()
            .then(|| self.table(py, |at| self.map().entry_cost(at).to_f64()))
            .transpose()
    }

    /// The x and y in metres of each cell's centre.
    fn points<'py>(
        &self,
        py: Python<'py>,
        cells: PyReadonlyArray2<u32>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (frame, cells) = (self.frame()?, arrays::positions(&cells));
        PyArray1::from_iter(py, cells.iter().flat_map(|&at| frame.point(self.map(), at)))
            .reshape([cells.len(), 2])
    }

    /// The cell that holds each point.
    fn cells_at<'py>(
        &self,
        py: Python<'py>,
        points: PyReadonlyArray2<f64>,
    ) -> PyResult<Cells<'py>> {
        let points = points.as_array();
        let cells =
            points.rows().into_iter().map(|point| Spot::Metres([point[0], point[1]]).on(&self.0));
        arrays::cells(
            py,
            cells.collect::<Result<Vec<_>, _>>().map_err(|error| refusal("points", error))?,
        )
    }

    /// How many metres the walker goes along a route.
    fn length(&self, asked: Asked, walk: Walk) -> PyResult<f64> {
        Ok(self.frame()?.length(&self.route(&self.query(asked)?, walk)?))
    }

    /// Routes as `geojson` or `csv`, each with whether it is optimal and any pair that it joins.
    fn export(
        &self,
        walks: Vec<(Asked, Walk, bool, Option<[usize; 2]>)>,
        kind: &str,
    ) -> PyResult<Vec<u8>> {
        let routes = walks.into_iter().map(|(asked, walk, is_found, pair)| {
            Ok((self.route(&self.query(asked)?, walk)?, is_found, pair))
        });
        let (routes, mut file) = (routes.collect::<PyResult<Vec<_>>>()?, Vec::new());
        let features = routes.iter().map(|(route, is_found, pair)| {
            let mut feature = Feature::new(route, *is_found);
            feature.pair = *pair;
            feature
        });
        let write = if kind == "csv" { write::route_csv } else { write::geojson };
        write(&mut file, &self.0, &features.collect::<Vec<_>>())?;
        Ok(file)
    }

    fn draw(
        &self,
        py: Python<'_>,
        asked: Asked,
        walk: Option<Walk>,
        kind: &str,
    ) -> PyResult<Vec<u8>> {
        let query = self.query(asked)?;
        detached(py, || {
            let route = walk.map(|walk| self.route(&query, walk)).transpose()?;
            let scene = Scene::new(self.map(), &query).route(route.as_ref()).title(self.title());
            match kind {
                "text" => Ok(waybreaker_draw::route_text(&scene, Screen::default()).into_bytes()),
                _ => drawn(kind, |picture| waybreaker_draw::route_picture(&scene, picture)),
            }
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<crate::pickling::Recipe<'py>> {
        crate::pickling::recipe(py, self)
    }
}

impl Level {
    pub fn map(&self) -> &Map {
        &self.0.board.map
    }

    fn frame(&self) -> PyResult<Frame> {
        self.0.frame.ok_or_else(|| refusal("grid", "it has no resolution"))
    }

    pub fn table<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(Pos) -> T,
    ) -> PyResult<Bound<'py, PyArray2<T>>> {
        let map = self.map();
        PyArray1::from_iter(py, map.positions().map(value))
            .reshape([map.rows() as usize, map.cols() as usize])
    }

    fn query(&self, asked: Asked) -> PyResult<Query> {
        asked.0.query(&self.0).map_err(raised)
    }

    fn route(&self, query: &Query, (start, moves): Walk) -> PyResult<Route> {
        let mut query = query.clone();
        query.starts = vec![start.into()];
        let attempt = read_attempt(&moves).map_err(|error| refusal("route", error))?;
        let played = attempt.verify(self.map(), &query).map_err(raised)?;
        played.fault.map_or(Ok(played.route), |fault| Err(refusal("route", fault.message)))
    }
}

/// Draws the kind of picture named.
pub fn drawn(
    kind: &str,
    draw: impl FnOnce(Picture) -> Result<Vec<u8>, DrawError>,
) -> PyResult<Vec<u8>> {
    let picture = match kind {
        "svg" => Picture::Svg,
        "png" => Picture::Png,
        "gif" => Picture::Gif,
        _ => return Err(refusal("kind", format!("expected svg, png or gif, found {kind:?}"))),
    };
    draw(picture).map_err(|error| refusal("kind", error))
}
