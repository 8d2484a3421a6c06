use waybreaker::Pos;
use waybreaker_io::Unknown;

use crate::{legend, plain, with};

const MAZE: &str = "#S##/#..#/##G#";
const GREYS: [u8; 12] = [0, 255, 0, 0, 0, 255, 255, 0, 0, 0, 255, 0];

pub fn png(width: u32, colour: png::ColorType, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut file, width, (data.len() / colour.samples()) as u32 / width);
    encoder.set_color(colour);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

/// The maze at 24 bits a pixel, with its last row first.
pub fn bmp() -> Vec<u8> {
    let words =
        [90, 0, 54, 40, 4, 3, 1 | 24 << 16, 0, 36, 0, 0, 0, 0].map(u32::to_le_bytes).concat();
    let pixels = GREYS.chunks(4).rev().flatten().flat_map(|&grey| [grey; 3]).collect();
    [b"BM".to_vec(), words, pixels].concat()
}

/// The maze with a palette of black and white.
pub fn indexed_bmp(depth: u32, coding: u32, raster: &[u8]) -> Vec<u8> {
    let words = [0, 0, 62, 40, 4, 3, 1 | depth << 16, coding, 0, 0, 0, 2, 0, 0, 0xFF_FFFF];
    [b"BM", &words.map(u32::to_le_bytes).concat()[..], raster].concat()
}

/// The maze's rows as runs and as literals, at four bits a pixel.
pub const RUNS: [u8; 20] = [2, 0, 2, 0x10, 0, 0, 0, 4, 0x01, 0x10, 0, 0, 3, 0x01, 1, 0, 0, 0, 0, 1];

/// A JPEG of two flat 8×8 blocks, black then white.
pub fn jpeg() -> Vec<u8> {
    // Each Huffman table has one code, a single 0: a 7-bit difference, or the end of a block.
    let table =
        |class: u8, value: u8| [&[0xFF, 0xC4, 0, 20, class, 1][..], &[0; 15], &[value]].concat();
    let quantiser = [&[0xFF, 0xD8, 0xFF, 0xDB, 0, 67, 0][..], &[14; 64]].concat();
    let frame = vec![0xFF, 0xC0, 0, 11, 8, 0, 8, 0, 16, 1, 1, 0x11, 0];
    // The differences are -64 and +127.
    let scan = vec![
        0xFF,
        0xDA,
        0,
        8,
        1,
        1,
        0,
        0,
        63,
        0,
        0b0011_1111,
        0b0011_1111,
        0b1011_1111,
        0xFF,
        0xD9,
    ];
    [quantiser, frame, table(0, 7), table(0x10, 0), scan].concat()
}

fn pgm(width: usize, greys: &[u8]) -> Vec<u8> {
    [format!("P5\n# a comment\n{width} {}\n255\n", greys.len() / width).as_bytes(), greys].concat()
}

#[test]
fn a_maze_runs_from_opening_to_opening_in_every_format() {
    let ink: Vec<u8> = GREYS.iter().flat_map(|&grey| [0, 255 - grey]).collect();
    let deep = [b"P5 4 3 65535\n".to_vec(), GREYS.map(|grey| [grey; 2]).concat()].concat();
    for file in [
        pgm(4, &GREYS),
        deep,
        b"P1 4 3\n1011 1001\n1 1 0 1".to_vec(),
        b"P1 4 3\n1011 # a door\n1001\n1101".to_vec(),
        b"P4 4 3\n\xB0\x90\xD0".to_vec(),
        b"P4\r\n4 3\r\n\xB0\x90\xD0".to_vec(),
        [b"P5\r\n# a comment\r\n4 3\r\n255\r\n", &GREYS[..]].concat(),
        // Here the line feed is the first pixel, a dark one.
        [b"P5\r\n4 3\r\n255\r\n", &GREYS[1..]].concat(),
        b"P2 4 3 9\n0 9 0 0 0 9 9 0 0 0 9 0".to_vec(),
        png(4, png::ColorType::Grayscale, &GREYS),
        png(4, png::ColorType::GrayscaleAlpha, &ink),
        bmp(),
        indexed_bmp(1, 0, &[0x20, 0, 0, 0, 0x60, 0, 0, 0, 0x40, 0, 0, 0]),
        indexed_bmp(4, 2, &RUNS),
    ] {
        plain().gives(file, MAZE);
    }
    with(|options| options.cell_size = Some(8)).gives(jpeg(), "#.");
}

#[test]
fn the_pixels_that_a_bmps_runs_skip_are_floor() {
    // The bottom row is one dark pixel, and the picture ends there.
    plain().gives(indexed_bmp(8, 1, &[1, 0, 0, 0, 0, 0, 0, 1]), "..../..../#...");
}

#[test]
fn options_decide_which_pixels_are_walls() {
    let ramp = pgm(4, &[0, 127, 128, 255]);
    plain().gives(&ramp, "##..");
    with(|options| options.threshold = Some(200.0)).gives(&ramp, "###.");
    with(|options| options.threshold = Some(0.25)).gives(&ramp, "#...");
    with(|options| options.invert = true).gives(&ramp, "..##");
    legend("100..150=bedrock").gives(&ramp, "#XX.");
    let colours = png(3, png::ColorType::Rgb, &[250, 5, 0, 255, 255, 255, 0, 0, 255]);
    legend("#f00=start,#0000ff=goal").gives(colours, "S.G");
}

