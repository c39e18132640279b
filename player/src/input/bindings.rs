//! Which key or button does what.

use std::collections::BTreeMap;
use std::fmt;

use eframe::egui::{Key, PointerButton};
use serde::{Deserialize, Serialize};

use super::PadButton;

/// Something that a player can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Fire,
    Melee,
    Sprint,
    Reload,
    NextWeapon,
    Weapon1,
    Weapon2,
    Weapon3,
    Weapon4,
}

impl Control {
    /// Every control, with its label.
    pub const ALL: [(Self, &str); 14] = [
        (Self::Left, "Left"),
        (Self::Right, "Right"),
        (Self::Up, "Up"),
        (Self::Down, "Down"),
        (Self::Jump, "Jump"),
        (Self::Fire, "Fire"),
        (Self::Melee, "Melee"),
        (Self::Sprint, "Sprint"),
        (Self::Reload, "Reload"),
        (Self::NextWeapon, "Next weapon"),
        (Self::Weapon1, "Weapon 1"),
        (Self::Weapon2, "Weapon 2"),
        (Self::Weapon3, "Weapon 3"),
        (Self::Weapon4, "Weapon 4"),
    ];
}

/// Something that can be pressed. Keys go by their place on the keyboard, whatever its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Switch {
    Key(Key),
    Mouse(PointerButton),
    Pad(PadButton),
}

const NAMES: [(Switch, &str); 29] = [
    (Switch::Key(Key::ShiftLeft), "Left Shift"),
    (Switch::Key(Key::ShiftRight), "Right Shift"),
    (Switch::Key(Key::ControlLeft), "Left Ctrl"),
    (Switch::Key(Key::ControlRight), "Right Ctrl"),
    (Switch::Key(Key::AltLeft), "Left Alt"),
    (Switch::Key(Key::AltRight), "Right Alt"),
    (Switch::Mouse(PointerButton::Primary), "Mouse 1"),
    (Switch::Mouse(PointerButton::Secondary), "Mouse 2"),
    (Switch::Mouse(PointerButton::Middle), "Mouse 3"),
    (Switch::Mouse(PointerButton::Extra1), "Mouse 4"),
    (Switch::Mouse(PointerButton::Extra2), "Mouse 5"),
    (Switch::Pad(PadButton::South), "Pad A"),
    (Switch::Pad(PadButton::East), "Pad B"),
    (Switch::Pad(PadButton::West), "Pad X"),
    (Switch::Pad(PadButton::North), "Pad Y"),
    (Switch::Pad(PadButton::C), "Pad C"),
    (Switch::Pad(PadButton::Z), "Pad Z"),
    (Switch::Pad(PadButton::LeftTrigger), "LB"),
    (Switch::Pad(PadButton::RightTrigger), "RB"),
    (Switch::Pad(PadButton::LeftTrigger2), "LT"),
    (Switch::Pad(PadButton::RightTrigger2), "RT"),
    (Switch::Pad(PadButton::LeftThumb), "LS"),
    (Switch::Pad(PadButton::RightThumb), "RS"),
    (Switch::Pad(PadButton::Select), "Pad Select"),
    (Switch::Pad(PadButton::Start), "Pad Start"),
    (Switch::Pad(PadButton::DPadLeft), "Pad Left"),
    (Switch::Pad(PadButton::DPadRight), "Pad Right"),
    (Switch::Pad(PadButton::DPadUp), "Pad Up"),
    (Switch::Pad(PadButton::DPadDown), "Pad Down"),
];

impl Switch {
    /// None for a button that has no name, and so could not be saved.
    pub(super) fn pad(button: PadButton) -> Option<Self> {
        NAMES.iter().map(|(switch, _)| *switch).find(|switch| *switch == Self::Pad(button))
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match (NAMES.iter().find(|(switch, _)| switch == self), self) {
            (Some((_, name)), _) => name,
            (None, Self::Key(key)) => key.name(),
            (None, _) => "?",
        })
    }
}

impl From<Switch> for String {
    fn from(switch: Switch) -> Self {
        switch.to_string()
    }
}

