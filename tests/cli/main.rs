//! The binary, used as its users would. All areas share this one target, so that it is linked once.

mod support;

mod architecture;
mod assignments;
mod docs;
mod explosions;
mod figures;
mod frame;
mod games;
mod judge;
mod known_answers;
mod play;
mod quick;
mod reals;
mod reports;
mod results;
#[cfg(unix)]
mod slurm;
mod start;
mod store;
mod strategies;
mod watch;
