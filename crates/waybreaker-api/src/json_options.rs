//! Options that are given as a JSON object.

use std::collections::BTreeMap;
use std::mem::take;

use serde_json::Value;
use serde_json::value::RawValue;
use waybreaker_io::{OptionGroup, OptionKind, Options};

use crate::Error;

/// Sets options from a JSON object whose keys are their keywords. Null is as good as not given.
///
/// # Errors
/// If a key is not among the `groups`, or a value is not one that its option takes.
pub fn set_json_options(
    options: &mut Options,
    groups: &[OptionGroup],
    object: &str,
) -> Result<(), Error> {
    for (keyword, raw) in serde_json::from_str::<BTreeMap<String, &RawValue>>(object)? {
        let spec = OptionGroup::find(groups, &keyword)?;
        let values = match (serde_json::from_str(raw.get())?, spec.kind) {
            (Value::Null, _) => Vec::new(),
            // A legend's entries are in order, which only its own text keeps.
            (Value::Object(_), _) => vec![raw.get().into()],
            (Value::String(names), OptionKind::Names(_)) => {
                names.split(',').map(Value::from).collect()
            }
            // A path of cells is no list of words.
            (Value::Array(list), OptionKind::Text) if list.iter().any(Value::is_array) => {
                vec![raw.get().into()]
            }
            (Value::Array(words), OptionKind::Text) => {
                vec![words.iter().map(word).collect::<Vec<_>>().join(",").into()]
            }
            // A list of ends that has run empty is refused, and does not fall back on the map's own.
            (Value::Array(list), OptionKind::Places) if list.is_empty() => vec![list.into()],
            (Value::Array(list), _) if spec.is_list() && !list.iter().any(Value::is_number) => list,
            (value, _) => vec![value],
        };
        values.iter().try_for_each(|value| spec.set(options, word(value)))?;
    }
    Ok(())
}

/// As [`set_json_options`], for options that hold defaults: a list replaces the default one.
///
/// # Errors
/// As [`set_json_options`].
pub fn with_json_options(
    defaults: &Options,
    groups: &[OptionGroup],
    object: &str,
) -> Result<Options, Error> {
    let mut options = defaults.clone();
    let request = &mut options.request;
    let (from, order) = (take(&mut request.from), take(&mut request.order));
    let goal = (take(&mut request.to), take(&mut request.targets));
    set_json_options(&mut options, groups, object)?;
    let request = &mut options.request;
    if request.from.is_empty() {
        request.from = from;
    }
    if request.order.is_empty() {
        request.order = order;
    }
    if request.to.is_empty() && request.targets.is_empty() {
        (request.to, request.targets) = goal;
    }
    Ok(options)
}

/// A value as it would be typed after a flag. `[2, 3]` is the position 2,3.
fn word(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(pair) if pair.len() == 2 => format!("{},{}", word(&pair[0]), word(&pair[1])),
        // JSON does not tell 2.0 from 2, and many hosts write every number so.
        Value::Number(number) => match number.as_f64() {
            Some(float) if number.is_f64() => float.to_string(),
            _ => number.to_string(),
        },
        other => other.to_string(),
    }
}
