//! A flock like the demo's wasps, which chases a hero who stands still and can't be hurt.

use backtick_sim::format::literal;
use backtick_sim::{Definitions, stress};

use crate::Outcome;

/// The scene, in an empty room the size of the stress scene.
pub fn scene(birds: u32, tick_rate: u32) -> Outcome<Definitions> {
    let (width, height) = stress::SIZE;
    let row = |y| if y == height - 1 { "#" } else { "." }.repeat(width);
    let rows: Vec<_> = (0..height).map(|y| format!("'{}'", row(y))).collect();
    let rows = rows.join(",");
    let game = format!(
        "{{
        game = {{ name = 'Flock', hero = 'hero', first_level = 'room', tick_rate = {tick_rate} }},
        heroes = {{ hero = {{ modifiers = {{ 'untouchable' }} }} }},
        modifiers = {{ untouchable = {{ duration = 0, flags = {{ 'invulnerable' }} }} }},
        behaviours = {{
            swarm = {{ initial = 'hunt', sight = 4096, states = {{ hunt = {{ action = 'chase', distance = 0 }} }} }},
        }},
        enemies = {{ bird = {{
            archetype = 'resident', size = {{ 10, 10 }}, behaviour = 'swarm',
            movement = {{ mode = 'fly', speed = 85, acceleration = 200, friction = 100, ghost = true }},
            flocking = {{ radius = 36, separation = 1.6, cohesion = 0.3, alignment = 0.6 }},
        }} }},
        levels = {{ room = {{
            start = {{ 2056, 996 }},
            layers = {{ {{ id = 'floor', rows = {{ {rows} }} }} }},
            spawners = {{ {{
                id = 'nest', enemy = 'bird', at = {{ 2048, 600 }}, scatter = {{ 1200, 700 }},
                interval = 0, count = {birds}, cap = {birds}, range = 8192,
            }} }},
        }} }},
    }}"
    );
    let game = literal::parse(&game).map_err(|mistake| mistake.to_string())?;
    Ok(Definitions::from_value(&game).map_err(|problem| problem.to_string())?)
}
