//! Recording today's pars in a manifest, and changing nothing else in it.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::Checked;
use super::expect::Par;
use super::manifest::Manifest;

/// The manifest's new text, and how many levels' pars changed.
pub fn record_pars(
    text: &str,
    manifest: &Manifest,
    results: &[Checked],
) -> Result<(String, usize)> {
    let mut document: DocumentMut = text.parse()?;
    let tables =
        document["levels"].as_array_of_tables_mut().context("the manifest has no [[levels]]")?;
    let mut changed = 0;
    for of_entry in results.chunk_by(|a, b| a.subject.entry == b.subject.entry) {
        let index = of_entry[0].subject.entry;
        let table = tables.get_mut(index).context("the manifest has changed")?;
        // An entry of one level keeps its par in `par`; one of several keeps them in `pars`.
        let is_single = of_entry.len() == 1 && manifest.entries[index].pars.is_empty();
        for checked in of_entry {
            let Some(par) = &checked.trial.new_par else { continue };
            changed += 1;
            if is_single {
                write_par(table, "par", par);
            } else {
                let pars =
                    table.entry("pars").or_insert(Item::Table(Table::new())).as_table_like_mut();
                write_par(pars.context("`pars` is not a table")?, &checked.subject.key(), par);
            }
        }
    }
    let updated = document.to_string();
    Ok((
        if text.contains("\r\n") {
            updated.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            updated
        },
        changed,
    ))
}

fn write_par(owner: &mut dyn TableLike, key: &str, par: &Par) {
    let Some(counts) = owner.entry(key).or_insert(InlineTable::new().into()).as_table_like_mut()
    else {
        return;
    };
    for &(count, amount) in par {
        let mut value =
            if amount.fract() == 0.0 { Value::from(amount as i64) } else { Value::from(amount) };
        let old = counts.iter_mut().find(|(key, _)| key.eq_ignore_ascii_case(count.name()));
        match old.and_then(|(_, item)| item.as_value_mut()) {
            Some(old) => {
                // The decor holds the spacing and the comment after the value.
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None => drop(counts.insert(count.name(), value.into())),
        }
    }
}
