//! The folder of saved scenarios, one file each.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::storage::{self, FileError, Stored};
use super::{Document, Game, text};

/// Where Oddsmith keeps its own files.
#[derive(Clone, Debug, PartialEq)]
pub struct DataFolder(pub PathBuf);

impl DataFolder {
    /// `ODDSMITH_DATA_DIR`, or the platform's folder for application data.
    pub fn of_this_user() -> Self {
        let chosen = std::env::var_os("ODDSMITH_DATA_DIR").filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual = || directories::ProjectDirs::from("", "", "Oddsmith").map(|dirs| dirs.data_dir().to_owned());
        let folder = chosen.or_else(usual).unwrap_or_else(|| "oddsmith-data".into());
        Self(std::path::absolute(&folder).unwrap_or(folder))
    }

    pub fn library(&self) -> Shelf {
        Shelf(self.0.join("library"))
    }

    /// Unsaved work that made way for something else.
    pub fn drafts(&self) -> Shelf {
        Shelf(self.0.join("unsaved"))
    }

    pub fn trash(&self) -> Shelf {
        Shelf(self.0.join("deleted"))
    }
}

/// A folder of documents.
#[derive(Clone, Debug)]
pub struct Shelf(PathBuf);

impl Shelf {
    pub fn holds(&self, path: &Path) -> bool {
        path.parent() == Some(&self.0)
    }

    /// Its `.ron` files. Hidden ones, such as what an interrupted save left behind, are passed over.
    pub fn files(&self) -> io::Result<Vec<PathBuf>> {
        let entries = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let visible = entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let paths = visible.map(|entry| entry.path());
        Ok(paths.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))).collect())
    }

    /// Saves the document as a new file.
    pub fn add(&self, document: &Document) -> Result<Stored, FileError> {
        self.with_free_path(document.name(), |path| storage::save(path, document))
    }

    /// Moves a file here from another shelf, without reading it.
    pub fn take_in(&self, file: &Path) -> Result<PathBuf, FileError> {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        self.with_free_path(&name, |path| Ok(fs::rename(file, path).map(|()| path.to_owned())?))
    }

    fn with_free_path<R>(
        &self,
        name: &str,
        create: impl FnOnce(&Path) -> Result<R, FileError>,
    ) -> Result<R, FileError> {
        fs::create_dir_all(&self.0)?;
        // Two windows must not settle on the same free name.
        let lock = storage::open_lock(&self.0.join(".lock"))?;
        lock.lock()?;
        let names =
            self.files()?.into_iter().filter_map(|path| Some(path.file_name()?.to_string_lossy().to_lowercase()));
        let taken: HashSet<String> = names.collect();
        let stem = file_stem(name);
        let mut file = format!("{stem}.ron");
        for number in 2.. {
            if !taken.contains(&file) {
                break;
            }
            file = format!("{stem}-{number}.ron");
        }
        create(&self.0.join(file))
    }
}

/// A file name that is legal on every system and leaves no folder. The name as typed is kept inside the file.
pub fn file_stem(name: &str) -> String {
    const LONGEST: usize = 60;
    let ascii = deunicode::deunicode(name).to_lowercase();
    let words: Vec<_> = ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut stem = words.join("-");
    stem.truncate(LONGEST);
    let is_windows_device = match stem.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "com" | "lpt" => stem.len() == 4,
        _ => matches!(stem.as_str(), "con" | "prn" | "aux" | "nul"),
    };
    match stem.trim_end_matches('-') {
        "" => "scenario".to_owned(),
        stem if is_windows_device => format!("{stem}-scenario"),
        stem => stem.to_owned(),
    }
}

/// A game's built-in examples.
pub fn examples(game: &Game) -> impl Iterator<Item = Document> + use<> {
    game.setup().examples().iter().map(|example| text::read(example).expect("a test reads every example"))
}
