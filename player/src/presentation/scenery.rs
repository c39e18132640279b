//! Tilesets, terrains and backdrops.

use std::collections::BTreeMap;

use backtick_sim::{Fx, Rect, Vec2, choice, record};

use super::{Color, FILES};

record! {
    /// A sheet of tiles, counted from 0 along rows.
    pub struct Tileset {
        /// A PNG.
        image: String = String::new(), [refers(FILES)];
        /// The size of one tile.
        tile: Vec2 = Vec2::from_ints(16, 16), [unit("px"), range(1, 16_384)];
        /// Before the first tile.
        margin: u32 = 0, [pixels];
        /// Between tiles.
        spacing: u32 = 0, [pixels];
        /// Tiles in a row; as many as fit if left out.
        columns: Option<u32> = None;
        /// Moves every tile as it is drawn.
        offset: Vec2 = Vec2::ZERO, [place];
        /// A colour of the image that is not drawn.
        transparent: Option<Color> = None;
        /// Tiles that are animated or have their own image, by number.
        tiles: BTreeMap<String, TileLook> = BTreeMap::new();
    }

    /// A tile that is not simply a cell of the sheet.
    pub struct TileLook {
        /// Its own PNG.
        image: String = String::new(), [refers(FILES)];
        /// The part of that image.
        region: Option<Rect> = None;
        /// Its animation.
        frames: Vec<TileFrame> = Vec::new();
    }

    /// One step of an animated tile.
    pub struct TileFrame {
        /// The tile that is shown.
        tile: u32 = 0, [required];
        /// For how long.
        seconds: Fx = Fx::ratio(1, 10), [seconds];
    }

    /// Ground that chooses its tiles from its neighbours.
    pub struct Terrain {
        /// Where its tiles are.
        tileset: String = String::new(), [refers("tilesets"), required];
        /// What the editor paints with it.
        material: String = "solid".to_owned();
        /// The tile for each sum of the joined sides: north 1, east 2, south 4, west 8.
        edges: Vec<u32> = Vec::new(), [most(16)];
        /// Tried in order, before `edges`.
        rules: Vec<TerrainRule> = Vec::new(), [most(256)];
        /// Other terrains or materials that count as this one.
        joins: Vec<String> = Vec::new();
    }

    /// Tiles for one arrangement of neighbours.
    pub struct TerrainRule {
        /// The 3 × 3 block by rows: `#` the same terrain, `.` anything else, `?` either.
        around: String = String::new(), [required];
        /// Picked among by position.
        tiles: Vec<u32> = Vec::new(), [required];
    }

    /// How a material is drawn.
    pub struct MaterialLook {
        /// As a tile of this set.
        tileset: String = String::new(), [refers("tilesets")];
        /// That tile's number.
        index: u32 = 0;
        /// As this terrain.
        terrain: String = String::new(), [refers("terrains")];
        /// In this colour.
        color: Option<Color> = None;
    }

    /// What lies behind and before a level.
    pub struct Backdrop {
        /// The sky.
        color: Option<Color> = None;
        /// From back to front.
        layers: Vec<BackdropLayer> = Vec::new(), [most(256)];
    }

    /// One image of a backdrop.
    pub struct BackdropLayer {
        /// A PNG.
        image: String = String::new(), [refers(FILES), required];
        /// How it follows the camera: 0 is fixed to the screen, 1 to the level.
        parallax: Vec2 = Vec2::ZERO, [range(-100, 100)];
        /// Where its top left corner is while the camera is at the level's.
        offset: Vec2 = Vec2::ZERO, [place];
        /// How it moves by itself.
        drift: Vec2 = Vec2::ZERO, [velocity];
        /// The directions in which it is repeated.
        repeat: Repeat = Repeat::X;
        /// Whether it is drawn over the level.
        front: bool = false;
        /// From invisible to solid.
        opacity: Fx = Fx::ONE, [range(0, 1)];
    }
}

choice! {
    /// The directions in which an image is repeated.
    pub enum Repeat {
        /// Sideways.
        X = "x",
        /// Up and down.
        Y = "y",
        /// In every direction.
        Both = "both",
        /// It is drawn once.
        None = "none",
    }
}
