//! A*, the enemies that follow it, and range queries.

use backtick_sim::navigation::{
    Cell, Costs, MAX_SEARCHED_CELLS, Neighbours, Order, find_path, find_route,
};
use backtick_sim::{EventKind, Fx, Kind, Vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::stage::Stage;

/// Rows of costs, where 0 is a wall.
#[derive(Debug)]
struct Board(Vec<Vec<u16>>);

impl Costs for Board {
    fn size(&self) -> (i32, i32) {
        (self.0[0].len() as i32, self.0.len() as i32)
    }

    fn cost(&self, (x, y): Cell) -> Option<u16> {
        Some(self.0[y as usize][x as usize]).filter(|cost| *cost > 0)
    }
}

fn dijkstra(board: &Board, start: Cell, goal: Cell) -> Option<u64> {
    let (columns, rows) = board.size();
    let (mut settled, mut open) = (Vec::new(), vec![(0, start)]);
    while let Some(nearest) = (0..open.len()).min_by_key(|at| open[*at].0) {
        let (distance, (x, y)) = open.swap_remove(nearest);
        if (x, y) == goal {
            return Some(distance);
        }
        if !settled.contains(&(x, y)) {
            settled.push((x, y));
            let inside = |(x, y): &Cell| (0..columns).contains(x) && (0..rows).contains(y);
            let around =
                [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter().filter(inside);
            open.extend(
                around.filter_map(|cell| Some((distance + u64::from(board.cost(cell)?), cell))),
            );
        }
    }
    None
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_star_finds_a_walk_as_cheap_as_dijkstras(
        rows in prop::collection::vec(prop::collection::vec(prop_oneof![2 => Just(0_u16), 4 => Just(1), 2 => 2..20_u16], 12), 9),
        start in (0..12, 0..9),
        goal in (0..12, 0..9),
    ) {
        let board = Board(rows);
        let path = find_path(&board, start, goal);
        prop_assert_eq!(path.as_ref().map(|path| path.cost), dijkstra(&board, start, goal));
        if let Some(path) = path {
            prop_assert_eq!((path.cells[0], path.cells[path.cells.len() - 1]), (start, goal));
            prop_assert!(path.cells.windows(2).all(|step| (step[0].0 - step[1].0).abs() + (step[0].1 - step[1].1).abs() == 1));
            prop_assert_eq!(path.cells[1..].iter().map(|cell| u64::from(board.cost(*cell).unwrap())).sum::<u64>(), path.cost);
        }
    }

    #[test]
    fn a_range_query_agrees_with_looking_at_everyone(
        places in prop::collection::vec((24..300_i32, 24..160_i32), 1..40),
        (x, y, radius) in (0..384_i32, 0..192_i32, -5..150_i32),
    ) {
        let spawns: Vec<String> = places.iter().map(|(x, y)| format!("{{ enemy = 'dummy', at = [{x}, {y}] }}")).collect();
        let stage = Stage::new(&format!("levels.room.spawns = [{}]", spawns.join(", ")), &[]);
        let state = stage.simulation.state();
        let squared = places.iter().map(|place| (place.0 - x).pow(2) + (place.1 - y).pow(2));
        let mut expected: Vec<_> = squared.zip(&state.enemies).filter(|(squared, _)| radius >= 0 && *squared <= radius * radius).collect();
        expected.sort_by_key(|(squared, enemy)| (*squared, enemy.id));
        let found = Neighbours::of(state).within(state, Vec2::from_ints(x, y), Fx::from_int(radius), Kind::Enemy, Order::Nearest);
        prop_assert_eq!(found, expected.iter().map(|(_, enemy)| enemy.id).collect::<Vec<_>>());
    }
}

#[test]
fn of_equal_paths_the_one_that_keeps_highest_is_taken() {
    let open = Board(vec![vec![1; 3]; 3]);
    assert_eq!(
        find_path(&open, (0, 0), (2, 2)).unwrap().cells,
        [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]
    );
    assert_eq!(
        find_path(&open, (2, 2), (0, 0)).unwrap().cells,
        [(2, 2), (2, 1), (2, 0), (1, 0), (0, 0)]
    );
    assert_eq!(find_path(&open, (0, 0), (3, 0)), None);
}

#[test]
fn a_search_gives_up_at_its_limit() {
    struct Corridor;
    impl Costs for Corridor {
        fn size(&self) -> (i32, i32) {
            (1 << 20, 1)
        }

        fn cost(&self, _: Cell) -> Option<u16> {
            Some(1)
        }
    }
    let reaches = |x: u32| find_path(&Corridor, (0, 0), (x as i32, 0)).is_some();
    assert!(reaches(MAX_SEARCHED_CELLS - 1) && !reaches(MAX_SEARCHED_CELLS));
}

/// The short way from the top left to the top right crosses mud of this cost.
fn maze(mud: u8, spawns: &str) -> Stage {
    let level = format!(
        "[levels.room]
        start = [40, 100]
        spawns = [{spawns}]
        paths = [{{ id = 'road', points = [[120, 24]], navigate = true, end = 'stop' }}]
        layers = [
          {{ rows = ['#########', '#.......#', '#.#####.#', '#.......#', '#########', '#.......#', '#.......#', '#########'] }},
          {{ id = 'cost', rows = ['', '....m'], legend = {{ m = {{ cost = {mud} }} }} }},
        ]"
    );
    Stage::new(&level, &[])
}

#[test]
fn a_route_goes_round_what_costs_more_than_the_detour() {
    let route = |mud| {
        find_route(
            maze(mud, "").simulation.terrain(),
            Vec2::from_ints(24, 24),
            Vec2::from_ints(120, 24),
        )
        .unwrap()
    };
    assert_eq!(route(4), [Vec2::from_ints(120, 24)]);
    assert_eq!(route(6), [(24, 56), (120, 56), (120, 24)].map(|(x, y)| Vec2::from_ints(x, y)));
    assert_eq!(
        find_route(
            maze(1, "").simulation.terrain(),
            Vec2::from_ints(24, 24),
            Vec2::from_ints(24, 88)
        ),
        None
    );
}

#[test]
fn a_follower_finds_its_way_and_has_ever_less_to_go() {
    let mut stage = maze(9, "{ enemy = 'dummy', at = [24, 24], path = 'road' }").run(1);
    let remaining = |stage: &Stage| stage.enemies("dummy")[0].route.as_ref().unwrap().remaining;
    assert!((remaining(&stage).round() - 160).abs() <= 2);
    let mut lowest = Fx::ZERO;
    for _ in 0..150 {
        let before = remaining(&stage);
        stage = stage.run_reloading(1);
        assert!(remaining(&stage) <= before);
        lowest = lowest.max(stage.enemies("dummy")[0].position.y);
    }
    assert_eq!((lowest.round(), stage.of_kind(EventKind::Arrive).count()), (56, 1));
    assert!((stage.enemies("dummy")[0].position - Vec2::from_ints(120, 24)).is_within(Fx::ONE));
}

#[test]
fn the_most_advanced_is_the_one_with_least_route_left_and_not_the_nearest_to_the_goal() {
    let spawns = "{ enemy = 'dummy', at = [56, 24], path = 'road' }, { enemy = 'dummy', at = [104, 24] }, { enemy = 'dummy', at = [24, 56], path = 'road' }";
    let stage = maze(99, spawns).run(2);
    let state = stage.simulation.state();
    let found = Neighbours::of(state).within(
        state,
        Vec2::from_ints(120, 24),
        Fx::from_int(200),
        Kind::Enemy,
        Order::Advanced,
    );
    assert_eq!(found, [2, 0, 1].map(|at| state.enemies[at].id));
}

#[test]
fn one_that_has_not_measured_its_route_yet_is_not_the_most_advanced() {
    let spawns = "{ enemy = 'dummy', at = [24, 24], path = 'road' }, { enemy = 'dummy', at = [24, 56], path = 'road' }";
    let fresh = maze(99, spawns).simulation.state().enemies[0].route.clone();
    let mut state = maze(99, spawns).run(2).simulation.state().clone();
    state.enemies[0].route = fresh;
    let (center, radius) = (Vec2::from_ints(24, 24), Fx::from_int(200));
    let found = Neighbours::of(&state).within(&state, center, radius, Kind::Enemy, Order::Advanced);
    assert_eq!(found, [1, 0].map(|at| state.enemies[at].id));
}
