//! No script can hang a tick or crash the process, and a fault leaves the game going.

use backtick_sim::script::limits;
use backtick_sim::{Batch, EventKind, Name, Value, Vec2};

use crate::stage::{ACTOR, Stage, assert_fault, output};

const SPENT: &str = "spent its budget";

#[test]
fn an_endless_loop_spends_the_budget() {
    assert_fault("while true do end", SPENT);
    assert_fault("::again:: goto again", SPENT);
    assert_fault("local function f() return f() end f()", SPENT);
}

#[test]
fn an_endless_loop_at_the_top_of_the_file_spends_it_too() {
    let stage = Stage::with_actor("function update() end\nwhile true do end").run(1);
    assert!(matches!(&stage.faults()[..], [(2, message)] if message.contains(SPENT)));
}

#[test]
fn pcall_cannot_catch_a_spent_budget() {
    assert_fault("while true do pcall(function() while true do end end) end", SPENT);
    assert_fault("while true do pcall(error, 'x') end", SPENT);
    assert_fault("local function f() while true do pcall(f) end end f()", SPENT);
}

#[test]
fn an_xpcall_handler_is_counted() {
    assert_fault("xpcall(error, function() while true do end end)", SPENT);
    assert_fault(
        "while true do xpcall(function() while true do end end, function() while true do end end) end",
        SPENT,
    );
}

#[test]
fn a_coroutine_made_by_the_script_is_counted() {
    assert_fault("coroutine.wrap(function() while true do end end)()", SPENT);
    assert_fault(
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        SPENT,
    );
    // Each of these ends before its own count would first be looked at.
    assert_fault(
        "local function f(n) if n > 0 then for _ = 1, 4 do coroutine.wrap(f)(n - 1) end end end f(30)",
        SPENT,
    );
}

#[test]
fn close_and_gc_handlers_never_run() {
    let endless = "function() while true do end end";
    assert_fault(
        &format!("local _ <close> = setmetatable({{}}, {{ __close = {endless} }})"),
        "__close",
    );
    assert_fault(
        &format!(
            "local m = {{}} local t = setmetatable({{}}, m) m.__close = {endless} local _ <close> = t"
        ),
        "non-closable",
    );
    assert_fault(&format!("setmetatable({{}}, {{ __gc = {endless} }})"), "__gc");
}

#[test]
fn a_backtracking_pattern_is_counted() {
    for call in ["find(p)", "match(p)", "gsub(p, '')", "gmatch(p)()"] {
        assert_fault(
            &format!("local p = ('a*'):rep(30) .. 'b' local _ = ('a'):rep(60):{call}"),
            SPENT,
        );
    }
}

#[test]
fn library_functions_are_charged_by_their_work() {
    assert_fault("table.move({}, 1, math.maxinteger - 1, 2)", SPENT);
    assert_fault(
        "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
        SPENT,
    );
    assert_fault("table.sort(setmetatable({}, { __len = function() return 1 << 60 end }))", SPENT);
    assert_fault("table.unpack({}, 1, 1e9)", "too many");
    assert_fault(
        "local function f(n, ...) if n < 2000 then return f(n + 1, 0, ...) end end f(0)",
        SPENT,
    );
    assert_fault("local s = ('x'):rep(16000) while true do s:upper() end", SPENT);
    assert_eq!(output("print(#(''):rep(1 << 60))"), "0");
}

#[test]
fn instructions_cost_more_beside_a_long_string() {
    let compare = "for _ = 1, 20000 do local _ = s < s end";
    assert_eq!(output(&format!("local s = ('x'):rep(500) {compare} print('done')")), "done");
    let long = "x".repeat(16000);
    for string in [
        "('x'):rep(16000)",
        "('\\0'):rep(500)",
        "table.concat({ ('x'):rep(500), 'y' }, ('x'):rep(500)):rep(16)",
        &format!("'{long}'"),
        &format!("'{}'", "\\0".repeat(200)),
    ] {
        assert_fault(&format!("local s = {string} {compare}"), SPENT);
    }
    assert_fault("local s = (' '):rep(16000) .. 1 for _ = 1, 20000 do local _ = s + 1 end", SPENT);
}

#[test]
fn a_long_string_is_paid_for_in_whichever_call_has_it() {
    let compare = "for _ = 1, 20000 do local _ = s < s end";
    for script in [
        format!("function pattern() local s = ('x'):rep(16000) wait() {compare} end"),
        format!(
            "function on_spawn() memory.s = ('x'):rep(16000) end
             function update() local s = memory.s {compare} end"
        ),
        format!(
            "function on_spawn() memory.t = {{ [('x'):rep(16000)] = 1 }} end
             function update() local s = next(memory.t) {compare} end"
        ),
        format!(
            "function on_spawn() world.send('long', ('x'):rep(16000)) end
             function on_event(_, _, s) {compare} end"
        ),
    ] {
        let faults = Stage::with_actor(&script).run(2).faults();
        assert!(faults.iter().any(|(_, message)| message.contains(SPENT)), "{script}: {faults:?}");
    }
}

