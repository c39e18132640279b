//! Decoded sound files, kept while they are in use.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::{Arc, OnceLock, mpsc};

use kira::sound::static_sound::StaticSoundData;

use crate::assets::Assets;

/// Past this many decoded frames (96 MB), files that nothing is playing are let go.
const SPARE_FRAMES: usize = 12_000_000;

/// A file's samples, once they are decoded. The audio thread reads it without waiting.
#[derive(Clone, Default)]
pub(super) struct Recording(Arc<OnceLock<Option<StaticSoundData>>>);

impl Recording {
    pub(super) fn samples(&self) -> Option<&StaticSoundData> {
        self.0.get()?.as_ref()
    }

    fn decode(&self, bytes: Arc<[u8]>) {
        self.0.get_or_init(|| {
            StaticSoundData::from_cursor(Cursor::new(bytes))
                .ok()
                .filter(|data| data.sample_rate > 0)
        });
    }
}

pub(super) struct Library {
    assets: Assets,
    recordings: BTreeMap<String, Recording>,
    /// The thread that decodes music, so that a new track never stalls a frame.
    decoder: Option<mpsc::Sender<(Recording, Arc<[u8]>)>>,
}

impl Library {
    /// Decodes on the caller's thread, so that the output never depends on timing.
    pub(super) fn blocking() -> Self {
        Self { assets: Assets::default(), recordings: BTreeMap::new(), decoder: None }
    }

    pub(super) fn threaded() -> Self {
        let (sender, jobs) = mpsc::channel::<(Recording, Arc<[u8]>)>();
        let work = move || jobs.into_iter().for_each(|(recording, bytes)| recording.decode(bytes));
        let thread = std::thread::Builder::new().name("music decoder".into()).spawn(work);
        Self {
            assets: Assets::default(),
            recordings: BTreeMap::new(),
            decoder: thread.is_ok().then_some(sender),
        }
    }

    /// A recording that fills in soon.
    pub(super) fn request(&mut self, assets: &Assets, path: &str) -> Recording {
        if let Some(known) = self.recordings.get(path) {
            return known.clone();
        }
        let recording = Recording::default();
        match (playable(assets, path), &self.decoder) {
            (Some(bytes), Some(decoder)) => {
                drop(decoder.send((recording.clone(), Arc::clone(bytes))))
            }
            (Some(bytes), None) => recording.decode(Arc::clone(bytes)),
            (None, _) => {}
        }
        self.recordings.insert(path.to_owned(), recording.clone());
        recording
    }

    /// A short sound, decoded now if it has to be.
    pub(super) fn load(&mut self, assets: &Assets, path: &str) -> Option<StaticSoundData> {
        let recording = self.recordings.entry(path.to_owned()).or_default();
        recording.decode(Arc::clone(playable(assets, path)?));
        recording.samples().cloned()
    }

    pub(super) fn trim(&mut self) {
        let frames: usize = self
            .recordings
            .values()
            .filter_map(Recording::samples)
            .map(|data| data.frames.len())
            .sum();
        if frames > SPARE_FRAMES {
            self.recordings.retain(|_, recording| Arc::strong_count(&recording.0) > 1);
        }
    }

    /// Forgets the files that `assets` has changed, and tells whether the assets are new.
    pub(super) fn adopt(&mut self, assets: &Assets) -> bool {
        if self.assets.is_same(assets) {
            return false;
        }
        self.recordings.retain(|path, _| self.assets.files().get(path) == assets.files().get(path));
        self.assets = assets.clone();
        true
    }
}

fn playable<'a>(assets: &'a Assets, path: &str) -> Option<&'a Arc<[u8]>> {
    assets.files().get(path).filter(|_| assets.seconds(path) > 0.0)
}
