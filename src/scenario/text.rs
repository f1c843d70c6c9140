//! Documents as RON text.

use std::borrow::Cow;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::document::VERSION;
use super::{Document, spelling};
use crate::games::names::Names;

/// The size limit of a file, in bytes.
pub const LARGEST: usize = 1 << 20;

/// More than the format has structs and enums, each of which may need its words respelt once.
const MOST_RESPELLINGS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("larger than the limit of 1 MiB")]
    TooLarge,
    #[error("written by a newer Oddsmith, in format version {0}; this one reads version {VERSION}")]
    Newer(u64),
    #[error("line {line}, column {column}: {cause}")]
    Syntax { line: usize, column: usize, cause: String },
    #[error("{0}")]
    Invalid(String),
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// Reads a file's text.
pub fn read(text: &str) -> Result<Document, ReadError> {
    if text.len() > LARGEST {
        return Err(ReadError::TooLarge);
    }
    let document = from_ron(text)?;
    if let Document::Comparison(comparison) = &document {
        comparison.check().map_err(ReadError::Invalid)?;
    }
    Ok(document)
}

/// A file's text.
pub fn write(document: &Document) -> String {
    let nesting = if matches!(document, Document::Comparison(_)) { 5 } else { 3 };
    let layout = PrettyConfig::new().new_line("\n").depth_limit(nesting);
    options().to_string_pretty(document, layout).expect("every document is plain data") + "\n"
}

/// `text` with the name and star of `document`, which it otherwise holds already.
pub fn relabelled(text: &str, document: &Document) -> String {
    let (name, _, starred) = document.labels();
    let edited = spelling::with_field(text, "starred", &starred.to_string());
    let edited = edited.and_then(|text| spelling::with_field(&text, "name", &to_ron(&name)));
    edited.filter(|text| read(text).as_ref() == Ok(document)).unwrap_or_else(|| write(document))
}

/// Any value on one line, as a file would hold it.
pub fn to_ron(value: &impl Serialize) -> String {
    options().to_string_pretty(value, PrettyConfig::new().depth_limit(0)).expect("every document is plain data")
}

/// Reads any value, with fields and variants in any letter case.
pub fn from_ron<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    let mut text = Cow::Borrowed(text.trim_start_matches('\u{FEFF}'));
    let mut respellings = 0;
    loop {
        let error = match options().from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        // A newer file fails on whatever is new in it, which need not come after its version.
        if let Some(version) = stated_version(&text).filter(|&version| version > VERSION) {
            return Err(ReadError::Newer(version));
        }
        let respelt = match &error.code {
            ron::Error::NoSuchStructField { expected, .. } => spelling::respelt(&text, expected, true),
            ron::Error::NoSuchEnumVariant { expected, .. } => spelling::respelt(&text, expected, false),
            _ => spelling::respelt(&spelling::with_plain_spaces(&text), &["true", "false", "None", "Some"], false),
        };
        respellings += 1;
        if respelt == text || respellings > MOST_RESPELLINGS {
            let ron::error::Position { line, col: column } = error.span.start;
            return Err(ReadError::Syntax { line, column, cause: cause(&error.code, &text) });
        }
        text = Cow::Owned(respelt);
    }
}

fn stated_version(text: &str) -> Option<u64> {
    let mut words = spelling::words(text);
    words.find(|word| word.is_field && text[word.span.clone()].eq_ignore_ascii_case("version"))?;
    text[words.next()?.span].parse().ok()
}

fn cause(error: &ron::Error, text: &str) -> String {
    let unknown = |what, expected: &[&str], found: &str| {
        let names = Names::new(what, expected.iter().map(|&name| (name, ())));
        names.find(found).err().map_or_else(|| error.to_string(), |unknown| unknown.to_string())
    };
    match error {
        _ if spelling::words(text).next().is_none() => "there is no scenario in it".to_owned(),
        ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", expected, found),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("word", expected, found),
        _ => error.to_string().chars().take(400).collect(),
    }
}
