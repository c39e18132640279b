//! Effects, each computed afresh from its seed and its age, so that any moment always looks the same.

use eframe::egui::{Color32, Pos2, Rect, Vec2, lerp, vec2};

use super::{Brush, Canvas, vector};
use crate::noise::Noise;
use crate::presentation::{Effect, Particles};

/// How often a shaking screen jumps.
const SHAKES_A_SECOND: f32 = 30.0;

/// An effect under way.
#[derive(Clone, Copy)]
pub(super) struct Burst<'a> {
    pub effect: &'a Effect,
    pub position: Pos2,
    /// Radians, clockwise from the right.
    pub direction: f32,
    pub seed: u64,
    pub age_seconds: f32,
}

impl Burst<'_> {
    pub fn shake(&self) -> Vec2 {
        let left = (1.0 - self.age_seconds / self.effect.shake_seconds.to_f32()).max(0.0);
        let mut noise = Noise::new(self.seed, (self.age_seconds * SHAKES_A_SECOND) as u64);
        vec2(noise.between(-1.0, 1.0), noise.between(-1.0, 1.0)) * self.effect.shake.to_f32() * left
    }

    pub fn flash(&self) -> Option<Color32> {
        let left = 1.0 - self.age_seconds / self.effect.flash_seconds.to_f32();
        self.effect
            .flash
            .filter(|_| left > 0.0)
            .map(|color| Color32::from(color).gamma_multiply(left))
    }
}

impl Canvas<'_> {
    pub(super) fn burst(&mut self, burst: &Burst<'_>) {
        if let Some(sheet) = self.assets.sheet(&burst.effect.sprite) {
            let clip = sheet.clip(&burst.effect.clip.to_lowercase()).unwrap_or(sheet.only_clip());
            let age = f64::from(burst.age_seconds);
            if age < clip.seconds() {
                let heading = Vec2::angled(burst.direction);
                let brush = super::sprite::facing(
                    sheet,
                    burst.position,
                    heading.x < -0.01,
                    heading,
                    heading,
                );
                self.frame(sheet, clip.frame(age), Rect::from_pos(burst.position), brush);
            }
        }
        for (stream, particles) in (0..).zip(&burst.effect.particles) {
            let life = vector(particles.seconds);
            if burst.age_seconds < life.max_elem() {
                (0..particles.count).for_each(|index| {
                    self.particle(burst, particles, stream << 32 | u64::from(index))
                });
            }
        }
    }

    fn particle(&mut self, burst: &Burst<'_>, particles: &Particles, stream: u64) {
        let (mut noise, age) = (Noise::new(burst.seed, stream), burst.age_seconds);
        let mut among = |range: Vec2| noise.between(range.x, range.y);
        let life = among(vector(particles.seconds));
        if age >= life {
            return;
        }
        let degrees = particles.angle.to_f32() + particles.spread.to_f32() * among(vec2(-0.5, 0.5));
        let heading = Vec2::angled(
            degrees.to_radians() + if particles.aimed { burst.direction } else { 0.0 },
        );
        let start =
            Vec2::angled(among(vec2(0.0, std::f32::consts::TAU))) * among(vec2(0.0, 1.0)).sqrt();
        let drag = particles.drag.to_f32();
        let coasted = if drag > 0.0 { (1.0 - (-drag * age).exp()) / drag } else { age };
        let position = burst.position
            + start * particles.radius.to_f32()
            + heading * among(vector(particles.speed)) * coasted
            + vec2(0.0, particles.gravity.to_f32() * age * age / 2.0);
        let share = age / life;
        let color = particles.colors.get((share * particles.colors.len() as f32) as usize);
        let color = color.map_or(Color32::WHITE, |color| (*color).into());
        if let Some(sheet) = self.assets.sheet(&particles.sprite) {
            let frame = sheet.only_clip().frame(sheet.only_clip().seconds() * f64::from(share));
            self.frame(sheet, frame, Rect::from_pos(position), Brush::tinted(color));
        } else {
            let size = vector(particles.size);
            self.fill(
                Rect::from_center_size(position, Vec2::splat(lerp(size.x..=size.y, share).round())),
                color,
            );
        }
    }
}
