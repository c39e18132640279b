//! A project's text files, parsed: gathered into the trees that are compiled, and asked afterwards
//! which file and line a problem in those trees came from.

use std::collections::BTreeMap;
use std::sync::Arc;

use backtick_sim::{Value, schema};

use super::problem::Problem;
use super::role::{GAME_FILE, KINDS, Role};
use super::sources::{Sources, same_bytes};
use super::toml::{Parsed, strip_segment};
use super::{import, text};

/// How many levels of tables in the presentation files are merged: `[sprites]`, but not a sprite.
const MERGED_DEPTH: usize = 2;

enum Contents {
    Toml(Box<Parsed>),
    Lua(String),
    Broken(Problem),
}

struct Document {
    bytes: Arc<[u8]>,
    contents: Contents,
}

/// Clones share what is parsed.
#[derive(Clone, Default)]
pub(super) struct Documents(BTreeMap<String, Arc<Document>>);

impl Documents {
    /// Parses the files that are not the same as last time.
    pub fn update(&mut self, sources: &Sources) {
        let mut old = std::mem::take(&mut self.0);
        for path in sources.paths() {
            let (Some(role), Some(bytes)) = (Role::of(path), sources.shared(path)) else {
                continue;
            };
            if !matches!(role, Role::Asset | Role::Misplaced { .. }) {
                let kept = old.remove(path).filter(|document| same_bytes(&document.bytes, bytes));
                let parse =
                    || Document { bytes: bytes.clone(), contents: parse(path, role, bytes) };
                self.0.insert(path.to_owned(), kept.unwrap_or_else(|| Arc::new(parse())));
            }
        }
    }

    fn iter(&self) -> impl Iterator<Item = (&str, Role<'_>, &Contents)> {
        let documents = self.0.iter();
        documents.filter_map(|(path, file)| Some((path.as_str(), Role::of(path)?, &file.contents)))
    }

    /// The files of some roles that could not be parsed.
    pub fn broken(&self, wanted: impl Fn(Role<'_>) -> bool) -> Vec<Problem> {
        let problems = self.iter().filter_map(|(_, role, contents)| match contents {
            Contents::Broken(problem) if wanted(role) => Some(problem.clone()),
            _ => None,
        });
        problems.collect()
    }

    pub fn scripts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.iter().filter_map(|(path, _, contents)| match contents {
            Contents::Lua(source) => Some((path, source.as_str())),
            _ => None,
        })
    }

    /// The conditions in `game.toml`, with their places in its list.
    pub fn invariants(&self) -> impl Iterator<Item = (usize, &str)> {
        let lists = self.parsed(Role::Game).filter_map(|(_, game)| game.value.get("invariants"));
        let conditions = lists.flat_map(Value::items).enumerate();
        conditions.filter_map(|(at, condition)| Some((at, condition.as_str()?)))
    }

    /// The TOML files of one role that could be parsed.
    pub fn parsed(&self, wanted: Role<'static>) -> impl Iterator<Item = (&str, &Parsed)> {
        self.iter().filter_map(move |(path, role, contents)| match contents {
            Contents::Toml(parsed) if role == wanted => Some((path, &**parsed)),
            _ => None,
        })
    }

    /// What the simulation compiles. A broken file stands in it as an empty one, so that references
    /// to it raise no further problems.
    pub fn gameplay(&self) -> Value {
        let mut groups: BTreeMap<&str, Vec<(String, Value)>> = BTreeMap::new();
        let mut root = Vec::new();
        for (path, role, contents) in self.iter() {
            let value = || match (contents, role) {
                (Contents::Toml(parsed), _) => parsed.value.clone(),
                (Contents::Lua(source), _) => Value::Text(source.clone()),
                (Contents::Broken(_), Role::Script) => Value::Text(String::new()),
                (Contents::Broken(_), _) => Value::Table(Vec::new()),
            };
            match role {
                Role::Game => root.push(("game".to_owned(), value())),
                Role::Definition { kind, id } => {
                    groups.entry(kind).or_default().push((id.to_owned(), value()));
                }
                Role::Script => groups.entry("scripts").or_default().push((path.into(), value())),
                _ => {}
            }
        }
        root.extend(groups.into_iter().map(|(kind, members)| (kind.into(), Value::Table(members))));
        Value::Table(root)
    }

