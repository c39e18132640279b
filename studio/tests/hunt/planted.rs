//! Each kind of fault is found within a fixed budget, and comes back as a short run that shows it.

use std::cell::Cell;

use backtick_sim::verify::Mode;
use backtick_sim::{Action, Batch, EventKind, Fx, Simulation, Value};
use backtick_studio::inspect::hunt::{Finding, Kind, Plan};

use crate::{Game, bugs, only, replayed, size};

fn count(finding: &Finding, kind: EventKind) -> usize {
    let mut count = 0;
    let mut watch = |simulation: &Simulation| {
        count += simulation.result().events.iter().filter(|event| event.kind == kind).count();
        true
    };
    finding.run.verify(Mode::None, &mut watch).unwrap();
    count
}

#[test]
fn a_way_over_the_outer_wall_that_takes_three_jumps() {
    let picture = "
        #.......................
        #.......................
        #.......................
        #......................#
        #......................#
        #......................#
        #.................##...#
        #......................#
        #......................#
        #............##........#
        #......................#
        #.P....................#
        ########################";
    let report = Game { picture, level: "walled = false", ..Game::ROOM }.hunt(&bugs(30_000));
    let finding = only(&report);
    assert_eq!(finding.kind, Kind::OutOfLevel);
    assert!(replayed(finding).state().players[0].bounds().min.x >= Fx::from_int(24 * 16));
    assert_eq!(count(finding, EventKind::Jump), 3);
    // Walking that far takes 235 ticks.
    assert!(matches!(size(finding), (..=300, ..=10)), "{:?}", size(finding));
    assert!(finding.seen > 1);
}

#[test]
fn a_script_that_fails_only_in_a_bosss_last_phase() {
    let boss = "archetype = 'boss'\nhealth = 30\nsize = [32, 48]\nscript = 'scripts/boss.lua'
        phases = [{ until_health = 20 }, { until_health = 10 }, { id = 'last' }]";
    let script = "function update(self)\n  if self.health <= 10 then\n    self:shoot('lazer', 180)\n  end\nend";
    let files = &[
        ("heroes/hero.toml", "weapons = ['gun']"),
        ("weapons/gun.toml", "projectile = 'bullet'"),
        ("projectiles/bullet.toml", ""),
        ("enemies/boss.toml", boss),
        ("scripts/boss.lua", script),
    ];
    let level = "spawns = [{ enemy = 'boss', at = [280, 88] }]";
    let report = Game { level, files, ..Game::ROOM }.hunt(&bugs(20_000));
    let finding = only(&report);
    assert_eq!(finding.kind, Kind::ScriptFault);
    assert!(finding.message.starts_with("scripts/boss.lua:3: no projectile is called"));
    let end = replayed(finding);
    assert!(end.result().events.iter().any(|event| event.kind == EventKind::ScriptFault));
    assert_eq!(end.state().enemies[0].phase, 2);
    // Twenty shots take 228 ticks, and the last flies for a second at most.
    assert!(matches!(size(finding), (..=300, ..=2)), "{:?}", size(finding));
}

#[test]
fn a_broken_invariant_that_needs_two_pickups_in_order() {
    // The near one is on the way to the far one, and must be jumped over the first time.
    let game = Game {
        game: "invariants = ['tick >= 0', 'players[0].lives <= 3']",
        level: "pickups = [{ pickup = 'potion', at = [120, 104] }, { pickup = 'charm', at = [280, 104] }]",
        files: &[
            ("heroes/hero.toml", "script = 'scripts/hero.lua'"),
            ("pickups/charm.toml", ""),
            ("pickups/potion.toml", ""),
            ("pickups/prize.toml", "kind = 'life'"),
            (
                "scripts/hero.lua",
                "function on_collect(self, it)
                   if it.name == 'potion' and memory.charm then world.spawn('pickup', 'prize', self.x, self.y) end
                   memory[it.name] = true
                 end",
            ),
        ],
        ..Game::ROOM
    };
    let report = game.hunt(&bugs(30_000));
    let finding = only(&report);
    assert_eq!(finding.kind, Kind::Invariant);
    assert_eq!(finding.message, "players[0].lives <= 3 is false, players[0].lives = 4");
    assert_eq!(replayed(finding).state().players[0].lives, 4);
    // Walking there and back takes 245 ticks.
    assert!(matches!(size(finding), (..=300, ..=6)), "{:?}", size(finding));
}

