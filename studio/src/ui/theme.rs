//! The studio's one look: colours, type sizes and spacing.

use eframe::egui::{
    Color32, Context, CornerRadius, FontDefinitions, FontFamily, FontId, Frame, Margin, Stroke,
    Style, TextStyle, Theme, Visuals, vec2,
};

/// Behind everything: gaps between panels, text fields, plots.
pub const WELL: Color32 = Color32::from_rgb(0x11, 0x13, 0x18);
/// Menu, tab and status bars.
pub const BAR: Color32 = Color32::from_rgb(0x16, 0x19, 0x20);
pub const PANEL: Color32 = Color32::from_rgb(0x1d, 0x21, 0x2a);
/// Every other row of a table.
pub const STRIPE: Color32 = Color32::from_rgb(0x21, 0x26, 0x30);
pub const CONTROL: Color32 = Color32::from_rgb(0x2b, 0x31, 0x3e);
pub const HOVER: Color32 = Color32::from_rgb(0x38, 0x40, 0x51);
pub const LINE: Color32 = Color32::from_rgb(0x2e, 0x34, 0x42);
pub const SELECTED: Color32 = Color32::from_rgb(0x25, 0x48, 0x70);

pub const TEXT: Color32 = Color32::from_rgb(0xd8, 0xdd, 0xe7);
pub const STRONG: Color32 = Color32::from_rgb(0xf6, 0xf8, 0xfc);
pub const WEAK: Color32 = Color32::from_rgb(0x92, 0x9b, 0xad);

pub const ACCENT: Color32 = Color32::from_rgb(0x5c, 0xb0, 0xff);
/// The playhead, and values that changed on this tick.
pub const NOW: Color32 = Color32::from_rgb(0xff, 0xc8, 0x57);
pub const GOOD: Color32 = Color32::from_rgb(0x62, 0xd2, 0x96);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xa8, 0x4f);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x6b, 0x72);
/// The other run: an old path, or the second of two that are compared.
pub const GHOST: Color32 = Color32::from_rgb(0xc4, 0x9b, 0xff);

pub const ROW_HEIGHT: f32 = 20.0;

/// A colour for the `index`th line, lane or category.
pub fn series(index: usize) -> Color32 {
    const SERIES: [Color32; 10] = [
        ACCENT,
        GOOD,
        WARNING,
        GHOST,
        Color32::from_rgb(0x4f, 0xd6, 0xd6),
        Color32::from_rgb(0xf5, 0x8c, 0xc0),
        Color32::from_rgb(0xc5, 0xdc, 0x64),
        Color32::from_rgb(0x8c, 0x95, 0xff),
        Color32::from_rgb(0xe0, 0x8f, 0x6c),
        Color32::from_rgb(0xa9, 0xb8, 0xc9),
    ];
    SERIES[index % SERIES.len()]
}

pub fn body_font() -> FontId {
    FontId::proportional(13.0)
}

pub fn small_font() -> FontId {
    FontId::proportional(11.0)
}

pub fn number_font() -> FontId {
    FontId::monospace(11.5)
}

/// The frame round a modal dialog.
pub fn dialog(ctx: &Context) -> Frame {
    Frame::popup(&ctx.global_style()).inner_margin(14)
}

pub(super) fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    // The proportional face has no arrows; the monospace one does.
    fonts.families.entry(FontFamily::Proportional).or_default().push("Hack".to_owned());
    ctx.set_fonts(fonts);
    ctx.set_theme(Theme::Dark);
    ctx.all_styles_mut(restyle);
}

fn restyle(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, small_font()),
        (TextStyle::Body, body_font()),
        (TextStyle::Button, body_font()),
        (TextStyle::Heading, FontId::proportional(17.0)),
        (TextStyle::Monospace, number_font()),
    ]
    .into();
    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size.y = ROW_HEIGHT;
    style.spacing.indent = 14.0;
    style.spacing.window_margin = Margin::same(12);
    // A list with more below must look it, also when the pointer is elsewhere.
    style.spacing.scroll.dormant_handle_opacity = 0.3;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    style.visuals = visuals();
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::dark();
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, HOVER);
    visuals.extreme_bg_color = WELL;
    visuals.faint_bg_color = STRIPE;
    visuals.code_bg_color = WELL;
    visuals.weak_text_color = Some(WEAK);
    visuals.hyperlink_color = ACCENT;
    visuals.warn_fg_color = WARNING;
    visuals.error_fg_color = ERROR;
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, STRONG);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would repaint an idle window.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, CONTROL, TEXT),
        (&mut widgets.hovered, HOVER, STRONG),
        (&mut widgets.active, SELECTED, STRONG),
        (&mut widgets.open, HOVER, STRONG),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.0, text);
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    visuals
}

pub(super) fn dock(style: &Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    dock.main_surface_border_stroke = Stroke::NONE;
    dock.separator.width = 2.0;
    dock.separator.extra = 60.0;
    dock.separator.color_idle = WELL;
    dock.separator.color_hovered = ACCENT;
    dock.separator.color_dragged = ACCENT;
    dock.tab_bar.bg_fill = BAR;
    dock.tab_bar.height = 24.0;
    dock.tab_bar.hline_color = BAR;
    dock.tab_bar.corner_radius = CornerRadius::ZERO;
    dock.overlay.selection_color = ACCENT.gamma_multiply(0.3);
    let tab = &mut dock.tab;
    tab.tab_body.stroke = Stroke::NONE;
    tab.tab_body.bg_fill = PANEL;
    tab.tab_body.corner_radius = CornerRadius::ZERO;
    tab.tab_body.inner_margin = Margin::same(6);
    for (state, fill, text) in [
        (&mut tab.active, PANEL, TEXT),
        (&mut tab.active_with_kb_focus, PANEL, ACCENT),
        (&mut tab.focused, PANEL, STRONG),
        (&mut tab.focused_with_kb_focus, PANEL, ACCENT),
        (&mut tab.hovered, STRIPE, STRONG),
        (&mut tab.inactive, BAR, WEAK),
        (&mut tab.inactive_with_kb_focus, BAR, ACCENT),
    ] {
        state.bg_fill = fill;
        state.outline_color = fill;
        state.text_color = text;
        state.corner_radius = CornerRadius { nw: 4, ne: 4, sw: 0, se: 0 };
    }
    dock
}
