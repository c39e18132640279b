//! The thread that writes a timeline: branches first, then the cache, a few times a second.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use backtick_sim::format::Checkpoint;

use super::index::{Index, Live};
use super::{Cache, Caps, Pace, Shared, Status};
use crate::timeline::document::Document;
use crate::timeline::store::{Claim, Fault, Key, Store};
use crate::timeline::{Error, lock};

/// How long changes gather before they are written. A crash loses little more than this.
const PERIOD: Duration = Duration::from_millis(200);
/// Checkpoints are copied to a new file this many at a time.
const COPIED_AT_ONCE: usize = 64;
/// Tallies that no branch reaches are dropped when they have grown by this many.
const SPARE_TALLIES: usize = 20_000;

/// Whose file the store is.
pub(in crate::timeline) enum Home {
    /// Nobody's: it goes when it is closed.
    Scratch,
    /// Another's, so only its cache is written, and failing to is no error.
    Borrowed,
    /// Ours, under the name that the user gave it.
    Owned(Claim, PathBuf),
}

/// What is asked of the writer, and what it answers.
#[derive(Default)]
pub(super) struct Orders {
    document_changed: bool,
    /// When the oldest change was made: of those that wait, and of those in this round.
    waiting_since: Option<Instant>,
    writing_since: Option<Instant>,
    save_as: Option<PathBuf>,
    /// Somebody is waiting, so don't let changes gather.
    hurry: bool,
    closing: bool,
    /// Rounds of writing that have begun, and that have ended.
    begun: u64,
    ended: u64,
    closed: bool,
    path: Option<PathBuf>,
    /// Cleared by the next save that is asked for, or the next write that succeeds.
    save_error: Option<Error>,
    write_error: Option<Error>,
}

/// Owns the thread. Dropping it writes what is left and closes the file.
pub(in crate::timeline) struct Writer {
    cache: Arc<Cache>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Writer {
    pub fn start(store: Option<Store>, home: Home, document: Document, caps: Caps) -> Arc<Self> {
        let mut index = Index::default();
        if let Some(store) = &store {
            index.stored_mut().extend(store.list_checkpoints());
            let tallies = store.read_tallies().into_iter();
            index.tallies.extend(tallies.map(|(key, tally)| (key, Arc::new(tally))));
        }
        let path = if let Home::Owned(_, path) = &home { Some(path.clone()) } else { None };
        let orders = Orders { path, ..Orders::default() };
        let tally_limit = index.tallies.len() + SPARE_TALLIES;
        let shared = Mutex::new(Shared { caps, index, document: Arc::new(document), orders });
        let cache = Arc::new(Cache { store: Mutex::new(store), shared, changed: Condvar::new() });
        let work = Work { cache: cache.clone(), home, has_written: false, tally_limit };
        Arc::new(Self { cache, thread: Mutex::new(Some(std::thread::spawn(|| work.run()))) })
    }

    /// Waits for the last write. The cache goes on working, from memory alone.
    pub fn close(&self) -> Result<(), Error> {
        self.order(|orders| orders.closing = true);
        if let Some(thread) = lock(&self.thread).take() {
            // A panic there has been printed, and has set the error.
            let _ = thread.join();
        }
        self.shared().orders.write_error.clone().map_or(Ok(()), Err)
    }
}

impl Deref for Writer {
    type Target = Cache;

    fn deref(&self) -> &Cache {
        &self.cache
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // Whoever wants to know calls `close` first.
        let _ = self.close();
    }
}

impl Cache {
    pub fn publish(&self, document: Document) {
        let mut shared = self.shared();
        shared.document = Arc::new(document);
        shared.orders.waiting_since.get_or_insert_with(Instant::now);
        if !std::mem::replace(&mut shared.orders.document_changed, true) {
            self.changed.notify_all();
        }
    }

    pub fn save_as(&self, path: &Path) {
        self.order(|orders| (orders.save_as, orders.save_error) = (Some(path.to_owned()), None));
    }

    /// Waits until all that came before has been written, or has failed to be.
    pub fn settle(&self) {
        let round = self.order(|orders| orders.begun + 1);
        drop(self.wait_while(|Shared { orders, .. }| orders.ended < round && !orders.closed));
    }

    pub fn flush(&self) -> Result<(), Error> {
        self.settle();
        let mut shared = self.shared();
        shared.orders.save_error.take().or(shared.orders.write_error.clone()).map_or(Ok(()), Err)
    }

    pub fn status(&self) -> Status {
        let Shared { orders, index, .. } = &*self.shared();
        let is_retrying = orders.write_error.is_some();
        let is_writing = orders.document_changed || orders.begun > orders.ended;
        Status {
            path: orders.path.clone(),
            busy: orders.save_as.is_some() || (is_writing && !is_retrying),
            lag: orders
                .writing_since
                .or(orders.waiting_since)
                .map_or(Duration::ZERO, |since| since.elapsed()),
            error: orders.save_error.clone().or(orders.write_error.clone()),
            memory_bytes: index.memory_bytes(),
            disk_bytes: index.stored_bytes(),
        }
    }

