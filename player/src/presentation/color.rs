//! A colour, written `"#rrggbb"` or `"#rrggbbaa"`.

use backtick_sim::Value;
use backtick_sim::schema::{Detail, Field, Reader, Shape};
use eframe::egui::Color32;

/// Red, green, blue and opacity, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 0xff])
    }

    fn parse(text: &str) -> Option<Self> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Self((number << 8 | 0xff).to_be_bytes())),
            8 => Some(Self(number.to_be_bytes())),
            _ => None,
        }
    }
}

impl From<Color> for Color32 {
    fn from(Color([red, green, blue, alpha]): Color) -> Self {
        Self::from_rgba_unmultiplied(red, green, blue, alpha)
    }
}

impl Field for Color {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        value
            .as_str()
            .and_then(Self::parse)
            .or_else(|| reader.expected("a colour, \"#rrggbb\" or \"#rrggbbaa\"", value))
    }

    fn write(&self, _: Detail) -> Value {
        let shown = if self.0[3] == 0xff { &self.0[..3] } else { &self.0[..] };
        Value::Text(shown.iter().fold("#".to_owned(), |text, byte| format!("{text}{byte:02x}")))
    }

    fn shape() -> Shape {
        Shape::Text
    }
}
