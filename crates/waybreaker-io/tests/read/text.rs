use waybreaker::{Board, Symbol};
use waybreaker_io::{Format, Legend, Level, Numbers, write};

use crate::{legend, plain, with};

#[test]
fn layout_changes_nothing() {
    for text in [
        "S#.G\n..X.\n",
        "  S#.G\n  ..X.\n",
        "S # . G\n. . X .\n",
        "2103\n0050\n",
        "2 1 0 3\n0 0 5 0\n",
    ] {
        plain().always_gives(text, "S#.G/..X.");
    }
}

#[test]
fn a_bad_level_spoils_only_itself() {
    let levels =
        plain().document("; pack\n\n; one\nS.G\n\n; two\nS?G\n; three\nG2S\n").unwrap().levels;
    assert_eq!(levels[0].as_ref().unwrap().title.as_deref(), Some("one"));
    let error = levels[1].as_ref().unwrap_err().to_string();
    assert!(error.starts_with("line 7, column 2") && error.contains("`two`"), "{error}");
    assert_eq!(levels[2].as_ref().unwrap().board.to_string(), "G2S\n");
}

#[test]
fn faults_have_a_place_and_a_cause() {
    plain().refuses("S..\n.G\n", &["line 2, column 3", "expected 3 cells", "found 2"]);
    plain().refuses("S..\n.G..\n", &["line 2, column 4", "found 4"]);
    plain().refuses("S.é\n+.G\n", &["line 1, column 3", "--legend='é=?,+=?'"]);
    plain().refuses("S.0\n..G\n", &["line 1, column 3", "`0`"]);
    plain().refuses("S.G\n.,.\n", &["line 2, column 2", "comma=?"]);
    plain().refuses("200\n0x3\n", &["line 2, column 2", "a digit"]);
    plain().refuses("#####\n#S G#\n#####\n", &["line 2, column 3", "space=floor"]);
    plain().refuses("S\u{1B}G\n", &["\\u{1b}"]);
    plain().refuses(" \n", &["holds none"]);
    plain().refuses("PK\x03\x04", &["zip archive"]);
    plain().refuses(".".repeat((1 << 20) + 1), &["past the limit"]);
}

#[test]
fn numbers_that_may_be_costs_need_a_choice() {
    for text in ["123\n451\n", "1,2,3\n4,5,1\n", "[[1,2,3],[4,5,1]]"] {
        plain().refuses(text, &["no cell is 0", "--numbers costs"]);
        with(|options| options.numbers = Some(Numbers::Costs)).gives(text, ".23/45.");
        with(|options| options.numbers = Some(Numbers::Matrix)).gives(text, "#SG/OX#");
    }
    plain().refuses("209\n003\n", &["line 1, column 3", "--numbers costs"]);
}

#[test]
fn a_legend_in_json_may_have_comments() {
    legend("// mine\n{\"+\": \" wall \", \"/\": 2}").gives("+/.", "#2.");
}

#[test]
fn a_title_never_changes_the_format() {
    for title in ["A; B", "1;2;3", "A;\tB,C"] {
        plain().gives(format!("; {title}\nS.G\n"), "S.G");
    }
}

#[test]
fn a_level_whose_legend_is_missing_is_never_taken_for_a_title() {
    for rule in ["", "--break 1\n\n"] {
        for level in ["; Two\nkaDme\n", "Sabc\ndefG\n", "SkDmG\n"] {
            for after in ["", "\nS...G\n"] {
                let levels =
                    plain().document(format!("{rule}S..G\n\n{level}{after}")).unwrap().levels;
                assert!(levels[0].is_ok() && levels[1].is_err(), "{rule}{level}{after}");
            }
        }
    }
}

#[test]
fn words_are_a_title_among_options_too() {
    for text in [
        "--legend ~=ice\n\nThe first rink\n\nS~~G\n",
        "The first rink\n--break 1\nS#G\n",
        "; By us\n\nThe first rink\n\n--break 1\nS#G\n\nMade for fun\n",
    ] {
        let titles: Vec<_> = plain().levels(text).unwrap().into_iter().map(|it| it.title).collect();
        assert_eq!(titles, [Some("The first rink".into())]);
    }
}

