//! Draws a menu in the game's own font and colours, and finds the item under the pointer.

use eframe::egui::emath::TSTransform;
use eframe::egui::{Align2, Color32, Id, Pos2, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::menu::{Item, Menu};
use crate::assets::Assets;
use crate::view::{Brush, Canvas};

const MARGIN: f32 = 6.0;
const PADDING: f32 = 5.0;
/// Room on both sides of the items, for the cursor.
const GUTTER: f32 = 14.0;

/// The logical screen, and where it is in the window.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub ui: &'a Ui,
    pub assets: &'a Assets,
    pub area: Rect,
    pub window_from_area: TSTransform,
    pub seconds: f64,
}

/// What the pointer did to an item.
pub(super) enum Pointed {
    Hovered(usize),
    Clicked(usize),
}

impl<'a> Stage<'a> {
    pub fn canvas(&self) -> Canvas<'a> {
        Canvas::new(self.ui.painter(), self.assets, self.window_from_area).within(self.area)
    }

    pub fn backdrop(&self, backdrop: &str) {
        let mut canvas = self.canvas();
        canvas.back_layers(backdrop, self.area, self.area, self.seconds);
        canvas.front_layers(backdrop, self.area, self.area, self.seconds);
    }

    /// A notice along the bottom of the screen.
    pub fn toast(&self, text: &str) {
        let lines = self.assets.typeface().wrap(text, self.area.width() - 2.0 * MARGIN);
        let width = lines.iter().map(|line| self.assets.typeface().width(line)).fold(0.0, f32::max);
        let size = vec2(width + 2.0 * MARGIN, lines.len() as f32 * self.line_height() + PADDING);
        let strip = Align2::CENTER_BOTTOM.anchor_size(self.area.center_bottom(), size);
        let (mut canvas, style) = (self.canvas(), &self.assets.presentation().menus);
        canvas.fill(strip, style.panel.into());
        for (index, line) in lines.iter().enumerate() {
            let at =
                strip.center_top() + vec2(0.0, PADDING + index as f32 * self.line_height() - 1.0);
            canvas.text(line, at, Align2::CENTER_TOP, 1.0, style.color.into());
        }
        self.announce(strip, text);
    }

    /// `scroll` is the first line of the body that shows, and is brought within range.
    pub fn menu(&self, menu: &Menu<'_>, cursor: usize, scroll: &mut usize) -> Option<Pointed> {
        let (face, line) = (self.assets.typeface(), self.line_height());
        let widest = self.area.width() - 2.0 * (MARGIN + GUTTER);
        let body: Vec<String> = face.wrap(&menu.body.join("\n"), widest);
        let heading_height = self.heading_height(menu);
        let room = (((self.area.height() - heading_height - 2.0 * (MARGIN + PADDING)) / line)
            as usize)
            .max(1);
        let item_rows = menu.items.len().min(room);
        let gap = usize::from(!body.is_empty() && item_rows > 0);
        let body_rows = body.len().min(room.saturating_sub(item_rows + gap));
        *scroll = (*scroll).min(body.len() - body_rows);

        let item_width = |item: &Item| {
            face.width(&item.label)
                + item.value.as_ref().map_or(0.0, |value| face.width(value) + 24.0)
        };
        let width = menu
            .items
            .iter()
            .map(item_width)
            .chain(body.iter().map(|line| face.width(line)))
            .fold(64.0, f32::max);
        let size = vec2((width / 16.0).ceil() * 16.0, (body_rows + gap + item_rows) as f32 * line);
        let top = ((self.area.height() - heading_height - size.y) / 2.0).round();
        let inner = Rect::from_min_size(
            pos2((self.area.center().x - size.x.min(widest) / 2.0).round(), top + heading_height),
            vec2(size.x.min(widest), size.y),
        );

        let (mut canvas, style) = (self.canvas(), &self.assets.presentation().menus);
        self.heading(&mut canvas, menu, pos2(self.area.center().x, top - PADDING));
        let panel = inner.expand2(vec2(GUTTER, PADDING));
        canvas.fill(panel, style.panel.into());
        canvas.outline(panel, Color32::from(style.accent).gamma_multiply(0.45));
        let row = |index: usize| {
            Rect::from_min_size(
                inner.min + vec2(0.0, index as f32 * line),
                vec2(inner.width(), line),
            )
        };
        for (index, text) in body.iter().skip(*scroll).take(body_rows).enumerate() {
            let (text, color) = text
                .strip_prefix("# ")
                .map_or((text.as_str(), style.color), |text| (text, style.accent));
            canvas.text(
                text,
                row(index).center() + vec2(0.0, 1.0),
                Align2::CENTER_CENTER,
                1.0,
                color.into(),
            );
        }
        self.announce(inner, &menu.body.join("\n"));
        let first = cursor.saturating_sub(item_rows / 2).min(menu.items.len() - item_rows);
        self.more(
            &mut canvas,
            panel,
            first + *scroll > 0,
            first + item_rows + *scroll + body_rows < menu.items.len() + body.len(),
        );
        let shown = menu.items.iter().enumerate().skip(first).take(item_rows);
        let pointed = shown.filter_map(|(index, item)| {
            self.item(
                &mut canvas,
                row(body_rows + gap + index - first),
                item,
                index,
                index == cursor,
            )
        });
        pointed.last()
    }

    fn item(
        &self,
        canvas: &mut Canvas<'_>,
        row: Rect,
        item: &Item,
        index: usize,
        is_chosen: bool,
    ) -> Option<Pointed> {
        let style = &self.assets.presentation().menus;
        let color = Color32::from(if is_chosen { style.accent } else { style.color });
        if is_chosen {
            canvas.fill(row.expand2(vec2(GUTTER - 3.0, 0.0)), color.gamma_multiply(0.14));
            let nudge = f32::from(self.seconds.fract() < 0.5);
            arrow(canvas, row.left_center() - vec2(8.0 - nudge, 0.0), vec2(1.0, 0.0), color);
        }
        let text = row.translate(vec2(0.0, 1.0));
        if let Some(value) = &item.value {
            canvas.text(&item.label, text.left_center(), Align2::LEFT_CENTER, 1.0, color);
            canvas.text(value, text.right_center(), Align2::RIGHT_CENTER, 1.0, color);
        } else {
            canvas.text(&item.label, text.center(), Align2::CENTER_CENTER, 1.0, color);
        }
        let response = self.ui.interact(
            self.window_from_area * row,
            Id::unique(("menu item", index)),
            Sense::CLICK,
        );
        let name = || {
            item.value
                .as_ref()
                .map_or(item.label.clone(), |value| format!("{}: {value}", item.label))
        };
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name()));
        let moved =
            response.hovered() && self.ui.input(|input| input.pointer.delta() != vec2(0.0, 0.0));
        response
            .clicked()
            .then_some(Pointed::Clicked(index))
            .or(moved.then_some(Pointed::Hovered(index)))
    }

    /// Arrows that say there is more above or below.
    fn more(&self, canvas: &mut Canvas<'_>, panel: Rect, above: bool, below: bool) {
        let color = self.assets.presentation().menus.accent.into();
        if above {
            arrow(canvas, panel.right_top() + vec2(-7.0, 6.0), vec2(0.0, -1.0), color);
        }
        if below {
            arrow(canvas, panel.right_bottom() + vec2(-7.0, -6.0), vec2(0.0, 1.0), color);
        }
    }

    fn heading(&self, canvas: &mut Canvas<'_>, menu: &Menu<'_>, top: Pos2) {
        let style = &self.assets.presentation().menus;
        let title = match self.assets.sheet(&menu.page.sprite) {
            Some(sheet) => {
                let place = Align2::CENTER_TOP.anchor_size(top, sheet.size);
                canvas.frame(sheet, sheet.only_clip().frame(self.seconds), place, Brush::PLAIN);
                place
            }
            None => canvas.text(
                &menu.heading,
                top,
                Align2::CENTER_TOP,
                self.heading_scale(menu),
                style.accent.into(),
            ),
        };
        canvas.text(
            &menu.page.text,
            title.center_bottom() + vec2(0.0, 3.0),
            Align2::CENTER_TOP,
            1.0,
            style.color.into(),
        );
        self.announce(title, &menu.heading);
    }

    fn heading_scale(&self, menu: &Menu<'_>) -> f32 {
        ((self.area.width() - 2.0 * MARGIN) / self.assets.typeface().width(&menu.heading))
            .floor()
            .clamp(1.0, 2.0)
    }

    fn heading_height(&self, menu: &Menu<'_>) -> f32 {
        let letters = self.assets.typeface().height * self.heading_scale(menu);
        let title = self.assets.sheet(&menu.page.sprite).map_or(letters, |sheet| sheet.size.y);
        title + PADDING + if menu.page.text.is_empty() { 0.0 } else { self.line_height() + 3.0 }
    }

    fn line_height(&self) -> f32 {
        self.assets.typeface().height + 3.0
    }

    /// Gives drawn text to screen readers.
    fn announce(&self, place: Rect, text: &str) {
        let response = self.ui.interact(
            self.window_from_area * place,
            Id::unique(("text", text)),
            Sense::hover(),
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    }
}

/// A small triangle with its base at `base`.
fn arrow(canvas: &mut Canvas<'_>, base: Pos2, toward: eframe::egui::Vec2, color: Color32) {
    for (step, width) in [(0.0, 6.0), (1.0, 4.0), (2.0, 2.0)] {
        let size = toward.abs() + toward.rot90().abs() * width;
        canvas.fill(Rect::from_center_size(base.round() + toward * (step + 0.5), size), color);
    }
}
