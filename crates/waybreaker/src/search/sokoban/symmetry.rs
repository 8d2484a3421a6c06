//! The turns and reflections that leave a room as it is: its floor, targets and rocks.
//!
//! The image of a route is a route of the same counts, so the search need keep only one of a
//! state's images. It begins from the images of the starts too, which keeps its bounds alike for
//! all of them.

use super::room::Room;
use crate::Limit;
use crate::search::Meter;

#[derive(Clone, Default)]
pub(super) struct Symmetries {
    /// The starts and all their images.
    pub starts: Vec<u32>,
    /// For each symmetry but the identity, the image of every cell.
    images: Vec<u32>,
    span: usize,
}

impl Symmetries {
    pub fn load(&mut self, room: &Room, meter: &mut Meter) -> Result<(), Limit> {
        self.span = room.span();
        meter.adopt(&mut self.images)?;
        for symmetry in 1..if room.rows == room.cols { 8 } else { 4 } {
            let image = |cell: u32| image(room, symmetry, cell);
            let keeps =
                |cells: &[u32]| cells.iter().all(|&cell| cells.binary_search(&image(cell)).is_ok());
            if !keeps(&room.rocks) || !keeps(&room.targets) {
                continue;
            }
            meter.work(2 * self.span as u64)?;
            if room.floor.iter().all(|&cell| room.is_floor(image(cell))) {
                meter.reserve(&mut self.images, self.span)?;
                let cells = 0..self.span as u32;
                self.images
                    .extend(cells.map(|cell| if room.is_floor(cell) { image(cell) } else { cell }));
            }
        }

        meter.adopt(&mut self.starts)?;
        meter.reserve(&mut self.starts, room.starts.len() * (1 + self.images.len() / self.span))?;
        self.starts.extend(&room.starts);
        for images in self.images.chunks_exact(self.span) {
            meter.work(room.starts.len() as u64)?;
            self.starts.extend(room.starts.iter().map(|&start| images[start as usize]));
        }
        Ok(())
    }

    /// Each symmetry but the identity, as the image of every cell.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.images.chunks(self.span)
    }
}

/// The bits of `symmetry` say whether to flip the rows, to flip the columns, and to swap the two.
fn image(room: &Room, symmetry: u8, cell: u32) -> u32 {
    let stride = room.stride() as u32;
    let (row, col) = (cell / stride, cell % stride);
    let row = if symmetry & 1 == 0 { row } else { room.rows - 1 - row };
    let col = if symmetry & 2 == 0 { col } else { room.cols - 1 - col };
    if symmetry & 4 == 0 { row * stride + col } else { col * stride + row }
}
