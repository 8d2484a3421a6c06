//! Pictures in text.

mod common;

use common::Solved;
use waybreaker::{Goal, Moves, Query};
use waybreaker_draw::{Scene, Screen, field_text, route_text};

fn terminal(cols: u16, rows: u16) -> Screen {
    Screen::new(false, Some((cols, rows)))
}

#[track_caller]
fn assert_lines(text: &str, lines: &[&str]) {
    assert_eq!(text, lines.join("\n") + "\n");
}

#[test]
fn a_route_is_a_line_and_the_key_has_only_the_marks_used() {
    let solved = Solved::new("S#.#G/...##", |query| query.breaks(1));
    let key = "S start  G goal  % broken wall  ─ route  ▒ wall";
    let text = route_text(&solved.scene(), Screen::default());
    assert_lines(&text, &["S ▒▒╭─%─G", "╰───╯ ▒▒▒▒", "", key]);
}

#[test]
fn a_rock_shows_where_it_was_and_where_it_ends() {
    let solved = Solved::new("SO..T7O", |query| query);
    let key = "S start  E end  * rock on target  o where it was  O rock  ─ route  2-9 entry cost";
    assert_lines(&route_text(&solved.scene(), Screen::default()), &["S─o───E * 7 O", "", key]);
    let solved = Solved::new("SO../XXGX", |query| query);
    assert!(route_text(&solved.scene(), Screen::default()).starts_with("S─o─╮ ●\n"));
}

#[test]
fn diagonal_routes_are_arrows() {
    let solved = Solved::new("S../.../..G", |query| query.moves(Moves::Eight));
    let text = route_text(&solved.scene(), Screen::default());
    assert_lines(&text, &["S · ·", "· ↘ ·", "· · G", "", "S start  G goal  → route"]);
}

#[test]
fn colour_changes_nothing_else_and_ends_with_each_line() {
    let solved = Solved::new("SO..3/##X#G", |query| query.breaks(1));
    let (scene, field) = (solved.scene(), solved.field());
    let both = |colour| {
        let screen = Screen::new(colour, None);
        route_text(&scene, screen) + &field_text(&scene, &field, screen)
    };
    for (coloured, plain) in both(true).lines().zip(both(false).lines()) {
        let mut parts = coloured.split('\x1b');
        let first = parts.next().unwrap().to_owned();
        let (styles, rest): (Vec<_>, String) =
            parts.map(|part| part.split_once('m').unwrap()).unzip();
        assert_eq!((first + &rest).trim_end(), plain);
        assert!(styles.last().is_none_or(|&style| style == "[0"), "{coloured:?}");
    }
    assert!(both(true).contains('\x1b'));
}

#[test]
fn large_maps_are_scaled_to_the_screen_with_their_routes() {
    for (rows, cols) in [(700, 700), (1, 5000), (5000, 3), (130, 90)] {
        let solved = Solved::across(rows, cols);
        let (scene, field) = (solved.scene(), solved.field());
        for (screen, width, height) in [(terminal(80, 24), 80, 16), (Screen::default(), 120, 60)] {
            for text in [route_text(&scene, screen), field_text(&scene, &field, screen)] {
                let (picture, key) = text.split_once("\n\n").unwrap();
                assert!(picture.lines().count() <= height, "{text}");
                assert!(picture.lines().all(|line| line.chars().count() <= width), "{text}");
                assert!(picture.starts_with('S') && picture.ends_with('G'), "{text}");
                assert!(key.contains(&format!("Scaled down from {rows}×{cols}")), "{text}");
            }
            assert!(route_text(&scene, screen).contains("─ route"));
        }
    }
}

#[test]
fn a_terminal_of_no_size_and_ends_off_the_map_do_no_harm() {
    let solved = Solved::across(9, 40);
    assert!(route_text(&solved.scene(), terminal(0, 0)).starts_with('S'));
    let query = Query::new((99, 99), Goal::Cells(vec![(0, 99).into()]));
    let text = route_text(&Scene::new(&solved.map, &query), Screen::default());
    assert!(text.ends_with("\n\n▒ wall\n"), "{text}");
}

#[test]
fn a_field_shows_numbers_if_they_fit_and_else_bands() {
    let solved = Solved::new("S99#GX.", |query| query.breaks(1));
    let draw = |cols| field_text(&solved.scene(), &solved.field(), terminal(cols, 24));
    let key = "S start  G goal  ▒ wall  █ bedrock  - not reached";
    assert_lines(&draw(80), &[" S0  9 18▒19G20███  -", "", &format!("{key}  costs from 0 to 20")]);
    let bands = format!("{key}  0-9 cost in bands of 5, up to 20");
    assert_lines(&draw(14), &["S0 1 3▒3G4██ -", "", &bands]);
    assert_lines(&draw(8), &["S13▒G█-", "", &bands]);
}
