//! What a step does, in plain words.

use super::flow::Flow;
use super::instruction::{Instruction, Pointer, Test, When};
use super::subject::{address, addresses};
use super::tricks::tricks;
use crate::machine::{Address, Language, Text, text};

/// What a cell does, and then anything odd about it.
pub fn tip(flow: &Flow, cell: usize) -> Vec<Text> {
    let subject = &flow.subject;
    if let Some(request) = subject.requests.get(&cell) {
        let spelled = &request.spelled;
        return vec![text!("Asks the cartridge for `{spelled}`.", "Запрос к картриджу: `{spelled}`.")];
    }
    let Some(step) = flow.steps().find(|&step| subject.cell(step) == cell) else {
        let before = address(cell.saturating_sub(1));
        return vec![match subject.instruction(cell.saturating_sub(1)) {
            _ if !flow.second_cells().contains(cell) => text!("An empty step.", "Пустой шаг."),
            Instruction::Refused => text!(
                "Is fetched and lost after the error at {before}.",
                "Выбирается и теряется после ошибки на шаге {before}.",
            ),
            _ => text!("The address of the jump at {before}.", "Адрес перехода на шаге {before}."),
        }];
    };
    let mut lines = vec![action(flow, step)];
    lines.extend(tricks(flow, step).iter().map(sentence));
    if !flow.reached.contains(step) && flow.computed.is_empty() {
        lines.push(text!("No path from step 00 leads here.", "С шага 00 сюда не попасть."));
    }
    lines
}

fn sentence(note: &Text) -> Text {
    let (english, russian) = (note.get(Language::English), note.get(Language::Russian));
    text!("Note: {english}.", "Внимание: {russian}.")
}

fn action(flow: &Flow, step: usize) -> Text {
    let (instruction, facts) = (flow.instruction(step), flow.facts(step));
    let name = |register| flow.subject.name_of(register);
    if let Some((_, number)) = flow.typed_at(step) {
        let number = number.to_picture();
        return match instruction {
            Instruction::Digit(_) if facts.entry.joins => {
                text!("Adds a digit, which makes the number {number}.", "Дописывает цифру: получается {number}.")
            }
            Instruction::Digit(_) if facts.entry.may_lift() => text!(
                "Lifts the stack, and starts a number in X with {number}.",
                "Поднимает стек и начинает в X число с цифры {number}.",
            ),
            Instruction::Digit(_) => {
                text!("Starts a number with {number}, in place of X.", "Начинает число с цифры {number} на месте X.")
            }
            Instruction::Point => text!("The decimal point of the number.", "Десятичная запятая числа."),
            Instruction::Exponent => text!("Starts the number's power of ten.", "Начинает ввод порядка числа."),
            _ => text!("Changes a sign, which makes the number {number}.", "Меняет знак: получается {number}."),
        };
    }
    match instruction {
        Instruction::Digit(digit) => text!("Types the digit {digit}.", "Набирает цифру {digit}."),
        Instruction::Point => text!("Puts X2 into X.", "Помещает X2 в X."),
        Instruction::Exponent => text!("Starts a power of ten.", "Начинает ввод порядка."),
        Instruction::Negate => text!("Changes the sign of X.", "Меняет знак X."),
        Instruction::Clear => {
            text!("Makes X zero. The rest of the stack stays.", "Обнуляет X. Остальной стек не меняется.")
        }
        Instruction::Enter => text!(
            "Lifts the stack, copying X into Y. A number typed next replaces X.",
            "Поднимает стек, копируя X в Y. Набранное следом число заменит X.",
        ),
        Instruction::LastX => text!(
            "Lifts the stack, and brings back X1: what X held before the last operation.",
            "Поднимает стек и возвращает X1 — то, что было в X до последней операции.",
        ),
        Instruction::Arithmetic(code) => {
            let sign = ["+", "−", "×", "÷"][usize::from(code & 3)];
            text!("Puts Y {sign} X into X, and drops the stack.", "Помещает в X результат Y {sign} X и опускает стек.")
        }
        Instruction::Function(code) | Instruction::FunctionOfBoth(code) => function(code),
        Instruction::Pi => text!("Lifts the stack, and puts π into X.", "Поднимает стек и помещает в X число π."),
        Instruction::Random => {
            text!("Replaces X with a random number from 0 to 1.", "Заменяет X случайным числом от 0 до 1.")
        }
        Instruction::Swap => text!("Exchanges X and Y.", "Меняет местами X и Y."),
        Instruction::Roll => {
            text!("Turns the stack: Y comes to X, and X goes to T.", "Вращает стек: Y переходит в X, а X уходит в T.",)
        }
        Instruction::Refused => text!(
            "Stops with ЕГГОГ on purpose. The next cell is lost.",
            "Нарочно останавливает программу с ЕГГОГ. Следующая ячейка теряется.",
        ),
        Instruction::Nothing => text!("Does nothing.", "Ничего не делает."),
        Instruction::SaveX => text!("Copies X into X1.", "Копирует X в X1."),
        Instruction::CopyY => text!("Copies Y into X.", "Копирует Y в X."),
        Instruction::ShowX => text!("Only brings X to the tube.", "Только выводит X на индикатор."),
        Instruction::Store(register) => {
            let name = name(register);
            text!("Copies X into {name}.", "Копирует X в {name}.")
        }
        Instruction::Recall(register) => {
            let name = name(register);
            text!("Lifts the stack, and copies {name} into X.", "Поднимает стек и копирует {name} в X.")
        }
        Instruction::StoreThrough(pointer) => {
            let name = name(pointer.register);
            let rest = text!(
                "Copies X into the register whose number is in {name}.",
                "Копирует X в регистр, номер которого лежит в {name}.",
            );
            after_counting(flow, pointer, &rest)
        }
        Instruction::RecallThrough(pointer) => {
            let name = name(pointer.register);
            let rest = text!(
                "Lifts the stack, and copies into X the register whose number is in {name}.",
                "Поднимает стек и копирует в X регистр, номер которого лежит в {name}.",
            );
            after_counting(flow, pointer, &rest)
        }
        Instruction::Stop => text!("Stops and shows X, until С/П.", "Останавливается и показывает X до нажатия С/П."),
        Instruction::Return => {
            let steps = addresses(flow.successors(step).iter());
            if steps.is_empty() {
                return text!("Returns from a subroutine.", "Возвращается из подпрограммы.");
            }
            text!("Returns from a subroutine, to {steps}.", "Возвращается из подпрограммы на {steps}.")
        }
        Instruction::Hang => text!("Hangs until the power is switched off.", "Зависает до выключения питания."),
        Instruction::Jump(when, None) => {
            jump(flow, when, &Text::same(Address(flow.subject.byte(step + 1)).to_string()))
        }
        Instruction::Jump(when, Some(pointer)) => {
            let (name, known) = (name(pointer.register), addresses(flow.targets(step).iter()));
            let known = if known.is_empty() { known } else { format!(" ({known})") };
            let place = text!("the address in {name}{known}", "адрес из {name}{known}");
            after_counting(flow, pointer, &jump(flow, when, &place))
        }
    }
}

