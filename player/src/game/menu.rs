//! What each screen says, and what its items ask for.

use eframe::egui::Key;

use super::Game;
use super::saves::Slot;
use super::settings::Setting;
use crate::input::{Control, PadButton, Scheme, Switch};
use crate::presentation::Page;

#[derive(Clone, PartialEq)]
pub(super) enum Screen {
    Title,
    Load,
    /// Every slot is taken, so a new game must replace one.
    Replace,
    Options,
    Controls(Scheme),
    Scores,
    Credits,
    Pause,
    GameOver,
    Ending,
    ReplayOver,
    Message(String),
}

#[derive(Clone, PartialEq)]
pub(super) enum Request {
    Open(Screen),
    Back,
    NewGame(usize),
    Load(usize),
    Adjust(Setting),
    Bind(Scheme, Control),
    ResetControls(Scheme),
    /// The second player joins, or leaves.
    Partner,
    UseContinue,
    Report,
    ReplayAgain,
    ToTitle,
    Quit,
}

pub(super) struct Item {
    pub label: String,
    pub value: Option<String>,
    pub request: Request,
}

pub(super) struct Menu<'a> {
    pub page: &'a Page,
    pub heading: String,
    /// Lines above the items.
    pub body: Vec<String>,
    pub items: Vec<Item>,
}

const SCHEMES: [(Scheme, &str); 3] = [
    (Scheme::Keyboard, "Keyboard"),
    (Scheme::SecondKeyboard, "Player 2 keys"),
    (Scheme::Gamepad, "Gamepad"),
];

impl Game {
    /// A label as the game's author would have it.
    pub(super) fn word(&self, label: &str) -> String {
        self.assets.presentation().menus.words.get(label).map_or(label, String::as_str).to_owned()
    }

    /// The author's settings for a screen.
    pub(super) fn page(&self, screen: &Screen) -> &Page {
        let menus = &self.assets.presentation().menus;
        match screen {
            Screen::Title => &menus.title,
            Screen::Options => &menus.options,
            Screen::Pause => &menus.pause,
            Screen::GameOver => &menus.game_over,
            Screen::Ending => &menus.ending,
            _ => &self.plain_page,
        }
    }

