//! The `.timeline` file: an SQLite database that grows in place, by transactions.
//!
//! It uses a rollback journal and not a write-ahead log, so between commits it is one whole file.

mod branches;
mod claim;
mod derived;

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use backtick_sim::format::{FormatError, Part};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

pub(super) use claim::Claim;
pub(super) use derived::Key;

/// The first bytes of every SQLite file.
pub(super) const MAGIC: &[u8] = b"SQLite format 3\0";
/// "BTIK".
const APPLICATION_ID: i32 = 0x4254_494B;
/// The newest format version that this release reads, and the one that it writes.
const VERSION: i32 = 1;
/// How long to wait for another process's commit.
const PATIENCE: Duration = Duration::from_secs(20);

/// Why the store failed. The caller knows the path, and whether it was reading or writing.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("this is not a Backtick timeline")]
    Foreign,
    #[error(
        "this timeline is from a newer release of Backtick (format version {0}; this release reads \
         up to {VERSION})\nhelp: update Backtick to open it"
    )]
    Newer(i32),
    #[error("the file is damaged or truncated: {0}")]
    Damaged(String),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    Database(rusqlite::Error),
}

impl Fault {
    /// Whether a full disk or a quota could be the cause.
    pub fn may_be_for_room(&self) -> bool {
        let Self::Database(error) = self else { return false };
        matches!(error.sqlite_error_code(), Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure))
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) => {
                Self::Damaged(error.to_string())
            }
            Some(_) => Self::Database(error),
        }
    }
}

pub(super) struct Store {
    connection: Connection,
    /// The parts that the file holds, by their identity in memory, with their ids in the file.
    parts: HashMap<usize, (Part, i64)>,
}

impl Store {
    /// Opens a timeline. One that is foreign or too new is not written to.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        // An absolute path can't be taken for one of SQLite's special names.
        let store = Self::connect(&std::path::absolute(path)?)?;
        let pragma = |name| store.connection.pragma_query_value(None, name, |row| row.get(0));
        match (pragma("application_id")?, pragma("user_version")?) {
            (APPLICATION_ID, VERSION) => Ok(store),
            (APPLICATION_ID, newer) if newer > VERSION => Err(Fault::Newer(newer)),
            _ => Err(Fault::Foreign),
        }
    }

    /// A store in a file that has no name, and goes when it is closed.
    pub fn scratch() -> Result<Self, Fault> {
        Self::create(Path::new(""))
    }

    /// Writes a new timeline beside `path`, and then puts it in the place of whatever is there.
    pub fn replace(
        claim: &Claim,
        fill: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<Self, Fault> {
        let folder = claim.path().parent().unwrap_or(Path::new("."));
        let temporary = tempfile::Builder::new()
            .prefix(".backtick-")
            .suffix(".tmp")
            .make_in(folder, |name| File::create_new(name))?;
        let mut store = Self::create(temporary.path())?;
        fill(&mut store)?;
        let Self { connection, parts } = store;
        drop(connection);
        temporary.as_file().sync_all()?;
        move_over(&temporary.into_temp_path(), claim)?;
        Ok(Self { parts, ..Self::open(claim.path())? })
    }

    pub fn is_read_only(&self) -> bool {
        self.connection.is_readonly(rusqlite::MAIN_DB).unwrap_or(true)
    }

    /// Nobody else sees the new database until it is whole, so it needs no journal on disk.
    fn create(path: &Path) -> Result<Self, Fault> {
        let store = Self::connect(path)?;
        store.connection.execute_batch(&format!(
            "PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
             PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};
             {} {}",
            branches::SCHEMA,
            derived::SCHEMA
        ))?;
        Ok(store)
    }

    fn connect(path: &Path) -> Result<Self, Fault> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(PATIENCE)?;
        // Timelines come from strangers, so nothing in one may run.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
        Ok(Self { connection, parts: HashMap::new() })
    }
}

/// Renames a closed timeline over the claimed path.
pub(super) fn move_over(finished: &Path, claim: &Claim) -> std::io::Result<()> {
    let target = claim.path();
    if let Ok(old) = target.metadata() {
        if !old.is_file() {
            return Err(std::io::Error::other("it is not a plain file"));
        }
        std::fs::set_permissions(finished, old.permissions())?;
    }
    // SQLite would apply a journal that a crash left to the new file. Opening the old one first
    // makes that whole without it.
    let journal = beside(target, "-journal");
    if journal.exists() {
        drop(Store::open(target));
        let _ = std::fs::remove_file(journal);
    }
    std::fs::rename(finished, target)
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
