//! Opening and saving the documents on the desks.

use std::path::{Path, PathBuf};

use super::App;
use super::desk::{Sheet, SheetId, untitled_comparison};
use super::dialog::Dialog;
use super::origin::Origin;
use super::toasts::quoted;
use crate::games::Side;
use crate::scenario::storage::{self, FileError, Stored};
use crate::scenario::{Document, Scenario};

const MOST_RECENT: usize = 8;

impl App {
    /// Opens one file, or several as a comparison if they can be compared.
    pub(super) fn open_files(&mut self, paths: &[PathBuf]) {
        let loaded: Vec<_> = paths.iter().filter_map(|path| self.load(path)).collect();
        let comparison = untitled_comparison(loaded.iter().flat_map(|(it, _)| it.scenarios()).cloned().collect());
        let all_scenarios = loaded.iter().all(|(document, _)| matches!(document, Document::Scenario(_)));
        if loaded.len() > 1 && all_scenarios && comparison.check().is_ok() {
            return self.open_unchanged(Document::Comparison(comparison), None);
        }
        for (document, file) in loaded {
            if self.folder.drafts().holds(&file.path) {
                self.open(document, Origin { draft: Some(file), ..Origin::default() });
            } else {
                self.open_unchanged(document, Some(file));
            }
        }
    }

    pub(super) fn load(&mut self, path: &Path) -> Option<(Document, Stored)> {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let loaded = storage::load(&path);
        match &loaded {
            Ok(_) => self.remember(&path),
            Err(error) => self.toasts.problem(format!("Could not open {}: {error}.", path.display())),
        }
        loaded.ok()
    }

    fn remember(&mut self, path: &Path) {
        if !self.folder.library().holds(path) && !self.folder.drafts().holds(path) && path.to_str().is_some() {
            self.library.recent.retain(|known| known != path);
            self.library.recent.insert(0, path.to_owned());
            self.library.recent.truncate(MOST_RECENT);
            self.library.refresh();
        }
    }

    pub(super) fn open_unchanged(&mut self, document: Document, file: Option<Stored>) {
        self.open(document.clone(), Origin::unchanged(document, file));
    }

    /// Puts a document on its game's desk and shows it.
    pub(super) fn open(&mut self, document: Document, origin: Origin) {
        if let Some(first) = document.scenarios().first() {
            self.switch_to_game_of(first);
        }
        self.screen = match document {
            Document::Side(saved) => return self.dialog = Some(Dialog::ChooseSide(Box::new(saved))),
            Document::Scenario(scenario) => {
                self.set_aside(Sheet::Scenario, &origin);
                self.bench_mut().desk.put_scenario(scenario);
                Sheet::Scenario
            }
            Document::Comparison(comparison) => {
                self.set_aside(Sheet::Comparison, &origin);
                self.bench_mut().desk.put_comparison(comparison);
                Sheet::Comparison
            }
        };
        self.origins.insert(self.bench().desk.id(self.screen), origin);
    }

    fn set_aside(&mut self, sheet: Sheet, incoming: &Origin) {
        let desk = &self.benches[self.active].desk;
        let Some(document) = desk.document(sheet) else { return };
        let origin = self.origins.entry(desk.id(sheet)).or_default();
        // Going back to a draft must not write the newer work over it.
        if origin.draft == incoming.draft && origin.draft.take().is_some() && incoming.holds_draft_of(&document) {
            return;
        }
        let name = quoted(document.name());
        match origin.set_aside(&document, &self.folder) {
            Ok(false) => return,
            Ok(true) => self.toasts.say(format!("Your changes to {name} are kept in the library, under Unsaved.")),
            Err(error) => {
                self.toasts.problem(format!("Could not keep your changes to {name}: {error}. Undo brings them back."))
            }
        }
        self.library.refresh();
    }

    /// Lets the editor change a column of the comparison.
    pub(super) fn edit_column(&mut self, column: usize) {
        self.screen = Sheet::Scenario;
        let desk = &self.bench().desk;
        if desk.live == Some(column) {
            return;
        }
        let scenario = desk.comparison.scenarios[column].clone();
        // What was in the editor lives on in its column, if it has one.
        if desk.live.is_none() {
            self.set_aside(Sheet::Scenario, &Origin::default());
        }
        let desk = &mut self.benches[self.active].desk;
        desk.put_scenario(scenario.clone());
        desk.live = Some(column);
        self.origins.insert(desk.scenario_id, Origin::unchanged(Document::Scenario(scenario), None));
    }

