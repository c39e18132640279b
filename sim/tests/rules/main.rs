//! The rules of the game, each as a small scene.

mod actions;
mod behaviours;
mod bosses;
mod camera;
mod damage;
mod extremes;
mod levels;
mod lives;
mod outputs;
mod pickups;
mod platforms;
mod projectiles;
mod properties;
mod queries;
mod scene;
mod squads;
mod walking;
mod weapons;
