//! The viewport: the game as it ships, or the level from anywhere, with the debugger's overlays.

use backtick_player::view::Scene;
use eframe::egui::{
    Align, Align2, Context, Frame, Label, Layout, Margin, ProgressBar, Rect, RichText, Stroke,
    StrokeKind, Ui, UiBuilder, vec2,
};

use super::ghost::Ghost;
use super::{entities, hitboxes};
use crate::ui::command::{Ask, Commands, Dialog, File, Run, Toggle, Transport, Window};
use crate::ui::session::{self, Mode};
use crate::ui::{Area, Camera, Canvas, Icon, View, theme, widgets};

/// How near a click must be to an entity, so that a bullet can be picked.
const PICK_RADIUS: f32 = 5.0;

#[derive(Default)]
pub struct Viewport {
    camera: Camera,
    /// Where the game's camera looked in the last frame, for a free one to start from.
    game_camera: Camera,
    pub ghost: Ghost,
    /// The newest run that was never saved, once it has been looked for.
    last_run: Option<Option<std::path::PathBuf>>,
}

impl Viewport {
    pub fn toggle_camera(&mut self) {
        self.camera = if self.camera == Camera::Game { self.game_camera } else { Camera::Game };
    }

    pub fn update(&mut self, ctx: &Context, view: &View<'_>) {
        self.ghost.update(ctx, view);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        areas: &mut [Box<dyn Area>],
        view: &View<'_>,
        commands: &mut Commands,
    ) {
        let moment = (view.simulation, view.alpha);
        let canvas = Canvas::show(
            ui,
            "Game view",
            &view.project.assets,
            moment,
            &mut self.camera,
            view.is_recording(),
        );
        let (screen, scene) = (canvas.response.rect, Scene::of(view.simulation, view.alpha));
        let frame = canvas.screen_from_world * scene.camera();
        if self.camera == Camera::Game {
            self.game_camera = Camera::Free {
                centre: scene.camera().center(),
                scale: canvas.screen_from_world.scaling,
            };
        } else {
            canvas.painter.rect_stroke(
                frame,
                0.0,
                Stroke::new(1.0, theme::STRONG.gamma_multiply(0.4)),
                StrokeKind::Outside,
            );
        }
        self.ghost.paint(&canvas, view);
        if view.settings.hitboxes {
            hitboxes::paint(&canvas, view.simulation);
        }
        areas.iter_mut().for_each(|area| area.overlay(&canvas, view));
        if view.is_recording() {
            view.aim.set(
                canvas
                    .response
                    .hover_pos()
                    .map(|pointer| canvas.screen_from_world.inverse() * pointer),
            );
            canvas.painter.rect_stroke(
                screen,
                0.0,
                Stroke::new(2.0, theme::ERROR.gamma_multiply(0.7)),
                StrokeKind::Inside,
            );
        } else {
            select(&canvas, &scene, view, commands);
        }
        card(ui, screen, Align2::RIGHT_BOTTOM, "tools", |ui| self.tools(ui, view, commands));
        if let Some(fraction) = view.session.slow_seek() {
            canvas.painter.rect_filled(screen, 0.0, theme::WELL.gamma_multiply(0.5));
            card(ui, screen, Align2::CENTER_CENTER, "seek", |ui| {
                seeking(ui, fraction, view, commands)
            });
        } else if view.project.is_broken {
            card(ui, screen, Align2::LEFT_TOP, "problem", |ui| problem(ui, screen.width(), view));
        } else if view.session.is_unplayed() && view.session.mode() == Mode::Paused {
            card(ui, screen, Align2::CENTER_CENTER, "welcome", |ui| {
                self.welcome(ui, view, commands)
            });
        } else if !view.is_recording() {
            content_notice(ui, screen, view, commands);
        }
    }

    fn tools(&self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let toggles = [
            (Icon::Camera, self.camera == Camera::Game, Toggle::GameCamera),
            (Icon::Hitbox, view.settings.hitboxes, Toggle::Hitboxes),
            (Icon::Ghost, view.settings.ghost, Toggle::Ghost),
            (Icon::Sound, view.settings.sound, Toggle::Sound),
        ];
        for (icon, on, toggle) in toggles {
            widgets::command_button(ui, view, commands, icon, on, Window::Toggle(toggle));
        }
    }

    fn welcome(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        ui.vertical(|ui| {
            Frame::new().inner_margin(8).show(ui, |ui| {
                ui.label(RichText::new("Press Enter to play").heading().color(theme::STRONG));
                ui.label("Arrows move, Z jumps and X fires. Escape pauses.");
                ui.label("Then drag the timeline back to any tick.");
                ui.add_space(4.0);
                ui.horizontal(|ui| {
                    if ui.button("Choose a level…").clicked() {
                        commands.push(Window::Dialog(Dialog::NewRun));
                    }
                    if let Some(path) =
                        self.last_run.get_or_insert_with(|| session::newest_unsaved(view.folders))
                        && ui.button("Reopen the last run").clicked()
                    {
                        commands.push(File::OpenPath(path.clone()));
                    }
                });
            });
        });
    }
}

