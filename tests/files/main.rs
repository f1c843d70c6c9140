//! Scenario files, the library folder and the command line.
#![allow(clippy::unwrap_used)]

mod cli;
mod format;
mod storage;
mod ti4;
mod ti4_sequels;

use std::path::PathBuf;

use oddsmith::scenario::{Document, text};

/// A file of format version 1. These are never edited: every later Oddsmith must open them.
fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "files", "version-1", name].iter().collect()
}

fn named(name: &str) -> Document {
    let mut document = text::read("Scenario(game: Conquest(armies: [(troopers: 1, tanks: 1), (bombers: 1)]))").unwrap();
    *document.labels_mut().0 = name.to_owned();
    document
}
