//! The controls that a Python program has without any package.

use std::sync::LazyLock;

use serde_json::json;

use crate::machine::text;
use crate::package::companion::Prompt;
use crate::package::json::{Caption, parse};

pub struct Prompts {
    pub start: Prompt,
    pub number: Prompt,
    pub whole_number: Prompt,
    pub carry_on: Prompt,
    pub again: Prompt,
}

pub static PROMPTS: LazyLock<Prompts> = LazyLock::new(|| {
    let with = |control| parse("", &json!({"controls": [control]}).to_string()).expect("the tests read each of these");
    let button = |english, russian, keys| {
        with(json!({"button": {"en": english, "ru": russian}, "keys": keys, "hotkey": "Enter"}))
    };
    let field = |whole| {
        let ask = json!([{"name": "answer", "title": "", "whole": whole}]);
        with(json!({"button": {"en": "Enter", "ru": "Ввод"}, "ask": ask, "keys": "{answer} С/П"}))
    };
    Prompts {
        start: Prompt {
            prompt: Caption(text!("В/О С/П starts the program.", "Программу запускают клавиши В/О С/П."))
                .try_into()
                .unwrap_or_default(),
            ..button("Run", "Запустить", "В/О С/П")
        },
        number: field(false),
        whole_number: field(true),
        carry_on: button("Continue", "Дальше", "С/П"),
        again: button("Run again", "Запустить снова", "В/О С/П"),
    }
});
