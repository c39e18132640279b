//! Works the menus: turns presses into requests, and carries those out.

use eframe::egui::{Context, Key, ViewportCommand};

use super::menu::{Request, Screen};
use super::saves::Slot;
use super::session::Session;
use super::settings::Setting;
use super::{Game, Opened};
use crate::input::{Control, PadButton, Scheme, Switch};

const REPORT_KEY: Key = Key::F8;
const FULLSCREEN_KEY: Key = Key::F11;

/// What a press means in a menu.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Vertical(i8),
    Sideways(i8),
    Accept,
    Back,
}

impl Game {
    pub(super) fn press(&mut self, ctx: &Context, switch: Switch, is_repeat: bool) {
        if let Some((scheme, control)) = self.rebinding {
            if !is_repeat {
                self.rebind(scheme, control, switch);
            }
            return;
        }
        match (switch, self.step_for(switch)) {
            (_, Some(step @ (Step::Vertical(_) | Step::Sideways(_)))) => self.take_step(ctx, step),
            _ if is_repeat => {}
            (Switch::Key(REPORT_KEY), _) => self.request(ctx, Request::Report),
            (Switch::Key(FULLSCREEN_KEY), _) => self.adjust(ctx, Setting::Fullscreen, 0),
            (Switch::Key(Key::Escape) | Switch::Pad(PadButton::Start), _)
                if self.screens.is_empty() =>
            {
                self.open(Screen::Pause)
            }
            (_, Some(step)) if !self.screens.is_empty() => {
                self.controls.swallow(switch);
                self.take_step(ctx, step);
            }
            _ => {}
        }
    }

    /// The arrows, Enter and Escape always work, so that no rebinding can lock a player out.
    fn step_for(&self, switch: Switch) -> Option<Step> {
        let is = |control: Control| {
            self.settings.value.controls.switches(Scheme::Keyboard, control).contains(&switch)
        };
        Some(match switch {
            Switch::Key(Key::ArrowUp) | Switch::Pad(PadButton::DPadUp) => Step::Vertical(-1),
            Switch::Key(Key::ArrowDown) | Switch::Pad(PadButton::DPadDown) => Step::Vertical(1),
            Switch::Key(Key::ArrowLeft) | Switch::Pad(PadButton::DPadLeft) => Step::Sideways(-1),
            Switch::Key(Key::ArrowRight) | Switch::Pad(PadButton::DPadRight) => Step::Sideways(1),
            Switch::Key(Key::Enter) | Switch::Pad(PadButton::South | PadButton::Start) => {
                Step::Accept
            }
            Switch::Key(Key::Escape | Key::Backspace) | Switch::Pad(PadButton::East) => Step::Back,
            Switch::Mouse(_) | Switch::Pad(_) => return None,
            _ if is(Control::Up) => Step::Vertical(-1),
            _ if is(Control::Down) => Step::Vertical(1),
            _ if is(Control::Left) => Step::Sideways(-1),
            _ if is(Control::Right) => Step::Sideways(1),
            _ if is(Control::Jump) => Step::Accept,
            Switch::Key(_) => return None,
        })
    }

    fn take_step(&mut self, ctx: &Context, step: Step) {
        let Some(top) = self.screens.last() else { return };
        let menu = self.menu(&top.screen);
        let (count, chosen) =
            (menu.items.len(), menu.items.get(top.cursor).map(|item| item.request.clone()));
        let is_rooted = matches!(
            top.screen,
            Screen::Title | Screen::GameOver | Screen::Ending | Screen::ReplayOver
        );
        match (step, chosen, self.screens.last_mut()) {
            (Step::Vertical(by), _, Some(top)) if count <= 1 => {
                top.scroll = top.scroll.saturating_add_signed(by.into())
            }
            (Step::Vertical(by), _, Some(top)) => {
                let cursor = (top.cursor + count).wrapping_add_signed(by.into()) % count;
                self.point_at(cursor);
            }
            (Step::Sideways(by), Some(Request::Adjust(setting)), _) => {
                self.adjust(ctx, setting, by)
            }
            (Step::Accept, Some(request), _) => self.request(ctx, request),
            (Step::Back, ..) if !is_rooted => self.request(ctx, Request::Back),
            _ => {}
        }
    }

    pub(super) fn point_at(&mut self, item: usize) {
        if self
            .screens
            .last_mut()
            .is_some_and(|top| std::mem::replace(&mut top.cursor, item) != item)
        {
            self.audio.preview_cue(&self.assets, &self.assets.presentation().menus.sounds.r#move);
        }
    }

    pub(super) fn request(&mut self, ctx: &Context, request: Request) {
        let sounds = &self.assets.presentation().menus.sounds;
        self.audio.preview_cue(
            &self.assets,
            if request == Request::Back { &sounds.back } else { &sounds.accept },
        );
        match request {
            Request::Open(screen) => self.open(screen),
            Request::Back => drop(self.screens.pop()),
            Request::NewGame(slot) => {
                self.toast = Some((self.control_hint(), self.seconds));
                self.start(Session::new_game(&self.definitions, slot));
            }
            Request::Load(slot) => match &self.slots.all()[slot] {
                Slot::Empty => {}
                Slot::Unreadable { message, .. } => self.open(Screen::Message(message.clone())),
                Slot::Saved { save, progress } => {
                    self.start(Session::resume(&self.definitions, slot, save, progress))
                }
            },
            Request::Adjust(setting) => self.adjust(ctx, setting, 0),
            Request::Bind(scheme, control) => self.rebinding = Some((scheme, control)),
            Request::ResetControls(scheme) => {
                self.settings.value.controls.reset(scheme);
                self.keep_settings();
            }
            Request::Partner => {
                self.controls
                    .set_joined(1, !self.session.as_ref().is_some_and(Session::has_partner));
                self.screens.clear();
            }
            Request::UseContinue => {
                self.session.iter_mut().for_each(Session::use_continue);
                self.screens.clear();
            }
            Request::Report => self.report(),
            Request::ReplayAgain => self.play_replay(),
            Request::ToTitle => {
                self.screens = vec![Opened::new(Screen::Title)];
                self.end_session();
            }
            Request::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    fn adjust(&mut self, ctx: &Context, setting: Setting, direction: i8) {
        self.settings.value.adjust(setting, direction);
        if setting == Setting::Fullscreen {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.settings.value.fullscreen));
        }
        self.keep_settings();
        self.audio.preview_cue(&self.assets, &self.assets.presentation().menus.sounds.r#move);
    }

    /// Escape and Start give up, and the player's own keys can't be taken.
    fn rebind(&mut self, scheme: Scheme, control: Control, switch: Switch) {
        match switch {
            Switch::Key(Key::Escape) | Switch::Pad(PadButton::Start) => {}
            Switch::Key(REPORT_KEY | FULLSCREEN_KEY) => return,
            _ if matches!(switch, Switch::Pad(_)) != (scheme == Scheme::Gamepad) => return,
            _ => {
                self.settings.value.controls.bind(scheme, control, switch);
                self.keep_settings();
            }
        }
        self.rebinding = None;
        self.ignores_click = matches!(switch, Switch::Mouse(_));
    }

    fn keep_settings(&mut self) {
        self.apply_settings();
        if let Err(message) = self.settings.save() {
            self.notify(message);
        }
    }

    fn report(&mut self) {
        match self.session.as_ref().map(|session| session.report("bug", "reported by the player")) {
            Some(Ok(path)) => {
                self.notify(format!("{} {}", self.word("Bug report saved as"), path.display()))
            }
            Some(Err(message)) => self.notify(message),
            None => {}
        }
    }
}