#[test]
fn a_large_cell_keeps_a_thin_wall_and_the_scale() {
    let reader = with(|options| (options.cell_size, options.resolution) = (Some(2), Some(0.5)));
    let level = reader.level(pgm(4, &[255, 255, 255, 255, 255, 255, 255, 0, 255, 255, 255, 255]));
    assert_eq!(level.board.to_string(), ".#\n..\n");
    assert_eq!(level.frame.unwrap().point(&level.board.map, Pos::new(0, 0)), [0.5, 1.0]);
}

#[test]
fn cropping_finds_the_maze_in_its_margin() {
    let rows = GREYS.chunks(4).flat_map(|row| [&[255], row, &[255]].concat()).collect();
    let file = pgm(6, &[vec![255; 6], rows, vec![255; 6]].concat());
    assert!(plain().level(&file).notes[0].contains("--crop"));
    with(|options| options.crop = true).gives(&file, MAZE);
}

/// EXIF data with one other tag before the orientation.
fn exif(orientation: u8, is_big_endian: bool) -> Vec<u8> {
    let short = |value: u16| if is_big_endian { value.to_be_bytes() } else { value.to_le_bytes() };
    let long = |value: u32| if is_big_endian { value.to_be_bytes() } else { value.to_le_bytes() };
    let entry =
        |tag, value| [&short(tag)[..], &short(3), &long(1), &short(value), &[0; 2]].concat();
    let order = if is_big_endian { b"MM" } else { b"II" };
    let (other, own) = (entry(0x100, 3), entry(0x112, orientation.into()));
    [order, &short(42)[..], &long(8), &short(2), &other, &own, &long(0)].concat()
}

#[test]
fn a_picture_is_read_as_viewers_show_it() {
    let turned = |exif: &[u8]| {
        let (mut file, mut info) = (Vec::new(), png::Info::with_size(3, 2));
        info.exif_metadata = Some(exif.into());
        let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
        writer.write_image_data(&[0, 0, 255, 255, 255, 255]).unwrap();
        writer.finish().unwrap();
        file
    };
    let shown = [
        "##./...", ".##/...", ".../.##", ".../##.", "#./#./..", ".#/.#/..", "../.#/.#", "../#./#.",
    ];
    for (orientation, expected) in (1..).zip(shown) {
        plain().gives(turned(&exif(orientation, orientation % 2 == 0)), expected);
    }
    plain().gives(turned(&exif(6, true)[..30]), shown[0]);
    // ROS does not look at it.
    let image = turned(&exif(6, true));
    plain().beside(&[("my map.pgm", &image)]).gives(YAML, shown[0]);

    let (exif, jpeg) = (exif(8, false), jpeg());
    let photo =
        [&jpeg[..2], &[0xFF, 0xE1, 0, exif.len() as u8 + 8], b"Exif\0\0", &exif, &jpeg[2..]];
    let reader = with(|options| options.cell_size = Some(8));
    reader.gives(photo.concat(), "./#");
    assert!(reader.level(photo.concat()).notes[0].contains("EXIF"));
}

#[test]
fn damaged_and_huge_pictures_are_refused() {
    plain().refuses(&pgm(4, &GREYS)[..30], &["expected 12 bytes"]);
    plain().refuses(&png(4, png::ColorType::Grayscale, &GREYS)[..50], &["PNG image is damaged"]);
    plain().refuses(&bmp()[..70], &["BMP image is damaged"]);
    let mut vast = jpeg();
    vast[76..80].copy_from_slice(&[0x40, 0, 0x40, 0]);
    plain().refuses(vast, &["too short for 16384×16384"]);
    plain().refuses("P5 100000 100000 255\n", &["past the limit"]);
}

pub const YAML: &str = "image: \"my map.pgm\"  # beside this\nresolution: 0.5\norigin: [-1, 2.0, 0]\nnegate: 0\n\
    occupied_thresh: 0.65\nfree_thresh: 0.196\n";

#[test]
fn a_ros_map_follows_its_own_thresholds() {
    let image = pgm(5, &[0, 100, 205, 254, 255]);
    let beside = [("my map.pgm", &image[..])];
    let reader = plain().beside(&beside);
    reader.always_gives(YAML, "#XX..");
    reader.gives(YAML.replace("0.196", "0.25"), "#X...");
    reader.gives(YAML.replace("negate: 0", "negate: true"), ".X###");
    reader.gives(YAML.replace("0.65", "1").replace("0.196", "0"), "#XXX.");
    reader.gives(format!("{YAML}mode: scale"), "#....");
    reader.gives(format!("{YAML}mode: raw"), ".#XXX");
    with(|options| options.unknown = Some(Unknown::Wall)).beside(&beside).gives(YAML, "###..");

    let level = reader.level(YAML.replace("[-1, 2.0, 0]", "\n  - -1\n  - 2\n  - 0"));
    assert_eq!(level.frame.unwrap().point(&level.board.map, Pos::new(0, 1)), [-0.25, 2.25]);
    reader.refuses(YAML.replace("0.5", "0,5"), &["line 2, column 13", "`resolution`"]);
    reader.refuses(YAML.replace("negate", "negated"), &["needs the key `negate`"]);
    plain().refuses(YAML, &["line 1", "can't open its image"]);
}
