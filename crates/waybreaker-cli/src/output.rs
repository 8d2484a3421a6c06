//! Standard output, standard error, and files written whole or not at all.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use waybreaker_draw::{Picture, Screen};
use waybreaker_io::printable;

use crate::interrupt;

/// Writes results to standard output.
pub fn print<T>(write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)
        .and_then(|value| out.flush().map(|()| value))
        .context("can't write to standard output")
}

/// Writes one line of JSON to standard output.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(|out| json_line(out, value))
}

pub fn json_line(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    out.write_all(b"\n")
}

/// Writes to standard error. Whatever it quotes from a file can't steer the terminal.
pub fn remark(text: impl Display) {
    let mut out = io::stderr().lock();
    // There is nowhere left to report a failure to.
    let _ = text.to_string().lines().try_for_each(|line| writeln!(out, "{}", printable(line)));
}

/// What standard output can show.
pub fn screen() -> Screen {
    let out = io::stdout();
    let size = out.is_terminal().then(|| {
        terminal_size::terminal_size_of(&out).map_or((80, 24), |(cols, rows)| (cols.0, rows.0))
    });
    Screen { colour: anstream::AutoStream::choice(&out) != anstream::ColorChoice::Never, size }
}

/// A file that the user asked for, known not to be one of the inputs.
pub struct OutFile {
    path: PathBuf,
}

impl OutFile {
    /// Checks the path before any long work is done.
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let is_input =
            inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false));
        let is_stdin = || {
            Ok::<_, io::Error>(
                path.is_file()
                    && same_file::Handle::stdin()? == same_file::Handle::from_path(path)?,
            )
        };
        if is_input || is_stdin().unwrap_or(false) {
            bail!("{} is an input, and will not be written over", path.display());
        } else if path.exists() && !path.is_file() {
            bail!("can't write {}: it is not a regular file", path.display());
        } else if !folder_of(path).is_dir() {
            bail!(
                "can't write {}: there is no folder {}",
                path.display(),
                folder_of(path).display()
            );
        }
        Ok(Self { path: path.to_owned() })
    }

    /// A file that is read and then rewritten, because the user asked for just that.
    pub fn replacing(path: &Path) -> Result<Self> {
        anyhow::ensure!(
            path.is_file(),
            "can't rewrite {}: it is not a regular file",
            path.display()
        );
        Ok(Self { path: path.to_owned() })
    }

    /// What the extension asks for, out of the kinds that the command can write.
    pub fn kind<K: Copy>(&self, kinds: &[(&str, K)]) -> Result<K> {
        let extension = self.path.extension().unwrap_or_default();
        kinds
            .iter()
            .find(|(name, _)| extension.eq_ignore_ascii_case(name))
            .map(|kind| kind.1)
            .with_context(|| {
                let names: Vec<String> = kinds.iter().map(|(name, _)| format!(".{name}")).collect();
                format!(
                    "can't tell what to write to {}: its name must end in one of {}",
                    self.path.display(),
                    names.join(" ")
                )
            })
    }

    pub fn write_bytes(&self, bytes: &[u8]) -> Result<()> {
        self.write(|out| out.write_all(bytes))
    }

    /// Writes a file beside the real one, and moves it into place only once it is whole.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        // Ctrl-C must not leave the temporary file behind.
        interrupt::catch();
        let write = || -> io::Result<()> {
            // A link keeps pointing where it did.
            let path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
            let draft = tempfile::Builder::new()
                .prefix(".waybreaker-")
                .make_in(folder_of(&path), |draft| fs::File::create_new(draft))?;
            if let Ok(old) = fs::metadata(&path) {
                draft.as_file().set_permissions(old.permissions())?;
            }
            let mut out = BufWriter::new(draft.as_file());
            fill(&mut out)?;
            out.into_inner()?.sync_data()?;
            Ok(draft.persist(&path).map(drop)?)
        };
        write().with_context(|| format!("can't write {}", self.path.display()))
    }
}

/// The pictures that stand still, by extension.
pub const STILL_PICTURES: [(&str, Picture); 2] = [("svg", Picture::Svg), ("png", Picture::Png)];

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
