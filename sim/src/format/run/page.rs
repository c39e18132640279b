//! A fixed number of a run's ticks. Clones and branches of a run share the pages they agree on.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::TickHash;
use crate::format::FormatError;
use crate::format::wire::{Reader, from_postcard, to_postcard};
use crate::{Action, Batch};

pub(super) const PAGE_TICKS: u32 = 512;

#[derive(Clone, Debug, Default)]
pub(super) struct Page {
    /// The batches that are not empty, by their place in the page.
    pub batches: Vec<(u32, Batch)>,
    /// For each batch, the sum of its digest and those before it in the page.
    sums: Vec<u64>,
    /// From the first tick of the page, as far as they are known.
    pub hashes: Vec<TickHash>,
}

impl Page {
    pub fn batch(&self, place: u32) -> Option<&Batch> {
        let index = self.batches.binary_search_by_key(&place, |(place, _)| *place).ok()?;
        Some(&self.batches[index].1)
    }

    /// Stands for every action up to and including `place`.
    pub fn digest(&self, place: u32) -> u64 {
        self.sums[..self.count_to(place)].last().copied().unwrap_or(0)
    }

    /// Adds a batch after all the others.
    pub fn append(&mut self, place: u32, batch: Batch) {
        let digest = xxh3_64_with_seed(&to_postcard(&batch), place.into());
        self.sums.push(self.sums.last().map_or(digest, |sum| sum.wrapping_add(digest)));
        self.batches.push((place, batch));
    }

    /// Drops the batches after `place`.
    pub fn truncate(&mut self, place: u32) {
        let count = self.count_to(place);
        self.batches.truncate(count);
        self.sums.truncate(count);
    }

    fn count_to(&self, place: u32) -> usize {
        self.batches.partition_point(|(other, _)| *other <= place)
    }

    /// Roughly what it takes in memory.
    pub fn bytes(&self) -> usize {
        let actions: usize = self.batches.iter().map(|(_, batch)| batch.actions.len()).sum();
        size_of_val(&self.hashes[..])
            + size_of_val(&self.batches[..])
            + actions * size_of::<Action>()
    }

    /// Hashes are written a byte position at a time, since most subsystems seldom change.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rows: Vec<_> = self.hashes.iter().map(|hash| hash.to_bytes()).collect();
        let mut bytes = (rows.len() as u32).to_le_bytes().to_vec();
        bytes.push(TickHash::BYTES as u8);
        for column in 0..TickHash::BYTES {
            bytes.extend(rows.iter().map(|row| row[column]));
        }
        bytes.extend(to_postcard(&self.batches));
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut reader = Reader(bytes);
        let (count, [width]) = (reader.u32()? as usize, reader.array()?);
        if count > PAGE_TICKS as usize {
            return Err(FormatError::damaged("a page has too many hashes"));
        }
        let columns = reader.take(count * usize::from(width))?;
        let mut rows = vec![[0; TickHash::BYTES]; count];
        for (column, bytes) in columns.chunks(count.max(1)).take(TickHash::BYTES).enumerate() {
            rows.iter_mut().zip(bytes).for_each(|(row, byte)| row[column] = *byte);
        }
        let hashes = rows.iter().map(|row| TickHash::from_bytes(row)).collect();
        let mut page = Self { hashes, ..Self::default() };
        for (place, batch) in from_postcard::<Vec<(u32, Batch)>>(reader.0)? {
            if place >= PAGE_TICKS || page.batches.last().is_some_and(|(last, _)| *last >= place) {
                return Err(FormatError::damaged("its actions are out of order"));
            }
            page.append(place, batch);
        }
        Ok(page)
    }
}
