//! Lua scripts.

use crate::systems::World;
use crate::{Cause, Definitions, Name};

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Scripts {}

impl Scripts {
    /// A rule or a behaviour has sent a signal.
    pub(crate) fn hear(&mut self, _: Name, _: Cause, _: &Definitions) {}

    /// A level starts, or starts again.
    pub(crate) fn begin_level(&mut self) {}
}

#[derive(Clone, Default)]
pub(crate) struct Runtime {}

impl Runtime {
    pub(crate) fn update(&mut self, _: &mut World<'_>) {}

    pub(crate) fn react(&mut self, _: &mut World<'_>) {}
}

pub fn canonical(source: &str) -> String {
    source.replace('\r', "")
}
