//! Starts a new project.

use std::path::{Path, PathBuf};
use std::{fs, io};

const ANNOTATIONS_FILE: &str = ".luals/backtick.d.lua";
const LUALS_SETTINGS: &str = r#"{
  "runtime.version": "Lua 5.4",
  "runtime.builtin": { "io": "disable", "os": "disable", "package": "disable", "debug": "disable" },
  "workspace.library": [".luals"]
}
"#;
const GIT_IGNORE: &str = "*.pack\n*.timeline\n*.timeline-journal\n*.timeline-lock\n";

/// What a new project starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Demo,
    /// A walking hero and one room.
    Blank,
}

#[derive(Debug, thiserror::Error)]
pub enum CreateError {
    #[error("{} already exists, and is not an empty folder\nhelp: choose a new name", .0.display())]
    Occupied(PathBuf),
    #[error("can't write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
}

/// Fills a new or empty folder, and gives the number of files. On failure it leaves none of them.
pub fn create(folder: &Path, template: Template) -> Result<usize, CreateError> {
    let existed = folder.symlink_metadata().is_ok();
    if existed && !is_vacant(folder) {
        return Err(CreateError::Occupied(folder.to_owned()));
    }
    let mut files = files_of(template);
    // The file that makes the folder a project comes last, so that a part is never taken for one.
    files.sort_by_key(|(path, _)| path == super::GAME_FILE);
    let mut written = Vec::new();
    for (path, bytes) in &files {
        let path = folder.join(path);
        if path.symlink_metadata().is_ok() {
            continue;
        }
        written.push(path.clone());
        let parent = path.parent().unwrap_or(folder);
        if let Err(cause) = fs::create_dir_all(parent).and_then(|()| fs::write(&path, bytes)) {
            take_back(&written, folder, existed);
            return Err(CreateError::Unwritable { path, cause });
        }
    }
    Ok(written.len())
}

/// Hidden files don't count, so that `git init` may come first.
fn is_vacant(folder: &Path) -> bool {
    let hidden = |entry: fs::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    fs::read_dir(folder).is_ok_and(|mut entries| entries.all(|entry| entry.is_ok_and(hidden)))
}

fn files_of(template: Template) -> Vec<(String, Vec<u8>)> {
    let content: Vec<_> = match template {
        Template::Demo => backtick_content::demo().collect(),
        Template::Blank => backtick_content::blank().collect(),
    };
    let for_editors = [
        (ANNOTATIONS_FILE, backtick_sim::script::ANNOTATIONS),
        (".luarc.json", LUALS_SETTINGS),
        (".gitignore", GIT_IGNORE),
    ];
    let content = content.into_iter().map(|(path, bytes)| (String::from(path), Vec::from(bytes)));
    content.chain(for_editors.map(|(path, text)| (path.to_owned(), Vec::from(text)))).collect()
}

/// Failures are passed over here: the one that led to this is the one worth telling.
fn take_back(files: &[PathBuf], folder: &Path, keep_folder: bool) {
    for file in files {
        let _ = fs::remove_file(file);
        let above = file.ancestors().skip(1).take_while(|above| above.starts_with(folder));
        for emptied in above.filter(|above| !keep_folder || *above != folder) {
            let _ = fs::remove_dir(emptied);
        }
    }
}
