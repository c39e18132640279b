//! Lays the editor out: the project on the left, the open file in the middle, a drawer below.

use eframe::egui::{Align, Button, CentralPanel, Frame, Layout, Margin, Panel, RichText, Ui};

use super::{Bench, Editing, Workspace, browser, findings, mapping};
use crate::project::text::counted;
use crate::project::{Role, import, toml};
use crate::ui::command::{Edit, File};
use crate::ui::{Commands, Icon, View, theme, widgets};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Drawer {
    Problems,
    Rules,
    Waves,
    Music,
    Uses,
}

/// A frame with room on the side that faces the middle.
pub(super) fn gap(left: i8, right: i8, top: i8, bottom: i8) -> Frame {
    Frame::new().inner_margin(Margin { left, right, top, bottom })
}

impl Workspace {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        self.read_level(view);
        let sources = self.desk.draft.sources().clone();
        let bench = &mut Bench { view, sources: &sources, commands };
        let (focus, shows_level) = (self.focus.take(), self.shows_level());
        if let Some(level) = self.level.as_mut().filter(|_| shows_level) {
            level.prepare(ui, focus.as_deref(), bench);
            self.drawer = level.wanted_drawer.take().or(self.drawer);
        }
        Panel::left("project")
            .frame(gap(0, 6, 0, 0))
            .default_size(172.0)
            .size_range(140.0..=320.0)
            .show(ui, |ui| {
                ui.horizontal(|ui| self.file_buttons(ui, bench));
                self.browser.show(ui, &self.file, &self.desk.unsaved, bench);
            });
        if let Some(level) = self.level.as_mut().filter(|_| shows_level) {
            let side = Panel::right("level side")
                .frame(gap(8, 0, 0, 0))
                .default_size(272.0)
                .size_range(240.0..=520.0);
            side.show(ui, |ui| level.side(ui, bench));
        }
        let drawer = match self.drawer {
            Some(_) => {
                Panel::bottom("drawer").resizable(true).default_size(156.0).size_range(90.0..=460.0)
            }
            None => Panel::bottom("shut drawer").resizable(false),
        };
        drawer.frame(gap(6, 6, 4, 0)).show(ui, |ui| self.drawer(ui, bench));
        CentralPanel::no_frame().frame(gap(6, 6, 0, 4)).show(ui, |ui| match &mut self.level {
            Some(level) if shows_level => level.show(ui, &self.overlay, bench),
            _ => self.other_file(ui, focus.as_deref(), bench),
        });
    }

    fn file_buttons(&self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let (draft, unsaved) = (&self.desk.draft, self.desk.unsaved.len());
        ui.spacing_mut().item_spacing.x = 2.0;
        let save =
            Button::new(if unsaved == 0 { "Saved" } else { "Save" }).min_size([56.0, 0.0].into());
        let save = ui
            .add_enabled(unsaved > 0, if unsaved == 0 { save } else { save.fill(theme::SELECTED) });
        if save
            .accessible_name("Save the project")
            .on_hover_text(format!("Save {}", counted(unsaved, "file")))
            .clicked()
        {
            bench.commands.push(File::Save);
        }
        for (icon, edit, label) in [
            (Icon::Undo, Edit::Undo, draft.undo_label()),
            (Icon::Redo, Edit::Redo, draft.redo_label()),
        ] {
            let name = label.map_or(format!("Nothing to {edit:?}").to_lowercase(), |label| {
                format!("{edit:?}: {label}")
            });
            if ui
                .add_enabled_ui(label.is_some(), |ui| widgets::icon_button(ui, icon, &name))
                .inner
                .clicked()
            {
                bench.commands.push(edit);
            }
        }
        widgets::command_button(
            ui,
            bench.view,
            bench.commands,
            Icon::Check,
            false,
            Editing::Validate,
        );
        widgets::command_button(
            ui,
            bench.view,
            bench.commands,
            Icon::Export,
            false,
            Editing::Compile,
        );
    }

    fn drawer(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let (problems, shows_level) = (&bench.view.project.problems, self.shows_level());
        let of_levels = [Drawer::Rules, Drawer::Waves, Drawer::Music];
        let shown = self.drawer.map(|drawer| {
            if of_levels.contains(&drawer) && !shows_level { Drawer::Problems } else { drawer }
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for tab in [Drawer::Problems]
                .into_iter()
                .chain(of_levels.into_iter().filter(|_| shows_level))
                .chain([Drawer::Uses])
            {
                if ui
                    .add(Button::selectable(shown == Some(tab), format!("{tab:?}")))
                    .accessible_name(format!("{tab:?} drawer"))
                    .clicked()
                {
                    self.drawer = (shown != Some(tab)).then_some(tab);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let worst = problems.iter().max_by_key(|problem| problem.is_error());
                widgets::badge(
                    ui,
                    &findings::summary(problems),
                    worst.map_or(theme::GOOD, findings::colour),
                );
            });
        });
        match (shown, &mut self.level) {
            (Some(Drawer::Problems), _) => findings::problems(ui, &self.file, bench),
            (Some(Drawer::Uses), _) => findings::uses(ui, self.uses.as_ref(), bench),
            (Some(Drawer::Rules), Some(level)) => level.rules(ui, bench),
            (Some(Drawer::Waves), Some(level)) => level.waves(ui, bench),
            (Some(Drawer::Music), Some(level)) => level.music(ui, bench),
            _ => return,
        }
        ui.take_available_space();
    }

    fn other_file(&mut self, ui: &mut Ui, focus: Option<&str>, bench: &mut Bench<'_>) {
        let role = Role::of(&self.file);
        ui.horizontal(|ui| {
            ui.label(RichText::new(&self.file).strong());
            if let Some(Role::Definition { kind, id }) = role {
                ui.separator();
                browser::actions(ui, kind, id, bench);
            }
        });
        if self.unreadable.is_none() && matches!(role, Some(Role::Game | Role::Definition { .. })) {
            let changes = self.definitions.show(ui, bench.view, bench.sources, &self.file, focus);
            return changes
                .into_iter()
                .for_each(|change| bench.commands.push(Editing::from(change)));
        }
        if role == Some(Role::Mapping)
            && let Ok(names) = import::mapping::names(bench.sources)
        {
            return mapping::show(ui, &names, bench);
        }
        if let Some((_, error)) = &self.unreadable {
            widgets::banner(ui, &error.to_string(), theme::ERROR);
        }
        if let Some(focus) = focus {
            let text = || bench.sources.text(&self.file).and_then(Result::ok).unwrap_or_default();
            let line = focus.strip_prefix(':').and_then(|line| line.parse().ok());
            self.line = line.unwrap_or_else(|| toml::locate(&text(), focus).0);
        }
        findings::listing(ui, bench.sources, &self.file, self.line, focus.is_some());
    }
}
