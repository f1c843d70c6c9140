//! The batches of hits that a side can make, numbered, and a roll as a weight for each.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::side::{SideStates, Span};
use crate::games::ti4::rules::Batch;

/// The weights of a roll start and end on a multiple of this, so that the sweep needs no remainder loop.
pub const LANE_BLOCK: usize = 4;

/// A weight for each batch, by number, from `first` on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights {
    pub first: u32,
    /// One past the last batch with any weight.
    pub end: u32,
    pub span: Span,
}

/// The batches that a side makes in one volley, numbered so that each comes after the one with a hit fewer.
#[derive(Default)]
pub struct Batches {
    /// Each with the number of the batch that has a hit fewer.
    pub listed: Vec<(Batch, Option<u32>)>,
    /// Batches `0..plain` are that many ordinary hits. The rest are looked up.
    plain: u16,
    numbers: HashMap<Batch, u32>,
    /// What [`SideStates::changed`] has found.
    changed: HashMap<(u32, [i16; 2], u8), Weights>,
    /// What [`SideStates::parts_by_label`] has found.
    labelled: HashMap<u32, Vec<(Vec<u8>, Span)>>,
    pub parts: Vec<(u8, Weights)>,
}

impl Batches {
    pub fn len(&self) -> u32 {
        self.listed.len() as u32
    }

    pub fn get(&self, number: u32) -> Batch {
        self.listed[number as usize].0
    }

    #[inline]
    fn find(&self, batch: Batch) -> Option<u32> {
        if batch.hits[0] < self.plain && batch == Batch::of(batch.hits[0]) {
            return Some(batch.hits[0].into());
        }
        self.numbers.get(&batch).copied()
    }

    #[inline]
    pub fn number(&mut self, batch: Batch) -> u32 {
        self.find(batch).unwrap_or_else(|| self.add(batch))
    }

    /// Whether each number under `end` is that of so many ordinary hits. It makes them so if it still can.
    #[inline]
    pub fn are_plain_below(&mut self, end: u16) -> bool {
        while self.plain < end && self.len() == u32::from(self.plain) {
            self.listed.push((Batch::of(self.plain), self.len().checked_sub(1)));
            self.plain += 1;
        }
        self.plain >= end
    }

    /// Numbers the batch, after those with fewer hits that have no number yet.
    fn add(&mut self, batch: Batch) -> u32 {
        let missing = |fewer: &Batch| self.find(*fewer).is_none();
        let fewer: Vec<_> =
            std::iter::successors(batch.one_fewer(), |batch| batch.one_fewer()).take_while(missing).collect();
        for batch in fewer.into_iter().rev().chain([batch]) {
            let (number, lesser) = (self.len(), batch.one_fewer().and_then(|fewer| self.find(fewer)));
            if number == u32::from(self.plain) && batch == Batch::of(self.plain) {
                self.plain += 1;
            } else {
                self.numbers.insert(batch, number);
            }
            self.listed.push((batch, lesser));
        }
        self.len() - 1
    }
}

impl SideStates<'_> {
    pub(super) fn add_weights(&mut self, rolls: impl Iterator<Item = (u32, f64)> + Clone) -> Weights {
        let (least, end) =
            rolls.clone().fold((u32::MAX, 0), |(least, end), (batch, _)| (least.min(batch), end.max(batch + 1)));
        let first = least - least % LANE_BLOCK as u32;
        let span = Span { start: self.weights.len() as u32, len: (end - first).next_multiple_of(LANE_BLOCK as u32) };
        self.work += 8 * u64::from(span.len);
        self.weights.resize(span.range().end, 0.0);
        rolls.for_each(|(batch, chance)| self.weights[(span.start + batch - first) as usize] += chance);
        self.tails.extend(&self.weights[span.range()]);
        self.tails[span.range()].iter_mut().rev().fold(0.0, |after, weight| {
            *weight += after;
            *weight
        });
        Weights { first, end, span }
    }

    /// The batches that have weight, by number.
    #[inline]
    pub fn weighted(&self, weights: Weights) -> impl Iterator<Item = (u32, f64)> + Clone {
        (weights.first..).zip(self.weights[weights.span.range()].iter().copied()).filter(|&(_, weight)| weight > 0.0)
    }

    /// The weights of the batches that `rewrite` keeps, as it changes them.
    fn rewritten(
        &mut self,
        stage: usize,
        weights: Weights,
        rewrite: impl Fn(u32, Batch) -> Option<Batch>,
    ) -> Option<Weights> {
        let mut rolls: Vec<_> = self.weighted(weights).collect();
        let batches = &mut self.batches[stage];
        rolls.retain_mut(|(number, _)| {
            rewrite(*number, batches.get(*number)).map(|batch| *number = batches.number(batch)).is_some()
        });
        self.probes += 1;
        (!rolls.is_empty()).then(|| self.add_weights(rolls.into_iter()))
    }

    /// The same weights after cards have added hits or taken them away, and with hits that will join the batch.
    #[inline]
    pub fn changed(&mut self, stage: usize, weights: Weights, by: [i16; 2], joined: u8) -> Weights {
        if (by, joined) == ([0, 0], 0) {
            return weights;
        }
        let key = (weights.span.start, by, joined);
        self.batches[stage].changed.get(&key).copied().unwrap_or_else(|| {
            let change = |_, batch: Batch| Some(Batch { joined: joined.max(batch.joined), ..batch.changed(by) });
            let changed = self.rewritten(stage, weights, change).unwrap_or(weights);
            self.batches[stage].changed.insert(key, changed);
            changed
        })
    }

    /// Splits the weights by `labels`, one for each batch from the first. Gives a stretch of [`Batches::parts`].
    pub fn parts_by_label(&mut self, stage: usize, weights: Weights, labels: &[u8]) -> Span {
        let known = self.batches[stage].labelled.get(&weights.span.start).into_iter().flatten();
        if let Some(&(_, parts)) = { known }.find(|(known, _)| known == labels) {
            return parts;
        }
        let start = self.batches[stage].parts.len() as u32;
        for label in BTreeSet::from_iter(labels.iter().copied()) {
            let keep = |number: u32, batch| (labels[(number - weights.first) as usize] == label).then_some(batch);
            let part = self.rewritten(stage, weights, keep);
            self.batches[stage].parts.extend(part.map(|part| (label, part)));
        }
        let parts = Span { start, len: self.batches[stage].parts.len() as u32 - start };
        self.batches[stage].labelled.entry(weights.span.start).or_default().push((labels.to_vec(), parts));
        parts
    }
}
