//! The `backtick` binary.

fn main() -> std::process::ExitCode {
    backtick_studio::cli::main()
}
