#![allow(clippy::unwrap_used)]

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use oddsmith::app::{App, job};
use oddsmith::scenario::{Game, Report};
use tempfile::TempDir;

/// A window with a data folder of its own. It derefs to the kittest harness.
pub struct Window {
    harness: Harness<'static, App>,
    pub folder: TempDir,
}

impl Window {
    /// As on a first start.
    pub fn fresh() -> Self {
        Self::start(TempDir::new().unwrap(), &[])
    }

    /// With this scenario text opened from a file.
    pub fn with(scenario: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("opened.ron");
        std::fs::write(&file, scenario).unwrap();
        Self::start(folder, &[file])
    }

    pub fn start(folder: TempDir, files: &[PathBuf]) -> Self {
        let data = folder.path().join("data");
        let harness = Harness::builder()
            .with_size([1400.0, 1000.0])
            .build_eframe(|cc| App::new(&cc.egui_ctx, data, files).without_system_dialogs());
        let mut window = Self { harness, folder };
        window.settle();
        window
    }

    /// Closes the window and opens it again on the same data folder.
    pub fn restart(self) -> Self {
        Self::start(self.close(), &[])
    }

    pub fn close(self) -> TempDir {
        drop(self.harness);
        self.folder
    }

    /// The files in a folder of the data folder, such as "library".
    pub fn files(&self, shelf: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.folder.path().join("data").join(shelf)).into_iter().flatten();
        let paths = entries.map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "ron")).collect();
        files.sort();
        files
    }

    /// Replaces the text of a field, and presses Enter.
    pub fn fill(&mut self, field: &str, text: &str) {
        self.get_by_role_and_label(egui::Role::TextInput, field).focus();
        self.settle();
        self.press(egui::Modifiers::COMMAND, egui::Key::A);
        self.type_text(text);
        self.press(egui::Modifiers::NONE, egui::Key::Enter);
    }

    /// Clicks an item of a menu.
    pub fn choose(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.click(item);
    }

    /// Runs frames until all background work is done and shown.
    pub fn settle(&mut self) {
        let start = Instant::now();
        // Work that starts and ends within one frame is never seen as busy, and what it opens takes frames to show.
        const QUIET_FRAMES: u32 = 8;
        let mut quiet_frames = 0;
        while quiet_frames < QUIET_FRAMES {
            assert!(start.elapsed() < Duration::from_secs(120), "the window never came to rest");
            let was_busy = job::is_busy(&self.ctx);
            self.step();
            if was_busy || job::is_busy(&self.ctx) {
                quiet_frames = 0;
                std::thread::sleep(Duration::from_millis(2));
            } else {
                quiet_frames += 1;
            }
        }
    }

    pub fn click(&mut self, label: &str) {
        self.get_by_label(label).click();
        self.settle();
    }

    pub fn press(&mut self, modifiers: egui::Modifiers, key: egui::Key) {
        self.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types into whatever has the focus.
    pub fn type_text(&mut self, text: &str) {
        self.event(egui::Event::Text(text.to_owned()));
        self.settle();
    }

    /// Opens a picker, searches, and takes the best match.
    pub fn pick(&mut self, button: &str, search: &str) {
        self.click(button);
        self.type_text(search);
        self.press(egui::Modifiers::NONE, egui::Key::Enter);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.query_all_by_label_contains(text).next().is_some()
    }

    pub fn game(&self) -> &Game {
        &self.state().scenario().game
    }

    pub fn report(&self) -> &Report {
        self.state().report().expect("a result is on screen")
    }
}

impl Deref for Window {
    type Target = Harness<'static, App>;

    fn deref(&self) -> &Self::Target {
        &self.harness
    }
}

impl DerefMut for Window {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.harness
    }
}
