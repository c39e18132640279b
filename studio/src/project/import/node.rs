//! The tree that JSON and XML maps are both read into. Its getters forgive what has varied between
//! versions of the formats, such as a number written as text.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// The keys under which Tiled and LDtk nest what has a place or a size.
const PARTS: [&str; 12] = [
    "layers",
    "chunks",
    "objects",
    "object",
    "polyline",
    "polygon",
    "tilesets",
    "tileoffset",
    "worlds",
    "levels",
    "layerInstances",
    "entityInstances",
];
/// The keys of those parts that hold a number or a list of numbers, and have a default.
const NUMERIC: [&str; 18] = [
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "gid",
    "firstgid",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "opacity",
    "px",
    "__pivot",
    "__opacity",
    "__pxTotalOffsetX",
    "__pxTotalOffsetY",
    "intGridCsv",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Node {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    /// A list of nothing but numbers, kept compact because layers hold millions.
    Numbers(Vec<f64>),
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
}

impl Node {
    /// The value of a key, or `Null`.
    pub fn get(&self, key: &str) -> &Node {
        self.entries().iter().find(|(name, _)| name == key).map_or(&Node::Null, |(_, node)| node)
    }

    pub fn has(&self, key: &str) -> bool {
        !matches!(self.get(key), Node::Null)
    }

    pub fn entries(&self) -> &[(String, Node)] {
        if let Node::Table(entries) = self { entries } else { &[] }
    }

    pub fn list(&self, key: &str) -> &[Node] {
        if let Node::List(items) = self.get(key) { items } else { &[] }
    }

    pub fn numbers(&self, key: &str) -> &[f64] {
        if let Node::Numbers(numbers) = self.get(key) { numbers } else { &[] }
    }

    /// A list of two numbers.
    pub fn pair(&self, key: &str) -> Option<[f64; 2]> {
        self.numbers(key).first_chunk().copied()
    }

    /// The text of a key, or nothing.
    pub fn text(&self, key: &str) -> &str {
        if let Node::Text(text) = self.get(key) { text } else { "" }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Node::Number(number) => Some(*number),
            Node::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key).as_number()
    }

    /// Two keys that make a position, each with a fallback.
    pub fn point(&self, [x, y]: [&str; 2], fallback: f64) -> [f64; 2] {
        [x, y].map(|key| self.number(key).unwrap_or(fallback))
    }

    /// A whole number that is not negative.
    pub fn count(&self, key: &str) -> Option<u32> {
        self.number(key).and_then(whole)
    }

    /// A count that the format demands.
    pub fn required(&self, key: &str, owner: &str) -> Result<u32, String> {
        self.count(key).ok_or_else(|| match self.get(key) {
            Node::Null => format!("{owner} has no \"{key}\""),
            _ => format!("the \"{key}\" of {owner} must be a whole number, 0 or more"),
        })
    }

    pub fn as_flag(&self) -> Option<bool> {
        match self {
            Node::Bool(flag) => Some(*flag),
            Node::Text(text) if text == "true" || text == "false" => Some(text == "true"),
            other => other.as_number().map(|number| number != 0.0),
        }
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.get(key).as_flag()
    }

    /// Refuses a number such as "8,5", which the getters would take for one that is left out.
    pub fn check_numbers(&self) -> Result<(), String> {
        if let Node::List(items) = self {
            return items.iter().try_for_each(Node::check_numbers);
        }
        let within = |cause| {
            let mut names =
                ["name", "identifier", "__identifier"].map(|key| self.text(key)).into_iter();
            match names.find(|name| !name.is_empty()) {
                Some(name) => format!("in \"{name}\": {cause}"),
                None => cause,
            }
        };
        let check = |(key, value): &(String, Node)| match value {
            _ if PARTS.contains(&key.as_str()) => value.check_numbers(),
            Node::Null | Node::Numbers(_) => Ok(()),
            _ if !NUMERIC.contains(&key.as_str()) || value.as_number().is_some() => Ok(()),
            Node::Text(text) if text.is_empty() => Ok(()),
            Node::Text(text) => Err(format!("\"{key}\" must be a number, and is \"{text:.40}\"")),
            _ => Err(format!("\"{key}\" must hold nothing but numbers")),
        };
        self.entries().iter().try_for_each(check).map_err(within)
    }
}

/// The number as a `u32`, if it is exactly one.
pub fn whole(number: f64) -> Option<u32> {
    (f64::from(number as u32) == number).then_some(number as u32)
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Node, E> {
        Ok(Node::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node, E> {
        Ok(Node::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Node, E> {
        Ok(Node::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node, E> {
        Ok(Node::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Node, A::Error> {
        let (mut numbers, mut items) = (Vec::new(), Vec::new());
        while let Some(node) = sequence.next_element()? {
            match node {
                Node::Number(number) if items.is_empty() => numbers.push(number),
                node => items.extend(numbers.drain(..).map(Node::Number).chain([node])),
            }
        }
        Ok(if items.is_empty() { Node::Numbers(numbers) } else { Node::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = map.next_entry()? {
            entries.push(entry);
        }
        Ok(Node::Table(entries))
    }
}
