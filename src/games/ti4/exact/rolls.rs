//! What a side's dice come to in each of its states.

use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::{Equivalent, IndexMap};

use super::chain::PAST_ANY_BUDGET;
use super::side::{SideStates, Span, StateId};
use crate::games::BySide;
use crate::games::ti4::rules::{Aura, Batch, Fight, Forces, Line, Notes, Throw};

/// The weights of a roll start and end on a multiple of this, so that the sweep needs no remainder loop.
pub const LANE_BLOCK: usize = 4;

/// In multiplications.
const LARGEST_POOL: u64 = 10_000_000;

/// A weight for each batch, by number, from `first` on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights {
    pub first: u32,
    /// One past the last batch with any weight.
    pub end: u32,
    pub span: Span,
}

/// The rolls that leave the roller in one state and look alike to cards.
#[derive(Clone, Copy, Debug, Default)]
pub struct Case {
    pub state: StateId,
    /// The opponent's counters, if the roll has spent one of the cards tracked there.
    pub foe_cards: Option<u128>,
    pub notes: Notes,
    pub weights: Weights,
    /// The sum of the weights.
    pub chance: f64,
}

#[derive(PartialEq, Eq, Hash)]
pub struct ThrowKey(usize, Vec<Line>, [u16; 5]);

/// Hashes as [`ThrowKey`] does.
#[derive(Hash)]
struct BorrowedKey<'a>(usize, &'a [Line], [u16; 5]);

impl Equivalent<ThrowKey> for BorrowedKey<'_> {
    fn equivalent(&self, key: &ThrowKey) -> bool {
        (self.0, self.1, self.2) == (key.0, &key.1[..], key.2)
    }
}

pub type KnownThrows = IndexMap<ThrowKey, Weights, FixedState>;

/// The batches that a side makes in one volley, numbered so that each comes after the one with a hit fewer.
#[derive(Default)]
pub struct Batches {
    /// Each with the number of the batch that has a hit fewer.
    pub listed: Vec<(Batch, Option<u32>)>,
    /// Batches `0..plain` are that many ordinary hits. The rest are looked up.
    plain: u16,
    numbers: HashMap<Batch, u32>,
    changed: HashMap<(u32, [i16; 2]), Weights>,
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
    /// The side's roll, as a span of `cases`.
    #[inline]
    pub fn roll(&mut self, stage: usize, state: StateId, foes: &Self, foe: StateId) -> Span {
        match self.known(stage, foes.aura_id(foe), state) {
            Some(entry) if entry.cases.len > 0 => entry.cases,
            _ => self.work_out_roll(stage, state, foes, foe),
        }
    }

    /// Whether the roll has been found to be a single case that depends on nothing of the opponent but its aura.
    pub fn rolls_plainly(&self, stage: usize, state: StateId, foes: &Self, foe: StateId) -> bool {
        self.known(stage, foes.aura_id(foe), state).is_some_and(|entry| entry.cases.len == 1)
    }

    fn work_out_roll(&mut self, stage: usize, state: StateId, foes: &Self, foe: StateId) -> Span {
        self.probes += 1;
        let side = self.side;
        let auras = BySide::from_fn(|each| if each == side { *self.aura(state) } else { *foes.aura(foe) });
        let mut forces = BySide::from_fn(|each| if each == side { *self.force(state) } else { *foes.force(foe) });
        let mut throw = Throw::default();
        let mut fight = Fight::probe(self.rules, self.schedule.theatre, &mut forces, side, auras);
        fight.gather(side, self.volley(stage), &mut throw);
        // The probe has the real opponent, so a roll that reads it is still right for this one cell.
        let mut alone = !fight.has_strayed();
        let work = throw.pool.work();
        self.work += 3 * work;
        if work > LARGEST_POOL {
            // It could not be called off in time. No result comes of these dice, since the chain halts at its next check.
            (self.work, throw.pool) = (self.work + PAST_ANY_BUDGET, Default::default());
        }
        let start = self.cases.len() as u32;
        if throw.is_final() {
            let (state, weights) = (self.renumber(state, &forces[side]), self.weights_of(stage, &throw));
            self.cases.push(Case { state, foe_cards: None, notes: Notes::default(), weights, chance: 1.0 });
        } else {
            alone &= self.add_cases(stage, &throw, forces, auras);
        }
        let cases = Span { start, len: self.cases.len() as u32 - start };
        for case in &mut self.cases[cases.range()] {
            case.foe_cards =
                case.foe_cards.or(Some(forces[side.other()].cards)).filter(|&cards| cards != foes.force(foe).cards);
        }
        if alone {
            self.entry(stage, foes.aura_id(foe), state).cases = cases;
        }
        cases
    }

