//! The sandbox's library and operators do what Lua's own do.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::stage::{assert_fault, output};

/// Shows the results of an expression, or that it failed.
const SHOW: &str =
    "local function show(f) local r = table.pack(pcall(f)) if not r[1] then return 'error' end
    for i = 1, r.n do r[i] = tostring(r[i]) end return table.concat(r, '|') end";

fn assert_as_in_plain_lua(expressions: &[String]) {
    let lua = mlua::Lua::new();
    let line = |expression: &String| format!("show(function() return {expression} end)");
    let actual = output(&format!(
        "{SHOW} {}",
        expressions.iter().map(|it| format!("print({})", line(it))).collect::<String>()
    ));
    assert_eq!(actual.split('\n').count(), expressions.len());
    for (expression, actual) in expressions.iter().zip(actual.split('\n')) {
        assert_eq!(
            actual,
            lua.load(format!("{SHOW} return {}", line(expression))).eval::<String>().unwrap(),
            "{expression}"
        );
    }
}

fn assert_lines_as_in_plain_lua(lines: &str) {
    assert_as_in_plain_lua(&lines.lines().map(str::to_owned).collect::<Vec<_>>());
}

#[test]
fn rewritten_operators_keep_their_precedence() {
    assert_lines_as_in_plain_lua(
        r##"-2 ^ 2, 2 ^ -2, 2 ^ 3 ^ 2, (2 ^ 3) ^ 2, 2 * 3 ^ 2, '2' ^ '3', not 2 ^ 2
        #'abc' + 1, -#'abc', 2 ^ #'abc', #{ 1, 2 } * #{ 1, 2, 3 }, #('a' .. 'b'), #'a' .. #'bc'
        1 .. 2, 'a' .. 1.5 .. 'b' .. 2 ^ 2, 1 + 2 .. 3 + 4, 'a' .. 'b' == 'ab', 1 .. 2 << 1
        "#^.." .. '\'..' .. [==[ ]] #^.. ]==] --[[ # ]] .. 0x.8p1 .. 1e-2 .. .5
        (function(...)return#{...},select('#',...)end)(1,2)
        2 ^ (function() return 3 ^ 2 end)(), 'a' .. (function() return 'b' .. 'c' end)() .. 'd'
        #setmetatable({}, { __len = function() return 7 end })
        {} ^ 2
        2 ^ nil
        'a' .. nil
        #5"##,
    );
}

#[test]
fn tables_and_base_functions_behave_as_usual() {
    assert_lines_as_in_plain_lua(
        "(function(t) table.insert(t, 4) table.insert(t, 1, 0) table.insert(t, 6, 5) return table.unpack(t) end)({ 1, 2, 3 })
        (function(t) return table.remove(t), table.remove(t, 1), table.remove(t, 3), #t, table.unpack(t) end)({ 1, 2, 3, 4 })
        table.remove({}), table.remove({}, 0), table.concat({}), table.concat({ 1, 'b', 2.5 }, ', ', 2), table.unpack({ 1, 2, 3 }, 2, 4)
        table.insert({}, 3, 1)
        table.remove({ 1 }, 5)
        table.concat({ {} })
        table.unpack(table.move({ 1, 2, 3 }, 1, 3, 2))
        (function(t) table.sort(t) return table.unpack(t) end)({ 5, 2, 9, 1, 7, 3, 8 })
        (function(t) for k in pairs(t) do t[k] = nil end return next(t) end)({ 1, a = 2 })
        tonumber('0x10'), tonumber('z', 36), tonumber('x'), tostring(nil), tostring(1e100), select(-1, 1, 2), assert(1, 2)
        xpcall(error, function(e) return e.code end, { code = 5 })
        (function(C) function C:new() local o = setmetatable({}, self) self.__index = self return o end return C:new().x, getmetatable(C:new()) == C end)({ x = 1 })
        tostring(setmetatable({}, { __tostring = function() return 'mine' end })), getmetatable(setmetatable({}, { __metatable = 3 }))
        (function(co) return co(1), co(5) end)(coroutine.wrap(function(a) return a + coroutine.yield(a) end))
        (function(co) return coroutine.resume(co), coroutine.status(co), coroutine.close(co) end)(coroutine.create(coroutine.yield))
        math.log(8, 2), math.log(100, 10), math.atan(0), math.floor(-1.5), math.fmod(7, 3), math.max(1, 2), 7 // 2, -7 % 3",
    );
}

#[test]
fn strings_behave_as_usual() {
    assert_lines_as_in_plain_lua(
        r"('%5.2f %d %s %x %-3s|%%'):format(1.239, 3, true, 255, 'a'), ('ab'):rep(3, '-'), ('Ab'):upper(), ('abc'):sub(-2), ('abc'):byte(1, -1)
        ('hello world'):find('o w'), ('a.b'):find('.', 1, true), ('abc'):find('b', -1), ('abc'):find('', 10), ('abc'):find('', 4)
        ('key = value'):match('^(%w+)%s*=%s*(%w+)$')
        ('f(a(b)c)d'):match('%b()'), ('THE (quick) fox'):match('%f[%a]%l+'), ('abab'):match('(ab)%1'), ('abc'):match('()b()')
        ('hello'):gsub('l', '%0%0'), ('abc'):gsub('', '-'), ('a b'):gsub('(%w) (%w)', '%2 %1 %%'), ('aaa'):gsub('a', 'b', 2)
        ('$a $b'):gsub('%$(%w)', { a = 1 }), ('abc'):gsub('%w', function(c) if c ~= 'b' then return c:upper() end end), ('aa'):gsub('^a', '')
        ('a'):gsub('a', '%2')
        ('a'):find('[a')
        ('a'):find('(a')
        ('a'):find('a)'), 1",
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_pattern_matches_as_in_plain_lua(
        cases in prop::collection::vec(("[ab1( )^]{0,8}", r"\^?((a|b|\.|%d|%A|%s|\[\^a\]|\[1-a\]|\[%d \]|%\()[*+?-]?|\(\)|\(a?b*\)|\(\.-\)|%b\(\)|%f\[a\]|%1){0,4}\$?"), 10)
    ) {
        let expressions = cases.iter().flat_map(|(text, pattern)| [
            format!("('{text}'):find('{pattern}')"),
            format!("('{text}'):match('{pattern}', 2)"),
            format!("('{text}'):gsub('{pattern}', '<%1>')"),
            format!("(function(s) for a in ('{text}'):gmatch(('{pattern}'):match('^%^?(.*)')) do s = s .. ',' .. a end return s end)('')"),
        ]);
        assert_as_in_plain_lua(&expressions.collect::<Vec<_>>());
    }
}

#[test]
fn trigonometry_is_in_degrees_and_mirrors_exactly() {
    assert_eq!(
        output(
            "print(sin(0), sin(90), sin(180), sin(-90), cos(90), cos(180), cos(720), atan2(1, 0), atan2(-1, -1), sqrt(16))"
        ),
        "0.0 1.0 0.0 -1.0 0.0 -1.0 1.0 90.0 -135.0 4.0"
    );
    let mirrors = "local same = true for a = -720, 720, 7 do
        same = same and sin(180 - a) == sin(a) and cos(180 - a) == -cos(a) and math.abs(sin(a) - math.sin(math.rad(a))) < 1e-12 end print(same)";
    assert_eq!(output(mirrors), "true");
}

#[test]
fn only_a_coroutine_of_the_scripts_own_can_yield() {
    assert_fault("coroutine.yield(5)", "a pattern uses `wait`");
    assert_eq!(
        output("print(coroutine.isyieldable(), coroutine.wrap(coroutine.isyieldable)())"),
        "false true"
    );
}
