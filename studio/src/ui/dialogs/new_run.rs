//! Asks which level a new run starts in, and with what seed.

use backtick_sim::Config;
use eframe::egui::{Checkbox, ComboBox, Grid, Key, TextEdit, Ui};

use crate::ui::command::{Commands, Run};
use crate::ui::{View, theme, widgets};

const FIRST_LEVEL: &str = "The game's first level";

#[derive(Default)]
pub struct NewRun {
    level: Option<String>,
    seed: String,
    invincible: bool,
}

impl NewRun {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        ui.set_width(320.0);
        ui.heading("New run");
        let levels: Vec<&str> = view.project.sources.ids("levels").collect();
        self.level.take_if(|level| !levels.contains(&level.as_str()));
        Grid::new("new run").num_columns(2).spacing([16.0, 6.0]).show(ui, |ui| {
            ui.label("Level");
            let choice = ComboBox::from_id_salt("level").width(200.0);
            let choice = choice
                .selected_text(self.level.as_deref().unwrap_or(FIRST_LEVEL))
                .show_ui(ui, |ui| {
                    ui.selectable_value(&mut self.level, None, FIRST_LEVEL);
                    for level in levels {
                        ui.selectable_value(&mut self.level, Some(level.to_owned()), level);
                    }
                });
            choice.response.accessible_name("Starting level");
            ui.end_row();
            ui.label("Seed");
            ui.add(TextEdit::singleline(&mut self.seed).hint_text("0").desired_width(192.0))
                .accessible_name("Starting seed");
            ui.end_row();
            ui.label("");
            ui.add(Checkbox::new(&mut self.invincible, "Invincible"));
            ui.end_row();
        });
        let seed = if self.seed.trim().is_empty() { Ok(0) } else { self.seed.trim().parse() };
        match seed {
            Ok(_) => ui.weak("It becomes a new branch of this timeline."),
            Err(_) => ui.colored_label(theme::ERROR, "A seed is a whole number, 0 or more."),
        };
        let confirmed =
            widgets::confirm(ui, "Start") || ui.input(|input| input.key_pressed(Key::Enter));
        if let Some(seed) = seed.ok().filter(|_| confirmed) {
            let config = Config {
                level: self.level.clone(),
                invincible: self.invincible,
                ..Config::default()
            };
            commands.push(Run::New { config: Box::new(config), seed });
            ui.close();
        }
    }
}
