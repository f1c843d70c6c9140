//! Each game's [`Plugin`](super::Plugin).
