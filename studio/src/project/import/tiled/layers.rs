//! Flattens Tiled's groups, and reads tile layers and image layers.

use std::collections::HashMap;

use super::tilesets::Numbering;
use super::{Reader, cells, colour, properties};
use crate::project::import::map::{Grid, ImageLayer, Level, Look, Properties, classes_in};
use crate::project::import::node::Node;
use crate::project::import::reading::Reading;

/// A layer that is not a group, with what its groups pass down to it.
#[derive(Clone)]
pub struct Leaf<'a> {
    pub node: &'a Node,
    pub look: Look,
    /// Its own class and name, then those of each group around it.
    pub classes: Vec<String>,
    pub properties: Properties,
}

impl Leaf<'_> {
    pub fn name(&self) -> &str {
        self.node.text("name")
    }

    pub fn kind(&self) -> &str {
        self.node.text("type")
    }
}

/// Every layer, from back to front.
pub fn leaves<'a>(map: &'a Node, reading: &mut Reading) -> Vec<Leaf<'a>> {
    let root = Leaf { node: map, look: Look::default(), classes: vec![], properties: vec![] };
    let mut leaves = Vec::new();
    gather(&root, &mut leaves, reading);
    leaves
}

fn gather<'a>(group: &Leaf<'a>, leaves: &mut Vec<Leaf<'a>>, reading: &mut Reading) {
    for node in group.node.list("layers") {
        let mut properties = properties::read(node);
        let mut classes = vec![node.text("class").to_owned()];
        classes.extend(classes_in(&properties).chain([node.text("name").to_owned()]));
        classes.extend(group.classes.iter().cloned());
        classes.retain(|class| !class.is_empty());
        properties::inherit(&mut properties, group.properties.clone());
        let leaf = Leaf { node, look: look_within(node, &group.look), classes, properties };
        if colour(node.text("tintcolor")).is_some_and(|tint| tint != "#ffffff") {
            reading.warn(format!("layer \"{}\" is drawn without its tint", leaf.name()));
        }
        if !["", "normal"].contains(&node.text("mode")) {
            reading.warn(format!("layer \"{}\" is drawn without its blend mode", leaf.name()));
        }
        if leaf.kind() == "group" {
            gather(&leaf, leaves, reading);
        } else {
            leaves.push(leaf);
        }
    }
}

fn look_within(layer: &Node, outer: &Look) -> Look {
    let offset = layer.point(["offsetx", "offsety"], 0.0);
    let parallax = layer.point(["parallaxx", "parallaxy"], 1.0);
    Look {
        visible: outer.visible && layer.flag("visible").unwrap_or(true),
        opacity: outer.opacity * layer.number("opacity").unwrap_or(1.0).clamp(0.0, 1.0),
        offset: [0, 1].map(|axis| outer.offset[axis] + offset[axis]),
        parallax: [0, 1].map(|axis| outer.parallax[axis] * parallax[axis]),
    }
}

impl Reader<'_> {
    pub(super) fn tile_layer(
        &mut self,
        leaf: &Leaf<'_>,
        numbering: &Numbering,
        level: &mut Level,
    ) -> Result<(), String> {
        let grid = level.grid;
        let mut layer = self.reading.layer(leaf.name(), grid, leaf.look.clone())?;
        (layer.classes, layer.properties) = (leaf.classes.clone(), leaf.properties.clone());
        let pieces = match leaf.node.list("chunks") {
            [] => std::slice::from_ref(leaf.node),
            chunks => chunks,
        };
        let mut numbers = HashMap::new();
        let (mut filled, mut outside) = (0, 0);
        for piece in pieces.iter().filter(|piece| holds_cells(piece)) {
            let columns = piece.count("width").unwrap_or(grid.columns);
            let own = Grid { columns, rows: piece.count("height").unwrap_or(grid.rows), ..grid };
            if own.cell_count() > grid.cell_count() {
                self.reading.reserve(own)?;
            }
            let corner = piece.point(["x", "y"], 0.0);
            let [left, top] = [0, 1].map(|axis| {
                i64::from(
                    (corner[axis] - level.origin[axis] / f64::from(grid.cell_px[axis])) as i32,
                )
            });
            let gids = cells::unpack(leaf.node, piece.get("data"), own.cell_count() as usize)?;
            for (at, &gid) in (0..).zip(&gids).filter(|(_, gid)| Numbering::is_tile(**gid)) {
                filled += 1;
                let cell = [left + at % i64::from(columns), top + at / i64::from(columns)];
                let Some(position) = grid.position_of(cell) else {
                    outside += 1;
                    continue;
                };
                let number = *numbers.entry(gid).or_insert_with(|| {
                    layer.number_of(self.tilesets.tile(numbering, gid, self.reading))
                });
                layer.cells[position] = number;
            }
        }
        if outside > 0 {
            let name = leaf.name();
            self.reading.warn(format!("{outside} tiles of layer \"{name}\" are outside the map"));
        }
        level.count_cells(leaf.name(), filled);
        level.layers.push(layer);
        Ok(())
    }

    pub(super) fn image_layer(&mut self, leaf: &Leaf<'_>, level: &mut Level) {
        let (name, source) = (leaf.name(), leaf.node.text("image"));
        if source.is_empty() {
            self.reading.warn(format!("image layer \"{name}\" names no file, and is left out"));
            return;
        }
        if leaf.node.has("transparentcolor") {
            self.reading.warn(format!("image layer \"{name}\" loses its transparent colour"));
        }
        // Before Tiled 0.15 an image layer was placed by `x` and `y`.
        let place = leaf.node.point(["x", "y"], 0.0);
        let mut look = leaf.look.clone();
        look.offset = [0, 1].map(|axis| look.offset[axis] + place[axis] - level.origin[axis]);
        level.images.push(ImageLayer {
            name: name.to_owned(),
            image: self.reading.beside(self.path, source),
            look,
            repeat: ["repeatx", "repeaty"].map(|key| leaf.node.flag(key).unwrap_or_default()),
            depth: level.layers.len(),
        });
    }
}

/// An empty layer of an infinite map still has a size, but no data.
fn holds_cells(piece: &Node) -> bool {
    match piece.get("data") {
        Node::Null => false,
        Node::Numbers(numbers) => !numbers.is_empty(),
        Node::Text(text) => !text.trim().is_empty(),
        _ => true,
    }
}
