//! What tells one release's states from another's.

use std::sync::LazyLock;

use xxhash_rust::xxh3::xxh3_64;

use crate::Subsystem;
use crate::reflect::Layout;

/// Names the sources that this simulation was built from. Checkpoints hold for one build only.
#[doc(hidden)]
pub const BUILD: &str = env!("BACKTICK_SIM_BUILD");

/// Raise this when state hashes change though the state keeps its fields, as when an integer is
/// widened. The golden replays fail until it is.
const REVISION: u32 = 1;

/// The version of the state's layout. It follows from the names and types of the fields, so adding
/// one changes it. State hashes compare only within one layout.
#[doc(hidden)]
pub fn layout() -> u32 {
    static LAYOUT: LazyLock<u32> = LazyLock::new(|| {
        let mut text = format!("{REVISION} {}", Subsystem::COUNT);
        describe(Layout::of_state(), &mut text);
        xxh3_64(text.as_bytes()) as u32
    });
    *LAYOUT
}

fn describe(layout: &Layout, text: &mut String) {
    let mut around = |mark: char, inner: &Layout| {
        text.push(mark);
        describe(inner, text);
    };
    match layout {
        Layout::Optional(inner) => around('?', inner),
        Layout::List(item) => around('*', item),
        Layout::Map(entry) => around('#', entry),
        Layout::Record(fields) => {
            text.push('{');
            for (name, field) in fields {
                text.push_str(name);
                describe(field, text);
            }
            text.push('}');
        }
        Layout::Choice(words) => text.push_str(&format!("({})", words.join("|"))),
        Layout::Bool => text.push('!'),
        Layout::Integer => text.push('0'),
        Layout::Number => text.push('.'),
        Layout::Name => text.push('@'),
        Layout::Text => text.push('"'),
        Layout::Any => text.push('~'),
    }
}
