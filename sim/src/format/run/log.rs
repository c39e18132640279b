//! The actions and hashes of a run, by the number of ticks since its start.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::TickHash;
use super::page::{PAGE_TICKS, Page};
use crate::Batch;
use crate::format::FormatError;

#[derive(Clone, Debug)]
pub(super) struct Log {
    /// Each page, and a digest of the actions in all those before it.
    pages: Vec<(Arc<Page>, u64)>,
    /// The number of steps, which is also the index of the last tick.
    steps: u32,
    /// Hashes are known for this many ticks from the start.
    hashed: u32,
}

fn locate(index: u32) -> (usize, u32) {
    ((index / PAGE_TICKS) as usize, index % PAGE_TICKS)
}

impl Log {
    pub fn new() -> Self {
        Self { pages: vec![Default::default()], steps: 0, hashed: 0 }
    }

    pub fn from_pages(pages: Vec<Arc<Page>>, steps: u32) -> Result<Self, FormatError> {
        let mut log = Self { pages: Vec::new(), steps, hashed: 0 };
        let (last_page, last_place) = locate(steps);
        let mut is_sound = pages.len() == last_page + 1;
        for (number, page) in pages.into_iter().enumerate().take(last_page + 1) {
            is_sound &= page.hashes.is_empty() || locate(log.hashed) == (number, 0);
            is_sound &= number < last_page || page.batches.iter().all(|(at, _)| *at <= last_place);
            is_sound &= number > 0 || page.batch(0).is_none();
            log.hashed += page.hashes.len() as u32;
            log.add_page(page);
        }
        if !is_sound || log.hashed > steps + 1 {
            return Err(FormatError::damaged("its pages do not add up to its length"));
        }
        Ok(log)
    }

    pub fn pages(&self) -> impl Iterator<Item = &Arc<Page>> {
        self.pages.iter().map(|(page, _)| page)
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub fn hashed(&self) -> u32 {
        self.hashed
    }

    pub fn batch(&self, index: u32) -> Option<&Batch> {
        let (page, place) = locate(index);
        self.pages.get(page)?.0.batch(place)
    }

    /// The batches that are not empty, from `first` on.
    pub fn batches(&self, first: u32) -> impl Iterator<Item = (u32, &Batch)> {
        let pages = (0..).zip(self.pages()).skip(locate(first).0);
        let all = pages.flat_map(|(number, page)| {
            page.batches.iter().map(move |(place, batch)| (number * PAGE_TICKS + place, batch))
        });
        all.skip_while(move |(index, _)| *index < first)
    }

    pub fn hash(&self, index: u32) -> Option<TickHash> {
        let (page, place) = locate(index);
        self.pages.get(page)?.0.hashes.get(place as usize).copied()
    }

    /// Stands for every action up to and including `index`.
    pub fn digest(&self, index: u32) -> u64 {
        let (page, place) = locate(index.min(self.steps));
        let (page, before) = &self.pages[page];
        before.wrapping_add(page.digest(place))
    }

    pub fn push(&mut self, batch: &Batch) {
        self.steps += 1;
        let (page, place) = locate(self.steps);
        if place == 0 {
            self.add_page(Arc::default());
        }
        if !batch.is_empty() {
            Arc::make_mut(&mut self.pages[page].0).append(place, batch.clone());
        }
    }

    fn add_page(&mut self, page: Arc<Page>) {
        let before = self.pages.last().map_or(0, |(last, before)| {
            xxh3_64_with_seed(&last.digest(PAGE_TICKS).to_le_bytes(), *before)
        });
        self.pages.push((page, before));
    }

    /// Takes the hash only if it is the first that is unknown, so that they never have a gap.
    pub fn put_hash(&mut self, index: u32, hash: TickHash) {
        if index == self.hashed && index <= self.steps {
            Arc::make_mut(&mut self.pages[locate(index).0].0).hashes.push(hash);
            self.hashed += 1;
        }
    }

    pub fn forget_hashes(&mut self, from: u32) {
        self.hashed = self.hashed.min(from);
        let (first, mut kept) = locate(from);
        for (page, _) in self.pages.iter_mut().skip(first) {
            if page.hashes.len() > kept as usize {
                Arc::make_mut(page).hashes.truncate(kept as usize);
            }
            kept = 0;
        }
    }

    pub fn truncate(&mut self, steps: u32) {
        if steps < self.steps {
            let (page, place) = locate(steps);
            self.pages.truncate(page + 1);
            Arc::make_mut(&mut self.pages[page].0).truncate(place);
            self.steps = steps;
            self.forget_hashes(steps + 1);
        }
    }
}
