//! The bundled programs, each played from the keys against a model of its rules.

/// Runs each `fn(&Engine)` as a test on the built-in engine and as another on the chips.
macro_rules! on_both_engines {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn builtin() {
                super::$test(&mk61::Engine::Builtin);
            }

            #[test]
            #[cfg_attr(not(has_rom), ignore = "needs the ROM")]
            fn chips() {
                super::$test(&crate::common::chips());
            }
        }
    )+};
}

#[path = "../common/mod.rs"]
mod common;
mod player;

mod bulls_and_cows;
mod lander;
mod quadratic;
mod queens;
mod scrabble_bag;
mod scrabble_rules;
mod scrabble_score;
mod shuffling;
