//! Histories as CSV.

use std::path::Path;

use backtick_player::files::fill_atomically;
use backtick_sim::{Tick, Value};

use super::{Error, History};

/// Writes a column for each history, and a row for each tick at which any of them changes.
pub fn write_csv(histories: &[&History], path: &Path) -> Result<(), Error> {
    let changes = histories.iter().flat_map(|history| &history.changes);
    let mut ticks: Vec<Tick> = changes.map(|change| change.tick).collect();
    ticks.sort_unstable();
    ticks.dedup();
    let written = fill_atomically(path, &mut |file| {
        let mut table = csv::Writer::from_writer(file);
        let names = histories.iter().map(|history| history.path.to_string());
        table.write_record(["tick".to_owned()].into_iter().chain(names))?;
        for &tick in &ticks {
            let cells = histories.iter().map(|history| cell(history.at(tick)));
            table.write_record([tick.to_string()].into_iter().chain(cells))?;
        }
        table.flush()
    });
    written.map_err(|cause| Error::in_file(path, cause))
}

/// A spreadsheet would run text that starts like a formula, so an apostrophe keeps it text.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Text(text)
            if text.starts_with(['\t', '\r'])
                || text.trim_start().starts_with(['=', '+', '-', '@']) =>
        {
            format!("'{text}")
        }
        Value::Text(text) => text.clone(),
        _ => value.to_string(),
    }
}
