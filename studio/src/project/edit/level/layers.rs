//! Changes to a level's layers and size.

use backtick_sim::definitions::{Layer, Material};
use backtick_sim::{Value, Vec2};

use super::easel::BLANK;
use super::{Block, Cell, Easel, LevelFile, Stamp, written};
use crate::project::edit::{Change, EditError, Step, lookup, put, take, unused_id};

const MAX_TILES: i64 = 1 << 24;
const MAX_SIDE_PX: i64 = 262_144;

/// Whether a level may have this size, in tiles.
pub fn check_size(size: Cell, tile_size: u32) -> Result<(), EditError> {
    let (width, height) = (i64::from(size.x), i64::from(size.y));
    let why = if width < 1 || height < 1 || !(1..=512).contains(&tile_size) {
        "a level needs at least one tile, of 1 to 512 px".to_owned()
    } else if width * height > MAX_TILES {
        format!("{width} × {height} is more than the {MAX_TILES} tiles that a level may have")
    } else if width.max(height) * i64::from(tile_size) > MAX_SIDE_PX {
        format!("a level may be {MAX_SIDE_PX} px long at most")
    } else {
        return Ok(());
    };
    Err(EditError::Refused(why))
}

/// A new level: a floor, and a start above it.
pub fn blank_level(size: Cell, tile_size: u32) -> Value {
    let mut layer = empty_layer("ground", size);
    let floor = Block::between(Cell::new(0, size.y - 2), size);
    Easel::new(&mut layer, size).rectangle(&Stamp::of_material(Material::Solid), floor);
    let side = tile_size as i32;
    let start = Vec2::from_ints(size.x.min(6) * side / 2, floor.corner.y * side - 24);
    Value::table([
        ("width", Value::Int(size.x.into())),
        ("height", Value::Int(size.y.into())),
        ("tile_size", Value::Int(tile_size.into())),
        ("start", written(&start)),
        ("layers", Value::List(vec![layer_value(&layer)])),
    ])
}

fn empty_layer(id: &str, size: Cell) -> Layer {
    let mut layer = Layer::default();
    layer.id = id.to_owned();
    layer.rows.0 = vec![BLANK.to_string().repeat(size.x as usize); size.y as usize];
    layer
}

fn layer_value(layer: &Layer) -> Value {
    Value::table([("id", written(&layer.id)), ("rows", rows_like(None, &layer.rows))])
}

/// Rows in the form that `old` has them. A line that reads the same stays as it was typed.
fn rows_like(old: Option<&Value>, rows: &[String]) -> Value {
    if let Some(Value::List(_)) = old {
        return Value::List(rows.iter().cloned().map(Value::Text).collect());
    }
    let old = old.and_then(Value::as_str).unwrap_or("\n");
    let mut typed = old.lines();
    let mut text = String::new();
    for row in rows {
        text += typed.next().filter(|line| line.trim_end() == row).unwrap_or(row);
        text.push('\n');
    }
    if !old.ends_with('\n') && rows.last().is_some_and(|last| !last.is_empty()) {
        text.pop();
    }
    Value::Text(text)
}

fn key(layer: usize, key: &str) -> Vec<Step> {
    vec!["layers".into(), layer.into(), key.into()]
}

impl LevelFile {
    /// The change that writes down what has been painted on `self.level`'s `layers`.
    pub fn painted(&self, layers: impl IntoIterator<Item = usize>) -> Change {
        let mut value = self.value.clone();
        for index in layers {
            let Some(layer) = self.level.layers.get(index) else { continue };
            let path = key(index, "rows");
            put(&mut value, &path, rows_like(lookup(&self.value, &path), &layer.rows));
            for (glyph, tile) in &layer.legend {
                let path = [key(index, "legend"), vec![glyph.as_str().into()]].concat();
                if lookup(&value, &path).is_none() {
                    put(&mut value, &path, written(tile));
                }
            }
        }
        self.rewritten(value)
    }

    /// Adds an empty layer at `index`, or a copy of the layer `like`.
    pub fn with_layer(&self, index: usize, like: Option<usize>) -> Change {
        let mut layers = self.value.get("layers").map(Value::items).unwrap_or_default().to_vec();
        let stem =
            like.and_then(|like| self.level.layers.get(like)).map_or("layer", |like| &like.id);
        let id = unused_id(stem, &|id| self.level.layers.iter().any(|layer| layer.id == id));
        let copy = like.and_then(|like| layers.get(like)).cloned();
        let mut layer = copy.unwrap_or_else(|| layer_value(&empty_layer(&id, self.size)));
        put(&mut layer, &["id".into()], Value::Text(id));
        layers.insert(index.min(layers.len()), layer);
        Change::Set {
            file: self.file.clone(),
            path: vec!["layers".into()],
            value: Value::List(layers),
        }
    }

    /// Removes a layer. The level keeps its size, even if that layer gave it.
    pub fn without_layer(&self, index: usize) -> Change {
        let mut value = self.value.clone();
        take(&mut value, &["layers".into(), index.into()]);
        let (width, height) = super::read_level(&value).size_in_tiles();
        if Cell::new(width as i32, height as i32) != self.size {
            put_size(&mut value, self.size);
        }
        self.rewritten(value)
    }

    /// Gives the level a new size. Its tiles and markers move by `shift`; tiles that fall outside are lost.
    pub fn resized(&self, size: Cell, shift: Cell) -> Result<Change, EditError> {
        check_size(size, self.level.tile_size)?;
        let mut arrangement = self.arrange();
        arrangement.move_all(self.area(Block { corner: shift, size }).min);
        let mut value = arrangement.into_value();
        put_size(&mut value, size);
        for (index, layer) in self.level.layers.iter().enumerate() {
            let row = |y: i32| {
                let old = usize::try_from(y - shift.y).ok().and_then(|y| layer.rows.get(y));
                let old = old.map_or("", String::as_str).chars().skip((-shift.x).max(0) as usize);
                let blanks = || std::iter::repeat(BLANK);
                blanks()
                    .take(shift.x.max(0) as usize)
                    .chain(old)
                    .chain(blanks())
                    .take(size.x as usize)
                    .collect()
            };
            let (rows, path): (Vec<String>, _) =
                ((0..size.y).map(row).collect(), key(index, "rows"));
            put(&mut value, &path, rows_like(lookup(&self.value, &path), &rows));
        }
        Ok(self.rewritten(value))
    }
}

fn put_size(level: &mut Value, size: Cell) {
    put(level, &["width".into()], Value::Int(size.x.into()));
    put(level, &["height".into()], Value::Int(size.y.into()));
}
