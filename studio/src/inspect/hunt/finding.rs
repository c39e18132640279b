//! What a hunt found, as a short run that ends at the tick in question.

use std::path::{Path, PathBuf};

use backtick_player::files::write_atomically;
use backtick_sim::format::Run;
use backtick_sim::verify::Mode;
use backtick_sim::{Tick, Vec2};

use super::lookout::Sign;
use super::search::Sighting;
use super::shrink::{Allowance, shrink};
use super::subject::Subject;
use super::{Plan, Report};
use crate::inspect;
use crate::project::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Goal,
    Panic,
    StepClone,
    ScriptFault,
    Invariant,
    OutOfLevel,
    InsideSolid,
    Limit,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Goal => "goal",
            Self::Panic => "panic",
            Self::StepClone => "step_clone",
            Self::ScriptFault => "script_fault",
            Self::Invariant => "invariant",
            Self::OutOfLevel => "out_of_level",
            Self::InsideSolid => "inside_solid",
            Self::Limit => "limit",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: Kind,
    /// The run's last.
    pub tick: Tick,
    pub message: String,
    pub position: Option<Vec2>,
    /// How many tries came upon it.
    pub seen: u64,
    /// The stretches of ticks in which the same is held.
    pub changes: usize,
    /// The ticks and changes that it had before it was shrunk.
    pub before: (Tick, usize),
    pub run: Run,
    expectation: Option<String>,
}

impl Finding {
    pub(super) fn new(
        start: &Subject,
        plan: &Plan,
        sighting: &Sighting,
        allowance: &Allowance,
    ) -> Self {
        let found = sighting.lineage.moves();
        let (moves, mut sign) = match shrink(start, &sighting.sign, &found, allowance) {
            Some(moves) => (moves, sighting.sign.clone()),
            None if sighting.sign.is_fatal => (found.clone(), sighting.sign.clone()),
            None => {
                let seen = &sighting.sign.message;
                let message = format!("seen from a saved state, and not from the start: {seen}");
                (found.clone(), Sign::divergence(message))
            }
        };
        let mut subject = start.clone();
        let mut run = Run::new(subject.simulation(), plan.seed);
        for held in moves.each_tick() {
            let signs = subject.step(held, Mode::None);
            let is_fatal = signs.iter().any(|it| it.is_fatal);
            let hashes = (!is_fatal).then(|| subject.simulation().hashes());
            // The words are those of the short run, with its own places and values.
            sign = signs.into_iter().find(|it| it.key == sign.key).unwrap_or(sign);
            if run.push(&subject.batch, hashes.as_ref()).is_err() || is_fatal {
                break;
            }
        }
        run.set_note("finding", &format!("{}: {}", sign.kind.name(), sign.message));
        Self {
            kind: sign.kind,
            tick: run.last_tick(),
            message: sign.message,
            position: sign.position,
            seen: sighting.count,
            changes: moves.stretches().len(),
            before: (found.ticks(), found.stretches().len()),
            run,
            expectation: sign.expectation.filter(|condition| !condition.contains(['\n', '\r'])),
        }
    }

    /// How often it was seen, and what shrinking made of it. Fewer changes may take more ticks.
    pub fn provenance(&self) -> String {
        let Self { seen, tick, changes, before: (found_ticks, found_changes), .. } = *self;
        let size = |changes, ticks: Tick| {
            format!(
                "{} of input in {}",
                counted(changes, "change"),
                counted(ticks as usize, "tick")
            )
        };
        let found = size(found_changes, found_ticks);
        if (tick, changes) == self.before {
            format!("seen {seen}×; found and kept with {found}")
        } else {
            format!("seen {seen}×; found with {found}, and kept with {}", size(changes, tick))
        }
    }

    /// The run as an `.inputs` file that says what it shows.
    fn inputs(&self) -> Result<String, inspect::Error> {
        let heading = format!("{} at tick {}: {}", self.kind.name(), self.tick, self.message);
        let comment: String = heading.lines().map(|line| format!("# {line}\n")).collect();
        let ending = match &self.expectation {
            Some(goal) if self.kind == Kind::Goal => format!("expect {goal}\n"),
            Some(rule) => format!(
                "# To keep this as a test, take the # off the next line.\n# expect {rule}\n"
            ),
            None => String::new(),
        };
        Ok(comment + &self.run.to_inputs()?.text + &ending)
    }
}

impl Report {
    /// Writes each finding into `folder` as a `.replay` and as `.inputs`, and gives the replays'
    /// paths. The names hold the level and the seed, so several hunts can share a folder.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>, inspect::Error> {
        std::fs::create_dir_all(folder).map_err(|cause| inspect::Error::in_file(folder, cause))?;
        let level = self.coverage.level.replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
        let write = |(index, finding): (usize, &Finding)| {
            let number =
                1 + self.findings[..index].iter().filter(|it| it.kind == finding.kind).count();
            let stem =
                format!("{level}-seed{}-{}-{number}", finding.run.seed(), finding.kind.name());
            let put = |extension: &str, bytes: &[u8]| {
                let path = folder.join(format!("{stem}.{extension}"));
                write_atomically(&path, bytes)
                    .map_err(|cause| inspect::Error::in_file(&path, cause))?;
                Ok::<_, inspect::Error>(path)
            };
            put("inputs", finding.inputs()?.as_bytes())?;
            put("replay", &finding.run.to_bytes())
        };
        self.findings.iter().enumerate().map(write).collect()
    }
}
