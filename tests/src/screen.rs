//! A virtual X display, on which a test opens real windows and works them with `xdotool`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Output, Running, Sandbox, wait_until};

/// An Xvfb server of 1280 × 720, which ends when this is dropped.
pub struct Screen {
    display: String,
    _server: Running,
}

/// A program's window on a [`Screen`]. Dropping it kills the program.
pub struct Window<'a> {
    screen: &'a Screen,
    id: String,
    pub process: Running,
}

impl Screen {
    pub fn start() -> Self {
        // The server picks a free display, and prints its number once it takes connections.
        // With `-r`, a key that is slow to come up does not repeat.
        let arguments = [
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-r",
        ];
        let mut server = Running::start(
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().expect("a pipe"))
            .read_line(&mut number)
            .expect("Xvfb answers");
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        Self { display: format!(":{}", number.trim()), _server: server }
    }

    /// Its name, as `DISPLAY` takes it.
    pub fn display(&self) -> &str {
        &self.display
    }

    /// Starts `program`, waits for a window whose title matches the pattern `title`, and gives it the keyboard.
    pub fn open(
        &self,
        sandbox: &Sandbox,
        program: impl AsRef<Path>,
        arguments: &[&str],
        title: &str,
    ) -> Window<'_> {
        let mut command = sandbox.command(program);
        command.args(arguments).env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        let mut process = Running::start(&mut command);
        let (mut id, pid) = (String::new(), process.0.id().to_string());
        wait_until("the window", || {
            assert_eq!(process.0.try_wait().expect("a child"), None, "it ended with no window");
            let found = self
                .xdotool(&["search", "--all", "--onlyvisible", "--pid", &pid, "--name", title])
                .stdout;
            id = found.lines().next().unwrap_or_default().to_owned();
            !id.is_empty()
        });
        self.xdotool(&["windowfocus", "--sync", &id]).expect_status(0);
        Window { screen: self, id, process }
    }

    fn xdotool(&self, arguments: &[&str]) -> Output {
        Output::of(
            Command::new("xdotool")
                .args(arguments)
                .env("DISPLAY", &self.display)
                .env("LC_ALL", "C.UTF-8"),
        )
    }
}

impl Window<'_> {
    pub fn title(&self) -> String {
        self.screen.xdotool(&["getwindowname", &self.id]).stdout.trim().to_owned()
    }

    /// Waits until `read` makes something of the title.
    #[track_caller]
    pub fn wait_for_title<T>(&self, what: &str, mut read: impl FnMut(&str) -> Option<T>) -> T {
        let mut found = None;
        wait_until(what, || {
            found = read(&self.title());
            found.is_some()
        });
        found.expect("it was waited for")
    }

    /// Sends an `xdotool` command, such as `["keydown", "Right"]` or `["mousedown", "1"]`.
    #[track_caller]
    pub fn send(&self, arguments: &[&str]) {
        self.screen.xdotool(arguments).expect_status(0);
    }

    /// Moves the pointer to a place in the window.
    pub fn point_at(&self, x: u32, y: u32) {
        self.send(&["mousemove", "--window", &self.id, &x.to_string(), &y.to_string()]);
    }
}