    /// What the maps of imported levels have and the levels lack, and faults in the mapping.
    pub fn import_notes(&self) -> Vec<Problem> {
        let mut problems = self.broken(|role| role == Role::Mapping);
        for (file, _, contents) in self.iter() {
            let Contents::Toml(parsed) = contents else { continue };
            for (path, warning) in import::recorded_warnings(&parsed.value) {
                let problem = Problem::warning(file, warning).at(parsed.locate(&path).position);
                problems.push(Problem { path, ..problem });
            }
        }
        for (file, parsed) in self.parsed(Role::Mapping) {
            let entries = parsed.value.entries().iter();
            problems.extend(entries.filter(|(_, to)| to.as_str().is_none()).map(|(name, _)| {
                Problem::error(file, import::mapping::FORM).at(parsed.locate(name).position)
            }));
        }
        problems
    }

    /// The presentation files as one table.
    pub fn presentation(&self, problems: &mut Vec<Problem>) -> Value {
        let mut merged = Vec::new();
        for (file, parsed) in self.parsed(Role::Presentation) {
            let mut repeated = Vec::new();
            merge(&mut merged, &parsed.value, &mut Vec::new(), &mut repeated);
            for path in repeated {
                let first = self.holder(&path).map_or(file, |(first, _)| first);
                let problem = Problem::error(file, format!("{path} is already defined in {first}"))
                    .at(parsed.locate_key(&path).position)
                    .with_help("rename or remove one of the two");
                problems.push(Problem { path, ..problem });
            }
        }
        Value::Table(merged)
    }

    /// The first of the presentation files that hold the most of `path`.
    fn holder(&self, path: &str) -> Option<(&str, &Parsed)> {
        let files = self.parsed(Role::Presentation);
        files.min_by_key(|(_, parsed)| path.len() - parsed.locate(path).matched)
    }

    pub fn place_in_presentation(&self, problem: schema::Problem) -> Problem {
        let (holder, path) = (self.holder(&problem.path), problem.path.clone());
        placed(holder.map_or(GAME_FILE, |(file, _)| file), holder.map(|(_, p)| p), &path, problem)
    }

    /// `None` for a problem that only follows from its file being broken.
    pub fn place_in_gameplay(&self, problem: schema::Problem) -> Option<Problem> {
        let whole = problem.path.clone();
        let holders = self.iter().filter_map(|(file, role, contents)| {
            let within = |kind, id| strip_segment(strip_segment(&whole, kind)?.get(1..)?, id);
            let rest = match role {
                Role::Game => strip_segment(&whole, "game"),
                Role::Definition { kind, id } => within(kind, id),
                Role::Script => within("scripts", file),
                _ => None,
            };
            Some((file, contents, rest?))
        });
        match holders.min_by_key(|(_, _, rest)| rest.len()) {
            Some((_, Contents::Broken(_), _)) => None,
            Some((file, Contents::Toml(parsed), rest)) => {
                Some(placed(file, Some(parsed), rest.strip_prefix('.').unwrap_or(rest), problem))
            }
            Some((file, Contents::Lua(_), _)) => Some(placed(file, None, "", problem)),
            None if KINDS.contains(&whole.as_str()) => Some(placed(GAME_FILE, None, "", problem)),
            None => Some(placed(GAME_FILE, None, &whole, problem)),
        }
    }
}

fn parse(path: &str, role: Role<'_>, bytes: &[u8]) -> Contents {
    let broken = |message, position| Contents::Broken(Problem::error(path, message).at(position));
    match text::decode(bytes) {
        Err(error) => broken(error.to_string(), (error.line, 1)),
        Ok(text) if role == Role::Script => Contents::Lua(text),
        Ok(text) => match Parsed::new(text) {
            Ok(parsed) => Contents::Toml(Box::new(parsed)),
            Err(error) => broken(error.message, (error.line, error.column)),
        },
    }
}

fn placed(file: &str, parsed: Option<&Parsed>, path: &str, problem: schema::Problem) -> Problem {
    let schema::Problem { severity, message, help, .. } = problem;
    let about_key = message.starts_with("unknown key");
    let locate = if about_key { Parsed::locate_key } else { Parsed::locate };
    let (line, column) = parsed.map_or((1, 1), |parsed| locate(parsed, path).position);
    Problem { severity, file: file.to_owned(), line, column, path: path.to_owned(), message, help }
}

/// Adds the entries of `from`, and lists the paths of those that are there already.
fn merge<'a>(
    into: &mut Vec<(String, Value)>,
    from: &'a Value,
    above: &mut Vec<&'a str>,
    repeated: &mut Vec<String>,
) {
    let Value::Table(entries) = from else { return };
    for (key, value) in entries {
        above.push(key);
        match (into.iter_mut().find(|(other, _)| other == key), value) {
            (None, _) => into.push((key.clone(), value.clone())),
            (Some((_, Value::Table(inner))), Value::Table(_)) if above.len() < MERGED_DEPTH => {
                merge(inner, value, above, repeated);
            }
            (Some(_), _) => repeated.push(above.join(".")),
        }
        above.pop();
    }
}
