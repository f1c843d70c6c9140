//! Scenario files, the library of them on disk, and what every game tells the window and the command line.

pub mod compare;
mod document;
mod game;
pub mod library;
mod plugin;
pub mod plugins;
mod report;
pub mod share;
mod spelling;
pub mod storage;
mod table;
pub mod text;
mod value;

pub use document::{Comparison, Document, Scenario};
pub use game::Game;
pub use plugin::{AnySetup, Fact, Imported, Plugin, Solved, guarded};
pub use report::{Chart, Measure, Outcome, Report, Series, Tone};
pub use table::Table;
pub use value::{Value, percent, points, whole_percent};
