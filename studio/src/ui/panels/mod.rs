//! The panels that show the open run, and the way to every other area's.

mod branches;
mod cache_lanes;
mod entities;
mod flags;
mod ghost;
mod hashes;
mod hitboxes;
mod inputs;
mod inspector;
mod markers;
mod piano_roll;
mod profiler;
mod timeline;
mod viewport;

use eframe::egui::{Context, Ui};

use super::{Area, Commands, Panel, View};

#[derive(Default)]
pub(super) struct Panels {
    pub viewport: viewport::Viewport,
    cache_lanes: cache_lanes::CacheLanes,
    entities: entities::Entities,
    inspector: inspector::Inspector,
    branches: branches::Branches,
    markers: markers::Markers,
    piano_roll: piano_roll::PianoRoll,
    hashes: hashes::Hashes,
    pub profiler: profiler::Profiler,
    inputs: inputs::Inputs,
}

impl Panels {
    /// Takes in the answers of jobs, also those of panels that are closed.
    pub fn update(&mut self, ctx: &Context, view: &View<'_>, commands: &mut Commands) {
        self.viewport.update(ctx, view);
        self.hashes.update(commands);
        self.profiler.update(commands);
    }

    pub fn show(
        &mut self,
        panel: Panel,
        ui: &mut Ui,
        areas: &mut [Box<dyn Area>],
        view: &View<'_>,
        commands: &mut Commands,
    ) {
        match panel {
            Panel::Viewport => self.viewport.show(ui, areas, view, commands),
            Panel::Timeline => {
                timeline::show(ui, &mut self.inputs, &mut self.cache_lanes, areas, view, commands)
            }
            Panel::Entities => self.entities.show(ui, view, commands),
            Panel::Inspector => self.inspector.show(ui, view, commands),
            Panel::Branches => self.branches.show(ui, view, commands),
            Panel::Markers => self.markers.show(ui, view, commands),
            Panel::PianoRoll => self.piano_roll.show(ui, &mut self.inputs, view, commands),
            Panel::Hashes => self.hashes.show(ui, view, commands),
            Panel::Profiler => self.profiler.show(ui, view, commands),
            _ => areas.iter_mut().for_each(|area| area.show(panel, ui, view, commands)),
        }
    }
}
