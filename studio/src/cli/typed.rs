//! Paths and conditions as they are typed on the command line, and what is wrong with them.

use backtick_sim::reflect::{self, Path};

use super::Failure;
use crate::query::Condition;

pub(super) fn path(text: &str) -> Result<Path, Failure> {
    reflect::resolve(text).map_err(|mistake| Failure::new(mistake.pointing_into(text)))
}

pub(super) fn condition(text: &str) -> Result<Condition, Failure> {
    Condition::parse(text).map_err(|mistake| Failure::new(mistake.pointing_into(text)))
}
