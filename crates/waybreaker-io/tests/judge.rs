//! What each judge's input is answered with, and how a bad one is refused.

use std::io::{self, Read};

use waybreaker::{Cell, Map, Pos, Query, Solver};
use waybreaker_io::judge::{Problem, Quest};
use waybreaker_io::{ErrorKind, ReadError};

fn cases(problem: Problem, source: impl Read) -> Result<Vec<(Map, Query)>, ReadError> {
    let (mut reader, mut map, mut cases) = (problem.reader(source), Map::new(1, 1)?, Vec::new());
    while let Some(query) = reader.next_case(&mut map)? {
        cases.push((map.clone(), query));
    }
    Ok(cases)
}

fn judge(name: &str, input: &str) -> Result<String, ReadError> {
    let problem: Problem = name.parse().unwrap();
    let answer = |(map, query)| {
        problem.answer(problem.solve(&mut Solver::new(map), &query).unwrap().as_ref())
    };
    Ok(cases(problem, input.as_bytes())?.into_iter().map(answer).collect())
}

#[test]
fn each_problem_is_answered_as_its_judge_wants() {
    let answers = [
        ("boj-8960", "2\n2 4\n2 4 0 0\n1 1 3 4\n2 4\n2 4 4 0\n1 1 3 1\n", "2\n-1\n"),
        // A rock may not be pushed onto the treasure.
        ("boj-8960", "1\n2 4\n2 4 3 0\n1 1 1 4\n", "-1\n"),
        ("boj-8960", "1\n1 2\n2 3\n", "0\n"),
        ("boj-14442", "2 5 1\n01010\n00010\n", "6\n"),
        ("boj-14442", "1 4 1\n0110\n", "-1\n"),
        ("boj-14442", "1 4 99999999999999999999999\n0110\n", "4\n"),
        ("boj-14442", "1 1 1\n0\n", "1\n"),
        ("boj-14442", "1 2 1\n01\n", "2\n"),
        ("boj-14442", "1 2 0\n01\n", "-1\n"),
        ("boj-2206", "1 3\n010\n", "3\n"),
        ("boj-2206", "4 1\n0\n1\n1\n0\n", "-1\n"),
        ("boj-1261", "4 2\n0111\n1110\n", "3\n"),
        ("boj-1261", "1 1\n0\n", "0\n"),
        ("boj-2665", "3\n100\n010\n001\n", "2\n"),
        ("boj-2178", "2 3\n110\n011\n", "4\n"),
        ("boj-2178", "2 2\n11\n10\n", "-1\n"),
        ("lc-1926", "[[\"+\",\"+\",\"+\"],[\".\",\".\",\".\"],[\"+\",\"+\",\"+\"]]\n[1,2]", "2\n"),
        ("lc-1926", "[[\".\"]]\n[0,0]\n", "-1\n"),
        ("lc-1926", "Input: maze = [['.', '.']], entrance = [0, 1]", "1\n"),
        ("lc-1926", "entrance=[0,1],maze=[[“.”,“.”]]", "1\n"),
        ("lc-1293", "[[0,1,0],[1,1,0]]\n1\n[[0]]\n1\n[[0,1,1,0]]\n1\n", "3\n0\n-1\n"),
        ("lc-1293", "grid =\n[[0,1,0],\n [1,1,0]]\nk =\n1\n", "3\n"),
        ("lc-2290", "grid = [[0],[1],[1],[0]]", "2\n"),
        ("lc-1091", "[[0,1,1],[1,0,1],[1,1,0]]", "3\n"),
        ("lc-1091", "[[0]] [[1]] [[1,0],[0,0]] [[0,0],[0,1]]", "1\n-1\n-1\n-1\n"),
        ("lc-1263", r#"[["S","B",".","T"]]"#, "2\n"),
        ("lc-1263", r#"[["B","S","T"]]"#, "-1\n"),
        ("cses-1193", "2 3\nA#B\n...\n", "YES\n4\nDRRU\n"),
        ("cses-1193", "1 3\nA#B\n", "NO\n"),
    ];
    for (name, input, answer) in answers {
        assert_eq!(judge(name, input).as_deref(), Ok(answer), "{name}: {input}");
    }
}

#[test]
fn bad_input_is_refused_with_its_place() {
    let refusals = [
        ("boj-14442", "", "line 1, column 1: expected the number of rows, found the end of the i"),
        ("boj-14442", "2 2\n00\n00\n", "line 1, column 4: expected the number of walls"),
        ("boj-14442", "1 1 -1\n0\n", "line 1, column 5: expected the number of walls"),
        ("boj-2206", "1 1 1\n0\n", "line 1, column 5: expected the end of the line after the"),
        ("boj-2206", "2 3\r\n000\r\n00\r\n", "line 3, column 3: expected the header's 3 cells"),
        ("boj-2206", "2 2\n000\n00\n", "line 2, column 3: expected the end of the row"),
        ("boj-2206", "3 2\n00\n00\n", "line 4, column 1: expected row 3 of the header's 3"),
        ("boj-2206", "1 2\n00\n00\n", "line 3, column 1: expected the end of the input"),
        ("boj-2206", "1 3\n0\u{A0}é0\n", "line 2, column 3: expected '0' (floor) or '1' (wall)"),
        ("boj-2206", "1 2\n0\u{1B}\n", "line 2, column 2: expected '0' (floor) or '1' (wall), fo"),
        ("boj-2206", "1 2\n\n 10\n", "line 3, column 2: the start 0,0 is on a wall"),
        ("boj-2206", "0 2\n", "line 1, column 1: a map needs at least one row"),
        ("boj-2178", "2 2\n00\n00\n", "line 2, column 1: the start 0,0 is on a wall"),
        ("boj-8960", "0\n", "line 1, column 1: expected at least 1 case"),
        ("boj-8960", "1 2\n2 3\n", "line 1, column 3: expected the end of the line"),
        ("boj-8960", "2\n1 2\n2 3\n", "line 4, column 1: expected case 2 of 2"),
        ("boj-8960", "1\n1 2\n2 0\n", "line 2, column 1: expected one '3' (treasure)"),
        ("boj-8960", "1\n1 3\n2 3 2\n", "line 3, column 5: expected one '2' (entrance)"),
        ("lc-1926", "[[\"+\"]]\n[0,0]", "line 2, column 1: the start 0,0 is on a wall"),
        ("lc-1926", "[[\".\"]]\n[0,1]", "line 2, column 1: the start 0,1 is outside"),
        ("lc-1926", "[[\".\"]]\n", "line 2, column 1: expected '[' in the entrance"),
        ("lc-1926", "[[\"..\"]]\n[0,0]", "line 1, column 5: expected a closing quote"),
        ("lc-1293", "[[0,0],[0]]\n1", "line 1, column 10: expected 2 cells in this row"),
        ("lc-1293", "[[0],[0,0]]\n1", "line 1, column 8: expected ']' after 1 cells"),
        ("lc-1293", "[[0,10]]\n1", "line 1, column 6: expected ',' or ']' after a cell"),
        ("lc-1293", "[[0,0]]\n1.5", "line 2, column 2: expected '[' to open the grid"),
        ("lc-1293", "maze = [[0]]", "line 1, column 1: expected `grid =` or its value"),
        ("lc-2290", "[[0,0]", "line 1, column 7: expected ',' or ']' after a row"),
        ("lc-2290", "[[]]", "line 1, column 3: expected '0' (floor) or '1' (wall)"),
        ("lc-1263", r#"[["S","B","B"]]"#, "line 1, column 12: expected one 'B' (box)"),
    ];
    for (name, input, message) in refusals {
        let error = judge(name, input).expect_err(input).to_string();
        assert!(error.starts_with(message), "{name}: {input:?} gave {error}");
        assert!(!error.contains(char::is_control));
    }
}

#[test]
fn a_size_past_the_limit_is_refused_before_it_is_read() {
    let header = "1000000000 1000000000 1\n".as_bytes().chain(io::repeat(b'0'));
    assert_eq!(cases(Problem::Boj14442, header).unwrap_err().kind, ErrorKind::TooLarge);
    let wide = format!("[[0{}]]", ",0".repeat(Map::MAX_SIDE));
    assert_eq!(Problem::Lc2290.read(wide.as_bytes()).unwrap_err().kind, ErrorKind::TooLarge);
}

#[test]
fn a_source_that_fails_is_not_taken_for_a_short_one() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let error = cases(Problem::Lc2290, "[[0,0]]".as_bytes().chain(Broken)).unwrap_err();
    assert!(error.message.contains("unplugged"));
}

/// A clean input, of a width near the edge of a word or a block.
fn random_input(problem: Problem, rng: &mut fastrand::Rng) -> String {
    let cols = rng.choice([5, 16, 17, 33, 63, 64, 65, 66, 128, 129, 200]).unwrap();
    let rows = if problem.bounds().square { cols } else { rng.u32(1..6) };
    let mut map = Map::new(rows as usize, cols as usize).unwrap();
    map.positions().filter(|_| rng.bool()).for_each(|at| map.set(at, Cell::Wall).unwrap());
    let mut cells: Vec<Pos> = map.positions().collect();
    if !problem.quest().joins_corners() {
        rng.shuffle(&mut cells);
    }
    let (start, goal) = (cells[0], cells[cells.len() - 1]);
    cells[1..=problem.bounds().rocks].iter().for_each(|&at| map.set(at, Cell::Rock).unwrap());
    [start, goal].into_iter().for_each(|at| map.set(at, Cell::Floor).unwrap());
    let query = problem.query(start, goal, rng.u32(1..20));
    let input = problem.input([(&map, &query)].into_iter());

    let level = problem.read(input.as_bytes()).unwrap().remove(0);
    assert_eq!((&level.board.map, &level.rules), (&map, &query.rules));
    assert_eq!(level.board.goal().unwrap(), query.goal);
    assert_eq!(level.board.to_exit, problem.quest() == Quest::Exit);
    assert_eq!(level.board.starts, [start]);
    input
}

/// The same input with a tab after every cell, which keeps it off the fast path.
fn loosened(problem: Problem, input: &str) -> String {
    if input.starts_with('[') {
        return input.replace(',', "\t,");
    }
    let header_lines = 1 + usize::from(problem.has_many_cases());
    let loosen = |(index, line): (usize, &str)| {
        let gap = if index < header_lines { "" } else { "\t" };
        line.chars().map(|letter| format!("{letter}{gap}")).collect::<String>() + "\n"
    };
    input.lines().enumerate().map(loosen).collect()
}

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], fastrand::Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.1.usize(1..100).min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

#[test]
fn however_an_input_is_saved_it_reads_the_same() {
    let mut rng = fastrand::Rng::with_seed(1);
    for &problem in Problem::ALL.iter().cycle().take(240) {
        let clean = random_input(problem, &mut rng);
        let rewritten = |source: &mut dyn Read| {
            let cases = cases(problem, source).unwrap();
            problem.input(cases.iter().map(|(map, query)| (map, query)))
        };
        let variants: [Vec<u8>; 8] = [
            loosened(problem, &clean).into(),
            loosened(problem, &clean).replace('\t', " ").into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \u{A0}\n\n  ").into(),
            clean.trim_end().into(),
            format!("\u{FEFF}\n{clean}\u{1A}").into(),
            format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        for variant in variants {
            assert_eq!(rewritten(&mut variant.as_slice()), clean);
        }
        assert_eq!(rewritten(&mut Trickle(clean.as_bytes(), rng.fork())), clean);
        assert_eq!(waybreaker::simd::portably(|| rewritten(&mut clean.as_bytes())), clean);
    }
}

#[test]
fn the_fast_path_lets_no_foreign_byte_through() {
    let mut rng = fastrand::Rng::with_seed(2);
    for &problem in Problem::ALL.iter().cycle().take(600) {
        let mut input = random_input(problem, &mut rng).into_bytes();
        let offset = rng.usize(..input.len());
        input[offset] = b'?';
        let error = problem.read(&input).unwrap_err();
        // In a header, a number cut short may itself be the fault.
        if error.message.ends_with("found '?'") || offset > 12 && input[offset - 2] != b'\n' {
            assert_eq!(error.place, Some(waybreaker_io::Place::of(&input, offset)), "{error}");
        }
    }
}

#[test]
fn problems_are_known_by_their_names() {
    for &problem in Problem::ALL {
        assert_eq!(problem.name().parse(), Ok(problem));
        assert_eq!(problem.name().replace('-', ""), format!("{problem:?}").to_lowercase());
    }
}
