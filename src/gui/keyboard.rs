//! The computer's keyboard. A digit or a sign goes by what it types, and any other key by where it is.

use std::collections::HashSet;

use egui::{Context, Event, Key as Physical, KeyboardShortcut, Modifiers};

use super::{Panel, Question, Request};
use crate::machine::{Angle, Key, Mk52Control};
use crate::platform::environment::IN_BROWSER;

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
    (Key::Divide, &[Physical::Slash, Physical::Q]),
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

const fn with_command(key: Physical, id: &'static str, request: fn() -> Request) -> Shortcut {
    Shortcut { keys: KeyboardShortcut::new(Modifiers::COMMAND, key), id, request }
}

pub const TURBO: Shortcut = plain(Physical::T, "menu-turbo", || Request::ToggleTurbo);
pub const ANGLE: Shortcut = plain(Physical::U, "menu-angle", || Request::NextAngle);
/// In the order of [`Angle::ALL`].
pub const ANGLES: [Shortcut; 3] = [
    plain(Physical::F2, "face-rad", || Request::SetAngle(Angle::Radians)),
    plain(Physical::F3, "face-grad", || Request::SetAngle(Angle::Grads)),
    plain(Physical::F4, "face-deg", || Request::SetAngle(Angle::Degrees)),
];
/// The MK-52's `A↑` and `↑↓`.
const ADDRESS: Shortcut = plain(Physical::I, "key-addr", || Request::Operate(Mk52Control::Address));
const TRANSFER: Shortcut = plain(Physical::O, "key-xfer", || Request::Operate(Mk52Control::Transfer));
pub const KEYS: Shortcut = with_command(Physical::K, "menu-keys", || Request::Ask(Question::Keys));
pub const POWER: Shortcut = with_command(Physical::P, "menu-power", || Request::TogglePower);
pub const OPEN: Shortcut = with_command(Physical::O, "menu-open", || Request::Ask(Question::Open));
pub const SAVES: Shortcut = with_command(Physical::S, "menu-saves", || Request::Ask(Question::Saves));
pub const EXPORT: Shortcut = with_command(Physical::E, "menu-export", || Request::Ask(Question::Export));
pub const UNDO: Shortcut = with_command(Physical::Z, "menu-undo", || Request::Undo);
pub const REDO: Shortcut = with_command(Physical::Y, "menu-redo", || Request::Redo);
const REDO_WITH_SHIFT: Shortcut =
    Shortcut { keys: KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Physical::Z), ..REDO };
pub const COMPACT: Shortcut = with_command(Physical::M, "menu-compact", || Request::ToggleCompact);
pub const SETTINGS: Shortcut = with_command(Physical::Comma, "menu-settings", || Request::Ask(Question::Settings));
pub const QUIT: Shortcut = with_command(Physical::Q, "menu-quit", || Request::Quit);
/// In the order of [`Panel::ALL`].
pub const PANELS: [Shortcut; 9] = [
    with_command(Physical::Num1, "panel-game", || Request::Toggle(Panel::Game)),
    with_command(Physical::Num2, "panel-library", || Request::Toggle(Panel::Library)),
    with_command(Physical::Num3, "panel-registers", || Request::Toggle(Panel::Registers)),
    with_command(Physical::Num4, "panel-program", || Request::Toggle(Panel::Program)),
    with_command(Physical::Num5, "panel-debugger", || Request::Toggle(Panel::Debugger)),
    with_command(Physical::Num6, "panel-chips", || Request::Toggle(Panel::Chips)),
    with_command(Physical::Num7, "panel-tape", || Request::Toggle(Panel::Tape)),
    with_command(Physical::Num8, "panel-eeprom", || Request::Toggle(Panel::Eeprom)),
    plain(Physical::F1, "panel-help", || Request::Toggle(Panel::Help)),
];
/// The system turns these two into events of their own.
pub const COPY: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Physical::C);
pub const PASTE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Physical::V);

pub fn shortcuts() -> impl Iterator<Item = &'static Shortcut> {
    let commands = [&POWER, &KEYS, &OPEN, &SAVES, &EXPORT, &UNDO, &REDO, &COMPACT, &SETTINGS];
    let quit = (!IN_BROWSER).then_some(&QUIT);
    [&TURBO, &ANGLE].into_iter().chain(&ANGLES).chain([&ADDRESS, &TRANSFER]).chain(commands).chain(quit).chain(&PANELS)
}

