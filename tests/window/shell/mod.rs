//! What the window does for every game. Conquest stands in for them all, being the quickest to solve.
#![allow(clippy::unwrap_used)]

mod compare;
mod files;
mod frame;
mod jobs;
mod library;
mod picture;
mod session;

use std::path::Path;

use egui::{Key, Modifiers};
use oddsmith::scenario::{Document, Game, storage, text};

use crate::harness::Window;

/// Army 1 loses with one tank.
fn fight(name: &str, tanks: u32) -> String {
    format!("Scenario(name: {name:?}, game: Conquest(armies: [(troopers: 1, tanks: {tanks}), (bombers: 1)]))")
}

fn with_tanks(tanks: u32) -> Game {
    text::read(&fight("", tanks)).unwrap().scenarios()[0].game.clone()
}

fn read(path: &Path) -> Document {
    storage::load(path).unwrap().0
}

fn game_in(path: &Path) -> Game {
    read(path).scenarios()[0].game.clone()
}

const MORE: &str = "More Army 1 tanks";

impl Window {
    /// With a fight that has no file.
    fn unsaved(name: &str) -> Self {
        let mut window = Self::fresh();
        window.paste_text(&fight(name, 1));
        window
    }

    fn paste_text(&mut self, text: &str) {
        self.event(egui::Event::Paste(text.to_owned()));
        self.settle();
    }

    fn shortcut(&mut self, key: Key) {
        self.press(Modifiers::COMMAND, key);
    }

    /// As when the player comes back from another program.
    fn refocus(&mut self) {
        self.event(egui::Event::WindowFocused(true));
        self.settle();
    }
}
