//! Each format, as it should be and as people really save it.

mod arrays;
mod damage;
mod images;
mod limits;
mod movingai;
mod options;
mod sokoban;
mod tables;
mod text;
mod tiled;

use std::io;

use waybreaker_io::{Document, Files, Level, ReadError, ReadOptions};

/// Files by name.
struct Folder<'a>(&'a [(&'a str, &'a [u8])]);

impl Files for Folder<'_> {
    fn open(&self, path: &str) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|(name, _)| *name == path);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }
}

/// A way of reading files.
#[derive(Default)]
struct Reader<'a> {
    options: ReadOptions,
    beside: &'a [(&'a str, &'a [u8])],
}

fn plain<'a>() -> Reader<'a> {
    Reader::default()
}

fn with<'a>(choose: impl FnOnce(&mut ReadOptions)) -> Reader<'a> {
    let mut reader = plain();
    choose(&mut reader.options);
    reader
}

fn legend<'a>(entries: &str) -> Reader<'a> {
    with(|options| options.legend = Some(entries.parse().unwrap()))
}

impl<'a> Reader<'a> {
    fn beside(self, beside: &'a [(&'a str, &'a [u8])]) -> Self {
        Self { beside, ..self }
    }

    fn document(&self, file: impl AsRef<[u8]>) -> Result<Document, ReadError> {
        waybreaker_io::read(file.as_ref(), &self.options, &Folder(self.beside))
    }

    fn levels(&self, file: impl AsRef<[u8]>) -> Result<Vec<Level>, ReadError> {
        self.document(file)?.levels.into_iter().collect()
    }

    #[track_caller]
    fn level(&self, file: impl AsRef<[u8]>) -> Level {
        self.levels(file).unwrap().remove(0)
    }

    /// Asserts what a file holds: rows parted by `/`, and levels by a space.
    #[track_caller]
    fn gives(&self, file: impl AsRef<[u8]>, expected: &str) {
        let drawing = |level: &Level| level.board.to_string().trim_end().replace('\n', "/");
        let found = self
            .levels(&file)
            .map(|levels| levels.iter().map(drawing).collect::<Vec<_>>().join(" "));
        assert_eq!(found.as_deref(), Ok(expected), "{}", file.as_ref().escape_ascii());
    }

    /// Asserts that the first error has all of `parts` in it.
    #[track_caller]
    fn refuses(&self, file: impl AsRef<[u8]>, parts: &[&str]) {
        let error = self.levels(&file).err().map(|error| error.to_string()).unwrap_or_default();
        let file = file.as_ref().escape_ascii();
        assert!(
            parts.iter().all(|part| error.contains(part)),
            "expected {parts:?} in {error:?} for {file}"
        );
    }

    /// Asserts that however a text is saved, it holds the same.
    #[track_caller]
    fn always_gives(&self, text: &str, expected: &str) {
        let ends = ["\n", "\r\n", "\r", "\r\r\n", "  \n"].map(|end| text.replace('\n', end));
        let edges = [
            format!("\u{FEFF}{text}"),
            format!("```text\n{text}\n```\n"),
            format!("\n\n{text}\n \n"),
            text.trim_end().to_owned(),
        ];
        ends.iter().chain(&edges).for_each(|text| self.gives(text, expected));
        let utf16: Vec<u8> =
            format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        self.gives(utf16, expected);
    }
}
