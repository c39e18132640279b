//! The transport: the buttons that move through time, the speed, and the tick.

use eframe::egui::{Button, ComboBox, DragValue, RichText, Ui};

use super::command::{Command, Commands, Run, Transport};
use super::session::{Mode, SPEEDS};
use super::{Icon, View, theme, widgets};

pub(super) fn show(ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
    let mode = view.session.mode();
    let is_forward = matches!(mode, Mode::Playing | Mode::Recording);
    let buttons: [(Icon, bool, Command); 9] = [
        (Icon::Restart, false, Run::Restart.into()),
        (Icon::Start, false, Transport::Start.into()),
        (Icon::Previous, false, Transport::PreviousCheckpoint.into()),
        (Icon::StepBack, false, Transport::Step(-1).into()),
        (Icon::Reverse, mode == Mode::Reversing, Transport::Reverse.into()),
        (
            if mode == Mode::Paused { Icon::Play } else { Icon::Pause },
            is_forward,
            Transport::PlayPause.into(),
        ),
        (Icon::StepForward, false, Transport::Step(1).into()),
        (Icon::Next, false, Transport::NextCheckpoint.into()),
        (Icon::End, false, Transport::End.into()),
    ];
    ui.spacing_mut().item_spacing.x = 1.0;
    for (icon, on, command) in buttons {
        widgets::command_button(ui, view, commands, icon, on, command);
    }
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.add_space(6.0);
    take_control(ui, view, commands);
    speed(ui, view.session.speed(), commands);
    widgets::command_button(
        ui,
        view,
        commands,
        Icon::Shield,
        view.session.is_verifying(),
        Transport::ToggleVerification,
    );
    tick(ui, view, commands);
}

fn take_control(ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
    let (text, fill) = match view.is_recording() {
        true => ("Recording", theme::ERROR.gamma_multiply(0.45)),
        false => ("Take control", theme::CONTROL),
    };
    let button = ui
        .add(Button::new(("    ", text)).fill(fill).min_size([104.0, 0.0].into()))
        .accessible_name(text);
    ui.painter().circle_filled(button.rect.left_center() + [12.0, 0.0].into(), 4.0, theme::ERROR);
    let advice =
        "Play from this tick (Enter). In the past, that starts a branch and keeps the old future.";
    if button.on_hover_text(advice).clicked() {
        commands.push(Transport::TakeControl);
    }
}

fn speed(ui: &mut Ui, speed: f32, commands: &mut Commands) {
    let choice = ComboBox::from_id_salt("speed")
        .width(58.0)
        .height(300.0)
        .selected_text(format!("{speed}×"));
    let choice = choice.show_ui(ui, |ui| {
        for other in SPEEDS {
            if ui.selectable_label(other == speed, format!("{other}×")).clicked() {
                commands.push(Transport::Speed(other));
            }
        }
    });
    choice.response.accessible_name("Speed").on_hover_text("Speed: [ and ] change it");
}

fn tick(ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
    let mut tick = view.playhead();
    ui.style_mut().drag_value_text_style = eframe::egui::TextStyle::Monospace;
    ui.spacing_mut().interact_size.x = 64.0;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::WELL;
    ui.visuals_mut().widgets.inactive.fg_stroke.color = theme::NOW;
    let field = ui
        .add(DragValue::new(&mut tick).speed(0.3).update_while_editing(false))
        .accessible_name("Tick");
    if field.on_hover_text("The tick: drag it, or click to type one").changed() {
        commands.push(Transport::Seek(tick));
    }
    let clock = widgets::clock_text(view.playhead(), view.simulation.tick_rate());
    ui.label(
        RichText::new(format!("of {}   {clock}", view.last_tick()))
            .font(theme::number_font())
            .color(theme::WEAK),
    );
}
