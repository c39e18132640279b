//! What a script can read and do.

use std::sync::{Arc, Mutex};

use backtick_sim::script::{ANNOTATIONS, Trace};
use backtick_sim::{Cause, Config, EventKind, Fx, Name, Simulation, Value, Vec2};

use crate::stage::{ACTOR, Stage, assert_fault, definitions, output};

#[test]
fn memory_reads_back_within_a_call_as_it_is_kept() {
    let script = "memory.n = 1 print(memory.n) memory.n = 0.1 print(memory.n * 4096)
        memory.n = false print(memory.n) memory.n = nil print(memory.n)";
    assert_eq!(output(script), "1\n410.0\nfalse\nnil");
}

#[test]
fn an_entity_tells_what_it_is() {
    let body = "print(self.kind, self.name, self.alive, self.health, self.x, self.y, self.facing, self.age, self.state, self.remaining)
        print(world.get(self.id) == self, world.player(0).kind, world.player(1), world.get(0).name, world.get(999), world.get(nil))";
    assert_eq!(
        output(body),
        "enemy actor true 10 100.0 100.0 -1 0 nil nil\ntrue player nil room nil nil"
    );
}

#[test]
fn a_velocity_that_is_set_once_carries_on() {
    let stage =
        Stage::with_actor("function pattern(self) self:move(0, 60) self.vy = -30 wait(100) end")
            .run(60);
    assert!(
        (stage.actor().position - Vec2::from_ints(160, 70)).is_within(Fx::ONE),
        "{:?}",
        stage.actor().position
    );
}

#[test]
fn a_script_plays_alike_at_any_tick_rate() {
    let script = "function pattern(self) self.vx = 40 wait(seconds(0.5)) self.vx = 0 print(world.time - world.dt) wait(9999) end";
    for rate in [60, 128] {
        let config = Config { tick_rate: Some(rate), ..Config::default() };
        let simulation =
            Simulation::new(definitions(ACTOR, &[("actor", script)]), config, 0).unwrap();
        let stage = Stage { simulation, events: Vec::new() }.run(rate);
        assert_eq!(stage.actor().position.x.round(), 120);
        assert!((stage.printed()[0].parse::<f64>().unwrap() - 0.5).abs() < 1e-9);
    }
}

