//! The `croupier` command.

fn main() -> std::process::ExitCode {
    croupier::command_line()
}
