//! The arrangement of panels in each layout, which the user may change and reset.

use eframe::egui::{Id, Ui, WidgetText};
use egui_dock::{DockArea, DockState, Node, NodeIndex, NodePath, TabViewer};
use serde::{Deserialize, Serialize};

use super::panel::Slot;
use super::{Layout, Panel, theme};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Dock {
    pub layout: Layout,
    states: [DockState<Panel>; 3],
}

impl Default for Dock {
    fn default() -> Self {
        Self { layout: Layout::Play, states: Layout::ALL.map(arrange) }
    }
}

impl Dock {
    pub fn reset(&mut self) {
        *self.state() = arrange(self.layout);
    }

    /// Brings `panel` to the front: in this layout if it is open here, else in the first layout
    /// that has it by default, else beside the panels that it usually sits with.
    pub fn reveal(&mut self, panel: Panel) {
        if self.state().find_tab(&panel).is_none() && !panel.layouts().contains(&self.layout) {
            let fallback = if self.layout == Layout::Edit { Layout::Debug } else { self.layout };
            self.layout = panel.layouts().first().copied().unwrap_or(fallback);
        }
        let state = self.state();
        if state.find_tab(&panel).is_none() {
            let beside = |tabs: &[Panel]| tabs.iter().any(|tab| tab.slot() == panel.slot());
            let leaf = state.iter_leaves_mut().find(|(_, leaf)| beside(leaf.tabs()));
            if leaf.map(|(_, leaf)| leaf.append_tab(panel)).is_none() {
                state.push_to_first_leaf(panel);
            }
        }
        if let Some(path) = state.find_tab(&panel)
            && state.set_active_tab(path).is_ok()
        {
            state.set_focused_node_and_surface(path.node_path());
        }
    }

    /// Gives every panel a place of its own, so that all are drawn at once.
    pub fn tile_all(&mut self) {
        let mut state = DockState::new(vec![Panel::Viewport]);
        let mut leaves = std::collections::VecDeque::from([NodeIndex::root()]);
        for &panel in Panel::ALL.iter().filter(|&&panel| panel != Panel::Viewport) {
            let (Some(leaf), tree) = (leaves.pop_front(), state.main_surface_mut()) else { break };
            leaves.extend(match leaf.level() % 2 {
                0 => tree.split_right(leaf, 0.5, vec![panel]),
                _ => tree.split_below(leaf, 0.5, vec![panel]),
            });
        }
        *self.state() = state;
    }

    pub fn is_showing(&self, panel: Panel) -> bool {
        let mut leaves = self.states[self.layout as usize].iter_leaves();
        leaves.any(|(_, leaf)| leaf.tabs().get(leaf.active.0) == Some(&panel))
    }

    /// Whether the keyboard belongs to the editor: it is on show, and no other panel has the focus.
    pub fn is_editing(&mut self) -> bool {
        let focused = self.state().find_active_focused().map(|(_, panel)| *panel);
        self.is_showing(Panel::Editor) && focused.is_none_or(|panel| panel == Panel::Editor)
    }

    pub fn show(&mut self, ui: &mut Ui, draw: &mut dyn FnMut(Panel, &mut Ui)) {
        let id = Id::unique(("dock", self.layout as usize));
        let mut tabs = Tabs { draw, closed: None };
        self.state().translations.tab_context_menu.eject_button = "Float".to_owned();
        DockArea::new(self.state())
            .id(id)
            .style(theme::dock(ui.style()))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut tabs);
        if let Some(path) = tabs.closed.and_then(|panel| self.state().find_tab(&panel)) {
            self.state().remove_tab(path);
        }
    }

    /// The dock as JSON. Rectangles that were never laid out are infinite, which JSON cannot hold.
    pub fn to_json(&self) -> serde_json::Value {
        fn mend(value: &mut serde_json::Value) {
            match value {
                serde_json::Value::Array(items) => items.iter_mut().for_each(mend),
                serde_json::Value::Object(fields) => {
                    for (key, field) in fields {
                        match key.as_str() {
                            "x" | "y" if field.is_null() => *field = 0.into(),
                            _ => mend(field),
                        }
                    }
                }
                _ => {}
            }
        }
        let mut value = serde_json::to_value(self).unwrap_or_default();
        mend(&mut value);
        value
    }

    /// A saved dock, unless it is damaged or names panels that this release does not have.
    pub fn from_json(value: serde_json::Value) -> Option<Self> {
        serde_json::from_value::<Self>(value).ok().filter(|dock| dock.states.iter().all(is_sound))
    }

    fn state(&mut self) -> &mut DockState<Panel> {
        &mut self.states[self.layout as usize]
    }
}

/// The dock indexes its nodes without checking, so a file that was edited must be checked first.
fn is_sound(state: &DockState<Panel>) -> bool {
    let has_main = matches!(state.iter_surfaces().next(), Some(egui_dock::Surface::Main(_)));
    let focus_exists = || state.focused_leaf().is_none_or(|path| state.leaf(path).is_ok());
    let mut trees = state.iter_surfaces().filter_map(|surface| surface.node_tree());
    let whole = trees.all(|tree| {
        let nodes: Vec<_> = tree.iter().collect();
        let exists = |index: usize| nodes.get(index).is_some_and(|node| !node.is_empty());
        nodes.iter().enumerate().all(|(index, node)| match node {
            Node::Empty => true,
            Node::Leaf(leaf) => leaf.active.0 < leaf.tabs().len().max(1),
            Node::Vertical(split) | Node::Horizontal(split) => {
                (0.0..=1.0).contains(&split.fraction)
                    && exists(index * 2 + 1)
                    && exists(index * 2 + 2)
            }
        })
    });
    has_main && whole && focus_exists()
}

fn arrange(layout: Layout) -> DockState<Panel> {
    let tabs = |slot| -> Vec<Panel> {
        let belongs = |panel: &Panel| panel.slot() == slot && panel.layouts().contains(&layout);
        Panel::ALL.iter().copied().filter(belongs).collect()
    };
    let mut state = DockState::new(tabs(Slot::Centre));
    if layout == Layout::Edit {
        return state;
    }
    let debugging = layout == Layout::Debug;
    let tree = state.main_surface_mut();
    let [rest, right] =
        tree.split_right(NodeIndex::root(), if debugging { 0.76 } else { 0.79 }, tabs(Slot::Right));
    let [top, _] = tree.split_below(rest, if debugging { 0.6 } else { 0.69 }, tabs(Slot::Bottom));
    let [_, left] = tree.split_left(top, 0.21, tabs(Slot::Left));
    tree.split_below(left, 0.62, tabs(Slot::LowerLeft));
    if !tabs(Slot::LowerRight).is_empty() {
        tree.split_below(right, 0.52, tabs(Slot::LowerRight));
    }
    state
}

struct Tabs<'a> {
    draw: &'a mut dyn FnMut(Panel, &mut Ui),
    closed: Option<Panel>,
}

impl TabViewer for Tabs<'_> {
    type Tab = Panel;

    fn id(&mut self, panel: &mut Panel) -> Id {
        Id::unique(*panel)
    }

    fn title(&mut self, panel: &mut Panel) -> WidgetText {
        panel.title().into()
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        (self.draw)(*panel, ui);
    }

    fn context_menu(&mut self, ui: &mut Ui, panel: &mut Panel, _: NodePath) {
        if ui.button("Close").clicked() {
            self.closed = Some(*panel);
        }
    }

    fn scroll_bars(&self, _: &Panel) -> [bool; 2] {
        [false, false]
    }
}
