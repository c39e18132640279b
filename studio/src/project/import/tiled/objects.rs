//! Reads Tiled's objects, with what they inherit from templates and tiles.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::layers::Leaf;
use super::tilesets::Numbering;
use super::{Reader, cells, properties};
use crate::project::import::ImportError;
use crate::project::import::map::{Drawing, Object, Point, Property};
use crate::project::import::node::Node;

#[derive(Default)]
pub struct Templates(HashMap<PathBuf, Rc<Template>>);

#[derive(Default)]
struct Template {
    object: Node,
    /// A template's tile number belongs to its own tileset.
    numbering: Numbering,
}

impl Reader<'_> {
    pub(super) fn object(
        &mut self,
        own: &Node,
        layer: &Leaf<'_>,
        numbering: &Numbering,
    ) -> Result<Object, ImportError> {
        let template = self.template(own.text("template"))?;
        let holder = |key: &str| if own.has(key) { own } else { &template.object };
        let numbering = if own.has("gid") { numbering } else { &template.numbering };
        let gid = holder("gid").number("gid").and_then(cells::tile_number);
        let tile = gid.filter(|&gid| Numbering::is_tile(gid));
        let tile = tile.map(|gid| self.tilesets.tile(numbering, gid, self.reading));
        let picture = tile.as_ref().and_then(|tile| tile.picture);
        let details = self.tilesets.details(picture);

        let classes = [properties::class(own), properties::class(&template.object), &details.class];
        let class = classes.into_iter().find(|class| !class.is_empty()).unwrap_or_default();
        let mut properties = properties::read(own);
        properties::inherit(&mut properties, properties::read(&template.object));
        properties::inherit(&mut properties, details.properties.clone());
        if let Some(text) = text_of(holder("text").get("text")) {
            properties::inherit(&mut properties, vec![("text".to_owned(), Property::Text(text))]);
        }

        let written = ["width", "height"].map(|key| holder(key).number(key).unwrap_or_default());
        let size = if written == [0.0; 2] { details.size.unwrap_or_default() } else { written };
        let (anchor, nudge) =
            if tile.is_some() { self.tilesets.placement(picture) } else { Default::default() };
        let [left, top] = [0, 1].map(|axis| nudge[axis] - anchor[axis] * size[axis]);
        let place = own.point(["x", "y"], 0.0);
        let origin = [0, 1].map(|axis| place[axis] + layer.look.offset[axis]);
        let degrees = holder("rotation").number("rotation").unwrap_or_default();
        let in_level = |point| turn(point, degrees, origin);

        let shape = if own.has("polygon") || own.has("polyline") { own } else { &template.object };
        let outline = shape.list("polygon").iter().chain(shape.list("polyline"));
        let points: Vec<Point> = outline.map(|at| in_level(at.point(["x", "y"], 0.0))).collect();
        let (right, bottom) = (left + size[0], top + size[1]);
        let corners = [[left, top], [right, top], [left, bottom], [right, bottom]].map(in_level);
        let (position, bounds) = bounds_of(if points.is_empty() { &corners } else { &points });
        let turned = degrees.rem_euclid(90.0) != 0.0 && points.is_empty();
        if size != [0.0; 2] && (turned || holder("ellipse").flag("ellipse") == Some(true)) {
            let layer = layer.name();
            self.reading.warn(format!(
                "ellipses and turned objects in layer \"{layer}\" become the upright box around them"
            ));
        }
        let is_drawn = picture.is_some() && holder("visible").flag("visible") != Some(false);
        let is_distorted = details.size != Some(size) || degrees.rem_euclid(360.0) != 0.0;
        Ok(Object {
            key: own.count("id").map(|id| id.to_string()).unwrap_or_default(),
            name: holder("name").text("name").to_owned(),
            class: class.to_owned(),
            layer_classes: layer.classes.clone(),
            position,
            size: bounds,
            points,
            closed: shape.has("polygon"),
            tile,
            drawing: is_drawn.then_some(Drawing { nudge, is_distorted }),
            properties,
        })
    }

    fn template(&mut self, source: &str) -> Result<Rc<Template>, ImportError> {
        if source.is_empty() {
            return Ok(Rc::default());
        }
        let file = self.reading.beside(self.path, source);
        if let Some(known) = self.templates.0.get(&file) {
            return Ok(Rc::clone(known));
        }
        let template = Rc::new(self.read_template(&file)?);
        self.templates.0.insert(file, Rc::clone(&template));
        Ok(template)
    }

    fn read_template(&mut self, file: &Path) -> Result<Template, ImportError> {
        let node = match self.reading.document(file) {
            Err(ImportError::Load(error)) => {
                self.reading
                    .warn(format!("{error}; its objects lack what this template gave them"));
                return Ok(Template::default());
            }
            other => other?,
        };
        let tileset = node.has("tileset").then(|| node.get("tileset").clone());
        let numbering = self.tilesets.read_list(file, tileset.as_slice(), self.reading)?;
        Ok(Template { object: node.get("object").clone(), numbering })
    }
}

fn text_of(node: &Node) -> Option<String> {
    Some(node.text("text").to_owned()).filter(|text| !text.is_empty())
}

/// Turns a point clockwise about zero, and then moves it by `origin`.
fn turn([x, y]: Point, degrees: f64, origin: Point) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [origin[0] + x * cos - y * sin, origin[1] + x * sin + y * cos]
}

/// The top left corner and the size of the box around some points.
fn bounds_of(points: &[Point]) -> (Point, Point) {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    let first = [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min));
    (first, [0, 1].map(|axis| along(axis).fold(f64::MIN, f64::max) - first[axis]))
}