impl TryFrom<String> for Switch {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let named = NAMES.iter().find(|(_, name)| *name == text).map(|(switch, _)| *switch);
        named
            .or_else(|| Key::from_name(&text).map(Self::Key))
            .ok_or(format!("no key or button is called \"{text}\""))
    }
}

/// One of the sets of bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scheme {
    Keyboard,
    /// The second player's half of the keyboard.
    SecondKeyboard,
    Gamepad,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    /// What differs from the defaults.
    changed: BTreeMap<Scheme, BTreeMap<Control, Vec<Switch>>>,
    /// The share of a stick's travel that counts as rest.
    pub dead_zone: f32,
    /// Whether a shot fired with a mouse button goes towards the pointer.
    pub mouse_aim: bool,
}

impl Default for Bindings {
    fn default() -> Self {
        Self { changed: BTreeMap::new(), dead_zone: 0.25, mouse_aim: true }
    }
}

impl Bindings {
    pub fn switches(&self, scheme: Scheme, control: Control) -> &[Switch] {
        let changed = self.changed.get(&scheme).and_then(|controls| controls.get(&control));
        changed.map_or(default_switches(scheme, control), Vec::as_slice)
    }

    /// Makes `switch` work `control` and nothing else. The control keeps one other switch at most.
    pub fn bind(&mut self, scheme: Scheme, control: Control, switch: Switch) {
        for other_scheme in [Scheme::Keyboard, Scheme::SecondKeyboard, Scheme::Gamepad] {
            for (other, _) in Control::ALL {
                let old = self.switches(other_scheme, other);
                let mut new: Vec<_> =
                    old.iter().copied().filter(|bound| *bound != switch).collect();
                if (other_scheme, other) == (scheme, control) {
                    new.insert(0, switch);
                    new.truncate(2);
                }
                if new != old {
                    self.changed.entry(other_scheme).or_default().insert(other, new);
                }
            }
        }
    }

    pub fn reset(&mut self, scheme: Scheme) {
        self.changed.remove(&scheme);
    }
}

fn default_switches(scheme: Scheme, control: Control) -> &'static [Switch] {
    use Switch::{Key as K, Mouse, Pad};
    let [keyboard, second, gamepad]: [&'static [Switch]; 3] = match control {
        Control::Left => {
            [&[K(Key::ArrowLeft), K(Key::A)], &[K(Key::J)], &[Pad(PadButton::DPadLeft)]]
        }
        Control::Right => {
            [&[K(Key::ArrowRight), K(Key::D)], &[K(Key::L)], &[Pad(PadButton::DPadRight)]]
        }
        Control::Up => [&[K(Key::ArrowUp), K(Key::W)], &[K(Key::I)], &[Pad(PadButton::DPadUp)]],
        Control::Down => {
            [&[K(Key::ArrowDown), K(Key::S)], &[K(Key::K)], &[Pad(PadButton::DPadDown)]]
        }
        Control::Jump => [&[K(Key::Z), K(Key::Space)], &[K(Key::N)], &[Pad(PadButton::South)]],
        Control::Fire => [
            &[K(Key::X), Mouse(PointerButton::Primary)],
            &[K(Key::M)],
            &[Pad(PadButton::West), Pad(PadButton::RightTrigger2)],
        ],
        Control::Melee => {
            [&[K(Key::C), Mouse(PointerButton::Secondary)], &[K(Key::B)], &[Pad(PadButton::East)]]
        }
        Control::Sprint => [&[K(Key::ShiftLeft)], &[K(Key::H)], &[Pad(PadButton::LeftTrigger2)]],
        Control::Reload => [&[K(Key::R)], &[K(Key::O)], &[Pad(PadButton::North)]],
        Control::NextWeapon => [&[K(Key::Q)], &[K(Key::U)], &[Pad(PadButton::RightTrigger)]],
        Control::Weapon1 => [&[K(Key::Num1)], &[], &[]],
        Control::Weapon2 => [&[K(Key::Num2)], &[], &[]],
        Control::Weapon3 => [&[K(Key::Num3)], &[], &[]],
        Control::Weapon4 => [&[K(Key::Num4)], &[], &[]],
    };
    match scheme {
        Scheme::Keyboard => keyboard,
        Scheme::SecondKeyboard => second,
        Scheme::Gamepad => gamepad,
    }
}
