//! Folders that nothing reads, but whose names and contents say that they were meant to be read.

use std::fs;
use std::path::Path;

use super::problem::Problem;
use super::role::{self, KINDS};
use super::sources::name_of;

/// The folders besides those of definitions that are read whole, and the endings of their files.
/// A missing image or sound is already an error where it is named.
const OTHERS: [(&str, &[&str]); 3] =
    [("presentation", &[".toml"]), ("scripts", &[".lua"]), ("replays", &[".inputs", ".replay"])];

/// A warning for each folder in `root` such as `enemy` or `behaviors`, at the first file in it.
pub fn misnamed_folders(root: &Path) -> Vec<Problem> {
    let warn = |name: String| {
        let (meant, endings) = meant_by(&name)?;
        let is_source = |file: &String| endings.iter().any(|it| file.to_lowercase().ends_with(it));
        let file = names_in(&root.join(&name)).into_iter().find(is_source)?;
        let message = format!("nothing in the folder \"{name}\" is read");
        let warning = Problem::warning(&format!("{name}/{file}"), message);
        Some(warning.with_help(format!("did you mean \"{meant}\"?")))
    };
    names_in(root).into_iter().filter_map(warn).collect()
}

/// The folder that `name` is a slip for, in the plural or the singular.
fn meant_by(name: &str) -> Option<(&'static str, &'static [&'static str])> {
    let lower = name.to_lowercase();
    if role::source_folder(name).is_some() || lower == "replays" {
        return None;
    }
    let is_near = |folder: &str| {
        let singular = folder.replace("ies", "y");
        strsim::osa_distance(&lower, folder) <= 2
            || strsim::osa_distance(&lower, singular.trim_end_matches('s')) <= 1
    };
    let kinds = KINDS.map(|kind| (kind, &[".toml"][..]));
    kinds.into_iter().chain(OTHERS).find(|(folder, _)| is_near(folder))
}

/// In order. What is no folder, or can't be read, has none.
fn names_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| name_of(&entry));
    let mut names: Vec<_> = names.filter(|name| !role::is_editor_leftover(name)).collect();
    names.sort();
    names
}
