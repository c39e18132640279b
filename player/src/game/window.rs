//! The window that a game runs in.

use std::time::Duration;

use eframe::egui::{
    CentralPanel, Color32, Context, IconData, Ui, Vec2, ViewportBuilder, ViewportCommand, Visuals,
    vec2,
};
use eframe::{App, Frame, NativeOptions};

use super::Game;
use crate::view::vector;

/// A new window is the largest whole multiple of the game's resolution that fits in this.
const ROOM: Vec2 = vec2(1280.0, 720.0);
const ERROR_SECONDS: f64 = 20.0;

pub(super) fn check_display() -> Result<(), String> {
    let needs_x11 = cfg!(all(unix, not(target_os = "macos")));
    if needs_x11 && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err(
            "there is no display to open a window on\nhelp: --headless --replay FILE needs none"
                .to_owned(),
        );
    }
    Ok(())
}

pub(super) fn show(game: Game) -> Result<(), String> {
    let view = vector(game.definitions.game.view);
    let fits = (ROOM / view).min_elem();
    let mut viewport = ViewportBuilder::default()
        .with_inner_size(view * if fits >= 1.0 { fits.floor() } else { fits })
        .with_fullscreen(game.settings.value.fullscreen);
    if let Some(icon) = game.assets.picture(&game.assets.presentation().screen.icon) {
        let rgba = icon.image.pixels.iter().flat_map(Color32::to_srgba_unmultiplied).collect();
        viewport = viewport.with_icon(IconData {
            rgba,
            width: icon.image.width() as u32,
            height: icon.image.height() as u32,
        });
    }
    open(&game.title(), viewport, Box::new(game))
}

/// Shows why the game can't start, for long enough to be read.
pub(super) fn show_error(message: &str) {
    let viewport = ViewportBuilder::default().with_inner_size(vec2(560.0, 160.0));
    // The message has been printed too, so a window that fails to open loses nothing.
    let _ = check_display().and_then(|()| {
        open("The game cannot start", viewport, Box::new(Apology(message.to_owned())))
    });
}

fn open(title: &str, viewport: ViewportBuilder, app: Box<dyn App>) -> Result<(), String> {
    let options = NativeOptions {
        viewport: viewport.with_title(title),
        centered: true,
        dithering: false,
        clipboard_shortcuts: false,
        system_font_fallback: false,
        ..NativeOptions::default()
    };
    let opened = eframe::run_native(title, options, Box::new(|_| Ok(app)));
    opened.map_err(|cause| format!("the window could not be opened: {cause}"))
}

impl App for Game {
    fn ui(&mut self, ui: &mut Ui, _: &mut Frame) {
        self.frame(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.end_session();
    }

    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        Color32::BLACK.to_normalized_gamma_f32()
    }
}

struct Apology(String);

impl App for Apology {
    fn logic(&mut self, ctx: &Context, _: &mut Frame) {
        if ctx.input(|input| input.time > ERROR_SECONDS) {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        ctx.request_repaint_after(Duration::from_secs(1));
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Frame) {
        CentralPanel::default().show(ui, |ui| {
            ui.heading("The game cannot start");
            ui.label(&self.0);
            if ui.button("Close").clicked() {
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
        });
    }
}
