//! The list of panels, and where each sits in the default layouts.

use serde::{Deserialize, Serialize};

/// An arrangement of panels for one kind of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    #[default]
    Play,
    Debug,
    Edit,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Play, Self::Debug, Self::Edit];
}

/// A part of the window that holds a stack of tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Centre,
    Left,
    LowerLeft,
    Right,
    LowerRight,
    Bottom,
}

macro_rules! panels {
    ($($name:ident: $title:literal, $slot:ident, [$($layout:ident),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Panel { $($name,)* }

        impl Panel {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn title(self) -> &'static str {
                match self { $(Self::$name => $title,)* }
            }

            pub(super) fn slot(self) -> Slot {
                match self { $(Self::$name => Slot::$slot,)* }
            }

            /// The layouts in which the panel is open from the start.
            pub(super) fn layouts(self) -> &'static [Layout] {
                match self { $(Self::$name => &[$(Layout::$layout),*],)* }
            }
        }
    };
}

// The first panel of a slot is the one in front.
panels! {
    // The editor.
    Editor: "Editor", Centre, [Edit];

    // The run.
    Viewport: "Viewport", Centre, [Play, Debug, Edit];
    Entities: "Entities", Left, [Play, Debug];
    Branches: "Branches", LowerLeft, [Play, Debug];
    Markers: "Markers", LowerLeft, [Play, Debug];
    Inspector: "Inspector", Right, [Play, Debug];
    Timeline: "Timeline", Bottom, [Play, Debug];
    PianoRoll: "Piano roll", Bottom, [Play, Debug];
    Hashes: "Hashes", Bottom, [Play, Debug];
    Profiler: "Profiler", Bottom, [Debug];

    // The debugger.
    Compare: "Compare", Centre, [Debug];
    Why: "Why", LowerRight, [Debug];
    Find: "Find", LowerRight, [Debug];
    Watches: "Watches", LowerRight, [Debug];
    Phases: "Phases", LowerRight, [Debug];
    History: "History", Bottom, [Debug];
    Events: "Events", Bottom, [Debug];
    Differences: "Differences", Bottom, [Debug];
    Impact: "Impact", Bottom, [Debug];

    // Sound.
    Music: "Music", Bottom, [Play];

    // The bug hunter.
    Hunt: "Hunt", Bottom, [Debug];
}
