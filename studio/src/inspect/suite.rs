//! A project's replays as its tests.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use backtick_sim::format::{Inputs, InputsError, Run};
use backtick_sim::{Definitions, Tick};
use rayon::prelude::*;

use super::{Error, Expectations, Faults, impact, report};
use crate::project::{LoadError, Project, on_disk, text};
use crate::timeline::{self, Format, Progress, Tape};

/// How many unmet expectations of one file are described.
const UNMET_SHOWN: usize = 10;

/// One file of the replays folder.
#[derive(Clone, Debug)]
pub struct Case {
    /// From the project's folder, such as `replays/jump.inputs`.
    pub file: String,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    /// In the demo that is built into the program.
    Embedded(Arc<[u8]>),
    OnDisk(PathBuf),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// The first line of `reason` stands alone, and the rest give the values.
    Failed {
        tick: Tick,
        reason: String,
    },
    Unreadable(String),
}

/// A case that has been run.
#[derive(Clone, Debug)]
pub struct Trial {
    pub file: String,
    pub verdict: Verdict,
    pub faults: Vec<String>,
    /// What the file's author may not have meant. Each names the file, and none fails it.
    pub warnings: Vec<String>,
    pub duration: Duration,
}

/// The `K`th of `N` parts of a suite, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Verdict {
    pub(super) fn failed(tick: Tick, reason: String) -> Self {
        Self::Failed { tick, reason }
    }

    /// What went wrong, if anything did.
    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Passed => None,
            Self::Failed { reason: message, .. } | Self::Unreadable(message) => Some(message),
        }
    }

    /// The tick at which the run first goes wrong.
    pub fn tick(&self) -> Option<Tick> {
        if let Self::Failed { tick, .. } = self { Some(*tick) } else { None }
    }
}

impl Trial {
    /// A file that stopped the tests before they began.
    pub fn unreadable(file: &str, cause: String) -> Self {
        Self {
            file: file.to_owned(),
            verdict: Verdict::Unreadable(cause),
            faults: Vec::new(),
            warnings: Vec::new(),
            duration: Duration::ZERO,
        }
    }
}

impl Shard {
    /// Deals the cases out in turn, so that neighbours in the list, often alike in length, spread.
    pub fn pick(self, cases: Vec<Case>) -> Vec<Case> {
        cases.into_iter().skip(self.number - 1).step_by(self.count).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').map(|(k, n)| (k.trim().parse(), n.trim().parse()));
        match numbers {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err("expected K/N with K from 1 to N, such as 2/4"),
        }
    }
}

/// The project's runs, by name. Other files in the folder, such as notes, are no tests.
pub fn cases(project: &Project) -> Result<Vec<Case>, LoadError> {
    let is_run =
        |file: &String| Format::of(file.as_ref()).is_some() || report::is_report(file.as_ref());
    let case = |file: String| {
        let source = match &project.root {
            Some(root) if root == Path::new(".") => Source::OnDisk(on_disk(Path::new(""), &file)),
            Some(root) => Source::OnDisk(on_disk(root, &file)),
            None => {
                let (_, bytes) = backtick_content::demo().find(|(path, _)| *path == file)?;
                Source::Embedded(bytes.into())
            }
        };
        Some(Case { file, source })
    };
    let mut cases: Vec<_> =
        project.replays()?.into_iter().filter(is_run).filter_map(case).collect();
    cases.sort_by(|a, b| a.file.cmp(&b.file));
    Ok(cases)
}

/// Runs the cases on all cores. It fails only when it is cancelled.
pub fn run_cases(
    cases: &[Case],
    today: &Arc<Definitions>,
    progress: &Progress,
) -> Result<Vec<Trial>, Error> {
    let trials = cases.par_iter().with_max_len(1).map(|case| {
        let (began, mut faults, mut warnings) = (Instant::now(), Faults::default(), Vec::new());
        let verdict = case.verdict(today, &mut faults, &mut warnings, progress);
        let verdict = verdict.unwrap_or_else(|error| Verdict::Unreadable(error.to_string()));
        Trial {
            file: case.file.clone(),
            verdict,
            faults: faults.lines(),
            warnings,
            duration: began.elapsed(),
        }
    });
    let trials = trials.collect();
    if progress.is_cancelled() { Err(timeline::Error::Cancelled.into()) } else { Ok(trials) }
}

