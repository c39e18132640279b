//! Asks for a path: with the system's dialog where there is one, and otherwise in a text field.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{Context, Id, Key, Modal};

use super::{Job, Jobs, theme, widgets};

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
    typed: Option<String>,
}

enum Reply {
    Chosen(PathBuf),
    Dismissed,
    NoDialog,
}

impl Picker {
    pub fn ask(&mut self, jobs: &Jobs, title: &str, wanted: Wanted) {
        (self.question, self.typed) = (Some((title.to_owned(), wanted.clone())), None);
        if !jobs.has_desktop() {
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
        self.typed.is_some() || self.system.is_running()
    }

    /// The path, on the frame in which it is chosen.
    pub fn answer(&mut self, ctx: &Context) -> Option<PathBuf> {
        match self.system.take() {
            Some(Reply::Chosen(path)) => return Some(self.complete(path)),
            Some(Reply::NoDialog) => self.fall_back(),
            Some(Reply::Dismissed) | None => {}
        }
        let (title, wanted) = self.question.as_ref()?;
        let mut text = self.typed.take()?;
        let path = self.complete(PathBuf::from(text.trim()));
        let replaces = matches!(wanted, Wanted::NewFile(_)) && path.is_file();
        let modal =
            Modal::new(Id::unique("path picker")).frame(theme::dialog(ctx)).show(ctx, |ui| {
                ui.set_width(480.0);
                ui.heading(title);
                widgets::search_field(ui, &mut text, "Path").request_focus();
                ui.weak(if replaces { "That file exists." } else { "Type a path." });
                let entered = ui.input(|input| input.key_pressed(Key::Enter)) && !replaces;
                widgets::confirm(ui, if replaces { "Replace" } else { "Choose" }) || entered
            });
        if modal.inner && !text.trim().is_empty() {
            return Some(self.complete(PathBuf::from(text.trim())));
        }
        self.typed = (!modal.should_close()).then_some(text);
        None
    }

    fn fall_back(&mut self) {
        self.typed = Some(String::new());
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
