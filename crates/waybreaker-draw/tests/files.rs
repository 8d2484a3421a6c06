//! SVG, PNG and GIF files, read back with decoders.

mod common;

use std::collections::HashMap;
use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use common::Solved;
use waybreaker::{Cell, FieldOptions, Limits, Map, Query, Solver, Tile};
use waybreaker_draw::{Picture, field_picture, route_picture, tradeoff_picture};

const XLINK: &str = "http://www.w3.org/1999/xlink";
const ROUTE: [u8; 3] = [0x00, 0x72, 0xB2];
const BREAK: [u8; 3] = [0xD5, 0x5E, 0x00];
const ROCK: [u8; 3] = [0xE6, 0x9F, 0x00];

fn png_pixels(file: &[u8]) -> Vec<[u8; 3]> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

/// The number of frames, and what shows after the last.
fn play(file: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let width = usize::from(decoder.width());
    let (mut frames, mut shown) = (0, vec![[0; 3]; width * usize::from(decoder.height())]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let band = shown[usize::from(frame.top) * width..].iter_mut();
        for (pixel, &[red, green, blue, alpha]) in band.zip(frame.buffer.as_chunks().0) {
            if alpha > 0 {
                *pixel = [red, green, blue];
            }
        }
        frames += 1;
    }
    (frames, shown)
}

