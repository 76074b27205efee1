//! Reads tables as people keep them.
