//! The computer's keyboard. Keys go by where they are and not by what they type, so every layout works.

use std::collections::HashSet;

use egui::{Context, Event, Key as Physical, KeyboardShortcut, Modifiers};

use super::{Panel, Question, Request};
use crate::machine::Key;

/// The stand-in that `native` gives the number pad's `*`.
const STAR: Physical = Physical::F35;

/// The letters A to E reach the keys of the registers that have those names.
const BINDINGS: [(Key, &[Physical]); 30] = [
    (Key::D0, &[Physical::Num0]),
    (Key::D1, &[Physical::Num1]),
    (Key::D2, &[Physical::Num2]),
    (Key::D3, &[Physical::Num3]),
    (Key::D4, &[Physical::Num4]),
    (Key::D5, &[Physical::Num5]),
    (Key::D6, &[Physical::Num6]),
    (Key::D7, &[Physical::Num7]),
    (Key::D8, &[Physical::Num8]),
    (Key::D9, &[Physical::Num9]),
    (Key::Add, &[Physical::Plus, Physical::Equals]),
    (Key::Subtract, &[Physical::Minus]),
    (Key::Multiply, &[STAR, Physical::M]),
    (Key::Divide, &[Physical::Slash]),
    (Key::Swap, &[Physical::X]),
    (Key::Point, &[Physical::Period, Physical::Comma, Physical::A]),
    (Key::Negate, &[Physical::N, Physical::B]),
    (Key::Exponent, &[Physical::V, Physical::C]),
    (Key::Clear, &[Physical::Backspace, Physical::Delete, Physical::D]),
    (Key::Enter, &[Physical::Enter, Physical::E]),
    (Key::RunStop, &[Physical::Space]),
    (Key::Goto, &[Physical::G]),
    (Key::Return, &[Physical::H, Physical::Home]),
    (Key::Call, &[Physical::P]),
    (Key::Store, &[Physical::S]),
    (Key::StepForward, &[Physical::ArrowRight]),
    (Key::Recall, &[Physical::R]),
    (Key::StepBack, &[Physical::ArrowLeft]),
    (Key::K, &[Physical::K]),
    (Key::F, &[Physical::F]),
];

/// A command of the window that has a key, and perhaps a place in a menu.
pub struct Shortcut {
    pub keys: KeyboardShortcut,
    /// The id of its name.
    pub id: &'static str,
    pub request: fn() -> Request,
}

const fn plain(key: Physical, id: &'static str, request: fn() -> Request) -> Shortcut {
    Shortcut { keys: KeyboardShortcut::new(Modifiers::NONE, key), id, request }
}

const fn command(key: Physical, id: &'static str, request: fn() -> Request) -> Shortcut {
    Shortcut { keys: KeyboardShortcut::new(Modifiers::COMMAND, key), id, request }
}

pub const TURBO: Shortcut = plain(Physical::T, "menu-turbo", || Request::ToggleTurbo);
pub const ANGLE: Shortcut = plain(Physical::U, "menu-angle", || Request::NextAngle);
pub const POWER: Shortcut = command(Physical::P, "menu-power", || Request::TogglePower);
pub const OPEN: Shortcut = command(Physical::O, "menu-open", || Request::Ask(Question::Open));
pub const SAVES: Shortcut = command(Physical::S, "menu-saves", || Request::Ask(Question::Saves));
pub const EXPORT: Shortcut = command(Physical::E, "menu-export", || Request::Ask(Question::Export));
pub const UNDO: Shortcut = command(Physical::Z, "menu-undo", || Request::Undo);
pub const COMPACT: Shortcut = command(Physical::M, "menu-compact", || Request::ToggleCompact);
pub const SETTINGS: Shortcut = command(Physical::Comma, "menu-settings", || Request::Ask(Question::Settings));
pub const QUIT: Shortcut = command(Physical::Q, "menu-quit", || Request::Quit);
/// In the order of [`Panel::ALL`].
pub const PANELS: [Shortcut; 7] = [
    command(Physical::Num1, "panel-game", || Request::Toggle(Panel::Game)),
    command(Physical::Num2, "panel-library", || Request::Toggle(Panel::Library)),
    command(Physical::Num3, "panel-registers", || Request::Toggle(Panel::Registers)),
    command(Physical::Num4, "panel-program", || Request::Toggle(Panel::Program)),
    command(Physical::Num5, "panel-debugger", || Request::Toggle(Panel::Debugger)),
    command(Physical::Num6, "panel-chips", || Request::Toggle(Panel::Chips)),
    plain(Physical::F1, "panel-help", || Request::Toggle(Panel::Help)),
];
/// The system turns these two into events of their own.
pub const COPY: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Physical::C);
pub const PASTE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Physical::V);

