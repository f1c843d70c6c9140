//! Each game's [`Plugin`](super::Plugin).

pub mod conquest;
pub mod heckmeck;
pub mod heroscape;
pub mod ti4;
