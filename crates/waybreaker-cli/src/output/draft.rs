//! A file that gets its name only once it is whole.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".waybreaker-";

pub enum Draft {
    /// It has no name yet, so nothing is left of it even if the process is killed.
    #[cfg(target_os = "linux")]
    Unnamed(File),
    /// It has a hidden name, and is removed when dropped.
    Hidden(NamedTempFile),
}

impl Draft {
    pub fn new(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::create(folder) {
            return Ok(Self::Unnamed(file));
        }
        // Unlike the library's own files, this one gets the usual permissions.
        let create = |path: &Path| File::create_new(path);
        Builder::new().prefix(PREFIX).make_in(folder, create).map(Self::Hidden)
    }

    pub fn file(&self) -> &File {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed(file) => file,
            Self::Hidden(file) => file.as_file(),
        }
    }

    /// Puts it in place of whatever is at `path`, which is in the draft's folder, in one step.
    pub fn publish(self, path: &Path) -> io::Result<()> {
        let hidden = match self {
            // A link can't replace a file, but a move can.
            #[cfg(target_os = "linux")]
            Self::Unnamed(file) => Builder::new()
                .prefix(PREFIX)
                .make_in(super::folder_of(path), |name| unnamed::link(&file, name))?
                .into_temp_path(),
            Self::Hidden(file) => file.into_temp_path(),
        };
        Ok(hidden.persist(path)?)
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    /// Not every file system has such files, and without `/proc` they can't be given a name.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
