//! What `check` says of a script without running it.

use backtick_sim::schema::Severity;
use backtick_sim::script::{canonical, check};

fn warned_lines(source: &str) -> Vec<u32> {
    let remarks = check(source);
    assert!(remarks.iter().all(|remark| remark.severity == Severity::Warning), "{remarks:?}");
    remarks.iter().map(|remark| remark.line).collect()
}

#[test]
fn a_syntax_error_has_its_line_whatever_the_line_ends() {
    for line_end in ["\n", "\r\n"] {
        let source = ["\u{feff}function update(self)", "  local a = 2 ^ #'x'", "  a = = 1", "end"]
            .join(line_end);
        let [remark] = &check(&source)[..] else { panic!() };
        assert_eq!(
            (remark.line, remark.severity, &*remark.message),
            (3, Severity::Error, "unexpected symbol near '='")
        );
    }
}

#[test]
fn a_missing_end_is_on_a_line_that_exists() {
    assert_eq!(check("function update()\n  print(1)\n")[0].line, 2);
}

#[test]
fn a_script_cannot_break_out_of_its_wrapping_or_name_the_operators() {
    assert_eq!(check("end, function()")[0].severity, Severity::Error);
    assert_eq!(check("\nlocal __backtick_power = 2")[0].line, 2);
}

#[test]
fn a_wait_in_an_endless_loop_is_a_warning_that_says_what_to_write() {
    let [remark] = &check("function pattern()\n  while true do\n    wait(5)\n  end\nend")[..]
    else {
        panic!()
    };
    assert_eq!((remark.line, remark.severity), (3, Severity::Warning));
    assert!(remark.help.as_ref().unwrap().contains("let `pattern` return"));
}

#[test]
fn endless_loops_are_known_in_their_other_forms() {
    for body in [
        "repeat\nwait() until false",
        "while (true) do\nif x then wait() end end",
        "while 1 do for i = 1, 3 do\nwait() if x then break end end end",
        "for i = 1, math.huge do\nwait() end",
        "local function rest() wait(9) end while true do\nrest() end",
        "while true do local f = function() return 1 end\nwait() end",
        "while true do do\nwait() end end",
        "while self.alive do\nwait() end",
        "::top::\nwait() goto top",
    ] {
        assert_eq!(warned_lines(&format!("function pattern(self) {body} end")), [2], "{body}");
    }
}

#[test]
fn a_loop_that_can_end_or_does_not_wait_is_fine() {
    for body in [
        "while true do wait() if x then break end end",
        "while true do for i = 1, 2 do wait() if x then return end end end",
        "while x do wait() end",
        "repeat wait() until x",
        "for i = 1, 10 do wait() end",
        "while true do print('wait()') end -- wait()\n",
        "::top:: wait() if x then goto top end",
    ] {
        assert_eq!(warned_lines(&format!("function pattern() {body} end")), [0_u32; 0], "{body}");
    }
}

#[test]
fn a_hook_that_will_never_run_is_a_warning() {
    let help = |source| check(source).pop().and_then(|remark| remark.help);
    assert_eq!(help("function on_dead() end").as_deref(), Some("did you mean `on_death`?"));
    assert_eq!(help("function Update() end").as_deref(), Some("did you mean `update`?"));
    assert!(help("local function update() end").unwrap().contains("remove `local`"));
    assert_eq!(help("local function patterns() end function update() patterns() end"), None);
}

#[test]
fn the_canonical_text_drops_comments_and_layout_but_not_meaning() {
    assert_eq!(canonical("x=1--a\r\n--[==[\n]]]==]y =\t'--b'"), canonical("x = 1 y = '--b'"));
    assert_eq!(canonical("x = [[a\r\nb]]"), canonical("x = [[a\nb]]"));
    assert_ne!(canonical("x = 'a b'"), canonical("x = 'a  b'"));
    assert_ne!(canonical("x = a - -b"), canonical("x = a --b"));
}

#[test]
fn habits_of_other_languages_and_pasted_characters_get_help() {
    let help = |body: &str| {
        let remarks = check(&format!("function update(self)\n{body}\nlocal z = 1\nend"));
        assert_eq!(remarks[0].severity, Severity::Error, "{body}");
        remarks[0].help.clone()
    };
    for (body, advice) in [
        ("if a != b then end", "`~=`"),
        ("if !a then end", "`not`"),
        ("if a && b then end", "`and`"),
        ("if a // 2 || b then end", "`or`"),
        ("a += 1", "a = a + 1"),
        ("a -= 1", "a = a - 1"),
        ("// jump!", "`--`"),
        ("f() // why", "`--`"),
        ("a = 1 // the speed", "`--`"),
        ("a = 1 # the speed", "`--`"),
        ("/* why */", "--[["),
        ("a =\u{a0}1", "no-break space"),
        ("print(“hi”)", "curly quote"),
        ("a = –1", "dash"),
    ] {
        assert!(help(body).is_some_and(|help| help.contains(advice)), "{body}: {:?}", help(body));
    }
    for body in ["a = = '!= “' -- &&", "if #a // b then a = = 1 end"] {
        assert_eq!(help(body), None, "{body}");
    }
}
