//! A scratch folder with a home of its own, in which a test runs the binaries as a user would.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Long enough for a loaded machine: reaching it means that something hangs.
const PATIENCE: Duration = Duration::from_secs(60);

/// The working folder and the home folder of the commands that a test runs.
pub struct Sandbox {
    folder: TempDir,
    home: TempDir,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::new()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        let scratch = || TempDir::new().expect("a temporary folder");
        Self { folder: scratch(), home: scratch() }
    }

    /// Where a file of the working folder is.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The home folder, under which the binaries keep settings and data.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a file is in a folder")).expect(name);
        std::fs::write(path, contents).expect(name);
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).expect(name)
    }

    /// The names in the working folder, sorted.
    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.folder.path()).expect("the working folder");
        let mut names: Vec<_> =
            entries.flatten().map(|entry| entry.file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }

    /// A command that runs in the sandbox, with no display.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.folder.path()).stdin(Stdio::null()).env("HOME", self.home());
        for kind in ["CONFIG", "DATA", "CACHE", "STATE"] {
            command.env(format!("XDG_{kind}_HOME"), self.home().join(kind.to_lowercase()));
        }
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs `backtick` to its end.
    pub fn backtick(&self, arguments: &[&str]) -> Output {
        Output::of(self.command(crate::backtick()).args(arguments))
    }

    /// Runs `backtick --json`, which must succeed, and gives the object it printed.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        self.backtick(&[arguments, &["--json"]].concat()).expect_status(0).json()
    }

    /// Runs `backtick-player` to its end.
    pub fn player(&self, arguments: &[&str]) -> Output {
        Output::of(self.command(crate::player()).args(arguments))
    }
}

/// What a finished command printed.
#[derive(Debug)]
pub struct Output {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    #[track_caller]
    pub fn expect_status(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that `text` was printed, on either stream.
    #[track_caller]
    pub fn expect_text(self, text: &str) -> Self {
        let printed = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(printed, "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.stdout) {
            Ok(value) => value,
            Err(error) => panic!("{error} in:\n{}\n{}", self.stdout, self.stderr),
        }
    }
}

/// A process that is killed when this is dropped, so that a failed test leaves none behind.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Waits for `condition`, and fails the test, naming `what`, if it never holds.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
