//! Goals, budgets, repeatability, coverage and the files that are written.

use std::time::Duration;

use backtick_sim::format::{Inputs, Run};
use backtick_sim::state::Status;
use backtick_studio::inspect::hunt::{self, Budget, Error, Kind, Plan, Report};
use backtick_studio::timeline::Progress;

use crate::{Game, bugs, only, replayed, size, until};

/// Five floors, each open at the other end from the one below, with holes to fall back through.
const SWITCHBACK: Game = Game {
    picture: "
        ##############################
        #............................#
        #............................#
        #............................#
        #...#####..####..####..#######
        #............................#
        #............................#
        ##...........................#
        #######..####..####..#####...#
        #............................#
        #............................#
        #...........................##
        #...#####..####..####..#######
        #............................#
        #............................#
        ##...........................#
        #######..####..####..#####...#
        #............................#
        #............................#
        #.P.........................##
        ##############################",
    level: "triggers = [{ id = 'end', area = [432, 16, 32, 48] }]
        rules = [{ when = 'enter', of = 'end', do = [{ action = 'finish' }] }]",
    ..Game::ROOM
};

#[test]
fn it_crosses_a_course_that_doubles_back_where_random_input_does_not() {
    for seed in 0..2 {
        let plan = Plan { seed, ..until("event('finish')", 100_000) };
        let report = SWITCHBACK.hunt(&plan);
        assert_eq!(replayed(only(&report)).state().level.status, Status::Complete);
        assert!(report.is_success(true) && report.steps < 100_000);
        let random = Plan { goes_back: false, budget: Budget::Steps(report.steps), ..plan };
        assert_eq!(SWITCHBACK.hunt(&random).verdict(true), "goal not found");
    }
}

#[test]
fn it_fetches_a_key_from_the_far_end_and_comes_back_to_the_door() {
    let game = Game {
        picture: "
            ########################################
            #......................................#
            #......................................#
            #......P...............................#
            ########################################",
        level:
            "pickups = [{ pickup = 'key', at = [600, 56] }]
            platforms = [{ id = 'door', platform = 'door', at = [72, 40] }]
            rules = [{ when = 'collect', of = 'key', do = [{ action = 'open', target = 'door' }] }]",
        files: &[("pickups/key.toml", ""), ("platforms/door.toml", "size = [16, 48]")],
        ..Game::ROOM
    };
    let report = game.hunt(&until("players[0].position.x < 40", 30_000));
    assert!(replayed(only(&report)).state().pickups.is_empty());
    assert!(size(only(&report)).1 <= 3, "{:?}", size(only(&report)));
}

#[test]
fn it_climbs_ladders_both_ways() {
    let picture = "
        #############
        #...........#
        #...........#
        ##H#######H##
        #.H...#...H.#
        #.H...#...H.#
        #.H...#...H.#
        #.H.P.#...H.#
        #############";
    let goal = "players[0].position.x > 112 and players[0].position.y > 110";
    assert!(Game { picture, ..Game::ROOM }.hunt(&until(goal, 20_000)).is_success(true));
}

#[test]
fn it_follows_a_value_that_the_goal_reads() {
    // Each step off the left half and back onto it counts, and nothing else tells of them.
    let script = "function update() local is_left = world.player(0).x < 48
        if is_left and not memory.was_left then memory.laps = (memory.laps or 0) + 1 end
        memory.was_left = is_left end";
    let (level, files) = ("script = 'scripts/laps.lua'", &[("scripts/laps.lua", script)]);
    let goal = until("scripts.entities[0].memory.laps == 12", 40_000);
    assert!(Game { level, files, ..Game::ROOM }.hunt(&goal).is_success(true));
}

#[test]
fn a_goal_may_lie_after_a_wait_a_death_or_the_end_of_the_level() {
    let pit = Game { picture: "........ ........ .P...... ####..##", ..Game::ROOM };
    let exit = Game {
        level: "rules = [{ when = 'start', do = [{ action = 'finish', delay = 9 }] }]",
        ..Game::ROOM
    };
    for (game, goal) in
        [(Game::ROOM, "tick == 1500"), (pit, "event('game_over')"), (exit, "level.status == 'won'")]
    {
        assert_eq!(game.hunt(&until(goal, 60_000)).verdict(true), "goal found", "{goal}");
    }
}

