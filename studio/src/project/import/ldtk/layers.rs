//! Reads LDtk's layers: IntGrid values, and tiles, which may stack in one cell.

use std::collections::HashMap;

use super::{Reader, entities};
use crate::project::import::map::{Flips, Grid, Layer, Level, Look, Tile};
use crate::project::import::node::{Node, whole};

/// How many tiles may lie on one cell. Each depth becomes a layer.
const MAX_STACK: usize = 8;

impl Reader<'_> {
    pub(super) fn layer(&mut self, instance: &Node, level: &mut Level) -> Result<(), String> {
        let definition = self.definition("layers", instance.count("layerDefUid"));
        let definition = definition.map_or(&Node::Null, |(_, node)| node);
        let grid = Grid {
            columns: instance.required("__cWid", "it")?,
            rows: instance.required("__cHei", "it")?,
            cell_px: [instance.required("__gridSize", "it")?.max(1); 2],
        };
        let look = look_of(instance, definition);
        let name = instance.text("__identifier");
        match instance.text("__type") {
            "Entities" => {
                level.actors_depth = Some(level.layers.len());
                for entity in instance.list("entityInstances") {
                    let kind = self.definition("entities", entity.count("defUid"));
                    let kind = kind.map_or(&Node::Null, |(_, node)| node);
                    level.objects.push(entities::read(entity, kind, name, grid, look.offset));
                }
            }
            "IntGrid" => {
                let pictures = self.pictures(instance, definition, grid, &look)?;
                // Where rules draw the layer, its values are only what the hero collides with.
                let look = Look { visible: look.visible && pictures.is_empty(), ..look };
                let mut layer = self.reading.layer(name, grid, look)?;
                fill_values(&mut layer, instance, definition)?;
                level.count_cells(name, filled(&layer));
                level.layers.push(layer);
                level.layers.extend(pictures.into_iter().map(|mut layer| {
                    layer.classes.clear();
                    layer.name = format!("{name} tiles");
                    layer
                }));
            }
            "Tiles" | "AutoLayer" => {
                let pictures = self.pictures(instance, definition, grid, &look)?;
                level.count_cells(name, pictures.first().map_or(0, filled));
                level.layers.extend(pictures);
            }
            other => self.reading.warn(format!(
                "layer \"{name}\" is of an unknown type, \"{other}\", and is left out"
            )),
        }
        Ok(())
    }

    /// The tiles of a layer, with one more layer for each depth of a stack.
    fn pictures(
        &mut self,
        instance: &Node,
        definition: &Node,
        grid: Grid,
        look: &Look,
    ) -> Result<Vec<Layer>, String> {
        let name = instance.text("__identifier");
        let uid = (instance.count("__tilesetDefUid").or(instance.count("overrideTilesetUid")))
            .or(definition.count("tilesetDefUid").or(definition.count("autoTilesetDefUid")));
        let tileset = self.definition("tilesets", uid);
        let cell_px = f64::from(grid.cell_px[0]);
        let mut layers: Vec<Layer> = Vec::new();
        let mut losses = [false; 4];
        for node in instance.list("gridTiles").iter().chain(instance.list("autoLayerTiles")) {
            let place = node.pair("px").ok_or("a tile has no \"px\"")?.map(|px| px / cell_px);
            losses[0] |= place.iter().any(|along| along.fract() != 0.0);
            losses[1] |= node.number("a").is_some_and(|alpha| alpha < 1.0);
            let Some(at) = grid.position_of(place.map(|along| along.round() as i64)) else {
                losses[2] = true;
                continue;
            };
            let mut depth = layers.iter().take_while(|layer| layer.cells[at] != 0).count();
            if depth == MAX_STACK {
                (depth, losses[3]) = (MAX_STACK - 1, true);
            } else if depth == layers.len() {
                layers.push(self.reading.layer(name, grid, look.clone())?);
            }
            let number = layers[depth].number_of(self.tile(node, tileset));
            layers[depth].cells[at] = number;
        }
        let warnings = [
            "lie between cells, and are moved to the nearest",
            "are translucent, and are drawn as the rest of the layer is",
            "are outside their level, and are left out",
            &format!("are stacked more than {MAX_STACK} deep, and some of those are left out"),
        ];
        for (_, warning) in losses.into_iter().zip(warnings).filter(|(lost, _)| *lost) {
            self.reading.warn(format!("some tiles of layer \"{name}\" {warning}"));
        }
        Ok(layers)
    }

    fn tile(&self, node: &Node, tileset: Option<(usize, &Node)>) -> Tile {
        let picture = tileset.and_then(|(set, tileset)| {
            Some((set, node.count("t").or_else(|| number_at(tileset, node.pair("src")?))?))
        });
        let flips = node.count("f").unwrap_or_default();
        Tile {
            picture,
            flips: Flips { x: flips & 1 != 0, y: flips & 2 != 0, diagonal: false },
            classes: picture.and_then(|key| self.tags.get(&key)).cloned().unwrap_or_default(),
            ..Tile::default()
        }
    }
}

