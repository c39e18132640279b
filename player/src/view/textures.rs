//! Pictures on the graphics card. They live in the egui context, so that drawing needs no state of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::mutex::Mutex;
use eframe::egui::{Color32, ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions};

use crate::assets::Picture;

/// A texture that nothing has drawn for this many frames is freed.
const IDLE_FRAMES: u64 = 600;

/// Values that are dropped once they go unused.
pub(super) struct Recent<K, V> {
    entries: BTreeMap<K, (u64, V)>,
    frame: u64,
}

impl<K: Ord + Send + 'static, V: Send + 'static> Recent<K, V> {
    /// The context's one cache of this type.
    pub fn of(ctx: &Context, idle_frames: u64) -> Arc<Mutex<Self>> {
        let empty = || Arc::new(Mutex::new(Self { entries: BTreeMap::new(), frame: 0 }));
        let shared =
            ctx.data_mut(|data| Arc::clone(data.get_temp_mut_or_insert_with(Id::NULL, empty)));
        let frame = ctx.cumulative_pass_nr();
        let mut recent = shared.lock();
        if std::mem::replace(&mut recent.frame, frame) != frame {
            recent.entries.retain(|_, (used, _)| frame.saturating_sub(*used) <= idle_frames);
        }
        drop(recent);
        shared
    }

    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        let (used, value) = self.entries.entry(key).or_insert_with(|| (0, make()));
        *used = self.frame;
        value
    }
}

/// The texture of `picture`, or of its silhouette in white.
pub(super) fn texture(ctx: &Context, picture: &Picture, silhouette: bool) -> TextureId {
    let upload = || {
        let mut image = shrunk(&picture.image, ctx.input(|input| input.max_texture_side));
        if silhouette {
            Arc::make_mut(&mut image)
                .pixels
                .iter_mut()
                .for_each(|pixel| *pixel = Color32::from_white_alpha(pixel.a()));
        }
        ctx.load_texture("art", image, TextureOptions::NEAREST)
    };
    Recent::<(u64, bool), TextureHandle>::of(ctx, IDLE_FRAMES)
        .lock()
        .get((picture.key, silhouette), upload)
        .id()
}

/// A picture too large for the card loses detail rather than go missing.
fn shrunk(image: &Arc<ColorImage>, max_side: usize) -> Arc<ColorImage> {
    let step = image.width().max(image.height()).div_ceil(max_side.max(1));
    if step <= 1 {
        return Arc::clone(image);
    }
    let rows = image.pixels.chunks(image.width()).step_by(step);
    let pixels = rows.flat_map(|row| row.iter().step_by(step).copied()).collect();
    Arc::new(ColorImage::new(image.size.map(|side| side.div_ceil(step)), pixels))
}
