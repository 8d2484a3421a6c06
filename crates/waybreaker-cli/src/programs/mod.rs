//! A user's own programs: building them from source, and running them within limits.

mod build;
mod footprint;
mod paste;
mod process_group;
mod run;
mod tokens;
mod usage;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use waybreaker_gen::contest::Language;
use waybreaker_io::judge::Description;

pub use self::run::{Allowed, Ending, Run, Runner};
pub use self::usage::{IS_MEASURED, raise_stack_limit};

/// The extensions of each language's source files.
const EXTENSIONS: [(Language, &[&str]); 7] = [
    (Language::C, &["c"]),
    (Language::Cpp, &["cpp", "cc", "cxx", "c++", "C"]),
    (Language::Java, &["java"]),
    (Language::Python, &["py"]),
    (Language::Rust, &["rs"]),
    (Language::Kotlin, &["kt"]),
    (Language::JavaScript, &["js", "cjs", "mjs"]),
];

/// A command that reads an input and prints its answer.
pub struct Program {
    command: Vec<OsString>,
}

/// What runs a program, as far as a judge's allowances go.
#[derive(Clone, Copy, PartialEq)]
pub enum Runtime {
    Native,
    Jvm,
    Python,
    PyPy,
    Node,
}

impl Program {
    /// `command` is not empty.
    pub fn of_command(command: Vec<OsString>) -> Self {
        Self { command }
    }

    /// A source file, which is built, or else a command. `method` overrides the one that a LeetCode
    /// solution is entered by. What is built lasts as long as the runner.
    pub fn of_file(
        path: &Path,
        problem: &Description,
        method: Option<&str>,
        runner: &Runner,
    ) -> Result<Self> {
        let words: Vec<OsString> =
            path.to_string_lossy().split_whitespace().map(Into::into).collect();
        if !path.exists() && words.len() > 1 && language_of(Path::new(&words[0])).is_none() {
            let is_whole_path =
                path.parent().is_some_and(|it| it.is_dir() && it.to_string_lossy().contains(' '));
            if !is_whole_path {
                return Ok(Self::of_command(words));
            }
        }
        match language_of(path) {
            Some(language) => build::build(path, language, problem, method, &runner.footprint),
            None if path.is_file() => Ok(Self::of_command(vec![Path::new(".").join(path).into()])),
            None => {
                let known = known_extensions();
                bail!(
                    "expected a program or a source file ({known}), but there is no file {}",
                    path.display()
                )
            }
        }
    }

    /// Judged by the command's name.
    pub fn runtime(&self) -> Runtime {
        let name = Path::new(&self.command[0]).file_stem().unwrap_or_default();
        match &*name.to_string_lossy().to_ascii_lowercase() {
            "java" | "kotlin" => Runtime::Jvm,
            "node" | "nodejs" => Runtime::Node,
            name if name.starts_with("pypy") => Runtime::PyPy,
            name if name.starts_with("python") || name == "py" => Runtime::Python,
            _ => Runtime::Native,
        }
    }
}

fn known_extensions() -> String {
    EXTENSIONS.map(|(_, extensions)| format!(".{}", extensions[0])).join(" ")
}

fn language_of(path: &Path) -> Option<Language> {
    let given = path.extension()?.to_str()?;
    let with = |extension: &str| EXTENSIONS.iter().find(|(_, own)| own.contains(&extension));
    with(given).or_else(|| with(&given.to_ascii_lowercase())).map(|entry| entry.0)
}
