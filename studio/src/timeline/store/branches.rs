//! The durable tables: branches, the parts that their runs are made of, and markers.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use backtick_sim::format::{Part, Run};
use rusqlite::{Connection, TransactionBehavior, params};
use xxhash_rust::xxh3::xxh3_64;

use super::{Fault, Store};
use crate::timeline::document::{Branch, BranchId, Document, Marker, MarkerId};

/// A part's id is its checksum, so branches share the parts that they agree on. A branch lists the
/// ids of its parts, eight bytes each.
pub(super) const SCHEMA: &str = "
    CREATE TABLE parts (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE branches (id INTEGER PRIMARY KEY, name TEXT NOT NULL, parent INTEGER,
        forked_at INTEGER NOT NULL, active INTEGER NOT NULL, parts BLOB NOT NULL);
    CREATE TABLE markers (id INTEGER PRIMARY KEY, branch INTEGER NOT NULL, tick INTEGER NOT NULL,
        name TEXT NOT NULL, note TEXT NOT NULL);";

/// Honest parts unpack to less than this many times their size, beyond the budget of one run.
const UNPACKED_PER_BYTE: usize = 16;

struct Row {
    id: BranchId,
    name: String,
    parent: Option<BranchId>,
    forked_at: u32,
    is_active: bool,
    parts: Vec<u8>,
}

impl Store {
    pub fn read_document(&mut self) -> Result<Document, Fault> {
        // Decoding waits until the transaction is over, so as not to hold up a writer.
        let transaction = self.connection.transaction()?;
        let (rows, mut markers) = (read_branches(&transaction)?, read_markers(&transaction)?);
        let packed: Vec<(i64, Vec<u8>)> =
            all(&transaction, "SELECT id, data FROM parts", |row| Ok((row.get(0)?, row.get(1)?)))?;
        drop(transaction);

        let parts = unpack(packed)?;
        let active = rows.iter().position(|row| row.is_active).unwrap_or(0);
        let mut branches = Vec::<Branch>::new();
        for Row { id, name, parent, forked_at, parts: ids, .. } in rows {
            let ids = ids.as_chunks().0.iter().map(|id| i64::from_le_bytes(*id));
            let own: Option<Vec<_>> = ids.map(|id| parts.get(&id).cloned()).collect();
            let own = own.ok_or_else(|| Fault::Damaged(format!("branch {name:?} lacks a part")))?;
            let parent = parent.filter(|parent| branches.iter().any(|other| other.id == *parent));
            let run = Arc::new(Run::from_parts(own)?);
            branches.push(Branch { id, name, parent, forked_at, draft: false, run });
        }
        if branches.is_empty() {
            return Err(Fault::Damaged("it has no branch".into()));
        }
        markers.retain(|marker| branches.iter().any(|branch| branch.id == marker.branch));
        self.parts = parts.into_iter().map(|(id, part)| (part.identity(), (part, id))).collect();
        Ok(Document { branches, markers, active })
    }

    /// Writes all of it or nothing. Only the parts that are new are encoded.
    pub fn write_document(&mut self, document: &Document) -> Result<(), Fault> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        transaction.execute_batch("DELETE FROM branches; DELETE FROM markers")?;
        let mut parts = HashMap::new();
        for (index, branch) in document.branches.iter().enumerate() {
            let mut ids = Vec::new();
            for part in branch.run.parts() {
                let id = match parts.get(&part.identity()).or(self.parts.get(&part.identity())) {
                    Some((_, id)) => *id,
                    None => write_part(&transaction, &part)?,
                };
                ids.extend(id.to_le_bytes());
                parts.insert(part.identity(), (part, id));
            }
            let Branch { id, name, parent, forked_at, .. } = branch;
            transaction.execute(
                "INSERT INTO branches (id, name, parent, forked_at, active, parts)
                 VALUES (?, ?, ?, ?, ?, ?)",
                params![
                    id.0,
                    name,
                    parent.map(|id| id.0),
                    forked_at,
                    index == document.active,
                    ids
                ],
            )?;
        }
        for Marker { id, branch, tick, name, note } in &document.markers {
            transaction.execute(
                "INSERT INTO markers (id, branch, tick, name, note) VALUES (?, ?, ?, ?, ?)",
                params![id.0, branch.0, tick, name, note],
            )?;
        }
        let kept: HashSet<_> = parts.values().map(|(_, id)| id).collect();
        for (_, id) in self.parts.values().filter(|(_, id)| !kept.contains(id)) {
            transaction.execute("DELETE FROM parts WHERE id = ?", [id])?;
        }
        transaction.commit()?;
        self.parts = parts;
        Ok(())
    }
}

fn write_part(connection: &Connection, part: &Part) -> rusqlite::Result<i64> {
    let data = part.to_bytes();
    let id = xxh3_64(&data).cast_signed();
    connection
        .execute("INSERT OR IGNORE INTO parts (id, data) VALUES (?, ?)", params![id, data])?;
    Ok(id)
}

fn unpack(packed: Vec<(i64, Vec<u8>)>) -> Result<HashMap<i64, Part>, Fault> {
    let bytes: usize = packed.iter().map(|(_, data)| data.len()).sum();
    let mut budget = Part::BUDGET_BYTES.saturating_add(bytes.saturating_mul(UNPACKED_PER_BYTE));
    let parts = packed.into_iter().map(|(id, data)| match xxh3_64(&data).cast_signed() == id {
        true => Ok((id, Part::from_bytes(&data, &mut budget)?)),
        false => Err(Fault::Damaged("the checksum of a part does not match".into())),
    });
    parts.collect()
}

fn read_branches(connection: &Connection) -> rusqlite::Result<Vec<Row>> {
    let query = "SELECT id, name, parent, forked_at, active, parts FROM branches ORDER BY id";
    all(connection, query, |row| {
        Ok(Row {
            id: BranchId(row.get(0)?),
            name: row.get(1)?,
            parent: row.get::<_, Option<u32>>(2)?.map(BranchId),
            forked_at: row.get(3)?,
            is_active: row.get(4)?,
            parts: row.get(5)?,
        })
    })
}

fn read_markers(connection: &Connection) -> rusqlite::Result<Vec<Marker>> {
    all(connection, "SELECT id, branch, tick, name, note FROM markers ORDER BY tick, id", |row| {
        let (id, branch) = (MarkerId(row.get(0)?), BranchId(row.get(1)?));
        Ok(Marker { id, branch, tick: row.get(2)?, name: row.get(3)?, note: row.get(4)? })
    })
}

fn all<T>(
    connection: &Connection,
    query: &str,
    read: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    connection.prepare(query)?.query_map([], read)?.collect()
}
