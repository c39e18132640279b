//! Refuses a game whose images would not fit in memory, from their headers and before any is decoded.

use std::collections::BTreeSet;

use backtick_sim::schema::{Problem, Reference};

use super::{ReadFile, aseprite, picture};
use crate::presentation::FILES;

/// A gigabyte once decoded: sixteen images of 4096 × 4096.
const MAX_PIXELS: u64 = 1 << 28;

/// A file that can't be read counts for nothing here, and is reported when it is loaded.
pub(super) fn check(references: &[Reference], read: &mut ReadFile<'_>) -> Result<(), Problem> {
    let (mut counted, mut pixels) = (BTreeSet::new(), 0);
    for reference in references.iter().filter(|it| it.kind == FILES && !it.text.is_empty()) {
        let mut path = reference.text.clone();
        if reference.path.ends_with(".aseprite")
            && let Ok(export) = read(&path).and_then(|bytes| aseprite::read(&bytes))
        {
            path = export.image_beside(&path);
        }
        if counted.insert(path.clone()) {
            pixels += read(&path).and_then(|bytes| picture::pixel_count(&bytes)).unwrap_or(0);
        }
        if pixels > MAX_PIXELS {
            let message = format!(
                "with {path}, the game's images are past the limit of {MAX_PIXELS} pixels in all"
            );
            return Err(Problem::error(&reference.path, message));
        }
    }
    Ok(())
}
