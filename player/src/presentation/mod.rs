//! How a game looks and sounds, as its author writes it in `presentation/*.toml`.

mod color;
mod effects;
mod interface;
mod scenery;
mod sound;
mod sprites;

use std::collections::BTreeMap;

use backtick_sim::{Fx, choice, record};

pub use color::Color;
pub use effects::{Effect, Particles};
pub use interface::{Anchor, Element, ElementKind, Font, MenuSounds, Menus, Page};
pub use scenery::{
    Backdrop, BackdropLayer, MaterialLook, Repeat, Terrain, TerrainRule, TileFrame, TileLook,
    Tileset,
};
pub use sound::{Bus, Cue, Layer, Track};
pub use sprites::{Clip, Rotate, Sprite, SpriteAnchor};

/// What a key that names a file refers to.
pub(crate) const FILES: &str = "files";

record! {
    /// Everything about a game that has no effect on its play.
    pub struct Presentation {
        /// The picture as a whole.
        screen: Screen = Screen::default();
        /// How things are drawn.
        sprites: BTreeMap<String, Sprite> = BTreeMap::new();
        /// Sheets of tiles.
        tilesets: BTreeMap<String, Tileset> = BTreeMap::new();
        /// Tiles that are chosen by their neighbours.
        terrains: BTreeMap<String, Terrain> = BTreeMap::new();
        /// How each material is drawn where a tile has no look of its own.
        materials: BTreeMap<String, MaterialLook> = BTreeMap::new();
        /// What lies behind and before a level.
        backdrops: BTreeMap<String, Backdrop> = BTreeMap::new();
        /// Explosions, sparks, shakes and flashes.
        effects: BTreeMap<String, Effect> = BTreeMap::new();
        /// The effect for each event, as `event` or `event.definition`.
        reactions: BTreeMap<String, String> = BTreeMap::new();
        /// The font of the HUD and the menus.
        font: Option<Font> = None;
        /// What is shown over the game. Any entry replaces the whole built-in HUD.
        hud: BTreeMap<String, Element> = BTreeMap::new();
        /// The screens around the game.
        menus: Menus = Menus::default();
        /// Sound effects.
        sounds: BTreeMap<String, Cue> = BTreeMap::new();
        /// Groups of sounds that share a volume and a cap.
        buses: BTreeMap<String, Bus> = BTreeMap::new();
        /// Music tracks.
        music: BTreeMap<String, Track> = BTreeMap::new();
    }

    /// The picture as a whole.
    pub struct Screen {
        /// Behind the backdrop.
        background: Color = Color::rgb(0x10, 0x12, 0x1c);
        /// How the picture grows with the window.
        scaling: Scaling = Scaling::Fit;
        /// Scales all screen shake.
        shake: Fx = Fx::ONE, [factor];
        /// The window's icon, a PNG.
        icon: String = String::new(), [refers(FILES)];
    }
}

choice! {
    /// How the picture grows with the window.
    pub enum Scaling {
        /// As large as fits.
        Fit = "fit",
        /// The largest whole multiple that fits.
        Integer = "integer",
    }
}

impl Presentation {
    /// The ids in one of the tables that others refer to, or none if `kind` is not such a table.
    pub fn ids(&self, kind: &str) -> Option<Vec<&str>> {
        fn keys<T>(table: &BTreeMap<String, T>) -> Vec<&str> {
            table.keys().map(String::as_str).collect()
        }
        Some(match kind {
            "sprites" => keys(&self.sprites),
            "tilesets" => keys(&self.tilesets),
            "terrains" => keys(&self.terrains),
            "backdrops" => keys(&self.backdrops),
            "effects" => keys(&self.effects),
            "sounds" => keys(&self.sounds),
            "buses" => [keys(&self.buses), vec!["effects", "ui"]].concat(),
            "music" => keys(&self.music),
            _ => return None,
        })
    }

    pub(crate) fn bus(&self, name: &str) -> Bus {
        self.buses.get(name).cloned().unwrap_or_default()
    }
}
