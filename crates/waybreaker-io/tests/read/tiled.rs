use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use crate::{legend, plain};

const TILESET: &str = r#"<tileset name="cave"><tile id="1" type="stone"/>
    <tile id="2"><properties><property name="wet" type="bool" value="true"/></properties></tile></tileset>"#;
const BESIDE: [(&str, &[u8]); 1] = [("cave.tsx", TILESET.as_bytes())];
const CSV: &str = r#"<data encoding="csv">1,2147483650,3,
    1,1,0</data>"#;

pub fn tmx(data: &str, more: &str) -> String {
    format!(
        r#"<?xml version="1.0"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="20">
<tileset firstgid="1" source="cave.tsx"/>
<layer name="Ground" width="3" height="2">{data}</layer>
{more}</map>"#
    )
}

pub const TMJ: &str = r#"{"type": "map", "orientation": "orthogonal", "width": 3, "height": 2,
    "tilewidth": 10, "tileheight": 20,
    "tilesets": [{"firstgid": 1, "name": "cave", "tiles": [{"id": 1, "class": "stone"},
        {"id": 2, "properties": [{"name": "wet", "type": "bool", "value": true}]}]}],
    "layers": [
        {"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, "data": [1, 2, 3, 1, 1, 0]},
        {"type": "group", "layers": [{"type": "objectgroup", "offsetx": 10, "objects": [
            {"name": "start", "type": "", "x": 5, "y": 30, "point": true}]}]}]}"#;

#[test]
fn every_encoding_gives_one_map() {
    let ids = [1, 2 | 1 << 31, 3, 1, 1, 0u32];
    let raw = ids.map(u32::to_le_bytes).concat();
    let (mut zlib, mut gzip) = (
        ZlibEncoder::new(vec![], Compression::fast()),
        GzEncoder::new(vec![], Compression::fast()),
    );
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    // A frame of one raw block.
    let zstd = [&[0x28, 0xB5, 0x2F, 0xFD, 0x20, 24, 24 << 3 | 1, 0, 0][..], &raw].concat();
    let packed = [
        ("", raw),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ];
    let packed = packed.map(|(name, bytes)| {
        format!(
            "<data encoding='base64' compression='{name}'>\n {}\n</data>",
            BASE64_STANDARD.encode(bytes)
        )
    });
    let listed = format!("<data>{}</data>", ids.map(|id| format!("<tile gid='{id}'/>")).concat());
    for data in packed.iter().chain([&listed, &CSV.to_owned()]) {
        legend("2=wall").beside(&BESIDE).always_gives(&tmx(data, ""), ".#./...");
    }
}

#[test]
fn every_kind_of_key_fits() {
    let start = r#"<group><objectgroup offsetx="10"><object name="start" x="5" y="30"><point/></object></objectgroup></group>"#;
    for file in [&tmx(CSV, start), TMJ] {
        let gives = |entries, expected| legend(entries).beside(&BESIDE).gives(file, expected);
        gives("class:Stone=wall,property:wet=4", ".#4/.S.");
        gives("tile:1=wall,tile:cave:2..9=bedrock,property:wet:false=3", ".#X/.S.");
        gives("layer:Ground=wall,1=floor,empty=bedrock", ".##/.SX");
        gives("tile:1,2=wall", ".##/.S.");
        gives("1=floor,other=wall", ".##/.S#");
        legend("layer:Ground=wall")
            .beside(&BESIDE)
            .refuses(file, &["line", "start at 1,1 is not free floor"]);
    }
}

#[test]
fn objects_cover_the_cells_whose_centres_they_hold() {
    let template = r#"<template><object type="wall" width="20" height="20"/></template>"#;
    let beside = [BESIDE[0], ("slab.tx", template.as_bytes())];
    for (object, expected) in [
        (r#"<object type="wall" x="10" y="0" width="20" height="40"/>"#, ".##/.##"),
        (r#"<object type="wall" x="10" y="0" width="40" height="10" rotation="90"/>"#, "#../#.."),
        (
            r#"<object type="wall" x="0" y="0"><polygon points="0,0 30,0 0,44"/></object>"#,
            "##./#..",
        ),
        (r#"<object type="rock" gid="1" x="20" y="20" width="10" height="20"/>"#, "..O/..."),
        (r#"<object template="slab.tx" x="0" y="20"/>"#, ".../##."),
    ] {
        plain()
            .beside(&beside)
            .gives(tmx(CSV, &format!("<objectgroup>{object}</objectgroup>")), expected);
    }
}

#[test]
fn an_infinite_map_is_as_large_as_its_chunks() {
    let chunks = r#"<data encoding="csv"><chunk x="-2" y="0" width="2" height="1">2,1</chunk>
        <chunk x="0" y="1" width="2" height="1">1,2</chunk></data>"#;
    legend("2=wall").gives(tmx(chunks, "").replace("<map ", "<map infinite='1' "), "#.../...#");
}

#[test]
fn what_cannot_be_known_is_refused() {
    let (file, reader) = (tmx(CSV, ""), legend("2=wall").beside(&BESIDE));
    plain()
        .beside(&BESIDE)
        .refuses(&file, &["--legend", "`layer:Ground`", "`class:stone`", "ids 1, 2, 3"]);
    legend("layer:Walls=wall").refuses(&file, &["nothing in the legend fits"]);
    legend("class:stone=wall").refuses(&file, &["line 3", "cave.tsx"]);
    reader.refuses(file.replace("orthogonal", "hexagonal"), &["`hexagonal`", "not supported"]);
    reader.refuses(file.replace("1,1,0", "1,1"), &["line 4", "found 5"]);
    reader.refuses(file.replace("width=\"3\"", "width=\"999999999\""), &["past the limit"]);
}
