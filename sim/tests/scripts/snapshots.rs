//! Snapshots for clients: their size, their error, and what becomes of bad packets.

use std::sync::Arc;

use backtick_sim::bot::Bots;
use backtick_sim::math::wrap_degrees;
use backtick_sim::net::{Entity, Frame, PacketError, Statistics};
use backtick_sim::{Action, Batch, Config, Fx, Kind, Simulation, Vec2, stress};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::stage::{Stage, definitions};

fn packet(frame: &Frame, base: Option<&Frame>) -> Vec<u8> {
    let mut bytes = Vec::new();
    frame.encode(base, &mut bytes);
    bytes
}

/// Calls `each` after every tick of bots playing in a busy scene at 128 Hz.
fn busy_match(seed: u64, ticks: u32, mut each: impl FnMut(&Simulation)) {
    let mut simulation =
        Simulation::new(Arc::new(stress::scene(60, 128).unwrap()), Config::default(), seed)
            .unwrap();
    let mut bots = Bots::new(seed, 4);
    for _ in 0..ticks {
        let mut batch = Batch::default();
        bots.act(&simulation, &mut batch);
        simulation.step(&batch);
        each(&simulation);
    }
}

fn frames(seed: u64, ticks: u32) -> Vec<Frame> {
    let mut frames = Vec::new();
    busy_match(seed, ticks, |simulation| frames.push(Frame::capture(simulation)));
    frames
}

/// Ten players, all over a level of 4096 × 1024 pixels, who differ in every field.
fn ten_actors() -> Simulation {
    let more = "heroes.hero.weapons = ['gun', 'rifle']
        weapons = { gun = { projectile = 'orb', ammo = 99 }, rifle = { slot = 2, projectile = 'orb', ammo = 99 } }
        levels.room = { width = 256, height = 64 }";
    let mut simulation =
        Simulation::new(definitions(more, &[]), Config { players: 10, ..Config::default() }, 0)
            .unwrap();
    simulation.step(&Batch {
        actions: Vec::new(),
        sequences: (0..10).map(|n| (n, 1000 + u32::from(n) * 7919 % 50_000)).collect(),
    });
    let mut state = simulation.state().clone();
    state.tick = 460_800;
    for (player, n) in state.players.iter_mut().zip(1..) {
        player.position = Vec2::from_ints(n * 1531 % 4096, n * 613 % 1024);
        player.velocity = Vec2::from_ints(n * 67 % 270 - 135, n * 151 % 500 - 250);
        (player.aim, player.health, player.armor) =
            (Fx::from_int(n * 37 - 180), 1 + n * 41 % 100, n * 29 % 100);
        (player.grounded, player.slot) = (n % 2 == 0, player.weapons[n as usize % 2].slot);
        player.weapons.iter_mut().for_each(|weapon| weapon.ammo = Some(n * 13 % 99));
    }
    simulation.set_state(state).unwrap();
    simulation
}

#[test]
fn ten_actors_take_at_most_200_bytes_and_five_moving_ones_at_most_64() {
    let mut simulation = ten_actors();
    let base = Frame::capture(&simulation);
    assert_eq!(base.entities().len(), 10);
    assert!(packet(&base, None).len() <= 200, "{}", packet(&base, None).len());

    simulation.step(&Batch {
        actions: Vec::new(),
        sequences: (0..10)
            .step_by(2)
            .map(|n| (n, base.entities()[usize::from(n)].sequence() + 3))
            .collect(),
    });
    let mut state = ten_actors().state().clone();
    (state.tick, state.input) = (state.tick + 3, simulation.state().input.clone());
    for player in state.players.iter_mut().step_by(2) {
        player.position += Vec2::from_ints(3, -6);
        player.velocity += Vec2::from_ints(-25, 21);
        player.aim += Fx::from_int(5);
    }
    simulation.set_state(state).unwrap();
    let moved = Frame::capture(&simulation);
    assert_eq!(
        moved.entities().iter().zip(base.entities()).filter(|(new, old)| new != old).count(),
        5
    );
    assert!(packet(&moved, Some(&base)).len() <= 64, "{}", packet(&moved, Some(&base)).len());
}

#[test]
fn every_field_comes_through() {
    let simulation = ten_actors();
    let (state, definitions) = (simulation.state(), simulation.definitions());
    let frame = Frame::decode(&packet(&Frame::capture(&simulation), None), None).unwrap();
    for player in &state.players {
        let (seen, weapon) = (frame.get(player.id).unwrap(), player.weapon().unwrap());
        assert_eq!(
            (seen.kind(), seen.player(), seen.definition(definitions)),
            (Kind::Player, Some(player.number), Some("hero"))
        );
        assert_eq!(
            (seen.health(), seen.armor(), seen.flags().grounded),
            (player.health, player.armor, player.grounded)
        );
        assert_eq!(
            (seen.weapon(definitions), seen.ammo()),
            (definitions.text(weapon.definition), weapon.ammo)
        );
        assert_eq!(seen.sequence(), 1000 + u32::from(player.number) * 7919 % 50_000);
        assert!(wrap_degrees(seen.aim() - player.aim).abs() <= Entity::AIM_ERROR);
    }
}

