//! A project's replays as its tests.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use backtick_sim::format::{Inputs, InputsError, Run};
use backtick_sim::{Definitions, Tick};
use rayon::prelude::*;

use super::{Error, Expectations, Faults, impact};
use crate::project::{LoadError, Project, text};
use crate::timeline::{self, Progress, Tape};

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
    Inputs(Arc<[u8]>),
    Replay(Arc<[u8]>),
    OnDisk(std::path::PathBuf),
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
    let case = |(file, bytes): (String, Vec<u8>)| {
        let source = match Path::new(&file).extension()?.to_ascii_lowercase().to_str()? {
            "inputs" => Source::Inputs(bytes.into()),
            "replay" => Source::Replay(bytes.into()),
            "timeline" => Source::OnDisk(project.root.as_ref()?.join(&file)),
            _ => return None,
        };
        Some(Case { file, source })
    };
    let mut cases: Vec<_> = project.replays()?.into_iter().filter_map(case).collect();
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
        let (began, mut faults) = (Instant::now(), Faults::default());
        let verdict = case.verdict(today, &mut faults, progress);
        let verdict = verdict.unwrap_or_else(|error| Verdict::Unreadable(error.to_string()));
        Trial {
            file: case.file.clone(),
            verdict,
            faults: faults.lines(),
            duration: began.elapsed(),
        }
    });
    let trials = trials.collect();
    if progress.is_cancelled() { Err(timeline::Error::Cancelled.into()) } else { Ok(trials) }
}

impl Case {
    /// Whether the file holds hashes, which can be compared with and recorded anew.
    pub fn is_recording(&self) -> bool {
        !matches!(self.source, Source::Inputs(_))
    }

    /// The run as it was recorded. Text inputs bring no content, so they get `today`.
    pub fn tape(&self, today: &Arc<Definitions>) -> Result<Tape, Error> {
        Ok(match &self.source {
            Source::Inputs(bytes) => Tape::new(self.inputs(bytes)?.to_run(today.clone())?),
            Source::Replay(bytes) => {
                Tape::new(Run::from_bytes(bytes).map_err(|cause| self.error(cause))?)
            }
            Source::OnDisk(path) => Tape::open(path, None)?,
        })
    }

    fn error(&self, cause: impl ToString) -> Error {
        Error::in_file(Path::new(&self.file), cause)
    }

    fn mistake(&self, error: &InputsError) -> Error {
        timeline::Error::Refused(error.in_file(&self.file)).into()
    }

    fn inputs(&self, bytes: &[u8]) -> Result<Inputs, Error> {
        let text = text::decode(bytes).map_err(|cause| self.error(cause))?;
        Inputs::parse(&text).map_err(|cause| self.mistake(&cause))
    }

    fn verdict(
        &self,
        today: &Arc<Definitions>,
        faults: &mut Faults,
        progress: &Progress,
    ) -> Result<Verdict, Error> {
        let Source::Inputs(bytes) = &self.source else {
            return impact(&self.tape(today)?, today, faults, progress);
        };
        let inputs = self.inputs(bytes)?;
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
        let mut reasons: Vec<_> =
            failures.iter().take(UNMET_SHOWN).map(|(_, reason)| reason.clone()).collect();
        reasons.extend(
            (failures.len() > UNMET_SHOWN)
                .then(|| format!("and {} more", failures.len() - UNMET_SHOWN)),
        );
        Ok(failures
            .first()
            .map_or(Verdict::Passed, |(tick, _)| Verdict::failed(*tick, reasons.join("\n"))))
    }
}