fn svg_texts(file: &[u8]) -> Vec<String> {
    let document = roxmltree::Document::parse(str::from_utf8(file).unwrap()).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

fn count(pixels: &[[u8; 3]], colour: [u8; 3]) -> usize {
    pixels.iter().filter(|&&pixel| pixel == colour).count()
}

fn small() -> Solved {
    Solved::new("SO..X/XX#.G", |query| query.breaks(1))
}

#[test]
fn a_route_has_its_counts_and_a_key_to_what_it_uses() {
    let texts = svg_texts(&route_picture(&small().scene(), Picture::Svg).unwrap());
    assert_eq!(
        texts.join("|"),
        "start|goal|route|broken wall|rock|pushed from|wall|bedrock|\
         cost 5 · 5 steps · 1 break · 2 pushes"
    );
}

#[test]
fn titles_stay_text() {
    let solved = small();
    let title = |title: &str| {
        let scene = solved.scene().title(title);
        assert!(!png_pixels(&route_picture(&scene, Picture::Png).unwrap()).is_empty());
        svg_texts(&route_picture(&scene, Picture::Svg).unwrap()).remove(0)
    };
    assert_eq!(title("</text><b a=\"&amp;\">]]> 벽"), "</text><b a=\"&amp;\">]]> 벽");
    assert_eq!(title("\0\x1b\n\u{202e}\u{ffff}"), r"\u{0}\u{1b}\n\u{202e}\u{ffff}");
    assert_eq!(title(&"é".repeat(100_000)), "é".repeat(57) + "...");
}

#[test]
fn an_svg_needs_no_viewer_to_enlarge_its_map() {
    let file = String::from_utf8(route_picture(&small().scene(), Picture::Svg).unwrap()).unwrap();
    let document = roxmltree::Document::parse(&file).unwrap();
    let image = document.descendants().find(|node| node.has_tag_name("image")).unwrap();
    assert_eq!(["width", "height"].map(|side| image.attribute(side).unwrap()), ["240", "96"]);
    let data = image.attribute((XLINK, "href")).unwrap().split_once(',').unwrap().1;
    let pixels = png_pixels(&BASE64_STANDARD.decode(data).unwrap());
    assert_eq!(pixels.len(), 240 * 96);
    assert_eq!(count(&pixels, [0x2D, 0x33, 0x44]), 3 * 48 * 48);
}

#[test]
fn svgs_can_share_a_page() {
    let mut shapes = HashMap::new();
    for solved in [small(), Solved::across(40, 40), Solved::new("S.G", |query| query)] {
        let file =
            String::from_utf8(route_picture(&solved.scene(), Picture::Svg).unwrap()).unwrap();
        let document = roxmltree::Document::parse(&file).unwrap();
        let mut own = Vec::new();
        for node in document.descendants() {
            if let Some(id) = node.attribute("id") {
                let shape = &file[node.range()];
                assert_eq!(shapes.entry(id.to_owned()).or_insert_with(|| shape.to_owned()), shape);
                assert!(!own.contains(&id));
                own.push(id);
            } else if node.has_tag_name("use") {
                assert!(own.contains(&&node.attribute((XLINK, "href")).unwrap()[1..]));
            }
        }
        assert!(own.len() > 2);
    }
}

#[test]
fn a_heat_map_shows_tiles_as_its_key_says() {
    let Solved { mut map, query, .. } = Solved::new("S..GX./..XXXX", |query| query);
    for (at, tile) in [((1, 0), "wall:5"), ((1, 1), "rock:green"), ((0, 5), "key:red")] {
        map.set_tile(at, tile.parse::<Tile>().unwrap()).unwrap();
    }
    let solved = Solved::of(map, query);
    let file = |kind| field_picture(&solved.scene(), &solved.field(), None, kind).unwrap();
    let pixels = png_pixels(&file(Picture::Png));
    let (hard_wall, green, red) = ([0x70, 0x78, 0x8B], [0x3B, 0x9A, 0x3B], [0xD7, 0x37, 0x2F]);
    assert!(count(&pixels, hard_wall) > 1200 && count(&pixels, green) > 400);
    assert!(count(&pixels, red) > 100, "a key that is not reached still shows");
    assert_eq!(svg_texts(&file(Picture::Svg)).pop().unwrap(), "g is green, r is red");
}

#[test]
fn a_border_between_owners_crosses_a_stretched_map() {
    let query = Query::from_any(vec![(0, 0).into(), (0, 499).into()], waybreaker::Goal::Exit);
    let solved = Solved::of(Map::new(1, 500).unwrap(), query);
    let options = FieldOptions::from(waybreaker::Flow::FromStart).owners(true);
    let field = Solver::new(solved.map.clone()).field(&solved.query, options).unwrap();
    let file = field_picture(&solved.scene(), &field, None, Picture::Png).unwrap();
    assert!(count(&png_pixels(&file), BREAK) >= 2 * 16);
}

#[test]
fn an_animation_has_a_frame_for_each_step_and_ends_on_the_still_picture() {
    let solved = small();
    let (frames, last) = play(&route_picture(&solved.scene(), Picture::Gif).unwrap());
    assert_eq!(frames, 6);
    let still = png_pixels(&route_picture(&solved.scene(), Picture::Png).unwrap());
    assert_eq!(last.len(), still.len());
    // The two have their own palettes, so smoothed edges may differ a little.
    assert!(last.as_flattened().iter().zip(still.as_flattened()).all(|(a, b)| a.abs_diff(*b) < 80));
    assert!([ROUTE, BREAK, ROCK].iter().all(|&colour| count(&last, colour) > 400));
}

#[test]
fn a_long_route_has_few_frames() {
    let (frames, _) = play(&route_picture(&Solved::across(1, 4000).scene(), Picture::Gif).unwrap());
    assert_eq!(frames, 41);
}

#[test]
fn a_huge_map_gives_a_small_file_with_a_visible_route() {
    let solved = Solved::across(2000, 2000);
    let [png, svg] =
        [Picture::Png, Picture::Svg].map(|kind| route_picture(&solved.scene(), kind).unwrap());
    assert!(png.len() < 100_000 && svg.len() < 100_000);
    assert!(count(&png_pixels(&png), ROUTE) > 2000);
    assert!(svg_texts(&svg).contains(&"Scaled down from 2000×2000 cells.".to_owned()));
}

#[test]
fn a_route_with_very_many_turns_is_drawn_more_coarsely() {
    let mut map = Map::new(3, 40_001).unwrap();
    for col in (1..40_000).step_by(2) {
        map.set((1, col), Cell::Bedrock).unwrap();
        map.set((col / 2 % 2 * 2, col), Cell::Bedrock).unwrap();
    }
    let solved = Solved::of(map, Query::new((0, 0), (0, 40_000)));
    assert_eq!(solved.route.as_ref().unwrap().counts().steps, 80_000);
    assert!(route_picture(&solved.scene(), Picture::Svg).unwrap().len() < 400_000);
}

#[test]
fn a_heat_map_has_a_scale_in_metres_on_request() {
    let solved = Solved::new("S...GX.", |query| query);
    let texts = |metres| {
        svg_texts(&field_picture(&solved.scene(), &solved.field(), metres, Picture::Svg).unwrap())
    };
    assert_eq!(texts(None)[0], "the farthest cell is 0,4, at 4");
    assert_eq!(
        texts(Some(0.5))[1..].join("|"),
        "0|0.5|1|1.5|2|0 m|0.5 m|1 m|1.5 m|2 m|start|goal|bedrock|not reached"
    );
}

#[test]
fn entry_costs_have_a_scale_that_fits_them() {
    let scale = |costs: [f64; 3]| {
        let mut map = Map::new(1, 3).unwrap();
        map.set_entry_costs(costs.map(|cost| waybreaker::Weight::nearest(cost).unwrap()).into())
            .unwrap();
        let solved = Solved::of(map, Query::new((0, 0), (0, 2)));
        let texts = svg_texts(&route_picture(&solved.scene(), Picture::Svg).unwrap()).join("|");
        texts[texts.find("entry cost").unwrap()..texts.find("|start").unwrap()].to_owned()
    };
    assert_eq!(scale([1.0, 9.0, 3.0]), "entry cost|1|2|4|6|8|9");
    assert_eq!(
        scale([0.00054, 0.02, 0.5]),
        "entry cost, on a logarithmic scale|0.00054|0.01|0.1|0.5"
    );
}

#[test]
fn the_axes_of_a_plot_span_its_points() {
    let corridor = ".".repeat(500);
    let drawing = format!("S#{corridor}G/..{corridor}X");
    let Solved { map, query, .. } = Solved::new(&drawing, |query| query);
    let curve = Solver::new(map).tradeoff(&query).unwrap();
    let texts = svg_texts(&tradeoff_picture(&curve, None, Picture::Svg).unwrap());
    let costs =
        texts.iter().filter_map(|text| text.parse().ok()).filter(|&number: &f64| number > 2.0);
    assert!(
        costs.clone().count() > 5 && costs.clone().all(|cost| (501.0..505.0).contains(&cost)),
        "{texts:?}"
    );
}

#[test]
fn a_plot_says_what_its_curve_is_or_why_there_is_none() {
    let caption = |drawing, limits| {
        let Solved { map, query, .. } = Solved::new(drawing, |query| query.limits(limits));
        let curve = Solver::new(map).tradeoff(&query).unwrap();
        assert!(!png_pixels(&tradeoff_picture(&curve, None, Picture::Png).unwrap()).is_empty());
        svg_texts(&tradeoff_picture(&curve, None, Picture::Svg).unwrap()).remove(0)
    };
    let none = Limits::default;
    assert_eq!(caption("S#G/.#./...", none()), "cost falls from 6 with 0 breaks to 2 with 1 break");
    assert_eq!(caption("SXG", none()), "There is no route.");
    assert!(caption("S#G/.#./...", none().states(1)).starts_with("A limit was hit"));
}

#[test]
fn a_map_of_one_cell_can_be_drawn_in_every_way() {
    let solved = Solved::of(Map::new(1, 1).unwrap(), Query::new((0, 0), (0, 0)));
    let curve = Solver::new(solved.map.clone()).tradeoff(&solved.query).unwrap();
    let files = |kind| {
        let field = field_picture(&solved.scene(), &solved.field(), None, kind);
        [route_picture(&solved.scene(), kind), field, tradeoff_picture(&curve, None, kind)]
            .map(Result::unwrap)
    };
    assert!(files(Picture::Gif).iter().all(|file| play(file).0 == 1));
    assert!(files(Picture::Png).iter().all(|file| count(&png_pixels(file), ROUTE) > 0));
    assert!(files(Picture::Svg).iter().all(|file| !String::from_utf8_lossy(file).contains("NaN")));
}
