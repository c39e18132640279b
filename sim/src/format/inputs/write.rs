//! Writes a run as an `.inputs` file that gives the same states.

use std::mem::discriminant;

use super::header;
use super::read::DIRECTIONS;
use super::words::Words;
use crate::format::run::is_hold;
use crate::format::{Run, RunError, literal};
use crate::{Action, Batch, Button, Held, MAX_PLAYERS, Tick, Vec2, reflect};

/// The text of an `.inputs` file, and what the run has that it can't hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputsText {
    pub text: String,
    pub warnings: Vec<String>,
}

type Pads = [Held; MAX_PLAYERS as usize];

impl Run {
    /// The run's start and actions as text. It does not hold the definitions.
    pub fn to_inputs(&self) -> Result<InputsText, RunError> {
        let start = self.start()?;
        let mut config = self.config().clone();
        config.level = start.definitions().text(start.state().level.name).map(str::to_owned);
        let mut warnings = Vec::new();
        if self.starts_from_save() {
            warnings.push(format!(
                "the run starts from a save at tick {}, and these inputs from the start of its level",
                self.first_tick()
            ));
        }
        for (tick, _) in self.swaps() {
            warnings.push(format!(
                "the run's content changes at tick {tick}, and in these inputs does not"
            ));
        }
        let mut lines: Vec<_> =
            warnings.iter().map(|warning| format!("# Note: {warning}.")).collect();
        lines.extend(header::write(&config, self.seed()));
        lines.push(String::new());

        let mut pads: Pads = std::array::from_fn(|player| start.state().input.held(player as u8));
        let (mut stretches, mut tick) = (Stretches { lines, open: None }, self.first_tick());
        for (next, batch) in self.batches(self.ticks()) {
            stretches.add(next - 1 - tick, &pads, &Batch::EMPTY);
            let actions = batch.actions.iter().filter(|(player, _)| *player < MAX_PLAYERS);
            let actions: Vec<_> = actions.cloned().collect();
            let sets =
                actions.iter().take_while(|(_, it)| matches!(it, Action::Set { .. })).count();
            let (sets, rest) = actions.split_at(sets);
            let plain = is_plain(&pads, rest);
            for (player, action) in sets.iter().chain(if plain { &[] } else { rest }) {
                stretches.interrupt(self.action_line(*player, action));
            }
            for (player, number) in
                batch.sequences.iter().filter(|(player, _)| *player < MAX_PLAYERS)
            {
                stretches.interrupt(format!("action {player} sequence={number}"));
            }
            rest.iter().for_each(|(player, action)| pads[usize::from(*player)].apply(action));
            let comings = if plain { rest.iter().cloned().collect() } else { Batch::EMPTY };
            stretches.add(1, &pads, &comings);
            tick = next;
        }
        stretches.add(self.last_tick() - tick, &pads, &Batch::EMPTY);
        stretches.interrupt(String::new());
        Ok(InputsText { text: stretches.lines.join("\n"), warnings })
    }

    fn action_line(&self, player: u8, action: &Action) -> String {
        let words = match action {
            Action::Set { path, value } if player == 0 && fits_a_set_line(path) => {
                return format!("set {path} {}", literal::write(value));
            }
            Action::Join => "join".into(),
            Action::Leave => "leave".into(),
            Action::Move(axis) => pair("move", *axis),
            Action::Aim(axis) => pair("aim", *axis),
            Action::Button(button, true) => format!("press {button}"),
            Action::Button(button, false) => format!("release {button}"),
            Action::Slot(slot) => format!("slot={slot}"),
            other => literal::write(&reflect::to_value(other, self.definitions())),
        };
        format!("action {player} {words}")
    }
}

/// Whether a `set` line gives this path back. A host may have sent any text as one.
fn fits_a_set_line(path: &str) -> bool {
    !path.is_empty()
        && !path.contains(char::is_whitespace)
        && Words::new(0, &format!("{path} 0")).path() == path
}

