//! The ids that a picker offers.

use backtick_sim::Value;

use crate::project::{KINDS, Role, Sources};

/// Where ids are looked up, once a picker is opened.
#[derive(Clone, Copy)]
pub struct Choices<'a> {
    pub sources: &'a Sources,
    /// The merged presentation, for sprites, sounds and music.
    pub presentation: &'a Value,
    /// The whole file being edited, for the waves of a level or the states of a behaviour.
    pub document: &'a Value,
}

impl Choices<'_> {
    /// The ids that a key may name, by what its rules say that it refers to.
    pub fn ids(&self, refers: &str) -> Vec<String> {
        let mut ids = Vec::new();
        for kind in refers.split('|') {
            match kind.split_once('.') {
                Some((_, list)) => members(self.document, list, &mut ids),
                None if KINDS.contains(&kind) => ids.extend(self.sources.ids(kind).map(Into::into)),
                None if kind == "scripts" => {
                    let scripts =
                        self.sources.paths().filter(|p| Role::of(p) == Some(Role::Script));
                    ids.extend(scripts.map(Into::into));
                }
                None => members(self.presentation, kind, &mut ids),
            }
        }
        ids.sort();
        ids.dedup();
        ids
    }
}

/// The ids under `key`: a table's keys or a list's `id`s, and those nested under the same key.
fn members(owner: &Value, key: &str, ids: &mut Vec<String>) {
    let Some(group) = owner.get(key) else { return };
    let keyed = group.entries().iter().map(|(id, member)| (Some(id.as_str()), member));
    let listed =
        group.items().iter().map(|member| (member.get("id").and_then(Value::as_str), member));
    for (id, member) in keyed.chain(listed) {
        ids.extend(id.filter(|id| !id.is_empty()).map(Into::into));
        members(member, key, ids);
    }
}
