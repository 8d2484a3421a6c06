//! Every reader of files, and the writers that undo them.
//!
//! An input is a file and then, each after a `%%` line and all optional: letters that choose
//! options, a legend, and the files that it names, in the order that it first asks for them.
//!
//! No mutation gets past a checksum. So with the letter `z`, the file is the parts of a zip archive:
//! each a line with its name and then its bytes, with a `%z` line between two.

#![no_main]

use std::cell::RefCell;
use std::io::{self, Cursor, Read, Write};

use libfuzzer_sys::fuzz_target;
use waybreaker::{Board, Cell, Map, Query};
use waybreaker_io::judge::Problem;
use waybreaker_io::{
    Chunk, Costs, Distance, Files, Format, Labels, Level, NoFiles, Numbers, ReadError, ReadOptions,
    Request, Stack, Unknown, decode, printable, read, read_excerpt, read_text, write,
};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Larger maps are read, but are too slow to write and read again.
const MOST_CHECKED_CELLS: usize = 1 << 14;

/// Letters that give the file a name, by which its format or its companions are found.
const NAMES: [(u8, &str); 6] = [
    (b'a', "a.asc"),
    (b'b', "a.sok"),
    (b'd', "a.ldtk"),
    (b'e', "a.map.scen"),
    (b'f', "a.tmx"),
    (b'g', "a.pgm"),
];

fuzz_target!(|input: &[u8]| {
    let mut parts = parts(input, b"\n%%\n");
    let [file, letters, legend] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let archive = letters.contains(&b'z').then(|| zipped(file)).flatten();
    let file = archive.as_deref().unwrap_or(file);
    let name = NAMES.iter().find(|(letter, _)| letters.contains(letter)).map(|&(_, name)| name);
    let beside = Beside { name, contents: parts.collect(), names: RefCell::default() };
    let mut options = options(letters);
    options.legend = accepted(decode(legend).parse());
    // With no other file, any format that holds costs may give its own.
    let costs = beside.contents.last().copied().unwrap_or(file);
    if letters.contains(&b'$') {
        options.costs = accepted(Costs::read(costs));
    }
    if letters.contains(&b'&') {
        options.wall_costs = accepted(Costs::read_for_walls(costs));
    }
    if letters.contains(&b'"') {
        let document = accepted(read_text(&decode(file), &options));
        document.into_iter().flat_map(|it| it.levels).for_each(|level| drop(accepted(level)));
    }

    let Some(document) = accepted(read(file, &options, &beside)) else { return };
    assert!(!document.levels.is_empty());
    let last = document.levels.len() - 1;
    let excerpt = read_excerpt(file, &options, &beside, last).unwrap();
    assert_eq!((excerpt.format, excerpt.count), (document.format, last + 1));
    // The levels of a file share some limits, which one alone may stay within.
    if let Ok(level) = &document.levels[last] {
        assert_eq!(excerpt.level.unwrap().unwrap().board, level.board);
    }
    for query in document.scenario.into_iter().flat_map(|scenario| scenario.queries) {
        accepted(query);
    }
    let levels: Vec<_> = document.levels.into_iter().map(accepted).collect();
    if levels.iter().flatten().map(|level| level.board.map.area()).sum::<usize>()
        > MOST_CHECKED_CELLS
    {
        return;
    }
    levels.iter().flatten().for_each(|level| check_level(level, document.format));
    match document.format {
        Format::Npy => check_stack(file, &options, &levels),
        // What follows takes the bytes as they are.
        _ if options.encoding.is_some() => {}
        Format::Sokoban | Format::Slc => drop(accepted(write::sok(file, document.format, &[]))),
        Format::Judge(problem) => check_judge(problem, file),
        _ => {}
    }
});

fn parts<'a>(input: &'a [u8], divider: &[u8]) -> impl Iterator<Item = &'a [u8]> {
    let mut rest = Some(input);
    std::iter::from_fn(move || {
        let bytes = rest?;
        let end = bytes.windows(divider.len()).position(|window| window == divider);
        rest = end.map(|end| &bytes[end + divider.len()..]);
        Some(&bytes[..end.unwrap_or(bytes.len())])
    })
}

fn zipped(file: &[u8]) -> Option<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for part in parts(file, b"\n%z\n") {
        let end = part.iter().position(|&byte| byte == b'\n')?;
        archive.start_file(str::from_utf8(&part[..end]).ok()?, stored).ok()?;
        archive.write_all(&part[end + 1..]).ok()?;
    }
    Some(archive.finish().ok()?.into_inner())
}

/// Capitals force a format, by its place in the list. Other letters each set one option.
fn options(letters: &[u8]) -> ReadOptions {
    let mut options = ReadOptions::default();
    for &letter in letters {
        match letter {
            b'A'..=b'Z' => options.format = Format::ALL.get(usize::from(letter - b'A')).copied(),
            b'1'..=b'9' => options.cell_size = Some((letter - b'0').into()),
            b'e' => options.encoding = Some("utf-16le".into()),
            b'm' => options.numbers = Some(Numbers::Matrix),
            b'c' => options.numbers = Some(Numbers::Costs),
            b't' => options.threshold = Some(0.3),
            b'h' => options.labels = Some(Labels::Row),
            b'j' => options.labels = Some(Labels::Both),
            b'l' => options.labels = Some(Labels::Column),
            b'n' => options.nodata = Some(-1.0),
            b'o' => options.nodata = Some(f64::NAN),
            b'i' => options.invert = true,
            b'k' => options.crop = true,
            b'u' => options.unknown = Some(Unknown::Wall),
            b's' => options.resolution = Some(0.05),
            b'r' => options.radius = Some(Distance::Cells(1.5)),
            b'w' => options.radius = Some(Distance::Metres(0.2)),
            _ => {}
        }
    }
    options
}