fn jump(flow: &Flow, when: When, place: &Text) -> Text {
    let (place, russian) = (place.get(Language::English), place.get(Language::Russian));
    match when {
        When::Always => text!("Goes to {place}.", "Переходит на {russian}."),
        When::Call => text!("Calls the subroutine at {place}.", "Вызывает подпрограмму: {russian}."),
        When::Unless(test) => {
            let sign = Test::sign(test);
            text!(
                "Carries on if X {sign} 0, and otherwise goes to {place}.",
                "Идёт дальше, если X {sign} 0, а иначе переходит на {russian}.",
            )
        }
        When::Counting(register) => {
            let name = flow.subject.name_of(register);
            text!(
                "Carries on if {name} is 1. Otherwise takes 1 from it, and goes to {place}.",
                "Идёт дальше, если в {name} единица. Иначе вычитает из него 1 и переходит на {russian}.",
            )
        }
    }
}

fn after_counting(flow: &Flow, pointer: Pointer, action: &Text) -> Text {
    let name = flow.subject.name_of(pointer.register);
    let first = match pointer.change() {
        0 => return action.clone(),
        1 => text!("Before it is used, {name} goes up by 1.", "Перед обращением {name} увеличивается на 1."),
        _ => text!("Before it is used, {name} goes down by 1.", "Перед обращением {name} уменьшается на 1."),
    };
    Text::joined([action, &first], " ")
}

fn function(code: u8) -> Text {
    let (english, russian) = match code {
        0x15 => ("10 to the power of X", "10 в степени X"),
        0x16 => ("e to the power of X", "e в степени X"),
        0x17 => ("the common logarithm of X", "десятичный логарифм X"),
        0x18 => ("the natural logarithm of X", "натуральный логарифм X"),
        0x19 => ("the angle whose sine is X", "арксинус X"),
        0x1A => ("the angle whose cosine is X", "арккосинус X"),
        0x1B => ("the angle whose tangent is X", "арктангенс X"),
        0x1C => ("the sine of X, in the switch's units", "синус X в единицах переключателя"),
        0x1D => ("the cosine of X, in the switch's units", "косинус X в единицах переключателя"),
        0x1E => ("the tangent of X, in the switch's units", "тангенс X в единицах переключателя"),
        0x21 => ("the square root of X", "квадратный корень из X"),
        0x22 => ("the square of X", "квадрат X"),
        0x23 => ("1 ÷ X", "1 ÷ X"),
        0x24 => ("X to the power of Y; Y stays", "X в степени Y; Y остаётся"),
        0x26 => ("degrees and minutes as degrees", "градусы из градусов с минутами"),
        0x2A => ("hours, minutes and seconds as hours", "часы из часов с минутами и секундами"),
        0x30 => ("hours as hours, minutes and seconds", "часы с минутами и секундами из часов"),
        0x31 => ("its absolute value", "модуль X"),
        0x32 => ("the sign of X: −1, 0 or 1", "знак X: −1, 0 или 1"),
        0x33 => ("degrees as degrees and minutes", "градусы с минутами из градусов"),
        0x34 => ("the whole part of X", "целую часть X"),
        0x35 => ("the fraction of X", "дробную часть X"),
        0x36 => ("the greater of X and Y, or 0 if either is 0", "большее из X и Y или 0, если одно из них — 0"),
        0x37 => ("8 and the digits of X AND Y", "8 и поразрядное И чисел X и Y"),
        0x38 => ("8 and the digits of X OR Y", "8 и поразрядное ИЛИ чисел X и Y"),
        0x39 => ("8 and the digits of X XOR Y", "8 и поразрядное исключающее ИЛИ чисел X и Y"),
        _ => ("8 and the inverted digits of X", "8 и инверсию цифр X"),
    };
    text!("Replaces X with {english}.", "Помещает в X {russian}.")
}
