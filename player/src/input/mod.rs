//! Turns keys, the mouse and gamepads into the actions of a tick.

mod bindings;
mod device;
mod gamepads;

use std::collections::BTreeMap;

use backtick_sim::state::Player;
use backtick_sim::{Action, Axis, Batch, Button, Fx, Held, State};
use eframe::egui::{Context, Event, Pos2, Vec2, vec2};
pub use gilrs::Button as PadButton;

pub use bindings::{Bindings, Control, Scheme, Switch};
use device::Device;
use gamepads::Gamepads;
pub use gamepads::PadEvent;

use crate::view::point;

/// Players at one machine.
const SEATS: u8 = 4;
/// A stick's tilt is rounded to this many steps, so that a trembling thumb adds little to a recording.
const TILT_STEPS: f32 = 16.0;
const AIM_STEPS: f32 = 128.0;
/// A stick pushed this far counts as a press in a menu.
const FLICK: f32 = 0.6;

const BUTTONS: [(Control, Button); 5] = [
    (Control::Jump, Button::Jump),
    (Control::Fire, Button::Fire),
    (Control::Melee, Button::Melee),
    (Control::Sprint, Button::Sprint),
    (Control::Reload, Button::Reload),
];
const WEAPONS: [Control; 4] =
    [Control::Weapon1, Control::Weapon2, Control::Weapon3, Control::Weapon4];

pub struct Controls {
    bindings: Bindings,
    gamepads: Gamepads,
    /// With the mouse.
    keyboard: Device,
    /// By their numbers, each with the player that it plays once it has been used.
    pads: BTreeMap<usize, (Option<u8>, Device)>,
    /// Players who are to join (true) or leave on the next tick.
    arrivals: BTreeMap<u8, bool>,
    presses: Vec<(Switch, bool)>,
    pointer: Option<Pos2>,
    aims_with_mouse: bool,
    now: f64,
}

impl Controls {
    pub fn new(bindings: Bindings) -> Self {
        Self {
            bindings,
            gamepads: Gamepads::Unopened,
            keyboard: Device::default(),
            pads: BTreeMap::new(),
            arrivals: BTreeMap::new(),
            presses: Vec::new(),
            pointer: None,
            aims_with_mouse: false,
            now: 0.0,
        }
    }

    /// Leaves the system's gamepads alone. [`Self::pad_event`] can stand in for them.
    pub fn without_gamepads(self) -> Self {
        Self { gamepads: Gamepads::Unavailable, ..self }
    }

    pub(crate) fn set_bindings(&mut self, bindings: Bindings) {
        self.bindings = bindings;
    }

    /// Reads a frame's input. Unless `listening`, every key counts as released.
    /// `pointer` is where the mouse is in the world; with none, its buttons are not the game's.
    pub fn gather(&mut self, ctx: &Context, listening: bool, pointer: Option<Pos2>) {
        self.presses.clear();
        self.pointer = pointer.or(self.pointer);
        ctx.input(|input| {
            self.now = input.time;
            input.events.iter().for_each(|event| self.window_event(event, pointer.is_some()));
        });
        while let Some((pad, event)) = self.gamepads.next() {
            self.pad_event(pad, event);
        }
        let now = self.now;
        self.devices().for_each(|device| device.forget_old_taps(now));
        if !listening {
            self.keyboard = Device::default();
            self.presses.clear();
            self.arrivals.clear();
            self.forget_taps();
        }
    }

    fn window_event(&mut self, event: &Event, has_pointer: bool) {
        let (switch, pressed, is_repeat) = match *event {
            // A shortcut is not a move, unless the modifier is itself one of the game's keys.
            Event::Key { pressed: true, modifiers, .. }
                if modifiers.command && !self.binds_control_key() =>
            {
                return;
            }
            Event::Key { key, physical_key, pressed, repeat, .. } => {
                (Switch::Key(physical_key.unwrap_or(key)), pressed, repeat)
            }
            Event::PointerButton { button, pressed, .. } => {
                (Switch::Mouse(button), pressed && has_pointer, false)
            }
            Event::WindowFocused(false) => return self.keyboard = Device::default(),
            _ => return,
        };
        self.keyboard.set(switch, pressed, self.now);
        if pressed {
            self.presses.push((switch, is_repeat));
            if self.bindings.switches(Scheme::Keyboard, Control::Fire).contains(&switch) {
                self.aims_with_mouse = matches!(switch, Switch::Mouse(_));
            }
        }
    }

