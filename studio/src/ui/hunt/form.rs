//! What to hunt for, where, and for how long.

use std::time::Duration;

use eframe::egui::{ComboBox, DragValue, Ui};

use crate::inspect::hunt::{Budget, Plan};
use crate::query::Condition;
use crate::ui::View;
use crate::ui::debugger::Expression;

const BUDGETS: [(&str, Budget); 7] = [
    ("100,000 steps", Budget::Steps(100_000)),
    ("1 million steps", Budget::Steps(1_000_000)),
    ("10 million steps", Budget::Steps(10_000_000)),
    ("10 seconds", Budget::Time(Duration::from_secs(10))),
    ("1 minute", Budget::Time(Duration::from_secs(60))),
    ("10 minutes", Budget::Time(Duration::from_secs(600))),
    ("1 hour", Budget::Time(Duration::from_secs(3600))),
];

pub(super) struct Form {
    pub goal: Expression,
    /// Until one is chosen, the level on show.
    level: Option<String>,
    budget: usize,
    seed: u32,
}

impl Default for Form {
    fn default() -> Self {
        Self { goal: Expression::default(), level: None, budget: 1, seed: 0 }
    }
}

impl Form {
    fn level(&self, view: &View<'_>) -> String {
        let (definitions, shown) = (&view.project.definitions, view.simulation);
        let choices = [self.level.as_deref(), shown.definitions().text(shown.state().level.name)];
        let known = choices.into_iter().flatten().find(|id| definitions.levels.find(id).is_some());
        known.unwrap_or(definitions.game.first_level.as_str()).to_owned()
    }

    /// Returns whether Enter was pressed in the goal.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> bool {
        let level = self.level(view);
        let levels = ComboBox::from_id_salt("hunt level").selected_text(&level).show_ui(ui, |ui| {
            for id in view.project.definitions.levels.ids() {
                if ui.selectable_label(id == level, id).clicked() {
                    self.level = Some(id.to_owned());
                }
            }
        });
        levels.response.accessible_name("Level to hunt in");
        let budgets = ComboBox::from_id_salt("hunt budget").width(124.0);
        let budgets = budgets.show_index(ui, &mut self.budget, BUDGETS.len(), |at| BUDGETS[at].0);
        budgets.accessible_name("Length of the hunt");
        ui.add(DragValue::new(&mut self.seed).prefix("seed ").speed(0.1))
            .accessible_name("Hunt seed");
        let width = ui.available_width() - 12.0;
        self.goal.show(ui, view, "Goal, such as event(\"finish\"); with none, bugs", width)
    }

    /// None if the goal has a mistake, which is then shown.
    pub fn plan(&mut self, view: &View<'_>) -> Option<Plan> {
        let parse =
            |text: &str| (!text.trim().is_empty()).then(|| Condition::parse(text)).transpose();
        let (goal, level) = (self.goal.read(parse)?, Some(self.level(view)));
        Some(Plan { level, goal, seed: self.seed.into(), ..Plan::new(BUDGETS[self.budget].1) })
    }
}
