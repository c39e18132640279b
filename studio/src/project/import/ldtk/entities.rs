//! Reads LDtk's entities, and the fields of entities and levels.

use crate::project::import::map::{Grid, Object, Point, Properties, Property, property};
use crate::project::import::node::Node;

/// An entity of the definition `kind`, on a layer that is moved by `offset`.
pub fn read(entity: &Node, kind: &Node, layer: &str, grid: Grid, offset: Point) -> Object {
    // Early versions left the size and the pivot to the definition.
    let size =
        ["width", "height"].map(|key| entity.number(key).or(kind.number(key)).unwrap_or(0.0));
    let pivot = entity.pair("__pivot").unwrap_or(kind.point(["pivotX", "pivotY"], 0.0));
    let place = entity.pair("px").unwrap_or(entity.point(["x", "y"], 0.0));
    let properties = fields(entity, f64::from(grid.cell_px[0]), offset);
    let name = ["id", "name"].into_iter().find_map(|key| match property(&properties, key) {
        Some(Property::Text(name)) => Some(name.clone()),
        _ => None,
    });
    Object {
        key: entity.text("iid").to_owned(),
        class: entity.text("__identifier").to_owned(),
        layer_classes: vec![layer.to_owned()],
        name: name.unwrap_or_default(),
        position: [0, 1].map(|axis| place[axis] + offset[axis] - pivot[axis] * size[axis]),
        size,
        properties,
        ..Object::default()
    }
}

/// The fields that have a value. A point is given in cells, and becomes the middle of its cell.
pub fn fields(owner: &Node, cell_px: f64, offset: Point) -> Properties {
    let field = |field: &Node| {
        Some((field.text("__identifier").to_owned(), value(field.get("__value"), cell_px, offset)?))
    };
    owner.list("fieldInstances").iter().filter_map(field).collect()
}

fn value(node: &Node, cell_px: f64, offset: Point) -> Option<Property> {
    let inner = |node| value(node, cell_px, offset);
    Some(match node {
        Node::Null => return None,
        Node::Numbers(numbers) if numbers.is_empty() => return None,
        Node::Bool(flag) => Property::Bool(*flag),
        Node::Number(number) => Property::Number(*number),
        Node::Text(text) => Property::Text(text.clone()),
        Node::Numbers(numbers) => {
            Property::List(numbers.iter().copied().map(Property::Number).collect())
        }
        Node::List(items) => Property::List(items.iter().filter_map(inner).collect()),
        Node::Table(_) if node.has("entityIid") => {
            Property::Reference(node.text("entityIid").to_owned())
        }
        Node::Table(_) if node.has("cx") => {
            let cell = node.point(["cx", "cy"], 0.0);
            Property::Point([0, 1].map(|axis| (cell[axis] + 0.5) * cell_px + offset[axis]))
        }
        Node::Table(entries) => Property::Table(
            entries.iter().filter_map(|(key, node)| Some((key.clone(), inner(node)?))).collect(),
        ),
    })
}