    fn weights_of(&mut self, stage: usize, throw: &Throw) -> Weights {
        let (lines, rest) = throw.key();
        if let Some(&weights) = self.throws.get(&BorrowedKey(stage, lines, rest)) {
            return weights;
        }
        let (batches, mut rolls) = (&mut self.batches[stage], std::mem::take(&mut self.numbered));
        rolls.clear();
        throw.pool.for_each_outcome(|tally, chance| rolls.push((batches.number(throw.batch(tally)), chance)));
        self.probes += 1 + rolls.len() as u64 / 8;
        let weights = self.add_weights(rolls.iter().copied());
        self.numbered = rolls;
        self.throws.insert(ThrowKey(stage, lines.to_vec(), rest), weights);
        weights
    }

    /// Follows each tally through the cards that act on it. Says whether that needed only the opponent's aura.
    fn add_cases(&mut self, stage: usize, throw: &Throw, mut forces: Forces, auras: BySide<Aura>) -> bool {
        let side = self.side;
        let cards = forces.map(|force| force.cards);
        let mut rolls: Vec<_> = throw.outcomes().iter().map(|&(tally, chance)| (cards, tally, chance)).collect();
        let mut fight = Fight::probe(self.rules, self.schedule.theatre, &mut forces, side, auras);
        for spoiler in 0..throw.spoilers() {
            let mut spoiled = IndexMap::<_, f64, FixedState>::default();
            rolls.retain_mut(|(cards, tally, chance)| {
                let again = fight.with_cards(cards, |fight| fight.spoils(throw, spoiler, *tally));
                if again {
                    *spoiled.entry(*cards).or_default() += *chance;
                }
                !again
            });
            for (cards, mass) in spoiled {
                rolls.extend(throw.afresh().iter().map(|&(tally, chance)| (cards, tally, mass * chance)));
            }
        }
        let finish = |(mut cards, tally, chance)| {
            let rolled = fight.with_cards(&mut cards, |fight| fight.finish_roll(throw, tally));
            ((cards, rolled.notes), self.batches[stage].number(rolled.batch), chance)
        };
        let mut rolls: Vec<_> = rolls.into_iter().map(finish).collect();
        let alone = !fight.has_strayed();
        self.probes += 2 * rolls.len() as u64;
        rolls.sort_by_key(|&(case, ..)| case);
        for case in rolls.chunk_by(|a, b| a.0 == b.0) {
            let (cards, notes) = case[0].0;
            forces[side].cards = cards[side];
            let state = self.number(&forces[side]);
            let weights = self.add_weights(case.iter().map(|&(_, batch, chance)| (batch, chance)));
            let chance = case.iter().map(|&(.., chance)| chance).sum();
            self.cases.push(Case { state, foe_cards: Some(cards[side.other()]), notes, weights, chance });
        }
        alone
    }

    fn add_weights(&mut self, rolls: impl Iterator<Item = (u32, f64)> + Clone) -> Weights {
        let (least, end) =
            rolls.clone().fold((u32::MAX, 0), |(least, end), (batch, _)| (least.min(batch), end.max(batch + 1)));
        let first = least - least % LANE_BLOCK as u32;
        let span = Span { start: self.weights.len() as u32, len: (end - first).next_multiple_of(LANE_BLOCK as u32) };
        self.weights.resize(span.range().end, 0.0);
        rolls.for_each(|(batch, chance)| self.weights[(span.start + batch - first) as usize] += chance);
        Weights { first, end, span }
    }

    /// The batches that have weight, by number.
    #[inline]
    pub fn weighted(&self, weights: Weights) -> impl Iterator<Item = (u32, f64)> + Clone {
        (weights.first..).zip(self.weights[weights.span.range()].iter().copied()).filter(|&(_, weight)| weight > 0.0)
    }

    /// The weights of the batches that `rewrite` keeps, as it changes them.
    pub fn rewritten(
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

    /// The same weights after a card has added hits or taken them away.
    pub fn changed(&mut self, stage: usize, weights: Weights, by: [i16; 2]) -> Weights {
        if by == [0, 0] {
            return weights;
        }
        let key = (weights.span.start, by);
        if let Some(&changed) = self.batches[stage].changed.get(&key) {
            return changed;
        }
        let changed = self.rewritten(stage, weights, |_, batch| Some(batch.changed(by))).unwrap_or(weights);
        self.batches[stage].changed.insert(key, changed);
        changed
    }
}