/// A small frame over the picture, at `anchor` of `screen`. It is placed by its size in the last frame.
fn card(ui: &mut Ui, screen: Rect, anchor: Align2, name: &str, add: impl FnOnce(&mut Ui)) {
    let (id, room) = (ui.scope_id().with(name), screen.shrink(6.0));
    let size = ui.data(|data| data.get_temp(id)).unwrap_or(vec2(0.0, 0.0));
    let corner = anchor.align_size_within_rect(size, room).min.round().max(room.min);
    let place = Rect::from_min_max(corner, room.max.max(corner));
    let mut inner = ui.new_child(
        UiBuilder::new().id_salt(name).max_rect(place).layout(Layout::top_down(Align::Min)),
    );
    let frame = Frame::new()
        .fill(theme::BAR.gamma_multiply(0.92))
        .corner_radius(6.0)
        .inner_margin(Margin::same(3));
    let measured = frame.show(&mut inner, |ui| ui.horizontal(add)).response.rect.size();
    if (measured - size).length() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, measured));
        ui.request_repaint();
    }
}

/// Outlines the selection and what the pointer is over, and selects on a click.
fn select(canvas: &Canvas, scene: &Scene<'_>, view: &View<'_>, commands: &mut Commands) {
    let state = view.simulation.state();
    let selected = view.selection.and_then(|path| entities::entity_at(state, path));
    let on_screen = |bounds: Rect| canvas.screen_from_world * bounds;
    let drawn =
        selected.and_then(|selected| scene.figures().find(|figure| figure.id == selected.id));
    let unseen = || Some(canvas.rect(state.bounds(selected?.id, view.simulation.definitions())?));
    if let Some(rect) = drawn.map(|figure| on_screen(figure.bounds)).or_else(unseen) {
        canvas.painter.rect_stroke(
            rect.expand(2.0),
            2.0,
            Stroke::new(1.5, theme::ACCENT),
            StrokeKind::Outside,
        );
    }
    let Some(pointer) = canvas.response.hover_pos() else { return };
    let near = scene
        .figures()
        .filter(|figure| on_screen(figure.bounds).expand(PICK_RADIUS).contains(pointer));
    let smallest = near.min_by(|a, b| a.bounds.area().total_cmp(&b.bounds.area()));
    let Some(figure) = smallest else { return };
    let Some(path) = state.summary(figure.id).map(|entity| entities::path_of(&entity)) else {
        return;
    };
    canvas.painter.rect_stroke(
        on_screen(figure.bounds).expand(2.0),
        2.0,
        Stroke::new(1.0, theme::STRONG),
        StrokeKind::Outside,
    );
    let name = view.simulation.definitions().text(figure.definition).unwrap_or_default();
    canvas.response.clone().on_hover_text_at_pointer(format!("{name}  {path}"));
    if canvas.response.clicked() {
        commands.push(Ask::Select(Some(path)));
    }
}

fn seeking(ui: &mut Ui, fraction: f32, view: &View<'_>, commands: &mut Commands) {
    ui.label(format!(" Showing tick {}, going to {}", view.simulation.tick(), view.playhead()));
    ui.add(ProgressBar::new(fraction).desired_width(90.0).desired_height(6.0).fill(theme::ACCENT));
    if widgets::icon_button(ui, Icon::Close, "Cancel the seek").clicked() {
        commands.push(Transport::CancelSeek);
    }
}

fn problem(ui: &mut Ui, width: f32, view: &View<'_>) {
    let mut errors = view.project.problems.iter().filter(|problem| problem.is_error());
    ui.vertical(|ui| {
        ui.set_max_width(width - 24.0);
        ui.add(
            Label::new(
                RichText::new(errors.next().map(ToString::to_string).unwrap_or_default())
                    .monospace()
                    .color(theme::ERROR),
            )
            .wrap(),
        );
        let more = match errors.count() {
            0 => String::new(),
            count => format!("And {count} more. "),
        };
        ui.label(widgets::hint(&format!(
            "{more}The run keeps the last content that had no errors."
        )));
    });
}

/// Says so when the branch plays under other rules than it was recorded with, or than the project has.
fn content_notice(ui: &mut Ui, screen: Rect, view: &View<'_>, commands: &mut Commands) {
    let (run, today) = (view.run(), view.project.definitions.content_hash());
    let original = view.session.original().and_then(|id| view.timeline.branch(id));
    let reloaded = original
        .filter(|old| old.run.definitions().content_hash() != run.definitions().content_hash());
    let is_behind = run.definitions_at(run.last_tick()).content_hash() != today;
    if reloaded.is_none() && !(is_behind && view.project.root.is_some()) {
        return;
    }
    card(ui, screen, Align2::LEFT_BOTTOM, "content", |ui| {
        let mut offer = |ui: &mut Ui, label, advice, command: Run| {
            if ui.button(label).on_hover_text(advice).clicked() {
                commands.push(command);
            }
        };
        if let Some(original) = reloaded {
            ui.colored_label(theme::GHOST, " Same inputs, new rules");
            offer(ui, "Original", "Back to the run as it was recorded", Run::Switch(original.id));
        } else {
            ui.weak(" The project has other content");
            offer(
                ui,
                "Apply",
                "Run the same inputs under the project's content, on a branch",
                Run::ApplyContent,
            );
        }
        offer(
            ui,
            "Apply from this tick",
            "Keep the past as it was recorded, and change the rules from here on",
            Run::ApplyContentFromHere,
        );
    });
}
