//! Reads an `.inputs` file.

use std::collections::{BTreeMap, BTreeSet};

use super::words::Words;
use super::{Assignment, Expectation, Inputs, InputsError, header};
use crate::format::MAX_TICKS;
use crate::{Action, Batch, Button, Fx, Held, MAX_PLAYERS, Value, Vec2, reflect};

/// The most actions in one file. Each takes a few bytes of text, and dozens of memory.
const MAX_ACTIONS: usize = 4_000_000;

pub(super) const DIRECTIONS: [(&str, Vec2); 4] = [
    ("left", Vec2::from_ints(-1, 0)),
    ("right", Vec2::from_ints(1, 0)),
    ("up", Vec2::from_ints(0, -1)),
    ("down", Vec2::from_ints(0, 1)),
];
const OTHER_WORDS: [&str; 5] = ["join", "leave", "move", "aim", "slot"];

impl Inputs {
    /// Reads the text of an `.inputs` file.
    pub fn parse(text: &str) -> Result<Self, InputsError> {
        let mut reader = Reader::default();
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (number, line) in (1..).zip(lines) {
            let mut words = Words::new(number, line);
            reader.line(&mut words)?;
            if reader.actions + reader.next.actions.len() > MAX_ACTIONS {
                return Err(
                    words.error(format!("a file is limited to {MAX_ACTIONS} changes of input"))
                );
            }
        }
        Ok(reader.finish())
    }
}

#[derive(Default)]
struct Reader {
    inputs: Inputs,
    held: BTreeMap<u8, Held>,
    /// The actions that wait for the next tick, and the place of the first.
    next: Batch,
    waiting_since: Option<InputsError>,
    actions: usize,
    /// The line that gave each setting.
    settings: BTreeMap<&'static str, u32>,
    joined: BTreeSet<u8>,
    /// Where each player first held something without having joined.
    unjoined: BTreeMap<u8, InputsError>,
}

/// One player's part of a line of ticks.
#[derive(Default)]
struct Part {
    held: Held,
    joins: bool,
    leaves: bool,
}

