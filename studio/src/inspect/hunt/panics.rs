//! Turns a panic in a step into a message, and keeps it off standard error.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_EXPECTED: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<Option<Panic>> = const { RefCell::new(None) };
}

pub(super) struct Panic {
    /// The file and line, by which duplicates are known.
    pub place: String,
    pub message: String,
}

/// Runs `work`, or says where and why it panicked. Panics anywhere else are reported as before.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_EXPECTED.get() {
                return usual(panic);
            }
            let place = panic.location().map(|at| format!("{}:{}", at.file(), at.line()));
            let (place, text) = (place.unwrap_or_default(), panic.payload_as_str().unwrap_or(""));
            MESSAGE
                .set(Some(Panic { message: format!("the step panics at {place}: {text}"), place }));
        }));
    });
    IS_EXPECTED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_EXPECTED.set(false);
    let unknown = || Panic { place: String::new(), message: "the step panics".to_owned() };
    result.map_err(|_| MESSAGE.take().unwrap_or_else(unknown))
}
