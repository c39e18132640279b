//! Draws a figure large, and lets its boxes and points be dragged by whole pixels.

use backtick_player::Assets;
use backtick_player::view::Canvas;
use eframe::egui::emath::TSTransform;
use eframe::egui::{
    Align, CursorIcon, Painter, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};

use super::figure::{Figure, Gizmo, Grip};
use crate::project::edit::Change;
use crate::ui::{theme, widgets};

const HANDLE: f32 = 7.0;
const REACH: f32 = 12.0;
const CAPTION_HEIGHT: f32 = 22.0;
const MAX_SCALE: f32 = 12.0;
/// A grid of single pixels is drawn from this scale on.
const GRID_SCALE: f32 = 6.0;

/// A place to take hold of a gizmo: -1, 0 or 1 along each axis, where both 0 is its middle.
#[derive(Clone, Copy, PartialEq)]
struct Handle(Vec2, &'static str);

const MIDDLE: Handle = Handle(Vec2::ZERO, "");
const TOP: Handle = Handle(vec2(0.0, -1.0), "top");
const RIGHT: Handle = Handle(vec2(1.0, 0.0), "right");
const CORNERS: [Handle; 4] = [
    Handle(vec2(-1.0, -1.0), "top left"),
    Handle(vec2(-1.0, 1.0), "bottom left"),
    Handle(vec2(1.0, -1.0), "top right"),
    Handle(vec2(1.0, 1.0), "bottom right"),
];

#[derive(Default)]
pub struct Stage {
    /// While something is dragged: where it was at first, and the view, which holds still meanwhile.
    drag: Option<(Rect, TSTransform)>,
}

impl Stage {
    pub fn show(
        &mut self,
        ui: &Ui,
        area: Rect,
        assets: &Assets,
        file: &str,
        figure: &Figure,
    ) -> Vec<Change> {
        let painter = ui.painter_at(area);
        painter.rect_filled(area, 4.0, theme::WELL);
        let (picture, caption) = area.split_top_bottom_at_y(area.bottom() - CAPTION_HEIGHT);
        let screen_from_figure =
            self.drag.map_or_else(|| fit(figure.bounds(), picture), |drag| drag.1);
        let painter = painter.with_clip_rect(picture);
        grid(&painter, picture, screen_from_figure);
        let mut canvas = Canvas::new(&painter, assets, screen_from_figure);
        figure.sprites.iter().for_each(|(sprite, collider)| canvas.sprite(sprite, *collider));
        drop(canvas);

        // Smaller things are asked later, and so lie on top of those that would hide them.
        let mut holds: Vec<_> = (figure.shapes.iter().enumerate())
            .flat_map(|(at, gizmo)| {
                handles(&gizmo.grip).into_iter().map(move |handle| (at, gizmo, handle))
            })
            .map(|(at, gizmo, handle)| {
                (at, gizmo, handle, target(screen_from_figure * gizmo.rect, handle))
            })
            .collect();
        holds.sort_by(|a, b| b.3.area().total_cmp(&a.3.area()));
        let (mut changes, mut lit, mut drag) = (Vec::new(), None, None);
        for (at, gizmo, handle, target) in holds {
            let response = ui.interact(
                target.intersect(picture),
                ui.scope_id().with((file, at, handle.1)),
                Sense::DRAG,
            );
            let name = format!("{} {}", gizmo.label, handle.1);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name.trim_end()));
            if response.dragged() || response.hovered() && self.drag.is_none() {
                lit = Some(at);
                ui.ctx().set_cursor_icon(cursor(handle));
            }
            if let Some(moved) = response.total_drag_delta() {
                let start = self.drag.map_or(gizmo.rect, |drag| drag.0);
                drag = Some((start, screen_from_figure));
                let rect = dragged(
                    start,
                    &gizmo.grip,
                    handle,
                    (moved / screen_from_figure.scaling).round(),
                );
                changes.extend(if rect == gizmo.rect { Vec::new() } else { gizmo.changes(rect) });
            }
        }
        self.drag = drag;
        for (at, gizmo) in figure.shapes.iter().enumerate() {
            draw(&painter, gizmo, screen_from_figure * gizmo.rect, lit == Some(at));
        }
        let (text, colour) = match lit.map(|at| &figure.shapes[at]) {
            Some(gizmo) => (measures(gizmo), gizmo.colour),
            None if figure.shapes.is_empty() => {
                ("Add members to lay out their formation".into(), theme::WEAK)
            }
            None => ("Drag the handles. It faces right.".to_owned(), theme::WEAK),
        };
        widgets::cell(
            ui.painter(),
            caption.shrink2(vec2(8.0, 0.0)),
            Align::Min,
            &text,
            theme::small_font(),
            colour,
        );
        changes
    }
}

/// At a whole scale where it can, with room round it for the sprite and for dragging outward.
fn fit(bounds: Rect, screen: Rect) -> TSTransform {
    let scale = (screen.size() / (bounds.size() * 1.35 + Vec2::splat(14.0))).min_elem();
    let scale = if scale >= 1.0 { scale.floor().min(MAX_SCALE) } else { scale.max(0.01) };
    TSTransform::new((screen.center() - bounds.center() * scale).round(), scale)
}

