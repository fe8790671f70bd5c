//! What a format has no place for.

use super::contents::Origin;
use super::format::Export;
use crate::calculator::Calculator;
use crate::machine::{Address, Angle, Number, Text, text};

pub fn losses(calculator: &Calculator, format: Export, origin: &Origin) -> Vec<Text> {
    let memory = calculator.memory();
    let mut losses = Vec::new();
    if format == Export::Zip {
        return losses;
    }
    if !format.keeps_registers() {
        if memory.registers.iter().any(|&number| number != Number::ZERO) {
            losses.push(text!(
                "this format holds only the steps; a package keeps the registers too",
                "в этом формате только шаги; регистры сохранит пакет",
            ));
        }
        if calculator.angle() != Angle::default() {
            let angle = calculator.angle().name();
            losses.push(text!(
                "the angle switch is left out; it stands at {angle}",
                "положение переключателя Р–ГРД–Г не записано: {angle}"
            ));
        }
    }
    if memory.counter != Address(0) && (format == Export::Assembler || !format.keeps_registers()) {
        losses.push(counter_is_left_out(memory.counter));
    }
    if calculator.cartridge().is_some() && !matches!(format, Export::Assembler | Export::Package) {
        losses.push(text!(
            "the program needs a cartridge, and this format holds only the page that is in, which will not run alone",
            "программе нужен картридж, а в этом формате только вставленная страница, и сама она работать не будет",
        ));
    }
    if origin.compiled.is_some() {
        losses.push(text!(
            "this is the compiled program: it stops as the Python does, but without its prompts",
            "это скомпилированная программа: остановки у неё те же, что на Python, но без подсказок",
        ));
        losses.extend(origin.unwatched.iter().cloned());
    } else if origin.is_annotated && format != Export::Package {
        losses.push(source_is_left_out());
    }
    if origin.manifest.is_some() && format != Export::Package {
        losses.push(package_is_left_out());
    }
    if origin.manual.is_some() {
        losses.push(text!("the manual is left out", "руководство не записано"));
    }
    losses
}

pub fn counter_is_left_out(counter: Address) -> Text {
    text!("the counter is left out; it stands at {counter}", "счётчик шагов не записан; он стоит на {counter}")
}

pub fn source_is_left_out() -> Text {
    text!(
        "the steps are written afresh, without the source's comments and names",
        "шаги записаны заново, без комментариев и имён исходного текста",
    )
}

pub fn package_is_left_out() -> Text {
    text!(
        "the package's start keys, prompts, board, settings and examples are left out",
        "клавиши запуска, подсказки, поле, настройки и примеры пакета не записаны",
    )
}
