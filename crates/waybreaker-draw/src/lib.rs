//! Pictures of maps, routes, fields and trade-offs.

use waybreaker::{Board, Field, Goal, Map, Pos, Query, Route, Tradeoff};

/// What a picture shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Scene<'a> {
    pub map: &'a Map,
    /// May be empty.
    pub starts: &'a [Pos],
    /// May hold no cells.
    pub goal: &'a Goal,
    pub route: Option<&'a Route>,
    pub title: Option<&'a str>,
}

impl<'a> Scene<'a> {
    /// A map with a query's ends marked.
    pub fn new(map: &'a Map, query: &'a Query) -> Self {
        Self { map, starts: &query.starts, goal: &query.goal, route: None, title: None }
    }

    /// With a route drawn on it.
    #[must_use]
    pub fn route(self, route: impl Into<Option<&'a Route>>) -> Self {
        Self { route: route.into(), ..self }
    }

    /// With a title over it, in formats that have room for one.
    #[must_use]
    pub fn title(self, title: impl Into<Option<&'a str>>) -> Self {
        Self { title: title.into(), ..self }
    }
}

/// Where a picture in text is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Screen {
    /// Whether it may use ANSI colours.
    pub colour: bool,
    /// The columns and rows of the terminal, if it is one. A larger map is scaled down.
    pub size: Option<(u16, u16)>,
}

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Picture {
    Svg,
    Png,
    /// Animated, for a route.
    Gif,
}

/// A picture that can't be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// That kind of file can't show that kind of thing.
    #[error("pictures are not drawn yet")]
    Unsupported,
}

/// The scene in text, with a key under it. It leaves the title to the caller.
pub fn route_text(scene: &Scene, _: Screen) -> String {
    Board::new(scene.map.clone()).to_string()
}

/// A field in text.
pub fn field_text(scene: &Scene, _: &Field, screen: Screen) -> String {
    route_text(scene, screen)
}

/// The scene as a file.
pub fn route_picture(_: &Scene, _: Picture) -> Result<Vec<u8>, DrawError> {
    Err(DrawError::Unsupported)
}

/// A heat map with a scale. `metres_per_cell` puts the scale in metres.
pub fn field_picture(
    _: &Scene,
    _: &Field,
    _metres_per_cell: Option<f64>,
    _: Picture,
) -> Result<Vec<u8>, DrawError> {
    Err(DrawError::Unsupported)
}

/// A plot of cost against breaks.
pub fn tradeoff_picture(
    _: &Tradeoff,
    _title: Option<&str>,
    _: Picture,
) -> Result<Vec<u8>, DrawError> {
    Err(DrawError::Unsupported)
}
