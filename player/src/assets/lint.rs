//! Finds names that lead nowhere. The game plays on without what they name, so these are warnings.

use backtick_sim::Definitions;
use backtick_sim::definitions::{Deed, Material};
use backtick_sim::schema::{Problem, Reference};
use backtick_sim::state::EffectKind;

use super::Assets;
use crate::presentation::{ElementKind, Presentation};
use crate::view::{HUD_VALUES, placeholders};

/// Layers drift apart audibly beyond this.
const LAYER_TOLERANCE_SECONDS: f64 = 0.005;

pub(super) fn references(presentation: &Presentation, references: &[Reference]) -> Vec<Problem> {
    references
        .iter()
        .filter_map(|found| reference(presentation, &found.path, found.kind, &found.text))
        .collect()
}

fn reference(presentation: &Presentation, path: &str, kind: &str, id: &str) -> Option<Problem> {
    let one = match kind {
        "music" => "music track",
        "buses" => "bus",
        _ => kind.trim_end_matches('s'),
    };
    unknown(path, one, id, &presentation.ids(kind)?)
}

fn unknown(path: &str, what: &str, id: &str, known: &[&str]) -> Option<Problem> {
    let problem = || {
        Problem::warning(path, format!("no {what} is called \"{id}\""))
            .suggesting(id, known.iter().copied())
    };
    (!id.is_empty() && !known.contains(&id)).then(problem)
}

pub(super) fn presentation(assets: &Assets) -> Vec<Problem> {
    let (presentation, mut problems) = (assets.presentation(), Vec::new());
    let materials: Vec<&str> = Material::ALL.iter().map(|material| material.name()).collect();
    let events: Vec<&str> = EffectKind::ALL.iter().map(|kind| kind.name()).collect();
    for (key, effect) in &presentation.reactions {
        let path = format!("reactions.{key}");
        problems.extend(unknown(
            &path,
            "event",
            key.split('.').next().unwrap_or_default(),
            &events,
        ));
        problems.extend(reference(presentation, &path, "effects", effect));
    }
    for (material, look) in &presentation.materials {
        problems.extend(unknown(
            &format!("materials.{material}"),
            "material",
            material,
            &materials,
        ));
        problems.extend(tile(
            assets,
            &format!("materials.{material}.index"),
            &look.tileset,
            look.index,
        ));
    }
    let joinable = [materials.clone(), presentation.ids("terrains").unwrap_or_default()].concat();
    for (id, terrain) in &presentation.terrains {
        let path = format!("terrains.{id}");
        problems.extend(unknown(
            &format!("{path}.material"),
            "material",
            &terrain.material,
            &materials,
        ));
        let joins = terrain.joins.iter();
        problems.extend(joins.filter_map(|other| {
            unknown(&format!("{path}.joins"), "terrain or material", other, &joinable)
        }));
        let mut used = assets.patterns(id).iter().flat_map(|pattern| &pattern.tiles);
        problems.extend(used.find_map(|index| tile(assets, &path, &terrain.tileset, *index)));
    }
    for (id, element) in &presentation.hud {
        problems.extend(unknown(&format!("hud.{id}.value"), "value", &element.value, &HUD_VALUES));
        let named = placeholders(&element.text);
        problems.extend(
            named.filter_map(|name| unknown(&format!("hud.{id}.text"), "value", name, &HUD_VALUES)),
        );
        if element.value.is_empty() && matches!(element.kind, ElementKind::Bar | ElementKind::Icons)
        {
            problems.push(Problem::warning(format!("hud.{id}"), "this has no \"value\" to show"));
        }
    }
    for (id, track) in &presentation.music {
        if track.files().iter().all(|file| file.is_empty()) {
            problems.push(Problem::warning(
                format!("music.{id}"),
                "a track needs an \"intro\", a \"loop\" or an \"outro\"",
            ));
        }
        for (name, layer) in &track.layers {
            let lengths = layer
                .files()
                .into_iter()
                .zip(track.files())
                .map(|(own, whole)| (own, assets.seconds(own), assets.seconds(whole)));
            for (file, own, whole) in lengths.filter(|(_, own, whole)| {
                *own > 0.0 && (own - whole).abs() > LAYER_TOLERANCE_SECONDS
            }) {
                let message = format!("{file} lasts {own:.3} s, and the track's file {whole:.3} s");
                problems.push(Problem::warning(format!("music.{id}.layers.{name}"), message));
            }
        }
    }
    problems
}

/// What the shapes of the definitions can't say: tile numbers, layers of music, and the targets of rules.
pub(super) fn levels(assets: &Assets, definitions: &Definitions) -> Vec<Problem> {
    let (presentation, mut problems) = (assets.presentation(), Vec::new());
    let layers: Vec<&str> = presentation
        .music
        .values()
        .flat_map(|track| track.layers.keys())
        .map(String::as_str)
        .collect();
    for (id, level) in definitions.levels.iter() {
        for (index, layer) in level.layers.iter().enumerate() {
            problems.extend(layer.legend.iter().find_map(|(glyph, entry)| {
                tile(
                    assets,
                    &format!("levels.{id}.layers[{index}].legend.{glyph}"),
                    entry.tileset.as_str(),
                    entry.index,
                )
            }));
        }
        for (index, zone) in level.music_zones.iter().enumerate() {
            let path = format!("levels.{id}.music_zones[{index}].layer");
            problems.extend(unknown(&path, "layer of music", zone.layer.as_str(), &layers));
        }
        for (rule_index, rule) in level.rules.iter().enumerate() {
            problems.extend(rule.r#do.iter().enumerate().filter_map(|(index, step)| {
                let (path, target) = (
                    format!("levels.{id}.rules[{rule_index}].do[{index}].target"),
                    step.target.as_str(),
                );
                match step.action {
                    Deed::LayerOn | Deed::LayerOff => {
                        unknown(&path, "layer of music", target, &layers)
                    }
                    deed => reference(presentation, &path, deed.refers().first()?, target),
                }
            }));
        }
    }
    problems
}

fn tile(assets: &Assets, path: &str, tileset: &str, index: u32) -> Option<Problem> {
    let count = assets.tile_count(tileset);
    let message = || format!("there is no tile {index}: \"{tileset}\" has {count}, counted from 0");
    (count > 0 && index >= count).then(|| Problem::warning(path, message()))
}