/// Joins equal ticks into one line.
struct Stretches {
    lines: Vec<String>,
    /// The line that may still grow: its ticks, its words, and what they leave held.
    open: Option<(Tick, String, Pads)>,
}

impl Stretches {
    fn add(&mut self, count: Tick, pads: &Pads, comings: &Batch) {
        // `join` and `leave` happen once, at the start of their line.
        let is_once = comings.actions.iter().any(|(_, action)| !is_hold(action));
        match &mut self.open {
            _ if count == 0 => {}
            Some((ticks, _, held)) if held == pads && !is_once => *ticks += count,
            _ => {
                self.close();
                self.open = Some((count, words(pads, comings), *pads));
            }
        }
    }

    fn interrupt(&mut self, line: String) {
        self.close();
        self.lines.push(line);
    }

    fn close(&mut self) {
        self.lines.extend(self.open.take().map(|(ticks, words, _)| format!("{ticks}{words}")));
    }
}

/// Whether a line of held words gives these actions, or ones that do the same: each changes
/// something, nothing changes twice, and players join and leave in the order of the line.
fn is_plain(pads: &Pads, actions: &[(u8, Action)]) -> bool {
    let control = |action: &Action| match action {
        Action::Button(button, _) => (discriminant(action), Some(*button)),
        _ => (discriminant(action), None),
    };
    let place = |(player, action): &(u8, Action)| match action {
        Action::Join => (*player, 0),
        Action::Leave => (*player, 2),
        _ => (*player, 1),
    };
    let is_change = |(index, (player, action)): (usize, &(u8, Action))| {
        let mut held = pads[usize::from(*player)];
        held.apply(action);
        let is_first = !actions[..index]
            .iter()
            .any(|(who, it)| who == player && control(it) == control(action));
        is_first
            && (held != pads[usize::from(*player)]
                || matches!(action, Action::Join | Action::Leave))
    };
    actions.iter().enumerate().all(is_change)
        && (actions.iter().all(|(_, action)| is_hold(action)) || actions.is_sorted_by_key(place))
}

/// Every player's words, each with a space before it, and whoever joins or leaves in `batch`.
fn words(pads: &Pads, batch: &Batch) -> String {
    let mut parts = Vec::new();
    for (player, held) in (0..).zip(pads) {
        let does = |action: Action| batch.actions.contains(&(player, action));
        let mut words = Vec::from_iter(does(Action::Join).then(|| "join".to_owned()));
        words.extend((*held != Held::default()).then(|| held.to_string()));
        words.extend(does(Action::Leave).then(|| "leave".to_owned()));
        parts.push(words.iter().flat_map(|word| [" ", word]).collect::<String>());
    }
    parts.join(" |").trim_end_matches([' ', '|']).to_owned()
}

/// In the words of an `.inputs` line, such as `right jump`. With nothing held, it is empty.
impl std::fmt::Display for Held {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut words = Vec::new();
        let along = |axis: &Vec2| [(axis.x, self.movement.x), (axis.y, self.movement.y)];
        let pressed = DIRECTIONS
            .iter()
            .filter(|(_, axis)| along(axis).iter().any(|(a, b)| a == b && a.sign() != 0));
        if pressed.clone().fold(Vec2::ZERO, |sum, (_, axis)| sum + *axis) == self.movement {
            words.extend(pressed.map(|(word, _)| (*word).to_owned()));
        } else {
            words.push(pair("move", self.movement));
        }
        words.extend(Button::ALL.iter().filter(|it| self.buttons.get(**it)).map(Button::to_string));
        words.extend((self.aim != Vec2::ZERO).then(|| pair("aim", self.aim)));
        words.extend((self.slot != 0).then(|| format!("slot={}", self.slot)));
        f.write_str(&words.join(" "))
    }
}

fn pair(word: &str, axis: Vec2) -> String {
    format!("{word}={},{}", axis.x, axis.y)
}
