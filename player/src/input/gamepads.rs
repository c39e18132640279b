//! The system's gamepads, as a stream of changes.

use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};

use super::PadButton;

/// A change on a gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Button(PadButton, bool),
    /// A stick (0 left, 1 right), its axis (0 right, 1 down), and the tilt from -1 to 1.
    Stick(usize, usize, f32),
    Unplugged,
}

pub(super) enum Gamepads {
    /// Left until they are first needed, since finding them takes a moment.
    Unopened,
    Open(Box<Gilrs>),
    Unavailable,
}

impl Gamepads {
    /// The next change, and the number of its gamepad. Pads that are plugged in later are found too.
    pub fn next(&mut self) -> Option<(usize, PadEvent)> {
        if matches!(self, Self::Unopened) {
            let opened = GilrsBuilder::new().with_force_feedback(false).build();
            *self = opened.map_or(Self::Unavailable, |gilrs| Self::Open(Box::new(gilrs)));
        }
        let Self::Open(gilrs) = self else { return None };
        std::iter::from_fn(|| gilrs.next_event())
            .find_map(|event| Some((event.id.into(), translate(event.event)?)))
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::ButtonPressed(button, _) => PadEvent::Button(button, true),
        EventType::ButtonReleased(button, _) => PadEvent::Button(button, false),
        EventType::AxisChanged(Axis::LeftStickX, tilt, _) => PadEvent::Stick(0, 0, tilt),
        EventType::AxisChanged(Axis::LeftStickY, tilt, _) => PadEvent::Stick(0, 1, -tilt),
        EventType::AxisChanged(Axis::RightStickX, tilt, _) => PadEvent::Stick(1, 0, tilt),
        EventType::AxisChanged(Axis::RightStickY, tilt, _) => PadEvent::Stick(1, 1, -tilt),
        EventType::Disconnected => PadEvent::Unplugged,
        _ => return None,
    })
}
