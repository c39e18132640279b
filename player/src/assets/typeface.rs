//! Bitmap fonts: the project's, and the built-in one behind it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use eframe::egui::{Color32, ColorImage, Rect, vec2};

use super::{Grid, Picture};

const ACCENTED: &str = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöøùúûüýÿß×–—‘’“”";
const PLAIN: &str = "AAAAAACEEEEIIIINOOOOOOUUUUYaaaaaaceeeeiiiinoooooouuuuyysx--''\"\"";

static BUILT_IN: LazyLock<Typeface> = LazyLock::new(|| {
    let rows: Vec<&str> = include_str!("font.txt").lines().collect();
    let ink = |dot: char| if dot == '#' { Color32::WHITE } else { Color32::TRANSPARENT };
    let pixels: Vec<_> = rows.iter().flat_map(|row| row.chars().chain([' '])).map(ink).collect();
    let picture = Picture::new(ColorImage::new([pixels.len() / rows.len(), rows.len()], pixels));
    let grid = Grid::new(picture.size(), vec2(6.0, 9.0), 0, 0);
    Typeface::new(picture, grid, "", true)
});

pub(crate) struct Typeface {
    picture: Picture,
    glyphs: BTreeMap<char, (Rect, f32)>,
    pub height: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Glyph<'a> {
    pub picture: &'a Picture,
    pub region: Rect,
    pub advance: f32,
}

impl Typeface {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// With no `characters`, the grid holds ASCII from the space on.
    pub(super) fn new(picture: Picture, grid: Grid, characters: &str, proportional: bool) -> Self {
        let characters =
            if characters.is_empty() { (' '..='~').collect() } else { characters.to_owned() };
        let measure =
            |cell: Rect| if proportional { inked(&picture, cell) } else { (cell, cell.width()) };
        let cells = (0..).map_while(|index| grid.region(index));
        let mut glyphs: BTreeMap<_, _> = characters.chars().zip(cells.map(measure)).collect();
        // Digits share one width, so that a counting score keeps still.
        let widest = glyphs.range('0'..='9').map(|(_, (_, advance))| *advance).fold(0.0, f32::max);
        glyphs.range_mut('0'..='9').for_each(|(_, (_, advance))| *advance = widest);
        Self { picture, glyphs, height: grid.cell.y }
    }

    /// The nearest thing to `character`: itself, in the other case, with no accent, or from the built-in font.
    pub fn glyph(&self, character: char) -> Glyph<'_> {
        let plain = ACCENTED
            .chars()
            .zip(PLAIN.chars())
            .find(|(from, _)| *from == character)
            .map(|(_, to)| to);
        let like = [character, plain.unwrap_or(character)]
            .map(|one| [one, one.to_uppercase().next().unwrap_or(one)]);
        let found = [self, Self::built_in()]
            .into_iter()
            .find_map(|face| like.as_flattened().iter().find_map(|one| face.exactly(*one)))
            .or_else(|| Self::built_in().exactly('?'));
        found.unwrap_or(Glyph { picture: &self.picture, region: Rect::ZERO, advance: 0.0 })
    }

    pub fn width(&self, line: &str) -> f32 {
        line.chars().map(|character| self.glyph(character).advance).sum()
    }

    /// Breaks `text` into lines no wider than `width`, at spaces where it can.
    pub fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for character in paragraph.chars() {
                if !line.is_empty() && self.width(&line) + self.glyph(character).advance > width {
                    let rest = line
                        .rfind([' ', '/', '\\'])
                        .map(|gap| line.split_off(gap + 1))
                        .unwrap_or_default();
                    lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
                }
                line.push(character);
            }
            lines.push(line);
        }
        lines
    }

    fn exactly(&self, character: char) -> Option<Glyph<'_>> {
        self.glyphs.get(&character).map(|&(region, advance)| Glyph {
            picture: &self.picture,
            region,
            advance,
        })
    }
}

/// The columns of `cell` that have ink, and how far the pen moves over them.
fn inked(picture: &Picture, cell: Rect) -> (Rect, f32) {
    let has_ink = |x: &u32| {
        (cell.top() as u32..cell.bottom() as u32)
            .any(|y| picture.pixel(*x as f32, y as f32).a() > 0)
    };
    let columns = || cell.left() as u32..cell.right() as u32;
    match columns().find(has_ink).zip(columns().rfind(has_ink)) {
        Some((first, last)) => {
            let region = Rect::from_x_y_ranges(first as f32..=(last + 1) as f32, cell.y_range());
            (region, region.width() + 1.0)
        }
        None => (cell, (cell.width() / 2.0).ceil()),
    }
}