    fn binds_control_key(&self) -> bool {
        use eframe::egui::Key::{ControlLeft, ControlRight};
        let keys = [Scheme::Keyboard, Scheme::SecondKeyboard].into_iter();
        let mut bound = keys
            .flat_map(|scheme| {
                Control::ALL.map(|(control, _)| self.bindings.switches(scheme, control))
            })
            .flatten();
        bound.any(|switch| matches!(switch, Switch::Key(ControlLeft | ControlRight)))
    }

    /// Takes a change on the gamepad with the number `pad`. A pad plays the first player who has none.
    pub fn pad_event(&mut self, pad: usize, event: PadEvent) {
        let free_seat =
            (0..SEATS).find(|seat| self.pads.values().all(|(taken, _)| *taken != Some(*seat)));
        let (seat, device) = self.pads.entry(pad).or_default();
        let pressed = match event {
            PadEvent::Unplugged => return drop(self.pads.remove(&pad)),
            PadEvent::Button(button, pressed) => {
                let switch = Switch::pad(button);
                switch.into_iter().for_each(|switch| device.set(switch, pressed, self.now));
                switch.filter(|_| pressed)
            }
            PadEvent::Stick(side, axis, tilt) => {
                let before = std::mem::replace(&mut device.sticks[side % 2][axis % 2], tilt);
                let ways = [
                    [PadButton::DPadLeft, PadButton::DPadRight],
                    [PadButton::DPadUp, PadButton::DPadDown],
                ];
                (side == 0 && before.abs() < FLICK && tilt.abs() >= FLICK)
                    .then(|| Switch::Pad(ways[axis % 2][usize::from(tilt > 0.0)]))
            }
        };
        let Some(switch) = pressed else { return };
        *seat = seat.or(free_seat);
        self.presses.push((switch, false));
        self.aims_with_mouse &= *seat != Some(0);
    }

    /// The actions that bring the input held in `state` to what is held now. Call it once for each tick.
    pub fn batch(&mut self, state: &State) -> Batch {
        let (mut batch, mut waiting) = (Batch::default(), Vec::new());
        for seat in 0..SEATS {
            let player = state.players.get(seat.into());
            let pad_asks =
                self.pads.values().any(|(taken, pad)| *taken == Some(seat) && pad.has_taps());
            match (player, self.arrivals.remove(&seat)) {
                (Some(_), Some(false)) => batch.push(seat, Action::Leave),
                (None, arrival) if arrival.unwrap_or(pad_asks) => batch.push(seat, Action::Join),
                (Some(player), _) => {
                    let before = state.input.held(seat);
                    before.actions_to(&self.held(player, &before, &mut waiting), seat, &mut batch);
                }
                (None, _) => {}
            }
        }
        self.devices().for_each(|device| device.take_taps(&waiting));
        batch
    }