#[test]
fn the_error_stays_within_its_bounds_down_a_long_chain_of_deltas() {
    let (mut host, mut client, mut comings) = (None::<Frame>, None::<Frame>, 0);
    busy_match(1, 1000, |simulation| {
        let frame = Frame::capture(simulation);
        let seen = Frame::decode(&packet(&frame, host.as_ref()), client.as_ref()).unwrap();
        let state = simulation.state();
        let movers = state.actors().map(|it| (it.id, it.position, it.velocity));
        for (id, position, velocity) in
            movers.chain(state.projectiles.iter().map(|it| (it.id, it.position, it.velocity)))
        {
            let is_within = |error: Vec2, bound: Fx| error.x.abs().max(error.y.abs()) <= bound;
            assert!(is_within(seen.get(id).unwrap().position() - position, Entity::POSITION_ERROR));
            assert!(is_within(seen.get(id).unwrap().velocity() - velocity, Entity::VELOCITY_ERROR));
        }
        if let Some(before) = &client {
            let result = simulation.result();
            assert!(seen.spawns_since(before).all(|new| result.spawns.contains(&new.id())));
            assert!(seen.despawns_since(before).all(|old| result.despawns.contains(&old.id())));
            comings += seen.spawns_since(before).count().min(seen.despawns_since(before).count());
        }
        (host, client) = (Some(frame), Some(seen));
    });
    assert!(comings > 50);
}

#[test]
fn a_delta_applies_to_any_base_earlier_or_later() {
    let frames = frames(2, 300);
    for (frame, base) in frames
        .iter()
        .step_by(23)
        .flat_map(|frame| frames.iter().step_by(17).map(move |base| (frame, base)))
    {
        let bytes = packet(frame, Some(base));
        assert_eq!(Frame::base_tick(&bytes), Ok(Some(base.tick())));
        assert_eq!(Frame::decode(&bytes, Some(base)).as_ref(), Ok(frame));
    }
}

#[test]
fn a_wrong_base_is_an_error() {
    let (ours, theirs) = (frames(2, 20), frames(3, 20));
    let bytes = packet(&ours[19], Some(&ours[9]));
    assert_eq!(Frame::decode(&bytes, None), Err(PacketError::WrongBase { needed: 10 }));
    assert_eq!(Frame::decode(&bytes, Some(&ours[8])), Err(PacketError::WrongBase { needed: 10 }));
    assert_eq!(Frame::decode(&bytes, Some(&theirs[9])), Err(PacketError::Damaged));
}

#[test]
fn any_flipped_bit_cut_or_extra_byte_is_an_error() {
    let frames = frames(2, 20);
    for base in [None, Some(&frames[15])] {
        let bytes = packet(&frames[19], base);
        for at in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[at] ^= 1 << (at % 8);
            assert!(
                Frame::decode(&damaged, base).is_err()
                    && Frame::decode(&bytes[..at], base).is_err()
            );
        }
        assert!(Frame::decode(&[&bytes[..], &[0]].concat(), base).is_err());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_forged_packet_with_a_good_checksum_cannot_panic_a_client(edits in prop::collection::vec((0..150_usize, any::<u8>()), 1..4)) {
        thread_local!(static SIMULATION: Simulation = ten_actors());
        SIMULATION.with(|simulation| {
            let mut body = packet(&Frame::capture(simulation), None);
            body.truncate(body.len() - 4);
            edits.iter().for_each(|(at, byte)| body[*at] = *byte);
            body.extend((xxhash_rust::xxh3::xxh3_64_with_seed(&body, 0) as u32).to_le_bytes());
            if let Ok(frame) = Frame::decode(&body, None) {
                for it in frame.entities() {
                    let definitions = simulation.definitions();
                    let _ = (it.kind(), it.position(), it.velocity(), it.aim(), it.ammo(), it.definition(definitions), it.weapon(definitions));
                }
                assert_eq!(Frame::decode(&packet(&frame, None), None), Ok(frame));
            }
        });
    }
}

#[test]
fn a_host_spawns_and_tunes_through_actions_and_its_client_sees_it() {
    let mut stage = Stage::new("modifiers.slow.multiply.speed = 0.5", &[]);
    let spawn = Action::Spawn {
        kind: Kind::Enemy,
        definition: "dummy".into(),
        position: Vec2::from_ints(200, 50),
        velocity: Vec2::ZERO,
    };
    let slow = Action::Modify {
        entity: backtick_sim::EntityId::NONE,
        modifier: "slow".into(),
        remove: false,
    };
    let before = Frame::capture(&stage.simulation);
    stage.step(
        &[spawn, slow, Action::Move(Vec2::from_ints(1, 0))]
            .map(|action| (0, action))
            .into_iter()
            .collect(),
    );
    let stage = stage.run(30);
    let mut frame = Frame::capture(&stage.simulation);
    assert_eq!(
        frame
            .spawns_since(&before)
            .map(|it| it.definition(stage.simulation.definitions()))
            .collect::<Vec<_>>(),
        [Some("dummy")]
    );
    frame.retain(|entity| entity.player() == Some(0));
    assert_eq!(
        frame.entities().iter().map(Entity::velocity).collect::<Vec<_>>(),
        [Vec2::from_ints(45, 0)]
    );
}

#[test]
fn statistics_give_percentiles_and_means() {
    let mut statistics = Statistics::default();
    assert_eq!(statistics.summary().tick_p99_ns, 0);
    (1..=200).rev().for_each(|n| statistics.record(7, n, n as usize % 2 * 10));
    let summary = statistics.summary();
    assert_eq!((summary.tick_p50_ns, summary.tick_p99_ns, summary.tick_worst_ns), (100, 198, 200));
    assert_eq!((summary.ticks, summary.entities, summary.bytes_per_tick), (200, 7, 5));
    (0..70_000).for_each(|_| statistics.record(7, 1, 0));
    assert_eq!((statistics.summary().tick_p99_ns, statistics.summary().tick_worst_ns), (1, 200));
}
