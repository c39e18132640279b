//! The project that is open: its files, watched on disk, and what they last compiled to.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use backtick_player::Assets;
use backtick_sim::Definitions;
use eframe::egui::Context;

use super::job::lock;
use super::{Job, Jobs};
use crate::project::{
    Compiled, Compiler, LoadError, Problem, Project, Sources, Watcher, misnamed_folders,
};

/// A project, as panels see it.
pub struct OpenProject {
    /// The folder, or nothing for the embedded demo.
    pub root: Option<PathBuf>,
    /// The files as they are on disk.
    pub saved: Sources,
    /// The files with the editor's unsaved changes.
    pub sources: Sources,
    /// The newest content that had no errors, or the blank project's if there has been none.
    pub definitions: Arc<Definitions>,
    pub assets: Assets,
    /// What is wrong with the newest sources that were compiled.
    pub problems: Vec<Problem>,
    /// Whether those sources had errors, so that `definitions` are older than they.
    pub is_broken: bool,
    /// Counts the compilations.
    pub revision: u64,
}

/// Keeps an [`OpenProject`] up to date, without making the window wait.
pub(super) struct Reloader {
    compiler: Arc<Mutex<Compiler>>,
    job: Job<Compiled>,
    /// Whether the sources changed after the running compilation took them.
    behind: bool,
    on_disk: Arc<Mutex<Option<Result<Sources, LoadError>>>>,
    _watcher: Option<Watcher>,
}

/// Compiles `project` and starts to watch it. This takes a while.
pub(super) fn open(project: Project, ctx: &Context) -> Result<(OpenProject, Reloader), String> {
    let Project { root, sources } = project;
    let root = root.map(|root| root.canonicalize().unwrap_or(root));
    let mut compiler = Compiler::default();
    let compiled = compile(&mut compiler, &sources, root.as_deref());
    let definitions = match &compiled.definitions {
        Some(definitions) => definitions.clone(),
        None => {
            crate::project::compile(&Sources::blank()).valid().map_err(|error| error.to_string())?
        }
    };
    let on_disk = Arc::new(Mutex::new(None));
    let watcher = root.as_ref().map(|root| {
        let (on_disk, ctx) = (on_disk.clone(), ctx.clone());
        Watcher::start(root, sources.clone(), move |read| {
            *lock(&on_disk) = Some(read);
            ctx.request_repaint();
        })
    });
    let project = OpenProject {
        root,
        saved: sources.clone(),
        sources,
        definitions,
        assets: compiled.assets,
        is_broken: compiled.definitions.is_none(),
        problems: compiled.problems,
        revision: 0,
    };
    let compiler = Arc::new(Mutex::new(compiler));
    Ok((
        project,
        Reloader { compiler, job: Job::default(), behind: false, on_disk, _watcher: watcher },
    ))
}

fn compile(compiler: &mut Compiler, sources: &Sources, root: Option<&Path>) -> Compiled {
    let mut compiled = compiler.compile(sources);
    compiled.problems.extend(root.into_iter().flat_map(misnamed_folders));
    compiled
}

impl Reloader {
    pub fn edit(&mut self, project: &mut OpenProject, sources: Sources) {
        self.behind |= !project.sources.changed(&sources).is_empty();
        project.sources = sources;
    }

    /// Whether the project's definitions may be about to change.
    pub fn is_busy(&self) -> bool {
        self.behind || self.job.is_running()
    }

    /// Takes in what changed on disk and what was compiled. Returns whether the gameplay changed.
    pub fn update(&mut self, project: &mut OpenProject, jobs: &Jobs) -> Result<bool, LoadError> {
        let read = lock(&self.on_disk).take();
        if let Some(saved) = read.transpose()? {
            // With unsaved edits, it is for the editor to merge the two.
            if project.sources.changed(&project.saved).is_empty() {
                self.edit(project, saved.clone());
            }
            project.saved = saved;
        }
        let changed = self.job.take().is_some_and(|compiled| project.adopt(compiled));
        // A compilation is left to finish, so that a long drag still shows results as it goes.
        if self.behind && !self.job.is_running() {
            self.behind = false;
            let (compiler, sources) = (self.compiler.clone(), project.sources.clone());
            let root = project.root.clone();
            self.job.start(jobs, "Compiling", move |_| {
                compile(&mut lock(&compiler), &sources, root.as_deref())
            });
        }
        Ok(changed)
    }
}

impl OpenProject {
    fn adopt(&mut self, compiled: Compiled) -> bool {
        self.revision += 1;
        self.problems = compiled.problems;
        self.is_broken = compiled.definitions.is_none();
        let Some(definitions) = compiled.definitions else { return false };
        self.assets = compiled.assets;
        let changed = definitions.content_hash() != self.definitions.content_hash();
        self.definitions = definitions;
        changed
    }
}
