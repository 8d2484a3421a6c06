//! A drawing as SVG 1.1.

use std::collections::HashSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use tiny_skia::PathSegment;

use super::{DrawError, png};
use crate::drawing::{Drawing, Figure, Font, Item, Label, Mosaic, Point, colour};

const FONTS: &str = "'Noto Sans Mono',ui-monospace,Menlo,'DejaVu Sans Mono',Consolas,monospace";

pub(super) fn document(drawing: &Drawing) -> Result<String, DrawError> {
    let (Drawing { width, height, items }, paper) = (drawing, colour::PAPER);
    let mut lines = vec![
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="{paper}"/>"#),
    ];
    let mut defined = HashSet::new();
    for item in items {
        lines.push(match item {
            Item::Figure(figure) => path(figure),
            Item::Stamps(figures, points) => stamps(figures, points, &mut defined),
            Item::Label(label) => text(label),
            Item::Mosaic(mosaic) => image(mosaic)?,
        });
    }
    lines.retain(|line| !line.is_empty());
    Ok(lines.join("\n") + "\n</svg>\n")
}

fn path(figure: &Figure) -> String {
    let Figure { path: Some(path), colour, stroke } = figure else { return String::new() };
    let command = |letter: &str, points: &[Point]| {
        let pairs = points.iter().map(|at| format!("{} {}", tenths(at.x), tenths(at.y)));
        letter.to_owned() + &pairs.collect::<Vec<_>>().join(" ")
    };
    let commands = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => command("M", &[to]),
        PathSegment::LineTo(to) => command("L", &[to]),
        PathSegment::QuadTo(pull, to) => command("Q", &[pull, to]),
        PathSegment::CubicTo(first, second, to) => command("C", &[first, second, to]),
        PathSegment::Close => command("Z", &[]),
    });
    let paint = match stroke.map(tenths) {
        Some(width) => format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#),
        None => format!(r#"fill="{colour}""#),
    };
    format!(r#"<path {paint} d="{}"/>"#, commands.collect::<String>())
}

/// A notebook puts many pictures in one page, where they share their ids. So an id is a hash of the
/// figures, and means the same in all of them.
fn stamps(figures: &[Figure], points: &[Point], defined: &mut HashSet<u32>) -> String {
    if points.is_empty() {
        return String::new();
    }
    let paths: String = figures.iter().map(path).collect();
    let id = hash(&paths);
    let definition =
        defined.insert(id).then(|| format!(r#"<defs><g id="s{id:x}">{paths}</g></defs>"#));
    let place = |at: &Point| {
        format!(r##"<use xlink:href="#s{id:x}" x="{}" y="{}"/>"##, tenths(at.x), tenths(at.y))
    };
    definition.into_iter().chain(points.iter().map(place)).collect()
}

fn text(Label { text, corner, font, colour }: &Label) -> String {
    // Monospaced faces are about 0.6 em wide.
    let (x, size) = (tenths(corner.x), tenths(font.advance() / 0.6));
    let y = tenths(corner.y + font.height() / 2.0 + 0.36 * size);
    let weight = if *font == Font::Title { r#" font-weight="bold""# } else { "" };
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(r#"<text x="{x}" y="{y}" font-size="{size}"{weight} fill="{colour}">{text}</text>"#)
}

/// FNV-1a, which unlike the standard library's hashers is the same in every build.
fn hash(text: &str) -> u32 {
    let add = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    text.bytes().fold(0x811C_9DC5, add)
}

/// A shape for each tile would take megabytes, so a mosaic is a PNG. It is of full size, since
/// `image-rendering` is only a hint, and many viewers would blur a pixel for each tile.
fn image(mosaic: &Mosaic) -> Result<String, DrawError> {
    let Mosaic { corner: Point { x, y }, width, height, .. } = mosaic;
    let data = BASE64_STANDARD.encode(png(*width, &mosaic.pixels())?);
    Ok(format!(
        "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
         preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
         style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,{data}\"/>"
    ))
}

fn tenths(value: f32) -> f32 {
    // Adding 0 turns -0 into 0.
    (value * 10.0).round() / 10.0 + 0.0
}
