//! A stream of characters that knows its place.
//!
//! It passes through one small buffer: on a large input, taking fresh pages for the whole file
//! costs more than parsing it.

use std::io::{self, Read};

use crate::{Place, ReadError, decode, limits};

const BUFFER_BYTES: usize = 32 << 10;

pub(super) struct Input<'a> {
    /// `None` once it has ended.
    source: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    /// `buffer[at..end]` is read but not yet taken.
    at: usize,
    end: usize,
    /// Whether the buffer is known to be UTF-8.
    is_decoded: bool,
    place: Place,
    /// What ended the source early.
    pub failure: Option<io::Error>,
}

impl<'a> Input<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Self {
            source: Some(source),
            buffer: vec![0; BUFFER_BYTES],
            at: 0,
            end: 0,
            is_decoded: false,
            place: Place { line: 1, column: 1 },
            failure: None,
        }
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// The bytes that come next: at least `wanted`, unless the input ends first.
    #[inline]
    pub fn ahead(&mut self, wanted: usize) -> &[u8] {
        if self.end - self.at < wanted {
            self.refill(wanted);
        }
        &self.buffer[self.at..self.end]
    }

    /// Passes over ASCII that [`ahead`](Self::ahead) has shown, and that ends no line.
    #[inline]
    pub fn skip(&mut self, bytes: usize) {
        self.at += bytes;
        self.place.column += bytes;
    }

    /// The next character. Any end of a line is `\n`.
    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        self.next_char().map(|(letter, _)| letter)
    }

    /// Takes the next character if it passes the test.
    #[inline]
    pub fn take_if(&mut self, test: impl FnOnce(char) -> bool) -> Option<char> {
        let (letter, bytes) = self.next_char().filter(|&(letter, _)| test(letter))?;
        self.at += bytes;
        self.place = match letter {
            '\n' => Place { line: self.place.line + 1, column: 1 },
            _ => Place { column: self.place.column + 1, ..self.place },
        };
        Some(letter)
    }

    #[inline]
    pub fn take(&mut self, wanted: char) -> bool {
        self.take_if(|letter| letter == wanted).is_some()
    }

    /// Whether some text comes next, whatever the case of its ASCII letters.
    pub fn is_at(&mut self, text: &str) -> bool {
        // This decodes the rest, if it is not ASCII.
        self.peek();
        let next = self.ahead(text.len()).get(..text.len());
        next.is_some_and(|next| next.eq_ignore_ascii_case(text.as_bytes()))
    }

    /// Passes over blanks within the line, and says whether the line ends there.
    #[inline]
    pub fn ends_line(&mut self) -> bool {
        loop {
            match self.buffered_byte() {
                Some(b'\n') => return true,
                Some(b'!'..=b'~') => return false,
                _ if self.take_if(|letter| letter != '\n' && is_blank(letter)).is_some() => {}
                _ => return matches!(self.peek(), None | Some('\n')),
            }
        }
    }

    /// Passes over blanks and line ends.
    #[inline]
    pub fn skip_blanks(&mut self) {
        while !matches!(self.buffered_byte(), Some(b'!'..=b'~')) && self.take_if(is_blank).is_some()
        {
        }
    }

    /// A whole number, held at `u64::MAX` if it is larger.
    pub fn number(&mut self, what: impl FnOnce() -> String) -> Result<u64, ReadError> {
        let mut number = None;
        while let Some(digit) = self.take_if(|letter| letter.is_ascii_digit()) {
            let tens = number.unwrap_or(0_u64).saturating_mul(10);
            number = Some(tens.saturating_add(u64::from(digit as u8 - b'0')));
        }
        number.ok_or_else(|| self.expected(&what()))
    }

    /// The error for finding the next character in place of something else.
    #[cold]
    pub fn expected(&mut self, what: &str) -> ReadError {
        let found = match self.peek() {
            None => "the end of the input".to_owned(),
            Some('\n') => "the end of the line".to_owned(),
            Some('\0') => "a zero byte; if this is UTF-16, save it as UTF-8".to_owned(),
            Some(letter) => format!("{letter:?}"),
        };
        ReadError::malformed(format!("expected {what}, found {found}")).at(self.place)
    }

    /// The next byte, if it has been read. It settles most tests for blanks, with no decoding.
    #[inline]
    fn buffered_byte(&self) -> Option<u8> {
        self.buffer[..self.end].get(self.at).copied()
    }

    /// The next character and its length in bytes.
    #[inline]
    fn next_char(&mut self) -> Option<(char, usize)> {
        match self.ahead(4) {
            [] => None,
            [b'\r', b'\n', ..] => Some(('\n', 2)),
            [b'\r', ..] => Some(('\n', 1)),
            &[byte @ ..0x80, ..] => Some((byte.into(), 1)),
            _ => self.next_wide_char(),
        }
    }

    #[cold]
    fn refill(&mut self, wanted: usize) {
        while self.end - self.at < wanted
            && let Some(source) = &mut self.source
        {
            self.buffer.copy_within(self.at..self.end, 0);
            (self.at, self.end) = (0, self.end - self.at);
            match source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.source = None,
                Ok(bytes) => self.end += bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.source, self.failure) = (None, Some(error)),
            }
        }
    }

    /// Judges write ASCII. Anything more is rare enough to have the rest read whole and decoded.
    #[cold]
    fn next_wide_char(&mut self) -> Option<(char, usize)> {
        if std::mem::replace(&mut self.is_decoded, true) {
            let bytes = &self.buffer[self.at..self.end.min(self.at + 4)];
            let letter = bytes.utf8_chunks().next()?.valid().chars().next()?;
            return Some((letter, letter.len_utf8()));
        }
        self.buffer.truncate(self.end);
        if let Some(source) = self.source.take() {
            let read = source.take(limits::FILE_BYTES + 1).read_to_end(&mut self.buffer);
            let check = |len| limits::check_file_size(len as u64).map_err(io::Error::other);
            self.failure = read.and_then(check).err();
        }
        if self.failure.is_some() {
            self.buffer.truncate(self.at);
        }
        self.buffer = decode(&self.buffer[self.at..]).into_owned().into_bytes();
        (self.at, self.end) = (0, self.buffer.len());
        self.next_char()
    }
}

/// White space, and the invisible characters that web pages and old editors leave in a text.
#[inline]
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{1A}' | '\u{200B}' | '\u{FEFF}')
}
