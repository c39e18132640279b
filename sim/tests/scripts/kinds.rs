//! Entities other than enemies, as scripts and clients see them.

use backtick_sim::net::Frame;
use backtick_sim::{EventKind, Kind, Name, Vec2};

use crate::stage::{ACTOR, Stage, assert_fault, output};

/// One of each kind that a level can place, all tagged `odd`.
fn fairground(script: &str) -> Stage {
    let more = "
        heroes.hero.tags = ['odd']
        projectiles.orb = { tags = ['odd'], health = 3 }
        pickups.coin.tags = ['odd']
        hazards.flame.tags = ['odd']
        platforms.door.tags = ['odd']
        levels.room.tags = ['odd']
        levels.room.pickups = [{ pickup = 'coin', at = [150, 40] }]
        levels.room.hazards = [{ hazard = 'flame', at = [200, 40] }]
        levels.room.platforms = [{ platform = 'door', at = [250, 40], open = true }]
        levels.room.triggers = [{ id = 'gate', area = [290, 30, 20, 20] }]";
    Stage::new(&format!("{ACTOR}{more}"), &[("actor", script)])
}

#[test]
fn every_kind_tells_its_name_place_and_tags() {
    let script = "function update(self) self:shoot('orb', 0) for id = 0, 9 do local it = world.get(id)
        if it and it ~= self then print(it.kind, it.name, it:has_tag('odd'), it.x // 1, it.vx) end end end";
    let mut printed = fairground(script).run(1).printed();
    printed.sort();
    let expected = [
        "hazard flame true 200.0 0.0",
        "level room true 192.0 0.0",
        "pickup coin true 150.0 0.0",
        "platform door true 250.0 0.0",
        "player hero true 40.0 0.0",
        "projectile orb true 100.0 100.0",
        "trigger gate false 300.0 0.0",
    ];
    assert_eq!(printed, expected);
}

#[test]
fn each_kind_can_be_counted_by_its_definition() {
    let script = "function update(self) self:shoot('orb', 0) self:shoot('orb', 0):destroy() world.spawn('pickup', 'coin', 9, 9)
        print(world.count('player', 'hero'), world.count('projectile', 'orb'), world.count('pickup', 'coin')) end";
    assert_eq!(fairground(script).run(1).printed(), ["1 1 2"]);
    assert_fault("world.count('pickup', 'sausage')", "no pickup is called \"sausage\"");
}

#[test]
fn a_projectile_aims_and_faces_the_way_it_goes() {
    let script = "function update(self) local orb = self:shoot('orb', 180)
        print(orb.facing, orb.health) orb.aim = 90 print(orb.vx, orb.vy, orb.aim, orb.facing) end";
    assert_eq!(fairground(script).run(1).printed(), ["-1 3", "0.0 100.0 90.0 1"]);
}

#[test]
fn an_actor_aims_and_faces_where_it_is_told() {
    let body = "self.aim, self.facing = 450, 1 print(self.aim, self.facing, self.vx, self.grounded, world.player(0).age)";
    assert_eq!(output(body), "90.0 1 0.0 false nil");
}

#[test]
fn a_pickup_can_be_moved_onto_the_hero() {
    let script = "function on_spawn() local coin, hero = world.spawn('pickup', 'coin', 200, 50), world.player(0)
        coin.x, coin.y = hero.x, hero.y end";
    assert_eq!(Stage::with_actor(script).run(30).of_kind(EventKind::Pickup).count(), 1);
}

#[test]
fn what_only_actors_do_is_refused_to_others() {
    let orb = "local orb = self:shoot('orb', 0)";
    assert_fault(&format!("{orb} orb:fire()"), "use `shoot`");
    assert_fault(&format!("{orb} orb:hurt(1)"), "only on a player or an enemy");
    assert_fault(&format!("{orb} orb.facing = 1"), "only a player's or an enemy's");
}

#[test]
fn a_wrong_argument_is_named_with_what_it_needs() {
    for (body, words) in [
        ("self:hurt(1.5)", "`hurt` needs a whole number, and got a fraction"),
        ("self:move(math.huge, 1)", "needs a finite angle"),
        ("self:move(true, 1)", "and got a boolean"),
        ("self:move(self, 1)", "and got an entity"),
        ("self:move({}, 1)", "and got a table"),
        ("self:move(coroutine.create(print), 1)", "and got a coroutine"),
        ("self:move()", "and got nil"),
        ("self:sees('hero')", "an entity, or a table with `x` and `y`, and got a string"),
        ("world.sound(7)", "needs a string, and got a number"),
        ("world.sound(('x'):rep(257))", "at most 256 bytes"),
        ("world.send('\\xff')", "UTF-8"),
        ("world.within(0, 0, 1, 'creep')", "a table as its filter"),
        ("world.within(0, 0, 1, { tags = 'creep' })", "only the keys"),
        ("local _ = self[1]", "fields have names"),
        ("memory[self] = 1", "use its `id`"),
        ("memory[1.5] = 1", "a string or an integer"),
        ("math.random(2, 1)", "empty interval"),
        ("error(404)", "error 404"),
        ("seconds('two')", "takes a number"),
    ] {
        assert_fault(body, words);
    }
}

#[test]
fn one_tick_holds_1024_messages() {
    let flood = "for _ = 1, 400 do world.send('x', nil, self) end";
    let script = format!(
        "function on_spawn(self) {flood} end function update(self) {flood} end function pattern(self) {flood} end"
    );
    let stage = Stage::with_actor(&script).run(1);
    assert_eq!(stage.faults(), [(1, "only 1024 messages can be sent in one tick".to_owned())]);
    assert_eq!(stage.simulation.state().scripts.messages.len(), 1024);
}

#[test]
fn a_client_sees_every_kind_but_triggers() {
    let stage = fairground("function on_spawn(self) self:shoot('orb', 0) end").run(1);
    let frame = Frame::capture(&stage.simulation);
    let seen = |kind| {
        let it = frame.entities().iter().find(|it| it.kind() == kind)?;
        Some((it.definition(stage.simulation.definitions())?, it.position(), it.flags().dormant))
    };
    assert_eq!(seen(Kind::Pickup), Some(("coin", Vec2::from_ints(150, 40), false)));
    assert_eq!(seen(Kind::Hazard), Some(("flame", Vec2::from_ints(200, 40), false)));
    assert_eq!(seen(Kind::Platform), Some(("door", Vec2::from_ints(250, 40), true)));
    assert_eq!(seen(Kind::Trigger), None);
    let orb = &stage.simulation.state().projectiles[0];
    assert_eq!((orb.definition, frame.get(orb.id).unwrap().health()), (Name::of("orb"), 3));
}
