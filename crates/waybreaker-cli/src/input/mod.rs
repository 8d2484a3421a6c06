//! Opening the files that a command reads.

mod level;
mod reader;

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow};
use waybreaker_io::limits;

pub use self::level::{Loaded, MapArgs, Opened};
pub use self::reader::{ReadArgs, Reader};

/// The bytes of a file, or of standard input for `-`, up to the limit on a file's size.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    static STDIN_IS_SPENT: AtomicBool = AtomicBool::new(false);
    let check = |len| limits::check_file_size(len).map_err(io::Error::other);
    let (mut bytes, most) = (Vec::new(), limits::FILE_BYTES + 1);
    if path == Path::new("-") {
        if STDIN_IS_SPENT.swap(true, Ordering::Relaxed) {
            return Err(io::Error::other("it can be read only once, but - is given twice"));
        }
        io::stdin().take(most).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let len = file.metadata()?.len();
        check(len)?;
        bytes.try_reserve_exact(len as usize)?;
        file.take(most).read_to_end(&mut bytes)?;
    }
    check(bytes.len() as u64).map(|()| bytes)
}

/// What to call a file in a message.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

fn from_one(text: &str) -> Result<NonZeroU32> {
    text.trim().parse().map_err(|_| anyhow!("expected a whole number from 1"))
}
