//! The palette: materials, terrains, the tiles that the layer uses, and tilesets.

use backtick_player::Assets;
use backtick_player::view::Canvas;
use backtick_sim::Id;
use backtick_sim::definitions::{Material, Tile};
use eframe::egui::emath::TSTransform;
use eframe::egui::{
    Button, ComboBox, DragValue, Grid, Pos2, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo, vec2,
};

use super::LevelEditor;
use crate::project::edit::level::{Block, Cell, Stamp};
use crate::project::edit::tilesets;
use crate::ui::editor::{Bench, Editing, Tool};
use crate::ui::{Icon, form, theme, widgets};

const SWATCH: f32 = 28.0;
const MAX_SWATCHES: usize = 64;

fn tile(alter: impl FnOnce(&mut Tile)) -> Tile {
    let mut tile = Tile::default();
    alter(&mut tile);
    tile
}

fn words(material: Material) -> String {
    material.name().replace('_', " ")
}

fn describe(tile: &Tile) -> String {
    let look = match (tile.tileset.is_some(), tile.terrain.is_some()) {
        (true, _) => format!("{} {}, ", tile.tileset, tile.index),
        (_, true) => format!("{}, ", tile.terrain),
        _ => String::new(),
    };
    let extras = [("health", tile.health), ("cost", tile.cost.into())]
        .into_iter()
        .filter(|(_, amount)| *amount > 0);
    extras.fold(look + &words(tile.material), |text, (name, amount)| {
        format!("{text}, {name} {amount}")
    })
}

impl LevelEditor {
    pub(super) fn palette(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let assets = &bench.view.project.assets;
        let materials = Material::BUILT_IN.map(|(_, material)| {
            (format!("Paint {}", words(material)), tile(|tile| tile.material = material))
        });
        self.swatches(ui, "MATERIALS", materials.into(), assets);
        let terrains = assets.presentation().terrains.iter().map(|(id, terrain)| {
            let material = Material::from_name(&terrain.material).unwrap_or_default();
            (
                format!("Paint {id}"),
                tile(|tile| (tile.terrain, tile.material) = (Id::new(id), material)),
            )
        });
        self.swatches(ui, "TERRAINS, WHICH FIND THEIR OWN EDGES", terrains.collect(), assets);
        let legend =
            self.file.level.layers.get(self.layer).into_iter().flat_map(|layer| &layer.legend);
        let own = legend
            .take(MAX_SWATCHES)
            .map(|(glyph, tile)| (format!("{glyph}: {}", describe(tile)), tile.clone()));
        self.swatches(ui, "IN THIS LAYER", own.collect(), assets);
        self.brush_settings(ui);
        self.tileset(ui, bench);
    }

    pub fn show_tileset(&mut self, id: &str) {
        id.clone_into(&mut self.tileset);
        self.take_tool(Tool::Brush);
    }

    fn take_brush(&mut self, brush: Stamp) {
        self.brush = brush;
        if !matches!(self.tool, Tool::Brush | Tool::Rectangle | Tool::Line | Tool::Fill) {
            self.take_tool(Tool::Brush);
        }
    }

