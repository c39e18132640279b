//! The arguments of a request, read as the types that the engine needs.

use mlua::{Number, Value};

use super::numbers;
use super::plain::{a, text};
use super::sandbox::Stop;
use crate::schema::{Named, nearest};
use crate::{EntityId, Fx, Name};

/// One argument, and what to call it if it is wrong.
#[derive(Clone, Copy)]
pub(super) struct Argument<'a> {
    pub value: &'a Value,
    /// The function or field that it was given to.
    pub of: &'static str,
}

impl Argument<'_> {
    pub fn wrong(self, wanted: &str) -> Stop {
        Stop::fault(format!("`{}` needs {wanted}, and got {}", self.of, a(self.value)))
    }

    /// Reads it with `read`, unless it is nil.
    pub fn optional<T>(
        self,
        read: impl FnOnce(Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        if self.value.is_nil() { Ok(None) } else { read(self).map(Some) }
    }

    fn float(self) -> Result<Number, Stop> {
        match *self.value {
            Value::Integer(whole) => Ok(whole as Number),
            Value::Number(number) if !number.is_nan() => Ok(number),
            _ => Err(self.wrong("a number")),
        }
    }

    pub fn number(self) -> Result<Fx, Stop> {
        self.float().map(Fx::from_f64)
    }

    /// Whole turns go before the conversion, so that an angle may grow for ever.
    pub fn angle(self) -> Result<Fx, Stop> {
        numbers::to_fixed(libm::fmod(self.float()?, 360.0))
            .ok_or_else(|| self.wrong("a finite angle"))
    }

    pub fn integer(self) -> Result<i64, Stop> {
        match *self.value {
            Value::Integer(whole) => Ok(whole),
            Value::Number(number) if libm::trunc(number) == number => Ok(number as i64),
            _ => Err(self.wrong("a whole number")),
        }
    }

    pub fn text(self) -> Result<String, Stop> {
        self.value.as_string().map_or_else(|| Err(self.wrong("a string")), text)
    }

    /// A string that names something.
    pub fn word(self) -> Result<String, Stop> {
        const LONGEST: usize = 256;
        let word = self.text()?;
        if word.len() <= LONGEST {
            Ok(word)
        } else {
            Err(self.wrong("a name of at most 256 bytes"))
        }
    }

    /// The id of one of these definitions, which are of the kind `kind`.
    pub fn definition<'d, T>(self, kind: &str, known: &'d Named<T>) -> Result<(Name, &'d T), Stop> {
        let id = self.word()?;
        let found = known.find(&id).map(|definition| (Name::of(&id), definition));
        found.ok_or_else(|| {
            let help = nearest(&id, known.ids())
                .map_or(String::new(), |near| format!(": did you mean \"{near}\"?"));
            Stop::fault(format!("no {kind} is called \"{id}\"{help}"))
        })
    }

    /// One of a few words, and what it stands for.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, Stop> {
        let word = self.word()?;
        choices.iter().find(|(name, _)| *name == word).map(|(_, choice)| *choice).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            Stop::fault(format!(
                "`{}` needs one of \"{}\", and got \"{word}\"",
                self.of,
                names.join("\", \"")
            ))
        })
    }

    pub fn entity(self) -> Result<EntityId, Stop> {
        match self.value {
            Value::LightUserData(handle) => Ok(EntityId(handle.0.addr() as u32)),
            _ => Err(self.wrong("an entity")),
        }
    }

    /// The entity that a method is called on.
    pub fn receiver(self) -> Result<EntityId, Stop> {
        let of = self.of;
        self.entity().map_err(|_| {
            Stop::fault(format!("`{of}` is a method: write `self:{of}(…)`, with a colon"))
        })
    }
}