#[test]
fn a_header_is_never_taken_for_a_row() {
    plain().refuses("2 2\n01\n10\n", &["header", "boj-2206"]);
    plain().refuses("2 2\n0 1\n1 0\n", &["header"]);
    let document = plain().document("2 3 1\n010\n000\n").unwrap();
    assert_eq!(document.format.name(), "boj-14442");
    with(|options| options.format = Some(Format::Matrix)).gives("2 2\n0 1\n1 0\n", "SS/.#/#.");
}

#[test]
fn a_legend_gives_meanings() {
    legend("+=wall, A=start B=G").gives("A+\n.B\n", "S#/.G");
    legend("█=wall,space=floor").gives("███\n S\n█G█\n", "###/.S./#G#");
    legend("⬛=wall ⬜️=floor").gives("⬛⬜️\n⬜⬛\n", "#./.#");
    legend("a,b=wall, 7,8..9=floor").gives("ab\n79\n", "##/..");
    legend("1=floor,0=wall").gives("21\n03\n", "S./#G");
    legend("S=start,G=goal").gives("S1\n0G\n", "S#/.G");
    legend(",=3,==wall;;=bedrock").gives("S,=\n;.G\n", "S3#/X.G");
    legend("# water\n~ = 4\n# = bedrock\n").gives("~#\n", "4X");
    legend(r#"{"~": "wall", "w": 2}"#).gives("~w\n", "#2");
    legend("0=floor,10..19=bedrock,other=wall").gives("0,12\n2,255\n", ".X/##");
    for (entries, cause) in
        [("a", "KEY=MEANING"), ("a=wal", "`wal`"), ("a=0", "a cost"), ("a=wall,a=goal", "two")]
    {
        let error = entries.parse::<Legend>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn random_boards_survive_writing_at_any_width() {
    let mut random = fastrand::Rng::with_seed(1);
    for cols in [1, 7, 63, 64, 65, 128, 130, 1025] {
        for letters in ["..#X", "....##XSGOT*@", "...#X27O"] {
            let mut cell = |_| random.choice(letters.chars().collect::<Vec<_>>()).unwrap();
            let rows: Vec<String> = (0..3).map(|_| (0..cols).map(&mut cell).collect()).collect();
            let mut board: Board = rows.join("/").parse().unwrap();
            if board.symbols().all(|symbol| symbol != Symbol::FLOOR) {
                board = "./#".parse().unwrap();
            }
            let text = write::text(&Level::from(board.clone())).unwrap();
            assert_eq!(plain().level(&text).board, board);
            assert_eq!(waybreaker::simd::portably(|| plain().level(&text)).board, board);
            match write::npy(&board) {
                Ok(bytes) => assert_eq!(plain().level(bytes).board, board),
                Err(error) => {
                    assert!(board.map.is_weighted() && error.to_string().contains("entry cost"))
                }
            }
        }
    }
}

#[test]
fn what_has_no_symbol_is_written_with_a_legend() {
    let mut level = legend("~=2.5").level("S~#");
    level.board.goals.push((0, 2).into());
    assert_eq!(write::text(&level).unwrap(), "--legend +=2.5, %=wall+goal\nS+%\n");
    assert!(write::npy(&level.board).unwrap_err().to_string().contains("a goal on a wall"));
}

#[test]
fn formats_parse_by_their_names() {
    for &format in Format::ALL {
        assert_eq!(format.to_string().to_uppercase().parse(), Ok(format));
    }
}

#[test]
fn a_grass_raster_does_not_pass_for_a_titled_map() {
    let header = "north: 2\nsouth: 0\neast: 3\nwest: 0\nrows: 2\ncols: 3\n";
    plain().refuses(format!("{header}1 * 3\n2 2 1\n"), &["GRASS", "AAIGrid"]);
}

#[test]
fn utf_16_without_its_mark_is_read_once_it_is_named() {
    let orders =
        [("utf-16le", u16::to_le_bytes as fn(u16) -> [u8; 2]), ("UTF-16BE", u16::to_be_bytes)];
    for (label, bytes_of) in orders {
        let saved = |text: &str| text.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>();
        let named = with(|options| options.encoding = Some(label.into()));
        for text in ["; Größe\nS#G\n", "2,0,3\n", "[[2,0,3]]", "#@$.#\n", "2 3 1\n010\n010\n"] {
            plain().refuses(saved(text), &["save it as UTF-8", "--encoding"]);
            let (level, clean) = (named.level(saved(text)), plain().level(text));
            assert_eq!((level.board, level.title), (clean.board, clean.title));
        }
        let judge = with(|options| options.format = "boj-14442".parse().ok());
        judge.refuses(saved("1 1 1\n0\n"), &["save it as UTF-8"]);
    }
}

#[test]
fn a_named_encoding_is_held_to_unless_a_mark_or_the_format_overrules_it() {
    let named = |label: &str| with(|options| options.encoding = Some(label.into()));
    let title = |label, file: &[u8]| named(label).level(file).title.unwrap();
    assert_eq!(title("euc-kr", b"; \xBA\xAE\nS.G\n"), "벽");
    assert_eq!(title("latin1", b"; \xBA\xAE\nS.G\n"), "º®");
    assert_eq!(title("latin1", "\u{FEFF}; 벽\nS.G\n".as_bytes()), "벽");
    named("utf-8").refuses(b"S.G\n.\xBA.\n", &["line 2, column 2", "UTF-8"]);
    named("utf-16le").notes(b"P1 2 1 0 1", &["encoding does not apply"]);
    named("utf-61").refuses("S.G", &["`utf-61`", "utf-16le"]);
}

#[test]
fn a_guess_at_an_encoding_is_told_and_latin_1_can_be_named() {
    plain().notes(b"; Ma\xEEtre\nS.G\n", &["a guess", "--encoding latin1"]);
    plain().refuses(b"S\xA3G\n", &["a guess", "--encoding latin1"]);
    assert_eq!(plain().level("; Maître\nS.G\n").notes, [""; 0]);
    for byte in (0xA1..=0xFF).filter(|&byte| byte != 0xAD) {
        let mut named = legend(&format!("{}=wall", char::from(byte)));
        named.options.encoding = Some("latin1".into());
        named.gives([b'S', byte, byte, b'G'], "S##G");
    }
}

#[test]
fn a_title_survives_every_encoding() {
    let text = "; Größe à la Søren\nS.G\n";
    let marked = || format!("\u{FEFF}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
    let files: [Vec<u8>; 4] = [
        text.into(),
        text.chars().map(|letter| letter as u8).collect(),
        marked().flat_map(u16::to_le_bytes).collect(),
        marked().flat_map(u16::to_be_bytes).collect(),
    ];
    for file in files {
        assert_eq!(plain().level(file).title.as_deref(), Some("Größe à la Søren"));
    }
}

#[test]
fn costs_in_bulk_read_as_they_do_one_by_one() {
    for (extra, meanings) in [
        ('.', "~=2"),
        ('~', "~=2.5"),
        ('~', "~=0.0004"),
        ('~', "~=ice+3"),
        ('#', ".=4"),
        ('.', ".=wall"),
    ] {
        let symbols: Vec<char> = "123456789..#XOT*".chars().chain([extra]).collect();
        let cell = |index: usize| match index {
            0 => 'S',
            _ => symbols[index * index / 7 % symbols.len()],
        };
        let text = |gap: &str| {
            let row = |row: usize| {
                (0..70).map(|col| format!("{}{gap}", cell(70 * row + col))).collect::<String>()
            };
            (0..9).map(row).collect::<Vec<_>>().join("\n")
        };
        let [bulk, spaced] = ["", " "].map(|gap| legend(meanings).level(text(gap)).board);
        assert!(bulk.map.is_weighted());
        assert_eq!(bulk, spaced, "with {meanings}");
    }
}