pub fn shortcuts() -> impl Iterator<Item = &'static Shortcut> {
    [&TURBO, &ANGLE, &POWER, &OPEN, &SAVES, &EXPORT, &UNDO, &COMPACT, &SETTINGS, &QUIT].into_iter().chain(&PANELS)
}

/// What is printed on the computer's keys that press `key`.
pub fn names(key: Key) -> impl Iterator<Item = &'static str> {
    let bound = BINDINGS.iter().filter(move |binding| binding.0 == key).flat_map(|binding| binding.1);
    bound.map(|&physical| match physical {
        STAR => "*",
        Physical::ArrowLeft => "←",
        Physical::ArrowRight => "→",
        other => other.symbol_or_name(),
    })
}

/// A key of the computer's keyboard going down or coming up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// Where it is, named as on a US keyboard.
    pub place: Physical,
    /// What it types in the user's layout.
    pub typed: Option<char>,
    pub pressed: bool,
    pub repeat: bool,
    pub shift: bool,
}

/// Who has the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Calculator,
    /// A control reached with Tab, which takes the keys that work it.
    Control,
    TextField,
    Dialog,
}

impl Focus {
    pub fn of(ctx: &Context) -> Self {
        match ctx.memory(|memory| memory.focused()) {
            Some(_) if ctx.text_edit_focused() => Self::TextField,
            Some(_) => Self::Control,
            None => Self::Calculator,
        }
    }
}

#[derive(Default)]
pub struct Keyboard {
    /// egui tells a repeat by what a key types, which changes if Shift is let go first, and then loses a key.
    down: HashSet<Physical>,
    holding: Vec<(Physical, Key)>,
}

impl Keyboard {
    /// Whether a finger is holding this key of the calculator down.
    pub fn holds(&self, key: Key) -> bool {
        self.holding.iter().any(|held| held.1 == key)
    }

    /// What `event` asks for. `next` is the event after it, which tells what a key typed.
    pub fn read(&mut self, event: &Event, next: Option<&Event>, focus: Focus) -> Option<Request> {
        let free = matches!(focus, Focus::Calculator | Focus::Control);
        match *event {
            Event::Copy if free => Some(Request::CopyX),
            Event::Paste(ref text) if free => Some(Request::Paste(text.clone())),
            Event::WindowFocused(false) => {
                *self = Self::default();
                None
            }
            Event::Key { key, physical_key, pressed, modifiers, .. } => {
                let place = physical_key.unwrap_or(key);
                if !pressed {
                    self.down.remove(&place);
                    self.holding.retain(|held| held.0 != place);
                    return None;
                }
                // macOS never reports the release of a key that was pressed with Command.
                if !(modifiers.mac_cmd || self.down.insert(place)) || focus == Focus::Dialog {
                    return None;
                }
                if modifiers.command || modifiers.ctrl || modifiers.alt || place == Physical::F1 {
                    // As in every program, these go by their letters where the layout has them.
                    let key = if place.name().starts_with(|c: char| c.is_ascii_digit()) { place } else { key };
                    return shortcut(key, modifiers).filter(|request| free || !matches!(request, Request::Undo));
                }
                let is_star = matches!(next, Some(Event::Text(text)) if text == "*");
                let request = self.plain_key(place, is_star, focus);
                request.or_else(|| shortcut(place, Modifiers::NONE).filter(|_| free))
            }
            _ => None,
        }
    }

    fn plain_key(&mut self, place: Physical, is_star: bool, focus: Focus) -> Option<Request> {
        use Physical::{ArrowLeft, ArrowRight, Enter, Home, Space};
        let works_a_control = matches!(place, Enter | Space | ArrowLeft | ArrowRight | Home);
        if focus == Focus::TextField || (focus == Focus::Control && works_a_control) {
            return None;
        }
        let meant = if is_star { STAR } else { place };
        let &(key, _) = BINDINGS.iter().find(|binding| binding.1.contains(&meant))?;
        self.holding.push((place, key));
        Some(Request::Tap(key))
    }
}

fn shortcut(key: Physical, modifiers: Modifiers) -> Option<Request> {
    let matching = |known: &&Shortcut| known.keys.logical_key == key && modifiers.matches_exact(known.keys.modifiers);
    shortcuts().find(matching).map(|known| (known.request)())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_a_binding_and_no_binding_has_two_uses() {
        assert_eq!(BINDINGS.map(|binding| binding.0), Key::ALL);
        let taps =
            BINDINGS.iter().flat_map(|binding| binding.1).map(|&key| KeyboardShortcut::new(Modifiers::NONE, key));
        let all: Vec<_> = taps.chain(shortcuts().map(|shortcut| shortcut.keys)).chain([COPY, PASTE]).collect();
        assert_eq!(all.iter().collect::<HashSet<_>>().len(), all.len());
    }
}
