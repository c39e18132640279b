//! What a file means to a project, judged by its path alone.

/// The folders of definitions. Each holds one `ID.toml` for each definition of its kind.
pub const KINDS: [&str; 11] = [
    "heroes",
    "enemies",
    "weapons",
    "projectiles",
    "pickups",
    "modifiers",
    "behaviours",
    "squads",
    "hazards",
    "platforms",
    "levels",
];

/// The file that makes a folder a project.
pub const GAME_FILE: &str = "game.toml";

const OTHER_FOLDERS: [&str; 6] = ["scripts", "presentation", "imports", "art", "sound", "music"];
const ASSET_EXTENSIONS: [&str; 4] = ["png", "json", "ogg", "wav"];

/// The part that a file plays in a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role<'a> {
    Game,
    Definition {
        kind: &'static str,
        id: &'a str,
    },
    Script,
    Presentation,
    Asset,
    /// What the names in imported maps stand for.
    Mapping,
    /// Meant as a source, but with a place or a name that is not read: worth telling the author.
    Misplaced {
        folder: &'static str,
    },
}

impl<'a> Role<'a> {
    /// The role of a `/`-separated path inside a project, or `None` for a file that is ignored.
    pub fn of(path: &'a str) -> Option<Self> {
        if path.split('/').any(is_editor_leftover) {
            return None;
        }
        let Some((written_folder, rest)) = path.split_once('/') else {
            return (path == GAME_FILE).then_some(Self::Game);
        };
        let folder = source_folder(written_folder)?;
        let (stem, extension) = rest.rsplit_once('.')?;
        let role = match (folder, extension.to_ascii_lowercase().as_str()) {
            ("art" | "sound" | "music", extension) => {
                return ASSET_EXTENSIONS.contains(&extension).then_some(Self::Asset);
            }
            // Notepad adds this ending, and Windows hides it.
            (_, "txt") if stem.ends_with(".toml") || stem.ends_with(".lua") => {
                Self::Misplaced { folder }
            }
            ("scripts", "lua") => Self::Script,
            ("presentation", "toml") => Self::Presentation,
            ("imports", "toml") if stem == "mapping" => Self::Mapping,
            (kind, "toml") if KINDS.contains(&kind) && stem.contains('/') => {
                Self::Misplaced { folder }
            }
            (kind, "toml") if KINDS.contains(&kind) => Self::Definition { kind, id: stem },
            _ => return None,
        };
        Some(if folder == written_folder { role } else { Self::Misplaced { folder } })
    }
}

/// The source folder that a top-level name stands for, in any letter case.
pub(super) fn source_folder(name: &str) -> Option<&'static str> {
    KINDS.into_iter().chain(OTHER_FOLDERS).find(|folder| folder.eq_ignore_ascii_case(name))
}

/// Hidden files, and the backups, locks and swap files of editors and merge tools.
pub(super) fn is_editor_leftover(name: &str) -> bool {
    const INFIXES: [&str; 8] = [
        ".bak.",
        ".orig.",
        ".tmp.",
        ".sync-conflict-",
        "_BACKUP_",
        "_BASE_",
        "_LOCAL_",
        "_REMOTE_",
    ];
    name.starts_with(['.', '#', '~'])
        || name.ends_with('~')
        || INFIXES.iter().any(|infix| name.contains(infix))
}

/// The file that holds a definition of one of the [`KINDS`].
pub fn definition_file(kind: &str, id: &str) -> String {
    format!("{kind}/{id}.toml")
}
