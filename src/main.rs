//! The `mk61` binary.

// A double click must open no console.
#![cfg_attr(all(windows, feature = "gui"), windows_subsystem = "windows")]

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    print_to_the_starting_console();
    mk61::main()
}

/// The page calls `start`, which the library exports.
#[cfg(target_family = "wasm")]
fn main() {
    use mk61 as _;
}

/// Fails, harmlessly, when no console started us. Redirected streams stay as they are.
#[cfg(windows)]
fn print_to_the_starting_console() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: it takes no pointers, and no other thread is using the standard streams yet.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}
