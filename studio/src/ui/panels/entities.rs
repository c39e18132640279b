//! The entity tree: every entity on this tick by its group, and the other parts of the state.

use std::collections::BTreeSet;

use backtick_sim::reflect::{self, Path};
use backtick_sim::state::Summary;
use backtick_sim::{Kind, Name, State};
use eframe::egui::{Align, ScrollArea, Ui, pos2, vec2};

use super::hitboxes;
use crate::ui::command::{Ask, Commands};
use crate::ui::{View, theme, widgets};

#[derive(Default)]
pub struct Entities {
    filter: String,
    /// The groups that the user has opened or closed, from how they start.
    toggled: BTreeSet<&'static str>,
    /// The selection in the last frame. A new one is scrolled to.
    followed: Option<Path>,
}

enum Row {
    Group { kind: Kind, count: usize, is_open: bool },
    Entity(Summary),
    Part(String),
}

pub fn path_of(entity: &Summary) -> Path {
    Path::root().field(entity.kind.group()).index(entity.key.into())
}

/// The entity that `path` leads to or into.
pub fn entity_at(state: &State, path: &Path) -> Option<Summary> {
    let [reflect::Segment::Field(group), reflect::Segment::Index(key), ..] = path.segments() else {
        return None;
    };
    let kind = Kind::ALL.iter().find(|kind| kind.group() == group)?;
    state.summaries(*kind).find(|entity| i64::from(entity.key) == *key)
}

impl Entities {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        widgets::search_field(ui, &mut self.filter, "Filter entities");
        let is_new = self.followed.as_ref() != view.selection;
        self.followed = view.selection.cloned();
        let selected = view.selection.and_then(|path| entity_at(view.simulation.state(), path));
        if let Some(entity) = selected.filter(|entity| is_new && !self.is_open(entity.kind)) {
            self.toggle(entity.kind);
        }
        let rows = self.rows(view);
        if rows.is_empty() {
            ui.label(widgets::hint("Nothing on this tick has that name or id."));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        list.show_rows(ui, theme::ROW_HEIGHT, rows.len(), |ui, range| {
            let sought = selected.filter(|_| is_new).and_then(|selected| {
                rows.iter()
                    .position(|row| matches!(row, Row::Entity(entity) if entity.id == selected.id))
            });
            if let Some(index) = sought {
                let below = (index as f32 - range.start as f32) * theme::ROW_HEIGHT;
                let first_row = ui.max_rect().with_max_y(ui.max_rect().top() + theme::ROW_HEIGHT);
                ui.scroll_to_rect(first_row.translate(vec2(0.0, below)), None);
            }
            rows[range].iter().for_each(|row| self.row(ui, row, selected, view, commands));
        });
    }

    fn is_open(&self, kind: Kind) -> bool {
        matches!(kind, Kind::Player | Kind::Enemy) != self.toggled.contains(kind.group())
    }

    fn toggle(&mut self, kind: Kind) {
        if !self.toggled.remove(kind.group()) {
            self.toggled.insert(kind.group());
        }
    }

    fn rows(&self, view: &View<'_>) -> Vec<Row> {
        let (state, definitions) = (view.simulation.state(), view.simulation.definitions());
        let filter = self.filter.trim().to_lowercase();
        let names: BTreeSet<_> = definitions
            .texts()
            .filter(|text| !filter.is_empty() && text.to_lowercase().contains(&filter))
            .map(Name::of)
            .collect();
        let key = filter.parse::<u32>().ok();
        let mut rows = Vec::new();
        for &kind in Kind::ALL {
            let is_open = self.is_open(kind) || !filter.is_empty();
            let whole_group = kind.group().contains(&filter);
            let fits = |entity: &Summary| {
                whole_group || names.contains(&entity.definition) || key == Some(entity.key)
            };
            let members: Vec<_> = if is_open {
                state.summaries(kind).filter(fits).map(Row::Entity).collect()
            } else {
                Vec::new()
            };
            if whole_group || !members.is_empty() {
                rows.push(Row::Group {
                    kind,
                    count: if is_open { members.len() } else { state.count(kind) },
                    is_open,
                });
                rows.extend(members);
            }
        }
        let parts =
            reflect::keys(state, definitions, &Path::root()).into_iter().map(|part| part.key());
        rows.extend(
            parts
                .filter(|part| {
                    part.contains(&filter)
                        && part != "tick"
                        && Kind::ALL.iter().all(|kind| kind.group() != part)
                })
                .map(Row::Part),
        );
        rows
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        row: &Row,
        selected: Option<Summary>,
        view: &View<'_>,
        commands: &mut Commands,
    ) {
        let (name, number, path, is_selected) = match row {
            Row::Group { kind, count, .. } => {
                (kind.group(), count.to_string(), Path::root().field(kind.group()), false)
            }
            Row::Entity(entity) => {
                let name =
                    view.simulation.definitions().text(entity.definition).unwrap_or("unnamed");
                (
                    name,
                    entity.key.to_string(),
                    path_of(entity),
                    selected.is_some_and(|selected| selected.id == entity.id),
                )
            }
            Row::Part(name) => {
                let path = Path::root().field(name);
                (name.as_str(), String::new(), path.clone(), view.selection == Some(&path))
            }
        };
        let response = widgets::row(ui, &path.to_string(), is_selected);
        let (painter, rect) = (ui.painter(), response.rect.shrink2(vec2(2.0, 0.0)));
        let (indent, colour) = match *row {
            Row::Group { count, is_open, .. } => {
                widgets::disclosure(painter, rect, is_open);
                (15.0, if count == 0 { theme::WEAK } else { theme::STRONG })
            }
            Row::Entity(entity) => {
                painter.circle_filled(
                    pos2(rect.left() + 19.0, rect.center().y),
                    2.5,
                    hitboxes::colour(entity.kind),
                );
                (
                    27.0,
                    if entity.born == view.simulation.tick() && entity.born > 0 {
                        theme::NOW
                    } else {
                        theme::TEXT
                    },
                )
            }
            Row::Part(_) => (15.0, theme::TEXT),
        };
        let number = widgets::cell(
            painter,
            rect.shrink(4.0),
            Align::Max,
            &number,
            theme::number_font(),
            theme::WEAK,
        );
        widgets::cell(
            painter,
            rect.with_min_x(rect.left() + indent).with_max_x(number.left() - 4.0),
            Align::Min,
            name,
            theme::body_font(),
            colour,
        );
        match row {
            Row::Group { kind, .. } if response.clicked() => self.toggle(*kind),
            _ if response.clicked() => commands.push(Ask::Select(Some(path.clone()))),
            Row::Group { .. } => {}
            _ => super::inspector::menu(&response, &path, None, commands),
        }
    }
}