#[test]
fn numbers_become_fixed_point_at_the_boundary() {
    let body = "self.vx, memory.a, memory.b, memory.c = 0.1, 0.1, 1e30, 1 << 40
        print(self.vx * 4096, memory.a * 4096, memory.b // 1, memory.c)";
    assert_eq!(output(body), "410.0 410.0 524287.0 1099511627776");
    assert_fault("self.x = 0/0", "needs a number, and got nan");
    assert_fault("memory.x = { 0/0 }", "nan");
}

#[test]
fn an_angle_may_grow_for_ever() {
    assert_eq!(output("self:move(360 * 100000 + 90, 50) print(self.vx, self.vy)"), "0.0 50.0");
}

#[test]
fn memory_keeps_tables_with_their_keys() {
    let script = "function on_spawn() local t = { list = { 1, 2 }, [7] = 'int', ['7'] = 'text', [\"'7\"] = 'quote' } memory.t = t t.late = true end
        function update() local t = memory.t table.insert(t.list, 0) print(#memory.t.list, t[7], t['7'], t[\"'7\"], t.late) end";
    assert_eq!(
        Stage::with_actor(script).run_reloading(2).printed(),
        ["3 int text quote true", "4 int text quote true"]
    );
    assert_eq!(
        output(
            "memory.b, memory.a, memory.c = 1, {}, 3 memory.c = nil for k, v in pairs(memory) do print(k, v) end"
        ),
        "a table\nb 1"
    );
}

#[test]
fn a_mistake_says_what_to_do() {
    assert_fault("self.heath = 1", "did you mean `health`?");
    assert_fault("self.timer = 1", "keep your own values in `memory`");
    assert_fault("self.health = 1", "cannot be set");
    assert_fault("self.move(0, 1)", "with a colon");
    assert_fault(
        "self:shoot('orbs', 0)",
        "no projectile is called \"orbs\": did you mean \"orb\"?",
    );
    assert_fault("memory.target = self", "use its `id`");
    assert_fault("memory.f = print", "a function cannot be kept");
    assert_fault("memory = {}", "set its fields");
    assert_fault("world.within(0, 0, 1, { order = 'first' })", "one of \"nearest\", \"advanced\"");
    assert_fault("world.player(0):destroy()", "only on an enemy");
    assert_fault("world.get(0).x = 1", "works only on");
}

#[test]
fn an_animation_lasts_until_it_is_cleared() {
    let script = "function pattern(self) self.animation = 'spin' wait(5) print(self.animation) self.animation = nil print(self.animation) wait(99) end";
    let stage = Stage::with_actor(script).run(4);
    assert_eq!(stage.actor().animation.clip, Name::of("spin"));
    let stage = stage.run(4);
    assert_eq!(
        (stage.actor().animation.clip, stage.printed()),
        (Name::NONE, vec!["spin".into(), "nil".into()])
    );
}

#[test]
fn fire_keeps_to_the_weapons_cadence() {
    let armed = format!(
        "{}\nweapons.gun = {{ projectile = 'orb', cadence = 0.25 }}",
        ACTOR.replace("health = 10,", "weapons = ['gun'],")
    );
    let stage =
        Stage::new(&armed, &[("actor", "function update(self) self:fire(-90) end")]).run(35);
    assert_eq!(stage.of_kind(EventKind::Fire).count(), 3);
    assert_eq!(stage.simulation.state().projectiles[0].velocity, Vec2::from_ints(0, -100));
}

#[test]
fn what_a_script_spawns_names_it_as_the_cause_and_can_be_destroyed_quietly() {
    let script = "function pattern(self)
        local dummy = world.spawn('enemy', 'dummy', 200, 50)
        print(world.count('enemy'), world.count('enemy', 'dummy'), dummy:has_tag('creep'), self:has_tag('creep'))
        wait(2) dummy:destroy() print(dummy.alive, world.get(dummy.id), world.count('enemy', 'dummy'))
        wait(1) dummy.x = 5 dummy:hurt(1) print(dummy.alive, dummy.x, self:distance_to(dummy)) wait(99) end";
    let stage = Stage::with_actor(script).run(1);
    assert_eq!(
        stage.enemies("dummy")[0].origin,
        Cause::Script { entity: stage.actor().id, script: Name::of("scripts/actor.lua") }
    );
    let stage = stage.run_reloading(5);
    assert_eq!(stage.printed(), ["2 1 true false", "false nil 0", "false nil nil"]);
    assert_eq!(stage.of_kind(EventKind::Death).count(), 0);
}

#[test]
fn a_script_hurts_modifies_and_makes_sounds() {
    let stage = Stage::with_actor(
        "function on_spawn(self) self:hurt(3) self:modify('slow') world.sound('boom') end",
    )
    .run(1);
    assert_eq!(
        (stage.actor().health, stage.actor().modifiers[0].definition),
        (7, Name::of("slow"))
    );
    assert!(stage.simulation.result().sounds.iter().any(|sound| sound.cue == Name::of("boom")));
}

#[test]
fn queries_see_tiles_and_distances() {
    let body = "print(world.solid(8, 8), world.solid(24, 24), self:sees({ x = 300, y = 100 }), self:sees({ x = 360, y = 170 }))
        print(self:distance_to({ x = 130, y = 140 }), self:angle_to({ x = 100, y = 0 }), world.nearest_player() == world.player(0), select(3, world.view()))";
    assert_eq!(output(body), "true false true false\n50.0 -90.0 true 384.0 216.0");
}

#[test]
fn within_sees_what_was_spawned_or_moved_in_this_very_call() {
    let body = "local function near(filter) local xs = {} for i, e in ipairs(world.within(100, 100, 50, filter)) do xs[i] = e.x end print(table.concat(xs, ' ')) end
        near()
        local far = world.spawn('enemy', 'dummy', 300, 100)
        for _, x in ipairs({ 150, 90, 151 }) do world.spawn('enemy', 'dummy', x, 100) end
        near() far.x = 120 near({ tag = 'creep', limit = 2 }) near({ tag = 'boss' })";
    assert_eq!(output(body), "\n90.0 150.0\n90.0 120.0\n");
}

#[test]
fn an_observer_sees_each_call_and_the_line_of_each_write() {
    let script = "function update(self)\n  self.vx = 1\n  memory.seen = true\nend";
    let (mut watched, log) = (Stage::with_actor(script), Arc::new(Mutex::new(Vec::new())));
    let writer = log.clone();
    watched.simulation.observe_scripts(Some(Box::new(move |trace| {
        writer.lock().unwrap().push(match trace {
            Trace::Enter { file, hook, .. } => format!("{file} {}", hook.name()),
            Trace::Act { what, memory, line, .. } => format!("{what} {memory} {line}"),
            Trace::Leave => "leave".to_owned(),
        });
    })));
    let watched = watched.run(1);
    assert_eq!(
        *log.lock().unwrap(),
        ["scripts/actor.lua update", "vx false 2", "seen true 3", "leave"]
    );
    assert_eq!(watched.simulation.hashes(), Stage::with_actor(script).run(1).simulation.hashes());
    assert_eq!(watched.memory("seen"), Some(&Value::Bool(true)));
}

#[test]
fn all_that_the_annotations_promise_exists() {
    assert_eq!(backtick_sim::script::check(ANNOTATIONS), []);
    let functions =
        ANNOTATIONS.lines().filter_map(|line| line.strip_prefix("function ")?.split('(').next());
    let checks: Vec<String> = functions
        .map(|name| format!("print(type({}))", name.replace("Entity:", "self.")))
        .collect();
    assert_eq!(output(&checks.concat()), vec!["function"; checks.len()].join("\n"));
    let entity =
        ANNOTATIONS.split("---@class Entity").nth(1).unwrap().split("local Entity").next().unwrap();
    let reads: String = entity
        .lines()
        .filter_map(|line| line.strip_prefix("---@field ")?.split(' ').next())
        .map(|field| format!("local _ = self.{field} "))
        .collect();
    assert_eq!(output(&format!("{reads} print('read')")), "read");
}