#[test]
fn what_is_true_at_the_start_is_found_at_tick_0() {
    assert_eq!(size(only(&Game::ROOM.hunt(&until("tick == 0", 100)))), (0, 0));
    let report =
        Game { game: "invariants = ['enemies[99].health > 0']", ..Game::ROOM }.hunt(&bugs(100));
    assert_eq!((only(&report).kind, only(&report).tick), (Kind::Invariant, 0));
}

const LEDGES: Game = Game {
    game: "invariants = ['players[0].position.x < 250 or players[0].grounded']",
    level: "pickups = [{ pickup = 'coin', at = [120, 104] }, { pickup = 'coin', at = [8, 8] }]
        triggers = [{ id = 'near', area = [200, 0, 16, 128] }, { id = 'buried', area = [0, 120, 320, 8] }]",
    files: &[("pickups/coin.toml", "")],
    ..Game::ROOM
};

#[test]
fn a_seed_and_a_budget_give_one_result_on_any_number_of_threads() {
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let report = pool.install(|| LEDGES.hunt(&Plan { seed, ..bugs(7_777) }));
        assert_eq!(report.steps, 7_777);
        (only(&report).run.to_bytes(), only(&report).seen, report.states, report.coverage.clone())
    };
    assert!(on(1, 5) == on(4, 5));
    assert!(on(1, 5).3 != on(1, 6).3);
}

#[test]
fn coverage_names_what_was_never_reached() {
    let coverage = LEDGES.hunt(&bugs(5_000)).coverage;
    let unreached: Vec<_> = coverage.unreached().map(|it| it.describe()).collect();
    assert_eq!(unreached, ["pickup coin at 8,8", "trigger buried at 160,124"]);
    assert!(coverage.summary().ends_with("1 of 2 pickups, 1 of 2 triggers, 0 deaths"));
    let floor = coverage.visits().filter(|(tile, _)| tile.min.y.floor() == 96);
    assert_eq!(floor.count(), 18);
}

#[test]
fn a_finding_is_written_as_a_replay_and_as_inputs_that_play_the_same() {
    let (report, folder) =
        (LEDGES.hunt(&Plan { seed: 3, ..bugs(5_000) }), tempfile::tempdir().unwrap());
    let replay = folder.path().join("new/test-seed3-invariant-1.replay");
    assert_eq!(report.write(&folder.path().join("new")).unwrap(), [replay.as_path()]);
    let run = Run::from_bytes(&std::fs::read(&replay).unwrap()).unwrap();
    let text = std::fs::read_to_string(replay.with_extension("inputs")).unwrap();
    let inputs = Inputs::parse(&text.replace("# expect", "expect")).unwrap();
    let mut typed = inputs.to_run(LEDGES.compile()).unwrap();
    typed.rehash().unwrap();
    let tick = only(&report).tick;
    assert_eq!(
        (run.last_tick(), typed.last_tick(), inputs.expectations[0].tick),
        (tick, tick, tick)
    );
    assert_eq!(typed.hash(tick), run.hash(tick));
}

#[test]
fn stopping_keeps_what_was_seen_and_cancelling_does_not() {
    let (definitions, plan) =
        (LEDGES.compile(), Plan::new(Budget::Time(Duration::from_secs(3600))));
    let progress = Progress::default();
    let stopped = hunt::hunt(&definitions, &plan, &progress, &mut |so_far| so_far.sightings == 0);
    assert_eq!(stopped.unwrap().verdict(false), "1 bug found");
    let mut cancel = |_: Report| {
        progress.cancel();
        true
    };
    assert!(matches!(
        hunt::hunt(&definitions, &plan, &progress, &mut cancel),
        Err(Error::Cancelled)
    ));
}

#[test]
fn a_goal_that_can_never_be_worked_out_is_an_error_and_not_a_miss() {
    let plan = until("players[0].grounded > 1", 100);
    let result = hunt::hunt(&Game::ROOM.compile(), &plan, &Progress::default(), &mut |_| true);
    assert!(matches!(result, Err(Error::Goal(cause)) if cause.contains("compare")));
}

#[test]
fn a_finding_that_got_simpler_but_longer_is_not_said_to_have_shrunk() {
    let mut finding = only(&Game::ROOM.hunt(&until("tick == 5", 1000))).clone();
    (finding.seen, finding.before, finding.tick, finding.changes) = (2, (109, 6), 160, 1);
    assert_eq!(
        finding.provenance(),
        "seen 2×; found with 6 changes of input in 109 ticks, and kept with 1 change of input in 160 ticks"
    );
}
