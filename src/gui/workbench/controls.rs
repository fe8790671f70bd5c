//! The debugger's commands, which buttons, menus and shortcuts share.

use egui::{Context, Key, Modifiers};

use crate::debugger::{Breakpoints, Goal, Trigger};
use crate::gui::{Desk, Panel, Request};
use crate::host::Session;
use crate::machine::{Activity, Cycles, Unwatched};

/// How much of a step is done at once, whatever the pace: any one instruction, or a short subroutine.
const AT_ONCE: Cycles = Cycles(6_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Go(Goal),
    Pause,
    Back,
    Seek(u64),
}

impl Command {
    pub fn is_possible(self, session: &Session) -> bool {
        let (debugger, calculator) = (session.debugger(), session.calculator());
        let allowed = session.is_on() && !session.masks().hides_workings();
        allowed
            && match self {
                Self::Go(_) => debugger.can_go(calculator) && !session.is_working(),
                Self::Pause => session.is_working(),
                Self::Back => debugger.position() > *debugger.timeline().start(),
                Self::Seek(position) => position != debugger.position() && debugger.timeline().contains(&position),
            }
    }

    pub fn obey(self, session: &mut Session) {
        if !self.is_possible(session) {
            return;
        }
        session.debug(|debugger, calculator| match self {
            Self::Go(goal) => debugger.go(calculator, goal),
            Self::Pause => debugger.pause(),
            Self::Back => debugger.seek(calculator, debugger.position() - 1),
            Self::Seek(position) => debugger.seek(calculator, position),
        });
        if matches!(self, Self::Go(Goal::Into | Goal::Over | Goal::Out)) {
            session.debug(|debugger, calculator| debugger.run(calculator, AT_ONCE, &mut Unwatched));
        }
    }
}

/// The cell that runs next, or is running, unless a game keeps that secret.
pub fn current_cell(session: &Session) -> Option<usize> {
    let calculator = session.calculator();
    let address = match session.debugger().current_step() {
        Some(address) if calculator.activity() != Activity::Idle => address,
        _ => calculator.memory().counter,
    };
    (session.is_on() && !session.masks().hides_workings()).then(|| address.cell(calculator.model()))
}

pub fn change_breakpoints(session: &mut Session, change: impl FnOnce(&mut Breakpoints)) {
    session.debug(|debugger, _| change(debugger.breakpoints_mut()));
}

/// Whether a cell has a breakpoint, and if so whether it always fires.
pub fn breakpoint_at(session: &Session, cell: usize) -> Option<bool> {
    let here = session.debugger().breakpoints().list().iter().filter_map(|known| match &known.trigger {
        Trigger::Cell(at, guard) if *at == cell => Some(known.enabled && guard.is_none()),
        _ => None,
    });
    here.max()
}

pub fn toggle_breakpoint(session: &mut Session, cell: usize) {
    let is_set = breakpoint_at(session, cell).is_some();
    change_breakpoints(session, |breakpoints| {
        if is_set {
            breakpoints.remove(|trigger| matches!(trigger, Trigger::Cell(at, _) if *at == cell));
        } else {
            breakpoints.add(Trigger::Cell(cell, None));
        }
    });
}

pub fn obey_shortcuts(ctx: &Context, desk: &mut Desk) {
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
            command.obey(desk.session);
            desk.requests.push(Request::Show(Panel::Debugger));
        }
    }
    if pressed(Modifiers::NONE, Key::F9)
        && let Some(cell) = current_cell(desk.session)
    {
        toggle_breakpoint(desk.session, cell);
    }
}