/// Gives each name that is asked for the next of the contents.
struct Beside<'a> {
    name: Option<&'a str>,
    contents: Vec<&'a [u8]>,
    names: RefCell<Vec<String>>,
}

impl Files for Beside<'_> {
    fn open(&self, path: &str) -> io::Result<Vec<u8>> {
        let mut names = self.names.borrow_mut();
        let index = names.iter().position(|name| name == path).unwrap_or_else(|| {
            names.push(path.to_owned());
            names.len() - 1
        });
        self.contents.get(index).map(|bytes| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn own_name(&self) -> Option<&str> {
        self.name
    }

    fn list(&self, _folder: &str) -> Vec<String> {
        let names = ["a.tiled-project", "a.map"].into_iter().filter(|_| self.name.is_some());
        names.map(String::from).collect()
    }
}

/// The value, or nothing after an error that is safe to print.
fn accepted<T>(result: Result<T, ReadError>) -> Option<T> {
    let check = |error: ReadError| {
        assert_eq!(printable(&error.message), error.message);
        assert!(error.place.is_none_or(|place| place.line > 0 && place.column > 0), "{error:?}");
    };
    result.map_err(check).ok()
}

fn check_level(level: &Level, format: Format) {
    let Board { map, starts, goals, targets, .. } = &level.board;
    for marks in [starts, goals, targets] {
        assert!(marks.is_sorted_by(|a, b| a < b), "{marks:?} are out of order");
        assert!(marks.iter().all(|&at| map.contains(at)), "{marks:?} are not all on the map");
    }
    // One judge allows a start on a wall.
    if !matches!(format, Format::Judge(_)) {
        assert!(starts.iter().all(|&at| map.cell(at) == Cell::Floor), "{}", level.board);
    }
    assert!(level.openings().iter().all(|opening| map.is_border(opening.middle)));

    let read_back = |file: &[u8], format| {
        let mut options = ReadOptions::default();
        options.format = format;
        options.numbers = (format == Some(Format::Npy)).then_some(Numbers::Matrix);
        read(file, &options, &NoFiles).and_then(|mut document| document.levels.remove(0))
    };
    if let Ok(text) = write::text(level) {
        // A grid of digits alone may as well be a matrix, so it is not detected as text.
        let is_digits = !level.board.to_string().contains(|letter| ".#XSGOT*@".contains(letter));
        for format in [Some(Format::Text), is_digits.then_some(Format::Text)] {
            let board = read_back(text.as_bytes(), format).map(|level| level.board);
            assert_eq!(board.as_ref(), Ok(&level.board), "as {format:?}:\n{text}");
        }
    }
    if let (Format::Text, Ok(text)) = (format, write::text_with_rules(level)) {
        let again = read_back(text.as_bytes(), Some(Format::Text)).map(|it| (it.rules, it.held));
        assert_eq!(again, Ok((level.rules.clone(), level.held.clone())), "{text}");
    }
    if let Ok(array) = write::npy(&level.board) {
        assert_eq!(read_back(&array, Some(Format::Npy)).unwrap().board, level.board);
    }
}

/// An array read in chunks must hold what it does when read whole.
fn check_stack(file: &[u8], options: &ReadOptions, levels: &[Option<Level>]) {
    let mut stack = Stack::open(Cursor::new(file)).unwrap();
    assert_eq!(stack.len(), levels.len());
    let (mut chunk, mut board) = (Chunk::default(), Board::new(Map::new(1, 1).unwrap()));
    while stack.read_chunk(2, &mut chunk).unwrap() {
        for index in chunk.items() {
            let filled = chunk.fill(index, &mut board, options).ok().map(|_| &board);
            assert_eq!(filled, levels[index].as_ref().map(|level| &level.board));
        }
    }
}

/// A judge's input must hold the same when it arrives a byte at a time, and when it is written again.
fn check_judge(problem: Problem, file: &[u8]) {
    let levels = problem.read(file).unwrap();
    let (mut reader, mut map) = (problem.reader(Trickle(file)), Map::new(1, 1).unwrap());
    let queries: Vec<Query> =
        levels.iter().map(|level| Request::default().query(level).unwrap()).collect();
    for (level, query) in levels.iter().zip(&queries) {
        assert_eq!(reader.next_case(&mut map).unwrap().unwrap().starts, query.starts);
        assert_eq!(map, level.board.map);
    }
    // A level holds no fire, and nothing of a case that is lost from the start.
    if problem.description().form().has_fire() || levels.iter().any(|it| !it.notes.is_empty()) {
        return;
    }
    let cases = levels.iter().map(|level| &level.board.map).zip(&queries);
    assert_eq!(problem.read(problem.input(cases).as_bytes()).as_ref(), Ok(&levels));
}

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}
