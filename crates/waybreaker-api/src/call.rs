//! A request in JSON, and its answer in JSON.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::Error as _;
use serde_json::value::RawValue;
use waybreaker::Solver;
use waybreaker_io::{Level, Options};

use crate::{Command, Error, Question, Reader, with_json_options};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Call<'a> {
    #[serde(default)]
    command: Command,
    #[serde(borrow)]
    map: Option<&'a RawValue>,
    file: Option<PathBuf>,
    route: Option<&'a RawValue>,
    options: Option<&'a RawValue>,
}

/// Answers a request in JSON with the JSON that the command line prints, and the `notes` that it
/// would add. A request that can't be answered gets the `status` `"error"`.
///
/// | Key | Value |
/// |---|---|
/// | `command` | `"solve"` (the default), `"tradeoff"`, `"field"`, `"verify"`, `"improve"`, `"diameter"` or `"pairs"` |
/// | `map` | The text of a map in any format, or a matrix as nested arrays |
/// | `file` | The path of a map, in place of `map` |
/// | `route` | For `verify` and `improve`: moves, or an array of cells |
/// | `options` | The command's options by their keywords |
///
/// ```
/// let answer = waybreaker_api::call(r#"{"map": "S#.#G\n...##", "options": {"breaks": 1}}"#);
/// assert!(answer.contains(r#""moves":"drrurr""#));
/// ```
pub fn call(request: &str) -> String {
    call_with(request, &Options::default(), None)
        .unwrap_or_else(|error| serde_json::json!(error.report()).to_string())
}

/// As [`call`], over default options. If a level and its solver are `held`, they take the place of
/// the request's `map`.
///
/// # Errors
/// If the request can't be answered. [`Error::report`] is what `call` then gives.
pub fn call_with(
    request: &str,
    defaults: &Options,
    held: Option<(&Level, &mut Solver)>,
) -> Result<String, Error> {
    let call: Call = serde_json::from_str(request)?;
    let (given, route) = (call.options.map_or("{}", RawValue::get), call.route.map(text_of));
    if route.is_some() && !matches!(call.command, Command::Verify | Command::Improve) {
        return Err(malformed("only `verify` and `improve` take a `route`"));
    } else if let Some((level, solver)) = held {
        if call.map.is_some() || call.file.is_some() {
            return Err(malformed(
                "a request to a solver takes no `map` or `file`: it has its own",
            ));
        }
        let options = with_json_options(defaults, &call.command.asking_groups(), given)?;
        return Question::new(&options, level, solver)?.json(call.command, route.as_deref());
    }

    let options = with_json_options(defaults, call.command.groups(), given)?;
    // The dot keeps a file named `-` from being the host's standard input.
    let folder = Path::new(".");
    let mut reader = Reader::in_folder(&options, folder)?;
    let picked = match (call.map, &call.file) {
        (Some(map), None) => {
            // It is text already.
            reader.options.encoding = None;
            reader.pick_bytes(text_of(map).as_bytes(), options.level)?
        }
        (None, Some(file)) => reader.pick(&folder.join(file), options.level)?,
        _ => return Err(malformed("expected one of `map` and `file`")),
    };
    let level = picked.level?;

    let mut solver = Solver::new(level.board.map.clone());
    Question::new(&options, &level, &mut solver)?.json(call.command, route.as_deref())
}

fn malformed(cause: &str) -> Error {
    serde_json::Error::custom(cause).into()
}

/// What a string holds. Any other value is its own text, since the readers take JSON.
fn text_of(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}
