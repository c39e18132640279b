//! Turns a level of a map into the keys, layers and markers of one of ours.

mod art;
mod cells;
mod known;
mod layers;
mod markers;
mod scenery;
mod settings;
mod sheet;

use backtick_sim::definitions::Level;
use backtick_sim::schema::{Detail, Field, Key, Shape};
use backtick_sim::{Fx, Value};

pub use art::{Art, check_png};
pub use known::{Known, PLACED};

use super::map;
use super::merge::{Converted, Kept, set};
use super::reading::Reading;
use cells::Materials;
use settings::Settings;

/// The keys of a level that the map's own properties can't set.
const STRUCTURE: [&str; 6] = ["width", "height", "tile_size", "start", "import", "backdrop"];

pub fn level(
    level: &map::Level,
    kept: &Kept,
    known: &mut Known<'_>,
    art: &mut Art<'_>,
    reading: &mut Reading,
) -> Result<Converted, String> {
    let mut materials = Materials::for_level(level, reading)?;
    let mut new = Converted::default();
    let grid = materials.grid;
    for (key, size) in
        [("width", grid.columns), ("height", grid.rows), ("tile_size", grid.cell_px[0])]
    {
        set(&mut new.keys, key, Value::Int(size.into()));
    }
    if let Some(backdrop) = art.backdrop(level, reading) {
        set(&mut new.keys, "backdrop", Value::Text(backdrop));
    }
    let (layers, from_tiles) = layers::convert(level, kept, &mut materials, known, art, reading)?;
    new.lists.insert("layers", layers);
    let objects: Vec<_> = level.objects.iter().chain(&from_tiles).collect();
    markers::convert(&objects, kept, &materials, known, &mut new, reading)?;

    let mut keys = keys_of::<Level>();
    keys.retain(|key| !STRUCTURE.contains(&key.name) && member_keys(key.name).is_empty());
    let settings = Settings { known, ids: &Default::default(), owner: "the level" };
    for (key, value) in settings.read(&level.properties, &keys, &[], reading) {
        set(&mut new.keys, key, value);
    }
    Ok(new)
}

pub fn keys_of<T: Field>() -> Vec<Key> {
    if let Shape::Record(record) = T::shape() { record().keys } else { Vec::new() }
}

/// The keys of the members of one of a level's lists, or none if it is no list of records.
pub fn member_keys(list: &str) -> Vec<Key> {
    let key = keys_of::<Level>().into_iter().find(|key| key.name == list);
    match key.map(|key| key.shape) {
        Some(Shape::List(member)) => match *member {
            Shape::Record(record) => record().keys,
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// A number to the thousandth, beyond which an editor's digits are noise.
fn number(number: f64) -> Value {
    Fx::from_f64((number * 1000.0).round() / 1000.0).write(Detail::Everything)
}

fn numbers<const N: usize>(numbers: [f64; N]) -> Value {
    Value::List(numbers.map(number).into())
}

fn text(text: &str) -> Value {
    Value::Text(text.to_owned())
}
