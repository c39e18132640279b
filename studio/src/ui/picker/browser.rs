//! The file dialog for a system that has none: a path to type, over the folder that it leads into.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use eframe::egui::{Align, Id, Rect, ScrollArea, TextEdit, Ui, Vec2, vec2};

use super::Wanted;
use crate::ui::{Icon, theme, widgets};

/// In a larger folder, the other names can still be typed.
const MAX_ENTRIES: usize = 5000;
const LIST_HEIGHT: f32 = 240.0;

pub struct Browser {
    text: String,
    /// The folder that was last listed, as it was typed.
    listed: Option<String>,
    entries: Vec<Entry>,
    is_new: bool,
}

/// Folders sort first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    name: String,
}

impl Browser {
    /// Starts in the current folder.
    pub fn new(wanted: &Wanted) -> Self {
        let name = if let Wanted::NewFile(name) = wanted { name.as_str() } else { "" };
        Self::at(&std::env::current_dir().unwrap_or_default().join(name))
    }

    pub fn at(path: &Path) -> Self {
        Self { text: path.display().to_string(), listed: None, entries: Vec::new(), is_new: true }
    }

    pub fn path(&self) -> Option<PathBuf> {
        Some(self.text.trim()).filter(|text| !text.is_empty()).map(PathBuf::from)
    }

    /// Returns whether a file was chosen by a double click.
    pub fn show(&mut self, ui: &mut Ui, wanted: &Wanted) -> bool {
        let (folder, name) =
            self.text.split_at(self.text.rfind(is_separator).map_or(0, |at| at + 1));
        let (folder, name) = (folder.to_owned(), name.to_owned());
        if self.listed.as_ref() != Some(&folder) {
            self.entries = list(&Path::new(".").join(&folder), wanted);
            self.listed = Some(folder.clone());
        }
        // A new file keeps its name on the way from folder to folder.
        let kept = if matches!(wanted, Wanted::NewFile(_)) { name.as_str() } else { "" };
        let (id, mut moved_to, mut is_chosen) = (Id::unique("typed path"), None, false);
        if std::mem::take(&mut self.is_new) {
            widgets::focus_and_select(ui.ctx(), id, &self.text);
        }
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, Icon::Up, "Up one folder").clicked() {
                let here = Path::new(".").join(&folder).canonicalize().unwrap_or_default();
                moved_to = here.parent().map(|parent| parent.join(kept).display().to_string());
            }
            let field = TextEdit::singleline(&mut self.text).id(id).desired_width(f32::INFINITY);
            ui.add(field).accessible_name("Path").request_focus();
        });
        let is_whole = self.entries.iter().any(|entry| entry.name == name) || !kept.is_empty();
        let start = if is_whole { String::new() } else { name.to_lowercase() };
        let shown: Vec<_> = self
            .entries
            .iter()
            .filter(|entry| entry.name.to_lowercase().starts_with(&start))
            .collect();
        let list = ScrollArea::vertical().auto_shrink(false).max_height(LIST_HEIGHT);
        list.min_scrolled_height(LIST_HEIGHT).show_rows(
            ui,
            theme::ROW_HEIGHT,
            shown.len(),
            |ui, rows| {
                for entry in &shown[rows] {
                    let row = widgets::row(ui, &entry.name, entry.name == name);
                    entry.paint(ui, row.rect);
                    is_chosen |= row.double_clicked() && entry.is_file && entry.name == name;
                    if row.clicked() {
                        let rest = if entry.is_file {
                            String::new()
                        } else {
                            format!("{MAIN_SEPARATOR}{kept}")
                        };
                        moved_to = Some(format!("{folder}{}{rest}", entry.name));
                    }
                }
            },
        );
        if let Some(text) = moved_to {
            widgets::focus_at_end(ui.ctx(), id, &text);
            self.text = text;
        }
        is_chosen
    }
}

impl Entry {
    fn paint(&self, ui: &Ui, row: Rect) {
        if !self.is_file {
            let place =
                Rect::from_center_size(row.left_center() + vec2(12.0, 0.0), Vec2::splat(13.0));
            Icon::Folder.paint(ui.painter(), place, theme::ACCENT);
        }
        let room = row.with_min_x(row.left() + 30.0);
        widgets::cell(ui.painter(), room, Align::Min, &self.name, theme::body_font(), theme::TEXT);
    }
}

fn list(folder: &Path, wanted: &Wanted) -> Vec<Entry> {
    let is_wanted = |name: &str| {
        let extension = Path::new(name).extension().unwrap_or_default();
        match wanted {
            Wanted::File(extensions) => {
                extensions.iter().any(|one| extension.eq_ignore_ascii_case(one))
            }
            Wanted::NewFile(suggested) => Path::new(suggested).extension() == Some(extension),
            Wanted::Folder => false,
        }
    };
    let found = std::fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_ENTRIES);
    let entries = found.filter_map(|found| {
        Some(Entry { is_file: !found.path().is_dir(), name: found.file_name().into_string().ok()? })
    });
    let mut entries: Vec<_> = entries
        .filter(|entry| !entry.name.starts_with('.') && (!entry.is_file || is_wanted(&entry.name)))
        .collect();
    entries.sort();
    entries
}