impl Case {
    /// Whether the file holds hashes, which can be compared with.
    pub fn is_recording(&self) -> bool {
        Format::of(self.file.as_ref()) != Some(Format::Inputs)
    }

    /// Where the file is, if [`super::accept`] can record it anew.
    pub fn acceptable(&self) -> Option<&Path> {
        let Source::OnDisk(path) = &self.source else { return None };
        (Format::of(path) == Some(Format::Replay)).then_some(path)
    }

    /// The run as it was recorded. Text inputs bring no content, so they get `today`.
    pub fn tape(&self, today: &Arc<Definitions>) -> Result<Tape, Error> {
        match &self.source {
            _ if !self.is_recording() => Ok(Tape::new(self.inputs()?.to_run(today.clone())?)),
            Source::Embedded(bytes) => {
                Ok(Tape::new(Run::from_bytes(bytes).map_err(|cause| self.error(cause))?))
            }
            Source::OnDisk(path) => report::open_run(path, None),
        }
    }

    fn error(&self, cause: impl ToString) -> Error {
        Error::in_file(Path::new(&self.file), cause)
    }

    fn mistake(&self, error: &InputsError) -> Error {
        timeline::Error::Refused(error.in_file(&self.file)).into()
    }

    fn inputs(&self) -> Result<Inputs, Error> {
        match &self.source {
            Source::Embedded(bytes) => {
                let text = text::decode(bytes).map_err(|cause| self.error(cause))?;
                Inputs::parse(&text).map_err(|cause| self.mistake(&cause))
            }
            Source::OnDisk(path) => Ok(timeline::read_inputs(path)?),
        }
    }

    fn verdict(
        &self,
        today: &Arc<Definitions>,
        faults: &mut Faults,
        warnings: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Verdict, Error> {
        if self.is_recording() {
            return impact(&self.tape(today)?, today, faults, progress);
        }
        let inputs = self.inputs()?;
        warnings.extend(inputs.warnings.iter().map(|warning| warning.in_file(&self.file)));
        if inputs.expectations.is_empty() {
            warnings.push(format!(
                "{}: it has no `expect` line, so it checks nothing but that the run plays\n\
                 help: end it with a line such as `expect players[0].health > 0`",
                self.file
            ));
        }
        let mut expectations =
            Expectations::new(&inputs, today).map_err(|cause| self.mistake(&cause))?;
        let started = inputs.to_run(today.clone()).and_then(|run| Ok((run.start()?, run)));
        let (mut simulation, run) = match started {
            Ok(started) => started,
            Err(error) => return Ok(Verdict::failed(0, format!("the run cannot start: {error}"))),
        };
        progress.add_work(run.last_tick().into());
        let mut failures = Vec::new();
        loop {
            let tick = simulation.tick();
            failures.extend(
                expectations.check(&simulation).iter().map(|unmet| (tick, unmet.to_string())),
            );
            if tick == run.last_tick() || progress.is_cancelled() {
                break;
            }
            if let Err(error) = run.advance(&mut simulation) {
                failures.push((tick + 1, error.to_string()));
                break;
            }
            faults.note(&simulation);
            progress.advance(1);
        }
        let Some(&(tick, _)) = failures.first() else { return Ok(Verdict::Passed) };
        let more = failures.len().saturating_sub(UNMET_SHOWN);
        let shown = failures.into_iter().take(UNMET_SHOWN).map(|(_, reason)| reason);
        let reasons = Vec::from_iter(shown.chain((more > 0).then(|| format!("and {more} more"))));
        Ok(Verdict::failed(tick, reasons.join("\n")))
    }
}
