//! The problems panel and the list of uses: places in the project, each a click away.

use eframe::egui::{Align, Color32, Rect, Response, RichText, ScrollArea, Ui, vec2};

use super::{Bench, Editing};
use crate::project::edit::Use;
use crate::project::import::mapping;
use crate::project::text::counted;
use crate::project::{Problem, Sources};
use crate::ui::{Icon, theme, widgets};

/// "2 errors and 1 warning".
pub(super) fn summary(problems: &[Problem]) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    match (errors, problems.len() - errors) {
        (0, 0) => "no problems".to_owned(),
        (0, warnings) => counted(warnings, "warning"),
        (errors, 0) => counted(errors, "error"),
        (errors, warnings) => {
            format!("{} and {}", counted(errors, "error"), counted(warnings, "warning"))
        }
    }
}

pub(super) fn colour(problem: &Problem) -> Color32 {
    if problem.is_error() { theme::ERROR } else { theme::WARNING }
}

/// Errors come first, and among those and the warnings, the problems of the file that is `open`.
pub(super) fn problems(ui: &mut Ui, open: &str, bench: &mut Bench<'_>) {
    let mut problems = Vec::from_iter(&bench.view.project.problems);
    if problems.is_empty() {
        return widgets::empty(ui, "No problems", "The project is checked as you edit.");
    }
    problems.sort_by_key(|problem| (!problem.is_error(), problem.file != open));
    rows(ui, problems.len(), &mut |ui, index| {
        let problem = problems[index];
        let help = problem.help.as_deref().unwrap_or_default();
        let row = row(
            ui,
            (Icon::Warning, colour(problem)),
            &problem.message,
            help,
            (&problem.file, problem.line),
        );
        if row.on_hover_text(problem.to_string()).clicked() {
            let path = if problem.path.is_empty() {
                format!(":{}", problem.line)
            } else {
                problem.path.clone()
            };
            // A name that an import did not know is mended in the mapping, and not in the level.
            let is_a_name = problem.message.contains(mapping::FILE)
                && bench.sources.get(mapping::FILE).is_some();
            let file = if is_a_name { mapping::FILE } else { &problem.file };
            bench.commands.push(Editing::Open { file: file.to_owned(), path });
        }
    });
}

pub(super) fn uses(ui: &mut Ui, found: Option<&(String, Vec<Use>)>, bench: &mut Bench<'_>) {
    let Some((id, uses)) = found else {
        return widgets::empty(
            ui,
            "Nothing looked for yet",
            "Right-click a definition on the left, and choose Find uses.",
        );
    };
    if uses.is_empty() {
        return widgets::empty(
            ui,
            &format!("Nothing uses {id}"),
            "No definition, level, script or test names it.",
        );
    }
    rows(ui, uses.len(), &mut |ui, index| {
        let Use { file, line, path, is_certain } = &uses[index];
        let text = if path.is_empty() { format!("\"{id}\"") } else { format!("{path} = \"{id}\"") };
        let doubt = if *is_certain { "" } else { "may mean something else" };
        if row(ui, (Icon::Search, theme::ACCENT), &text, doubt, (file, *line)).clicked() {
            let path = if path.is_empty() { format!(":{line}") } else { path.clone() };
            bench.commands.push(Editing::Open { file: file.clone(), path });
        }
    });
}

fn rows(ui: &mut Ui, count: usize, row: &mut dyn FnMut(&mut Ui, usize)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false);
    area.show_rows(ui, theme::ROW_HEIGHT, count, |ui, range| {
        range.for_each(|index| row(ui, index))
    });
}

fn row(
    ui: &mut Ui,
    (icon, colour): (Icon, Color32),
    text: &str,
    aside: &str,
    (file, line): (&str, usize),
) -> Response {
    let row = widgets::row(ui, text, false);
    let (painter, rect) = (ui.painter(), row.rect.shrink2(vec2(4.0, 0.0)));
    icon.paint(
        painter,
        Rect::from_center_size(rect.left_center() + vec2(7.0, 0.0), vec2(13.0, 13.0)),
        colour,
    );
    let place = widgets::cell(
        painter,
        rect,
        Align::Max,
        &format!("{file}:{line}"),
        theme::number_font(),
        theme::WEAK,
    );
    let rect = rect.with_min_x(rect.left() + 20.0).with_max_x(place.left() - 12.0);
    let said = widgets::cell(painter, rect, Align::Min, text, theme::body_font(), theme::TEXT);
    if said.right() + 40.0 < rect.right() {
        widgets::cell(
            painter,
            rect.with_min_x(said.right() + 10.0),
            Align::Min,
            aside,
            theme::body_font(),
            theme::WEAK,
        );
    }
    row
}

/// A file that has no form here, such as a script, with one line picked out.
pub(super) fn listing(ui: &mut Ui, sources: &Sources, file: &str, line: usize, scroll_to_it: bool) {
    let Some(Ok(text)) = sources.text(file) else {
        return widgets::empty(ui, file, "This file can't be shown as text.");
    };
    widgets::banner(
        ui,
        "Edit this file in a text editor. The studio reloads it when you save it there.",
        theme::ACCENT,
    );
    let lines = Vec::from_iter(text.lines());
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.text_style_height(&eframe::egui::TextStyle::Monospace);
    let mut area = ScrollArea::vertical().id_salt(file).auto_shrink(false);
    if scroll_to_it {
        area = area.vertical_scroll_offset(line.saturating_sub(6) as f32 * height);
    }
    area.show_rows(ui, height, lines.len(), |ui, range| {
        for index in range {
            let shown: String = lines[index].chars().take(400).collect();
            let text = RichText::new(format!("{:>5}  {shown}", index + 1)).monospace();
            let text = if index + 1 == line {
                text.color(theme::STRONG).background_color(theme::SELECTED)
            } else {
                text
            };
            ui.add(eframe::egui::Label::new(text).truncate());
        }
    });
}
