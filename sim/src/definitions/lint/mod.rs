//! Checks across definitions, for authors. A simulation relies on none of them.

use super::Definitions;
use crate::schema::{Problem, Reference};

/// The definitions may have errors of their own, and a level that is too large has no terrain.
pub(super) fn check(_: &Definitions, _: &[Reference], _: &mut Vec<Problem>) {}
