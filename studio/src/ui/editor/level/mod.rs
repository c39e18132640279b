//! The level editor: what it holds between frames, and how it follows the file.

mod actions;
mod canvas;
mod gizmos;
mod handling;
mod inspector;
mod layers;
mod music;
mod painting;
mod palette;
mod pen;
mod previews;
mod rules;
mod toolbar;
mod viewpoint;
mod waves;

use std::collections::BTreeMap;

use backtick_player::Assets;
use backtick_sim::definitions::{Level, Material};
use backtick_sim::{Config, Value, Vec2};
use eframe::egui::{Button, ScrollArea, Ui};

use self::handling::Grab;
use self::painting::Stroke;
use self::previews::Previews;
use self::viewpoint::Viewpoint;
use super::layout::Drawer;
use super::{Aid, Bench, Tool};
use crate::project::Sources;
use crate::project::edit::level::{Block, Kind, LevelFile, Link, Marker, Stamp, links, markers};
use crate::project::edit::{Step, lookup, path_text};
use crate::ui::form::{Choices, Form};
use crate::ui::{View, theme};

/// The tabs beside the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Tiles,
    Markers,
    Level,
}

enum Clipboard {
    Empty,
    Tiles(Stamp),
    Markers(Vec<(Marker, Value)>),
}

pub(super) struct LevelEditor {
    pub file: LevelFile,
    /// Whether `file` shows painting that never reached the sources.
    is_ahead: bool,
    markers: Vec<Marker>,
    links: Vec<Link>,
    /// The compilation whose sizes the markers have.
    compiled: u64,
    /// Where each level was last looked at.
    viewpoints: BTreeMap<String, Viewpoint>,
    /// Where the pointer is on the level, or last was.
    cursor: Option<Vec2>,
    is_hovered: bool,
    tool: Tool,
    aids: Vec<Aid>,
    side: Side,
    /// A drawer that should open, for the editor to take.
    pub wanted_drawer: Option<Drawer>,
    /// A key path for the forms to scroll to, during one frame.
    focus: Option<String>,

    layer: usize,
    /// Whether moving and clearing the selected tiles reach every unlocked layer.
    all_layers: bool,
    brush: Stamp,
    block: Option<Block>,
    stroke: Option<Stroke>,
    tileset: String,

    /// Where the selected markers and encounters are written.
    selected: Vec<Vec<Step>>,
    placing: Kind,
    /// The definition last chosen for each kind of definition.
    chosen: BTreeMap<&'static str, String>,
    grab: Option<Grab>,
    /// The points of the path that is being drawn.
    trail: Vec<Vec2>,
    /// The rule to pick out in the list, and whether it has yet to be scrolled to.
    rule: Option<(usize, bool)>,

    clipboard: Clipboard,
    /// The loadout, boss phase and invincibility for Play From Here.
    play: Config,
    previews: Previews,
    /// No art at all, with which layers are drawn as their materials.
    plain: Assets,
}

impl LevelEditor {
    pub fn new(file: LevelFile, view: &View<'_>) -> Self {
        let mut editor = Self {
            layer: main_layer(&file.level),
            file,
            is_ahead: false,
            markers: Vec::new(),
            links: Vec::new(),
            compiled: 0,
            viewpoints: BTreeMap::new(),
            cursor: None,
            is_hovered: false,
            tool: Tool::Select,
            aids: vec![Aid::Snap, Aid::Grid, Aid::Markers, Aid::Path],
            side: Side::Markers,
            wanted_drawer: None,
            focus: None,
            all_layers: false,
            brush: Stamp::of_material(Material::Solid),
            block: None,
            stroke: None,
            tileset: String::new(),
            selected: Vec::new(),
            placing: Kind::Spawn,
            chosen: BTreeMap::new(),
            grab: None,
            trail: Vec::new(),
            rule: None,
            clipboard: Clipboard::Empty,
            play: Config::default(),
            previews: Previews::default(),
            plain: Assets::default(),
        };
        editor.lay_out(None, view);
        editor
    }

    pub fn is_reading(&self, id: &str, sources: &Sources) -> bool {
        !self.is_ahead && self.file.id == id && self.file.is_current(sources)
    }

    /// Has the file read again, because an edit that is on show was refused.
    pub fn forget_preview(&mut self) {
        self.is_ahead = true;
    }

    /// Turns to another level, or to a new version of this one. The tools stay in hand.
    pub fn read(&mut self, file: LevelFile, view: &View<'_>) {
        if file.id != self.file.id {
            (self.layer, self.block, self.cursor, self.rule) =
                (main_layer(&file.level), None, None, None);
            (self.selected, self.trail) = (Vec::new(), Vec::new());
            (self.previews, self.tileset) = Default::default();
        }
        (self.file, self.is_ahead, self.stroke, self.grab) = (file, false, None, None);
        self.layer = self.layer.min(self.file.level.layers.len().saturating_sub(1));
        self.selected.retain(|path| path.len() == 1 || lookup(&self.file.value, path).is_some());
        self.lay_out(None, view);
    }

