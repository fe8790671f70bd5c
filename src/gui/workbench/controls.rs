//! The debugger's commands, which buttons, menus and shortcuts share.

use egui::{Context, Key, Modifiers};

use crate::debugger::{Breakpoints, Goal, Line, Trigger};
use crate::gui::{Panel, Request, WindowContext};
use crate::host::Session;
use crate::machine::{Cycles, Place};

/// How much of a step is done at once, whatever the pace: any one instruction, or a short subroutine.
const AT_ONCE: Cycles = Cycles(6_000);

/// For the shortcut sheet: the keys, and the message that says what they do.
pub const SHORTCUTS: &[(&str, &str)] = &[
    ("F5", "debug-run-tip"),
    ("F6", "debug-pause-tip"),
    ("F11", "debug-into-tip"),
    ("F10", "debug-over-tip"),
    ("Shift+F11", "debug-out-tip"),
    ("Shift+F10", "debug-back-tip"),
    ("F9", "debug-toggle-tip"),
    ("Ctrl+Enter", "editor-load-tip"),
    ("Ctrl+Shift+Enter", "editor-load-in-place"),
    ("Ctrl+F", "editor-find"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Go(Goal),
    Pause,
    Back,
    BackByLine,
    Seek(u64),
}

impl Command {
    /// The same command for a program that is stepped by its source lines.
    pub fn by_line_if(self, by_line: bool) -> Self {
        match self {
            Self::Go(Goal::Into) if by_line => Self::Go(Goal::LineInto),
            Self::Go(Goal::Over) if by_line => Self::Go(Goal::LineOver),
            Self::Go(Goal::Out) if by_line => Self::Go(Goal::LineOut),
            Self::Back if by_line => Self::BackByLine,
            other => other,
        }
    }

    pub fn is_possible(self, session: &Session) -> bool {
        let (debugger, calculator) = (session.debugger(), session.calculator());
        let allowed = session.is_on() && !session.masks().hides_workings();
        allowed
            && match self {
                Self::Go(_) => debugger.can_go(calculator) && !session.is_working(),
                Self::Pause => session.is_working(),
                Self::Back | Self::BackByLine => debugger.position() > *debugger.timeline().start(),
                Self::Seek(position) => position != debugger.position() && debugger.timeline().contains(&position),
            }
    }

    pub fn send(self, window: &mut WindowContext) {
        window.change(move |session| self.obey(session));
    }

    fn obey(self, session: &mut Session) {
        if !self.is_possible(session) {
            return;
        }
        let (debugger, model) = (session.debugger(), session.calculator().model());
        match self {
            Self::Go(goal) => session.go(goal),
            Self::Pause => session.debug(|debugger, _| debugger.pause()),
            Self::Back => session.seek(debugger.position() - 1),
            Self::BackByLine => session.seek(debugger.start_of_last_line(model)),
            Self::Seek(position) => session.seek(position),
        }
        if matches!(self, Self::Go(goal) if !matches!(goal, Goal::End | Goal::Step(_))) {
            session.run(AT_ONCE);
        }
    }
}

/// The step that runs next, or is running, unless a game keeps that secret.
pub fn current_place(session: &Session) -> Option<Place> {
    (session.is_on() && !session.masks().hides_workings()).then(|| session.next_place())
}

pub fn change_breakpoints(window: &mut WindowContext, change: impl FnOnce(&mut Breakpoints) + 'static) {
    window.change(|session| session.debug(|debugger, _| change(debugger.breakpoints_mut())));
}

/// Whether there is a breakpoint on a step that `is_here`, and if so whether it always fires.
pub fn breakpoint_where(session: &Session, is_here: impl Fn(Place) -> bool) -> Option<bool> {
    let list = session.debugger().breakpoints().list().iter();
    let here = list.filter(|known| known.trigger.places().iter().any(|&place| is_here(place)));
    here.map(|known| known.enabled && known.trigger.guard().is_none()).max()
}

pub fn toggle_breakpoint(window: &mut WindowContext, place: Place) {
    let is_set = breakpoint_where(window.session, |known| known == place).is_some();
    change_breakpoints(window, move |breakpoints| {
        if is_set {
            breakpoints.remove(|trigger| trigger.places().contains(&place));
        } else {
            breakpoints.add(Trigger::Step(place, None));
        }
    });
}

pub fn toggle_line_breakpoint(window: &mut WindowContext, line: Line) {
    let source = window.session.debugger().source().clone();
    let is_set = breakpoint_where(window.session, |place| source.line_at(place) == Some(line)).is_some();
    change_breakpoints(window, move |breakpoints| {
        if is_set {
            breakpoints.remove(|trigger| trigger.places().iter().any(|&place| source.line_at(place) == Some(line)));
        } else if let Some(trigger) = Trigger::at_line(line, &source, None) {
            breakpoints.add(trigger);
        }
    });
}

pub fn obey_shortcuts(ctx: &Context, window: &mut WindowContext, by_line: bool) {
    let pressed = |modifiers, key| ctx.input_mut(|input| input.consume_key(modifiers, key));
    // A shortcut without Shift would match with it too, so those with it go first.
    for (modifiers, key, command) in [
        (Modifiers::SHIFT, Key::F10, Command::Back),
        (Modifiers::SHIFT, Key::F11, Command::Go(Goal::Out)),
        (Modifiers::NONE, Key::F5, Command::Go(Goal::End)),
        (Modifiers::NONE, Key::F6, Command::Pause),
        (Modifiers::NONE, Key::F10, Command::Go(Goal::Over)),
        (Modifiers::NONE, Key::F11, Command::Go(Goal::Into)),
    ] {
        if pressed(modifiers, key) {
            command.by_line_if(by_line).send(window);
            window.requests.push(Request::Show(Panel::Debugger));
        }
    }
    if pressed(Modifiers::NONE, Key::F9)
        && let Some(place) = current_place(window.session)
    {
        match window.session.debugger().source().line_at(place) {
            Some(line) if by_line => toggle_line_breakpoint(window, line),
            _ => toggle_breakpoint(window, place),
        }
    }
}
