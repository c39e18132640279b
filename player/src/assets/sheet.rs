//! A sprite's frames and clips, from a grid or from Aseprite.

use std::collections::BTreeMap;

use backtick_sim::schema::Problem;
use eframe::egui::{Rect, Vec2};

use super::{Clip, Grid, Loader, Picture, aseprite};
use crate::presentation::Sprite;
use crate::view::vector;

const MAX_FRAMES: u32 = 65_536;
/// For a sprite that has frames and no clips.
const PLAIN_FPS: f64 = 10.0;

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub region: Rect,
    /// Where the region goes in a frame from which Aseprite trimmed it.
    pub offset: Vec2,
}

pub(crate) struct Sheet {
    pub sprite: Sprite,
    pub picture: Picture,
    pub size: Vec2,
    frames: Vec<Frame>,
    /// By the names of both clips and states, in lower case.
    clips: BTreeMap<String, Clip>,
    /// What shows when no clip suits.
    pub plain: Clip,
}

impl Sheet {
    pub(super) fn load(loader: &mut Loader<'_, '_>, key: &str, sprite: &Sprite) -> Option<Self> {
        let read = if sprite.aseprite.is_empty() { Self::from_grid } else { Self::from_aseprite };
        let mut sheet = read(loader, key, sprite)?;
        let count = sheet.frames.len();
        for (name, clip) in &sprite.clips {
            if let Some(frame) = clip.frames.iter().find(|frame| **frame as usize >= count) {
                let message =
                    format!("there is no frame {frame}: the sprite has {count}, counted from 0");
                loader.error(&format!("{key}.clips.{name}.frames"), message);
            }
            let steady = Clip::steady(clip.frames.iter().copied(), clip.fps.to_f64(), clip.repeat);
            sheet.clips.insert(name.to_lowercase(), steady);
        }
        let named = sheet.clips.clone();
        for (state, name) in &sprite.states {
            if let Some(clip) = named.get(&name.to_lowercase()) {
                sheet.clips.insert(state.to_lowercase(), clip.clone());
            } else {
                let problem = Problem::error(
                    format!("{key}.states.{state}"),
                    format!("no clip is called \"{name}\""),
                );
                loader.problems.push(problem.suggesting(name, named.keys().map(String::as_str)));
            }
        }
        if !sheet.clips.is_empty() {
            sheet.plain =
                sheet.clips.get("idle").cloned().unwrap_or(Clip::steady([0], PLAIN_FPS, true));
        }
        Some(sheet)
    }

    fn from_grid(loader: &mut Loader<'_, '_>, key: &str, sprite: &Sprite) -> Option<Self> {
        if sprite.image.is_empty() {
            loader.error(key, "a sprite needs an \"image\" or an \"aseprite\" file");
        }
        let picture = loader.picture(&format!("{key}.image"), &sprite.image)?;
        let grid = Grid::new(
            picture.size(),
            sprite.frame.map_or(picture.size(), vector),
            sprite.margin,
            sprite.spacing,
        );
        if !(1..=MAX_FRAMES).contains(&grid.count()) {
            let (count, [width, height]) = (grid.count(), picture.image.size);
            let message = format!(
                "{} is {width} × {height}, which makes {count} frames of this size",
                sprite.image
            );
            loader.error(&format!("{key}.frame"), message);
            return None;
        }
        let frames = (0..)
            .map_while(|index| grid.region(index))
            .map(|region| Frame { region, offset: Vec2::ZERO });
        let (frames, plain) = (frames.collect(), Clip::steady(0..grid.count(), PLAIN_FPS, true));
        Some(Self {
            sprite: sprite.clone(),
            picture,
            size: grid.cell,
            frames,
            clips: BTreeMap::new(),
            plain,
        })
    }

    fn from_aseprite(loader: &mut Loader<'_, '_>, key: &str, sprite: &Sprite) -> Option<Self> {
        let (json_key, path) = (format!("{key}.aseprite"), &sprite.aseprite);
        let export = aseprite::read(&loader.file(&json_key, path)?);
        let export =
            export.map_err(|cause| loader.error(&json_key, format!("{path} {cause}"))).ok()?;
        let picture = if sprite.image.is_empty() {
            loader.picture(&json_key, &export.image_beside(path))?
        } else {
            loader.picture(&format!("{key}.image"), &sprite.image)?
        };
        if !export.frames.iter().all(|frame| picture.bounds().contains_rect(frame.region)) {
            loader.error(
                &json_key,
                format!("{path} has frames outside its image: export both again"),
            );
        }
        let clips =
            export.tags.into_iter().map(|(name, clip)| (name.to_lowercase(), clip)).collect();
        Some(Self {
            sprite: sprite.clone(),
            picture,
            size: export.size,
            frames: export.frames,
            clips,
            plain: export.whole,
        })
    }

    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.get(name)
    }

    /// For a sprite that shows no state: its one clip, whatever that is called.
    pub fn only_clip(&self) -> &Clip {
        self.clips.values().next().filter(|_| self.clips.len() == 1).unwrap_or(&self.plain)
    }

    pub fn has_clips(&self) -> bool {
        !self.clips.is_empty()
    }

    pub fn frame(&self, index: u32) -> Option<Frame> {
        self.frames.get(index as usize).copied()
    }
}
