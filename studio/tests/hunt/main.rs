//! Hunts in small levels with faults planted in them.

mod planted;
mod search;

use std::sync::Arc;

use backtick_sim::verify::Mode;
use backtick_sim::{Definitions, Simulation};
use backtick_studio::inspect::hunt::{self, Budget, Finding, Plan, Report};
use backtick_studio::project::{self, Sources};
use backtick_studio::query::Condition;
use backtick_studio::timeline::Progress;

const ROOM: &str = "
    ####################
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    #.P................#
    ####################";

/// A game of one level, in whose picture `P` is the start. The hero jumps three and a half tiles.
struct Game<'a> {
    picture: &'a str,
    game: &'a str,
    level: &'a str,
    files: &'a [(&'a str, &'a str)],
}

impl Game<'_> {
    const ROOM: Self = Self { picture: ROOM, game: "", level: "", files: &[] };

    fn compile(&self) -> Arc<Definitions> {
        let rows: Vec<&str> = self.picture.split_whitespace().collect();
        let (x, y) =
            rows.iter().enumerate().find_map(|(y, row)| Some((row.find('P')?, y))).unwrap();
        let (start, rows) = ([x * 16 + 8, y * 16 + 4], rows.join("\n").replace('P', "."));
        let level = format!("start = {start:?}\n{}\n[[layers]]\nrows = '''\n{rows}'''", self.level);
        let game = format!("hero = 'hero'\nfirst_level = 'test'\n{}", self.game);
        let mut sources = Sources::from_files([("game.toml", game.as_bytes())]);
        for (file, text) in
            [("levels/test.toml", &*level), ("heroes/hero.toml", "")].iter().chain(self.files)
        {
            sources.insert(*file, text.as_bytes());
        }
        project::compile_gameplay(&sources).unwrap_or_else(|invalid| panic!("{invalid}"))
    }

    fn hunt(&self, plan: &Plan) -> Report {
        hunt::hunt(&self.compile(), plan, &Progress::default(), &mut |_| true).unwrap()
    }
}

fn bugs(steps: u64) -> Plan {
    Plan::new(Budget::Steps(steps))
}

fn until(goal: &str, steps: u64) -> Plan {
    Plan { goal: Some(Condition::parse(goal).unwrap()), ..bugs(steps) }
}

#[track_caller]
fn only(report: &Report) -> &Finding {
    let messages: Vec<_> = report.findings.iter().map(|finding| &finding.message).collect();
    assert_eq!(messages.len(), 1, "{messages:?}");
    &report.findings[0]
}

/// Plays a finding's run from its start, checking its hashes, and gives its last tick.
fn replayed(finding: &Finding) -> Simulation {
    assert_eq!(finding.run.verify(Mode::None, &mut |_| true).unwrap().mismatch, None);
    let mut simulation = finding.run.start().unwrap();
    while simulation.tick() < finding.run.last_tick() {
        finding.run.advance(&mut simulation).unwrap();
    }
    assert_eq!(simulation.tick(), finding.tick);
    simulation
}

/// The length of a finding, and how often its input changes.
fn size(finding: &Finding) -> (u32, usize) {
    (finding.tick, finding.run.batches(finding.run.ticks()).count())
}
