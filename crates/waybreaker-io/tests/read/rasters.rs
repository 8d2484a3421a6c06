use waybreaker::Pos;
use waybreaker_io::Costs;

use crate::{legend, plain, with};

const RASTER: &str = "NCOLS 3\nnrows 2\nxllcorner 100\nyllcorner -20.5\ncellsize 10\n\
    NODATA_value 7\n1 7 3\n2 2\n4\n";

fn centre(text: &str) -> [f64; 2] {
    let level = plain().level(text);
    level.frame.unwrap().point(&level.board.map, Pos::new(0, 2))
}

#[test]
fn a_raster_has_costs_gaps_and_a_place() {
    plain().always_gives(RASTER, ".X3/224");
    assert_eq!(centre(RASTER), [125.0, -5.5]);
    assert_eq!(centre(&RASTER.replace("llcorner", "llcenter")), [120.0, -10.5]);
    legend("7=wall,3=goal").gives(RASTER, ".#G/224");
    legend("2=floor,other=wall").gives(RASTER, "#X#/..#");
    let costs = Costs::read(RASTER.as_bytes()).unwrap();
    with(|options| options.costs = Some(costs)).gives("S..\n...\n", "SX3/224");
}

#[test]
fn nodata_is_as_the_header_spells_it() {
    for (header, cell) in [
        ("", "-9999.0"),
        ("nodata_value nan", "NaN"),
        ("nodata_value null", "null"),
        ("nodata_value *", "*"),
        ("nodata_value -1.#IND", "-1.#IND"),
        ("nodata_value -3.4028234663852886e+38", "-3.402823e38"),
    ] {
        plain().gives(RASTER.replace("NODATA_value 7", header).replace('7', cell), ".X3/224");
    }
    let mask = RASTER.replace("1 7 3\n2 2\n4", "1 7 0 0 0 1");
    plain().gives(&mask, "#X./..#");
    plain().notes(&mask, &["1 as a wall"]);
}

#[test]
fn a_projection_in_degrees_gives_no_metres() {
    let degrees = [("a.prj", &b"GEOGCS[\"WGS 84\",UNIT[\"Degree\",0.0174]]"[..])];
    let level = plain().named("a.asc").beside(&degrees).level(RASTER);
    assert!(level.frame.is_none() && level.notes[0].contains("`Degree`"));
    let metres = [("a.prj", &b"PROJCS[GEOGCS[UNIT[\"Degree\",1]],UNIT[\"Meter\",1]]"[..])];
    assert!(plain().named("a.asc").beside(&metres).level(RASTER).frame.is_some());
}

#[test]
fn faults_have_a_place_and_a_cause() {
    plain().refuses(RASTER.replace("\n4", ""), &["2×3 values", "found 5"]);
    plain().refuses(RASTER.replace("\n4", " 4 5"), &["line 8, column 7", "found 7"]);
    plain().refuses(RASTER.replace("2 2", "2 -2"), &["line 8, column 3", "expected a cost"]);
    plain().refuses(RASTER.replace("1 7", "1 null"), &["line 7, column 3", "`null`"]);
    plain().refuses(RASTER.replace("cellsize 10", "dx 1\ndy 2"), &["resample"]);
    plain().refuses(RASTER.replace("nrows 2", "nrows 9999999"), &["past the limit"]);
}

#[test]
fn the_unit_is_that_of_the_coordinates_in_either_form() {
    for (text, is_metres) in [
        (r#"GEOGCS["a",UNIT["Degree",1]],VERTCS["b",UNIT["Meter",1]]"#, false),
        (r#"PROJCS["a",UNIT["Meter",1]],VERTCS["b",UNIT["Foot_US",0.3]]"#, true),
        ("Projection    GEOGRAPHIC\r\nZunits        METERS\r\nUnits         DD\r\n", false),
        ("Projection    UTM\nZunits        NO\nUnits         METERS\n", true),
    ] {
        let level = plain().named("a.asc").beside(&[("a.prj", text.as_bytes())]).level(RASTER);
        assert_eq!(level.frame.is_some(), is_metres, "{text}");
    }
}
