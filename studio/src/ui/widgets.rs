//! Small widgets that every panel shares, so that they look and read alike.

use backtick_sim::Tick;
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    Align, Align2, Button, Color32, Context, FontId, Frame, Id, KeyboardShortcut, Layout, Margin,
    Painter, Rect, Response, RichText, Role, Sense, TextEdit, Ui, UiBuilder, Vec2, WidgetInfo,
    text::LayoutJob, text::TextWrapping, vec2,
};

use super::command::{Command, Commands, Transport};
use super::{Icon, View, theme};

const BUTTON_SIZE: Vec2 = vec2(24.0, 22.0);
const ICON_SIZE: Vec2 = vec2(14.0, 14.0);

/// A button that shows an icon. `label` is its tooltip and its accessible name.
pub fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    icon_toggle(ui, icon, label, false)
}

/// An [`icon_button`] that is lit while `on`.
pub fn icon_toggle(ui: &mut Ui, icon: Icon, label: &str, on: bool) -> Response {
    bare_icon(ui, icon, label, on).on_hover_text(label)
}

/// An icon button for a listed command, whose name and shortcut it shows as the tooltip.
pub fn command_button(
    ui: &mut Ui,
    view: &View<'_>,
    commands: &mut Commands,
    icon: Icon,
    on: bool,
    command: impl Into<Command>,
) {
    listed_button(ui, view, commands, icon, on, command.into());
}

fn listed_button(
    ui: &mut Ui,
    view: &View<'_>,
    commands: &mut Commands,
    icon: Icon,
    on: bool,
    command: Command,
) {
    let entry = view.entries.iter().find(|entry| entry.command == command);
    let label = entry.map_or("", |entry| entry.label.as_str());
    let response = bare_icon(ui, icon, label, on).on_hover_ui(|ui| {
        ui.horizontal(|ui| {
            ui.label(label);
            if let Some(shortcut) = entry.and_then(|entry| entry.shortcut) {
                key_cap(ui, &shortcut_text(ui.ctx(), shortcut));
            }
        });
    });
    if response.clicked() {
        commands.push(command);
    }
}

fn bare_icon(ui: &mut Ui, icon: Icon, label: &str, on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(BUTTON_SIZE, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), on, label));
    let lit = response.hovered() || response.has_focus();
    if on || lit {
        ui.painter().rect_filled(rect, 4.0, if on { theme::SELECTED } else { theme::HOVER });
    }
    let colour = if on || lit { theme::STRONG } else { theme::TEXT };
    icon.paint(ui.painter(), Rect::from_center_size(rect.center(), ICON_SIZE), colour);
    response
}

/// An icon that is only a picture.
pub fn icon(ui: &mut Ui, icon: Icon, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(ICON_SIZE, Sense::hover());
    icon.paint(ui.painter(), rect, colour);
    response
}

/// What an empty panel shows: what it is for, and what to do to fill it.
pub fn empty(ui: &mut Ui, title: &str, advice: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() * 0.5 - 36.0).clamp(0.0, 120.0));
        ui.label(RichText::new(title).size(14.0).color(theme::TEXT));
        ui.weak(advice);
    });
}

/// A line of advice, in small print.
pub fn hint(text: &str) -> RichText {
    RichText::new(text).font(theme::small_font()).color(theme::WEAK)
}

/// The heading of a part of a panel.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(
        RichText::new(title).font(theme::small_font()).color(theme::WEAK).extra_letter_spacing(0.6),
    );
}

/// A row across the top of a panel: `title` on the left, and what `add` adds from the right.
pub fn toolbar(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), BUTTON_SIZE.y));
    let mut row = over(ui, rect, Align::Max);
    row.spacing_mut().item_spacing.x = 2.0;
    add(&mut row);
    cell(
        ui.painter(),
        row.available_rect_before_wrap(),
        Align::Min,
        title,
        theme::body_font(),
        theme::STRONG,
    );
}

/// The arrow at the left of `row` that shows whether it is open.
pub fn disclosure(painter: &Painter, row: Rect, is_open: bool) {
    let rect = Rect::from_center_size(row.left_center() + vec2(6.0, 0.0), Vec2::splat(11.0));
    (if is_open { Icon::Down } else { Icon::Right }).paint(painter, rect, theme::WEAK);
}

/// Gives the keyboard to the text field `id`, with all of its `text` selected.
pub fn focus_and_select(ctx: &Context, id: Id, text: &str) {
    focus(ctx, id, 0, text);
}

