//! For the tests of bundled programs. Include it with `#[macro_use]`.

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
