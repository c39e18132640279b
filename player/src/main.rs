//! The `backtick-player` program.

/// What `backtick ship` looks for in a file that it can't run, to tell a player and its release.
/// It is here and not in the library, which the studio holds too. Its form never changes.
static MARK: &str = concat!(
    "<backtick-player ",
    env!("CARGO_PKG_VERSION_MAJOR"),
    " ",
    env!("CARGO_PKG_VERSION_MINOR"),
    " ",
    env!("CARGO_PKG_VERSION_PATCH"),
    ">"
);

fn main() -> std::process::ExitCode {
    // Nothing reads it, so the optimiser and the linker would drop it.
    std::hint::black_box(MARK);
    backtick_player::game::main()
}
