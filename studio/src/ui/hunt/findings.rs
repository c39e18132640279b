//! The list of findings, and of what was never reached. A click on a finding opens it at its tick.

use eframe::egui::{Align, Color32, Response, ScrollArea, Ui, vec2};

use crate::inspect::hunt::{Finding, Kind, Report};
use crate::ui::command::{Commands, Run, Window};
use crate::ui::{Panel, theme, widgets};

const KIND_WIDTH: f32 = 104.0;

pub(super) fn show(ui: &mut Ui, report: &Report, commands: &mut Commands) {
    let unreached: Vec<_> =
        report.coverage.unreached().filter(|_| report.goal().is_none()).collect();
    ui.spacing_mut().item_spacing.y = 1.0;
    let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, theme::ROW_HEIGHT, report.findings.len() + unreached.len(), |ui, rows| {
        for index in rows {
            match report.findings.get(index) {
                Some(finding) => show_finding(ui, finding, commands),
                None => {
                    let landmark = unreached[index - report.findings.len()].describe();
                    row(ui, ("never reached", theme::WEAK), &landmark, "");
                }
            }
        }
    });
}

fn show_finding(ui: &mut Ui, finding: &Finding, commands: &mut Commands) {
    let Finding { kind, tick, message, seen, changes, .. } = finding;
    let name = kind.name().replace('_', " ");
    let colour = if *kind == Kind::Goal { theme::GOOD } else { theme::ERROR };
    let figures = format!("tick {tick:>5} {changes:>4} changes {seen:>6}×");
    let hint = format!("{message}\n{}\nClick to open it as a branch.", finding.provenance());
    if row(ui, (&name, colour), message, &figures).on_hover_text(hint).clicked() {
        let run = finding.run.clone().into();
        commands.push(Run::Adopt { name: format!("hunt: {name}"), run, tick: *tick });
        commands.push(Window::Show(Panel::Viewport));
    }
}

fn row(ui: &mut Ui, (kind, colour): (&str, Color32), text: &str, figures: &str) -> Response {
    let row = widgets::row(ui, &format!("{kind}: {text}"), false);
    let rect = row.rect.shrink2(vec2(4.0, 0.0));
    let (left, rest) = rect.split_left_right_at_x(rect.left() + KIND_WIDTH);
    widgets::cell(ui.painter(), left, Align::Min, kind, theme::body_font(), colour);
    let end =
        widgets::cell(ui.painter(), rest, Align::Max, figures, theme::number_font(), theme::WEAK);
    let line = text.lines().next().unwrap_or_default();
    let rest = rest.with_max_x(end.left() - 8.0);
    widgets::cell(ui.painter(), rest, Align::Min, line, theme::body_font(), theme::TEXT);
    row
}
