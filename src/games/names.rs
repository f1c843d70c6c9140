//! Matches the names that people type, whatever their case, spacing, accents and punctuation.

use foldhash::HashMap;

/// The form in which two names are compared. Ω is spelt out, since it tells printings of a card apart.
pub fn key(name: &str) -> String {
    let spelt = name.replace(['\u{3A9}', '\u{3C9}', '\u{2126}'], "omega");
    deunicode::deunicode(&spelt).chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// A name that matches nothing, with the valid ones closest to it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} \"{name}\"; the nearest names are {}", nearest.join(", "))]
pub struct UnknownName {
    what: &'static str,
    name: String,
    nearest: Vec<String>,
}

/// The names of one sort of thing. Several names may share a value.
#[derive(Debug)]
pub struct Names<T> {
    what: &'static str,
    entries: HashMap<String, (String, T)>,
}

impl<T: Copy> Names<T> {
    /// `what` is the word for the things in an error message, such as "faction".
    pub fn new<'a>(what: &'static str, entries: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        Self { what, entries: entries.into_iter().map(|(name, value)| (key(name), (name.to_owned(), value))).collect() }
    }

    pub fn find(&self, name: &str) -> Result<T, UnknownName> {
        let wanted = key(name);
        self.entries.get(&wanted).map(|&(_, value)| value).ok_or_else(|| UnknownName {
            what: self.what,
            name: name.chars().take(LONGEST_COMPARED).collect(),
            nearest: self.nearest(&wanted[..wanted.len().min(LONGEST_COMPARED)]),
        })
    }

    fn nearest(&self, wanted: &str) -> Vec<String> {
        let likeness = |key: &str| strsim::jaro_winkler(key, wanted) + f64::from(key.contains(wanted));
        let mut ranked: Vec<_> = self.entries.iter().map(|(key, (name, _))| (likeness(key), name)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
        ranked.iter().take(3).map(|(_, name)| format!("\"{name}\"")).collect()
    }
}

/// Keeps the search for near names quick, and the message short, when a file holds a page of text for a name.
const LONGEST_COMPARED: usize = 80;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_as_people_type_them() {
        let names = Names::new("card", [("Sardakk N'orr", 0), ("Grid", 1), ("Grid Ω", 2), ("Grid ΩΩ", 3)]);
        for (typed, value) in [("sardakk nörr", 0), ("GRID", 1), ("grid omega", 2), ("Grid ω", 2), ("Grid Ω Omega", 3)]
        {
            assert_eq!(names.find(typed), Ok(value), "{typed}");
        }
        let message = names.find("Sardak").unwrap_err().to_string();
        assert!(message.starts_with("unknown card \"Sardak\"; the nearest names are \"Sardakk N'orr\""), "{message}");
    }
}
