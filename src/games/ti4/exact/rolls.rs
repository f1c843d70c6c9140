//! What a side's dice come to in each of its states.

use foldhash::fast::FixedState;
use indexmap::{Equivalent, IndexMap};

use super::batches::Weights;
use super::chain::PAST_ANY_BUDGET;
use super::memo::Place;
use super::side::{HandId, SideStates, Span, StateId};
use crate::games::BySide;
use crate::games::ti4::rules::{Aura, Fight, Forces, Line, Notes, Throw};

/// In multiplications. More could not be called off in time.
const LARGEST_POOL: u64 = 10_000_000;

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

/// A [`Case`] of some dice, whoever throws them.
#[derive(Clone, Copy)]
struct Fall {
    /// To be taken off each side's counters.
    spent: BySide<u128>,
    notes: Notes,
    weights: Weights,
    chance: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ThrowKey<Lines> {
    lines: Lines,
    stage: u16,
    terms: [u16; 8],
    /// Only for dice on which a card may be spent.
    hands: Option<BySide<HandId>>,
}

impl Equivalent<ThrowKey<Vec<Line>>> for ThrowKey<&[Line]> {
    fn equivalent(&self, key: &ThrowKey<Vec<Line>>) -> bool {
        (self.lines, self.stage, self.terms, self.hands) == (&key.lines[..], key.stage, key.terms, key.hands)
    }
}

/// Many states roll alike, so each handful of dice is worked out once.
pub struct Throws {
    /// A stretch of `falls`, and whether that needed no more of the opponent than its aura.
    known: IndexMap<ThrowKey<Vec<Line>>, (Span, bool), FixedState>,
    falls: Vec<Fall>,
}

impl Throws {
    pub fn with_capacity(throws: usize) -> Self {
        let known = IndexMap::with_capacity_and_hasher(throws, FixedState::default());
        Self { known, falls: Vec::with_capacity(throws) }
    }
}

impl SideStates<'_> {
    /// The side's roll, as a span of `cases`.
    #[inline]
    pub fn roll(&mut self, stage: usize, state: StateId, foes: &Self, foe: StateId) -> Span {
        let cases = self.rolls.get(Place { stage, foe: foes.aura_id(foe), state });
        if cases.len > 0 { cases } else { self.work_out_roll(stage, state, foes, foe) }
    }

    /// Whether the roll has been found to be a single case that depends on nothing of the opponent but its aura.
    pub fn rolls_plainly(&self, stage: usize, state: StateId, foes: &Self, foe: StateId) -> bool {
        self.rolls.get(Place { stage, foe: foes.aura_id(foe), state }).len == 1
    }

    fn work_out_roll(&mut self, stage: usize, state: StateId, foes: &Self, foe: StateId) -> Span {
        self.probes += 1;
        let side = self.side;
        let auras = BySide::seen_by(side, *self.aura(state), *foes.aura(foe));
        let mut forces = BySide::from_fn(|each| if each == side { *self.force(state) } else { *foes.force(foe) });
        let mut throw = Throw::default();
        let mut fight = Fight::probe(self.rules, self.schedule.theatre, &mut forces, side, auras);
        fight.gather(side, self.volley(stage), &mut throw);
        // The probe has the real opponent, so a roll that reads it is still right for this one cell.
        self.work += 150;
        let gathered_alone = !fight.has_strayed();
        let (falls, fell_alone) = self.falls_of(stage, &mut throw, &mut forces, auras);
        let cases = Span { start: self.cases.len() as u32, len: falls.len };
        for place in falls.range() {
            let Fall { spent, notes, weights, chance } = self.throws.falls[place];
            let cards = BySide::from_fn(|side| forces[side].cards - spent[side]);
            let foe_cards = Some(cards[side.other()]).filter(|&cards| cards != foes.force(foe).cards);
            let state = self.with_cards(state, cards[side], forces[side].active);
            self.cases.push(Case { state, foe_cards, notes, weights, chance });
        }
        if gathered_alone && fell_alone {
            *self.rolls.at(Place { stage, foe: foes.aura_id(foe), state }) = cases;
        }
        cases
    }

