//! Each check across definitions finds its fault, on its line, and is quiet once that is mended.

use crate::fixture::{ROOM, only_problem, problems};

/// Checks that `text` has one problem, on the line that ends in `# here`, and none after `mend`.
#[track_caller]
fn case(file: &str, text: &str, expected: &str, (old, new): (&str, &str)) {
    case_among(&[], file, text, expected, (old, new));
}

#[track_caller]
fn case_among(others: &[(&str, &str)], file: &str, text: &str, expected: &str, mend: (&str, &str)) {
    let line = text.lines().position(|line| line.ends_with("# here")).expect("a marked line") + 1;
    let (severity, message) = expected.split_once(": ").unwrap();
    let found = only_problem(&[others, &[(file, text)]].concat());
    assert_eq!(found, format!("{severity} {file}:{line} {message}"));
    assert!(text.contains(mend.0));
    assert_eq!(problems(&[others, &[(file, &text.replacen(mend.0, mend.1, 1))]].concat()), []);
}

/// In a room of 160 × 64 px, with a wall at x = 80 that reaches up to y = 16.
#[track_caller]
fn level(markers: &str, expected: &str, mend: (&str, &str)) {
    case("levels/room.toml", &format!("{ROOM}{markers}"), expected, mend);
}

#[test]
fn names_inside_a_level_must_lead_somewhere() {
    level(
        "paths = [{ id = 'beat', points = [[104, 40], [140, 40]] }]
         spawns = [{ enemy = 'crab', at = [104, 41], path = 'beet' }] # here",
        "error: no path of this level is called \"beet\"",
        ("beet", "beat"),
    );
    level(
        "triggers = [{ id = 'door', area = [0, 0, 8, 8] }]
         rules = [{ when = 'enter', of = 'dor' }] # here",
        "error: \"dor\" is not among the level's triggers",
        ("'dor'", "'door'"),
    );
    level(
        "[[rules]]\nwhen = 'start'\ndo = [{ action = 'finish', target = 'rom' }] # here",
        "error: \"rom\" is not among the levels",
        ("rom", "room"),
    );
    level(
        "rules = [{ when = 'death', of = 'crap' }] # here",
        "error: \"crap\" is not among the enemies or the heroes or the level's spawns or the level's squads or the enemy's parts",
        ("crap", "crab"),
    );
}

#[test]
fn an_id_is_given_once() {
    level(
        "triggers = [
           { id = 'a', area = [0, 0, 8, 8] },
           { id = 'a', area = [8, 0, 8, 8] }, # here
         ]",
        "error: another trigger is already called \"a\"",
        ("'a'", "'b'"),
    );
    case(
        "enemies/boss.toml",
        "parts = [{ id = 'arm', enemy = 'crab' },\n{ id = 'arm', enemy = 'crab' }] # here",
        "error: another part is already called \"arm\"",
        ("arm", "leg"),
    );
}

#[test]
fn a_spawn_may_touch_a_solid_but_not_be_in_one() {
    let inside = "warning: the spawn of \"crab\" is inside a solid tile";
    level("spawns = [{ enemy = 'crab', at = [120, 42] }] # here", inside, ("42", "41"));
    level("spawners = [{ id = 's', enemy = 'crab', at = [88, 30] }] # here", inside, ("88", "120"));
    level(
        "waves = [{ id = 'w', time = 1, groups = [{ enemy = 'crab', at = [88, 30] }] }] # here",
        inside,
        ("at =", "space = 'screen', at ="),
    );
    case_among(
        &[("squads/pair.toml", "members = [{ enemy = 'crab' }]")],
        "levels/room.toml",
        &format!("{ROOM}squads = [{{ squad = 'pair', at = [88, 30] }}] # here"),
        inside,
        ("88", "120"),
    );
    level(
        "pickups = [{ pickup = 'coin', at = [88, 30] }] # here",
        "warning: the pickup \"coin\" is inside a solid tile",
        ("88", "60"),
    );
    case(
        "levels/room.toml",
        &ROOM.replace("36]", "37] # here"),
        "warning: the start is inside a solid tile",
        ("37", "36"),
    );
}

