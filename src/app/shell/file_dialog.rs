//! Asking for a path, through the system's dialog or, where there is none, by typing.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use egui::Context;

use super::App;
use super::desk::SheetId;
use super::dialog::Dialog;
use crate::scenario::library::file_stem;
use crate::scenario::{Document, storage};

/// rfd reports a dialog that could not open as cancelled. No person cancels this fast.
const TOO_FAST_FOR_A_PERSON: Duration = Duration::from_millis(600);

/// What the path is wanted for.
pub enum Purpose {
    Open,
    SaveAs(SheetId, Box<Document>),
    Export { name: String, extension: &'static str, contents: Vec<u8> },
}

impl Purpose {
    pub fn verb(&self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::SaveAs(..) => "Save",
            Self::Export { .. } => "Export",
        }
    }

    fn extension(&self) -> &'static str {
        if let Self::Export { extension, .. } = self { extension } else { "ron" }
    }

    fn suggested_file(&self) -> String {
        match self {
            Self::Open => String::new(),
            Self::SaveAs(_, document) => format!("{}.ron", file_stem(document.name())),
            Self::Export { name, extension, .. } => format!("{}.{extension}", file_stem(name)),
        }
    }
}

enum Reply {
    Chosen(PathBuf),
    Cancelled,
    Unavailable,
}

pub struct OpenFileDialog {
    purpose: Purpose,
    reply: Receiver<Reply>,
}

impl App {
    pub(super) fn ask_for_path(&mut self, ctx: &Context, purpose: Purpose) {
        if !self.has_system_dialogs {
            return self.ask_by_typing(purpose);
        }
        if self.file_dialog.is_some() {
            return self.toasts.say("A file dialog is open already.");
        }
        let extension = purpose.extension();
        let dialog = rfd::AsyncFileDialog::new().add_filter(extension.to_uppercase(), &[extension]);
        let dialog = dialog.set_directory(self.likely_folder());
        let start = Instant::now();
        // macOS wants the dialog made on this thread; only the wait may move to another.
        let answer: Pin<Box<dyn Future<Output = _> + Send>> = match purpose {
            Purpose::Open => Box::pin(dialog.pick_file()),
            _ => Box::pin(dialog.set_file_name(purpose.suggested_file()).save_file()),
        };
        let (sender, reply) = mpsc::channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            // The window may have closed meanwhile.
            let _ = sender.send(match pollster::block_on(answer) {
                Some(file) => Reply::Chosen(file.path().to_owned()),
                None if start.elapsed() < TOO_FAST_FOR_A_PERSON => Reply::Unavailable,
                None => Reply::Cancelled,
            });
            ctx.request_repaint();
        });
        self.file_dialog = Some(OpenFileDialog { purpose, reply });
    }

    fn likely_folder(&self) -> PathBuf {
        let recent = self.library.recent.first().and_then(|file| file.parent()).map(Path::to_owned);
        recent.or_else(std::env::home_dir).unwrap_or_default()
    }

    fn ask_by_typing(&mut self, purpose: Purpose) {
        let path = self.likely_folder().join(purpose.suggested_file()).to_string_lossy().into_owned();
        self.dialog = Some(Dialog::TypePath { purpose, path });
    }

    pub(super) fn poll_file_dialog(&mut self) {
        let Some(dialog) = self.file_dialog.take() else { return };
        match dialog.reply.try_recv() {
            Err(mpsc::TryRecvError::Empty) => self.file_dialog = Some(dialog),
            Ok(Reply::Chosen(path)) => self.use_path(dialog.purpose, &path, true),
            Ok(Reply::Cancelled) => {}
            Ok(Reply::Unavailable) | Err(mpsc::TryRecvError::Disconnected) => self.ask_by_typing(dialog.purpose),
        }
    }

    /// `may_replace` says that the player has agreed to replace a file at exactly this path.
    pub(super) fn use_path(&mut self, purpose: Purpose, chosen: &Path, may_replace: bool) {
        let chosen = std::path::absolute(chosen).unwrap_or_else(|_| chosen.to_owned());
        let needs_extension = chosen.extension().is_none() && !matches!(purpose, Purpose::Open) && !chosen.is_dir();
        let path = if needs_extension { chosen.with_extension(purpose.extension()) } else { chosen };
        match purpose {
            Purpose::Open => self.open_files(&[path]),
            _ if path.is_file() && (needs_extension || !may_replace) => {
                self.dialog = Some(Dialog::Replace(purpose, path))
            }
            Purpose::SaveAs(id, document) => self.save_to(id, *document, &path),
            Purpose::Export { contents, .. } => match storage::write_atomically(&path, &contents) {
                Ok(()) => self.toasts.say(format!("Exported to {}.", path.display())),
                Err(error) => self.toasts.problem(format!("Could not write {}: {error}.", path.display())),
            },
        }
    }
}