    pub(super) fn use_side(&mut self, saved: &Scenario, side: Side) {
        self.switch_to_game_of(saved);
        self.screen = Sheet::Scenario;
        self.bench_mut().desk.scenario.game.setup_mut().take_side(side, &saved.game, Side::Attacker);
    }

    /// Saves to the document's own file, or else to the library.
    pub(super) fn save(&mut self, sheet: Sheet) {
        let desk = &self.bench().desk;
        let (id, Some(document)) = (desk.id(sheet), desk.document(sheet)) else { return };
        let Some(file) = self.origins.get(&id).and_then(|origin| origin.file.clone()) else {
            return self.save_to_library(id, document);
        };
        match file.save_over(&document) {
            Err(FileError::Changed) => self.dialog = Some(Dialog::Conflict(id, Box::new(document), file.path)),
            result => self.note_save(id, document, result),
        }
    }

    pub(super) fn save_to_library(&mut self, id: SheetId, document: Document) {
        let result = self.folder.library().add(&document);
        self.note_save(id, document, result);
    }

    pub(super) fn save_to(&mut self, id: SheetId, document: Document, path: &Path) {
        let result = storage::save(path, &document);
        self.note_save(id, document, result);
    }

    fn note_save(&mut self, id: SheetId, document: Document, result: Result<Stored, FileError>) {
        let name = quoted(document.name());
        match result {
            Ok(file) => {
                let in_library = self.folder.library().holds(&file.path);
                let place = if in_library { "the library".to_owned() } else { file.path.display().to_string() };
                self.toasts.say(format!("Saved {name} to {place}."));
                self.remember(&file.path);
                self.origins.entry(id).or_default().saved(document, file);
                self.library.refresh();
            }
            Err(error) => {
                self.toasts.problem(format!("Could not save {name}: {error}. Your work is still here; try Save as."))
            }
        }
    }

    /// A star on something that is not in the library saves it there.
    pub(super) fn toggle_star(&mut self, sheet: Sheet) {
        let desk = &mut self.benches[self.active].desk;
        let id = desk.id(sheet);
        let starred = desk.labels_mut(sheet).2;
        let on = !*starred;
        let file = self.origins.get(&id).and_then(|origin| origin.file.as_ref()).map(|file| file.path.clone());
        match file.filter(|path| self.folder.library().holds(path) && path.exists()) {
            Some(path) => self.relabel(&path, |_, starred| *starred = on),
            None => {
                *starred = on;
                if let Some(document) = desk.document(sheet).filter(|_| on) {
                    self.save_to_library(id, document);
                }
            }
        }
    }

    /// Changes the name or the star in a file, and on any desk where the file is open.
    pub(super) fn relabel(&mut self, path: &Path, change: impl Fn(&mut String, &mut bool)) {
        let apply = |(name, _, starred): (&mut String, &mut String, &mut bool)| change(name, starred);
        let result = storage::load(path).and_then(|(mut document, before)| {
            apply(document.labels_mut());
            Ok((before.save_labels(&document)?, before, document))
        });
        let (after, before, document) = match result {
            Ok(saved) => saved,
            Err(error) => return self.toasts.problem(format!("Could not change {}: {error}.", path.display())),
        };
        for (id, origin) in &mut self.origins {
            if !origin.is_at(path) {
                continue;
            }
            // An origin that had not seen the file as it was must still meet the conflict when it is saved.
            if origin.file.as_ref() == Some(&before) {
                (origin.file, origin.clean) = (Some(after.clone()), Some(document.clone()));
            } else if origin.draft.as_ref() == Some(&before) {
                origin.draft = Some(after.clone());
            }
            for desk in self.benches.iter_mut().map(|bench| &mut bench.desk) {
                if let Some(sheet) = Sheet::BOTH.into_iter().find(|&sheet| desk.id(sheet) == *id) {
                    apply(desk.labels_mut(sheet));
                }
            }
        }
        self.library.refresh();
    }
}
