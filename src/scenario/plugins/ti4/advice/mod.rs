//! What the advisor finds, put for the window and the command line alike.

pub mod tables;
mod tips;
pub mod words;

pub use tips::{Tip, summary};
