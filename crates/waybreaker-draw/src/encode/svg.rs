//! A drawing as SVG.

use base64::prelude::{BASE64_STANDARD, Engine};
use tiny_skia::PathSegment;

use super::{DrawError, png};
use crate::drawing::{Drawing, Figure, Font, Item, Label, Mosaic, Point, colour};

const FONTS: &str = "'Noto Sans Mono',ui-monospace,Menlo,'DejaVu Sans Mono',Consolas,monospace";

pub(super) fn document(drawing: &Drawing) -> Result<String, DrawError> {
    let (Drawing { width, height, items }, paper) = (drawing, colour::PAPER);
    let mut lines = vec![
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="{paper}"/>"#),
    ];
    for (id, item) in items.iter().enumerate() {
        lines.push(match item {
            Item::Figure(figure) => path(figure),
            Item::Stamps(figures, points) => stamps(id, figures, points),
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

fn stamps(id: usize, figures: &[Figure], points: &[Point]) -> String {
    if points.is_empty() {
        return String::new();
    }
    let paths: String = figures.iter().map(path).collect();
    let place =
        |at: &Point| format!(r##"<use href="#s{id}" x="{}" y="{}"/>"##, tenths(at.x), tenths(at.y));
    let uses: String = points.iter().map(place).collect();
    format!(r#"<defs><g id="s{id}">{paths}</g></defs>{uses}"#)
}

fn text(Label { text, corner, font, colour }: &Label) -> String {
    // Monospaced faces are about 0.6 em wide.
    let (x, size) = (tenths(corner.x), tenths(font.advance() / 0.6));
    let y = tenths(corner.y + font.height() / 2.0 + 0.36 * size);
    let weight = if *font == Font::Title { r#" font-weight="bold""# } else { "" };
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(r#"<text x="{x}" y="{y}" font-size="{size}"{weight} fill="{colour}">{text}</text>"#)
}

/// A shape for each tile would take megabytes, so a mosaic is a PNG with a pixel for each.
fn image(mosaic: &Mosaic) -> Result<String, DrawError> {
    let Mosaic { corner: Point { x, y }, width, height, cols, tiles } = mosaic;
    let data = BASE64_STANDARD.encode(png(*cols, tiles)?);
    Ok(format!(
        "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
         preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
         style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{data}\"/>"
    ))
}

fn tenths(value: f32) -> f32 {
    // Adding 0 turns -0 into 0.
    (value * 10.0).round() / 10.0 + 0.0
}
