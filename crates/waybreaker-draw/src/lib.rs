//! Pictures of maps, routes, fields and trade-offs.

mod blocks;
mod changes;
mod number;
mod scene;
mod text;

pub use scene::Scene;
pub use text::{Screen, field_text, route_text};
use waybreaker::{Field, Tradeoff};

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
