//! The tree of branches. A click goes to a branch, at the same tick.

use eframe::egui::{
    Align, Button, Key, Rect, Response, ScrollArea, Stroke, TextEdit, Ui, pos2, vec2,
};

use crate::timeline::{Branch, BranchId};
use crate::ui::command::{Ask, Commands, Run};
use crate::ui::{View, theme, widgets};

const INDENT: f32 = 10.0;
/// Deeper branches are indented no further, to leave room for their names.
const MAX_INDENTS: usize = 5;

#[derive(Default)]
pub struct Branches {
    renaming: Option<(BranchId, String)>,
}

impl Branches {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        let branches = view.timeline.branches();
        let rows = in_tree_order(branches);
        let longest =
            branches.iter().map(|branch| branch.run.last_tick()).max().unwrap_or(0).max(1);
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for &(branch, depth) in &rows {
                self.row(ui, branch, depth, longest, view, commands);
            }
            if branches.len() == 1 {
                ui.add_space(4.0);
                ui.label(widgets::hint(
                    "Go back and take control, or edit the past, to start a branch.",
                ));
            }
        });
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        branch: &Branch,
        depth: usize,
        longest: u32,
        view: &View<'_>,
        commands: &mut Commands,
    ) {
        let is_active = branch.id == view.timeline.active().id;
        let row = widgets::row(ui, &format!("Branch {}", branch.name), is_active);
        let rect = row.rect.shrink2(vec2(4.0, 0.0));
        let dot = pos2(rect.left() + 4.0 + depth.min(MAX_INDENTS) as f32 * INDENT, rect.center().y);
        let (painter, colour) =
            (ui.painter(), if branch.draft { theme::WARNING } else { theme::ACCENT });
        if depth > 0 {
            painter.line(
                vec![pos2(dot.x - INDENT, rect.top() - 6.0), pos2(dot.x - INDENT, dot.y), dot],
                Stroke::new(1.0, theme::WEAK),
            );
        }
        painter.circle(
            dot,
            3.0,
            if is_active { colour } else { theme::PANEL },
            Stroke::new(1.5, colour),
        );
        let x_of = |tick: u32| rect.left() + rect.width() * tick as f32 / longest as f32;
        let own = x_of(if branch.parent.is_some() { branch.forked_at } else { 0 })
            ..=x_of(branch.run.last_tick());
        painter.hline(own, rect.bottom() - 1.0, Stroke::new(1.0, colour.gamma_multiply(0.45)));
        let length = widgets::cell(
            painter,
            rect,
            Align::Max,
            &branch.run.last_tick().to_string(),
            theme::number_font(),
            theme::WEAK,
        );
        let name_rect = rect.with_min_x(dot.x + 8.0).with_max_x(length.left() - 4.0);
        widgets::cell(
            painter,
            name_rect,
            Align::Min,
            &branch.name,
            theme::body_font(),
            theme::TEXT,
        );
        self.rename(ui, name_rect.with_max_x(rect.right()), branch, commands);
        if row.double_clicked() {
            self.start_renaming(&row, branch);
        } else if row.clicked() && !is_active {
            commands.push(Run::Switch(branch.id));
        }
        row.context_menu(|ui| {
            if ui.button("Rename").clicked() {
                self.start_renaming(&row, branch);
            }
            menu(ui, branch, view, commands);
        });
        row.on_hover_text(describe(branch, view));
    }

    fn start_renaming(&mut self, row: &Response, branch: &Branch) {
        widgets::focus_and_select(&row.ctx, field_id(), &branch.name);
        self.renaming = Some((branch.id, branch.name.clone()));
    }

    fn rename(&mut self, ui: &mut Ui, rect: Rect, branch: &Branch, commands: &mut Commands) {
        let Some((_, name)) = self.renaming.as_mut().filter(|(id, _)| *id == branch.id) else {
            return;
        };
        let field = ui
            .place(rect, TextEdit::singleline(name).id(field_id()))
            .accessible_name("Branch name");
        if !field.has_focus() {
            if !ui.input(|input| input.key_pressed(Key::Escape))
                && !name.trim().is_empty()
                && *name != branch.name
            {
                commands.push(Run::RenameBranch(branch.id, name.trim().to_owned()));
            }
            self.renaming = None;
        }
    }
}

fn field_id() -> eframe::egui::Id {
    eframe::egui::Id::unique("branch name")
}

fn menu(ui: &mut Ui, branch: &Branch, view: &View<'_>, commands: &mut Commands) {
    let is_active = branch.id == view.timeline.active().id;
    if ui.add_enabled(!is_active, Button::new("Compare with the open branch")).clicked() {
        commands.push(Ask::CompareBranch(branch.id));
    }
    if branch.draft && is_active && ui.button("Keep this draft").clicked() {
        commands.push(Run::KeepDraft);
    }
    ui.separator();
    ui.add_enabled_ui(view.timeline.branches().len() > 1, |ui| {
        ui.menu_button("Delete", |ui| {
            if ui.button(format!("Delete {} for good", branch.name)).clicked() {
                commands.push(Run::DeleteBranch(branch.id));
            }
        });
    });
}

fn describe(branch: &Branch, view: &View<'_>) -> String {
    let origin = match branch.parent.and_then(|parent| view.timeline.branch(parent)) {
        Some(parent) => format!("Leaves {} after tick {}", parent.name, branch.forked_at),
        None => format!("Seed {}", branch.run.seed()),
    };
    let draft = if branch.draft { "\nA draft: further edits amend it." } else { "" };
    format!("{}\n{origin}, and ends at tick {}.{draft}", branch.name, branch.run.last_tick())
}

/// Each branch with its depth, under its parent.
fn in_tree_order(branches: &[Branch]) -> Vec<(&Branch, usize)> {
    let is_root = |branch: &&Branch| branches.iter().all(|other| Some(other.id) != branch.parent);
    let mut pending: Vec<_> =
        branches.iter().rev().filter(is_root).map(|branch| (branch, 0)).collect();
    let mut rows = Vec::new();
    while let Some((branch, depth)) = pending.pop() {
        rows.push((branch, depth));
        pending.extend(
            branches
                .iter()
                .rev()
                .filter(|child| child.parent == Some(branch.id))
                .map(|child| (child, depth + 1)),
        );
    }
    rows
}