#[test]
fn a_hero_who_is_put_inside_a_wall() {
    let game = Game {
        level: "pickups = [{ pickup = 'warp', at = [200, 104] }]",
        files: &[
            ("pickups/warp.toml", "script = 'scripts/warp.lua'"),
            ("scripts/warp.lua", "function on_collect(_, hero) hero.x, hero.y = 8, 64 end"),
        ],
        ..Game::ROOM
    };
    let report = game.hunt(&bugs(5_000));
    let finding = only(&report);
    assert_eq!(
        (finding.kind, &*finding.message),
        (Kind::InsideSolid, "hero is inside a solid tile, at 8,64")
    );
    assert_eq!(size(finding).1, 1);
}

#[test]
fn a_limit_that_is_reached() {
    let game = Game {
        level: "triggers = [{ id = 'far', area = [240, 0, 16, 128] }]
            rules = [
              { when = 'enter', of = 'far', do = [{ action = 'signal', target = 'echo' }] },
              { when = 'signal', of = 'echo', repeat = true, do = [{ action = 'wait', delay = 60 }] },
            ]
            script = 'scripts/echo.lua'",
        files: &[(
            "scripts/echo.lua",
            "function update() if world.player(0).x > 240 then for _ = 1, 300 do world.send('echo') end end end",
        )],
        ..Game::ROOM
    };
    let report = game.hunt(&bugs(1_500));
    let finding = only(&report);
    assert_eq!(finding.kind, Kind::Limit);
    assert!(replayed(finding).result().events.iter().any(|event| event.kind == EventKind::Limit));
}

fn is_far(simulation: &Simulation) -> bool {
    simulation.state().players[0].position.x > Fx::from_int(200)
}

#[test]
fn a_panic_is_a_finding_and_the_search_goes_on() {
    let step = |simulation: &mut Simulation, batch: &Batch| {
        simulation.step(batch);
        assert!(!is_far(simulation), "too far");
    };
    let report = Game::ROOM.hunt(&Plan { step, ..bugs(10_000) });
    let finding = only(&report);
    assert_eq!((finding.kind, report.steps), (Kind::Panic, 10_000));
    assert!(finding.message.contains("planted.rs") && finding.message.ends_with("too far"));
    assert!(is_far(&replayed(finding)) && size(finding).1 == 1);
}

#[test]
fn a_step_that_depends_on_something_outside_the_state_fails_step_clone() {
    thread_local!(static CALLS: Cell<i64> = const { Cell::new(0) });
    let step = |simulation: &mut Simulation, batch: &Batch| {
        let mut batch = batch.clone();
        if is_far(simulation) {
            let value = Value::Int(CALLS.replace(CALLS.get() + 1));
            batch.push(0, Action::Set { path: "players[0].armor".into(), value });
        }
        simulation.step(&batch);
    };
    let report = Game::ROOM.hunt(&Plan { step, ..bugs(30_000) });
    let finding = only(&report);
    assert_eq!(finding.kind, Kind::StepClone);
    assert!(finding.message.ends_with("in players"), "{}", finding.message);
}

#[test]
fn pits_slopes_ladders_and_jumps_into_the_sky_are_no_bugs() {
    let picture = r"
        ........................
        ........................
        ..........H####.........
        ..........H.............
        ..../#\...H......===....
        .P./###\..H.............
        ############...#########";
    let report = Game { picture, ..Game::ROOM }.hunt(&bugs(30_000));
    assert_eq!(
        report.verdict(false),
        "no bug found",
        "{:?}",
        report.findings.first().map(|it| &it.message)
    );
    assert!(report.coverage.visits().any(|(tile, _)| tile.min.y < Fx::ZERO));
    let (worst, _) = report.coverage.deaths()[0];
    assert!((12..15).contains(&(worst.x.floor() / 16)), "{worst:?}");
}
