//! The dialogs that belong to no panel.

mod new_run;
mod palette;
mod settings;
mod shortcuts;

use eframe::egui::{Align2, Context, Id, Key, Modal, Ui, vec2};

use super::command::{Commands, Dialog, Transport};
use super::{View, theme, widgets};

#[derive(Default)]
pub(super) struct Dialogs {
    open: Option<Dialog>,
    palette: palette::Palette,
    new_run: new_run::NewRun,
    typed_tick: String,
}

impl Dialogs {
    pub fn open(&mut self, dialog: Dialog) {
        (self.open, self.palette, self.typed_tick) =
            (Some(dialog), palette::Palette::default(), String::new());
    }

    pub fn show(&mut self, ctx: &Context, view: &View<'_>, commands: &mut Commands) {
        let Some(dialog) = self.open else { return };
        let id = Id::unique(("dialog", dialog as u8));
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 56.0));
        let modal =
            Modal::new(id).area(area).frame(theme::dialog(ctx)).show(ctx, |ui| match dialog {
                Dialog::Palette => self.palette.show(ui, view.entries, commands),
                Dialog::Shortcuts => shortcuts::show(ui, view.entries),
                Dialog::GoToTick => go_to_tick(ui, &mut self.typed_tick, view, commands),
                Dialog::NewRun => self.new_run.show(ui, view, commands),
                Dialog::Settings => settings::show(ui, *view.settings, commands),
            });
        if modal.should_close() {
            self.open = None;
            ctx.request_repaint();
        }
    }
}

fn go_to_tick(ui: &mut Ui, text: &mut String, view: &View<'_>, commands: &mut Commands) {
    ui.set_width(300.0);
    ui.heading("Go to tick");
    widgets::search_field(ui, text, "A tick, or a time such as 1:30").request_focus();
    let (first, last) = (view.run().first_tick(), view.last_tick());
    let tick = parse_moment(text.trim(), view.simulation.tick_rate())
        .filter(|tick| (first..=last).contains(tick));
    let colour = if tick.is_some() || text.is_empty() { theme::WEAK } else { theme::ERROR };
    ui.colored_label(colour, format!("This branch runs from tick {first} to tick {last}."));
    let confirmed = widgets::confirm(ui, "Go") || ui.input(|input| input.key_pressed(Key::Enter));
    if let Some(tick) = tick.filter(|_| confirmed) {
        commands.push(Transport::Seek(tick));
        ui.close();
    }
}

fn parse_moment(text: &str, tick_rate: u32) -> Option<backtick_sim::Tick> {
    let Some((minutes, seconds)) = text.split_once(':') else {
        return text.replace([',', '_', ' '], "").parse().ok();
    };
    let seconds = f64::from(minutes.parse::<u32>().ok()?) * 60.0 + seconds.parse::<f64>().ok()?;
    (seconds >= 0.0).then(|| (seconds * f64::from(tick_rate)).round() as u32)
}
