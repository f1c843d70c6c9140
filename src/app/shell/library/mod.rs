//! The panel of saved scenarios.

mod actions;
mod item;
mod listing;
mod panel;
mod row;

use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

use self::actions::Deletion;
use self::item::{Contents, Item, Place};
use self::listing::Listing;
use crate::app::job::Job;
use crate::scenario::library::DataFolder;
use crate::scenario::{Document, Game, Scenario};

/// The payload of a saved side on its way to the editor.
pub struct DraggedSide(pub Scenario);

#[derive(Default)]
pub struct Library {
    /// Files outside the library, the newest first.
    pub recent: Vec<PathBuf>,
    pub deleted: Vec<Deletion>,
    /// Puts the cursor in the search field in the next frame.
    pub wants_focus: bool,
    /// Grows whenever the files may have changed.
    revision: u64,
    scan: Job<u64, Contents>,
    /// Solves the items in view, which are known by the revision and their addresses.
    glances: Job<(u64, Vec<usize>), ()>,
    listing: Listing,
}

impl Library {
    pub fn refresh(&mut self) {
        self.revision += 1;
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Reads the files in the background, if they may have changed.
    pub fn poll(&mut self, ctx: &Context, folder: &DataFolder) {
        let known = self.scan.last().map(|(_, contents)| Arc::clone(&contents.items));
        let (folder, recent) = (folder.clone(), self.recent.clone());
        self.scan.run(ctx, &self.revision, move |_, task| {
            item::scan(&folder, &recent, known.as_deref().unwrap_or_default(), &task.watch)
        });
    }

    fn items(&self) -> &[Arc<Item>] {
        self.scan.last().map_or(&[], |(_, contents)| &contents.items)
    }

    /// The whole scenarios of a game, each with a word on where it is kept.
    pub fn scenarios_of(&self, game: &Game) -> impl Iterator<Item = (&Scenario, &'static str)> {
        self.items().iter().filter_map(|item| match &item.document {
            Ok(Document::Scenario(scenario)) if scenario.game.is_same_game(game) => {
                let place = match item.place {
                    Place::Library => "saved",
                    Place::Drafts => "unsaved",
                    Place::Elsewhere => "recent",
                    Place::BuiltIn => "example",
                };
                Some((scenario, place))
            }
            _ => None,
        })
    }
}