    /// Finds the markers and links of the level, or of what it would be after the drag under way.
    fn lay_out(&mut self, dragged: Option<&Level>, view: &View<'_>) {
        let level = dragged.unwrap_or(&self.file.level);
        self.markers = markers(level, &view.project.definitions);
        self.links = links(level, &self.markers);
        self.compiled = view.project.revision;
    }

    /// Runs once a frame, before any part of the level editor is drawn.
    pub fn prepare(&mut self, ui: &Ui, focus: Option<&str>, bench: &mut Bench<'_>) {
        if self.compiled != bench.view.project.revision && self.grab.is_none() {
            self.lay_out(None, bench.view);
        }
        self.focus = focus.map(str::to_owned);
        if let Some(focus) = focus {
            self.go_to(focus);
        }
        self.listen(ui, bench);
        self.update_previews(bench.view);
    }

    /// Shows the place that a key path names.
    fn go_to(&mut self, focus: &str) {
        let is_at = |path: &[Step]| {
            focus
                .strip_prefix(&path_text(path))
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        let (list, index) = list_item(focus).unwrap_or_default();
        let marker = self.markers.iter().find(|marker| is_at(&marker.path));
        let marker = marker.or(self
            .markers
            .iter()
            .find(|marker| marker.path.starts_with(&[list.into(), index.into()])));
        if let Some((path, place)) = marker.map(|marker| (marker.path.clone(), marker.anchor())) {
            self.look_at(place);
            (self.selected, self.tool, self.side) = (vec![path], Tool::Select, Side::Markers);
            self.show_aid(Aid::Markers);
        } else if matches!(list, "encounters" | "waves") {
            (self.selected, self.tool, self.side) =
                (vec![vec![list.into(), index.into()]], Tool::Select, Side::Markers);
        } else if list == "layers" && index < self.file.level.layers.len() {
            (self.layer, self.side) = (index, Side::Tiles);
            self.select_faulty_row(focus);
        } else if list != "rules" {
            self.side = Side::Level;
        }
        if list == "rules" {
            self.show_rule(index);
        }
    }

    fn show_rule(&mut self, index: usize) {
        (self.rule, self.wanted_drawer) = (Some((index, true)), Some(Drawer::Rules));
    }

    fn has(&self, aid: Aid) -> bool {
        self.aids.contains(&aid)
    }

    fn show_aid(&mut self, aid: Aid) {
        self.aids.extend((!self.has(aid)).then_some(aid));
    }

    pub fn side(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        ui.columns(3, |columns| {
            for (ui, side) in columns.iter_mut().zip([Side::Tiles, Side::Markers, Side::Level]) {
                let tab = ui.add_sized(
                    [ui.available_width(), theme::ROW_HEIGHT],
                    Button::selectable(self.side == side, format!("{side:?}")),
                );
                if !tab.accessible_name(format!("{side:?} tab")).clicked() {
                    continue;
                }
                self.side = side;
                match (side, self.tool.is_for_tiles()) {
                    (Side::Tiles, false) => self.take_tool(Tool::Brush),
                    (Side::Markers, true) => self.take_tool(Tool::Select),
                    _ => {}
                }
            }
        });
        ScrollArea::vertical().id_salt(self.side as u8).auto_shrink(false).show(
            ui,
            |ui| match self.side {
                Side::Tiles => {
                    self.layers(ui, bench);
                    self.palette(ui, bench);
                }
                Side::Markers => self.inspector(ui, bench),
                Side::Level => self.settings(ui, bench),
            },
        );
    }

    fn choices<'a>(&'a self, bench: &Bench<'a>) -> Choices<'a> {
        Choices {
            sources: bench.sources,
            presentation: bench.view.project.assets.source(),
            document: &self.file.value,
        }
    }

    /// The form for the record that is written at `path`, less its `hidden` keys.
    fn form(&self, ui: &mut Ui, path: &[Step], hidden: &[&str], bench: &mut Bench<'_>) {
        let Some((shape, written)) = crate::project::edit::shape_at(&self.file.file, path)
            .zip(lookup(&self.file.value, path))
        else {
            return;
        };
        let (problems, focus) = (&bench.view.project.problems, self.focus.as_deref());
        let form = Form {
            problems,
            focus,
            hidden,
            ..Form::new(&self.file.file, path, self.choices(bench))
        };
        for change in form.show(ui, &shape, written) {
            bench.commands.push(super::Editing::from(change));
        }
    }
}

/// The layer to paint on at first: the last that has materials.
fn main_layer(level: &Level) -> usize {
    let has_ground = |layer: &backtick_sim::definitions::Layer| !layer.decoration && !layer.locked;
    level
        .layers
        .iter()
        .position(|layer| has_ground(layer) && layer.id == "ground")
        .or(level.layers.iter().rposition(has_ground))
        .unwrap_or(0)
}

/// The list and the position that a key path such as `spawns[2].at` starts with.
fn list_item(path: &str) -> Option<(&str, usize)> {
    let (list, rest) = path.split_once('[')?;
    Some((list, rest.split_once(']')?.0.parse().ok()?))
}
