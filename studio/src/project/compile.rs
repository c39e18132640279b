//! Compiles sources to definitions, assets and a list of problems.

use std::collections::BTreeMap;
use std::sync::Arc;

use backtick_player::Assets;
use backtick_sim::format::Pack;
use backtick_sim::{Definitions, schema, script};

use super::assets;
use super::documents::Documents;
use super::problem::{Invalid, Problem};
use super::role::Role;
use super::sources::Sources;
use crate::query::Condition;

/// Finding a problem's line takes a pass over its file, so a flood of them is cut short.
const MAX_PROBLEMS: usize = 1000;

/// What a project's sources come to.
#[derive(Clone, Default)]
pub struct Compiled {
    /// `None` if there is an error in the gameplay. An error in art or sound leaves it playable.
    pub definitions: Option<Arc<Definitions>>,
    pub assets: Assets,
    /// In the order of their files and lines.
    pub problems: Vec<Problem>,
}

impl Compiled {
    /// The definitions, if the project has no error of any kind.
    pub fn valid(&self) -> Result<Arc<Definitions>, Invalid> {
        let invalid = Invalid::among(&self.problems);
        self.definitions.clone().filter(|_| invalid.errors.is_empty()).ok_or(invalid)
    }

    /// What the player plays, if the project has no error of any kind.
    pub fn pack(&self) -> Result<Pack, Invalid> {
        let (presentation, files) = (self.assets.source().clone(), self.assets.files().clone());
        Ok(Pack::new(self.valid()?, presentation, files))
    }
}

/// Compiles a whole project once.
pub fn compile(sources: &Sources) -> Compiled {
    Compiler::default().compile(sources)
}

/// Compiles only what a run needs, and so decodes no art or sound.
pub fn compile_gameplay(sources: &Sources) -> Result<Arc<Definitions>, Invalid> {
    let (mut documents, mut problems) = (Documents::default(), Vec::new());
    documents.update(sources);
    gameplay(sources, &documents, &mut problems).ok_or_else(|| Invalid::among(&problems))
}

/// Compiles a project again and again as it is edited, and does over only what has changed.
#[derive(Clone, Default)]
pub struct Compiler {
    documents: Documents,
    /// The sources that the assets were last loaded from, and what came of it.
    loaded: Option<(Sources, Assets, Vec<Problem>)>,
}

impl Compiler {
    pub fn compile(&mut self, sources: &Sources) -> Compiled {
        self.documents.update(sources);
        let (assets, mut problems) = self.assets(sources);
        let readable = !problems.iter().any(Problem::is_error);
        let definitions = gameplay(sources, &self.documents, &mut problems);
        if let Some(definitions) = definitions.as_ref().filter(|_| readable) {
            let found = assets.lint(definitions).into_iter().take(MAX_PROBLEMS);
            problems.extend(found.filter_map(|found| self.documents.place_in_gameplay(found)));
        }
        problems.extend(self.documents.import_notes());
        problems.sort_by(|a, b| (&a.file, a.line, a.column).cmp(&(&b.file, b.line, b.column)));
        problems.dedup();
        Compiled { definitions, assets, problems }
    }

    fn assets(&mut self, sources: &Sources) -> (Assets, Vec<Problem>) {
        let shown =
            |path: &String| matches!(Role::of(path), Some(Role::Asset | Role::Presentation));
        if let Some((last, assets, problems)) = &self.loaded
            && !sources.changed(last).iter().any(shown)
        {
            return (assets.clone(), problems.clone());
        }
        let mut problems = self.documents.broken(|role| role == Role::Presentation);
        let presentation = self.documents.presentation(&mut problems);
        let (assets, found) = Assets::load(&presentation, &mut |path| assets::read(sources, path));
        let found = found.into_iter().take(MAX_PROBLEMS);
        problems.extend(found.map(|found| self.documents.place_in_presentation(found)));
        self.loaded = Some((sources.clone(), assets.clone(), problems.clone()));
        (assets, problems)
    }
}

fn gameplay(
    sources: &Sources,
    documents: &Documents,
    problems: &mut Vec<Problem>,
) -> Option<Arc<Definitions>> {
    let first = problems.len();
    problems.extend(documents.broken(|role| !matches!(role, Role::Presentation | Role::Mapping)));
    problems.extend(misnamed_files(sources));
    for (file, source) in documents.scripts() {
        problems.extend(script::check(source).into_iter().map(|remark| Problem {
            severity: remark.severity,
            help: remark.help,
            ..Problem::error(file, remark.message).at(((remark.line as usize).max(1), 1))
        }));
    }
    let (definitions, mut found) = Definitions::compile(&documents.gameplay());
    found.extend(documents.invariants().filter_map(bad_invariant));
    found.sort_by_key(|found| found.severity != super::Severity::Error);
    let found = found.into_iter().take(MAX_PROBLEMS);
    problems.extend(found.filter_map(|found| documents.place_in_gameplay(found)));
    definitions.filter(|_| !problems[first..].iter().any(Problem::is_error)).map(Arc::new)
}

fn bad_invariant((at, condition): (usize, &str)) -> Option<schema::Problem> {
    let mistake = Condition::parse(condition).err()?;
    let message = format!("at character {} of this invariant: {}", mistake.column, mistake.message);
    let mut problem = schema::Problem::error(format!("game.invariants[{at}]"), message);
    problem.help = mistake.help;
    Some(problem)
}

/// Files that are not read where they are, or that would be one file on Windows and macOS.
fn misnamed_files(sources: &Sources) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut by_lower_case = BTreeMap::new();
    for path in sources.paths() {
        if let Some(Role::Misplaced { folder }) = Role::of(path) {
            let help = match path.to_lowercase().ends_with(".txt") {
                true => "take the .txt off its name".to_owned(),
                false => format!("move it straight into a folder called {folder}, in lower case"),
            };
            problems.push(Problem::warning(path, "this file is not read").with_help(help));
        } else if let Some(twin) = by_lower_case.insert(path.to_lowercase(), path) {
            let message = format!("this name differs from {twin} only in letter case");
            let help = "rename one: on Windows and macOS they would be the same file";
            problems.push(Problem::error(path, message).with_help(help));
        }
    }
    problems
}
