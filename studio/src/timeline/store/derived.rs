//! The cache tables: checkpoints and event counts. Whatever can't be read from them is as good as
//! absent, since it can be made again.

use backtick_sim::Tick;
use rusqlite::{Row, Transaction, TransactionBehavior, params};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Fault, Store};
use crate::timeline::Tally;

/// The index holds all that opening needs, so that it reads no checkpoint.
pub(super) const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS checkpoints (tick INTEGER, prefix INTEGER, bytes INTEGER, data BLOB);
    CREATE INDEX IF NOT EXISTS checkpoints_by_tick ON checkpoints (tick, prefix, bytes);
    CREATE TABLE IF NOT EXISTS event_counts (tick INTEGER, prefix INTEGER, data BLOB,
        PRIMARY KEY (tick, prefix)) WITHOUT ROWID;";

/// A tick, and the [prefix](backtick_sim::format::Run::prefix) that leads to it.
pub(in crate::timeline) type Key = (Tick, u64);

const DELETE_CHECKPOINT: &str = "DELETE FROM checkpoints WHERE tick = ? AND prefix = ?";

impl Store {
    /// Each checkpoint, and its size in bytes.
    pub fn list_checkpoints(&self) -> Vec<(Key, u32)> {
        self.readable("SELECT tick, prefix, bytes FROM checkpoints", |_, row| row.get(2).ok())
    }

    pub fn read_checkpoint(&self, (tick, prefix): Key) -> Option<Vec<u8>> {
        let query = "SELECT data FROM checkpoints WHERE tick = ? AND prefix = ?";
        let mut statement = self.connection.prepare_cached(query).ok()?;
        statement.query_row(params![tick, prefix.cast_signed()], |row| row.get(0)).ok()
    }

    pub fn read_tallies(&self) -> Vec<(Key, Tally)> {
        self.readable("SELECT tick, prefix, data FROM event_counts", |(tick, prefix), row| {
            let (checksum, data) = row.get_ref(2).ok()?.as_blob().ok()?.split_first_chunk()?;
            let is_whole = xxh3_64_with_seed(data, prefix) == u64::from_le_bytes(*checksum);
            let tally: Tally = postcard::from_bytes(data).ok().filter(|_| is_whole)?;
            (tally.first <= tick && tally.last == tick).then_some(tally)
        })
    }

    /// Adds them in one transaction, in place of any damaged ones with the same keys.
    pub fn write_derived<'a>(
        &mut self,
        checkpoints: &[(Key, Vec<u8>)],
        tallies: impl IntoIterator<Item = (Key, &'a Tally)>,
    ) -> Result<(), Fault> {
        let transaction = self.change_derived()?;
        for ((tick, prefix), data) in checkpoints {
            let prefix = prefix.cast_signed();
            transaction.prepare_cached(DELETE_CHECKPOINT)?.execute(params![tick, prefix])?;
            let insert = "INSERT INTO checkpoints (tick, prefix, bytes, data) VALUES (?, ?, ?, ?)";
            transaction.prepare_cached(insert)?.execute(params![tick, prefix, data.len(), data])?;
        }
        for ((tick, prefix), tally) in tallies {
            let Ok(data) = postcard::to_allocvec(tally) else { continue };
            let data = [&xxh3_64_with_seed(&data, prefix).to_le_bytes(), &data[..]].concat();
            let insert =
                "INSERT OR REPLACE INTO event_counts (tick, prefix, data) VALUES (?, ?, ?)";
            transaction.prepare_cached(insert)?.execute(params![
                tick,
                prefix.cast_signed(),
                data
            ])?;
        }
        Ok(transaction.commit()?)
    }

    pub fn delete_derived(&mut self, checkpoints: &[Key], tallies: &[Key]) -> Result<(), Fault> {
        let transaction = self.change_derived()?;
        let delete_tally = "DELETE FROM event_counts WHERE tick = ? AND prefix = ?";
        for (delete, keys) in [(DELETE_CHECKPOINT, checkpoints), (delete_tally, tallies)] {
            for (tick, prefix) in keys {
                transaction.prepare_cached(delete)?.execute(params![tick, prefix.cast_signed()])?;
            }
        }
        Ok(transaction.commit()?)
    }

    fn change_derived(&mut self) -> rusqlite::Result<Transaction<'_>> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Somebody may have dropped the tables to make the file small.
        transaction.execute_batch(SCHEMA)?;
        Ok(transaction)
    }

    /// The rows that make sense, up to the first that can't be fetched.
    fn readable<T>(&self, query: &str, read: impl Fn(Key, &Row<'_>) -> Option<T>) -> Vec<(Key, T)> {
        let keyed = |row: &Row<'_>| {
            let key = (row.get(0).ok()?, row.get::<_, i64>(1).ok()?.cast_unsigned());
            Some((key, read(key, row)?))
        };
        let Ok(mut statement) = self.connection.prepare(query) else { return Vec::new() };
        let rows = statement.query_map([], |row| Ok(keyed(row)));
        rows.into_iter().flatten().map_while(Result::ok).flatten().collect()
    }
}
