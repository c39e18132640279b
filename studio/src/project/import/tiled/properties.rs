//! Reads Tiled's custom properties.

use crate::project::import::map::{Properties, Property};
use crate::project::import::node::Node;

/// The properties of a map, layer, tile or object.
pub fn read(owner: &Node) -> Properties {
    members(owner.get("properties"))
}

/// The class of anything. The key is `class` in Tiled 1.9, and for objects and tiles `type` otherwise.
pub fn class(owner: &Node) -> &str {
    [owner.text("class"), owner.text("type")]
        .into_iter()
        .find(|c| !c.is_empty())
        .unwrap_or_default()
}

/// Adds those of `inherited` that `own` does not override.
pub fn inherit(own: &mut Properties, inherited: Properties) {
    for (name, value) in inherited {
        if !own.iter().any(|(other, _)| *other == name) {
            own.push((name, value));
        }
    }
}

/// Properties as a list, or as a table by name.
pub fn members(node: &Node) -> Properties {
    match node {
        Node::List(items) => items
            .iter()
            .filter_map(|item| Some((item.text("name").to_owned(), typed(item)?)))
            .collect(),
        // Properties before Tiled 1.2, and the members of a class in JSON.
        other => other
            .entries()
            .iter()
            .filter_map(|(name, value)| Some((name.clone(), untyped(value)?)))
            .collect(),
    }
}

fn typed(property: &Node) -> Option<Property> {
    let value = property.get("value");
    match (property.text("type"), value) {
        ("bool", _) => value.as_flag().map(Property::Bool),
        ("int" | "float", _) => value.as_number().map(Property::Number),
        ("object", _) => {
            let id = property.count("value").filter(|&id| id != 0)?;
            Some(Property::Reference(id.to_string()))
        }
        ("class", _) => Some(Property::Table(members(value))),
        ("list", Node::List(items)) => {
            Some(Property::List(items.iter().filter_map(typed).collect()))
        }
        _ => untyped(value),
    }
}

fn untyped(value: &Node) -> Option<Property> {
    Some(match value {
        Node::Null => return None,
        Node::Bool(flag) => Property::Bool(*flag),
        Node::Number(number) => Property::Number(*number),
        Node::Text(text) => Property::Text(text.clone()),
        Node::Numbers(numbers) => {
            Property::List(numbers.iter().copied().map(Property::Number).collect())
        }
        Node::List(items) => Property::List(items.iter().filter_map(untyped).collect()),
        Node::Table(_) => Property::Table(members(value)),
    })
}
