//! Lists the files of the two projects, so that the library can embed them.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

/// What lies beside the demo without being part of it.
const NOT_DEMO: [&str; 4] = ["blank", "src", "target", "tools"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=.");
    let root = env::current_dir()?;
    let out = env::var("OUT_DIR")?;
    for (name, folder) in [("demo", ""), ("blank", "blank/")] {
        let mut paths = vec!["game.toml".to_owned()];
        for entry in visible_entries(&root.join(folder))? {
            if !NOT_DEMO.contains(&entry.as_str()) && root.join(folder).join(&entry).is_dir() {
                collect(&root.join(folder), entry, &mut paths)?;
            }
        }
        paths.sort();
        let mut list = String::new();
        for path in paths {
            let file = format!("/{folder}{path}");
            writeln!(
                list,
                "({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?}))),"
            )?;
        }
        fs::write(Path::new(&out).join(format!("{name}.rs")), format!("&[\n{list}]"))?;
    }
    Ok(())
}

fn collect(root: &Path, path: String, paths: &mut Vec<String>) -> io::Result<()> {
    if !root.join(&path).is_dir() {
        paths.push(path);
        return Ok(());
    }
    for entry in visible_entries(&root.join(&path))? {
        collect(root, format!("{path}/{entry}"), paths)?;
    }
    Ok(())
}

/// The names in a folder, less hidden files and editors' backups.
fn visible_entries(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with(['.', '#']) && !name.ends_with('~') {
            names.push(name);
        }
    }
    Ok(names)
}
