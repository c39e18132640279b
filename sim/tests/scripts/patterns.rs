//! Patterns, and how they survive being saved in the middle of a wait.

use backtick_sim::{Batch, EventKind, Simulation, State, Value, reflect};

use crate::stage::{ACTOR, Stage, assert_fault, definitions};

#[test]
fn a_pattern_waits_and_starts_again_as_it_returns() {
    let script =
        "function pattern() print('a', world.tick) wait(3) print('b', world.tick) wait(2) end";
    assert_eq!(Stage::with_actor(script).run(10).printed(), ["a 1", "b 4", "a 6", "b 9"]);
}

#[test]
fn a_pattern_that_never_waits_runs_once_a_tick() {
    assert_eq!(
        Stage::with_actor("function pattern() print(world.tick) end").run(3).printed(),
        ["1", "2", "3"]
    );
}

#[test]
fn locals_answers_and_coroutines_survive_a_load_at_every_tick() {
    let script = "
      function update(self) memory.clock = world.tick end
      function pattern(self)
        local start, luck, shots = self.x, math.random(1000), {}
        local count = coroutine.wrap(function() for i = 1, 99 do coroutine.yield(i) end end)
        for step = 1, 6 do
          shots[step] = self:shoot('orb', luck + step, 20)
          self:move(luck * step, 30)
          memory.log = memory.log or {}
          table.insert(memory.log, memory.clock + 0.1)
          pcall(wait, math.random(4))
          for key in pairs(memory) do luck = luck + #key end
          print(count(), luck, self.x - start, shots[1].x, #memory.log, #world.within(self.x, self.y, 500, { kind = 'player' }))
        end
      end";
    let stage = Stage::with_actor(script).run_reloading(60);
    assert!(stage.printed().len() > 12);
}

#[test]
fn loading_repeats_no_effect() {
    let stage = Stage::with_actor(
        "function pattern(self) for i = 1, 9 do self:shoot('orb', 0, 1) print(i) wait(2) end end",
    )
    .run(6);
    let mut loaded = stage.reloaded();
    let prints = loaded
        .step(&Batch::EMPTY)
        .events
        .iter()
        .filter(|event| event.kind == EventKind::Print)
        .count();
    assert_eq!((prints, loaded.state().projectiles.len()), (1, 4));
}

#[test]
fn a_pattern_survives_the_self_describing_form_of_a_save() {
    let stage = Stage::with_actor("function pattern() local n = math.random(1e9) memory.t = { 1.5, a = 'b' } wait(5) print(n) end").run(3);
    let (definitions, config) =
        (stage.simulation.definitions().clone(), stage.simulation.config().clone());
    let state: State =
        reflect::from_value(&reflect::to_value(stage.simulation.state(), &definitions)).unwrap();
    let loaded = Stage {
        simulation: Simulation::restore(definitions, config, state).unwrap(),
        events: Vec::new(),
    };
    let (loaded, straight) = (loaded.run(3), stage.run(3));
    assert_eq!(
        (loaded.printed().len(), loaded.simulation.hashes()),
        (1, straight.simulation.hashes())
    );
    assert_eq!(loaded.printed(), straight.printed());
}

#[test]
fn a_machine_that_has_seen_another_future_gives_the_same_result() {
    let script = "function pattern() local sum = 0 for _ = 1, 50 do sum = sum + math.random(9) print(sum) wait() end end";
    let mut stage = Stage::with_actor(script).run(5);
    let earlier = stage.simulation.state().clone();
    let expected = stage.reloaded().step(&Batch::EMPTY).clone();
    stage = stage.run(20);
    stage.simulation.set_state(earlier).unwrap();
    assert_eq!(stage.simulation.step(&Batch::EMPTY), &expected);
}

#[test]
fn a_changed_script_starts_its_pattern_again_but_a_changed_comment_does_not() {
    let script = "function pattern() print('start') wait(5) print('end') wait(100) end";
    for (edited, expected) in [
        (format!("-- why\n{script}"), ["start", "end"]),
        (script.replace("wait(5)", "wait(50)"), ["start", "start"]),
    ] {
        let mut stage = Stage::with_actor(script).run(2);
        stage.simulation.replace_definitions(definitions(ACTOR, &[("actor", &edited)])).unwrap();
        assert_eq!(stage.run_reloading(8).printed(), expected);
    }
}

#[test]
fn a_journal_that_does_not_fit_starts_the_pattern_again_with_or_without_a_load() {
    let script =
        "function pattern(self) print('start') for _ = 1, 9 do local _ = self.x wait() end end";
    for waits in [0, 1, 7, u32::MAX] {
        let mut stage = Stage::with_actor(script).run(3);
        let mut state = stage.simulation.state().clone();
        state.scripts.entities.get_mut(&stage.actor().id.0).unwrap().running[0]
            .pattern
            .as_mut()
            .unwrap()
            .waits = waits;
        stage.simulation.set_state(state).unwrap();
        assert_eq!(stage.run_reloading(2).printed(), ["start", "start"]);
    }
}

#[test]
fn one_run_may_wait_1024_times() {
    let counted = |waits| {
        Stage::with_actor(&format!("function pattern()\nfor _ = 1, {waits} do\nwait() end end"))
            .run(1030)
    };
    assert_eq!(counted(1024).faults(), []);
    assert!(
        matches!(&counted(1025).faults()[..], [(3, message)] if message.contains("only 1024 times"))
    );
}

#[test]
fn one_run_is_bounded_in_answers_and_in_work() {
    for (body, words) in [
        ("for _ = 1, 1000 do local _ = self.x end", "256 KB"),
        ("for _ = 1, 190000 do end", "10000000 instructions"),
    ] {
        let faults = Stage::with_actor(&format!(
            "function pattern(self) for _ = 1, 999 do {body} wait() end end"
        ))
        .run(60)
        .faults();
        assert!(matches!(&faults[..], [(_, message)] if message.contains(words)), "{faults:?}");
    }
}

#[test]
fn the_state_of_a_repeating_pattern_does_not_grow() {
    let script = "function pattern(self) for _ = 1, 10 do local _ = self.x wait() end end";
    let size =
        |stage: &Stage| postcard::to_allocvec(&stage.simulation.state().scripts).unwrap().len();
    let early = Stage::with_actor(script).run(205);
    let early_size = size(&early);
    assert_eq!(size(&early.run(3000)), early_size);
}

#[test]
fn a_failed_pattern_starts_again_on_the_next_tick() {
    let stage = Stage::with_actor(
        "function pattern() memory.runs = (memory.runs or 0) + 1 wait(2) error('no') end",
    )
    .run_reloading(7);
    assert_eq!((stage.faults().len(), stage.memory("runs")), (2, Some(&Value::Int(3))));
}

#[test]
fn only_the_pattern_itself_may_wait() {
    assert_fault("pcall(wait, 1)", "only in `pattern`");
    let nested =
        Stage::with_actor("function pattern() coroutine.wrap(function() wait(1) end)() end").run(1);
    assert!(nested.faults()[0].1.contains("not in a coroutine"));
}
