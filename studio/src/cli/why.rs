//! `backtick why`: the last change of a value, and its causes.

use backtick_sim::Tick;
use serde_json::json;

use super::{Answer, Console, Failure, RunArgs, typed};
use crate::{inspect, query};

/// Explain the last change of a value up to a tick
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick why run.replay 'players[0].health' --tick 600
  backtick why run.replay 'enemies[17]' --tick 600")]
pub(super) struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// A place in the state, such as 'enemies[17].health'
    path: String,
    /// The tick to look back from, which counts too
    #[arg(long, value_name = "N")]
    tick: Tick,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let path = typed::path(&args.path)?;
    let tape = args.run.open()?;
    let explained = console
        .with_progress("searching", |progress| inspect::why(&tape, &path, args.tick, progress))?;
    let Some(why) = explained else {
        let json =
            json!({ "tick": null, "phase": null, "before": null, "after": null, "causes": [] });
        return Ok(Answer::new(
            false,
            format!("{path} does not change up to tick {}", args.tick),
            json,
        ));
    };
    let change = inspect::transition(&why.before, &why.after);
    let mut text = format!("tick {}: {path} {change} in {}", why.tick, why.phase.name());
    let mut causes = Vec::new();
    for cause in &why.causes {
        text += &format!("\n  ← tick {}: {}", cause.tick, cause.text);
        let entity = cause.entity.as_ref().map(ToString::to_string);
        causes.push(json!({ "tick": cause.tick, "text": cause.text, "entity": entity }));
    }
    let (before, after) = (query::json(&why.before), query::json(&why.after));
    let json = json!({ "tick": why.tick, "phase": why.phase.name(), "before": before, "after": after, "causes": causes });
    Ok(Answer::yes(text, json))
}
