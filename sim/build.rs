//! Names this build of the simulation by its sources, so that a checkpoint made under other rules
//! is never trusted.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, clippy::disallowed_macros)]

use std::io;
use std::path::Path;

const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=BACKTICK_SIM_BUILD={:016x}", digest(Path::new("src"), FNV_START)?);
    Ok(())
}

/// Carriage returns are left out, so that a checkout on Windows is the same build.
fn digest(path: &Path, hash: u64) -> io::Result<u64> {
    if path.is_dir() {
        let entries = path.read_dir()?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        return paths.iter().try_fold(hash, |hash, path| digest(path, hash));
    }
    if path.extension().is_none_or(|extension| extension != "rs" && extension != "lua") {
        return Ok(hash);
    }
    let bytes = std::fs::read(path)?.into_iter().filter(|byte| *byte != b'\r');
    Ok(bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)))
}
