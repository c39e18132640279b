//! The durable formats, edits of runs, and verification.

mod damage;
mod edits;
mod files;
mod inputs;
mod plain;
mod runs;
mod verification;
