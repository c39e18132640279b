//! Each way in which plain Lua gives different results on different runs or machines.

use crate::stage::{Stage, assert_fault, output};

#[test]
fn pairs_and_next_go_through_keys_in_order() {
    let table = "local t = { zebra = 1, [10] = 1, apple = 1, [2.5] = 1, [true] = 1, [-3] = 1, [false] = 1, mango = 1 }";
    for iterate in ["pairs(t)", "next, t"] {
        let keys = output(&format!(
            "{table} local s = '' for key in {iterate} do s = s .. tostring(key) .. ' ' end print(s)"
        ));
        assert_eq!(keys, "false true -3 2.5 10 apple mango zebra ");
    }
}

#[test]
fn keys_with_no_order_cannot_be_gone_through() {
    assert_fault("for _ in pairs({ [{}] = 1, [{}] = 2 }) do end", "no fixed order");
    assert_fault("next({ [print] = 1 })", "no fixed order");
}

#[test]
fn entities_as_keys_go_by_id() {
    let body = "local t = { [self] = 1, [world.player(0)] = 1, [world.get(0)] = 1 }
        local last = -1 for entity in pairs(t) do print(entity.id > last) last = entity.id end";
    assert_eq!(output(body), "true\ntrue\ntrue");
}

#[test]
fn tostring_shows_no_address() {
    let body = "print({}, print, coroutine.create(print), math, memory, ('%s'):format({}), setmetatable({}, { __name = 'x' }))";
    assert_eq!(output(body), "table function thread table table table table");
    assert_fault("error({})", "was given a table");
}

#[test]
fn formats_that_show_an_address_or_differ_by_machine_are_refused() {
    for format in ["%p", "%10p", "%a", "%A", "%q"] {
        assert_fault(&format!("string.format('%d {format}', 1, 0.5)"), "differs between machines");
    }
    assert_eq!(output("print(('100%%p %q'):format('a'))"), "100%p \"a\"");
}

#[test]
fn the_sign_of_nan_never_shows() {
    assert_eq!(
        output(
            "local nan = 0/0 print(nan, -nan, nan .. '', '' .. -nan, table.concat({ nan, -nan }))"
        ),
        "nan nan nan nan nannan"
    );
    assert_fault("string.format('%f', 0/0)", "nan");
}

#[test]
fn sort_is_stable_even_on_lists_long_enough_for_a_random_pivot() {
    let body = "local list = {} for i = 1, 300 do list[i] = i end
        table.sort(list, function(a, b) return a % 3 < b % 3 end)
        print(list[1], list[2], list[100], list[101], list[102], list[300])";
    assert_eq!(output(body), "3 6 300 1 4 299");
}

#[test]
fn the_collector_and_the_heap_size_are_out_of_reach() {
    assert_eq!(output("print(collectgarbage, gcinfo)"), "nil nil");
}

#[test]
fn finalizers_and_weak_tables_are_refused() {
    assert_fault("setmetatable({}, { __gc = print })", "__gc");
    assert_fault("setmetatable({}, { __mode = 'v' })", "__mode");
}

#[test]
fn a_table_cannot_be_made_weak_afterwards() {
    let script = "function pattern()
        local meta = {}
        local cache = setmetatable({}, meta)
        meta.__mode = 'v'
        cache[1] = {}
        for _ = 1, 20 do
          for _ = 1, 2000 do local _ = { 1, 2, 3, 4, 5, 6, 7, 8 } end
          wait()
        end
        print(cache[1])
      end";
    assert_eq!(Stage::with_actor(script).run(21).printed(), ["table"]);
}

#[test]
fn powers_and_transcendental_functions_come_from_one_software_library() {
    for x in [0.1, 1.7, 12345.678, 1e22_f64] {
        let cases = [
            (format!("({x:e}) ^ 1.37"), libm::pow(x, 1.37)),
            (format!("math.sin({x:e})"), libm::sin(x)),
            (format!("math.cos({x:e})"), libm::cos(x)),
            (format!("math.tan({x:e})"), libm::tan(x)),
            (format!("math.atan({x:e}, 3)"), libm::atan2(x, 3.0)),
            (format!("math.log({x:e})"), libm::log(x)),
            (format!("math.exp(1 / {x:e})"), libm::exp(1.0 / x)),
        ];
        let checks: Vec<String> =
            cases.iter().map(|(lua, expected)| format!("{lua} == {expected:e}")).collect();
        assert_eq!(output(&format!("print({})", checks.join(" and "))), "true", "{x}");
    }
    // A metamethod would be the way back to the C library's `pow`.
    assert_fault("setmetatable({}, { __pow = print })", "__pow");
    assert_eq!(output("print(math.pow, math.cosh, math.ldexp)"), "nil nil nil");
}

