//! When each hook is called, and on what.

use backtick_sim::{EventKind, Name};

use crate::stage::{ACTOR, Stage};

/// Prints each hook as it is called.
const TELLER: &str = "
  function on_spawn(self) print(self.name, 'spawn') end
  function on_hit(self, amount, other) print(self.name, 'hit', amount, other and other.name) end
  function on_collect(self, other) print(self.name, 'collect', other.name) end
  function on_death(self) print(self.name, 'death', self.alive, self.x ~= nil) end";

#[test]
fn the_level_goes_first_and_hooks_keep_their_order() {
    let script = "function pattern(self) print(self.kind, 'pattern') wait(9) end
        function update(self) print(self.kind, 'update') end function on_spawn(self) print(self.kind, 'spawn') end";
    let stage = Stage::new(
        &format!("{ACTOR}levels.room.script = 'scripts/actor.lua'"),
        &[("actor", script)],
    )
    .run(2);
    let expected = "level spawn,level update,level pattern,enemy spawn,enemy update,enemy pattern,level update,enemy update";
    assert_eq!(stage.printed().join(","), expected);
}

#[test]
fn a_projectile_and_its_victim_both_hear_of_the_hit_and_of_their_ends() {
    let more = format!(
        "{ACTOR}projectiles.orb = {{ script = 'scripts/teller.lua', hit = {{ damage = 4 }} }}
        heroes.hero = {{ script = 'scripts/teller.lua', health = 4 }}"
    );
    let shooter =
        "function on_spawn(self) self:shoot('orb', self:angle_to(world.player(0)), 300) end";
    let stage = Stage::new(&more, &[("actor", shooter), ("teller", TELLER)]).run_reloading(30);
    let expected = [
        "hero spawn",
        "orb spawn",
        "hero hit 4 orb",
        "orb hit 4 hero",
        "hero death false true",
        "orb death false true",
    ];
    assert_eq!(stage.printed(), expected);
}

#[test]
fn a_pickup_and_its_collector_both_hear_of_it() {
    let more =
        "pickups.coin.script = 'scripts/teller.lua'\nheroes.hero.script = 'scripts/teller.lua'
        levels.room.pickups = [{ pickup = 'coin', at = [40, 164] }]";
    let expected = [
        "hero spawn",
        "coin spawn",
        "hero collect coin",
        "coin collect hero",
        "coin death false true",
    ];
    assert_eq!(Stage::new(more, &[("teller", TELLER)]).run_reloading(5).printed(), expected);
}

#[test]
fn a_projectile_that_runs_out_dies_and_one_that_is_destroyed_does_not() {
    let more =
        format!("{ACTOR}projectiles.orb = {{ script = 'scripts/teller.lua', lifetime = 0.1 }}");
    let shooter = "function pattern(self) self:shoot('orb', 0) local doomed = self:shoot('orb', 0) wait(2) doomed:destroy() wait(99) end";
    let stage = Stage::new(&more, &[("actor", shooter), ("teller", TELLER)]).run_reloading(20);
    assert_eq!(stage.printed(), ["orb spawn", "orb spawn", "orb death false true"]);
}

#[test]
fn deaths_can_set_each_other_off() {
    let barrel = "function on_spawn(self) if self.x == 100 then self:hurt(10) end end
        function on_death(self) print(self.x) for _, near in ipairs(world.within(self.x, self.y, 30)) do near:hurt(10) end end";
    let row = ACTOR.replace("at = [100, 100] }", "at = [100, 100] }, { enemy = 'actor', at = [125, 100] }, { enemy = 'actor', at = [150, 100] }");
    let stage = Stage::new(&row, &[("actor", barrel)]).run_reloading(5);
    assert_eq!(stage.printed(), ["100.0", "125.0", "150.0"]);
    assert!(stage.simulation.state().scripts.entities.is_empty());
}

#[test]
fn a_message_arrives_on_the_next_tick_for_all_or_for_one() {
    let script = "function on_spawn(self) if self.kind == 'enemy' then world.send('all', { 1.5 }) world.send('one', 'x', world.get(0)) end end
        function on_event(self, name, value, sender) print(world.tick, self.kind, name, value[1] or value, sender.name) end";
    let stage = Stage::new(
        &format!("{ACTOR}levels.room.script = 'scripts/actor.lua'"),
        &[("actor", script)],
    )
    .run_reloading(4);
    assert_eq!(
        stage.printed(),
        ["2 level all 1.5 actor", "2 level one x actor", "2 enemy all 1.5 actor"]
    );
}

#[test]
fn scripts_and_rules_hear_each_other() {
    let rule = "levels.room.rules = [{ when = 'signal', of = 'ping', do = [{ action = 'signal', target = 'pong' }] }]";
    let script = "function on_spawn() world.send('ping') end function on_event(_, name, _, sender) print(name, sender ~= nil) end";
    let stage = Stage::new(&format!("{ACTOR}{rule}"), &[("actor", script)]).run_reloading(5);
    assert_eq!(stage.printed(), ["ping true", "pong false"]);
}

#[test]
fn a_states_script_runs_only_in_that_state_and_starts_afresh_each_time() {
    let more = ACTOR.replace("health = 10,", "behaviour = 'cycle',")
        + "[behaviours.cycle]
        initial = 'rest'
        states.rest = { transitions = [{ to = 'rage', after = 0.1 }] }
        states.rage = { script = 'scripts/rage.lua', transitions = [{ to = 'rest', after = 0.1 }] }";
    let rage = "function on_spawn(self) memory.visits = memory.visits + 1 end
        function pattern(self) for i = 1, 99 do print(self.state, memory.visits, i, self.age) wait(4) end end";
    let stage = Stage::new(
        &more,
        &[("actor", "function on_spawn() memory.visits = 0 end"), ("rage", rage)],
    )
    .run_reloading(27);
    assert_eq!(stage.printed(), ["rage 1 1 0", "rage 1 2 4", "rage 2 1 0", "rage 2 2 4"]);
}

#[test]
fn an_enemy_that_is_asleep_runs_no_update() {
    let far = ACTOR.replace("archetype = \"resident\",", "").replace("[100, 100]", "[3000, 100]")
        + "levels.room.width = 200";
    let stage = Stage::new(
        &far,
        &[(
            "actor",
            "function on_spawn() print('spawn') end function update() print('update') end",
        )],
    )
    .run(5);
    assert_eq!(stage.printed(), ["spawn"]);
    assert!(stage.of_kind(EventKind::Wake).all(|(_, event)| event.name != Name::of("actor")));
}
