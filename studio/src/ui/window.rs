//! The studio in a window of the system.

use eframe::egui::{Ui, ViewportBuilder, ViewportCommand};

use super::session::{Mode, Safety};
use super::{Start, Studio, View, logo, widgets};

const NO_DISPLAY: &str = "help: every command works without one, such as `backtick check`, \
    `backtick record` and `backtick state`; `backtick --help` lists them";

/// Shows the studio until it is closed. The error says why it could not be opened.
pub fn run(start: Start) -> Result<(), String> {
    let viewport = ViewportBuilder::default()
        .with_title("Backtick")
        .with_app_id("backtick")
        .with_icon(logo::icon())
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([960.0, 540.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        Ok(Box::new(Window {
            studio: Studio::new(&creation.egui_ctx, start)?,
            title: String::new(),
        }))
    });
    eframe::run_native("backtick", options, create).map_err(|error| match error {
        eframe::Error::AppCreation(cause) => cause.to_string(),
        eframe::Error::WinitEventLoop(_) => {
            format!("the studio needs a display, and there is none\n{NO_DISPLAY}")
        }
        cause => format!("the studio can't open a window on this display: {cause}\n{NO_DISPLAY}"),
    })
}

struct Window {
    studio: Studio,
    title: String,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.studio.show(ui);
        let title = title(&self.studio.view());
        if title != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if let Err(cause) = self.studio.finish() {
            eprintln!("error: {cause}");
        }
    }
}

/// The title tells a task bar, a screen reader or a script where the studio stands.
fn title(view: &View<'_>) -> String {
    let simulation = view.simulation;
    let clock = widgets::clock_text(simulation.tick(), simulation.tick_rate());
    let seconds = clock.split('.').next().unwrap_or_default();
    let moment = match view.session.mode() {
        Mode::Recording => format!("recording {seconds}"),
        Mode::Playing | Mode::Reversing => format!("playing {seconds}"),
        Mode::Paused => format!(
            "tick {} of {} · {:016x}",
            simulation.tick(),
            view.last_tick(),
            simulation.hashes().state
        ),
    };
    let risk =
        if matches!(view.session.safety(), Safety::Failing(_)) { " (not saved)" } else { "" };
    let speed = view.session.speed();
    let speed = if speed == 1.0 { String::new() } else { format!(" · {speed}×") };
    format!("{}{risk} · {moment}{speed} · Backtick", view.title())
}
