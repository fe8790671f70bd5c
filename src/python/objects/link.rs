//! Lowers everything that the program can reach, and lays out the cartridge's blocks.

use super::library::LIBRARY;
use super::machine::LEAST_HANDLE;
use super::state::{Arguments, Callable, Caller, IN_LIBRARY, Lowering};
use super::statics::HEAP_WORDS;
use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::python::debug::{BLOCKS, GLOBALS, HANDLE_SCALE, HEAP, LONGEST_LINE, ObjectInfo};
use crate::python::ir::{Action, Constant, Exit, Kind, List, MAIN, MOST_STATEMENTS, Program};

const MOST_REFUSALS: usize = 50;
/// With the heap, these and the other blocks must fit a cartridge.
const MOST_STATIC_WORDS: usize = 70_000;

impl Lowering<'_> {
    pub fn link(mut self) -> Result<Program, Diagnostic> {
        self.survey_modules();
        self.write_main();
        loop {
            while let Some(code) = self.waiting.pop() {
                self.lower_code(code);
            }
            if !self.write_dispatchers() {
                break;
            }
        }
        self.check()?;
        self.lay_out_blocks();
        let classes = LIBRARY.classes.iter().map(|class| class.own_name.to_owned()).collect();
        self.program.objects = Some(ObjectInfo { classes, globals: self.globals });
        self.program.busy_numbers = vec![HANDLE_SCALE, LEAST_HANDLE, self.statics.missing()];
        Ok(self.program)
    }

    fn write_main(&mut self) {
        // The classes of the `types` table must be known before any method is looked for.
        self.statics.kinds.extend([LIBRARY.class("Type"), LIBRARY.class("Str")]);
        self.begin_function(IN_LIBRARY, 0);
        self.emit(Action::Reset(GLOBALS));
        self.library("start", []);
        self.call_code(self.modules[0].code, None, Arguments::default(), Caller::Library);
        self.leave(Exit::End);
        let main = self.end_function(Vec::new(), |this| {
            let exception = this.catch();
            this.library("report", [exception]);
        });
        self.keep_function(MAIN, main);
    }

    fn check(&self) -> Result<(), Diagnostic> {
        let mut refusals = self.refusals.iter().take(MOST_REFUSALS).map(|(&(file, start, end), (message, help))| {
            let refusal =
                Diagnostic::new(&self.files[file].name, message.clone()).at(&self.files[file].text, start..end);
            help.iter().cloned().fold(refusal, Diagnostic::with_help)
        });
        if let Some(first) = refusals.next() {
            return Err(first.with_others(refusals.collect()));
        }
        if self.statements > MOST_STATEMENTS || self.statics.words.len() > MOST_STATIC_WORDS {
            let message = text!(
                "the program is too large: it may come to {MOST_STATEMENTS} statements and {MOST_STATIC_WORDS} words of constants",
                "программа слишком велика: допустимо {MOST_STATEMENTS} операторов и {MOST_STATIC_WORDS} слов констант",
            );
            return Err(Diagnostic::new(&self.files[0].name, message));
        }
        Ok(())
    }

    fn lay_out_blocks(&mut self) {
        let mut types = vec![0.0; LIBRARY.classes.len()];
        for kind in self.statics.kinds.clone() {
            // A class with no name of its own passes for its parent.
            let named = LIBRARY.classes.iter().position(|class| class.name == LIBRARY.classes[kind].name);
            types[kind] = self.static_object(&Callable::Class(named.unwrap_or(kind)));
        }
        for (block, name) in BLOCKS.into_iter().enumerate() {
            let (leading_zeros, words) = match name {
                _ if block == HEAP => (HEAP_WORDS, self.statics.words.clone()),
                _ if block == GLOBALS => (0, vec![self.statics.missing(); self.globals.len()]),
                "line" => (LONGEST_LINE + 1, Vec::new()),
                "types" => (0, types.clone()),
                "lags" => (0, self.generator.lags(self.options.start())),
                _ => (0, Vec::new()),
            };
            let items = words.into_iter().map(|value| Constant { value, kind: Kind::Float }).collect();
            self.program.lists.push(List {
                name: name.to_owned(),
                leading_zeros,
                items,
                is_writable: true,
                ..List::default()
            });
        }
    }
}
