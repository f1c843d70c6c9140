//! The window, driven as a player would.

mod harness;
