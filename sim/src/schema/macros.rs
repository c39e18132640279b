//! The macros that declare records and choices.

/// Declares a table with fixed keys: a struct, its defaults and its [`Field`](super::Field).
/// What stands in brackets after a default are calls on [`Rules`](super::Rules).
///
/// ```
/// use backtick_sim::Fx;
///
/// backtick_sim::record! {
///     /// A lamp.
///     pub struct Lamp {
///         /// How long it burns.
///         lifetime: Fx = Fx::ONE, [seconds];
///         /// How many bulbs it has.
///         bulbs: i32 = 1, [range(1, 4), cosmetic];
///     }
/// }
/// assert_eq!(Lamp::default().bulbs, 1);
/// ```
#[macro_export]
#[doc(hidden)]
macro_rules! record {
    ($(
        $(#[doc = $doc:literal])*
        $visibility:vis struct $name:ident {$(
            $(#[doc = $key_doc:literal])*
            $key:ident : $type:ty = $default:expr
                $(, [$($rule:ident $(($($argument:expr),*))?),*])? ;
        )*}
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        $visibility struct $name {
            $($(#[doc = $key_doc])* pub $key: $type,)*
        }

        #[allow(clippy::derivable_impls)]
        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl $crate::schema::Field for $name {
            fn read(value: &$crate::Value, reader: &mut $crate::schema::Reader) -> Option<Self> {
                reader.record(value, &[$($crate::record!(@name $key)),*])?;
                let mut record = Self::default();
                $(
                    let rules = $crate::record!(@rules $($($rule ($($($argument),*)?))*)?);
                    reader.key(value, $crate::record!(@name $key), rules, &mut record.$key);
                )*
                Some(record)
            }

            fn write(&self, detail: $crate::schema::Detail) -> $crate::Value {
                let (default, mut entries) = (Self::default(), Vec::new());
                $(
                    let rules = $crate::record!(@rules $($($rule ($($($argument),*)?))*)?);
                    let key = $crate::record!(@name $key);
                    detail.write_key(&mut entries, key, rules, &self.$key, &default.$key);
                )*
                $crate::Value::Table(entries)
            }

            fn shape() -> $crate::schema::Shape {
                $crate::schema::Shape::Record(|| {
                    let default = Self::default();
                    $crate::schema::RecordShape {
                        name: stringify!($name),
                        doc: concat!($($doc),*).trim_ascii(),
                        keys: vec![$($crate::schema::Key::new(
                            $crate::record!(@name $key),
                            concat!($($key_doc),*),
                            &default.$key,
                            $crate::record!(@rules $($($rule ($($($argument),*)?))*)?),
                        )),*],
                    }
                })
            }
        }
    )*};
    (@name $key:ident) => {
        const {
            match stringify!($key).as_bytes() {
                [b'r', b'#', ..] => stringify!($key).split_at(2).1,
                _ => stringify!($key),
            }
        }
    };
    (@rules $($rule:ident ($($argument:expr),*))*) => {
        const { $crate::schema::Rules::NONE$(.$rule($($argument),*))* }
    };
}

/// Declares an enum that is written as one of some words. The first is the default. It implements
/// [`Field`](super::Field), and serde's traits with the same words. Positions are stored in hashes
/// and checkpoints, so new words go at the end.
#[macro_export]
#[doc(hidden)]
macro_rules! choice {
    ($(
        $(#[doc = $doc:literal])*
        $visibility:vis enum $name:ident {
            $($(#[doc = $word_doc:literal])* $variant:ident = $word:literal,)+
        }
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(::serde::Serialize, ::serde::Deserialize)]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[doc = $word_doc])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            /// How many values there are.
            pub const COUNT: usize = Self::ALL.len();
            const WORDS: &'static [$crate::schema::Word] = &[$($crate::schema::Word {
                text: $word,
                doc: concat!($($word_doc),*).trim_ascii(),
            }),+];

            /// The word for it.
            pub fn name(self) -> &'static str {
                Self::WORDS[self as usize].text
            }

            /// What it means, in a sentence.
            #[doc(hidden)]
            pub fn doc(self) -> &'static str {
                Self::WORDS[self as usize].doc
            }

            /// The value that a word stands for.
            pub fn from_name(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name() == word)
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl $crate::schema::Field for $name {
            fn read(value: &$crate::Value, reader: &mut $crate::schema::Reader) -> Option<Self> {
                reader.word(value, Self::WORDS).map(|position| Self::ALL[position])
            }

            fn write(&self, _: $crate::schema::Detail) -> $crate::Value {
                $crate::Value::Text(self.name().to_owned())
            }

            fn shape() -> $crate::schema::Shape {
                $crate::schema::Shape::Choice(Self::WORDS)
            }
        }
    )*};
}
