//! How the work is watched, and stopped.

/// Whoever is watching the work.
pub(crate) trait Observer {
    fn note(&mut self, message: String);

    fn warning(&mut self, message: String);

    /// From now until the simulation ends, there is progress that is saved only if the observer asks
    /// for a stop instead of ending the process.
    fn simulation_starts(&mut self, draws: u128);

    /// That many of its draws have been made.
    fn simulation_reaches(&mut self, draws: u128);

    fn simulation_ends(&mut self);

    fn wants_stop(&self) -> bool;
}