/// Before LDtk 0.6 a tile gave only its place in the image.
fn number_at(tileset: &Node, source: [f64; 2]) -> Option<u32> {
    let number = |key| tileset.number(key).unwrap_or_default();
    let stride = number("tileGridSize") + number("spacing");
    let [column, row] = source.map(|px| ((px - number("padding")) / stride).floor());
    whole(row * f64::from(super::columns_of(tileset)) + column)
}

fn look_of(instance: &Node, definition: &Node) -> Look {
    let total = instance.has("__pxTotalOffsetX");
    let keys =
        if total { ["__pxTotalOffsetX", "__pxTotalOffsetY"] } else { ["pxOffsetX", "pxOffsetY"] };
    Look {
        visible: instance.flag("visible").unwrap_or(true),
        opacity: instance.number("__opacity").unwrap_or(1.0).clamp(0.0, 1.0),
        offset: instance.point(keys, 0.0),
        // LDtk's 0 moves with the level.
        parallax: definition.point(["parallaxFactorX", "parallaxFactorY"], 0.0).map(|f| 1.0 - f),
    }
}

fn filled(layer: &Layer) -> usize {
    layer.cells.iter().filter(|&&cell| cell != 0).count()
}

fn fill_values(layer: &mut Layer, instance: &Node, definition: &Node) -> Result<(), String> {
    let listed = instance.numbers("intGridCsv");
    if !listed.is_empty() && listed.len() != layer.cells.len() {
        return Err(format!(
            "it holds {} values for its {} cells",
            listed.len(),
            layer.cells.len()
        ));
    }
    // Before LDtk 0.8 only the filled cells were listed, with values from 0.
    let sparse = instance.list("intGrid").iter().filter(|_| listed.is_empty());
    let sparse = sparse.filter_map(|c| Some((c.count("coordId")? as usize, c.number("v")? + 1.0)));
    let mut numbers = HashMap::new();
    for (at, value) in listed.iter().copied().enumerate().chain(sparse) {
        let value = whole(value).ok_or_else(|| format!("{value} is not an IntGrid value"))?;
        if value != 0 && at < layer.cells.len() {
            let number = *numbers.entry(value).or_insert_with(|| {
                let classes = names_of(value, &layer.name, definition);
                layer.number_of(Tile { classes, value: Some(value), ..Tile::default() })
            });
            layer.cells[at] = number;
        }
    }
    Ok(())
}

/// A value's own name and its group's. One with no name goes by `LAYER:VALUE`.
fn names_of(value: u32, layer: &str, definition: &Node) -> Vec<String> {
    let mut values = (1..).zip(definition.list("intGridValues"));
    let own = values.find(|(place, node)| node.count("value").unwrap_or(*place) == value);
    let own = own.map_or(&Node::Null, |(_, node)| node);
    let mut groups = definition.list("intGridValuesGroups").iter();
    let group = groups.find(|group| group.count("uid") == own.count("groupUid"));
    let group = group.map_or("", |group| group.text("identifier"));
    let names = [own.text("identifier"), &format!("{layer}:{value}"), group].map(str::to_owned);
    names.into_iter().filter(|name| !name.is_empty()).collect()
}
