//! A stack of grids read a piece at a time, so that it need not fit in memory.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use waybreaker::Board;

use super::finish;
use crate::formats::npy::header::{Header, unreadable};
use crate::formats::npy::{Layout, choose_numbers};
use crate::{Format, ReadError, ReadOptions};

/// How much of the data is searched at a time for a 0, which tells a matrix from costs.
const SAMPLE_BYTES: u64 = 1 << 16;
/// A chunk of more than one item is no larger than this.
const CHUNK_BYTES: usize = 1 << 24;

/// An open `.npy` array of shape (N, H, W). One of shape (H, W) is a stack of one.
///
/// ```
/// use waybreaker::Board;
/// use waybreaker_io::{Chunk, ReadOptions, Stack, write};
///
/// let boards: [Board; 2] = ["S./#G".parse()?, "G#/.S".parse()?];
/// let mut file = Vec::new();
/// write::npy_stack(&mut file, [2, 2, 2], &boards)?;
///
/// let mut stack = Stack::open(std::io::Cursor::new(file))?;
/// let (mut chunk, mut board) = (Chunk::default(), boards[0].clone());
/// while stack.read_chunk(1024, &mut chunk)? {
///     for index in chunk.items() {
///         chunk.fill(index, &mut board, &ReadOptions::default())?;
///         assert_eq!(board, boards[index]);
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Stack<R> {
    reader: R,
    layout: Layout,
    data_start: u64,
    looks_like_matrix: bool,
    next: usize,
}

impl<R: Read + Seek> Stack<R> {
    /// Reads the header, from the start of `reader`.
    ///
    /// # Errors
    /// If this is not a `.npy` file of maps, or it has not as much data as its header says.
    pub fn open(mut reader: R) -> Result<Self, ReadError> {
        let len = reader.seek(SeekFrom::End(0)).map_err(unreadable)?;
        reader.rewind().map_err(unreadable)?;
        let header = Header::read(&mut reader)?;
        let layout = Layout::of(&header, len.saturating_sub(header.len))?;
        let (mut sample, mut looks_like_matrix) = (Vec::new(), false);
        while !looks_like_matrix
            && reader.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample).map_err(unreadable)? > 0
        {
            looks_like_matrix = layout.looks_like_matrix(&sample);
            sample.clear();
        }
        Ok(Self { reader, layout, data_start: header.len, looks_like_matrix, next: 0 })
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.layout.items
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The rows and columns of each item.
    pub fn item_size(&self) -> (usize, usize) {
        (self.layout.rows, self.layout.cols)
    }

    /// Makes the next chunk begin at an item.
    pub fn seek(&mut self, index: usize) {
        self.next = index.min(self.len());
    }

    /// Reads up to `most` items into a chunk, reusing its memory: fewer if they are large, but at
    /// least one. Returns false, and leaves the chunk empty, if none were left.
    ///
    /// # Errors
    /// If the reader fails.
    pub fn read_chunk(&mut self, most: usize, chunk: &mut Chunk) -> Result<bool, ReadError> {
        let (whole, first) = (self.layout, self.next);
        let items = most.min(CHUNK_BYTES / whole.item_bytes()).max(1).min(whole.items - first);
        (chunk.layout, chunk.first) = (Layout { items, ..whole }, first);
        chunk.looks_like_matrix = self.looks_like_matrix;
        chunk.data.resize(items * whole.item_bytes(), 0);
        if items == 0 {
            return Ok(false);
        }
        // In Fortran order, one cell of every item comes before the next cell of any.
        let unit = if whole.is_fortran { whole.number.size } else { whole.item_bytes() };
        let run = if items == whole.items { chunk.data.len() } else { items * unit };
        for (index, bytes) in (0..).zip(chunk.data.chunks_mut(run)) {
            let offset = (index * whole.items as u64 + first as u64) * unit as u64;
            self.reader.seek(SeekFrom::Start(self.data_start + offset)).map_err(unreadable)?;
            self.reader.read_exact(bytes).map_err(unreadable)?;
        }
        self.next += items;
        Ok(true)
    }
}

/// Some consecutive items of a [`Stack`]. Threads may share one.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    layout: Layout,
    first: usize,
    looks_like_matrix: bool,
    data: Vec<u8>,
}

impl Chunk {
    /// The indices in the stack of the items that it holds.
    pub fn items(&self) -> Range<usize> {
        self.first..self.first + self.layout.items
    }

    /// Makes a board the item with this index in the stack, and returns any
    /// [notes](crate::Level::notes). With the default options it allocates nothing for a map of up
    /// to 1024 columns, once the board has held one like it.
    ///
    /// # Errors
    /// If the item is not a map, or the options don't fit it.
    ///
    /// # Panics
    /// If the index is not one of [`items`](Self::items).
    pub fn fill(
        &self,
        index: usize,
        board: &mut Board,
        options: &ReadOptions,
    ) -> Result<Vec<String>, ReadError> {
        assert!(self.items().contains(&index), "item {index} is not in this chunk");
        options.check()?;
        let options = &*options.for_numbers();
        let numbers = choose_numbers(options, || self.looks_like_matrix)?;
        let mut notes =
            self.layout.fill(&self.data, index - self.first, board, numbers, options)?;
        notes.extend(finish::idle_options(Format::Npy, false, options));
        finish::board(board, options.resolution, options, &mut notes)?;
        Ok(notes)
    }
}
