//! The `backtick-player` program.

fn main() -> std::process::ExitCode {
    backtick_player::game::main()
}
