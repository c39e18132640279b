//! The canvas: draws the level, and hands the pointer to the tool in hand.

use backtick_player::view::{Canvas, vector};
use backtick_sim::Vec2 as Point;
use backtick_sim::definitions::Layer;
use eframe::egui::{
    Align, Align2, Color32, CursorIcon, Key, Modifiers, Painter, PointerButton, Pos2, Rect,
    Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::LevelEditor;
use super::viewpoint::{Lens, Viewpoint, float, float_rect};
use crate::project::edit::level::{Block, Cell};
use crate::ui::editor::{Aid, Bench, Overlay, Tool};
use crate::ui::{theme, widgets};

const HINT_HEIGHT: f32 = 18.0;
const MAP_HEIGHT: f32 = 10.0;
/// A grid finer than this on screen would only be a haze.
const MIN_GRID_POINTS: f32 = 7.0;
const MIN_COST_POINTS: f32 = 12.0;

/// The pointer during one frame.
#[derive(Clone, Copy)]
pub(super) struct Pointer {
    pub screen: Pos2,
    pub at: Point,
    pub cell: Cell,
    pub modifiers: Modifiers,
}

impl LevelEditor {
    pub fn show(&mut self, ui: &mut Ui, overlay: &Overlay, bench: &mut Bench<'_>) {
        self.toolbar(ui, bench);
        let size = ui.available_size()
            - vec2(0.0, HINT_HEIGHT + MAP_HEIGHT + 2.0 * ui.spacing().item_spacing.y);
        let (response, painter) =
            ui.allocate_painter(size.max(vec2(1.0, 1.0)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Level canvas"));
        let lens = self.look(ui, &response);
        self.use_tool(&response, lens, bench);

        painter.rect_filled(response.rect, 0.0, theme::WELL);
        self.draw_tiles(&painter, lens, bench);
        self.draw_costs(&painter, lens);
        if let Some(draw) = &overlay.0 {
            draw(&painter, lens.screen_from_world, &self.file.id);
        }
        self.draw_previews(&painter, lens);
        if self.has(Aid::Markers) {
            self.draw_markers(&painter, lens, bench);
        }
        self.draw_tile_tool(&painter, lens, bench);
        self.draw_marker_tool(&painter, lens, bench);
        // Its place and scale tell a screen reader, or a test, where things are on the canvas.
        let bounds = ui.interact(
            lens.rect(self.file.area(self.file.block())),
            ui.scope_id().with("bounds"),
            Sense::hover(),
        );
        bounds.widget_info(|| WidgetInfo::labeled(Role::Label, true, "Level bounds"));
        self.map(ui, lens);
        self.hint(ui, lens);
    }

    fn bounds(&self) -> Rect {
        float_rect(self.file.area(self.file.block()))
    }

    pub(super) fn look_at(&mut self, place: Point) {
        let scale =
            self.viewpoints.get(&self.file.id).map_or(1.0, |viewpoint| viewpoint.scale.max(0.5));
        self.viewpoints.insert(self.file.id.clone(), Viewpoint { centre: float(place), scale });
    }

    fn look(&mut self, ui: &Ui, response: &Response) -> Lens {
        let (level, screen, is_dragging) =
            (self.bounds(), response.rect, self.stroke.is_some() || self.grab.is_some());
        let opening = || Viewpoint::opening(level, float(self.file.level.start), screen);
        let viewpoint = self.viewpoints.entry(self.file.id.clone()).or_insert_with(opening);
        if viewpoint.scale == 0.0 {
            *viewpoint = Viewpoint::fitting(level, screen);
        }
        let (pointer, seconds) =
            ui.input(|input| (input.pointer.latest_pos(), input.stable_dt.min(0.05)));
        if is_dragging && pointer.is_some_and(|pointer| viewpoint.follow(pointer, screen, seconds))
        {
            ui.request_repaint();
        }
        viewpoint.navigate(response, level);
        viewpoint.lens(screen)
    }

    fn use_tool(&mut self, response: &Response, lens: Lens, bench: &mut Bench<'_>) {
        let input = response.ctx.input(|input| input.pointer.clone());
        let (modifiers, is_panning) =
            response.ctx.input(|input| (input.modifiers, input.key_down(Key::Space)));
        let tile_size = self.file.tile_size();
        let pointer_at = |screen| Pointer {
            screen,
            at: lens.world(screen),
            cell: Cell::at(lens.world(screen), tile_size),
            modifiers,
        };
        self.is_hovered = response.hovered() || self.stroke.is_some() || self.grab.is_some();
        let Some(pointer) =
            input.interact_pos().or(input.latest_pos()).map(pointer_at).filter(|_| self.is_hovered)
        else {
            return response.context_menu(|ui| self.menu(ui, bench)).map(drop).unwrap_or_default();
        };
        self.cursor = Some(pointer.at);
        let pressed = [PointerButton::Primary, PointerButton::Secondary]
            .into_iter()
            .find(|button| input.button_pressed(*button));
        if is_panning {
            response.ctx.set_cursor_icon(CursorIcon::Grab);
        } else if let Some(button) = pressed.filter(|_| {
            self.stroke.is_none() && self.grab.is_none() && !response.context_menu_opened()
        }) {
            // By the end of a slow frame, the pointer may be far from where it went down.
            let down = input.press_origin().map_or(pointer, pointer_at);
            match (self.tool, button) {
                (tool, _) if tool.is_for_tiles() => self.begin_stroke(down, button, bench),
                (Tool::Play, PointerButton::Primary) => self.play_from(Some(down.at), bench),
                _ => self.begin_grab(down, button, lens, bench),
            }
        }
        self.continue_stroke(pointer);
        self.continue_grab(pointer, lens, bench);
        if !input.primary_down() && !input.secondary_down() {
            self.end_stroke(bench);
            self.end_grab(pointer, lens, bench);
        }
        if response.double_clicked() {
            self.double_click(pointer, lens, bench);
        }
        if self.tool == Tool::Select {
            response.ctx.set_cursor_icon(
                self.cursor_icon(pointer, lens).filter(|_| !is_panning).unwrap_or_default(),
            );
            response.context_menu(|ui| self.menu(ui, bench));
        }
    }

    fn draw_tiles(&self, painter: &Painter, lens: Lens, bench: &Bench<'_>) {
        let (level, assets) = (&self.file.level, &bench.view.project.assets);
        let (bounds, size) = (
            lens.screen_from_world * self.bounds(),
            (self.file.size.x as u32, self.file.size.y as u32),
        );
        let backdrop =
            if level.backdrop.is_some() { level.backdrop.as_str() } else { &self.file.id };
        let sky = assets.presentation().backdrops.get(backdrop).and_then(|backdrop| backdrop.color);
        let sky = sky.map_or(theme::STRIPE, |sky| theme::PANEL.lerp_to_gamma(sky.into(), 0.3));
        painter.rect_filled(bounds.intersect(lens.screen), 0.0, sky);
        let shows_materials = self.has(Aid::Materials);
        // The backdrop is faint, and placed as for a camera in the middle of the canvas.
        let view = vector(bench.view.project.definitions.game.view);
        let corner = lens.screen_from_world.inverse() * lens.screen.center() - view / 2.0;
        let camera =
            Rect::from_min_size(corner.min(self.bounds().max - view).max(Pos2::ZERO), view);
        let mut faint = painter.clone();
        faint.multiply_opacity(if shows_materials { 0.1 } else { 0.4 });
        for front in [false, true] {
            Canvas::new(&faint, assets, lens.screen_from_world).parallax(
                backdrop,
                front,
                camera,
                self.bounds(),
                0.0,
            );
        }
        let mut canvas = Canvas::new(painter, assets, lens.screen_from_world);
        for front in [false, true] {
            for layer in level.layers.iter().filter(|layer| layer.visible && layer.front == front) {
                canvas.layer(
                    layer,
                    level.tile_size,
                    size,
                    if shows_materials { 0.25 } else { 1.0 },
                );
            }
        }
        drop(canvas);
        if shows_materials {
            let mut canvas = Canvas::new(painter, &self.plain, lens.screen_from_world);
            for layer in level.layers.iter().filter(|layer| !layer.decoration) {
                canvas.layer(layer, level.tile_size, size, 1.0);
            }
        }
        let step = level.tile_size as f32 * lens.scale();
        if self.has(Aid::Grid) && step >= MIN_GRID_POINTS {
            let (seen, line) =
                (bounds.intersect(lens.screen), Stroke::new(1.0, Color32::from_white_alpha(9)));
            let lines = |origin: f32, from: f32, to: f32| {
                (((from - origin) / step).ceil() as i32..=((to - origin) / step) as i32)
                    .map(move |index| origin + index as f32 * step)
            };
            lines(bounds.left(), seen.left(), seen.right())
                .for_each(|x| _ = painter.vline(x, seen.y_range(), line));
            lines(bounds.top(), seen.top(), seen.bottom())
                .for_each(|y| _ = painter.hline(seen.x_range(), y, line));
        }
        painter.rect_stroke(
            bounds.intersect(lens.screen.expand(2.0)),
            0.0,
            Stroke::new(1.0, theme::HOVER),
            StrokeKind::Outside,
        );
    }

    /// A cost has no picture, so it is written on the tile along with the materials.
    fn draw_costs(&self, painter: &Painter, lens: Lens) {
        let side = self.file.tile_size();
        if !self.has(Aid::Materials) || side as f32 * lens.scale() < MIN_COST_POINTS {
            return;
        }
        let [first, last] =
            [lens.screen.min, lens.screen.max].map(|at| Cell::at(lens.world(at), side));
        let seen = Block::between(first, last).within(self.file.block());
        let has_costs =
            |layer: &&Layer| !layer.decoration && layer.legend.values().any(|tile| tile.cost > 0);
        for layer in self.file.level.layers.iter().filter(has_costs) {
            let tiles = layer.tiles();
            for (y, row) in (0..seen.end().y).zip(layer.rows.iter()).skip(seen.corner.y as usize) {
                for (x, glyph) in (0..seen.end().x).zip(row.chars()).skip(seen.corner.x as usize) {
                    let Some(tile) = tiles.get(&glyph).filter(|tile| tile.cost > 0) else {
                        continue;
                    };
                    let rect =
                        lens.rect(self.file.area(Block::between(Cell::new(x, y), Cell::new(x, y))));
                    painter.rect_filled(rect, 0.0, theme::GHOST.gamma_multiply(0.25));
                    painter.text(
                        rect.center(),
                        Align2::CENTER_CENTER,
                        tile.cost,
                        theme::small_font(),
                        theme::STRONG,
                    );
                }
            }
        }
    }

    /// A strip for the level's whole length, with its markers. Dragging on it scrolls.
    fn map(&mut self, ui: &mut Ui, lens: Lens) {
        let (strip, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), MAP_HEIGHT),
            Sense::CLICK | Sense::DRAG,
        );
        response
            .widget_info(|| WidgetInfo::labeled(Role::ScrollBar, true, "Scroll along the level"));
        let (length, painter) = (self.bounds().width(), ui.painter_at(strip));
        let x_of = |world: f32| strip.left() + world / length * strip.width();
        let seen = lens.screen_from_world.inverse() * lens.screen;
        let thumb = Rect::from_x_y_ranges(
            x_of(seen.left())..=x_of(seen.right()).max(x_of(seen.left()) + 4.0),
            strip.y_range(),
        );
        painter.rect_filled(strip, 3.0, theme::WELL);
        painter.rect_filled(
            thumb.intersect(strip),
            3.0,
            if response.hovered() { theme::SELECTED } else { theme::HOVER },
        );
        for marker in self.markers.iter().step_by(self.markers.len() / 600 + 1) {
            painter.vline(
                x_of(marker.anchor().x.to_f32()),
                strip.shrink(3.0).y_range(),
                Stroke::new(1.0, super::gizmos::colour(marker.kind)),
            );
        }
        if let Some((pointer, viewpoint)) =
            response.interact_pointer_pos().zip(self.viewpoints.get_mut(&self.file.id))
        {
            viewpoint.centre.x =
                ((pointer.x - strip.left()) / strip.width()).clamp(0.0, 1.0) * length;
        }
    }

    /// The line under the canvas: what the tool does, and where the pointer is.
    fn hint(&self, ui: &mut Ui, lens: Lens) {
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), HINT_HEIGHT), Sense::hover());
        let place = self.cursor.filter(|_| self.is_hovered).map(|at| {
            let cell = Cell::at(at, self.file.tile_size());
            format!("tile {}, {}   {}, {} px   ", cell.x, cell.y, at.x.floor(), at.y.floor())
        });
        let zoom = lens.scale() * 100.0;
        let figures = format!("{}{zoom:.*}%", place.unwrap_or_default(), usize::from(zoom < 10.0));
        let figures = widgets::cell(
            ui.painter(),
            rect,
            Align::Max,
            &figures,
            theme::number_font(),
            theme::WEAK,
        );
        let advice = match self.tool {
            Tool::Select => {
                "Drag to move or select · Shift adds · Ctrl is off the grid · P plays from the pointer"
            }
            Tool::Place if self.placing == crate::project::edit::level::Kind::Path => {
                "Click each point · Enter or a double click ends the path"
            }
            Tool::Place if self.placing.is_area() => "Drag out the area",
            Tool::Place => "Click to place · Ctrl is off the grid · Esc goes back to selecting",
            Tool::Link => "Drag from a cause to its effect, or from a follower to its path",
            Tool::Brush | Tool::Rectangle | Tool::Line | Tool::Fill => {
                "Right-drag picks a brush · Shift erases · X, Y flip and Z turns it"
            }
            Tool::Erase => "Drag to erase · Shift erases a rectangle",
            Tool::Pick => "Click or drag to make a brush of what is there",
            Tool::Marquee => {
                "Drag to select, then drag that to move it · Ctrl copies · Arrows nudge"
            }
            Tool::Play => "Click where the hero should start",
        };
        widgets::cell(
            ui.painter(),
            rect.with_max_x(figures.left() - 8.0),
            Align::Min,
            advice,
            theme::small_font(),
            theme::WEAK,
        );
    }
}
