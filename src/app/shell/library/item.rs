//! What the library knows of each file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, SystemTime};

use crate::games::SolveError;
use crate::games::names::key;
use crate::odds::Watch;
use crate::scenario::library::{DataFolder, examples};
use crate::scenario::{Document, Game, Report, guarded, storage};

const BRIEFLY: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Library,
    Drafts,
    Elsewhere,
    BuiltIn,
}

pub struct Item {
    pub place: Place,
    /// `None` for an example.
    pub path: Option<PathBuf>,
    /// When the file was last written, and its size.
    stamp: Option<(SystemTime, u64)>,
    pub document: Result<Document, String>,
    pub name: String,
    /// The name, the notes and the setup, in the form that names are compared in.
    pub search_key: String,
    /// Worked out when the item first comes into view.
    pub glance: OnceLock<Result<Report, String>>,
}

impl Item {
    fn new(
        place: Place,
        path: Option<PathBuf>,
        stamp: Option<(SystemTime, u64)>,
        document: Result<Document, String>,
    ) -> Self {
        let file_name = || path.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned();
        let name = document.as_ref().map_or_else(|_| file_name(), |document| document.name().to_owned());
        let mut words = name.clone();
        if let Ok(document) = &document {
            words += document.labels().1;
            for setup in document.scenarios().iter().map(|scenario| scenario.game.setup()) {
                words += setup.title();
                let stated = setup.description().into_iter().filter(|fact| !fact.is_implied);
                words.extend(stated.flat_map(|fact| [fact.label, fact.value]));
            }
        }
        Self { place, path, stamp, document, name, search_key: key(&words), glance: OnceLock::new() }
    }

    pub fn game(&self) -> Option<&Game> {
        Some(&self.document.as_ref().ok()?.scenarios().first()?.game)
    }

    pub fn is_starred(&self) -> bool {
        self.document.as_ref().is_ok_and(|document| document.labels().2)
    }

    pub fn wants_glance(&self) -> bool {
        matches!(self.document, Ok(Document::Scenario(_))) && self.glance.get().is_none()
    }

    pub fn try_glance_briefly(&self) {
        let (watch, (working, done)) = (&Watch::default(), mpsc::channel::<()>());
        std::thread::scope(|scope| {
            scope.spawn(move || {
                if done.recv_timeout(BRIEFLY) == Err(mpsc::RecvTimeoutError::Timeout) {
                    watch.cancel();
                }
            });
            self.work_out_glance(watch);
            drop(working);
        });
    }

    pub fn work_out_glance(&self, watch: &Watch) {
        let Some(game) = self.game() else { return };
        let report = guarded(|| Ok(game.setup().answer(None, watch)?.report()));
        if watch.check().is_ok() {
            self.glance.get_or_init(|| report);
        }
    }
}

pub struct Contents {
    pub items: Arc<[Arc<Item>]>,
    /// Why a folder could not be listed.
    pub trouble: Option<String>,
}

/// Lists every file, the newest first, and reads those that are not `known` as they are now. The examples come last.
pub fn scan(
    folder: &DataFolder,
    recent: &[PathBuf],
    known: &[Arc<Item>],
    watch: &Watch,
) -> Result<Contents, SolveError> {
    let by_path: HashMap<&Path, _> = known.iter().filter_map(|item| Some((item.path.as_deref()?, item))).collect();
    let read = |place: Place, path: PathBuf| {
        let stamp = path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        // What made a file unreadable, such as its permissions, can pass without its being written.
        match by_path.get(&*path).filter(|item| item.stamp == stamp && item.document.is_ok()) {
            Some(item) => Arc::clone(item),
            None => {
                let document = storage::load(&path).map(|(document, _)| document).map_err(|error| error.to_string());
                Arc::new(Item::new(place, Some(path), stamp, document))
            }
        }
    };
    let (mut items, mut trouble) = (Vec::new(), None);
    for (place, shelf) in [(Place::Library, folder.library()), (Place::Drafts, folder.drafts())] {
        let files = shelf.files().unwrap_or_else(|error| {
            trouble = Some(format!("Could not read the library in {}: {error}.", folder.0.display()));
            Vec::new()
        });
        for path in files {
            watch.check()?;
            items.push(read(place, path));
        }
    }
    items.sort_by(|a, b| b.stamp.cmp(&a.stamp).then_with(|| a.path.cmp(&b.path)));
    items.extend(recent.iter().filter(|path| path.exists()).map(|path| read(Place::Elsewhere, path.clone())));
    if known.is_empty() {
        let documents = Game::all().into_iter().flat_map(|game| examples(&game));
        items.extend(documents.map(|document| Arc::new(Item::new(Place::BuiltIn, None, None, Ok(document)))));
    } else {
        items.extend(known.iter().filter(|item| item.place == Place::BuiltIn).cloned());
    }
    Ok(Contents { items: items.into(), trouble })
}
