//! Questions about runs. Each is answered by running the simulation again, so nothing is logged in
//! advance, and each has a panel and a command over it.

mod brief;
mod curve;
mod diff;
pub mod entity;
mod error;
mod expectations;
mod faults;
mod find;
mod history;
pub mod hunt;
mod impact;
mod junit;
mod log;
mod narration;
mod phases;
mod premises;
pub mod profile;
pub mod report;
mod spread;
mod spreadsheet;
mod stamp;
mod suite;
mod survey;
mod why;

pub use brief::{brief, glimpse, transition};
pub use curve::Curve;
pub use diff::{Diff, Divergence, diff, field_differences};
pub use error::Error;
pub use expectations::{Expectations, Unmet};
pub use faults::Faults;
pub use find::{Target, find};
pub use history::{Change, History, history, value};
pub use impact::{accept, impact};
pub use junit::junit;
pub use log::{Filter, Log, LogEntry};
pub use narration::agent;
pub use phases::Phases;
pub use premises::{Basis, Premises, shifted};
pub use spread::{HashLane, InputLane, Spans, Spread};
pub use spreadsheet::write_csv;
pub use stamp::Stamp;
pub use suite::{Case, Shard, Trial, Verdict, cases, run_cases};
pub use survey::{Survey, survey};
pub use why::{Link, Why, why};