#[test]
fn markers_keep_inside_the_level_and_off_each_other() {
    level(
        "pickups = [{ pickup = 'coin', at = [900, 8] }] # here",
        "warning: the pickup \"coin\" is outside the level",
        ("900", "90"),
    );
    level(
        "spawns = [{ enemy = 'crab', at = [110, 41] },\n{ enemy = 'crab', at = [123, 41] }] # here",
        "warning: the spawn of \"crab\" overlaps the spawn of \"crab\"",
        ("123", "124"),
    );
    level(
        "spawns = [{ enemy = 'crab', at = [30, 41] }] # here",
        "warning: the spawn of \"crab\" overlaps the start",
        ("30", "60"),
    );
    case_among(
        &[("hazards/fire.toml", "")],
        "levels/room.toml",
        &format!(
            "{ROOM}respawns = [{{ id = 'r', at = [124, 36] }}] # here\nhazards = [{{ hazard = 'fire', at = [120, 40] }}]"
        ),
        "warning: the respawn point \"r\" overlaps the hazard \"fire\"",
        ("124", "150"),
    );
    level(
        "camera_zones = [{ id = 'a', area = [0, 0, 80, 64], camera = {} },
                         { id = 'b', area = [79, 0, 80, 64], camera = {} }] # here",
        "warning: this zone overlaps an earlier one",
        ("79", "80"),
    );
    level(
        "triggers = [{ id = 't', area = [8, 8, 0, 8] }] # here",
        "warning: this area is empty",
        ("8, 0", "8, 1"),
    );
}

#[test]
fn what_waits_must_be_started() {
    let starts = |deed| {
        format!(
            "}}]\nrules = [{{ when = 'start', do = [{{ action = '{deed}', target = 'x' }}] }}] #"
        )
    };
    level(
        "waves = [{ id = 'x' }] # here",
        "warning: nothing starts the wave \"x\"",
        ("}] #", &starts("start_wave")),
    );
    level(
        "waves = [{ id = 'x' }] # here",
        "warning: nothing starts the wave \"x\"",
        ("'x'", "'x', time = 2"),
    );
    level(
        "waves = [{ id = 'w' }]\nencounters = [{ id = 'x', waves = ['w'] }] # here",
        "warning: nothing starts the encounter \"x\"",
        ("}] #", &starts("start_encounter")),
    );
    level(
        "spawners = [{ id = 'x', enemy = 'crab', at = [120, 8], active = false }] # here",
        "warning: nothing starts the spawner \"x\"",
        ("}] #", &starts("start_spawner")),
    );
}

#[test]
fn a_wave_that_only_its_own_end_starts_is_never_started() {
    level(
        "waves = [{ id = 'x' }] # here
         rules = [{ when = 'wave_cleared', of = 'x', do = [{ action = 'start_wave', target = 'x' }] }]",
        "warning: nothing starts the wave \"x\"",
        ("'x' }]", "'x', time = 1 }]"),
    );
}

#[test]
fn a_camera_lock_must_be_released_from_inside() {
    let lock = "camera_zones = [{ id = 'arena', area = [0, 0, 400, 300] }]
        triggers = [{ id = 'far', area = [900, 0, 16, 64] }]
        [[rules]]
        when = 'start'
        do = [{ action = 'lock_camera', target = 'arena' }] # here
        [[rules]]
        when = 'enter'
        of = 'far'
        do = [{ action = 'unlock_camera' }]";
    let stuck = "warning: nothing releases the camera's lock on \"arena\"";
    level(lock, stuck, ("900", "300"));
    level(&lock.replace("900", "300").replace("unlock_camera", "wait"), stuck, ("wait", "finish"));
}

#[test]
fn a_step_has_what_its_action_needs_and_no_more() {
    let rule = |step| format!("[[rules]]\nwhen = 'start'\ndo = [{{ {step} }}] # here");
    level(
        &rule("action = 'signal'"),
        "error: signal needs a target",
        ("' }", "', target = 'go' }"),
    );
    level(
        &rule("action = 'set_tiles'"),
        "warning: set_tiles has no area to work on",
        ("' }", "', area = [0, 0, 8, 8] }"),
    );
    level(
        &rule("action = 'wait', amount = 5"),
        "warning: wait has no use for amount",
        ("wait", "score"),
    );
    level(
        "spawners = [{ id = 's', at = [8, 8] }] # here",
        "error: this makes nothing",
        ("at =", "enemy = 'crab', at ="),
    );
}

