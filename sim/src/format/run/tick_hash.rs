//! What a run keeps of each tick's hashes.

use crate::{Hashes, Subsystem};

/// The low 32 bits of both hashes, and the low 8 bits of each subsystem's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct TickHash {
    /// Of the state hash.
    pub state: u32,
    /// Of the outcome hash.
    pub outcome: u32,
    /// In the order of [`Subsystem::ALL`].
    pub subsystems: [u8; Subsystem::COUNT],
}

impl TickHash {
    pub(in crate::format) const BYTES: usize = 8 + Subsystem::COUNT;

    /// Shortens a tick's hashes.
    pub fn of(hashes: &Hashes) -> Self {
        Self {
            state: hashes.state as u32,
            outcome: hashes.outcome as u32,
            subsystems: hashes.subsystems.map(|hash| hash as u8),
        }
    }

    /// The subsystems that differ. Eight bits miss one difference in 256.
    pub fn differences(self, other: Self) -> impl Iterator<Item = Subsystem> {
        let pairs = self.subsystems.into_iter().zip(other.subsystems);
        Subsystem::ALL
            .iter()
            .copied()
            .zip(pairs)
            .filter(|(_, (a, b))| a != b)
            .map(|(which, _)| which)
    }

    pub(in crate::format) fn to_bytes(self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        bytes[..4].copy_from_slice(&self.state.to_le_bytes());
        bytes[4..8].copy_from_slice(&self.outcome.to_le_bytes());
        bytes[8..].copy_from_slice(&self.subsystems);
        bytes
    }

    /// Another layout may have had more subsystems, or fewer.
    pub(in crate::format) fn from_bytes(bytes: &[u8]) -> Self {
        let mut all = [0; Self::BYTES];
        let shared = bytes.len().min(Self::BYTES);
        all[..shared].copy_from_slice(&bytes[..shared]);
        let [a, b, c, d, e, f, g, h, subsystems @ ..] = all;
        Self {
            state: u32::from_le_bytes([a, b, c, d]),
            outcome: u32::from_le_bytes([e, f, g, h]),
            subsystems,
        }
    }
}
