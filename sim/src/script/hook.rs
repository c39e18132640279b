//! The functions that a script may define for the engine to call.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Spawn,
    Event,
    Update,
    Pattern,
    Hit,
    Collect,
    Death,
}

impl Hook {
    pub const ALL: [Self; 7] = [
        Self::Spawn,
        Self::Event,
        Self::Update,
        Self::Pattern,
        Self::Hit,
        Self::Collect,
        Self::Death,
    ];

    /// The name of the global function.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spawn => "on_spawn",
            Self::Event => "on_event",
            Self::Update => "update",
            Self::Pattern => "pattern",
            Self::Hit => "on_hit",
            Self::Collect => "on_collect",
            Self::Death => "on_death",
        }
    }
}
