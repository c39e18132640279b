//! Reads an LDtk project: its worlds, its levels and its tilesets.

mod entities;
mod layers;

use std::collections::HashMap;
use std::path::Path;

use super::ImportError;
use super::map::{Grid, ImageLayer, Level, Look, Map, Tileset};
use super::node::{Node, whole};
use super::reading::{Reading, check_layers, check_size};

/// What the levels of one project are read with.
struct Reader<'a> {
    path: &'a Path,
    project: &'a Node,
    reading: &'a mut Reading,
    /// The enum values that tiles are tagged with, by tileset and tile.
    tags: HashMap<(usize, u32), Vec<String>>,
}

/// Whether a document is LDtk's, be it a project or a single level.
pub fn recognises(document: &Node) -> bool {
    ["jsonVersion", "layerInstances", "__header__"].iter().any(|key| document.has(key))
}

pub fn read(path: &Path, project: &Node, reading: &mut Reading) -> Result<Map, ImportError> {
    let refuse = ImportError::in_file(path);
    if !project.has("defs") {
        let cause = "this is not a whole LDtk project; import the .ldtk file that it belongs to";
        return Err(refuse(cause.to_owned()));
    }
    let mut reader = Reader { path, project, reading, tags: HashMap::new() };
    let definitions = project.get("defs").list("tilesets").iter().enumerate();
    let tilesets = definitions.map(|(set, node)| reader.tileset(set, node)).collect();
    let in_worlds = project.list("worlds").iter().flat_map(|world| world.list("levels"));
    let mut levels = Vec::new();
    for node in project.list("levels").iter().chain(in_worlds) {
        let separate = reader.separate_file(node)?;
        let in_level = |cause| refuse(format!("level \"{}\": {cause}", node.text("identifier")));
        levels.push(reader.level(separate.as_ref().unwrap_or(node)).map_err(in_level)?);
    }
    if levels.is_empty() {
        return Err(refuse("this LDtk project has no levels".to_owned()));
    }
    Ok(Map { levels, tilesets })
}

impl<'a> Reader<'a> {
    /// One of the project's `layers`, `tilesets` or `entities`, and its place in their list.
    fn definition(&self, kind: &str, uid: Option<u32>) -> Option<(usize, &'a Node)> {
        let mut definitions = self.project.get("defs").list(kind).iter().enumerate();
        definitions.find(|(_, node)| uid.is_some() && node.count("uid") == uid)
    }

    fn tileset(&mut self, set: usize, node: &Node) -> Tileset {
        for tag in node.list("enumTags") {
            for tile in tag.numbers("tileIds").iter().copied().filter_map(whole) {
                self.tags.entry((set, tile)).or_default().push(tag.text("enumValueId").to_owned());
            }
        }
        for data in node.list("customData") {
            if let Some(tile) = data.count("tileId") {
                self.tags.entry((set, tile)).or_default().push(data.text("data").trim().to_owned());
            }
        }
        let count = |key| node.count(key).unwrap_or_default();
        let source = Some(node.text("relPath")).filter(|source| !source.is_empty());
        Tileset {
            name: node.text("identifier").to_owned(),
            image: source.map(|source| self.reading.beside(self.path, source)),
            tile_size: [count("tileGridSize"); 2],
            margin: count("padding"),
            spacing: count("spacing"),
            columns: columns_of(node),
            ..Tileset::default()
        }
    }

    fn separate_file(&mut self, level: &Node) -> Result<Option<Node>, ImportError> {
        let source = level.text("externalRelPath");
        if level.has("layerInstances") || source.is_empty() {
            return Ok(None);
        }
        let file = self.reading.beside(self.path, source);
        self.reading.document(&file).map(Some)
    }

    fn level(&mut self, node: &Node) -> Result<Level, String> {
        let instances = node.list("layerInstances");
        let of_type = |kind: &str| instances.iter().rfind(|layer| layer.text("__type") == kind);
        let main = ["IntGrid", "Tiles", "AutoLayer", "Entities"].into_iter().find_map(of_type);
        let own_size = main.and_then(|layer| layer.count("__gridSize"));
        let cell = own_size.or(self.project.count("defaultGridSize")).unwrap_or(16).max(1);
        let name = node.text("identifier");
        let background = [node.text("__bgColor"), self.project.text("defaultLevelBgColor")];
        let mut level = Level {
            name: Some(name.to_owned()),
            // The `iid` came with LDtk 1.0, and the `uid` has always been there.
            key: node.count("uid").map_or_else(|| name.to_owned(), |uid| uid.to_string()),
            grid: Grid {
                columns: node.required("pxWid", "it")?.div_ceil(cell),
                rows: node.required("pxHei", "it")?.div_ceil(cell),
                cell_px: [cell; 2],
            },
            background: background.iter().find(|c| !c.is_empty()).map(|c| c.to_lowercase()),
            properties: entities::fields(node, f64::from(cell), [0.0; 2]),
            ..Level::default()
        };
        check_size(level.grid)?;
        check_layers(instances.len())?;
        level.images.extend(self.background_image(node));
        for instance in instances.iter().rev() {
            self.layer(instance, &mut level)
                .map_err(|cause| format!("layer \"{}\": {cause}", instance.text("__identifier")))?;
        }
        Ok(level)
    }

    fn background_image(&mut self, level: &Node) -> Option<ImageLayer> {
        let source = Some(level.text("bgRelPath")).filter(|source| !source.is_empty())?;
        let place = level.get("__bgPos");
        if place.pair("scale").is_some_and(|scale| scale != [1.0; 2]) {
            self.reading.warn(format!("the background \"{source}\" is drawn at its own size"));
        }
        let [corner, crop] =
            ["topLeftPx", "cropRect"].map(|key| place.pair(key).unwrap_or_default());
        Some(ImageLayer {
            name: "background".to_owned(),
            image: self.reading.beside(self.path, source),
            look: Look { offset: [corner[0] - crop[0], corner[1] - crop[1]], ..Look::default() },
            repeat: [level.text("bgPos") == "Repeat"; 2],
            depth: 0,
        })
    }
}

fn columns_of(tileset: &Node) -> u32 {
    let count = |key| tileset.count(key).unwrap_or_default();
    let inner = count("pxWid").saturating_sub(count("padding").saturating_mul(2));
    let stride = count("tileGridSize").saturating_add(count("spacing")).max(1);
    tileset.count("__cWid").unwrap_or(inner.div_ceil(stride))
}