    fn swatches(&mut self, ui: &mut Ui, title: &str, tiles: Vec<(String, Tile)>, assets: &Assets) {
        if tiles.is_empty() {
            return;
        }
        widgets::section(ui, title);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for (name, tile) in tiles {
                let is_held = self.brush.tiles() == std::slice::from_ref(&tile);
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::click());
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_held, &name));
                let rim = Stroke::new(
                    if is_held { 2.0 } else { 1.0 },
                    if is_held {
                        theme::NOW
                    } else if response.hovered() {
                        theme::TEXT
                    } else {
                        theme::LINE
                    },
                );
                ui.painter().rect(rect, 3.0, theme::WELL, rim, StrokeKind::Inside);
                Canvas::new(ui.painter(), assets, TSTransform::IDENTITY)
                    .tile(&tile, rect.shrink(3.0));
                if response.on_hover_text(name).clicked() {
                    self.take_brush(Stamp::of(tile));
                }
            }
        });
    }

    /// What the brush's tiles are made of, whatever they look like.
    fn brush_settings(&mut self, ui: &mut Ui) {
        let size = self.brush.size();
        widgets::section(
            ui,
            &if size == Cell::new(1, 1) {
                "BRUSH".to_owned()
            } else {
                format!("BRUSH, {} × {}", size.x, size.y)
            },
        );
        let Some(old) = self.brush.tiles().first().cloned() else {
            return drop(ui.weak("It is empty, so it erases."));
        };
        let mut new = old.clone();
        Grid::new("brush").min_col_width(0.0).show(ui, |ui| {
            let material = ComboBox::from_id_salt("material")
                .width(84.0)
                .selected_text(words(new.material))
                .show_ui(ui, |ui| {
                    for &material in Material::ALL {
                        ui.selectable_value(&mut new.material, material, words(material))
                            .on_hover_text(material.doc());
                    }
                });
            material.response.accessible_name("Brush material");
            let health = ui.add(
                DragValue::new(&mut new.health).range(0..=30_000).speed(0.1).prefix("health "),
            );
            health
                .accessible_name("Brush health")
                .on_hover_text("Damage that destroys the tile. With 0, nothing does.");
            let cost = ui.add(DragValue::new(&mut new.cost).speed(0.1).prefix("cost "));
            cost.accessible_name("Brush cost")
                .on_hover_text("What a route pays to cross it. With 0, it is a plain tile.");
        });
        for tile in self.brush.tiles_mut().iter_mut().filter(|_| new != old) {
            tile.material = if new.material == old.material { tile.material } else { new.material };
            (tile.health, tile.cost) = (new.health, new.cost);
        }
    }

    fn tileset(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let assets = &bench.view.project.assets;
        let tilesets = &assets.presentation().tilesets;
        widgets::section(ui, "TILESET");
        // One that has just been added is not compiled yet, so the choice is kept as it is.
        let legend = self
            .file
            .level
            .layers
            .get(self.layer)
            .into_iter()
            .flat_map(|layer| layer.legend.values());
        let mut wanted =
            std::iter::once(self.tileset.as_str()).chain(legend.map(|tile| tile.tileset.as_str()));
        let shown =
            wanted.find_map(|id| Some(tilesets.get_key_value(id)?.0)).or(tilesets.keys().next());
        let Some(shown) = shown else {
            ui.weak("There is none yet, so materials are drawn in plain colours.");
            if ui.button("Add a tileset…").clicked() {
                bench.commands.push(Editing::AddTileset);
            }
            return;
        };
        ui.horizontal(|ui| {
            widgets::command_button(
                ui,
                bench.view,
                bench.commands,
                Icon::Add,
                false,
                Editing::AddTileset,
            );
            if let Some(id) =
                form::pick(ui, "Tileset", shown, false, &|| tilesets.keys().cloned().collect())
            {
                self.tileset = id;
            }
        });
        let (count, columns) = (assets.tile_count(shown), assets.tile_columns(shown).max(1));
        let side = (ui.available_width() / columns as f32).floor().clamp(14.0, 32.0);
        let sheet = Block {
            corner: Cell::default(),
            size: Cell::new(columns as i32, count.div_ceil(columns) as i32),
        };
        ScrollArea::horizontal()
            .id_salt("tileset")
            .show(ui, |ui| self.sheet(ui, shown, sheet, side, assets));
        self.terrain_button(ui, bench);
    }

    fn terrain_button(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let advice = "Drag over 3 × 3 tiles that show a block of ground, with its corners, sides and middle. \
            With 4 × 4, the last column and row are for ground that is one tile thick.";
        let button = ui
            .add_enabled(tilesets::is_terrain(&self.brush), Button::new("Make a terrain of these"));
        if button.on_hover_text(advice).on_disabled_hover_text(advice).clicked()
            && let Some((tile, change)) =
                tilesets::terrain(bench.sources, &bench.view.project.assets, &self.brush)
        {
            bench.change(&format!("Make the terrain {}", tile.terrain), change);
            self.take_brush(Stamp::of(tile));
        }
    }

    /// The tiles of the tileset as its image has them. A drag picks several.
    fn sheet(&mut self, ui: &mut Ui, tileset: &str, sheet: Block, side: f32, assets: &Assets) {
        let (rect, response) = ui.allocate_exact_size(
            vec2(sheet.size.x as f32, sheet.size.y as f32) * side,
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Tiles of the tileset"));
        let cell_at = |at: Pos2| {
            Cell::new(
                ((at.x - rect.left()) / side).floor() as i32,
                ((at.y - rect.top()) / side).floor() as i32,
            )
        };
        let place = |cell: Cell| {
            Rect::from_min_size(
                rect.min + vec2(cell.x as f32, cell.y as f32) * side,
                Vec2::splat(side),
            )
        };
        let index = |cell: Cell| (cell.y * sheet.size.x + cell.x) as u32;
        ui.painter().rect_filled(rect, 0.0, theme::WELL);
        let mut canvas = Canvas::new(ui.painter(), assets, TSTransform::IDENTITY);
        for cell in Block::between(cell_at(ui.clip_rect().min), cell_at(ui.clip_rect().max))
            .within(sheet)
            .cells()
        {
            canvas.tileset_tile(tileset, index(cell), place(cell));
        }
        drop(canvas);
        for held in self
            .brush
            .tiles()
            .iter()
            .filter(|tile| tile.tileset.as_str() == tileset)
            .take(MAX_SWATCHES * 16)
        {
            let cell =
                Cell::new(held.index as i32 % sheet.size.x, held.index as i32 / sheet.size.x);
            ui.painter().rect_stroke(
                place(cell),
                0.0,
                Stroke::new(1.5, theme::NOW),
                StrokeKind::Inside,
            );
        }
        let origin = ui.input(|input| input.pointer.press_origin());
        let Some(to) =
            response.interact_pointer_pos().filter(|_| origin.is_some() || response.clicked())
        else {
            return;
        };
        let block = Block::between(cell_at(origin.unwrap_or(to)), cell_at(to)).within(sheet);
        if !block.is_empty() {
            let tiles = block.cells().map(|cell| self.tile_of_set(tileset, index(cell))).collect();
            self.take_brush(Stamp::from_rows(block.size.x as usize, tiles));
        }
    }

    /// A tile of the tileset is made of what it is made of elsewhere in the level. A new one is only a picture.
    fn tile_of_set(&self, tileset: &str, index: u32) -> Tile {
        let layers = &self.file.level.layers;
        let mut known = layers
            .get(self.layer)
            .into_iter()
            .chain(layers)
            .flat_map(|layer| layer.legend.values());
        let known = known
            .find(|tile| tile.tileset.as_str() == tileset && tile.index == index)
            .cloned()
            .unwrap_or_default();
        tile(|tile| {
            (tile.tileset, tile.index) = (Id::new(tileset), index);
            (tile.material, tile.health, tile.cost) = (known.material, known.health, known.cost);
        })
    }
}