    /// A button that was let go and pressed again within one tick is released now, and its tap is left `waiting`.
    fn held(&self, player: &Player, before: &Held, waiting: &mut Vec<Switch>) -> Held {
        let keys = [Scheme::Keyboard, Scheme::SecondKeyboard]
            .get(usize::from(player.number))
            .map(|scheme| (*scheme, &self.keyboard));
        let pads = self
            .pads
            .values()
            .filter(|(seat, _)| *seat == Some(player.number))
            .map(|(_, pad)| (Scheme::Gamepad, pad));
        let devices: Vec<_> = keys.into_iter().chain(pads).collect();
        let any = |control: Control, test: fn(&Device, &[Switch]) -> bool| {
            devices
                .iter()
                .any(|(scheme, device)| test(device, self.bindings.switches(*scheme, control)))
        };
        let stick = |side: usize| {
            devices.iter().fold(Vec2::ZERO, |sum, (_, device)| {
                sum + device.stick(side, self.bindings.dead_zone)
            })
        };
        let way = |control: Control| f32::from(any(control, Device::is_pressed));
        let movement =
            vec2(way(Control::Right) - way(Control::Left), way(Control::Down) - way(Control::Up))
                + squared(stick(0));
        let mouse = self.pointer.filter(|_| player.number == 0 && self.aims_with_mouse());
        let aim = mouse.map_or(stick(1), |pointer| pointer - point(player.position));
        let mut held = Held {
            movement: axis(movement, TILT_STEPS),
            aim: axis(aim.normalized(), AIM_STEPS),
            ..Held::default()
        };
        for (control, button) in BUTTONS {
            let is_pressed_again = before.buttons.get(button) && any(control, Device::is_tapped);
            held.buttons.set(button, any(control, Device::is_pressed) && !is_pressed_again);
            if is_pressed_again {
                waiting.extend(
                    devices.iter().flat_map(|(scheme, _)| self.bindings.switches(*scheme, control)),
                );
            }
        }
        let slots = || player.weapons.iter().map(|weapon| weapon.slot);
        let next = || slots().filter(|slot| *slot > player.slot).min().or(slots().min());
        let chosen = (1..)
            .zip(WEAPONS)
            .find(|(_, control)| any(*control, Device::is_pressed))
            .map(|(slot, _)| slot);
        held.slot = chosen
            .or_else(|| next().filter(|_| any(Control::NextWeapon, Device::is_tapped)))
            .unwrap_or(0);
        held
    }

    /// Whether the first player is pressing any of the game's controls.
    pub fn is_active(&self) -> bool {
        let is_pressed = |scheme: Scheme, device: &Device| {
            let is_tilted =
                (0..2).any(|side| device.stick(side, self.bindings.dead_zone) != Vec2::ZERO);
            is_tilted
                || Control::ALL
                    .iter()
                    .any(|(control, _)| device.is_pressed(self.bindings.switches(scheme, *control)))
        };
        is_pressed(Scheme::Keyboard, &self.keyboard)
            || self
                .pads
                .values()
                .any(|(seat, pad)| *seat == Some(0) && is_pressed(Scheme::Gamepad, pad))
    }

    /// Makes a player join or leave on the next tick.
    pub(crate) fn set_joined(&mut self, player: u8, joined: bool) {
        self.arrivals.insert(player, joined);
    }

    pub(crate) fn aims_with_mouse(&self) -> bool {
        self.aims_with_mouse && self.bindings.mouse_aim
    }

    /// What was pressed in this frame, and whether by a key's repeat.
    pub(crate) fn presses(&self) -> &[(Switch, bool)] {
        &self.presses
    }

    pub(crate) fn gamepads_in_use(&self) -> usize {
        self.pads.values().filter(|(seat, _)| seat.is_some()).count()
    }

    /// Keeps a press that a menu has used from the game.
    pub(crate) fn swallow(&mut self, switch: Switch) {
        self.devices().for_each(|device| device.set(switch, false, 0.0));
        self.forget_taps();
    }

    pub(crate) fn forget_taps(&mut self) {
        self.devices().for_each(|device| device.take_taps(&[]));
    }

    fn devices(&mut self) -> impl Iterator<Item = &mut Device> {
        self.pads.values_mut().map(|(_, pad)| pad).chain([&mut self.keyboard])
    }
}

/// Stretches a stick's circle to a square, so that a diagonal runs at full speed as it does on keys.
fn squared(tilt: Vec2) -> Vec2 {
    tilt * tilt.length() / tilt.abs().max_elem().max(f32::EPSILON)
}

fn axis(tilt: Vec2, steps: f32) -> Axis {
    let part = |tilt: f32| Fx::from_f64(f64::from((tilt.clamp(-1.0, 1.0) * steps).round() / steps));
    Axis::new(part(tilt.x), part(tilt.y))
}
