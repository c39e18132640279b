//! Asks for a path: with the system's dialog where there is one, and otherwise with our own.

mod browser;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{Align, Context, Id, Key, Modal};

use super::{Job, Jobs, theme, widgets};
use browser::Browser;

/// A system dialog that answers sooner than a person could was never shown.
const QUICKEST_ANSWER: Duration = Duration::from_millis(400);

/// What to ask for. Extensions have no dot.
#[derive(Clone, Debug)]
pub enum Wanted {
    File(&'static [&'static str]),
    Folder,
    /// A file to write, with a name to suggest, whose extension is added if it is left out.
    NewFile(String),
}

/// One question at a time. Call [`Self::answer`] every frame.
#[derive(Default)]
pub struct Picker {
    question: Option<(String, Wanted)>,
    system: Job<Reply>,
    browser: Option<Browser>,
}

enum Reply {
    Chosen(PathBuf),
    Dismissed,
    NoDialog,
}

impl Picker {
    pub fn ask(&mut self, jobs: &Jobs, title: &str, wanted: Wanted) {
        (self.question, self.browser) = (Some((title.to_owned(), wanted.clone())), None);
        if !jobs.has_desktop() || !may_have_a_dialog() {
            return self.fall_back();
        }
        let dialog = rfd::FileDialog::new().set_title(title);
        self.system.start(jobs, title, move |_| {
            let began = Instant::now();
            let path = match wanted {
                Wanted::File(extensions) => {
                    dialog.add_filter(extensions.join(", "), extensions).pick_file()
                }
                Wanted::Folder => dialog.pick_folder(),
                Wanted::NewFile(name) => dialog.set_file_name(name).save_file(),
            };
            let none =
                if began.elapsed() < QUICKEST_ANSWER { Reply::NoDialog } else { Reply::Dismissed };
            path.map_or(none, Reply::Chosen)
        });
    }

    pub fn is_open(&self) -> bool {
        self.browser.is_some() || self.system.is_running()
    }

    /// The path, on the frame in which it is chosen.
    pub fn answer(&mut self, ctx: &Context) -> Option<PathBuf> {
        match self.system.take() {
            Some(Reply::Chosen(path)) => return self.accept(path),
            Some(Reply::NoDialog) => self.fall_back(),
            Some(Reply::Dismissed) | None => {}
        }
        let (title, wanted) = self.question.as_ref()?;
        let mut browser = self.browser.take()?;
        let modal =
            Modal::new(Id::unique("path picker")).frame(theme::dialog(ctx)).show(ctx, |ui| {
                ui.set_width(520.0);
                ui.heading(title);
                let is_picked =
                    browser.show(ui, wanted) || ui.input(|input| input.key_pressed(Key::Enter));
                let path = browser
                    .path()
                    .filter(|path| matches!(wanted, Wanted::Folder) || !path.is_dir());
                let path = path.map(|path| self.complete(path));
                let replaces = matches!(wanted, Wanted::NewFile(_))
                    && path.as_deref().is_some_and(Path::is_file);
                let is_confirmed =
                    widgets::confirm(ui, if replaces { "Replace" } else { "Choose" });
                if replaces {
                    let row = ui.min_rect().with_min_y(ui.min_rect().bottom() - theme::ROW_HEIGHT);
                    widgets::over(ui, row, Align::Min)
                        .colored_label(theme::WARNING, "That file exists.");
                }
                path.filter(|_| is_confirmed || (is_picked && !replaces))
            });
        self.browser = (modal.inner.is_none() && !modal.should_close()).then_some(browser);
        modal.inner
    }

    /// Takes the system dialog's answer. That asked about replacing only the name as it was typed,
    /// so if the extension makes it another file's, the question is put again.
    fn accept(&mut self, typed: PathBuf) -> Option<PathBuf> {
        let path = self.complete(typed.clone());
        if path != typed && path.exists() {
            self.browser = Some(Browser::at(&path));
            return None;
        }
        Some(path)
    }

    fn fall_back(&mut self) {
        self.browser = self.question.as_ref().map(|(_, wanted)| Browser::new(wanted));
    }

    fn complete(&self, path: PathBuf) -> PathBuf {
        match &self.question {
            Some((_, Wanted::NewFile(name))) if path.extension().is_none() => {
                path.with_extension(Path::new(name).extension().unwrap_or_default())
            }
            _ => path,
        }
    }
}

/// On Linux a dialog comes from a portal on the user's bus, or from zenity. A busy machine that has
/// neither may take longer than [`QUICKEST_ANSWER`] to find that out.
fn may_have_a_dialog() -> bool {
    let has = |variable, file| {
        let folders = std::env::var_os(variable).unwrap_or_default();
        std::env::split_paths(&folders)
            .any(|folder| folder.is_absolute() && folder.join(file).exists())
    };
    !cfg!(target_os = "linux")
        || std::env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some()
        || has("XDG_RUNTIME_DIR", "bus")
        || has("PATH", "zenity")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_gains_its_extension_replaces_no_file_unasked() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        std::fs::write(path("old.replay"), "").unwrap();
        let question = Some((String::new(), Wanted::NewFile("run.replay".into())));
        let mut picker = Picker { question, ..Picker::default() };
        assert_eq!(picker.accept(path("new")), Some(path("new.replay")));
        assert_eq!(picker.accept(path("old.replay")), Some(path("old.replay")));
        assert_eq!(picker.accept(path("old")), None);
        assert_eq!(picker.browser.unwrap().path(), Some(path("old.replay")));
    }
}