#[test]
fn a_signal_that_is_waited_for_must_be_sent() {
    let waiting = format!("{ROOM}rules = [{{ when = 'signal', of = 'alarm' }}]");
    let level = ("levels/room.toml", waiting.as_str());
    assert!(only_problem(&[level]).ends_with("nothing sends the signal \"alarm\""));
    assert_eq!(
        problems(&[level, ("scripts/a.lua", "function update() world.send('alarm') end")]),
        []
    );
    assert_eq!(
        problems(&[level, ("behaviours/b.toml", "initial = 'a'\nstates.a.signal = 'alarm'")]),
        []
    );
}

#[test]
fn a_path_must_have_a_route() {
    let path = "[[paths]]\nid = 'p'\nnavigate = true\npoints = [\n[24, 40],\n[120, 40], # here\n]";
    case(
        "levels/room.toml",
        &format!("{}{path}", ROOM.replace("..........", ".....#...#")),
        "warning: the path \"p\" has no route to this point from the one before",
        (".....#...#", ".........."),
    );
    level(
        "paths = [{ id = 'p', points = [] }] # here",
        "warning: this path has no points",
        ("[]", "[[1, 1]]"),
    );
}

#[test]
fn every_state_must_be_reachable() {
    let behaviour = "initial = 'calm'
        [states.calm]
        initial = 'walk'
        transitions = [{ to = 'chase', in_range = 50 }]
        [states.walk]
        parent = 'calm'
        [states.chase]
        transitions = [{ to = 'calm', after = 2 }]
        [states.flee] # here
        transitions = [{ to = 'calm', after = 2 }]";
    case(
        "behaviours/b.toml",
        behaviour,
        "warning: the state \"flee\" is unreachable",
        ("to = 'calm'", "to = 'flee'"),
    );
}

#[test]
fn a_behaviour_has_a_sound_hierarchy_and_transitions_that_can_be_taken() {
    let file = "behaviours/b.toml";
    case(
        file,
        "initial = 'b' # here\nstates.a = {}",
        "error: no state of this behaviour is called \"b\"",
        ("'b'", "'a'"),
    );
    case(
        file,
        "initial = 'a'\nstates.a.parent = 'a' # here",
        "error: the state \"a\" is inside itself",
        ("parent = 'a'", "jump = true"),
    );
    case(
        file,
        "initial = 'a'\nstates.a.initial = 'b' # here\nstates.b.transitions = [{ to = 'a' }]",
        "error: the state \"b\" is not a child of \"a\"",
        ("states.b.t", "states.b.parent = 'a'\nstates.b.t"),
    );
    let deep = "initial = 'd'\n[states]\na = { transitions = [{ to = 'e' }] }\nb.parent = 'a'\nc.parent = 'b'\nd.parent = 'c'\ne.parent = 'd' # here";
    case(
        file,
        deep,
        "error: the state \"e\" is more than 4 deep",
        ("e.parent = 'd'", "e.parent = 'c'"),
    );
    let never = "warning: this transition is never taken";
    case(
        file,
        "initial = 'a'\nstates.a.transitions = [{ to = 'a' },\n{ to = 'a', after = 1 }] # here",
        never,
        ("'a' }", "'a', grounded = true }"),
    );
    case(
        file,
        "initial = 'a'\nstates.a.transitions = [{ to = 'a', in_range = 10, out_of_range = 20 }] # here",
        never,
        ("10", "30"),
    );
}

