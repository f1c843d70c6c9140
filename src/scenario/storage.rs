//! Reading and writing files, so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::text::{self, LARGEST, ReadError};
use super::{Document, Scenario};

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("it was changed by another window or program")]
    Changed,
}

/// A file as it was when last read or written.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Stored {
    pub path: PathBuf,
    pub text: String,
}

fn read_text(path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::with_capacity(4096);
    File::open(path)?.take(LARGEST as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LARGEST {
        return Err(ReadError::TooLarge.into());
    }
    String::from_utf8(bytes).map_err(|_| ReadError::Invalid("not UTF-8 text; save it again as UTF-8".to_owned()).into())
}

/// Reads a file. A document with no name takes the file's.
pub fn load(path: &Path) -> Result<(Document, Stored), FileError> {
    let text = read_text(path)?;
    let mut document = text::read(&text)?;
    if document.name().is_empty() {
        *document.labels_mut().0 = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    }
    Ok((document, Stored { path: path.to_owned(), text }))
}

/// Reads a file that must hold one whole scenario.
pub fn load_scenario(path: &Path) -> Result<Scenario, FileError> {
    let held = match load(path)?.0 {
        Document::Scenario(scenario) => return Ok(scenario),
        Document::Side(_) => "one side of a fight, not a scenario",
        Document::Comparison(_) => "a comparison; use `compare`",
    };
    Err(ReadError::Invalid(format!("it holds {held}")).into())
}

/// Saves over whatever is at `path`, unless that is a file of a newer format.
pub fn save(path: &Path, document: &Document) -> Result<Stored, FileError> {
    save_text(path, text::write(document))
}

fn save_text(path: &Path, text: String) -> Result<Stored, FileError> {
    if text.len() > LARGEST {
        return Err(ReadError::TooLarge.into());
    }
    if path.is_file()
        && let Err(newer @ FileError::Read(ReadError::Newer(_))) = load(path)
    {
        return Err(newer);
    }
    write_atomically(path, text.as_bytes())?;
    Ok(Stored { path: path.to_owned(), text })
}

impl Stored {
    /// Whether someone else has written to the file since. A file that is gone has nothing to lose.
    pub fn is_changed(&self) -> bool {
        self.path.exists() && !read_text(&self.path).is_ok_and(|text| text == self.text)
    }

    /// Saves to the same file, unless someone else has written to it since.
    pub fn save_over(&self, document: &Document) -> Result<Self, FileError> {
        if self.is_changed() { Err(FileError::Changed) } else { save(&self.path, document) }
    }

    /// The same for a document that differs from the file only in its name and star, which keeps the file's comments.
    pub fn save_labels(&self, document: &Document) -> Result<Self, FileError> {
        if self.is_changed() {
            Err(FileError::Changed)
        } else {
            save_text(&self.path, text::relabelled(&self.text, document))
        }
    }
}

/// Opens an empty file that is there only to be locked. Windows may refuse to truncate one that is.
pub fn open_lock(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}

/// Leaves the old contents or the new, whenever the program stops.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A rename would replace a link instead of its target, and would ignore the target's protection.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    match fs::metadata(&target) {
        Ok(existing) if !existing.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let mut file = AtomicWriteFile::open(&target)?;
    file.write_all(contents)?;
    file.commit()
}
