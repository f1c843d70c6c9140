//! A position between two rounds, written back as a battle under way.

use crate::games::ti4::catalogue::Played;
use crate::games::ti4::catalogue::rule::Script;
use crate::games::ti4::rules::{Force, Rules};
use crate::games::ti4::{Battle, Choice, Fleet, MAX_COUNT, Theatre};
use crate::games::{BySide, Side};

impl Battle {
    /// This battle, which is under way, at the next round's dice.
    pub(super) fn resumed(&self, rules: &Rules, theatre: Theatre, forces: BySide<&Force>) -> Self {
        let [attacker, defender] = Side::BOTH.map(|side| self.resumed_fleet(rules, theatre, side, forces));
        Self { round: self.round.map(|round| (round + 1).min(MAX_COUNT)), attacker, defender, ..*self }
    }

    fn resumed_fleet(&self, rules: &Rules, theatre: Theatre, side: Side, forces: BySide<&Force>) -> Fleet {
        let (force, mut spent) = (forces[side], rules.spent(side, rules.counters(side, forces)));
        // A battle under way plays these again, since they still hold.
        spent.retain(|effect| !matches!(effect.played, Played::Combat | Played::Invasion));
        let mut fleet = self.continued(side, &force.survivors(), &spent, theatre);
        fleet.modifiers.retain(|modifier| !modifier.first_round);
        if side == Side::Defender {
            fleet.in_space = force.carried();
        }
        // The position knows some things that a list of survivors does not.
        for effect in self[side].distinct_effects().chain(self.automatic(side)) {
            if effect.runs(Script::Cavalry) && theatre == Theatre::Space {
                match force.mounted() {
                    Some(kind) => fleet.choices.entry(effect).or_default().unit = Some(kind),
                    None => fleet.set_copies(effect, 0),
                }
            } else if effect.runs(Script::CallReserves) && !force.reserves().is_empty() {
                fleet.choices.insert(effect, Choice { units: force.reserves(), ..Choice::default() });
            } else if effect.runs(Script::RevealPrototype) && spent.contains(&effect) {
                fleet.set_copies(effect, 0);
                fleet.upgrades = self[side].upgrades;
                rules.sides[side].researched(force).for_each(|kind| fleet.upgrades.set(kind, true));
            } else if effect.outlasts_its_unit()
                && effect.unit.is_some_and(|kind| self[side].units[kind] > 0 && fleet.units[kind] == 0)
            {
                fleet.set_copies(effect, 1);
            }
        }
        fleet
    }
}
