//! A tileset's pictures, and the patterns by which a terrain chooses among them.

use std::collections::BTreeMap;

use eframe::egui::{Rect, Vec2};

use super::{Clip, Grid, Loader, Picture};
use crate::presentation::{Terrain, Tileset};
use crate::view::{rect, vector};

pub(crate) struct Tiles {
    sheet: Option<(Picture, Grid)>,
    separate: BTreeMap<u32, (Picture, Rect)>,
    animations: BTreeMap<u32, Clip>,
    pub offset: Vec2,
    /// The greatest width and height of a tile.
    pub largest: Vec2,
}

impl Tiles {
    pub(super) fn load(loader: &mut Loader<'_, '_>, key: &str, tileset: &Tileset) -> Self {
        let mut cleared = BTreeMap::new();
        let mut clear = |picture: Picture| match tileset.transparent {
            Some(color) => {
                cleared.entry(picture.key).or_insert_with(|| picture.without(color.into())).clone()
            }
            None => picture,
        };
        let sheet = loader.picture(&format!("{key}.image"), &tileset.image).map(&mut clear).map(
            |picture| {
                let mut grid = Grid::new(
                    picture.size(),
                    vector(tileset.tile),
                    tileset.margin,
                    tileset.spacing,
                );
                grid.columns =
                    tileset.columns.filter(|columns| *columns > 0).unwrap_or(grid.columns);
                (picture, grid)
            },
        );
        let (mut separate, mut animations) = (BTreeMap::new(), BTreeMap::new());
        for (number, look) in &tileset.tiles {
            let key = format!("{key}.tiles.{number}");
            let Ok(number) = number.parse::<u32>() else {
                loader.error(&key, format!("expected a tile's number, found \"{number}\""));
                continue;
            };
            if let Some(picture) =
                loader.picture(&format!("{key}.image"), &look.image).map(&mut clear)
            {
                let region = look.region.map_or(picture.bounds(), rect);
                separate.insert(number, (picture, region));
            }
            if !look.frames.is_empty() {
                let steps =
                    look.frames.iter().map(|frame| (frame.tile, frame.seconds.to_f64())).collect();
                animations.insert(number, Clip { steps, repeat: true });
            }
        }
        let largest = separate
            .values()
            .fold(vector(tileset.tile), |size, (_, region)| size.max(region.size()));
        Self { sheet, separate, animations, offset: vector(tileset.offset), largest }
    }

    /// The part of a picture that shows tile `index` after `seconds`.
    pub fn tile(&self, index: u32, seconds: f64) -> Option<(&Picture, Rect)> {
        let index = self.animations.get(&index).map_or(index, |clip| clip.frame(seconds));
        match self.separate.get(&index) {
            Some((picture, region)) => Some((picture, *region)),
            None => {
                self.sheet.as_ref().and_then(|(picture, grid)| Some((picture, grid.region(index)?)))
            }
        }
    }

    pub fn count(&self) -> u32 {
        let separate = self.separate.keys().next_back().map_or(0, |last| last.saturating_add(1));
        self.sheet.as_ref().map_or(0, |(_, grid)| grid.count()).max(separate)
    }

    pub fn columns(&self) -> u32 {
        self.sheet.as_ref().map_or(8, |(_, grid)| grid.columns.max(1))
    }
}

/// Tiles for the arrangements of neighbours that match. Bit `3 × row + column` stands for each cell of the 3 × 3 block.
pub(crate) struct Pattern {
    cares: u16,
    joined: u16,
    pub tiles: Vec<u32>,
}

impl Pattern {
    /// North, east, south and west.
    const SIDES: [u16; 4] = [1 << 1, 1 << 5, 1 << 7, 1 << 3];

    /// A terrain's rules, then its edges, then a last resort that matches anything.
    pub(super) fn load(loader: &mut Loader<'_, '_>, key: &str, terrain: &Terrain) -> Vec<Self> {
        let mut patterns = Vec::new();
        for (index, rule) in terrain.rules.iter().enumerate() {
            let cells: Vec<char> =
                rule.around.chars().filter(|cell| !cell.is_whitespace()).collect();
            if cells.len() != 9 || !cells.iter().all(|cell| "#.?".contains(*cell)) {
                loader.error(
                    &format!("{key}.rules[{index}].around"),
                    "expected nine of #, . and ?, such as \"?.? ### ???\"",
                );
                continue;
            }
            let bits = |wanted: &str| {
                (0..9).filter(|bit| wanted.contains(cells[*bit])).map(|bit| 1 << bit).sum()
            };
            patterns.push(Self { cares: bits("#."), joined: bits("#"), tiles: rule.tiles.clone() });
        }
        for (sum, tile) in terrain.edges.iter().enumerate() {
            let joined =
                (0..4).filter(|side| sum >> side & 1 == 1).map(|side| Self::SIDES[side]).sum();
            patterns.push(Self { cares: Self::SIDES.iter().sum(), joined, tiles: vec![*tile] });
        }
        patterns.push(Self {
            cares: 0,
            joined: 0,
            tiles: vec![terrain.edges.last().copied().unwrap_or(0)],
        });
        patterns
    }

    pub fn matches(&self, joined: u16) -> bool {
        joined & self.cares == self.joined
    }
}
