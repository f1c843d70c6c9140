//! Where an open document came from, and whether it has changed since.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::scenario::library::DataFolder;
use crate::scenario::storage::{FileError, Stored};
use crate::scenario::{Document, text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub file: Option<Stored>,
    /// Its copy among the unsaved work in the library.
    pub draft: Option<Stored>,
    /// The content that can be had again from its file or example.
    pub clean: Option<Document>,
}

impl Origin {
    pub fn unchanged(document: Document, file: Option<Stored>) -> Self {
        Self { file, draft: None, clean: Some(document) }
    }

    pub fn is_edited(&self, document: &Document) -> bool {
        self.clean.as_ref() != Some(document)
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.file.iter().chain(&self.draft).any(|stored| stored.path == path)
    }

    /// Forgets a file that was deleted, and returns what it was before.
    pub fn without(&mut self, path: &Path) -> Self {
        let before = self.clone();
        self.draft.take_if(|draft| draft.path == path);
        if self.file.take_if(|file| file.path == path).is_some() {
            self.clean = None;
        }
        before
    }

    /// Takes back a file that was restored, unless the document has been saved elsewhere since.
    pub fn regain(&mut self, before: Self) {
        self.draft = self.draft.take().or(before.draft);
        if self.file.is_none() {
            (self.file, self.clean) = (before.file, before.clean);
        }
    }

    pub fn holds_draft_of(&self, document: &Document) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.text == text::write(document))
    }

    /// Puts edited work among the drafts, before something else takes its place. Returns whether there was any.
    pub fn set_aside(&mut self, document: &Document, folder: &DataFolder) -> Result<bool, FileError> {
        if !self.is_edited(document) {
            return Ok(false);
        }
        self.draft = Some(match self.draft.as_ref().filter(|draft| !draft.is_changed()) {
            Some(draft) => draft.save_over(document)?,
            None => folder.drafts().add(document)?,
        });
        Ok(true)
    }

    /// Notes a save, which makes the draft needless.
    pub fn saved(&mut self, document: Document, file: Stored) {
        if let Some(draft) = self.draft.take().filter(|draft| draft.path != file.path && !draft.is_changed()) {
            // A draft that stays behind is only clutter.
            let _ = std::fs::remove_file(draft.path);
        }
        *self = Self::unchanged(document, Some(file));
    }

    /// Without the paths that a session file cannot hold.
    pub fn portable(&self) -> Self {
        let keep = |stored: &Option<Stored>| stored.clone().filter(|it| it.path.to_str().is_some());
        Self { file: keep(&self.file), draft: keep(&self.draft), clean: self.clean.clone() }
    }
}
