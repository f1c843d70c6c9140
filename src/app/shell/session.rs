//! Keeps the state of the window on disk, so that it reopens as it was left, after a crash too.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use egui::Context;
use egui::mutex::Mutex;
use serde::{Deserialize, Serialize};

use super::desk::{Desk, Sheet, SheetId};
use super::origin::Origin;
use crate::app::job::busy_token;
use crate::app::requests::Switches;
use crate::scenario::library::DataFolder;
use crate::scenario::{storage, text};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    pub desks: Vec<Desk>,
    pub origins: BTreeMap<SheetId, Origin>,
    pub preferences: Preferences,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The title of the game on screen.
    pub game: String,
    pub screen: Sheet,
    pub library_docked: bool,
    /// `None` follows the system.
    pub dark: Option<bool>,
    pub zoom: f32,
    pub window_size: Option<[f32; 2]>,
    /// Files outside the library, the newest first.
    pub recent: Vec<PathBuf>,
    pub switches: Switches,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            game: String::new(),
            screen: Sheet::Scenario,
            library_docked: true,
            dark: None,
            zoom: 1.0,
            window_size: None,
            recent: Vec::new(),
            switches: Switches::default(),
        }
    }
}

/// More windows than this at once keep no session.
const MOST_WINDOWS: usize = 32;

/// A session file that no other window is using. The system frees the lock when the process ends, however it ends.
struct Slot {
    file: PathBuf,
    _lock: File,
}

impl Slot {
    fn path(folder: &DataFolder, number: usize) -> PathBuf {
        folder.0.join("windows").join(format!("{number}.ron"))
    }

    fn claim(file: PathBuf) -> io::Result<Option<Self>> {
        fs::create_dir_all(file.parent().unwrap_or(&file))?;
        let lock = storage::open_lock(&file.with_extension("lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { file, _lock: lock })),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(error),
        }
    }

    fn first_free(folder: &DataFolder) -> io::Result<Self> {
        let mut claims = (1..=MOST_WINDOWS).map(|number| Self::claim(Self::path(folder, number)));
        claims.find_map(Result::transpose).unwrap_or_else(|| Err(io::Error::other("too many windows are open")))
    }
}

fn read(file: &Path) -> Result<Session, String> {
    match fs::read_to_string(file) {
        Ok(contents) => text::from_ron(&contents).map_err(|error| error.to_string()),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Ok(Session::default())
        }
        Err(error) => Err(error.to_string()),
    }
}

/// The size that the first window had, for before there is a window.
pub fn window_size(folder: &DataFolder) -> Option<[f32; 2]> {
    read(&Slot::path(folder, 1)).ok()?.preferences.window_size
}

/// Moves the unsaved work of other windows, since closed, to the drafts, where this window shows it.
fn gather_orphans(folder: &DataFolder) {
    let files = (1..=MOST_WINDOWS).map(|number| Slot::path(folder, number)).filter(|file| file.exists());
    for slot in files.filter_map(|file| Slot::claim(file).ok()?) {
        let Ok(Session { desks, mut origins, .. }) = read(&slot.file) else { continue };
        let mut sheets = desks.iter().flat_map(|desk| Sheet::BOTH.map(|sheet| (desk, sheet)));
        let all_kept = sheets.all(|(desk, sheet)| {
            let origin = origins.entry(desk.id(sheet)).or_default();
            desk.document(sheet).is_none_or(|document| origin.set_aside(&document, folder).is_ok())
        });
        if all_kept {
            // If it stays, its work is only gathered twice.
            let _ = fs::remove_file(&slot.file);
        }
    }
}

/// A session to write, with a token that counts as work under way.
type Pending = (Session, Arc<()>);

/// Writes sessions on a thread of its own. Dropping it waits for the last one.
pub struct Autosave {
    writer: Option<(Sender<Pending>, JoinHandle<()>)>,
    failure: Arc<Mutex<Option<String>>>,
}

impl Autosave {
    /// Returns the session to restore, or why it could not be.
    pub fn start(ctx: &Context, folder: &DataFolder) -> (Self, Result<Session, String>) {
        let mut slot = Slot::first_free(folder).ok();
        let file = slot.as_ref().map_or_else(|| Slot::path(folder, 1), |slot| slot.file.clone());
        let session = read(&file).map_err(|cause| {
            let kept = file.with_extension(format!("unreadable-{:08x}.txt", rand::random::<u32>()));
            let kept = if fs::rename(&file, &kept).is_ok() { &kept } else { &file };
            format!("The last session could not be restored: {cause}. It is kept in {}.", kept.display())
        });
        if slot.is_some() {
            gather_orphans(folder);
        }

        let failure = Arc::new(Mutex::new(None));
        let (sender, sessions) = mpsc::channel::<Pending>();
        let (ctx, folder, last_failure) = (ctx.clone(), folder.clone(), Arc::clone(&failure));
        let thread = std::thread::spawn(move || {
            while let Ok(first) = sessions.recv() {
                let (session, _busy) = sessions.try_iter().last().unwrap_or(first);
                let failure = write(&mut slot, &folder, &session).err().map(|error| error.to_string());
                if std::mem::replace(&mut *last_failure.lock(), failure.clone()) != failure {
                    ctx.request_repaint();
                }
            }
        });
        (Self { writer: Some((sender, thread)), failure }, session)
    }

    pub fn save(&self, ctx: &Context, session: Session) {
        if let Some((sender, _)) = &self.writer {
            // The thread lives as long as the sender.
            let _ = sender.send((session, busy_token(ctx)));
        }
    }

    /// Why the newest session is not on disk.
    pub fn failure(&self) -> Option<String> {
        self.failure.lock().clone()
    }
}

fn write(slot: &mut Option<Slot>, folder: &DataFolder, session: &Session) -> io::Result<()> {
    let slot = match slot {
        Some(slot) => slot,
        None => slot.insert(Slot::first_free(folder)?),
    };
    storage::write_atomically(&slot.file, text::to_ron(session).as_bytes())
}

impl Drop for Autosave {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
