//! What the systems of one step share.

use crate::definitions::Level;
use crate::math::Clock;
use crate::physics::Terrain;
use crate::{Definitions, StartError, State, TickResult};

/// The simulation in the middle of a step.
pub(crate) struct World<'a> {
    pub definitions: &'a Definitions,
    pub level: &'a Level,
    pub clock: Clock,
    pub state: &'a mut State,
    pub terrain: &'a mut Terrain,
    pub out: &'a mut TickResult,
    pub scratch: &'a mut Scratch,
    /// Whether play stands still in this tick, as in a hit-stop.
    pub frozen: bool,
}

/// Buffers that save allocations. Nothing in them carries over from one step to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    pub bytes: Vec<u8>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Checks a state, and gives its level's materials with its changes to them.
pub(crate) fn terrain_of(state: &State, definitions: &Definitions) -> Result<Terrain, StartError> {
    state.check().map_err(StartError::State)?;
    let missing = || StartError::State("its level is not in the content".to_owned());
    let mut terrain = definitions.terrain(state.level.name).ok_or_else(missing)?.clone();
    for tile in &state.level.tiles {
        terrain.set(tile.x, tile.y, tile.material);
    }
    Ok(terrain)
}
