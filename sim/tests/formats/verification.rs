//! Each mode of verification is proved on a simulation that is wrong on purpose.

use backtick_sim::verify::{Against, Check, Mismatch, Mode, Subject};
use backtick_sim::{Batch, Fx, Simulation, State, Subsystem, Tick};

use crate::runs::{batch, recorded, start};

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    /// From tick 20 on, an enemy's position loads a pixel off.
    LoadsWrongly,
    /// A count of steps that no save holds pushes a projectile on the 30th.
    HiddenState,
    /// From tick 10 on, nothing loads.
    FailsToLoad,
}

struct Faulty {
    simulation: Simulation,
    fault: Fault,
    hidden_steps: u32,
}

impl Faulty {
    fn change(&mut self, change: impl FnOnce(&mut State)) {
        let mut state = self.state().clone();
        change(&mut state);
        self.simulation.set_state(state).unwrap();
    }
}

impl Subject for Faulty {
    fn state(&self) -> &State {
        self.simulation.state()
    }

    fn step(&mut self, batch: &Batch) {
        self.simulation.step(batch);
        self.hidden_steps += 1;
        if self.fault == Fault::HiddenState && self.hidden_steps == 30 {
            self.change(|state| state.projectiles[0].position.x += Fx::ONE);
        }
    }

    fn reloaded(&self) -> Result<Self, String> {
        let mut copy =
            Self { simulation: self.simulation.reloaded()?, fault: self.fault, hidden_steps: 0 };
        match (self.fault, self.state().tick) {
            (Fault::LoadsWrongly, 20..) => {
                copy.change(|state| state.enemies[0].position.x += Fx::ONE)
            }
            (Fault::FailsToLoad, 10..) => return Err("planted".into()),
            _ => {}
        }
        Ok(copy)
    }
}

fn first_mismatch(fault: Fault, mode: Mode) -> Option<Mismatch> {
    let mut subject = Faulty { simulation: start(), fault, hidden_steps: 0 };
    (1..=70).find_map(|tick| {
        let check = Check::begin(mode, &subject);
        subject.step(&batch(tick));
        check.finish(&subject, &batch(tick))
    })
}

fn place(fault: Fault, mode: Mode) -> Option<(Tick, Option<Subsystem>)> {
    first_mismatch(fault, mode).map(|mismatch| (mismatch.tick, mismatch.subsystem))
}

#[test]
fn a_field_that_loads_wrongly_is_caught_by_both_modes() {
    assert_eq!(place(Fault::LoadsWrongly, Mode::None), None);
    assert_eq!(place(Fault::LoadsWrongly, Mode::RoundTrip), Some((20, Some(Subsystem::Enemies))));
    assert_eq!(place(Fault::LoadsWrongly, Mode::StepClone), Some((21, Some(Subsystem::Enemies))));
}

#[test]
fn hidden_state_is_caught_by_step_clone_alone() {
    assert_eq!(place(Fault::HiddenState, Mode::RoundTrip), None);
    assert_eq!(
        place(Fault::HiddenState, Mode::StepClone),
        Some((30, Some(Subsystem::Projectiles)))
    );
}

#[test]
fn a_mismatch_comes_with_both_states() {
    let mismatch = first_mismatch(Fault::HiddenState, Mode::StepClone).unwrap();
    assert_eq!(
        mismatch.to_string(),
        "tick 30, in projectiles: a loaded copy makes a different step"
    );
    let [original, copy] =
        [mismatch.expected, mismatch.actual].map(|it| it.unwrap().projectiles[0].position.x);
    assert_eq!(original - copy, Fx::ONE);
}

#[test]
fn a_state_that_does_not_load_is_a_mismatch() {
    let mismatch = first_mismatch(Fault::FailsToLoad, Mode::RoundTrip).unwrap();
    assert_eq!((mismatch.tick, mismatch.against), (10, Against::RoundTrip));
    assert!(mismatch.to_string().ends_with("does not load: planted"));
}

#[test]
fn the_real_simulation_passes_every_mode_and_is_not_changed_by_any() {
    let (run, end) = recorded(150);
    for mode in [Mode::None, Mode::RoundTrip, Mode::StepClone] {
        assert_eq!(place(Fault::None, mode), None);
        let verdict = run.verify(mode, &mut |_| true).unwrap();
        assert_eq!((verdict.mismatch, verdict.final_hash), (None, end.hashes().state));
    }
}