    /// Writes `document` as a new timeline, with the part of the cache that it can use.
    pub fn copy_to(&self, claim: &Claim, document: &Document) -> Result<Store, Fault> {
        let shared = self.shared();
        let mut keys = shared.index.stored_keys();
        let mut tallies: Vec<_> = shared.index.tallies.clone().into_iter().collect();
        drop(shared);
        keys.retain(|(tick, prefix)| document.reaches(*tick, *prefix));
        tallies.retain(|((tick, prefix), _)| document.reaches(*tick, *prefix));
        tallies.sort_unstable_by_key(|(key, _)| *key);
        Store::replace(claim, |store| {
            store.write_document(document)?;
            // On a disk that is nearly full, the work is saved without its cache.
            let _ = store.write_derived(&[], tallies.iter().map(|(key, tally)| (*key, &**tally)));
            let _ = keys.chunks(COPIED_AT_ONCE).try_for_each(|keys| {
                let read = |key: &Key| Some((*key, self.read(*key)?.to_bytes()));
                store.write_derived(&keys.iter().filter_map(read).collect::<Vec<_>>(), [])
            });
            Ok(())
        })
    }

    pub(super) fn queue(&self, key: Key, live: Live, pace: Pace) {
        let is_full = |shared: &Shared| shared.index.waiting_bytes() > shared.caps.waiting_bytes();
        let mut shared = self
            .wait_while(|shared| pace == Pace::Wait && is_full(shared) && !shared.orders.closed);
        if !is_full(&shared) && !shared.orders.closed {
            shared.index.waiting.insert(key, live);
            shared.orders.hurry |= shared.index.waiting_bytes() > shared.caps.waiting_bytes() / 4;
            if shared.orders.hurry || shared.index.waiting.len() == 1 {
                self.changed.notify_all();
            }
        }
    }

    fn order<T>(&self, change: impl FnOnce(&mut Orders) -> T) -> T {
        let mut shared = self.shared();
        shared.orders.hurry = true;
        self.changed.notify_all();
        change(&mut shared.orders)
    }

    fn with_store(&self, write: impl FnOnce(&mut Store) -> Result<(), Fault>) -> Result<(), Fault> {
        write(lock(&self.store).as_mut().ok_or_else(|| std::io::Error::other("it is closed"))?)
    }
}

/// The thread's own state.
struct Work {
    cache: Arc<Cache>,
    home: Home,
    has_written: bool,
    tally_limit: usize,
}

impl Work {
    fn run(mut self) {
        loop {
            let cache = self.cache.clone();
            let shared = cache.wait_while(|Shared { orders, index, .. }| {
                !orders.hurry && !orders.document_changed && index.waiting.is_empty()
            });
            let gathered =
                cache.changed.wait_timeout_while(shared, PERIOD, |shared| !shared.orders.hurry);
            let mut shared = gathered.unwrap_or_else(PoisonError::into_inner).0;
            let document = shared.document.clone();
            let orders = &mut shared.orders;
            (orders.begun, orders.hurry) = (orders.begun + 1, false);
            let (is_changed, save_as) =
                (std::mem::take(&mut orders.document_changed), orders.save_as.take());
            let is_closing = orders.closing;
            orders.writing_since = orders.waiting_since.take();
            drop(shared);

            if is_changed {
                self.write_document(&document);
            }
            if !is_closing || save_as.is_some() || !matches!(self.home, Home::Scratch) {
                self.write_cache();
                self.keep_to_caps(is_closing);
            }
            if let Some(path) = save_as {
                let error = self.move_to(&path, &document).err();
                cache.shared().orders.save_error = error.map(|fault| Error::writing(&path, fault));
            }
            cache.shared().orders.writing_since = None;
            cache.shared().orders.ended += 1;
            cache.changed.notify_all();
            if is_closing {
                return;
            }
        }
    }

    fn write_document(&mut self, document: &Document) {
        let Home::Owned(_, path) = &self.home else { return };
        let write = || self.cache.with_store(|store| store.write_document(document));
        let written = write().or_else(|fault| {
            if !fault.may_be_for_room() {
                return Err(fault);
            }
            self.make_room();
            write()
        });
        self.has_written = true;
        let orders = &mut self.cache.shared().orders;
        orders.writing_since = None;
        orders.document_changed |= written.is_err();
        orders.write_error = written.err().map(|fault| Error::writing(path, fault));
    }

