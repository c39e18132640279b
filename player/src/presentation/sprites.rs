//! Sprite sheets, and the clips that show each state.

use std::collections::BTreeMap;

use backtick_sim::{Fx, Vec2, choice, record};

use super::FILES;

record! {
    /// How one thing is drawn, facing right.
    pub struct Sprite {
        /// A PNG.
        image: String = String::new(), [refers(FILES)];
        /// Aseprite's JSON export, which gives the frames, the clips and the image.
        aseprite: String = String::new(), [refers(FILES)];
        /// The size of a frame in the image's grid; the whole image if left out.
        frame: Option<Vec2> = None, [unit("px"), range(1, 16_384)];
        /// Before the first frame.
        margin: u32 = 0, [pixels];
        /// Between frames.
        spacing: u32 = 0, [pixels];
        /// The point of the frame that sits on the same point of the collider.
        anchor: SpriteAnchor = SpriteAnchor::Center;
        /// Moves the picture from there.
        offset: Vec2 = Vec2::ZERO, [place];
        /// A second sprite, drawn on top in the same state, which kicks back with recoil.
        overlay: String = String::new(), [refers("sprites")];
        /// Animations, named after the states that they show.
        clips: BTreeMap<String, Clip> = BTreeMap::new();
        /// The clip for each state, where the names differ.
        states: BTreeMap<String, String> = BTreeMap::new();
        /// What the picture turns with.
        rotate: Rotate = Rotate::None;
        /// Whether it is flipped to face left.
        mirror: bool = true;
        /// Whether the frame is repeated over the collider.
        tiled: bool = false;
        /// An effect that is left behind as it moves.
        trail: String = String::new(), [refers("effects")];
    }

    /// An animation.
    pub struct Clip {
        /// Counted from 0, along rows.
        frames: Vec<u32> = Vec::new(), [required];
        /// Frames a second.
        fps: Fx = Fx::from_int(10), [range(0, 1000)];
        /// Whether it starts again, or stays on its last frame.
        repeat: bool = true;
    }
}

choice! {
    /// Where a frame meets the collider.
    pub enum SpriteAnchor {
        /// Centre on centre.
        Center = "center",
        /// Feet on the ground.
        Bottom = "bottom",
    }

    /// What a sprite turns with.
    pub enum Rotate {
        /// It stays upright.
        None = "none",
        /// It points where it goes.
        Velocity = "velocity",
        /// It points where it aims.
        Aim = "aim",
    }
}
