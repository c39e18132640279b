//! The motion of the stress scene in rapier2d, with no game rules, events, snapshots or hashes.
//!
//! A walker is a kinematic body moved by the character controller. A bullet is only a ray cast, and
//! each row of solid tiles is one box: both are the cheapest way to do it there.

use backtick_sim::stress::{SIZE, is_solid};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

const TILE_PX: f32 = 16.0;
const TICK_S: f32 = 1.0 / crate::TICK_RATE as f32;
const WALKER_HALF_PX: f32 = 7.0;
const WALK_PX_S: f32 = 60.0;
const GRAVITY_PX_S2: f32 = 900.0;
const MAX_FALL_PX_S: f32 = 300.0;
/// For a jump of 56 px.
const JUMP_PX_S: f32 = 317.0;
const JUMP_EVERY_TICKS: usize = 90;
const BULLET_PX_TICK: f32 = 4.0;
const BULLET_TICKS: u32 = 120;

pub struct Scene {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    walkers: Vec<Walker>,
    bullets: Vec<Bullet>,
    dice: Dice,
    tick: usize,
    turns: u64,
    jumps: u64,
    hits: u64,
}

struct Walker {
    body: RigidBodyHandle,
    velocity: Vector,
    grounded: bool,
}

struct Bullet {
    ray: Ray,
    age_ticks: u32,
}

impl Scene {
    pub fn new(entities: u32) -> Self {
        let (mut world, mut dice) = (PhysicsWorld::new(), Dice(1));
        world.integration_parameters.length_unit = TILE_PX;
        add_tiles(&mut world);
        let walker_count = (entities + 5) / 10;
        let walkers = (0..walker_count).map(|_| Walker::new(&mut world, &mut dice)).collect();
        let bullets = (walker_count..entities).map(|_| Bullet::new(&mut dice)).collect();
        let controller = KinematicCharacterController {
            up: -Vector::Y,
            offset: CharacterLength::Absolute(0.1),
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        };
        // Queries see nothing until the first step.
        world.step();
        Self { world, controller, walkers, bullets, dice, tick: 0, turns: 0, jumps: 0, hits: 0 }
    }

    pub fn entity_count(&self) -> usize {
        self.walkers.len() + self.bullets.len()
    }

    pub fn step(&mut self) {
        self.tick += 1;
        self.walk();
        self.world.step();
        self.fly();
    }

    /// Fails if the scene did not do its work, since its time would then mean nothing.
    pub fn check(&self) -> Result<(), String> {
        let room = Vector::new(SIZE.0 as f32, SIZE.1 as f32) * TILE_PX;
        let mut places = self.walkers.iter().map(|one| self.world.bodies[one.body].translation());
        if !places.all(|at| at.cmpgt(Vector::ZERO).all() && at.cmplt(room).all()) {
            return Err("a walker of rapier2d has left the room".into());
        }
        let Self { turns, jumps, hits, .. } = self;
        if *turns == 0 || *jumps == 0 || *hits == 0 {
            return Err(format!("rapier2d made {turns} turns, {jumps} jumps and {hits} hits"));
        }
        Ok(())
    }

    fn walk(&mut self) {
        let shape = Cuboid::new(Vector::splat(WALKER_HALF_PX));
        for (index, walker) in self.walkers.iter_mut().enumerate() {
            walker.velocity.y = (walker.velocity.y + GRAVITY_PX_S2 * TICK_S).min(MAX_FALL_PX_S);
            if walker.grounded && (self.tick + index).is_multiple_of(JUMP_EVERY_TICKS) {
                walker.velocity.y = -JUMP_PX_S;
                self.jumps += 1;
            }
            let pose = *self.world.bodies[walker.body].position();
            let tiles = self.world.query_pipeline_with_filter(QueryFilter::only_fixed());
            let (wanted, velocity) = (walker.velocity * TICK_S, &mut walker.velocity);
            let moved = self.controller.move_shape(TICK_S, &tiles, &shape, &pose, wanted, |met| {
                let normal = met.hit.normal1;
                if normal.x * velocity.x.signum() < -0.7 {
                    velocity.x = -velocity.x;
                    self.turns += 1;
                } else if normal.y * velocity.y.signum() < -0.7 {
                    velocity.y = 0.0;
                }
            });
            walker.grounded = moved.grounded;
            self.world.bodies[walker.body]
                .set_next_kinematic_translation(pose.translation + moved.translation);
        }
    }

    fn fly(&mut self) {
        let everything = self.world.query_pipeline();
        for bullet in &mut self.bullets {
            let has_hit = everything.cast_ray(&bullet.ray, BULLET_PX_TICK, true).is_some();
            self.hits += u64::from(has_hit);
            bullet.age_ticks += 1;
            bullet.ray.origin = bullet.ray.point_at(BULLET_PX_TICK);
            if has_hit || bullet.age_ticks == BULLET_TICKS {
                *bullet = Bullet::new(&mut self.dice);
            }
        }
    }
}

fn add_tiles(world: &mut PhysicsWorld) {
    for y in 0..SIZE.1 {
        let columns: Vec<_> = (0..SIZE.0).filter(|x| is_solid(*x, y)).collect();
        for run in columns.chunk_by(|left, right| left + 1 == *right) {
            let half = Vector::new(run.len() as f32, 1.0) * TILE_PX / 2.0;
            let corner = Vector::new(run[0] as f32, y as f32) * TILE_PX;
            let tiles = ColliderBuilder::cuboid(half.x, half.y).translation(corner + half);
            world.insert_collider(tiles, None);
        }
    }
}

impl Walker {
    fn new(world: &mut PhysicsWorld, dice: &mut Dice) -> Self {
        let (body, _) = world.insert(
            RigidBodyBuilder::kinematic_position_based().translation(dice.free_place()),
            ColliderBuilder::cuboid(WALKER_HALF_PX, WALKER_HALF_PX),
        );
        let heading = if dice.below(2) == 0 { -1.0 } else { 1.0 };
        Self { body, velocity: Vector::X * heading * WALK_PX_S, grounded: false }
    }
}

impl Bullet {
    fn new(dice: &mut Dice) -> Self {
        let direction = Vector::from_angle((dice.below(360) as f32).to_radians());
        Self { ray: Ray::new(dice.free_place(), direction), age_ticks: 0 }
    }
}

/// A linear congruential generator: the same scene on every run.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    /// The middle of an empty tile.
    fn free_place(&mut self) -> Vector {
        loop {
            let (x, y) = (self.below(SIZE.0), self.below(SIZE.1));
            if !is_solid(x, y) {
                return (Vector::new(x as f32, y as f32) + 0.5) * TILE_PX;
            }
        }
    }
}