    /// Inputs matter more than checkpoints, whose room may be all that is lacking. Deleting takes
    /// room too, for its journal, so the first few pay for the rest.
    fn make_room(&self) {
        let mut keys = self.cache.shared().index.stored_keys();
        let mut count = 1;
        while !keys.is_empty() {
            let newest = keys.split_off(keys.len().saturating_sub(count));
            if self.cache.with_store(|store| store.delete_derived(&newest, &[])).is_err() {
                return;
            }
            self.cache.shared().index.stored_mut().retain(|key, _| *key < newest[0]);
            count *= 2;
        }
    }

    fn write_cache(&mut self) {
        let mut shared = self.cache.shared();
        let index = &mut shared.index;
        let waiting: Vec<_> = index.waiting.clone().into_iter().collect();
        let keys = std::mem::take(&mut index.unstored_tallies).into_iter();
        let tallies: Vec<_> =
            keys.filter_map(|key| Some((key, index.tallies.get(&key)?.clone()))).collect();
        drop(shared);
        if waiting.is_empty() && tallies.is_empty() {
            return;
        }
        let pack = |(key, live): &(Key, Live)| {
            (*key, Checkpoint::new(&live.state, live.hash, key.1).to_bytes())
        };
        let packed: Vec<_> = waiting.iter().map(pack).collect();
        let tallies = tallies.iter().map(|(key, tally)| (*key, &**tally));
        let is_written =
            self.cache.with_store(|store| store.write_derived(&packed, tallies)).is_ok();
        self.has_written |= is_written;

        let Shared { index, caps, .. } = &mut *self.cache.shared();
        for ((key, live), (_, bytes)) in waiting.iter().zip(&packed) {
            index.waiting.remove(key);
            if is_written {
                index.stored_mut().insert(*key, bytes.len() as u32);
                index.typical_bytes = Some(bytes.len() as u32);
            } else {
                index.keep_near(*key, live.clone(), caps.near_bytes());
            }
        }
    }

    /// Drops what no branch reaches, such as another build's checkpoints, and then thins the rest.
    fn keep_to_caps(&mut self, is_closing: bool) {
        let shared = self.cache.shared();
        let (index, cap_bytes) = (&shared.index, shared.caps.disk_bytes);
        let is_over = index.stored_bytes() > cap_bytes || index.tallies.len() > self.tally_limit;
        if !self.has_written || !(is_over || is_closing) {
            return;
        }
        let document = shared.document.clone();
        let mut checkpoints = index.stored_keys();
        let mut tallies: Vec<_> = index.tallies.keys().copied().collect();
        drop(shared);

        // A recording may be ahead of the document that it last published.
        let horizon = if is_closing { u32::MAX } else { document.active().run.last_tick() };
        let is_left_over =
            |(tick, prefix): &Key| *tick <= horizon && !document.reaches(*tick, *prefix);
        checkpoints.retain(is_left_over);
        tallies.retain(is_left_over);
        let mut shared = self.cache.shared();
        let index = &mut shared.index;
        checkpoints.iter().for_each(|key| _ = index.stored_mut().remove(key));
        tallies.iter().for_each(|key| _ = index.tallies.remove(key));
        checkpoints.extend(index.thin_to(cap_bytes));
        self.tally_limit = index.tallies.len() + SPARE_TALLIES;
        drop(shared);
        if !checkpoints.is_empty() || !tallies.is_empty() {
            // What is not deleted now is listed again at the next opening.
            let _ = self.cache.with_store(|store| store.delete_derived(&checkpoints, &tallies));
        }
    }

    fn move_to(&mut self, path: &Path, document: &Document) -> Result<(), Fault> {
        let store = match &self.home {
            Home::Owned(claim, _) if claim.is_on(path) && path.exists() => return Ok(()),
            Home::Owned(claim, _) if claim.is_on(path) => self.cache.copy_to(claim, document)?,
            _ => {
                let claim = Claim::take(path)?;
                let store = self.cache.copy_to(&claim, document)?;
                self.home = Home::Owned(claim, path.to_owned());
                store
            }
        };
        let stored = store.list_checkpoints().into_iter().collect();
        *lock(&self.cache.store) = Some(store);
        let mut shared = self.cache.shared();
        *shared.index.stored_mut() = stored;
        (shared.orders.path, shared.orders.write_error) = (Some(path.to_owned()), None);
        Ok(())
    }
}

impl Drop for Work {
    /// Closes the file before the claim on it goes, and frees whoever waits, even after a panic.
    fn drop(&mut self) {
        *lock(&self.cache.store) = None;
        let mut shared = self.cache.shared();
        if std::thread::panicking() {
            shared.orders.write_error = Some(Error::Refused("the timeline's writer failed".into()));
        }
        shared.index.stored_mut().clear();
        shared.orders.closed = true;
        self.cache.changed.notify_all();
    }
}
