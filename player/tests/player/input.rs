//! From keys, the mouse and gamepads to actions, and from wall time to ticks.

use backtick_player::Clock;
use backtick_player::input::{Bindings, Control, Controls, PadButton, PadEvent, Scheme, Switch};
use backtick_sim::{Held, Simulation, Vec2};
use eframe::egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, pos2};

use crate::fixture::start;

pub fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

struct Desk {
    ctx: Context,
    controls: Controls,
    simulation: Simulation,
    pointer: Option<Pos2>,
}

impl Desk {
    fn new(bindings: Bindings) -> Self {
        let simulation = start(
            "heroes.hero.weapons = ['a', 'b']\nweapons.a = { slot = 1, range = 9 }\nweapons.b = { slot = 3, range = 9 }",
        );
        Self {
            ctx: Context::default(),
            controls: Controls::new(bindings).without_gamepads(),
            simulation,
            pointer: None,
        }
    }

    /// One frame with these events and one tick. Gives what the first player then holds.
    fn tick(&mut self, events: &[Event]) -> Held {
        let input = RawInput { events: events.to_vec(), ..RawInput::default() };
        self.ctx
            .run_ui(input, |ui| self.controls.gather(ui.ctx(), true, self.pointer))
            .textures_delta
            .clear();
        let batch = self.controls.batch(self.simulation.state());
        self.simulation.step(&batch);
        self.simulation.state().input.held(0)
    }

    fn pad(&mut self, pad: usize, event: PadEvent) -> Held {
        self.controls.pad_event(pad, event);
        self.tick(&[])
    }
}

#[test]
fn a_tap_shorter_than_a_tick_counts_for_one_tick() {
    let mut desk = Desk::new(Bindings::default());
    assert!(desk.tick(&[key(Key::Z, true), key(Key::Z, false)]).buttons.jump);
    assert!(!desk.tick(&[]).buttons.jump);
}

#[test]
fn letting_go_and_pressing_again_within_a_tick_is_a_second_press() {
    let mut desk = Desk::new(Bindings::default());
    assert!(desk.tick(&[key(Key::X, true)]).buttons.fire);
    assert!(desk.tick(&[key(Key::X, true)]).buttons.fire, "a key's repeat is no new press");
    assert!(!desk.tick(&[key(Key::X, false), key(Key::X, true), key(Key::X, false)]).buttons.fire);
    assert!(desk.tick(&[]).buttons.fire);
}

#[test]
fn losing_focus_releases_the_keys() {
    let mut desk = Desk::new(Bindings::default());
    assert_eq!(
        desk.tick(&[key(Key::D, true), key(Key::W, true), key(Key::X, true)]).movement,
        Vec2::from_ints(1, -1)
    );
    assert_eq!(desk.tick(&[Event::WindowFocused(false)]), Held::default());
}

#[test]
fn a_shortcut_is_not_a_move() {
    let save = Event::Key {
        key: Key::S,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    assert_eq!(Desk::new(Bindings::default()).tick(&[save]), Held::default());
}

#[test]
fn the_mouse_aims_until_a_key_fires() {
    let mut desk = Desk::new(Bindings::default());
    let click = [Event::PointerButton {
        pos: Pos2::ZERO,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    }];
    assert_eq!(desk.tick(&click), Held::default(), "a click outside the game");
    desk.pointer = Some(pos2(20.0, 0.0));
    let held = desk.tick(&click);
    assert_eq!((held.aim, held.buttons.fire), (Vec2::from_ints(0, -1), true));
    assert_eq!(desk.tick(&[key(Key::X, true)]).aim, Vec2::ZERO);
}

#[test]
fn weapons_are_chosen_by_number_or_in_turn() {
    let mut desk = Desk::new(Bindings::default());
    for (pressed, slot) in [(Key::Num3, 3), (Key::Q, 1), (Key::Q, 3), (Key::Num1, 1)] {
        desk.tick(&[key(pressed, true), key(pressed, false)]);
        assert_eq!(desk.simulation.state().players[0].slot, slot);
    }
}

#[test]
fn a_rebound_key_leaves_its_old_control_and_survives_saving() {
    let mut bindings = Bindings::default();
    bindings.bind(Scheme::Keyboard, Control::Jump, Switch::Key(Key::X));
    bindings.bind(Scheme::Gamepad, Control::Jump, Switch::Pad(PadButton::LeftTrigger));
    let mut desk =
        Desk::new(serde_json::from_str(&serde_json::to_string(&bindings).unwrap()).unwrap());
    assert!(desk.pad(0, PadEvent::Button(PadButton::LeftTrigger, true)).buttons.jump);
    assert!(!desk.pad(0, PadEvent::Button(PadButton::LeftTrigger, false)).buttons.jump);
    let buttons = desk.tick(&[key(Key::X, true)]).buttons;
    assert!(buttons.jump && !buttons.fire);
}

#[test]
fn a_stick_rests_in_its_dead_zone_and_is_analogue_beyond_it() {
    let mut desk = Desk::new(Bindings::default());
    assert_eq!(desk.pad(0, PadEvent::Stick(0, 0, 1.0)).movement, Vec2::from_ints(1, 0));
    assert_eq!(desk.pad(0, PadEvent::Stick(0, 0, 0.2)).movement, Vec2::ZERO);
    assert_eq!(desk.pad(0, PadEvent::Stick(0, 0, -0.6)).movement.x.to_f32(), -0.5);
    assert_eq!(desk.pad(0, PadEvent::Stick(1, 1, 0.5)).aim, Vec2::from_ints(0, 1));
}

#[test]
fn a_second_gamepad_joins_and_an_unplugged_one_lets_go_and_comes_back() {
    let (mut desk, right) =
        (Desk::new(Bindings::default()), PadEvent::Button(PadButton::DPadRight, true));
    assert_eq!(desk.pad(4, right).movement, Vec2::from_ints(1, 0));
    assert_eq!(desk.simulation.state().players.len(), 1);
    desk.pad(7, PadEvent::Button(PadButton::DPadLeft, true));
    desk.tick(&[]);
    assert_eq!(desk.simulation.state().input.held(1).movement, Vec2::from_ints(-1, 0));
    assert_eq!(desk.pad(4, PadEvent::Unplugged), Held::default());
    assert_eq!(desk.pad(9, right).movement, Vec2::from_ints(1, 0));
    assert_eq!(desk.simulation.state().players.len(), 2);
}

#[test]
fn ticks_keep_to_the_rate_and_a_stall_is_not_caught_up() {
    let mut clock = Clock::default();
    assert_eq!((0..145).map(|_| clock.advance(1.0 / 144.0, 60, 1.0)).sum::<u32>(), 60);
    assert!((clock.alpha() - 60.0 / 144.0).abs() < 1e-4);
    assert_eq!(clock.advance(30.0, 60, 1.0), 6);
    assert_eq!(clock.advance(0.0, 60, 1.0), 0);
}
