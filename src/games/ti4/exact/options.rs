//! Every state in which a batch can leave a side that chooses its own casualties.

use foldhash::HashMap;

use super::halt::{Allowance, Halt};
use super::side::{AuraId, SideStates, Span, StateId};
use super::takes::{Receiving, take_hits};
use crate::games::BySide;
use crate::games::ti4::rules::{Batch, Fight, Forces, Grain};
use crate::odds::Explorer;

#[derive(Default)]
pub struct Options {
    /// The states of each list. Without any, the batch cannot be taken apart from the opponent.
    lists: Vec<Option<Span>>,
    states: Vec<StateId>,
    /// The list for each batch, by number.
    by_batch: HashMap<(usize, AuraId, StateId), Vec<u32>>,
    single: HashMap<(usize, AuraId, StateId, Batch), Option<Span>>,
    /// The last list in which each state was put, plus 1.
    seen: Vec<usize>,
    pub work: u64,
}

impl Options {
    pub fn list(&self, list: u32) -> Option<Span> {
        self.lists[list as usize]
    }

    pub fn state(&self, place: usize) -> StateId {
        self.states[place]
    }

    /// The numbers of the lists for the opponent's batches under `end`, and perhaps more. A large fleet has millions
    /// of options, so it keeps to the `allowance` for `own` as it goes.
    pub fn lists(
        &mut self,
        own: &mut SideStates,
        foes: &SideStates,
        at: Receiving,
        end: u32,
        allowance: Allowance,
    ) -> Result<&[u32], Halt> {
        let key = (at.stage, at.foe.id, at.state);
        if self.by_batch.get(&key).is_none_or(|lists| lists.len() < end as usize) {
            let mut lists = self.by_batch.remove(&key).unwrap_or_default();
            let singly = own.grain(at.state, &at.foe) == Grain::SingleHits;
            for number in lists.len()..end as usize {
                let batches = &foes.batches[at.stage];
                let batch = batches.get(number as u32);
                let lesser = batches.listed[number].1.filter(|_| singly);
                let list = match lesser.map(|lesser| self.list(lists[lesser as usize])) {
                    Some(Some(before)) => self.with_one_more(own, at, before, batch.last_hit(), allowance)?,
                    Some(None) => None,
                    None => self.try_all(own, at, batch, allowance)?,
                };
                lists.push(self.lists.len() as u32);
                self.lists.push(list);
            }
            self.by_batch.insert(key, lists);
        }
        Ok(&self.by_batch[&key])
    }

    /// Taking h hits in every way is one more hit on top of taking h − 1 in every way.
    fn with_one_more(
        &mut self,
        own: &mut SideStates,
        at: Receiving,
        before: Span,
        hit: Batch,
        allowance: Allowance,
    ) -> Result<Option<Span>, Halt> {
        let mut steps = Vec::with_capacity(before.len as usize);
        for place in before.range() {
            let state = self.states[place];
            let key = (at.stage, at.foe.id, state, hit);
            let step = match self.single.get(&key) {
                Some(&step) => step,
                None => {
                    let step = self.try_all(own, Receiving { state, ..at }, hit, allowance)?;
                    self.single.insert(key, step);
                    step
                }
            };
            let Some(step) = step else { return Ok(None) };
            steps.push(step);
        }
        let start = self.states.len();
        steps.into_iter().flat_map(Span::range).for_each(|place| self.add(start, self.states[place]));
        self.work += 40 * u64::from(before.len);
        allowance.check(own.spent_work() + self.work)?;
        Ok(Some(self.since(start)))
    }

    fn try_all(
        &mut self,
        own: &mut SideStates,
        at: Receiving,
        batch: Batch,
        allowance: Allowance,
    ) -> Result<Option<Span>, Halt> {
        let (side, volley, start) = (own.side, own.volley(at.stage), self.states.len());
        let auras = BySide::seen_by(side, *own.aura(at.state), at.foe.aura);
        let (mut choices, mut forces) = (Explorer::default(), Forces::default());
        while choices.next_path() {
            own.probes += 1;
            allowance.check(own.spent_work() + self.work)?;
            forces[side] = *own.force(at.state);
            let mut fight =
                Fight::probe(own.rules, own.schedule.theatre, &mut forces, side, auras).with_dice(&mut choices);
            take_hits(&mut fight, volley, BySide([batch; 2]), at.settles);
            if fight.has_strayed() || fight.answered(side) > 0 {
                return Ok(None);
            }
            self.add(start, own.number(&forces[side]));
        }
        Ok(Some(self.since(start)))
    }

    /// Adds a state to the list that begins at `start`, unless it is there.
    fn add(&mut self, start: usize, state: StateId) {
        self.seen.resize(self.seen.len().max(state as usize + 1), 0);
        if std::mem::replace(&mut self.seen[state as usize], start + 1) != start + 1 {
            self.states.push(state);
        }
    }

    fn since(&self, start: usize) -> Span {
        Span { start: start as u32, len: (self.states.len() - start) as u32 }
    }
}
