//! What is pressed on one keyboard or gamepad, including taps that came and went between two ticks.

use eframe::egui::Vec2;

use super::Switch;

/// A tap that no tick has taken by now was made while the game stood still.
const TAP_SECONDS: f64 = 0.5;

#[derive(Default)]
pub(super) struct Device {
    down: Vec<Switch>,
    /// Presses that no tick has seen yet, with their times.
    taps: Vec<(Switch, f64)>,
    /// Left and right, with y down.
    pub sticks: [Vec2; 2],
}

impl Device {
    pub fn set(&mut self, switch: Switch, pressed: bool, now: f64) {
        let was_down = self.down.contains(&switch);
        self.down.retain(|other| *other != switch);
        if pressed {
            self.down.push(switch);
        }
        if pressed && !was_down && !self.is_tapped(&[switch]) {
            self.taps.push((switch, now));
        }
    }

    pub fn forget_old_taps(&mut self, now: f64) {
        self.taps.retain(|(_, time)| now - time < TAP_SECONDS);
    }

    pub fn has_taps(&self) -> bool {
        !self.taps.is_empty()
    }

    pub fn is_tapped(&self, switches: &[Switch]) -> bool {
        self.taps.iter().any(|(switch, _)| switches.contains(switch))
    }

    pub fn is_pressed(&self, switches: &[Switch]) -> bool {
        self.is_tapped(switches) || self.down.iter().any(|switch| switches.contains(switch))
    }

    /// Ends a tick. Taps of `kept` wait for the next one.
    pub fn take_taps(&mut self, kept: &[Switch]) {
        self.taps.retain(|(switch, _)| kept.contains(switch));
    }

    /// A stick's tilt, growing from nothing at the edge of the dead zone to a length of 1.
    pub fn stick(&self, side: usize, dead_zone: f32) -> Vec2 {
        let (stick, dead_zone) = (self.sticks[side], dead_zone.clamp(0.0, 0.9));
        // Few sticks reach the rim in every direction.
        stick.normalized() * ((stick.length() - dead_zone) / (0.95 - dead_zone)).clamp(0.0, 1.0)
    }
}