    pub(super) fn menu(&self, screen: &Screen) -> Menu<'_> {
        let menus = &self.assets.presentation().menus;
        let back = || vec![self.item("Back", Request::Back)];
        let (heading, body, items) = match screen {
            Screen::Title => (self.title(), Vec::new(), self.title_items()),
            Screen::Load => ("Load game".into(), Vec::new(), self.slot_items(Request::Load)),
            Screen::Replace => {
                ("Replace which game?".into(), Vec::new(), self.slot_items(Request::NewGame))
            }
            Screen::Options => ("Options".into(), Vec::new(), self.option_items()),
            Screen::Controls(scheme) => {
                let name =
                    SCHEMES.iter().find(|(other, _)| other == scheme).map_or("", |(_, name)| name);
                (name.into(), Vec::new(), self.control_items(*scheme))
            }
            Screen::Scores => ("High scores".into(), self.score_lines(), back()),
            Screen::Credits => ("Credits".into(), menus.credits.clone(), back()),
            Screen::Pause => ("Paused".into(), Vec::new(), self.pause_items()),
            Screen::GameOver => ("Game over".into(), self.final_score(), self.final_items(false)),
            Screen::Ending => ("The end".into(), self.final_score(), self.final_items(true)),
            Screen::ReplayOver => ("End of the replay".into(), Vec::new(), self.replay_items()),
            Screen::Message(text) => {
                ("Sorry".into(), vec![text.clone()], vec![self.item("OK", Request::Back)])
            }
        };
        let page = self.page(screen);
        let heading =
            if page.heading.is_empty() { self.word(&heading) } else { page.heading.clone() };
        Menu { page, heading, body, items }
    }

    fn item(&self, label: &str, request: Request) -> Item {
        Item { label: self.word(label), value: None, request }
    }

    fn title_items(&self) -> Vec<Item> {
        let open = |label: &str, screen: Screen| self.item(label, Request::Open(screen));
        let items = [
            self.slots.latest().map(|slot| self.item("Continue", Request::Load(slot))),
            Some(self.item(
                "New game",
                self.slots.free().map_or(Request::Open(Screen::Replace), Request::NewGame),
            )),
            self.slots
                .all()
                .iter()
                .any(|slot| !matches!(slot, Slot::Empty))
                .then(|| open("Load game", Screen::Load)),
            Some(open("Options", Screen::Options)),
            (!self.scores.value.scores.is_empty()).then(|| open("High scores", Screen::Scores)),
            self.credits_item(),
            Some(self.item("Quit", Request::Quit)),
        ];
        items.into_iter().flatten().collect()
    }

    fn credits_item(&self) -> Option<Item> {
        let has_credits = !self.assets.presentation().menus.credits.is_empty();
        has_credits.then(|| self.item("Credits", Request::Open(Screen::Credits)))
    }

    fn slot_items(&self, request: fn(usize) -> Request) -> Vec<Item> {
        let item = |(index, slot): (usize, &Slot)| {
            let value = match slot {
                Slot::Empty => self.word("Empty"),
                Slot::Unreadable { .. } => self.word("Unreadable"),
                Slot::Saved { progress, .. } => {
                    format!("{}  {}", progress.level_title(&self.definitions), progress.score)
                }
            };
            Item {
                label: format!("{} {}", self.word("Slot"), index + 1),
                value: Some(value),
                request: request(index),
            }
        };
        self.slots
            .all()
            .iter()
            .enumerate()
            .map(item)
            .chain([self.item("Back", Request::Back)])
            .collect()
    }

    fn option_items(&self) -> Vec<Item> {
        let settings = Setting::ALL.map(|(setting, label)| Item {
            value: Some(self.word(&self.settings.value.text(setting))),
            ..self.item(label, Request::Adjust(setting))
        });
        let schemes = SCHEMES.map(|(scheme, label)| Item {
            value: Some("...".to_owned()),
            ..self.item(label, Request::Open(Screen::Controls(scheme)))
        });
        settings.into_iter().chain(schemes).chain([self.item("Back", Request::Back)]).collect()
    }

    fn control_items(&self, scheme: Scheme) -> Vec<Item> {
        let controls = Control::ALL.map(|(control, label)| {
            let switches = self
                .settings
                .value
                .controls
                .switches(scheme, control)
                .iter()
                .map(ToString::to_string);
            let value = match switches.collect::<Vec<_>>().join(", ") {
                _ if self.rebinding == Some((scheme, control)) => self.word("Press it now"),
                none if none.is_empty() => "-".to_owned(),
                names => names,
            };
            Item { value: Some(value), ..self.item(label, Request::Bind(scheme, control)) }
        });
        controls
            .into_iter()
            .chain([
                self.item("Reset", Request::ResetControls(scheme)),
                self.item("Back", Request::Back),
            ])
            .collect()
    }

    /// The few controls that a newcomer needs, as they are bound now.
    pub(super) fn control_hint(&self) -> String {
        let (scheme, pause) = match self.controls.gamepads_in_use() {
            0 => (Scheme::Keyboard, Switch::Key(Key::Escape)),
            _ => (Scheme::Gamepad, Switch::Pad(PadButton::Start)),
        };
        let first =
            |control| self.settings.value.controls.switches(scheme, control).first().copied();
        let hints = [
            ("Jump", first(Control::Jump)),
            ("Fire", first(Control::Fire)),
            ("Pause", Some(pause)),
        ];
        let hint = |(label, switch): (&str, Option<Switch>)| {
            Some(format!("{}: {}", self.word(label), switch?))
        };
        Vec::from_iter(hints.into_iter().filter_map(hint)).join("  -  ")
    }

    fn pause_items(&self) -> Vec<Item> {
        let mut items = vec![
            self.item("Resume", Request::Back),
            self.item("Options", Request::Open(Screen::Options)),
        ];
        match &self.session {
            Some(session) if self.replay.is_none() => items.extend([
                self.item(
                    if session.has_partner() { "Player 2: leave" } else { "Player 2: join" },
                    Request::Partner,
                ),
                self.item("Report a bug", Request::Report),
                self.item("Save and quit", Request::ToTitle),
            ]),
            _ => items.extend(self.replay_items()),
        }
        items
    }

    fn replay_items(&self) -> Vec<Item> {
        vec![self.item("Play again", Request::ReplayAgain), self.item("Quit", Request::Quit)]
    }

    fn final_items(&self, is_won: bool) -> Vec<Item> {
        let continues =
            self.session.as_ref().map_or(0, |session| session.continues()) * u32::from(!is_won);
        let again = (continues > 0).then(|| Item {
            value: Some(continues.to_string()),
            ..self.item("Continue", Request::UseContinue)
        });
        let items = [
            again,
            self.credits_item().filter(|_| is_won),
            Some(self.item("Title screen", Request::ToTitle)),
        ];
        items.into_iter().flatten().collect()
    }

    fn final_score(&self) -> Vec<String> {
        let score = self.session.as_ref().map_or(0, |session| session.score().score);
        let best = self.scores.value.scores.first().map_or(0, |best| best.score).max(score);
        vec![format!("{} {score}", self.word("Score")), format!("{} {best}", self.word("Best"))]
    }

    fn score_lines(&self) -> Vec<String> {
        self.scores
            .value
            .scores
            .iter()
            .map(|entry| format!("{:07}  {}", entry.score, entry.level))
            .collect()
    }
}
