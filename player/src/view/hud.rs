//! Draws the HUD over the camera's frame.

use std::sync::LazyLock;

use backtick_sim::state::Player;
use eframe::egui::{Align, Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::readings::{self, Reading};
use super::{Brush, Canvas, Scene, vector};
use crate::presentation::{Anchor, Color, Element, ElementKind};

const MAX_ICONS: f32 = 40.0;

static BUILT_IN: LazyLock<Vec<Element>> = LazyLock::new(|| {
    let text = |text: &str, anchor: Anchor, y: i32, player: u8| Element {
        text: text.to_owned(),
        anchor,
        at: backtick_sim::Vec2::from_ints(
            if alignment(anchor).x() == Align::Center { 0 } else { 6 },
            y,
        ),
        player,
        ..Element::default()
    };
    let bar = |value: &str, color: Color, place: Element| Element {
        kind: ElementKind::Bar,
        value: value.to_owned(),
        color,
        ..place
    };
    let mut elements = vec![
        Element {
            size: backtick_sim::Vec2::from_ints(120, 4),
            ..bar("boss", Color::rgb(0xe0, 0x48, 0x48), text("{boss_name}", Anchor::Bottom, 8, 0))
        },
        Element { value: "complete".to_owned(), ..text("Level complete", Anchor::Top, 60, 0) },
    ];
    for (player, corner) in [(0, Anchor::TopLeft), (1, Anchor::TopRight)] {
        elements.extend([
            bar("health", Color::rgb(0x6c, 0xe0, 0xa0), text("", corner, 7, player)),
            text("{score:6}  x{lives}", corner, 15, player),
            text("Ammo {ammo}", corner, 26, player),
        ]);
    }
    elements
});

impl Canvas<'_> {
    pub fn hud(&mut self, scene: &Scene<'_>) {
        let (own, camera) = (&self.assets.presentation().hud, scene.camera());
        let screen = Rect::from_min_size(Pos2::ZERO, camera.size());
        let mut canvas = self.shifted(camera.min.to_vec2());
        let shows_message = own
            .values()
            .any(|element| element.value == "message" || element.text.contains("{message}"));
        let message = (!shows_message).then(|| Element {
            text: "{message}".to_owned(),
            anchor: Anchor::Top,
            at: backtick_sim::Vec2::from_ints(0, 44),
            ..Element::default()
        });
        for element in
            own.values().chain(BUILT_IN.iter().filter(|_| own.is_empty())).chain(&message)
        {
            if let Some(player) = scene.state.players.get(element.player.into()) {
                canvas.element(scene, player, element, screen);
            }
        }
    }

    /// Gives none if the element is hidden.
    fn element(
        &mut self,
        scene: &Scene<'_>,
        player: &Player,
        element: &Element,
        screen: Rect,
    ) -> Option<()> {
        let reading = if element.value.is_empty() {
            Reading::default()
        } else {
            Reading::of(scene, player, &element.value)?
        };
        let text = readings::fill(scene, player, &element.text)?;
        let align = alignment(element.anchor);
        let inwards = vec2(
            if align.x() == Align::Max { -1.0 } else { 1.0 },
            if align.y() == Align::Max { -1.0 } else { 1.0 },
        );
        let at = align.pos_in_rect(&screen) + vector(element.at) * inwards;
        let place = |size: Vec2| Rect::from_min_size(align.anchor_size(at, size).min.round(), size);
        let sheet = self.assets.sheet(&element.sprite);
        match element.kind {
            ElementKind::Text => {
                let face = self.assets.typeface();
                let lines = face.wrap(
                    if element.text.is_empty() { &reading.text } else { &text },
                    screen.width() - 12.0,
                );
                let block = place(vec2(0.0, lines.len() as f32 * (face.height + 2.0) - 2.0));
                for (index, line) in lines.iter().enumerate() {
                    let top = block.min + vec2(0.0, index as f32 * (face.height + 2.0));
                    self.text(
                        line,
                        top,
                        Align2([align.x(), Align::Min]),
                        1.0,
                        element.color.into(),
                    );
                }
            }
            ElementKind::Bar => {
                let bar = place(vector(element.size));
                self.fill(bar.expand(1.0), element.background.into());
                let filled =
                    (bar.width() * (reading.amount / reading.most.max(1.0)).max(0.0)).ceil();
                self.fill(bar.with_max_x(bar.left() + filled), element.color.into());
                sheet.into_iter().for_each(|sheet| {
                    self.frame(sheet, sheet.only_clip().frame(scene.since(0)), bar, Brush::PLAIN)
                });
                let above = Align2([align.x(), Align::Max]);
                self.text(
                    &text,
                    Align2([align.x(), Align::Min]).pos_in_rect(&bar) - vec2(0.0, 3.0),
                    above,
                    1.0,
                    Color32::WHITE,
                );
            }
            ElementKind::Icons => self.icons(element, &reading, place, scene.since(0)),
            ElementKind::Sprite => {
                let sheet = sheet?;
                let clip = sheet.clip(&reading.id.to_lowercase()).unwrap_or(sheet.only_clip());
                self.frame(sheet, clip.frame(scene.since(0)), place(sheet.size), Brush::PLAIN);
            }
        }
        Some(())
    }

    fn icons(
        &mut self,
        element: &Element,
        reading: &Reading<'_>,
        place: impl Fn(Vec2) -> Rect,
        seconds: f64,
    ) {
        let sheet = self.assets.sheet(&element.sprite);
        let (size, count) =
            (sheet.map_or(Vec2::splat(5.0), |sheet| sheet.size), reading.most.min(MAX_ICONS));
        let row = place(vec2(count * (size.x + 1.0) - 1.0, size.y));
        for index in (0..count as u32).map(|index| index as f32) {
            let (icon, is_full) = (
                Rect::from_min_size(row.min + vec2(index * (size.x + 1.0), 0.0), size),
                index < reading.amount,
            );
            match sheet.map(|sheet| (sheet, sheet.clip(if is_full { "full" } else { "empty" }))) {
                Some((sheet, Some(clip))) => {
                    self.frame(sheet, clip.frame(seconds), icon, Brush::PLAIN)
                }
                Some((sheet, None)) => self.frame(
                    sheet,
                    sheet.plain.frame(seconds),
                    icon,
                    Brush::faded(if is_full { 1.0 } else { 0.25 }),
                ),
                None => {
                    self.fill(icon, if is_full { element.color } else { element.background }.into())
                }
            }
        }
    }
}

fn alignment(anchor: Anchor) -> Align2 {
    let sides = [Align::Min, Align::Center, Align::Max];
    Align2([sides[anchor as usize % 3], sides[anchor as usize / 3]])
}
