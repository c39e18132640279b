//! Branches, the store, the checkpoint cache, seeks and scans, held against plain runs.

mod branches;
mod runs;
mod samples;
mod scans;
mod seeks;
mod store;
