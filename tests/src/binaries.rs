//! Finds the workspace's binaries beside the running test, and builds them if they are missing.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

/// The root of the checkout.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests crate is in the workspace")
}

/// The `backtick` binary.
pub fn backtick() -> PathBuf {
    binary("backtick")
}

/// The `backtick-player` binary.
pub fn player() -> PathBuf {
    binary("backtick-player")
}

/// `cargo test --workspace` builds both binaries before it runs any test. Testing this crate
/// alone does not, so it uses the last ones built.
fn binary(name: &str) -> PathBuf {
    static BUILD: Once = Once::new();
    let test = std::env::current_exe().expect("a test knows its own path");
    let profile = test.ancestors().nth(2).expect("a test runs from target/PROFILE/deps");
    let path = profile.join(name).with_extension(std::env::consts::EXE_EXTENSION);
    if !path.exists() {
        BUILD.call_once(|| build(profile.ends_with("release")));
    }
    assert!(path.exists(), "{} is missing: run `cargo build --workspace`", path.display());
    path
}

fn build(release: bool) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(workspace()).args(["build", "--workspace", "--bins"]);
    let status = cargo.args(release.then_some("--release")).status().expect("cargo runs");
    assert!(status.success(), "the binaries do not build");
}
