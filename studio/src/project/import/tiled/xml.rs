//! Reads Tiled's XML into the shape of its JSON, so that one importer serves both.

use roxmltree::{Document, Node as Element, ParsingOptions};

use crate::project::import::node::Node;

/// Deep enough for any real nest of groups and class properties.
const MAX_DEPTH: usize = 64;

type Entries = Vec<(String, Node)>;

/// Reads a map, a tileset or a template. The root's `type` says which it was.
pub fn parse(text: &str) -> Result<Node, String> {
    check_depth(text)?;
    // Early versions of Tiled wrote a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| format!("this is not valid XML: {error}"))?;
    let root = document.root_element();
    let mut entries = vec![entry("type", root.tag_name().name())];
    entries.extend(read_element(root)?);
    Ok(Node::Table(entries))
}

/// The XML parser recurses, so the depth is measured before it runs.
fn check_depth(text: &str) -> Result<(), String> {
    let mut depth = 0usize;
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?'])) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !closes_itself(tag) {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Err(format!("elements are nested more than {MAX_DEPTH} deep"));
        }
    }
    Ok(())
}

fn closes_itself(tag: &str) -> bool {
    let (mut quote, mut previous) = (None, ' ');
    for character in tag.chars() {
        match (quote, character) {
            (None, '>') => return previous == '/',
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
        previous = character;
    }
    false
}

fn entry(key: &str, text: &str) -> (String, Node) {
    (key.to_owned(), Node::Text(text.to_owned()))
}

fn attributes(element: Element<'_, '_>) -> Entries {
    element.attributes().map(|attribute| entry(attribute.name(), attribute.value())).collect()
}

fn children<'a, 'i>(element: Element<'a, 'i>) -> impl Iterator<Item = Element<'a, 'i>> {
    element.children().filter(Element::is_element)
}

fn inner_text(element: Element<'_, '_>) -> String {
    element.children().filter(Element::is_text).filter_map(|child| child.text()).collect()
}

fn read_element(element: Element<'_, '_>) -> Result<Entries, String> {
    let mut entries = attributes(element);
    for child in children(element) {
        let tag = child.tag_name().name();
        let mut set = |key: &str, node| entries.push((key.to_owned(), node));
        match (element.tag_name().name(), tag) {
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                let mut layer = vec![entry("type", if tag == "layer" { "tilelayer" } else { tag })];
                layer.extend(read_element(child)?);
                append(&mut entries, "layers", layer);
            }
            ("map", "tileset") | ("objectgroup", "object") | ("tileset", "tile") => {
                append(&mut entries, &format!("{tag}s"), read_element(child)?);
            }
            (_, "properties") => set(tag, read_properties(child)),
            (_, "point" | "ellipse" | "capsule") => set(tag, Node::Bool(true)),
            (_, "polyline" | "polygon") => set(tag, read_points(child)?),
            (_, "animation") => {
                set(tag, Node::List(children(child).map(attributes).map(Node::Table).collect()));
            }
            (_, "text") => set(tag, Node::Table(vec![entry(tag, &inner_text(child))])),
            (_, "image") => entries.extend(read_image(child)),
            (_, "data") => entries.extend(read_data(child)?),
            _ => set(tag, Node::Table(read_element(child)?)),
        }
    }
    Ok(entries)
}

fn append(entries: &mut Entries, key: &str, item: Entries) {
    match entries.iter_mut().find(|(name, _)| name == key) {
        Some((_, Node::List(items))) => items.push(Node::Table(item)),
        _ => entries.push((key.to_owned(), Node::List(vec![Node::Table(item)]))),
    }
}

fn read_image(image: Element<'_, '_>) -> Entries {
    let renamed = [
        ("source", "image"),
        ("width", "imagewidth"),
        ("height", "imageheight"),
        ("trans", "transparentcolor"),
    ];
    let mut entries: Entries = renamed
        .into_iter()
        .filter_map(|(from, to)| Some(entry(to, image.attribute(from)?)))
        .collect();
    if children(image).any(|child| child.has_tag_name("data")) {
        entries.push(("imagedata".to_owned(), Node::Bool(true)));
    }
    entries
}

fn read_properties(properties: Element<'_, '_>) -> Node {
    let read = |property| {
        let mut entries = attributes(property);
        let value = match children(property).next() {
            Some(members) if members.has_tag_name("properties") => read_properties(members),
            Some(_) => read_properties(property),
            // Text of several lines is the element's content.
            None => Node::Text(inner_text(property)),
        };
        entries.push(("value".to_owned(), value));
        Node::Table(entries)
    };
    Node::List(children(properties).map(read).collect())
}

fn read_points(shape: Element<'_, '_>) -> Result<Node, String> {
    let points = shape.attribute("points").unwrap_or_default().split_whitespace().map(|point| {
        let (x, y) = point.split_once(',').ok_or_else(|| at(shape, point, "a point"))?;
        Ok(Node::Table(vec![entry("x", x), entry("y", y)]))
    });
    points.collect::<Result<_, _>>().map(Node::List)
}

fn read_data(data: Element<'_, '_>) -> Result<Entries, String> {
    let encoding = data.attribute("encoding").unwrap_or_default();
    let mut entries = attributes(data);
    for chunk in children(data).filter(|child| child.has_tag_name("chunk")) {
        let mut fields = attributes(chunk);
        fields.push(("data".to_owned(), read_cells(chunk, encoding)?));
        append(&mut entries, "chunks", fields);
    }
    entries.push(("data".to_owned(), read_cells(data, encoding)?));
    Ok(entries)
}

fn read_cells(holder: Element<'_, '_>, encoding: &str) -> Result<Node, String> {
    let text = inner_text(holder);
    let number = |cell: &str| cell.parse().map_err(|_| at(holder, cell, "a tile number"));
    let cells: Result<Vec<f64>, String> = match encoding {
        "" => children(holder)
            .filter(|child| child.has_tag_name("tile"))
            .map(|tile| number(tile.attribute("gid").unwrap_or("0")))
            .collect(),
        "csv" => text
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|cell| !cell.is_empty())
            .map(number)
            .collect(),
        _ => return Ok(Node::Text(text)),
    };
    cells.map(Node::Numbers)
}

fn at(element: Element<'_, '_>, found: &str, expected: &str) -> String {
    let line = element.document().text_pos_at(element.range().start).row;
    let found: String = found.chars().take(40).collect();
    format!("in the <{}> on line {line}, \"{found}\" is not {expected}", element.tag_name().name())
}
