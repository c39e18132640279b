//! Explosions, sparks, shakes and flashes.

use backtick_sim::{Fx, Vec2, record};

use super::Color;

record! {
    /// What is shown when something happens.
    pub struct Effect {
        /// Played once.
        sprite: String = String::new(), [refers("sprites")];
        /// That sprite's clip.
        clip: String = String::new();
        /// How far the screen shakes.
        shake: Fx = Fx::ZERO, [unit("px"), range(0, 64)];
        /// How long the shake takes to die away.
        shake_seconds: Fx = Fx::ratio(3, 10), [unit("s"), range(0, 2)];
        /// Laid over the whole screen.
        flash: Option<Color> = None;
        /// How long the flash takes to fade.
        flash_seconds: Fx = Fx::ratio(1, 10), [unit("s"), range(0, 2)];
        /// Of the line that a hitscan shot draws.
        beam: Color = Color::rgb(0xff, 0xf3, 0xb0);
        /// Bursts of particles.
        particles: Vec<Particles> = Vec::new(), [most(16)];
    }

    /// A burst of particles.
    pub struct Particles {
        /// How many.
        count: u32 = 8, [range(0, 500)];
        /// The shortest and the longest life.
        seconds: Vec2 = Vec2::new(Fx::ratio(3, 10), Fx::ratio(6, 10)), [unit("s"), range(0, 2)];
        /// The lowest and the highest speed.
        speed: Vec2 = Vec2::from_ints(20, 60), [speed];
        /// The middle direction, clockwise from the right.
        angle: Fx = Fx::ZERO, [degrees];
        /// Whether `angle` is measured from the event's direction.
        aimed: bool = false;
        /// The width of the fan.
        spread: Fx = Fx::from_int(360), [unit("°"), range(0, 360)];
        /// Of the area that they start in.
        radius: Fx = Fx::ZERO, [pixels];
        /// Pulls them down, or up if negative.
        gravity: Fx = Fx::ZERO, [unit("px/s²")];
        /// How quickly they slow down.
        drag: Fx = Fx::ZERO, [unit("/s"), range(0, 100)];
        /// At birth and at death.
        size: Vec2 = Vec2::from_ints(2, 1), [unit("px"), range(0, 256)];
        /// In turn over its life; white if left out.
        colors: Vec<Color> = Vec::new();
        /// Played over its life, in place of a square.
        sprite: String = String::new(), [refers("sprites")];
    }
}
