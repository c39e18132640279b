//! The widgets for single values. Each gives the new value when the user has changed it.

use backtick_sim::schema::{Detail, Field, Rules, Shape};
use backtick_sim::{Fx, Value};
use eframe::egui::{DragValue, Key, TextEdit, Ui, vec2};

use super::Choices;
use super::picker::{pick, word};
use crate::project::toml;
use crate::ui::theme;

pub(super) const MAX_WIDTH: f32 = 260.0;
const NUMBER_WIDTH: f32 = 92.0;

/// The widget for any shape that fits on one line. `name` is its accessible name.
pub fn input(
    ui: &mut Ui,
    name: &str,
    (shape, rules): (&Shape, Rules),
    value: &Value,
    choices: &Choices<'_>,
) -> Option<Value> {
    let text = value.as_str().unwrap_or_default();
    match (shape, rules.refers) {
        (Shape::Bool, _) => {
            let mut on = *value == Value::Bool(true);
            ui.checkbox(&mut on, "").accessible_name(name).changed().then_some(Value::Bool(on))
        }
        (Shape::Integer | Shape::Number, _) => {
            let width = NUMBER_WIDTH.min(ui.available_width());
            number(ui, name, value, rules, matches!(shape, Shape::Integer), width)
        }
        (Shape::Point, _) => numbers(ui, name, &["x", "y"], value, rules),
        (Shape::Area, _) => numbers(ui, name, &["left", "top", "width", "height"], value, rules),
        (Shape::Choice(words), _) => word(ui, name, text, words).map(Value::Text),
        (Shape::Id | Shape::Text, Some(kind)) => {
            pick(ui, name, text, !rules.required, &|| choices.ids(kind)).map(Value::Text)
        }
        (Shape::Id | Shape::Text, None) => text_field(ui, name, text).map(Value::Text),
        _ => {
            let written = toml::to_toml(value).map(|value| value.to_string()).unwrap_or_default();
            text_field(ui, name, &written).map(literal)
        }
    }
}

/// What was typed, as TOML if it is that, and otherwise as text.
fn literal(typed: String) -> Value {
    let parsed = toml::parse(&format!("value = {typed}")).ok();
    parsed.and_then(|table| table.get("value").cloned()).unwrap_or(Value::Text(typed))
}

fn number(
    ui: &mut Ui,
    name: &str,
    value: &Value,
    rules: Rules,
    whole: bool,
    width: f32,
) -> Option<Value> {
    let old = value.as_int().map(|whole| whole as f64).or(value.as_fx().map(Fx::to_f64));
    let mut number = old.unwrap_or_default();
    let (least, most) = rules.range.unwrap_or((-Fx::MAX.floor(), Fx::MAX.floor()));
    let (speed, decimals) = match rules.unit {
        _ if whole => (0.1, 0),
        "s" | "×" => (0.01, 3),
        _ if most <= 1 => (0.005, 3),
        "px/s²" => (5.0, 3),
        "px/s" => (1.0, 3),
        _ => (0.5, 3),
    };
    let gap = if rules.unit.is_empty() || rules.unit == "°" { "" } else { " " };
    let field = DragValue::new(&mut number)
        .range(f64::from(least)..=f64::from(most))
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(speed)
        .max_decimals(decimals)
        .custom_formatter(|number, _| format!("{}", (number * 1000.0).round() / 1000.0))
        .suffix(format!("{gap}{}", rules.unit));
    let changed =
        ui.add_sized(vec2(width, theme::ROW_HEIGHT), field).accessible_name(name).changed();
    let new = match whole {
        true => Value::Int(number.round() as i64),
        false => Fx::from_f64(number).write(Detail::Everything),
    };
    (changed && new != *value).then_some(new)
}

fn numbers(ui: &mut Ui, name: &str, parts: &[&str], value: &Value, rules: Rules) -> Option<Value> {
    let mut items = value.items().to_vec();
    items.resize(parts.len(), Value::Int(0));
    let (count, gap) = (parts.len() as f32, 3.0);
    let width = ((ui.available_width() - gap * (count - 1.0)) / count).min(NUMBER_WIDTH);
    let rules = if width < 64.0 { Rules { unit: "", ..rules } } else { rules };
    ui.spacing_mut().item_spacing.x = gap;
    ui.spacing_mut().button_padding.x = 2.0;
    ui.spacing_mut().interact_size.x = width;
    let mut changed = false;
    for (item, part) in items.iter_mut().zip(parts) {
        if let Some(new) = number(ui, &format!("{name} {part}"), item, rules, false, width) {
            (*item, changed) = (new, true);
        }
    }
    changed.then_some(Value::List(items))
}

/// A line of text that is handed over on Enter or when the focus leaves, and kept back on Escape.
pub fn text_field(ui: &mut Ui, name: &str, current: &str) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| current.to_owned());
    let width = ui.available_width().min(MAX_WIDTH);
    let field = TextEdit::singleline(&mut text).id(id);
    let response = ui.add_sized(vec2(width, theme::ROW_HEIGHT), field).accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    let cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    (!cancelled && text != current).then_some(text)
}