pub const fn shortcut_of(control: Mk52Control) -> Option<&'static Shortcut> {
    match control {
        Mk52Control::Address => Some(&ADDRESS),
        Mk52Control::Transfer => Some(&TRANSFER),
        _ => None,
    }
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

    fn is_taken(self) -> bool {
        matches!(self, Self::TextField | Self::Dialog)
    }

    /// Whether this key is free for the game and the calculator.
    pub fn lets_through(self, place: Physical) -> bool {
        use Physical::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Enter, Home, Space};
        let works_a_control =
            matches!(place, Enter | Space | ArrowLeft | ArrowRight | ArrowUp | ArrowDown | Home | End);
        self == Self::Calculator || (self == Self::Control && !works_a_control)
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

    /// The key at this place turns out to press nothing, or something else.
    pub fn let_go(&mut self, place: Physical) {
        self.holding.retain(|held| held.0 != place);
    }

    /// What an event that is neither a key nor a key's text asks for.
    pub fn read_other(&mut self, event: &Event, focus: Focus) -> Option<Request> {
        match event {
            Event::Copy if !focus.is_taken() => Some(Request::CopyX),
            Event::Paste(text) if !focus.is_taken() => Some(Request::Paste(text.clone())),
            // A browser gives only the text of a key that egui has no name for, such as the number pad's `*`.
            Event::Text(text) if !focus.is_taken() => bound_key(sign_or_digit(text.parse().ok()?)?).map(Request::Tap),
            Event::WindowFocused(false) => {
                *self = Self::default();
                None
            }
            _ => None,
        }
    }

    /// Notes a key's event. `next` is the event after it, which tells what the key typed.
    pub fn stroke(&mut self, event: &Event, next: Option<&Event>) -> Option<Stroke> {
        let &Event::Key { key, physical_key, pressed, modifiers, .. } = event else { return None };
        let place = physical_key.unwrap_or(key);
        let mut stroke = Stroke { place, typed: None, pressed, repeat: false, shift: modifiers.shift };
        if !pressed {
            self.down.remove(&place);
            self.let_go(place);
            return Some(stroke);
        }
        // macOS never reports the release of a key that was pressed with Command.
        stroke.repeat = !modifiers.mac_cmd && !self.down.insert(place);
        if let Some(Event::Text(text)) = next {
            // After a dead key the text has its accent first.
            stroke.typed = text.chars().last();
        }
        Some(stroke)
    }

    /// What a key with no Ctrl or Alt asks for.
    pub fn plain_key(&mut self, stroke: &Stroke) -> Option<Request> {
        if !stroke.pressed || stroke.repeat {
            return None;
        }
        let meant = meaning(stroke)?;
        let Some(key) = bound_key(meant) else {
            return shortcut(meant, Modifiers::NONE);
        };
        self.holding.push((stroke.place, key));
        Some(Request::Tap(key))
    }
}

/// The key of a US keyboard that a stroke stands for.
fn meaning(stroke: &Stroke) -> Option<Physical> {
    use Physical::{Comma, Equals, Minus, Period, Plus, Slash};
    let is_sign_key = matches!(stroke.place, Plus | Equals | Minus | Slash | Period | Comma);
    match stroke.typed {
        Some(typed) if sign_or_digit(typed).is_some() => sign_or_digit(typed),
        // A Russian keyboard prints the point and the comma on the keys of ю and б too.
        Some('а'..='я' | 'А'..='Я') => Some(stroke.place),
        // Someone who types `ß` or `(` does not mean the minus or the 9 that a US keyboard has there.
        Some(_) if is_sign_key || (stroke.shift && is_digit_key(stroke.place)) => None,
        _ => Some(stroke.place),
    }
}

fn sign_or_digit(typed: char) -> Option<Physical> {
    match typed {
        '*' => Some(STAR),
        '0'..='9' | '+' | '=' | '-' | '/' | '.' | ',' => Physical::from_name(&typed.to_string()),
        _ => None,
    }
}

fn bound_key(meant: Physical) -> Option<Key> {
    BINDINGS.iter().find(|binding| binding.1.contains(&meant)).map(|binding| binding.0)
}

fn is_digit_key(place: Physical) -> bool {
    place.name().starts_with(|first: char| first.is_ascii_digit())
}

pub fn has_command_modifier(event: &Event) -> bool {
    matches!(event, Event::Key { modifiers, .. } if modifiers.command || modifiers.ctrl || modifiers.alt)
}

/// What a key with Ctrl or Alt, or a function key, asks for. These work in a text field too.
pub fn command(event: &Event, stroke: &Stroke, focus: Focus) -> Option<Request> {
    use Physical::{F1, F2, F3, F4};
    let &Event::Key { key, modifiers, .. } = event else { return None };
    let is_command = has_command_modifier(event) || matches!(stroke.place, F1 | F2 | F3 | F4);
    if !is_command || !stroke.pressed || stroke.repeat || focus == Focus::Dialog {
        return None;
    }
    // As in every program, these go by their letters where the layout has them.
    let request = shortcut(if is_digit_key(stroke.place) { stroke.place } else { key }, modifiers)?;
    let is_the_fields_own =
        focus == Focus::TextField && matches!(request, Request::Undo | Request::Redo | Request::Ask(Question::Keys));
    if is_the_fields_own { None } else { Some(request) }
}

fn shortcut(key: Physical, modifiers: Modifiers) -> Option<Request> {
    let matching = |known: &&Shortcut| known.keys.logical_key == key && modifiers.matches_exact(known.keys.modifiers);
    shortcuts().chain([&REDO_WITH_SHIFT]).find(matching).map(|known| (known.request)())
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
