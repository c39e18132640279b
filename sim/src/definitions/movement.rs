//! How things move: by their own will, or along a set course.

use super::{fx, ratio};
use crate::{Fx, Vec2, choice, record};

record! {
    /// How an actor answers to its player or behaviour.
    pub struct Movement {
        /// Whether it walks, flies or stays.
        mode: Locomotion = Locomotion::Walk;
        /// Top speed, walking or flying.
        speed: Fx = fx(90), [speed];
        /// Top speed while sprinting, as a multiple of `speed`.
        sprint: Fx = ratio(3, 2), [factor];
        /// Top speed while crouching, as a multiple of `speed`.
        crouch: Fx = ratio(2, 5), [factor];
        /// Speed on a ladder. With 0 it can't climb.
        climb_speed: Fx = fx(60), [speed];
        /// Toward top speed, on the ground or in flight.
        acceleration: Fx = fx(1000), [acceleration];
        /// Toward top speed, in a jump or a fall.
        air_acceleration: Fx = fx(650), [acceleration];
        /// Toward rest, on the ground or in flight.
        friction: Fx = fx(1000), [acceleration];
        /// Toward rest, in a jump or a fall.
        air_friction: Fx = fx(400), [acceleration];
        /// A multiple of the game's gravity.
        gravity: Fx = Fx::ONE, [factor];
        /// The fastest fall.
        max_fall: Fx = fx(300), [speed];
        /// The height of a jump that is held to its top, at any tick rate.
        jump_height: Fx = fx(56), [unit("px"), range(0, 4096)];
        /// How long a held jump keeps its speed. Letting go sooner makes a lower jump.
        jump_hold: Fx = ratio(1, 5), [unit("s"), range(0, 5)];
        /// Gravity near the top of a held jump, as a multiple of the usual.
        apex_gravity: Fx = Fx::HALF, [unit("×"), range(0, 1)];
        /// The vertical speed below which a jump is near its top.
        apex_speed: Fx = fx(40), [unit("px/s"), range(0, 500)];
        /// How long after leaving a ledge a jump still works.
        coyote_time: Fx = ratio(1, 10), [unit("s"), range(0, 5)];
        /// How long before landing a press of jump still counts.
        jump_buffer: Fx = ratio(1, 10), [unit("s"), range(0, 5)];
        /// How far a jump is nudged sideways round a corner overhead.
        corner_correction: Fx = fx(4), [unit("px"), range(0, 64)];
        /// Further jumps before landing.
        air_jumps: u8 = 0;
        /// Speeds and gravity in water, as multiples of the usual. In water, each press of jump is a stroke.
        water: Fx = Fx::HALF, [factor];
        /// How much of a knockback it takes.
        knockback: Fx = Fx::ONE, [factor];
        /// Passes through tiles and platforms.
        ghost: bool = false;
    }

    /// A set course, which takes the place of an enemy's own movement.
    pub struct Motion {
        /// The kind of course.
        kind: Course = Course::Straight;
        /// The starting velocity, for something that faces right.
        velocity: Vec2 = Vec2::ZERO, [velocity];
        /// `sine`: the reach to each side, across the velocity. With no velocity it is up and down.
        amplitude: Fx = fx(24), [pixels];
        /// `sine`: the time of one wave. `spline`: the time from the first point to the last.
        period: Fx = fx(2), [seconds];
        /// `arc`: what bends it.
        acceleration: Vec2 = Vec2::from_ints(0, 120), [unit("px/s²"), range(-100_000, 100_000)];
        /// `spline`: the points it passes, measured from its start, for something that faces right.
        points: Vec<Vec2> = Vec::new(), [place, most(256)];
        /// `spline`: whether it returns to its start and goes round again. If not, it flies on.
        repeat: bool = false;
        /// What the course is measured against.
        space: Space = Space::World;
    }
}

choice! {
    pub enum Locomotion {
        /// Under gravity.
        Walk = "walk",
        /// Freely, in any direction.
        Fly = "fly",
        /// Not at all, unless a script or a motion moves it.
        Fixed = "fixed",
    }

    pub enum Course {
        /// At a steady velocity.
        Straight = "straight",
        /// In waves about a straight line.
        Sine = "sine",
        /// Bent by a steady acceleration.
        Arc = "arc",
        /// Smoothly through points.
        Spline = "spline",
    }

    pub enum Space {
        /// The level.
        World = "world",
        /// The camera, so that it is carried along as the screen scrolls.
        Screen = "screen",
    }
}
