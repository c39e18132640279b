//! Hands the presentation its files, and explains why one is not there.

use std::sync::Arc;

use super::role::Role;
use super::sources::Sources;

/// The bytes of the asset that a definition calls `written`. Names are matched exactly, so a
/// project that loads on one system loads on all.
pub(super) fn read(sources: &Sources, written: &str) -> Result<Arc<[u8]>, String> {
    if let Some(bytes) = sources.shared(written) {
        return Ok(Arc::clone(bytes));
    }
    let assets = || sources.paths().filter(|path| Role::of(path) == Some(Role::Asset));
    let lower = written.to_lowercase();
    if let Some(actual) = assets().find(|path| path.to_lowercase() == lower) {
        return Err(format!(
            "\"{written}\" has the wrong letter case, which only some systems forgive\n\
             help: the file is called \"{actual}\""
        ));
    }
    let name = lower.rsplit(['/', '\\']).next().unwrap_or_default();
    let distance = |path: &str| {
        let path = path.to_lowercase();
        if path.rsplit('/').next() == Some(name) { 0 } else { strsim::osa_distance(&path, &lower) }
    };
    let help = match assets().min_by_key(|path| distance(path)).filter(|path| distance(path) <= 2) {
        Some(nearest) => format!("did you mean \"{nearest}\"?"),
        None if Role::of(written) == Some(Role::Asset) => {
            "add the file, or correct the path".into()
        }
        None => {
            "assets are PNG, Aseprite JSON, OGG or WAV files under art/, sound/ or music/".into()
        }
    };
    Err(format!("the project has no file \"{written}\"\nhelp: {help}"))
}