#[test]
fn strings_cannot_grow_past_their_limit() {
    for growth in [
        "local s = 'x' while true do s = s .. s end",
        "string.rep('x', 1e9)",
        "local s = ('x'):rep(9000) table.concat({ s, s })",
        "local s = ('x'):rep(9000) string.format('%s%s', s, s)",
        "local s = ('x'):rep(200) s:gsub('.', s)",
    ] {
        assert_fault(growth, "at most 16384 bytes");
    }
}

#[test]
fn deep_recursion_is_a_fault() {
    assert_fault("local function f() return 1 + f() end f()", SPENT);
    assert_fault(
        "local t = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }) local _ = t.x",
        "stack overflow",
    );
    assert_fault("local function f() coroutine.wrap(f)() end f()", "stack overflow");
}

#[test]
fn filling_the_heap_stops_the_run_and_cannot_be_caught() {
    let script = "function pattern()
        local hoard = {}
        while true do
          for _ = 1, 40 do pcall(function() hoard = { hoard, table.unpack({}, 1, 4000) } end) end
          wait()
        end
      end";
    let mut simulation = Stage::with_actor(script).simulation;
    let fatal = (0..200).find_map(|_| simulation.step(&Batch::EMPTY).fatal.clone());
    assert!(
        fatal
            .as_ref()
            .is_some_and(|why| why.contains("128 MB") && why.contains("scripts/actor.lua")),
        "{fatal:?}"
    );
    assert!(simulation.state().scripts.entities.values().all(|scripted| scripted.faults == 0));
}

#[test]
fn a_script_cannot_pretend_that_the_heap_is_full() {
    assert_fault("error('not enough memory', 0)", "not enough memory");
    assert_fault("assert(false, 'not enough memory')", "not enough memory");
}

#[test]
fn a_fault_names_file_line_and_entity_and_takes_back_the_writes() {
    let script = "function update(self)
          memory.count = (memory.count or 0) + 1
          self.x = self.x + 1
          if world.tick == 3 then self.vy, self.animation, memory.extra = 50, 'spin', {} local _ = nil + 1 end
        end";
    let stage = Stage::with_actor(script).run(5);
    let [(3, event)] = stage.of_kind(EventKind::ScriptFault).collect::<Vec<_>>()[..] else {
        panic!("{:?}", stage.faults())
    };
    assert_eq!(
        (event.name, event.amount, event.entity),
        (Name::of("scripts/actor.lua"), 4, stage.actor().id)
    );
    assert_eq!((stage.memory("count"), stage.memory("extra")), (Some(&Value::Int(4)), None));
    assert_eq!(
        (stage.actor().position, stage.actor().animation.clip),
        (Vec2::from_ints(104, 100), Name::NONE)
    );
}

#[test]
fn a_fault_inside_a_library_function_or_the_engine_has_the_scripts_line() {
    for bad in [
        "string.rep({}, 2)",
        "self:shoot('lazer', 0)",
        "local _ = 'a' .. {}",
        "local _ = #nil",
        "sin('x')",
        "wait(1)",
    ] {
        let faults =
            Stage::with_actor(&format!("function update(self)\n\n  {bad}\nend")).run(1).faults();
        assert!(
            matches!(&faults[..], [(3, message)] if !message.contains("engine:")),
            "{bad}: {faults:?}"
        );
    }
}

#[test]
fn a_script_stops_after_ten_faults() {
    let faults = Stage::with_actor("function update() error('no') end").run(30).faults();
    assert_eq!(faults.len(), usize::from(limits::FAULTS));
    assert!(faults[9].1.contains("scripts stop"));
}

#[test]
fn a_crowd_of_heavy_scripts_is_cut_off_by_the_budget_of_the_phase() {
    let crowd = format!("{ACTOR}\nlevels.room.script = 'scripts/level.lua'");
    let level =
        "function on_spawn() for i = 1, 99 do world.spawn('enemy', 'actor', 100, 100) end end";
    let heavy = "function update() for _ = 1, 100000 do end print() end";
    let mut stage = Stage::new(&crowd, &[("actor", heavy), ("level", level)]).run(1);
    stage.events.clear();
    let stage = stage.run_reloading(1);
    assert_eq!((stage.printed().len(), stage.of_kind(EventKind::Limit).count()), (50, 1));
}

#[test]
fn the_budget_runs_out_at_the_same_instruction_after_a_load() {
    let endless = "for i = 1, math.huge do for _ = 1, 397 do end print(i) end";
    let script = format!("function update() if world.tick % 2 == 0 then {endless} end end
        function pattern() for _ = 1, 123 do end wait(2) for _ = 1, 77 do end wait(2) {endless} end");
    let faults = Stage::with_actor(&script).run_reloading(11).faults();
    assert!(
        faults.len() == 7 && faults.iter().all(|(_, message)| message.contains(SPENT)),
        "{faults:?}"
    );
}

#[test]
fn effects_memory_and_messages_are_bounded() {
    assert_fault("while true do self:shoot('orb', 0) end", "only 512");
    assert_fault("for i = 1, 5000 do memory[i] = i end", "at most 4096 values");
    assert_fault("local s = ('x'):rep(16000) memory.a = { s, s, s, s, s }", "64 KB");
    assert_fault("local t = {} t.t = t world.send('loop', t)", "cannot hold itself");
}
