//! Messages in the corner of the window. Good news fades; a failure stays until it is dismissed.

use std::time::{Duration, Instant};

use eframe::egui::{Align2, Area, Context, Frame, Id, Label, Order, Stroke, vec2};

use super::command::Notice;
use super::{Icon, theme, widgets};

const GOOD_NEWS_TIME: Duration = Duration::from_secs(4);
const MAX_SHOWN: usize = 4;
const MAX_CHARACTERS: usize = 600;

#[derive(Default)]
pub(super) struct Notices {
    shown: Vec<(Notice, Instant)>,
    /// The last one, also once it has faded.
    pub latest: Option<Notice>,
}

impl Notices {
    pub fn push(&mut self, notice: Notice) {
        self.shown.retain(|(other, _)| *other != notice && matches!(other, Notice::Failed(_)));
        if self.shown.len() == MAX_SHOWN {
            self.shown.remove(0);
        }
        self.latest = Some(notice.clone());
        self.shown.push((notice, Instant::now()));
    }

    pub fn show(&mut self, ctx: &Context) {
        self.shown.retain(|(notice, since)| {
            let left = GOOD_NEWS_TIME.checked_sub(since.elapsed());
            matches!(notice, Notice::Failed(_))
                || left.map(|left| ctx.request_repaint_after(left)).is_some()
        });
        if self.shown.is_empty() {
            return;
        }
        let area = Area::new(Id::unique("notices")).order(Order::Foreground);
        area.anchor(Align2::RIGHT_BOTTOM, vec2(-10.0, -32.0)).show(ctx, |ui| {
            self.shown.retain(|(notice, _)| {
                let (icon, colour) = match notice {
                    Notice::Done(_) => (Icon::Check, theme::GOOD),
                    Notice::Failed(_) => (Icon::Warning, theme::ERROR),
                };
                let frame =
                    Frame::popup(ui.style()).stroke(Stroke::new(1.0, colour.gamma_multiply(0.6)));
                let card = frame.inner_margin(8).show(ui, |ui| {
                    let row = ui.horizontal_top(|ui| {
                        widgets::icon(ui, icon, colour);
                        ui.vertical(|ui| {
                            ui.set_width(330.0);
                            let text: String = notice.text().chars().take(MAX_CHARACTERS).collect();
                            ui.add(Label::new(text).wrap().selectable(true));
                        });
                        widgets::icon_button(ui, Icon::Close, "Dismiss").clicked()
                    });
                    row.inner
                });
                !card.inner
            });
        });
    }
}
