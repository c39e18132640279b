//! A run taken apart for storage, so that a store writes only the parts that have changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::page::Page;
use super::{Log, MAX_TICKS, Origin, Run};
use crate::format::wire::{SMALL, deflate, from_cbor, inflate, to_cbor};
use crate::format::{FormatError, tree};
use crate::{Config, Definitions, Tick};

const HEAD: u8 = b'H';
const DEFINITIONS: u8 = b'D';
const SAVE: u8 = b'S';
const PAGE: u8 = b'T';

const MAX_HEAD_BYTES: usize = 4 << 20;
const MAX_PAGE_BYTES: usize = 8 << 20;

/// One piece of a [`Run`]. Cloning is cheap.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Part(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Head(Arc<Head>),
    /// The first is the run's own, and the others are its swaps.
    Definitions(Arc<Definitions>),
    Save(Arc<[u8]>),
    Page(Arc<Page>),
    /// Added by a later release that kept the format's version, so safe to leave out.
    Unknown,
}

#[derive(Debug, Serialize, Deserialize)]
struct Head {
    config: Config,
    seed: u64,
    first_tick: Tick,
    last_tick: Tick,
    layout: u32,
    swaps: Vec<Tick>,
    notes: BTreeMap<String, String>,
}

impl Part {
    /// The most that the parts in one file may unpack to, together.
    pub const BUDGET_BYTES: usize = 512 << 20;

    /// Two parts that are alive at once and have the same identity have the same bytes.
    pub fn identity(&self) -> usize {
        match &self.0 {
            Kind::Head(head) => Arc::as_ptr(head).addr(),
            Kind::Definitions(definitions) => Arc::as_ptr(definitions).addr(),
            Kind::Save(save) => Arc::as_ptr(save).addr(),
            Kind::Page(page) => Arc::as_ptr(page).addr(),
            Kind::Unknown => 0,
        }
    }

    /// The part, compressed. It has no checksum of its own.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (tag, contents) = match &self.0 {
            Kind::Head(head) => (HEAD, deflate(&to_cbor(head), SMALL)),
            Kind::Definitions(content) => (DEFINITIONS, tree::pack(&content.to_value(), SMALL)),
            Kind::Save(save) => (SAVE, save.to_vec()),
            Kind::Page(page) => (PAGE, deflate(&page.to_bytes(), SMALL)),
            Kind::Unknown => (0, Vec::new()),
        };
        [&[tag], &contents[..]].concat()
    }

    /// Reads a part, and takes what it unpacks to from `budget_bytes`.
    pub fn from_bytes(bytes: &[u8], budget_bytes: &mut usize) -> Result<Self, FormatError> {
        let (tag, contents) = bytes.split_first().ok_or(FormatError::Truncated)?;
        let mut spend = |bytes: usize| {
            let too_large =
                FormatError::TooLarge { what: "a run", limit_bytes: Self::BUDGET_BYTES };
            budget_bytes.checked_sub(bytes).map(|left| *budget_bytes = left).ok_or(too_large)
        };
        let mut unpack = |what, limit_bytes| {
            inflate(contents, what, limit_bytes)
                .and_then(|bytes| spend(bytes.len()).map(|()| bytes))
        };
        Ok(Self(match *tag {
            HEAD => Kind::Head(from_cbor(&unpack("a run's head", MAX_HEAD_BYTES)?)?),
            DEFINITIONS => {
                let tree = tree::read(&unpack("a game", tree::MAX_BYTES)?)?;
                Kind::Definitions(Arc::new(tree::compile(&tree)?))
            }
            SAVE => Kind::Save(contents.into()),
            PAGE => {
                let page =
                    Page::from_bytes(&inflate(contents, "a page of ticks", MAX_PAGE_BYTES)?)?;
                spend(page.bytes())?;
                Kind::Page(Arc::new(page))
            }
            _ => Kind::Unknown,
        }))
    }
}

#[doc(hidden)]
impl Run {
    /// The run's parts, in the order that [`Run::from_parts`] needs.
    pub fn parts(&self) -> Vec<Part> {
        let head = Head {
            config: self.config().clone(),
            seed: self.seed(),
            first_tick: self.first_tick(),
            last_tick: self.last_tick(),
            layout: self.layout,
            swaps: self.swaps.iter().map(|(from, _)| *from).collect(),
            notes: self.notes.clone(),
        };
        let mut parts =
            vec![Kind::Head(Arc::new(head)), Kind::Definitions(self.definitions.clone())];
        parts.extend(self.swaps.iter().map(|(_, new)| Kind::Definitions(new.clone())));
        parts.extend(self.origin.save.clone().map(Kind::Save));
        parts.extend(self.log.pages().cloned().map(Kind::Page));
        parts.into_iter().map(Part).collect()
    }

    /// Puts a run together again.
    pub fn from_parts(parts: impl IntoIterator<Item = Part>) -> Result<Self, FormatError> {
        let (mut head, mut contents, mut save, mut pages) = (None, Vec::new(), None, Vec::new());
        for Part(kind) in parts {
            match kind {
                Kind::Head(found) => head = Some(found),
                Kind::Definitions(definitions) => contents.push(definitions),
                Kind::Save(found) => save = Some(found),
                Kind::Page(page) => pages.push(page),
                Kind::Unknown => {}
            }
        }
        let incomplete = || FormatError::damaged("a part of the run is missing");
        let head = head.ok_or_else(incomplete)?;
        let (definitions, swapped) = contents.split_first().ok_or_else(incomplete)?;
        if swapped.len() != head.swaps.len() || (save.is_none() && head.first_tick > 0) {
            return Err(incomplete());
        }
        if head.last_tick > MAX_TICKS {
            return Err(FormatError::Unusable(crate::format::RunError::TooLong.to_string()));
        }
        let ticks = [head.first_tick].into_iter().chain(head.swaps.iter().copied());
        if head.first_tick > head.last_tick || !ticks.is_sorted_by(|earlier, later| earlier < later)
        {
            return Err(FormatError::damaged("its ticks are out of order"));
        }
        Ok(Self {
            origin: Origin::new(head.config.clone(), head.seed, head.first_tick, save),
            definitions: definitions.clone(),
            swaps: head.swaps.iter().copied().zip(swapped.iter().cloned()).collect(),
            log: Log::from_pages(pages, head.last_tick - head.first_tick)?,
            layout: head.layout,
            notes: head.notes.clone(),
        })
    }
}
