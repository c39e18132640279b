//! Declares what authors may write. One declaration gives a type, its defaults, its checks, its
//! written form, and the [`Shape`] from which editors and the reference are made.

mod fields;
mod lookalike;
mod macros;
mod named;
mod problem;
mod reader;
mod shape;

pub use lookalike::lookalike_help;
pub use named::Named;
pub use problem::{Problem, Severity, nearest};
pub use reader::{Reader, Reference};
pub use shape::{Key, RecordShape, Rules, Shape, Word};

use crate::Value;
pub use crate::{choice, record};

/// How much of a definition to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Everything,
    /// What the content hash covers.
    Gameplay,
}

/// A type that can stand in a definition.
pub trait Field: Sized {
    /// Reports every problem to `reader`, and gives `None` if nothing can be made of the value.
    fn read(value: &Value, reader: &mut Reader) -> Option<Self>;

    /// The value that [`Field::read`] turns back into this, with defaults left out.
    fn write(&self, detail: Detail) -> Value;

    fn shape() -> Shape;
}