#[test]
fn nothing_brings_about_itself_without_end() {
    case(
        "projectiles/a.toml",
        "[[spawns]]\nprojectile = 'a' # here",
        "error: the projectile \"a\" spawns itself without end: a → a",
        ("projectile = 'a'", "pickup = 'coin'"),
    );
    case_among(
        &[
            ("projectiles/a.toml", "spawns = [{ projectile = 'b' }, { projectile = 'c' }]"),
            ("projectiles/c.toml", ""),
        ],
        "projectiles/b.toml",
        "spawns = [{ projectile = 'a' }] # here",
        "error: the projectile \"b\" spawns itself without end: b → a → b",
        ("'a'", "'c'"),
    );
    case(
        "enemies/e.toml",
        "parts = [{ id = 'arm', enemy = 'e' }] # here",
        "error: the enemy \"e\" is a part of itself: e → e",
        ("'e'", "'crab'"),
    );
}

#[test]
fn a_negative_lifetime_is_caught() {
    case(
        "projectiles/a.toml",
        "\nlifetime = -1 # here",
        "error: lifetime must be from 0 to 240, and is -1",
        ("-1", "1"),
    );
}

#[test]
fn a_list_of_ids_has_no_blank() {
    let blank = "\nweapons = [''] # here";
    case("enemies/bat.toml", blank, "error: \"weapons\" holds an empty id", ("''", "'laser'"));
}

#[test]
fn each_phase_of_a_boss_can_end() {
    let boss = |first| format!("health = 10\nphases = [\n{{ {first} }}, # here\n{{}}]");
    let file = "enemies/boss.toml";
    case(
        file,
        &boss("id = 'a'"),
        "warning: this phase never ends, so the later ones are unreachable",
        ("id = 'a'", "until_seconds = 3"),
    );
    case(
        file,
        &boss("until_health = 10"),
        "warning: this phase ends at once: the boss may have only 10 health by then",
        ("h = 10 }", "h = 9 }"),
    );
    case(
        file,
        &boss("until_health = 5, invulnerable = true"),
        "warning: this phase waits for damage that it can't take",
        ("true", "false"),
    );
    case(
        file,
        &boss("until_parts = ['arm']"),
        "error: no part of this enemy is called \"arm\"",
        ("health = 10", "parts = [{ id = 'arm', enemy = 'crab' }]"),
    );
}

#[test]
fn keys_that_do_not_go_together_are_pointed_out() {
    case(
        "pickups/p.toml",
        "kind = 'weapon' # here",
        "error: this pickup does not say which weapon it gives",
        ("kind", "weapon = 'laser'\nkind"),
    );
    case(
        "pickups/p.toml",
        "weapon = 'laser' # here",
        "warning: this pickup does not give its weapon",
        ("weapon", "kind = 'weapon'\nweapon"),
    );
    case(
        "weapons/w.toml",
        "muzzles = [] # here",
        "warning: with no muzzle, this weapon fires nothing",
        ("[]", "[[4, 0]]"),
    );
    case(
        "enemies/e.toml",
        "motion = { kind = 'spline' } # here",
        "warning: this spline has no points",
        ("spline", "sine"),
    );
    case(
        "squads/s.toml",
        "members = [] # here",
        "warning: no member of this squad may lead it",
        ("[]", "[{ enemy = 'crab' }]"),
    );
    case_among(
        &[("weapons/bow.toml", "")],
        "heroes/ann.toml",
        "weapons = ['laser', 'bow'] # here",
        "warning: \"bow\" and \"laser\" take the same slot",
        ("'laser', ", ""),
    );
    case_among(
        &[("projectiles/p.toml", "")],
        "weapons/w.toml",
        "charged_projectile = 'p' # here",
        "warning: this weapon never charges",
        ("charged", "mode = 'charge'\ncharged"),
    );
}

#[test]
fn an_invariant_is_a_condition_over_real_names() {
    let game = |invariant| {
        format!("hero = 'ann'\nfirst_level = 'room'\ninvariants = [\n'tick >= 0',\n'{invariant}']")
    };
    assert_eq!(problems(&[("game.toml", &game("players[0].health >= 0"))]), []);
    for bad in ["players[0].helth >= 0", "tick >"] {
        assert!(
            only_problem(&[("game.toml", &game(bad))]).starts_with("error game.toml:5 "),
            "{bad}"
        );
    }
}
