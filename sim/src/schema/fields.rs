//! How the plain types are read and written.

use std::collections::BTreeMap;

use super::{Detail, Field, Key, Problem, Reader, Rules, Shape, Word};
use crate::{Fx, Id, Rect, Value, Vec2};

impl Detail {
    /// Adds one key of a record to `entries`, unless it has its default or is left out.
    pub fn write_key<T: Field>(
        self,
        entries: &mut Vec<(String, Value)>,
        key: &str,
        rules: Rules,
        value: &T,
        default: &T,
    ) {
        if self == Self::Everything || !rules.cosmetic {
            let written = value.write(self);
            if rules.required || written != default.write(self) {
                entries.push((key.to_owned(), written));
            }
        }
    }
}

impl Key {
    pub fn new<T: Field>(name: &'static str, doc: &'static str, default: &T, rules: Rules) -> Self {
        let default = default.write(Detail::Everything);
        Self { name, doc: doc.trim_ascii(), shape: T::shape(), default, rules }
    }
}

impl Reader {
    /// The position of `value` among the words of a choice.
    pub fn word(&mut self, value: &Value, words: &[Word]) -> Option<usize> {
        let texts = || words.iter().map(|word| word.text);
        let position = texts().position(|text| Some(text) == value.as_str());
        if position.is_none() {
            let message = format!("{value} is not one of {}", Vec::from_iter(texts()).join(", "));
            let problem = Problem::error(self.path(), message);
            self.problems.push(problem.suggesting(value.as_str().unwrap_or("?"), texts()));
        }
        position
    }
}

impl Field for bool {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        match value {
            Value::Bool(truth) => Some(*truth),
            _ => reader.expected("true or false", value),
        }
    }

    fn write(&self, _: Detail) -> Value {
        Value::Bool(*self)
    }

    fn shape() -> Shape {
        Shape::Bool
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
                let Some(whole) = value.as_int() else {
                    return reader.expected("a whole number", value);
                };
                Self::try_from(whole).ok().or_else(|| {
                    let wanted = if whole < 0 { "a larger number" } else { "a smaller number" };
                    reader.expected(wanted, value)
                })
            }

            fn write(&self, _: Detail) -> Value {
                Value::Int((*self).into())
            }

            fn shape() -> Shape {
                Shape::Integer
            }
        }
    )*};
}

integers!(i8, u8, u16, i32, u32);

impl Field for Fx {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        value.as_fx().or_else(|| match value {
            Value::Int(_) => reader.expected("a number within ±524287", value),
            _ => reader.expected("a number", value),
        })
    }

    fn write(&self, _: Detail) -> Value {
        if self.is_whole() { Value::Int(self.floor().into()) } else { Value::Number(*self) }
    }

    fn shape() -> Shape {
        Shape::Number
    }
}

impl Field for String {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        value.as_str().map(str::to_owned).or_else(|| reader.expected("text in quotes", value))
    }

    fn write(&self, _: Detail) -> Value {
        Value::Text(self.clone())
    }

    fn shape() -> Shape {
        Shape::Text
    }
}

impl Field for Id {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        match value {
            Value::Text(text) => Some(reader.id(text)),
            _ => reader.expected("an id in quotes", value),
        }
    }

    fn write(&self, _: Detail) -> Value {
        Value::Text(self.as_str().to_owned())
    }

    fn shape() -> Shape {
        Shape::Id
    }
}

fn numbers<const N: usize>(value: &Value, wanted: &str, reader: &mut Reader) -> Option<[Fx; N]> {
    let numbers: Option<Vec<Fx>> = value.items().iter().map(Value::as_fx).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).or_else(|| reader.expected(wanted, value))
}

impl Field for Vec2 {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        numbers(value, "two numbers, [x, y]", reader).map(|[x, y]| Self::new(x, y))
    }

    fn write(&self, detail: Detail) -> Value {
        Value::List(vec![self.x.write(detail), self.y.write(detail)])
    }

    fn shape() -> Shape {
        Shape::Point
    }
}

impl Field for Rect {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        let [x, y, width, height] =
            numbers(value, "four numbers, [left, top, width, height]", reader)?;
        if width < Fx::ZERO || height < Fx::ZERO {
            reader.error("an area's width and height can't be negative");
        }
        Some(Self::new(Vec2::new(x, y), Vec2::new(width, height)))
    }

    fn write(&self, detail: Detail) -> Value {
        let numbers = [self.min.x, self.min.y, self.size().x, self.size().y];
        Value::List(numbers.map(|number| number.write(detail)).into())
    }

    fn shape() -> Shape {
        Shape::Area
    }
}

impl Field for Value {
    fn read(value: &Value, _: &mut Reader) -> Option<Self> {
        Some(value.clone())
    }

    fn write(&self, _: Detail) -> Value {
        self.clone()
    }

    fn shape() -> Shape {
        Shape::Any
    }
}

impl<T: Field> Field for Option<T> {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        T::read(value, reader).map(Some)
    }

    fn write(&self, detail: Detail) -> Value {
        self.as_ref().map_or(Value::Null, |inner| inner.write(detail))
    }

    fn shape() -> Shape {
        Shape::Optional(Box::new(T::shape()))
    }
}

impl<T: Field> Field for Vec<T> {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        let Value::List(items) = value else { return reader.expected("a list", value) };
        let read = |(index, item)| reader.at_index(index, |reader| T::read(item, reader));
        // Every item is read before any failure counts, so that all problems are reported at once.
        let items: Vec<Option<T>> = items.iter().enumerate().map(read).collect();
        items.into_iter().collect()
    }

    fn write(&self, detail: Detail) -> Value {
        Value::List(self.iter().map(|item| item.write(detail)).collect())
    }

    fn shape() -> Shape {
        Shape::List(Box::new(T::shape()))
    }
}

impl<T: Field> Field for BTreeMap<String, T> {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        let Value::Table(entries) = value else { return reader.expected("a table", value) };
        let read = |(key, entry): &(String, Value)| {
            Some((key.clone(), reader.at_key(key, |reader| T::read(entry, reader))?))
        };
        Some(entries.iter().filter_map(read).collect())
    }

    fn write(&self, detail: Detail) -> Value {
        Value::table(self.iter().map(|(key, entry)| (key, entry.write(detail))))
    }

    fn shape() -> Shape {
        Shape::Map(Box::new(T::shape()))
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        let items = Vec::read(value, reader)?;
        items.try_into().ok().or_else(|| reader.expected(&format!("a list of {N}"), value))
    }

    fn write(&self, detail: Detail) -> Value {
        Value::List(self.iter().map(|item| item.write(detail)).collect())
    }

    fn shape() -> Shape {
        Vec::<T>::shape()
    }
}