/// Gives the keyboard to the text field `id`, with the cursor after its `text`.
pub fn focus_at_end(ctx: &Context, id: Id, text: &str) {
    focus(ctx, id, text.chars().count(), text);
}

fn focus(ctx: &Context, id: Id, selected_from: usize, text: &str) {
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    let range = CCursorRange::two(CCursor::new(selected_from), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(range));
    state.store(ctx, id);
    ctx.memory_mut(|memory| memory.request_focus(id));
}

/// A short status in a tinted pill.
pub fn badge(ui: &mut Ui, text: &str, colour: Color32) -> Response {
    let galley = ui.painter().layout_no_wrap(text.to_owned(), theme::small_font(), colour);
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(12.0, 4.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    ui.painter().rect_filled(rect, 8.0, colour.gamma_multiply(0.16));
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
    response
}

/// A keyboard shortcut as it is printed on the keys.
pub fn shortcut_text(ctx: &Context, shortcut: KeyboardShortcut) -> String {
    let (text, key) = (ctx.format_shortcut(&shortcut), shortcut.logical_key);
    match text.strip_suffix(key.name()) {
        Some(modifiers) if key.symbol_or_name().is_ascii() => {
            format!("{modifiers}{}", key.symbol_or_name())
        }
        _ => text,
    }
}

/// The last part of a path, for a title or a list.
pub fn file_name(path: &std::path::Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A keyboard shortcut, drawn as a key.
pub fn key_cap(ui: &mut Ui, keys: &str) -> Response {
    badge(ui, keys, theme::WEAK)
}

/// A message across the panel, tinted by how serious it is.
pub fn banner(ui: &mut Ui, text: &str, colour: Color32) {
    let frame = Frame::new().fill(colour.gamma_multiply(0.12)).corner_radius(4.0);
    frame.inner_margin(Margin::symmetric(8, 4)).show(ui, |ui| {
        ui.take_available_width();
        ui.colored_label(colour, text);
    });
}

/// A one-line field across the panel. `hint` is also its accessible name.
pub fn search_field(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    let field = TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY);
    ui.add(field).accessible_name(hint)
}

/// The buttons at the foot of a dialog: one called `action`, and Cancel, which closes it.
/// Returns whether `action` was clicked.
pub fn confirm(ui: &mut Ui, action: &str) -> bool {
    ui.add_space(8.0);
    let size = vec2(ui.available_width(), theme::ROW_HEIGHT);
    let buttons = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let confirmed = ui.add(Button::new(action).fill(theme::SELECTED)).clicked();
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        confirmed
    });
    buttons.inner
}

/// A tick as a link that moves the playhead there.
pub fn tick_link(ui: &mut Ui, tick: Tick, commands: &mut Commands) {
    if ui.link(RichText::new(format!("tick {tick}")).monospace()).clicked() {
        commands.push(Transport::Seek(tick));
    }
}

/// A clickable row across a list, named `label`. The caller paints into its `rect`.
pub fn row(ui: &mut Ui, label: &str, selected: bool) -> Response {
    let size = vec2(ui.available_width(), theme::ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, label));
    if selected || response.hovered() || response.has_focus() {
        let fill = if selected { theme::SELECTED } else { theme::CONTROL };
        ui.painter().rect_filled(rect, 3.0, fill);
    }
    response
}

/// Paints one line of text inside `rect`, cut short with an ellipsis if it does not fit.
/// Returns where it went.
pub fn cell(
    painter: &Painter,
    rect: Rect,
    align: Align,
    text: &str,
    font: FontId,
    colour: Color32,
) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = painter.layout_job(job);
    let place = Align2([align, Align::Center]).align_size_within_rect(galley.size(), rect);
    painter.galley(place.min, galley, colour);
    place
}

/// A row of widgets laid over `rect`, which takes no room from `ui`.
pub fn over(ui: &mut Ui, rect: Rect, from: Align) -> Ui {
    let layout = match from {
        Align::Max => Layout::right_to_left(Align::Center),
        _ => Layout::left_to_right(Align::Center),
    };
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout))
}

/// A tick as minutes, seconds and hundredths.
pub fn clock_text(tick: Tick, tick_rate: u32) -> String {
    let hundredths = u64::from(tick) * 100 / u64::from(tick_rate.max(1));
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}
