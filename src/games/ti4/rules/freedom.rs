//! A side that decides for itself instead of following its casualty order or its planned retreat. Each option is put
//! to the dice interface as a choice, so that the solver can try them all and keep the best.

use arrayvec::ArrayVec;

use super::card::{Hook, Window};
use super::fight::Fight;
use super::groups::{Group, Groups};
use super::hits::Traits;
use crate::games::Side;
use crate::games::ti4::Step;
use crate::games::ti4::catalogue::rule::{Rule, Script};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freedom {
    /// Which units take hits, are given up, and are repaired.
    Casualties,
    Retreat,
}

impl Fight<'_> {
    #[inline]
    pub(super) fn is_free(&self, side: Side, freedom: Freedom) -> bool {
        self.rules.free == Some((side, freedom))
    }

    /// A number from `least` to `most`.
    fn decide(&mut self, least: u16, most: u16) -> u16 {
        if least >= most { most } else { least + self.ask(|dice| dice.decide(usize::from(most - least) + 1)) as u16 }
    }

    pub fn wants_to_retreat(&mut self, side: Side, planned: impl FnOnce(&Self) -> bool) -> bool {
        if self.is_free(side, Freedom::Retreat) { self.decide(0, 1) == 1 } else { planned(self) }
    }

    /// The group that a repair goes to: as a rule, the last to go.
    pub(super) fn pick_to_keep(&mut self, side: Side, mut among: Groups) -> Option<Group> {
        if self.is_free(side, Freedom::Casualties) && among.is_some() {
            let last = among.count() as u16 - 1;
            among.nth(self.decide(0, last).into())
        } else {
            self.last_to_go(side, among)
        }
    }

    /// Decides how many units of each group sustain, and then how many are lost.
    pub(super) fn take_freely(&mut self, side: Side, sort: usize, targets: Groups, traits: &Traits) {
        let targets = targets & self.force(side).here();
        if targets.is_empty() {
            return;
        }
        let able = ((targets | traits.bodyguards) & !traits.barred).filter(|&group| self.armament(side, group).sustain);
        let able = able.collect();
        self.pick_first_sustainers(side, sort, able, traits);
        let force = self.force(side);
        let sustainers: ArrayVec<_, 16> = able.map(|group| (group, force.whole(group))).collect();
        let mut room = force.total(targets) + traits.absorbs * sustainers.iter().map(|&(_, whole)| whole).sum::<u16>();
        for (group, whole) in sustainers {
            room -= traits.absorbs * whole;
            let hits = self.taking[side].left.hits[sort];
            let needed = |hits: u16| hits.div_ceil(traits.absorbs).min(whole);
            for _ in 0..self.decide(needed(hits.saturating_sub(room)), needed(hits)) {
                self.sustain(side, group, traits);
            }
        }
        if traits.kills == 1 {
            self.taking[side].left.hits[sort] = self.give_up_freely(side, targets, self.taking[side].left.hits[sort]);
        }
    }

    /// While a card waits to destroy or repair the next unit that sustains, it matters which one that is.
    fn pick_first_sustainers(&mut self, side: Side, sort: usize, able: Groups, traits: &Traits) {
        let acts_on_sustainer = |hook: &Hook| {
            matches!(*hook.rule, Rule::Do(Script::DirectHit | Script::DirectHitOrMech | Script::RepairSustained))
        };
        while self.taking[side].left.hits[sort] > 0 && self.live(side, Window::Sustained).any(acts_on_sustainer) {
            let (force, cards) = (self.force(side), self.force(side).cards);
            let whole: ArrayVec<_, 16> = able.filter(|&group| force.whole(group) > 0).collect();
            let choices = if whole.len() > 1 { whole.len() as u16 } else { 0 };
            let Some(pick) = self.decide(0, choices).checked_sub(1) else { return };
            // A sustain that no card answers could as well come later.
            if !self.sustain(side, whole[usize::from(pick)], traits) || self.force(side).cards == cards {
                return;
            }
        }
    }

    /// Decides how many units of each group go. Says how many of `units` found none.
    pub(super) fn give_up_freely(&mut self, side: Side, among: Groups, mut units: u16) -> u16 {
        let among = among & self.force(side).here();
        let mut room = self.force(side).total(among);
        for group in among {
            let count = self.force(side).count(group);
            room -= count;
            let lost = self.decide(units.saturating_sub(room), units.min(count));
            if lost > 0 {
                units -= self.give_up(side, group, lost);
            }
        }
        units
    }

    #[inline]
    pub(super) fn note(&mut self, side: Side, step: Step, units: u16) {
        let free = self.is_free(side, Freedom::Casualties);
        match self.journal.as_mut().filter(|_| free && units > 0) {
            Some(journal) if journal.last().is_some_and(|&(last, _)| last == step) => {
                journal.last_mut().into_iter().for_each(|(_, sum)| *sum += units)
            }
            Some(journal) => journal.push((step, units)),
            None => {}
        }
    }
}
