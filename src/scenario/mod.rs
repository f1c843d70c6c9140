//! Scenario files, the library of them on disk, and what every game tells the window and the command line.

mod document;
mod game;
mod plugin;
pub mod plugins;
mod report;
mod spelling;
pub mod storage;
mod table;
pub mod text;
mod value;

pub use document::{Comparison, Document, Scenario};
pub use game::Game;
pub use plugin::{AnySetup, Fact, Imported, Plugin, Solved};
pub use report::{Chart, Measure, Outcome, Report, Series, Tone};
pub use table::Table;
pub use value::{Value, percent, points};
