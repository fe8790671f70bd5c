//! The controls that a Python program has without any package.

use std::sync::LazyLock;

use crate::machine::{Text, text};
use crate::package::companion::{Control, Field, Prompt};
use crate::package::hotkey::{Hotkey, Hotkeys};
use crate::package::json::Caption;
use crate::package::template::Template;

pub struct Prompts {
    pub start: Prompt,
    pub number: Prompt,
    pub whole_number: Prompt,
    pub carry_on: Prompt,
    pub again: Prompt,
}

pub static PROMPTS: LazyLock<Prompts> = LazyLock::new(|| Prompts {
    start: Prompt {
        prompt: template(text!("В/О С/П starts the program.", "Программу запускают клавиши В/О С/П.")),
        ..button(text!("Run", "Запустить"), "В/О С/П")
    },
    number: field(false),
    whole_number: field(true),
    carry_on: button(text!("Continue", "Дальше"), "С/П"),
    again: button(text!("Run again", "Запустить снова"), "В/О С/П"),
});

fn button(caption: Text, keys: &str) -> Prompt {
    let hotkey = Hotkeys(vec![Hotkey { name: "Enter".to_owned(), shift: false }]);
    offering(Control { hotkey, ..control(caption, keys) })
}

fn field(whole: bool) -> Prompt {
    let ask = vec![Field { name: "answer".to_owned(), whole, ..Field::default() }];
    offering(Control { ask, ..control(text!("Enter", "Ввод"), "{answer} С/П") })
}

fn control(caption: Text, keys: &str) -> Control {
    Control { button: Some(template(caption)), keys: template(Text::same(keys)), ..Control::default() }
}

fn offering(control: Control) -> Prompt {
    Prompt { controls: vec![control], ..Prompt::default() }
}

fn template(text: Text) -> Template {
    Caption(text).try_into().expect("the tests read each of these")
}
