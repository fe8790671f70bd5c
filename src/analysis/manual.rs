//! What a manual says of its listing: the set-up, the steps to start at, and whether the running tube matters.

use super::subject::Subject;
use crate::calculator::Calculator;
use crate::expression::Slot;
use crate::formats::Action;
use crate::machine::{Cycles, Halt, Key, Memory, Number, Register};
use crate::set_up::{Play, SetUp};

/// A set-up may run a few steps of its program. This is about ten minutes of them.
const PATIENCE: Cycles = Cycles(350_000);

impl Subject {
    /// Takes the steps that a manual tells the user to start at, and whether the running tube matters.
    pub fn take_manual(&mut self, manual: &str) {
        self.is_watched |= Play::of(manual, &self.code).is_real_time;
        let lower = manual.to_lowercase();
        for (at, key) in lower.match_indices("бп").chain(lower.match_indices("goto")) {
            let is_indirect = lower[..at].ends_with(['к', 'k']);
            let after = lower[at + key.len()..].chars().take(12).filter(|c| !" \u{A0}`*<>[]«»\"".contains(*c));
            let digit = |c: char| if "aа.-".contains(c) { Some(10) } else { c.to_digit(10) };
            if let [Some(tens), Some(units @ ..10)] = after.take(2).map(digit).collect::<Vec<_>>()[..]
                && !is_indirect
            {
                self.take_start((10 * tens + units) as usize);
            }
        }
    }

    /// Takes as presets the numbers that a manual's set-up leaves in a calculator which has just been loaded.
    ///
    /// It is keyed twice, with other answers and other chances. What then differs is the player's, and is not known.
    pub fn take_set_up(&mut self, manual: &str, loaded: &Calculator) {
        let set_up = SetUp::read(manual);
        let [Some(one), Some(other)] = [1, 2].map(|trial| keyed(&set_up, loaded, trial)) else { return };
        self.has_varying_steps |= one.memory().program != loaded.memory().program;
        for register in Register::all(self.model) {
            let [first, second] = [&one, &other].map(|calculator| calculator.memory().register(register));
            if [first, second] == [1, 2].map(|trial| Some(filler(register, trial))) {
                continue;
            }
            self.keyed.insert(register);
            self.by_manual.insert(register);
            let is_sure = |&number: &Number| first == second && !offers_another(manual, register, number);
            match first.filter(is_sure) {
                Some(number) => _ = self.presets.entry(Slot::Register(register)).or_insert(number),
                None if self.is_jumped_through(register) => _ = self.presets.remove(&Slot::Register(register)),
                None => {}
            }
        }
        let mut started = one;
        let before_run: Vec<Action> =
            set_up.start_keys().into_iter().take_while(|&key| key != Action::Key(Key::RunStop)).collect();
        if tap_all(&mut started, &before_run) {
            self.take_start(started.memory().counter.step());
        }
    }
}

/// What a register holds before a trial, so that it shows whether the set-up has stored there.
fn filler(register: Register, trial: u8) -> Number {
    Number::from_whole(7_000 + 100 * i32::from(trial) + register.index() as i32).unwrap_or_default()
}

fn keyed(set_up: &SetUp, loaded: &Calculator, trial: u8) -> Option<Calculator> {
    let mut calculator = loaded.clone();
    calculator.edit(|memory: &mut Memory| {
        memory.registers = Register::all(loaded.model()).map(|register| filler(register, trial)).collect();
        memory.stack = [memory.registers[0]; 5];
    });
    // `К СЧ` then gives each trial other numbers.
    let stirring = [Key::K, Key::Enter].map(Action::Key).repeat(trial.into());
    let answers = vec![(2 * trial + 1).to_string(); set_up.blanks().count()];
    let keys = [stirring, vec![Action::Key(Key::Clear)], set_up.keys(&answers, trial.into()).ok()?].concat();
    tap_all(&mut calculator, &keys).then_some(calculator)
}

/// Gives whether the calculator has come to rest after each.
fn tap_all(calculator: &mut Calculator, actions: &[Action]) -> bool {
    actions.iter().all(|&action| match action {
        Action::Key(key) => calculator.tap(key, PATIENCE) == Halt::Settled,
        Action::Angle(angle) => {
            calculator.set_angle(angle);
            true
        }
        Action::Mk52(_) => false,
    })
}

/// Whether the manual anywhere stores another small number there, as for a harder level.
fn offers_another(manual: &str, register: Register, number: Number) -> bool {
    const NAMES: [&str; 5] = ["aа", "bв", "cс", "dд", "eе"];
    let Some(own) = number.to_whole().filter(|whole| (0..100).contains(whole)) else { return false };
    let lower = manual.to_lowercase();
    let is_its = |name: char| match register.index().checked_sub(10) {
        Some(letter) => NAMES[letter].contains(name),
        None => name.to_digit(10) == Some(register.index() as u32),
    };
    lower.match_indices('п').any(|(at, key)| {
        let mut after = lower[at + key.len()..].trim_start_matches(' ').chars();
        let before = lower[..at].trim_end_matches(['х', 'x', '→']).trim_end_matches([' ', '`']);
        let stored = before[before.trim_end_matches(|c: char| c.is_ascii_digit()).len()..].parse::<i32>();
        after.next().is_some_and(is_its)
            && !after.next().is_some_and(char::is_alphanumeric)
            && stored.is_ok_and(|stored| stored != own && stored < 100)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::subject;
    use crate::calculator::Engine;

    fn set_up(listing: &str, manual: &str) -> Subject {
        let mut subject = subject(listing);
        let mut calculator = Calculator::new(subject.model, &Engine::Builtin);
        calculator.edit(|memory| memory.program.clone_from(&subject.code));
        subject.take_set_up(manual, &calculator);
        subject
    }

    fn named(registers: impl IntoIterator<Item = Register>) -> String {
        registers.into_iter().map(|register| register.to_string()).collect()
    }

    #[test]
    fn what_is_the_same_in_every_game_is_a_preset() {
        let manual = "### Регистры\n- 3 хП7; 2 хП8; 0 хП9; число от 0 до 1 хП1; кол-во жизней хП2; КСЧ хП3.\n\n\
                      **Начало:** КБП8 С/П...";
        let known = set_up("КБП7 Сx ИП1 С/П", manual);
        assert_eq!(known.presets, subject(".preset 7 3\n.preset 8 2\n.preset 9 0").presets);
        assert_eq!((named(known.by_manual).as_str(), known.starts), ("123789", vec![2]));
    }

    #[test]
    fn an_address_that_the_manual_varies_is_not_known() {
        let manual = "### Регистры\n- 3 хП7; 2 хП8.\n\n### Игра\nЕсли хотите потруднее, нажмите 1 хП7.";
        assert_eq!(set_up("КБП7 Сx ИП1 С/П", manual).presets, subject(".preset 8 2").presets);
    }
}
