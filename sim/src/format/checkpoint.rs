//! A checkpoint: one state, packed for speed. It is only a cache, and holds for one build, one
//! content and one prefix of inputs.

use xxhash_rust::xxh3::xxh3_64;

use super::FormatError;
use super::wire::{QUICK, Reader, deflate, from_postcard, inflate, to_postcard};
use crate::{State, Tick};

const MAX_BYTES: usize = 256 << 20;

/// A packed state, with what it takes to know whether to trust it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Checkpoint {
    /// The tick of the state.
    pub tick: Tick,
    /// The [`Run::prefix`](super::Run::prefix) that led to the state.
    pub prefix: u64,
    /// The state hash, to be compared with that of the restored simulation.
    pub hash: u64,
    packed: Vec<u8>,
}

impl Checkpoint {
    /// Packs a state whose state hash is `hash`.
    pub fn new(state: &State, hash: u64, prefix: u64) -> Self {
        Self { tick: state.tick, prefix, hash, packed: deflate(&to_postcard(state), QUICK) }
    }

    /// Unpacks the state. Compare `prefix` first: another build's bytes mean nothing here.
    pub fn state(&self) -> Result<State, FormatError> {
        let state: State = from_postcard(&inflate(&self.packed, "a checkpoint", MAX_BYTES)?)?;
        if state.tick != self.tick {
            return Err(FormatError::damaged("a checkpoint is of another tick"));
        }
        Ok(state)
    }

    /// The checkpoint behind a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (tick, prefix, hash) = (self.tick, self.prefix, self.hash);
        let head = [&tick.to_le_bytes()[..], &prefix.to_le_bytes(), &hash.to_le_bytes()].concat();
        let mut bytes = [&[0; 8], &head[..], &self.packed].concat();
        let checksum = xxh3_64(&bytes[8..]);
        bytes[..8].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// Reads what [`Checkpoint::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut reader = Reader(bytes);
        if reader.u64()? != xxh3_64(reader.0) {
            return Err(FormatError::damaged("the checksum of a checkpoint does not match"));
        }
        let (tick, prefix, hash) = (reader.u32()?, reader.u64()?, reader.u64()?);
        Ok(Self { tick, prefix, hash, packed: reader.0.to_vec() })
    }
}
