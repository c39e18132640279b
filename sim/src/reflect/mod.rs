//! The state as a tree of values.

use crate::{Definitions, State, Value};

pub fn set(_: &mut State, _: &Definitions, path: &str, _: &Value) -> Result<(), String> {
    Err(format!("{path} can't be set"))
}
