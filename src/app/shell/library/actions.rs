//! What can be done to an item of the library.

use std::path::{Path, PathBuf};

use super::item::{Item, Place};
use crate::app::shell::App;
use crate::app::shell::command::Command;
use crate::app::shell::desk::{Sheet, SheetId};
use crate::app::shell::dialog::Dialog;
use crate::app::shell::origin::Origin;
use crate::app::shell::toasts::quoted;
use crate::games::Side;
use crate::scenario::Document;
use crate::scenario::library::Shelf;

#[derive(Clone, Copy)]
pub enum Action {
    Open,
    Compare,
    UseAs(Side),
    ToggleStar,
    Rename,
    Duplicate,
    Delete,
    Forget,
}

pub struct Deletion {
    name: String,
    in_trash: PathBuf,
    shelf: Shelf,
    /// Those that knew the file, as they were.
    origins: Vec<(SheetId, Origin)>,
    /// How many edits had been made by then.
    edits: u64,
}

impl App {
    pub(super) fn act_on(&mut self, item: &Item, action: Action) {
        let path = item.path.as_deref();
        match (action, path) {
            (Action::Open, _) => {
                self.drawer_open = false;
                match (path, &item.document) {
                    (Some(path), _) => self.open_files(&[path.to_owned()]),
                    (None, Ok(example)) => self.open_unchanged(example.clone(), None),
                    (None, Err(_)) => {}
                }
            }
            (Action::Compare | Action::UseAs(_) | Action::Duplicate, _) => {
                // The file may have changed since it was listed.
                let fresh = path.map_or_else(|| item.document.clone().ok(), |path| Some(self.load(path)?.0));
                if let Some(document) = fresh {
                    self.use_document(document, action, item.place);
                }
            }
            (Action::ToggleStar, Some(path)) => self.relabel(path, |_, starred| *starred = !item.is_starred()),
            (Action::Rename, Some(path)) => {
                self.dialog = Some(Dialog::Rename { path: path.to_owned(), name: item.name.clone() })
            }
            (Action::Delete, Some(path)) => self.delete(item, path),
            (Action::Forget, Some(path)) => {
                self.library.recent.retain(|known| known != path);
                self.library.refresh();
            }
            (_, None) => {}
        }
    }

    fn use_document(&mut self, mut document: Document, action: Action, place: Place) {
        match (action, &document) {
            (Action::UseAs(side), Document::Side(saved)) => self.use_side(saved, side),
            (Action::Compare, Document::Scenario(scenario)) => {
                self.switch_to_game_of(scenario);
                self.screen = Sheet::Comparison;
                self.bench_mut()
                    .desk
                    .add_columns(document.scenarios())
                    .unwrap_or_else(|refusal| self.toasts.say(refusal));
            }
            (Action::Duplicate, _) => {
                if place == Place::Library {
                    document.labels_mut().0.push_str(" (copy)");
                }
                self.add_to_library(&document);
            }
            _ => {}
        }
    }

    pub(in crate::app::shell) fn add_to_library(&mut self, document: &Document) {
        let name = quoted(document.name());
        match self.folder.library().add(document) {
            Ok(_) => self.toasts.say(format!("Saved {name} to the library.")),
            Err(error) => self.toasts.problem(format!("Could not save {name}: {error}.")),
        }
        self.library.refresh();
    }

    fn delete(&mut self, item: &Item, path: &Path) {
        let name = quoted(&item.name);
        match self.folder.trash().take_in(path) {
            Ok(in_trash) => {
                // Where the file is open, it is unsaved work from now on.
                let open = self.origins.iter_mut().filter(|(_, origin)| origin.is_at(path));
                let origins = open.map(|(&id, origin)| (id, origin.without(path))).collect();
                self.toasts.offer(format!("Deleted {name}."), Command::Restore);
                let shelf = if item.place == Place::Drafts { self.folder.drafts() } else { self.folder.library() };
                self.library.deleted.push(Deletion { name, in_trash, shelf, origins, edits: self.edits() });
            }
            Err(error) => self.toasts.problem(format!("Could not delete {name}: {error}.")),
        }
        self.library.refresh();
    }

    /// Whether a deletion, and not an edit, is the thing for Undo to take back.
    pub(in crate::app::shell) fn deletion_is_newest(&self) -> bool {
        self.library.deleted.last().is_some_and(|deletion| deletion.edits == self.edits())
    }

    pub(in crate::app::shell) fn restore_deleted(&mut self) {
        let Some(Deletion { name, in_trash, shelf, origins, .. }) = self.library.deleted.pop() else { return };
        match shelf.take_in(&in_trash) {
            Ok(path) => {
                for (id, before) in origins.into_iter().filter(|(_, before)| before.is_at(&path)) {
                    self.origins.entry(id).and_modify(|origin| origin.regain(before));
                }
                self.toasts.say(format!("Restored {name}."));
            }
            Err(error) => {
                self.toasts.problem(format!("Could not restore {name} from {}: {error}.", in_trash.display()))
            }
        }
        self.library.refresh();
    }
}
