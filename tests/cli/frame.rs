//! What all commands share.

use crate::support::Sandbox;

#[test]
fn help_gives_examples_and_exit_statuses() {
    Sandbox::new().croupier(&["--help"]).succeeds().prints("croupier run").prints("130 interrupted");
}

#[test]
fn an_unknown_command_is_bad_input() {
    Sandbox::new().croupier(&["gamble"]).exits(2).says("gamble");
}
