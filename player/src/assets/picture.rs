//! A decoded PNG, and the grids that are cut from one.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;
use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Rect, Vec2, pos2, vec2};

const MAX_SIDE_PX: u32 = 16_384;
const MAX_PIXELS: u64 = 8192 * 8192;

#[derive(Clone)]
pub(crate) struct Picture {
    /// Equal for equal pixels, so that a reload uploads only what changed.
    pub key: u64,
    pub image: Arc<ColorImage>,
}

impl Picture {
    pub fn new(image: ColorImage) -> Self {
        let mut hasher = DefaultHasher::new();
        (image.size, image.as_raw()).hash(&mut hasher);
        Self { key: hasher.finish(), image: Arc::new(image) }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        pixel_count(bytes)?;
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(
            png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
        );
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut buffer = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut buffer).map_err(unreadable)?;
        let size = [frame.width as usize, frame.height as usize];
        let samples = &buffer[..frame.buffer_size()];
        Ok(Self::new(match frame.color_type {
            png::ColorType::Rgba => ColorImage::from_rgba_unmultiplied(size, samples),
            png::ColorType::GrayscaleAlpha => {
                let gray = |pair: &[u8]| {
                    Color32::from_rgba_unmultiplied(pair[0], pair[0], pair[0], pair[1])
                };
                ColorImage::new(size, samples.chunks_exact(2).map(gray).collect())
            }
            other => return Err(format!("has the colour type {other:?}, which cannot be read")),
        }))
    }

    /// The same picture with every pixel of one colour made transparent.
    pub fn without(&self, color: Color32) -> Self {
        let clear = |&pixel: &Color32| if pixel == color { Color32::TRANSPARENT } else { pixel };
        Self::new(ColorImage::new(self.image.size, self.image.pixels.iter().map(clear).collect()))
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.image.width() as f32, self.image.height() as f32)
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_min_size(pos2(0.0, 0.0), self.size())
    }

    /// Transparent outside the picture.
    pub fn pixel(&self, x: f32, y: f32) -> Color32 {
        let (x, y) = (x as usize, y as usize);
        if x < self.image.width() && y < self.image.height() {
            self.image[(x, y)]
        } else {
            Color32::TRANSPARENT
        }
    }
}

/// By the header, which must be within the limits.
pub(super) fn pixel_count(bytes: &[u8]) -> Result<u64, String> {
    let (width, height) =
        png::Decoder::new(Cursor::new(bytes)).read_header_info().map_err(unreadable)?.size();
    let pixels = u64::from(width) * u64::from(height);
    if width.max(height) > MAX_SIDE_PX || pixels > MAX_PIXELS {
        return Err(format!(
            "is {width} × {height} pixels, and the limit is {MAX_SIDE_PX} on a side and 8192 × 8192 in all"
        ));
    }
    Ok(pixels)
}

fn unreadable(error: png::DecodingError) -> String {
    format!("is not a readable PNG image: {error}")
}

/// Equal cells, counted along rows.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub cell: Vec2,
    pub columns: u32,
    rows: u32,
    margin: f32,
    spacing: f32,
}

impl Grid {
    /// As many cells as fit in a picture of `size`.
    pub fn new(size: Vec2, cell: Vec2, margin: u32, spacing: u32) -> Self {
        let (cell, margin, spacing) = (cell.max(Vec2::splat(1.0)), margin as f32, spacing as f32);
        let fit = |length: f32, cell: f32| ((length - margin + spacing) / (cell + spacing)) as u32;
        Self { cell, columns: fit(size.x, cell.x), rows: fit(size.y, cell.y), margin, spacing }
    }

    pub fn count(&self) -> u32 {
        self.columns.saturating_mul(self.rows)
    }

    pub fn region(&self, index: u32) -> Option<Rect> {
        (index < self.count()).then(|| {
            let place = vec2((index % self.columns) as f32, (index / self.columns) as f32);
            let corner =
                pos2(self.margin, self.margin) + place * (self.cell + Vec2::splat(self.spacing));
            Rect::from_min_size(corner, self.cell)
        })
    }
}
