//! Notices when a project's files, or the maps that it is linked to, change on disk.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::import::{self, Linked};
use super::role::{self, GAME_FILE, Role};
use super::sources::{self, LoadError, Sources};

/// An editor's save is several events, and is over when they have stopped for this long.
const QUIET: Duration = Duration::from_millis(60);
/// Ends the wait for quiet when something writes without a pause.
const MAX_EVENTS_AT_ONCE: usize = 10_000;
/// For what sends no events: network drives, linked folders, and maps outside the project.
const POLL: Duration = Duration::from_millis(750);

enum Signal {
    Touched,
    Stop,
}

/// Watches until it is dropped.
pub struct Watcher {
    signals: Sender<Signal>,
    thread: Option<JoinHandle<()>>,
    /// `None` where the system refuses to send events. Polling goes on either way.
    _events: Option<RecommendedWatcher>,
}

impl Watcher {
    /// Calls `changed`, on another thread, each time the contents of the files differ from those
    /// last given, which at first are `known`. A linked map that has changed is imported again
    /// first. A failure to read is reported once.
    pub fn start(
        root: &Path,
        known: Sources,
        changed: impl FnMut(Result<Sources, LoadError>) + Send + 'static,
    ) -> Self {
        let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        let (signals, received) = mpsc::channel();
        let events = listen(&root, signals.clone()).ok();
        let watch = Watch { root, known, linked: None, failure: None, changed: Box::new(changed) };
        let thread = thread::spawn(move || watch.run(&received));
        Self { signals, thread: Some(thread), _events: events }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        // Either fails only if the thread has ended already.
        let _ = self.signals.send(Signal::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn listen(root: &Path, signals: Sender<Signal>) -> notify::Result<RecommendedWatcher> {
    let folder = root.to_owned();
    let mut events = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let matters = event.is_ok_and(|event| {
            !matches!(event.kind, EventKind::Access(_))
                && event.paths.iter().any(|path| may_be_source(&folder, path))
        });
        if matters {
            let _ = signals.send(Signal::Touched);
        }
    })?;
    events.watch(root, RecursiveMode::Recursive)?;
    Ok(events)
}

fn may_be_source(root: &Path, path: &Path) -> bool {
    let first = path.strip_prefix(root).ok().and_then(|inner| inner.iter().next()?.to_str());
    first.is_some_and(|name| name == GAME_FILE || role::source_folder(name).is_some())
}

struct Watch {
    root: PathBuf,
    known: Sources,
    /// The maps that `known` is linked to, once they have been looked for.
    linked: Option<Linked>,
    failure: Option<String>,
    changed: Box<dyn FnMut(Result<Sources, LoadError>) + Send>,
}

type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

impl Watch {
    fn run(mut self, signals: &Receiver<Signal>) {
        let (mut seen, mut touched) = (Stamps::new(), true);
        loop {
            let stamps = self.stamps();
            if touched || stamps != seen {
                seen = stamps;
                self.look();
            }
            touched = false;
            for _ in 0..MAX_EVENTS_AT_ONCE {
                match signals.recv_timeout(if touched { QUIET } else { POLL }) {
                    Ok(Signal::Touched) => touched = true,
                    Err(RecvTimeoutError::Timeout) => break,
                    Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        }
    }

    fn stamps(&self) -> Stamps {
        let files = sources::list(&self.root).unwrap_or_default().into_iter().map(|(_, file)| file);
        let stamp = |file: PathBuf| {
            let metadata = fs::metadata(&file).ok();
            (file, metadata.and_then(|metadata| Some((metadata.modified().ok()?, metadata.len()))))
        };
        let maps = self.linked.iter().flat_map(|linked| linked.paths(&self.root));
        files.chain(maps).map(stamp).collect()
    }

    fn look(&mut self) {
        let (mut sources, mut failure) = match self.read() {
            Ok(sources) => (Some(sources), None),
            Err(error) => (None, Some(error)),
        };
        if let Some((read, linked)) = sources.as_ref().zip(self.linked.as_ref()) {
            match import::refresh(&self.root, read, linked) {
                Ok(true) => sources = self.read().ok().or(sources),
                Ok(false) => {}
                Err(error) => failure = Some(LoadError::LinkedMap(error.to_string())),
            }
        }
        let mended = self.failure.is_some() && failure.is_none();
        if let Some(sources) = sources.filter(|sources| mended || *sources != self.known) {
            self.known = sources.clone();
            (self.changed)(Ok(sources));
        }
        let message = failure.as_ref().map(LoadError::to_string);
        if let Some(error) = failure.filter(|_| message != self.failure) {
            (self.changed)(Err(error));
        }
        self.failure = message;
    }

    fn read(&mut self) -> Result<Sources, LoadError> {
        let mut sources = Sources::read(&self.root)?;
        sources.share_with(&self.known);
        if self.linked.is_none() || sources.changed(&self.known).iter().any(|path| is_level(path)) {
            self.linked = Some(Linked::in_project(&sources));
        }
        Ok(sources)
    }
}

fn is_level(path: &str) -> bool {
    matches!(Role::of(path), Some(Role::Definition { kind: "levels", .. }))
}