impl Reader {
    fn line(&mut self, words: &mut Words<'_>) -> Result<(), InputsError> {
        let whole_line = *words;
        let Some(word) = words.next() else { return Ok(()) };
        if word.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) {
            *words = whole_line;
            return self.stretch(words);
        }
        let key = word.to_lowercase();
        match (key.as_str(), header::KEYS.into_iter().find(|known| *known == key)) {
            ("set", _) => self.set(words),
            ("expect", _) => self.expect(words),
            ("action", _) => self.action(words),
            (_, Some(key)) => {
                match self.settings.insert(key, words.number).filter(|_| key != "weapon") {
                    Some(line) => {
                        Err(words.error(format!("line {line} has given the {key} already")))
                    }
                    None => header::read(key, words, &mut self.inputs),
                }
            }
            _ if held_words().contains(&key.as_str()) => Err(InputsError {
                help: Some(format!("as in \"30 {key}\"")),
                ..words.error("the line must start with a number of ticks")
            }),
            _ => {
                let help =
                    "a line starts with a number of ticks, or level, seed, start, set or expect";
                Err(words.unknown(
                    word,
                    &[&header::KEYS[..], &["set", "expect", "action"]].concat(),
                    help.into(),
                ))
            }
        }
    }

    fn stretch(&mut self, words: &mut Words<'_>) -> Result<(), InputsError> {
        let count = words.whole("a number of ticks", 0..=MAX_TICKS)?;
        if count > MAX_TICKS - self.inputs.ticks {
            return Err(words.error(format!("a run is limited to {MAX_TICKS} ticks")));
        }
        let parts = parts(words)?;
        if count == 0 {
            return Ok(());
        }
        let nothing = Part::default();
        let known = self.held.last_key_value().map_or(0, |(player, _)| player + 1);
        for player in 0..known.max(parts.len() as u8) {
            let part = parts.get(usize::from(player)).unwrap_or(&nothing);
            if part.joins {
                self.next.push(player, Action::Join);
                self.joined.insert(player);
            }
            let before = self.held.insert(player, part.held).unwrap_or_default();
            before.actions_to(&part.held, player, &mut self.next);
            if part.leaves {
                self.next.push(player, Action::Leave);
            }
            if part.held != nothing.held && !self.joined.contains(&player) {
                let warning =
                    || words.error(format!("player {player} has not joined, so this does nothing"));
                self.unjoined.entry(player).or_insert_with(warning);
            }
        }
        if !self.next.is_empty() {
            self.actions += self.next.actions.len();
            self.inputs.batches.push((self.inputs.ticks + 1, std::mem::take(&mut self.next)));
        }
        self.waiting_since = None;
        self.inputs.ticks += count;
        Ok(())
    }

    fn set(&mut self, words: &mut Words<'_>) -> Result<(), InputsError> {
        self.wait(words);
        let (path, column) = (words.path().to_owned(), words.column());
        if path.is_empty() || words.is_finished() {
            let help = Some("as in \"set players[0].health 1\"".into());
            return Err(InputsError { help, ..words.error("set needs a path and a value") });
        }
        let value = words.value()?;
        self.next.push(0, Action::Set { path: path.clone(), value: value.clone() });
        let (tick, line) = (self.inputs.ticks + 1, words.number);
        self.inputs.assignments.push(Assignment { tick, line, column, path, value });
        Ok(())
    }

    fn expect(&mut self, words: &mut Words<'_>) -> Result<(), InputsError> {
        let condition = words.verbatim().to_owned();
        if condition.is_empty() {
            let help = Some("as in \"expect players[0].health > 0\"".into());
            return Err(InputsError { help, ..words.error("expect needs a condition") });
        }
        let (tick, line, column) = (self.inputs.ticks, words.number, words.column());
        self.inputs.expectations.push(Expectation { tick, line, column, condition });
        Ok(())
    }

    /// One exact action of the next tick, for what a line of held words can't say.
    fn action(&mut self, words: &mut Words<'_>) -> Result<(), InputsError> {
        self.wait(words);
        let player = words.whole("a player", 0..=MAX_PLAYERS - 1)?;
        let whole_rest = *words;
        let word = words.next().unwrap_or_default().to_lowercase();
        let action = match word.as_str() {
            "join" => Action::Join,
            "leave" => Action::Leave,
            "move" => Action::Move(words.pair("move=1,0")?),
            "aim" => Action::Aim(words.pair("aim=1,-1")?),
            "slot" => Action::Slot(words.whole("a slot", 0..=u8::MAX)?),
            "press" | "release" => {
                let button = words.next().and_then(|name| Button::from_name(&name.to_lowercase()));
                Action::Button(
                    button.ok_or_else(|| words.error("expected a button"))?,
                    word == "press",
                )
            }
            "sequence" => {
                self.next.sequences.push((player, words.whole("a sequence number", 0..=u32::MAX)?));
                return words.finish();
            }
            _ if word.starts_with('{') => {
                *words = whole_rest;
                let mut table = words.value()?;
                if let Value::Table(entries) = &mut table {
                    entries.iter_mut().for_each(|(word, _)| word.make_ascii_lowercase());
                }
                reflect::from_value(&table).map_err(|error| words.error(error.to_string()))?
            }
            _ => {
                let known = [&OTHER_WORDS[..], &["press", "release", "sequence"]].concat();
                return Err(words.unknown(
                    &word,
                    &known,
                    format!("the actions are {}", known.join(", ")),
                ));
            }
        };
        self.joined.extend((action == Action::Join).then_some(player));
        self.held.entry(player).or_default().apply(&action);
        self.next.push(player, action);
        words.finish()
    }

    fn wait(&mut self, words: &Words<'_>) {
        self.waiting_since.get_or_insert_with(|| InputsError {
            help: Some(
                "it is applied by the next tick, so add a line such as \"1\" below it".into(),
            ),
            ..words.error("no tick follows this line, so it does nothing")
        });
    }

    fn finish(mut self) -> Inputs {
        let help = Some("add \"join\" to that player's first line".to_owned());
        let unjoined = self.unjoined.split_off(&self.inputs.config.players).into_values();
        let unjoined =
            unjoined.map(|warning| InputsError { column: 1, help: help.clone(), ..warning });
        let is_blank = self.inputs == Inputs::default() && self.waiting_since.is_none();
        let blank = is_blank.then(|| InputsError {
            help: Some("a line such as \"30 right\" holds a key for 30 ticks".into()),
            ..Words::new(1, "").error("the file has no ticks, so nothing is played")
        });
        let warnings = unjoined.chain(self.waiting_since).chain(blank).collect();
        Inputs { warnings, ..self.inputs }
    }
}

fn held_words() -> Vec<&'static str> {
    let buttons = Button::ALL.iter().map(|button| button.name());
    DIRECTIONS.map(|(word, _)| word).into_iter().chain(buttons).chain(OTHER_WORDS).collect()
}

/// What each player holds on a line of ticks.
fn parts(words: &mut Words<'_>) -> Result<Vec<Part>, InputsError> {
    let (mut parts, mut part) = (Vec::new(), Part::default());
    let mut directions = [false; DIRECTIONS.len()];
    while let Some(word) = words.next() {
        let key = word.to_ascii_lowercase();
        let direction = DIRECTIONS.iter().position(|(known, _)| *known == key);
        match (key.as_str(), direction, Button::from_name(&key)) {
            ("|", ..) if parts.len() + 1 == usize::from(MAX_PLAYERS) => {
                return Err(words.error(format!("there can be {MAX_PLAYERS} players at most")));
            }
            ("|", ..) => {
                parts.push(std::mem::take(&mut part));
                directions = Default::default();
            }
            ("join", ..) => part.joins = true,
            ("leave", ..) => part.leaves = true,
            ("move", ..) => part.held.movement += words.pair("move=0.5,0")?,
            ("aim", ..) => part.held.aim = words.pair("aim=1,-1")?,
            ("slot", ..) => part.held.slot = words.whole("a slot", 0..=u8::MAX)?,
            (_, Some(index), _) => {
                let is_new = !std::mem::replace(&mut directions[index], true);
                part.held.movement += DIRECTIONS[index].1 * Fx::from_int(is_new.into());
            }
            (_, _, Some(button)) => part.held.buttons.set(button, true),
            _ => {
                let help = format!("the words are {}", held_words().join(", "));
                return Err(words.unknown(word, &held_words(), help));
            }
        }
    }
    parts.push(part);
    Ok(parts)
}
