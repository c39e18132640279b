//! The rows of a form: a name, a value, buttons at the end, and problems underneath.

use backtick_sim::schema::Rules;
use eframe::egui::{
    Align, Button, Layout, Popup, PopupCloseBehavior, Rect, RichText, Role, Sense, Ui, WidgetInfo,
    pos2, vec2,
};

use super::{Form, text_field};
use crate::project::Problem;
use crate::project::edit::Step;
use crate::ui::{Icon, theme, widgets};

const INDENT: f32 = 12.0;
const BUTTON_WIDTH: f32 = 24.0;
const ARROW_WIDTH: f32 = 14.0;

/// A form while it is being drawn.
pub(super) struct Fields<'a> {
    pub form: &'a Form<'a>,
    problems: Vec<&'a Problem>,
    /// The width of the column of names.
    names_width: f32,
    pub depth: usize,
    /// The way to the value that is being drawn.
    pub trail: Vec<Step>,
    /// A new name for a member of a table, which references to it must follow.
    pub renamed: Option<(Vec<Step>, String)>,
}

/// What stands to the left and right of a value.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// The key path in the file, which is also the value's accessible name.
    pub path: &'a str,
    pub label: &'a str,
    pub doc: &'a str,
    pub rules: Rules,
    /// Whether the file sets it, rather than leave it to its default.
    pub written: bool,
    /// The button at the end, which takes the value out of the file.
    pub remove: Option<(Icon, &'a str)>,
}

impl<'a> Fields<'a> {
    pub fn new(form: &'a Form<'a>, ui: &Ui) -> Self {
        let problems = form.problems.iter().filter(|problem| problem.file == form.file).collect();
        let names_width = (ui.available_width() * 0.38).clamp(84.0, 190.0);
        Self { form, problems, names_width, depth: 0, trail: form.at.to_vec(), renamed: None }
    }

    /// Draws a row with `value` in its middle. `unfolded` is given for a row that heads others,
    /// and is turned by a click on its name. Returns whether the button at its end was clicked.
    pub fn row(
        &self,
        ui: &mut Ui,
        row: Row<'_>,
        unfolded: Option<&mut bool>,
        value: &mut dyn FnMut(&mut Ui),
    ) -> bool {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT + 2.0));
        if self.form.focus == Some(row.path) {
            ui.scroll_to_rect(rect, Some(Align::Center));
        }
        let (name, rest) = rect.split_left_right_at_x(rect.left() + self.names_width);
        let (middle, end) = rest.split_left_right_at_x(rect.right() - BUTTON_WIDTH - 2.0);
        let shows_inner = unfolded.as_deref() == Some(&true);
        self.name(ui, name, row, unfolded);
        value(&mut widgets::over(ui, middle, Align::Min));
        let removed = row.remove.is_some_and(|(icon, verb)| {
            let mut end = widgets::over(ui, end, Align::Max);
            widgets::icon_button(&mut end, icon, &format!("{verb} {}", row.path)).clicked()
        });
        let here = |path: &str| path == row.path || !shows_inner && is_inside(path, row.path);
        self.problems
            .iter()
            .filter(|problem| here(&problem.path))
            .for_each(|p| self.problem(ui, p));
        removed
    }

    fn name(&self, ui: &mut Ui, rect: Rect, row: Row<'_>, unfolded: Option<&mut bool>) {
        let sense = if unfolded.is_some() { Sense::click() } else { Sense::CLICK };
        let response = ui.interact(rect, ui.make_persistent_id(("name", row.path)), sense);
        let left = rect.left() + INDENT * self.depth as f32;
        if let Some(unfolded) = unfolded {
            *unfolded ^= response.clicked();
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, *unfolded, row.path));
            let arrow = Rect::from_center_size(pos2(left + 5.0, rect.center().y), vec2(11.0, 11.0));
            let colour = if response.hovered() { theme::STRONG } else { theme::WEAK };
            if *unfolded { Icon::Down } else { Icon::Right }.paint(ui.painter(), arrow, colour);
        }
        let text = rect.with_min_x(left + ARROW_WIDTH).with_max_x(rect.right() - 4.0);
        let colour = if row.written { theme::STRONG } else { theme::WEAK };
        widgets::cell(ui.painter(), text, Align::Min, row.label, theme::body_font(), colour);
        response.on_hover_ui(|ui| {
            ui.label(RichText::new(row.path).monospace().color(theme::ACCENT));
            if !row.doc.is_empty() {
                ui.label(row.doc);
            }
            if let Some((least, most)) = row.rules.range {
                ui.weak(format!("From {least} to {most} {}", row.rules.unit));
            }
        });
    }

    fn problem(&self, ui: &mut Ui, problem: &Problem) {
        let colour = if problem.is_error() { theme::ERROR } else { theme::WARNING };
        let help = problem.help.as_ref().map(|help| format!(": {help}")).unwrap_or_default();
        self.indented(ui, &mut |ui| {
            ui.label(RichText::new(format!("{}{help}", problem.message)).small().color(colour));
        });
    }

    /// The menu of a list item's name. Returns the position that the item is to move to.
    pub fn reorder_menu(&self, ui: &Ui, path: &str, at: usize, count: usize) -> Option<usize> {
        let name = ui.ctx().read_response(ui.make_persistent_id(("name", path)))?;
        let mut to = None;
        name.context_menu(|ui| {
            let below = Some(at + 1).filter(|below| *below < count);
            for (label, place) in [("Move up", at.checked_sub(1)), ("Move down", below)] {
                if ui.add_enabled(place.is_some(), Button::new(label)).clicked() {
                    to = place;
                }
            }
        });
        to
    }

    /// The menu of the name of a table's member. Returns the name that it is to have.
    pub fn rename_menu(&self, ui: &Ui, path: &str, name: &str) -> Option<String> {
        let response = ui.ctx().read_response(ui.make_persistent_id(("name", path)))?;
        let menu =
            Popup::context_menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = menu.show(|ui| {
            ui.weak("Rename it, and all that refers to it");
            text_field(ui, &format!("Rename {path}"), name).inspect(|_| ui.close())
        });
        shown?.inner.map(|to| to.trim().to_owned()).filter(|to| !to.is_empty())
    }

    /// Something across the form, starting where the names do.
    pub fn indented(&self, ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)) {
        ui.horizontal_top(|ui| {
            ui.add_space(INDENT * self.depth as f32 + ARROW_WIDTH);
            ui.with_layout(Layout::top_down(Align::Min), contents);
        });
    }

    /// Whether the focus is on `path` or below it.
    pub fn leads_to_focus(&self, path: &str) -> bool {
        self.form.focus.is_some_and(|focus| focus == path || is_inside(focus, path))
    }
}

fn is_inside(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with(['.', '[']))
}
