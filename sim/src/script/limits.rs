//! Every bound on a script. The manual's scripting page lists the same figures.

/// Instructions in one call. Library functions are charged in the same unit, by their work.
pub const CALL_INSTRUCTIONS: i64 = 200_000;
/// Instructions of all calls in one phase of a tick.
pub const PHASE_INSTRUCTIONS: i64 = 5_000_000;
/// Instructions in one run of a pattern, all of which a load may have to repeat.
pub const PATTERN_INSTRUCTIONS: i64 = 10_000_000;
pub const PATTERN_WAITS: u32 = 1024;
pub const JOURNAL_BYTES: usize = 256 * 1024;
/// Spawns, shots, messages and the like in one call.
pub const CALL_EFFECTS: u32 = 512;
/// Messages waiting for the next tick.
pub const MESSAGES: usize = 1024;
pub const STRING_BYTES: usize = 16_384;
/// Values in one entity's `memory`, or in one message.
pub const PLAIN_VALUES: usize = 4096;
pub const PLAIN_TEXT_BYTES: usize = 64 * 1024;
pub const PLAIN_DEPTH: usize = 8;
/// Entities in one answer of `world.within`.
pub const NEIGHBOURS: usize = 256;
/// Faults after which an entity's scripts stop.
pub const FAULTS: u8 = 10;
/// The backstop. Heap size is not deterministic, so reaching this stops the run.
pub const HEAP_BYTES: usize = 128 * 1024 * 1024;