    fn falls_of(&mut self, stage: usize, throw: &mut Throw, forces: &mut Forces, auras: BySide<Aura>) -> (Span, bool) {
        throw.pool.simplify();
        let hand = |side| self.number_hand(self.rules.hand(side, &forces[side]));
        let (terms, hands) = (throw.terms(), throw.may_spend().then(|| BySide::from_fn(hand)));
        let key = ThrowKey { lines: &throw.pool.lines[..], stage: stage as u16, terms, hands };
        if let Some(&known) = self.throws.known.get(&key) {
            return known;
        }
        let key = ThrowKey { lines: key.lines.to_vec(), stage: key.stage, terms, hands };
        let work = throw.pool.work();
        self.work += work;
        if work > LARGEST_POOL {
            // No result comes of these dice, since the chain halts at its next check.
            (self.work, throw.pool) = (self.work + PAST_ANY_BUDGET, Default::default());
        }
        let start = self.throws.falls.len() as u32;
        let alone = if throw.is_final() {
            self.add_only_fall(stage, throw);
            true
        } else {
            self.add_falls(stage, throw, forces, auras)
        };
        let falls = (Span { start, len: self.throws.falls.len() as u32 - start }, alone);
        self.throws.known.insert(key, falls);
        falls
    }

    fn add_only_fall(&mut self, stage: usize, throw: &Throw) {
        let batches = &mut self.batches[stage];
        let plain = throw.plain_hits().filter(|(least, chances)| batches.are_plain_below(least + chances.len() as u16));
        let weights = if let Some((least, chances)) = plain {
            self.add_weights((least.into()..).zip(chances.iter().copied()))
        } else {
            let numbered = |(tally, chance)| (batches.number(throw.batch(tally)), chance);
            let rolls: Vec<_> = throw.pool.outcomes().into_iter().map(numbered).collect();
            self.add_weights(rolls.iter().copied())
        };
        self.probes += 1 + u64::from(weights.span.len) / 8;
        self.throws.falls.push(Fall { spent: BySide::default(), notes: Notes::default(), weights, chance: 1.0 });
    }

    /// Follows each tally through the cards that act on it. Says whether that needed only the opponent's aura.
    fn add_falls(&mut self, stage: usize, throw: &Throw, forces: &mut Forces, auras: BySide<Aura>) -> bool {
        let (before, mut forces) = (forces.map(|force| force.cards), *forces);
        let mut fight = Fight::probe(self.rules, self.schedule.theatre, &mut forces, self.side, auras);
        // The tallies that stand, each with the counters that it leaves; and the mass that is thrown afresh.
        let (mut standing, mut afresh) = (Vec::new(), Vec::<(_, f64)>::new());
        standing.extend(throw.outcomes().iter().map(|&(tally, chance)| (before, tally, chance)));
        for spoiler in 0..throw.spoilers() {
            let second_roll = throw.afresh();
            standing.retain_mut(|(cards, tally, chance)| {
                let again = fight.with_cards(cards, |fight| fight.spoils(throw, spoiler, *tally));
                if again {
                    *entry_for(&mut afresh, *cards) += *chance;
                }
                !again
            });
            for (cards, mass) in afresh.drain(..) {
                standing.extend(second_roll.iter().map(|&(tally, chance)| (cards, tally, mass * chance)));
            }
        }
        self.probes += standing.len() as u64 / 4;
        let mut cases: Vec<(_, Vec<(u32, f64)>)> = Vec::new();
        for (mut cards, tally, chance) in standing {
            let rolled = fight.with_cards(&mut cards, |fight| fight.finish_roll(throw, tally));
            entry_for(&mut cases, (rolled.notes, cards)).push((self.batches[stage].number(rolled.batch), chance));
        }
        for ((notes, cards), rolls) in cases {
            let (weights, chance) = (self.add_weights(rolls.iter().copied()), rolls.iter().map(|roll| roll.1).sum());
            self.throws.falls.push(Fall {
                spent: BySide::from_fn(|side| before[side] - cards[side]),
                notes,
                weights,
                chance,
            });
        }
        !fight.has_strayed()
    }
}

/// The value for `key` in a list of a few, of which the latest is the likeliest.
#[inline]
fn entry_for<K: PartialEq, V: Default>(list: &mut Vec<(K, V)>, key: K) -> &mut V {
    let place = list.iter().rposition(|(known, _)| *known == key).unwrap_or_else(|| {
        list.push((key, V::default()));
        list.len() - 1
    });
    &mut list[place].1
}
