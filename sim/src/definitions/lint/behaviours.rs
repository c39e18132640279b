//! A state machine's shape: its hierarchy, and whether each state and transition can be reached.

use std::collections::BTreeSet;

use super::Report;
use crate::definitions::{Behaviour, BehaviourState};
use crate::{Id, Name};

pub(super) fn check(behaviour: &Behaviour, report: &mut Report<'_>) {
    let reached = reachable(behaviour);
    for (id, state) in behaviour.states.iter() {
        hierarchy(behaviour, id, state, report);
        transitions(id, state, report);
        if !reached.is_empty() && !reached.contains(&id.name()) {
            report.warn(
                &format!("states.{id}"),
                &format!("the state \"{id}\" is unreachable"),
                "add a transition to it from a state that is reached, or remove it",
            );
        }
    }
}

/// Empty if the machine has no first state, which is an error of its own.
fn reachable(behaviour: &Behaviour) -> BTreeSet<Name> {
    let (mut reached, mut entered) = (BTreeSet::new(), vec![behaviour.initial.name()]);
    while let Some(state) = entered.pop() {
        for (name, state) in
            behaviour.lineage(behaviour.leaf(state)).chain(behaviour.lineage(state))
        {
            if reached.insert(name) {
                entered.extend(state.transitions.iter().map(|transition| transition.to.name()));
            }
        }
    }
    reached
}

fn hierarchy(behaviour: &Behaviour, id: &Id, state: &BehaviourState, report: &mut Report<'_>) {
    let lineage: Vec<_> = behaviour.lineage(id.name()).collect();
    let path = format!("states.{id}.parent");
    if lineage.iter().any(|(_, above)| above.parent == *id) {
        report.error(
            &path,
            &format!("the state \"{id}\" is inside itself"),
            "remove one of the parents",
        );
    } else if let Some((_, outermost)) = lineage.get(Behaviour::MAX_DEPTH - 1)
        && outermost.parent.is_some()
    {
        let message = format!("the state \"{id}\" is more than {} deep", Behaviour::MAX_DEPTH);
        report.error(&path, &message, "give it a parent that is further out");
    }
    if behaviour.states.get(state.initial.name()).is_some_and(|child| child.parent != *id) {
        report.error(
            &format!("states.{id}.initial"),
            &format!("the state \"{}\" is not a child of \"{id}\"", state.initial),
            &format!("give it parent = \"{id}\""),
        );
    }
}

fn transitions(id: &Id, state: &BehaviourState, report: &mut Report<'_>) {
    let always = state.transitions.iter().position(|transition| transition.sensors() == 0);
    for (at, transition) in state.transitions.iter().enumerate() {
        let path = format!("states.{id}.transitions[{at}]");
        let never = "this transition is never taken";
        if always.is_some_and(|always| always < at) {
            report.warn(&path, never, "an earlier one names no sensor, and so always holds");
        } else if let Some((near, far)) = transition.in_range.zip(transition.out_of_range)
            && near <= far
        {
            report.warn(&path, never, "no target is both within in_range and beyond out_of_range");
        }
    }
}