#[test]
fn a_power_that_c_libraries_round_differently_has_one_answer() {
    // Among these are arguments for which glibc's `pow` and the software one differ in the last bit.
    let bits = (1..=400).fold(0, |sum, n| sum ^ libm::pow(f64::from(n) / 7.0, 11.3).to_bits());
    let body =
        (1..=400).map(|n| format!("print(('%.17g'):format(({n} / 7) ^ 11.3))")).collect::<String>();
    assert_eq!(
        output(&body).lines().fold(0, |sum, line| sum ^ line.parse::<f64>().unwrap().to_bits()),
        bits
    );
}

#[test]
fn the_length_of_a_table_with_holes_depends_only_on_what_it_holds() {
    let body = "local a, b = { 1, nil, 3, nil, nil, nil, nil, 8 }, {}
        b[8], b[3], b[1] = 8, 3, 1
        print(#a == #b, rawlen(a) == #b)";
    assert_eq!(output(body), "true true");
}

#[test]
fn libraries_are_read_only() {
    for write in [
        "math.pi = 3",
        "string.extra = 1",
        "world.tick = 0",
        "rawset(table, 'sort', print)",
        "rawset(memory, 'hidden', 1)",
        "table.move({ 1 }, 1, 1, 1, coroutine)",
    ] {
        assert_fault(write, "read-only");
    }
    assert_fault("setmetatable(math, {})", "protected");
    assert_fault("setmetatable(_G, {})", "protected");
    assert_eq!(
        output("print(getmetatable(''), getmetatable(math), getmetatable(_G), getmetatable(self))"),
        "nil nil nil nil"
    );
}

#[test]
fn globals_and_upvalues_start_afresh_in_each_call() {
    let script = "local calls = 0
        function update() calls, total = calls + 1, (total or 0) + 1 print(calls, total, type(sin)) sin = 1 end";
    assert_eq!(Stage::with_actor(script).run(2).printed(), ["1 1 function", "1 1 function"]);
}

#[test]
fn nothing_loads_code_or_reaches_a_file() {
    let names = "load, loadstring, loadfile, dofile, require, package, io, os, debug, warn, string.dump, (''):len() == 0 and ('').dump or nil";
    assert_eq!(output(&format!("print({names})")), ["nil"; 12].join(" "));
    assert!(!backtick_sim::script::check("\x1bLuaT\0").is_empty());
}

#[test]
fn the_only_randomness_is_the_simulations() {
    let script = "function update() print(math.random(), math.random(6), math.random(-2, 2), math.randomseed) end";
    let (first, second) =
        (Stage::with_actor(script).run_reloading(50), Stage::with_actor(script).run(50));
    assert_eq!(first.printed(), second.printed());
    let column = |at: usize| -> Vec<f64> {
        let mut values: Vec<f64> = first
            .printed()
            .iter()
            .map(|line| line.split(' ').nth(at).unwrap().parse().unwrap())
            .collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    };
    assert!(column(0).len() == 50 && column(0).iter().all(|value| (0.0..1.0).contains(value)));
    assert_eq!((column(1), column(2)), (vec![1., 2., 3., 4., 5., 6.], vec![-2., -1., 0., 1., 2.]));
    assert!(first.printed()[0].ends_with("nil"));
}

#[test]
fn a_caught_error_has_no_position_so_a_comment_changes_nothing() {
    let script =
        "function update() memory.why = select(2, pcall(function() return {} + 1 end)) end";
    let (plain, commented) = (
        Stage::with_actor(script).run(2),
        Stage::with_actor(&format!("-- a\r\n\n{script}")).run(2),
    );
    assert_eq!(
        plain.memory("why").unwrap().as_str(),
        Some("attempt to perform arithmetic on a table value")
    );
    assert_eq!(plain.simulation.hashes(), commented.simulation.hashes());
    assert_eq!(
        plain.simulation.definitions().content_hash(),
        commented.simulation.definitions().content_hash()
    );
}
