//! The `.save`: a whole state by field name and text id, beside what the host wants kept.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::wire::{QUICK, Reader, from_cbor, put_section, to_cbor};
use super::{FileKind, FormatError, container, layout, tree};
use crate::{Config, Definitions, Simulation, State, Value, reflect};

const HEAD: u8 = b'H';
const STATE: u8 = b'S';
const PROGRESS: u8 = b'P';
const DETAILS: u8 = b'D';

/// A saved game. The state stays packed until it is resumed, so the rest can be read whatever has
/// become of the game since.
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    /// What should survive an update of the game, such as the level reached. The host's own.
    pub progress: Value,
    /// What a list of save slots shows. The host's own.
    pub details: Value,
    state: Option<(Head, Vec<u8>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Head {
    content_hash: u64,
    /// What a later release needs to know, should a field ever change its meaning.
    layout: u32,
    config: Config,
}

impl Default for Save {
    /// A save with no state in it, for progress alone.
    fn default() -> Self {
        Self { progress: Value::Null, details: Value::Null, state: None }
    }
}

impl Save {
    /// Saves the whole of the present state.
    pub fn of(simulation: &Simulation) -> Self {
        let definitions = simulation.definitions();
        let head = Head {
            content_hash: definitions.content_hash(),
            layout: layout(),
            config: simulation.config().clone(),
        };
        let state = tree::pack(&reflect::to_value(simulation.state(), definitions), QUICK);
        Self { state: Some((head, state)), ..Self::default() }
    }

    /// The content hash of the game that the state is of, if there is a state.
    pub fn content_hash(&self) -> Option<u64> {
        self.state.as_ref().map(|(head, _)| head.content_hash)
    }

    /// Goes on from the saved state, under definitions that may have changed since. A field that
    /// the state has gained takes its default, and one that it has lost is ignored.
    pub fn resume(&self, definitions: Arc<Definitions>) -> Result<Simulation, FormatError> {
        let unusable = |cause: &dyn std::fmt::Display| {
            FormatError::Unusable(format!("the saved state does not fit this game: {cause}"))
        };
        let (head, state) = self.state.as_ref().ok_or_else(|| unusable(&"there is none"))?;
        let tree = tree::unpack(state, "a saved state")?;
        let state: State = reflect::from_value(&tree).map_err(|error| unusable(&error))?;
        Simulation::restore(definitions, head.config.clone(), state)
            .map_err(|error| unusable(&error))
    }

    /// The contents of a `.save` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        if let Some((head, state)) = &self.state {
            put_section(&mut body, HEAD, &to_cbor(head));
            put_section(&mut body, STATE, state);
        }
        for (tag, value) in [(PROGRESS, &self.progress), (DETAILS, &self.details)] {
            if *value != Value::Null {
                put_section(&mut body, tag, &tree::pack(value, QUICK));
            }
        }
        container::seal(FileKind::Save, &body)
    }

    /// Reads a `.save` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut reader = Reader(container::open(FileKind::Save, bytes)?);
        let (mut head, mut state, mut progress, mut details) = (None, None, None, None);
        while let Some((tag, contents)) = reader.section()? {
            match tag {
                HEAD => head = Some(contents),
                STATE => state = Some(contents.to_vec()),
                PROGRESS => progress = Some(contents),
                DETAILS => details = Some(contents),
                _ => {}
            }
        }
        let value =
            |bytes: Option<_>| bytes.map_or(Ok(Value::Null), |bytes| tree::unpack(bytes, "a save"));
        let state = head.map(from_cbor).transpose()?.zip(state);
        Ok(Self { progress: value(progress)?, details: value(details)?, state })
    }
}

impl Simulation {
    /// The whole state as a `.save` file, which later releases can load.
    pub fn save(&self) -> Vec<u8> {
        Save::of(self).to_bytes()
    }

    /// Goes on exactly where [`Simulation::save`] left off. It refuses a save of other content:
    /// [`Save::resume`] accepts one.
    pub fn load(definitions: Arc<Definitions>, bytes: &[u8]) -> Result<Self, FormatError> {
        let save = Save::from_bytes(bytes)?;
        if save.content_hash().is_some_and(|hash| hash != definitions.content_hash()) {
            let cause = "the save is of another game, or another version of this one";
            return Err(FormatError::Unusable(cause.into()));
        }
        save.resume(definitions)
    }
}
