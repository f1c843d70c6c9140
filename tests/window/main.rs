//! The window, driven as a player would.

mod conquest;
mod harness;
mod heckmeck;
mod heroscape;
mod shell;
mod ti4;
mod ti4_advice;
