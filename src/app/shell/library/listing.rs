//! Which items the panel lists, under which headings. It is worked out again only when that can have changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::item::{Item, Place};
use crate::games::names::key;
use crate::scenario::{Document, Game};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Section {
    Favourites,
    Damaged,
    Sides,
    Saved,
    Unsaved,
    Recent,
    Examples,
}

impl Section {
    fn of(item: &Item) -> Self {
        match (item.place, &item.document) {
            (Place::BuiltIn, _) => Self::Examples,
            (Place::Elsewhere, _) => Self::Recent,
            (_, Err(_)) => Self::Damaged,
            (Place::Drafts, _) => Self::Unsaved,
            _ if item.is_starred() => Self::Favourites,
            (_, Ok(Document::Side(_))) => Self::Sides,
            _ => Self::Saved,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Favourites => "Favourites",
            Self::Damaged => "Unreadable",
            Self::Sides => "Single sides",
            Self::Saved => "Saved",
            Self::Unsaved => "Unsaved",
            Self::Recent => "Recent files",
            Self::Examples => "Examples",
        }
    }
}

#[derive(Clone)]
pub enum Line {
    Heading(Section, usize),
    Item(Arc<Item>),
}

impl Line {
    pub fn height(&self) -> f32 {
        if matches!(self, Self::Heading(..)) { 28.0 } else { 44.0 }
    }
}

/// The scan, the game's title, the search and the folded sections.
type Basis = (u64, &'static str, String, BTreeSet<Section>);

#[derive(Default)]
pub struct Listing {
    pub search: String,
    pub folded: BTreeSet<Section>,
    /// Each with its distance from the top.
    lines: Vec<(f32, Line)>,
    basis: Option<Basis>,
}

impl Listing {
    /// Lists the items of `game`, or while there is a search, those of any game that match it.
    pub fn update(&mut self, scan: u64, items: &[Arc<Item>], game: &Game) {
        let basis = Some((scan, game.setup().title(), self.search.clone(), self.folded.clone()));
        if basis == self.basis {
            return;
        }
        self.basis = basis;
        let words: Vec<_> = self.search.split_whitespace().map(|word| (word, key(word))).collect();
        let is_listed =
            |item: &&Arc<Item>| match words.as_slice() {
                [] => item.game().is_none_or(|its| its.is_same_game(game)),
                _ => words.iter().all(|(word, key)| {
                    if key.is_empty() { item.name.contains(word) } else { item.search_key.contains(key) }
                }),
            };
        let mut listed: Vec<_> = items.iter().filter(is_listed).map(|item| (Section::of(item), item)).collect();
        listed.sort_by_key(|(section, _)| *section);
        self.lines.clear();
        for group in listed.chunk_by(|a, b| a.0 == b.0) {
            let section = group[0].0;
            let shown = if self.is_folded(section) { &[] } else { group };
            let items = shown.iter().map(|(_, item)| Line::Item(Arc::clone(item)));
            for line in std::iter::once(Line::Heading(section, group.len())).chain(items) {
                self.lines.push((self.height(), line));
            }
        }
    }

    pub fn is_folded(&self, section: Section) -> bool {
        self.search.trim().is_empty() && self.folded.contains(&section)
    }

    pub fn has_only_examples(&self) -> bool {
        matches!(self.lines.first(), Some((_, Line::Heading(Section::Examples, _))))
    }

    pub fn height(&self) -> f32 {
        self.lines.last().map_or(0.0, |(top, line)| top + line.height())
    }

    /// The lines between two heights, and one more at each end for the keyboard to move to.
    pub fn between(&self, top: f32, bottom: f32) -> &[(f32, Line)] {
        let first_below = |y: f32| self.lines.partition_point(|(top, _)| *top <= y);
        &self.lines[first_below(top).saturating_sub(2)..(first_below(bottom) + 1).min(self.lines.len())]
    }
}