fn grid(painter: &Painter, area: Rect, screen_from_figure: TSTransform) {
    let (origin, step) = (screen_from_figure * Pos2::ZERO, screen_from_figure.scaling);
    if step >= GRID_SCALE {
        let lines = |from: f32, to: f32, zero: f32| {
            (((from - zero) / step) as i32..=((to - zero) / step) as i32)
                .map(move |n| zero + n as f32 * step)
        };
        let faint = Stroke::new(1.0, theme::BAR);
        lines(area.left(), area.right(), origin.x)
            .for_each(|x| _ = painter.vline(x, area.y_range(), faint));
        lines(area.top(), area.bottom(), origin.y)
            .for_each(|y| _ = painter.hline(area.x_range(), y, faint));
    }
    painter.vline(origin.x, area.y_range(), Stroke::new(1.0, theme::LINE));
    painter.hline(area.x_range(), origin.y, Stroke::new(1.0, theme::LINE));
}

fn handles(grip: &Grip) -> Vec<Handle> {
    match grip {
        Grip::Size => CORNERS.to_vec(),
        Grip::Height => vec![TOP],
        Grip::Reach => CORNERS[2..].to_vec(),
        Grip::Radius => vec![RIGHT],
        Grip::Box => [&CORNERS[..], &[MIDDLE]].concat(),
        Grip::Place | Grip::OneOf(..) => vec![MIDDLE],
    }
}

fn place(rect: Rect, handle: Handle) -> Pos2 {
    rect.center() + rect.size() / 2.0 * handle.0
}

/// Where the pointer takes hold of a handle.
fn target(rect: Rect, handle: Handle) -> Rect {
    let spot = Rect::from_center_size(place(rect, handle), Vec2::splat(REACH));
    if handle == MIDDLE { spot.union(rect) } else { spot }
}

fn cursor(handle: Handle) -> CursorIcon {
    match (handle.0.x as i8, handle.0.y as i8) {
        (0, 0) => CursorIcon::Move,
        (0, _) => CursorIcon::ResizeVertical,
        (_, 0) => CursorIcon::ResizeHorizontal,
        (x, y) if x == y => CursorIcon::ResizeNwSe,
        _ => CursorIcon::ResizeNeSw,
    }
}

/// Where a gizmo that was at `start` is once its handle has moved.
fn dragged(start: Rect, grip: &Grip, handle: Handle, moved: Vec2) -> Rect {
    if handle == MIDDLE {
        return start.translate(moved);
    }
    // Along each axis, whether the far side stays put, or else moves the opposite way.
    let anchored = match grip {
        Grip::Size | Grip::Radius => vec2(0.0, 0.0),
        Grip::Reach => vec2(1.0, 0.0),
        _ => vec2(1.0, 1.0),
    };
    let size =
        (start.size() + moved * handle.0 * (Vec2::splat(2.0) - anchored)).max(Vec2::splat(1.0));
    let size = if *grip == Grip::Radius { Vec2::splat(size.x) } else { size };
    Rect::from_center_size(start.center() + (size - start.size()) / 2.0 * handle.0 * anchored, size)
}

fn draw(painter: &Painter, gizmo: &Gizmo, rect: Rect, lit: bool) {
    let stroke = Stroke::new(if lit { 2.0 } else { 1.0 }, gizmo.colour);
    let fill = gizmo.colour.gamma_multiply(if lit { 0.18 } else { 0.06 });
    match gizmo.grip {
        Grip::Radius => _ = painter.circle(rect.center(), rect.width() / 2.0, fill, stroke),
        Grip::Height => _ = painter.hline(rect.x_range(), rect.top(), stroke),
        Grip::OneOf(..) => {
            painter.circle(rect.center(), 5.0, theme::WELL, stroke);
            painter.circle_filled(rect.center(), 2.0, gizmo.colour);
            painter.arrow(pos2(rect.center().x + 5.0, rect.center().y), vec2(16.0, 0.0), stroke);
        }
        _ => _ = painter.rect(rect, 0.0, fill, stroke, StrokeKind::Inside),
    }
    for handle in handles(&gizmo.grip).into_iter().filter(|handle| *handle != MIDDLE) {
        let square = Rect::from_center_size(place(rect, handle), Vec2::splat(HANDLE));
        painter.rect(square, 1.0, gizmo.colour, Stroke::new(1.0, theme::WELL), StrokeKind::Outside);
    }
}

fn measures(gizmo: &Gizmo) -> String {
    let (label, centre, size) = (&gizmo.label, gizmo.rect.center(), gizmo.rect.size());
    match gizmo.grip {
        Grip::Size | Grip::Reach => format!("{label}: {} × {} px", size.x, size.y),
        Grip::Height => format!("{label}: {} px high", size.y),
        Grip::Radius => format!("{label}: a radius of {} px", size.x / 2.0),
        Grip::Box => format!("{label}: {} × {} px at {}, {}", size.x, size.y, centre.x, centre.y),
        Grip::Place | Grip::OneOf(..) => format!("{label}: at {}, {}", centre.x, centre.y),
    }
}
