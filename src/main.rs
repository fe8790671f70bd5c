fn main() -> std::process::ExitCode {
    mk61::main()
}
