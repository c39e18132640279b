//! `backtick import`: makes levels of a Tiled or LDtk map.

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::{Answer, Console, Failure};
use crate::project::import::{self, ImportedLevel};
use crate::project::text::counted;
use crate::project::{Project, definition_file};

const EXAMPLES: &str = "\
Examples:
  backtick import maps/cave.tmx --project my-game
  backtick import world.ldtk --project my-game
  backtick import \"Level 2.json\" --project my-game --name harbour

Run it again to bring in changes. Markers added in the studio are kept.";

/// Import a Tiled or LDtk map as a level, or import it again
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A .tmx, .tmj, .json or .ldtk file
    map: PathBuf,
    /// The project's folder [default: the current one]
    #[arg(long, value_name = "P")]
    project: Option<PathBuf>,
    /// The level's id; for a map with several levels, what their ids start with
    #[arg(long, value_name = "LEVEL")]
    name: Option<String>,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let Project { root: Some(root), sources } = Project::open(args.project.as_deref())? else {
        return Err(Failure::new(
            "there is no project here to import into\n\
             help: name one with --project, or make one with `backtick new FOLDER`",
        ));
    };
    let imported = import::import(&args.map, &root, &sources, args.name.as_deref())?;
    imported.write(&root)?;
    imported.warnings.iter().for_each(|warning| console.note(format_args!("warning: {warning}")));
    let lines: Vec<String> = imported.levels.iter().map(describe).collect();
    let levels: Vec<Value> = imported.levels.iter().map(to_json).collect();
    Ok(Answer::yes(lines.join("\n"), json!({ "levels": levels, "warnings": imported.warnings })))
}

fn describe(level: &ImportedLevel) -> String {
    let ImportedLevel { name, width, height, tile_size, layers, objects } = level;
    format!(
        "Imported {}: {width} × {height} tiles of {tile_size} px, {}, {}",
        definition_file("levels", name),
        counted(layers.len(), "layer"),
        counted(*objects, "object"),
    )
}

fn to_json(level: &ImportedLevel) -> Value {
    let layers = level.layers.iter().map(|(name, cells)| (name.clone(), json!(cells)));
    json!({
        "name": level.name,
        "width": level.width,
        "height": level.height,
        "tile_size": level.tile_size,
        "layers": layers.collect::<Map<_, _>>(),
        "objects": level.objects,
    })
}
