//! A battle on its way out of a link, and what both sites' links need done to it.

use indexmap::IndexSet;

use super::{Import, LinkError};
use crate::games::Side;
use crate::games::ti4::{Battle, Capacity, Choice, Combat, Effect, Faction, Holder, Kind, MAX_COUNT};

/// A link that is mostly noise must still give a message that can be read, and notes that fit a file.
const MOST_NAMED: usize = 40;
const LONGEST_REMARK: usize = 200;

pub(super) struct Draft {
    pub battle: Battle,
    left_out: IndexSet<String>,
}

impl Default for Draft {
    /// Neither site checks capacity unless it is told to.
    fn default() -> Self {
        Self { battle: Battle { capacity: Capacity::Ignore, ..Battle::default() }, left_out: IndexSet::new() }
    }
}

/// An effect that the importer names itself.
pub(super) fn effect(name: &str) -> Effect {
    Effect::find(name).expect("the importer names effects of the catalogue")
}

impl Draft {
    pub fn leave_out(&mut self, what: String) {
        let end = what.char_indices().nth(LONGEST_REMARK).map(|(end, _)| end);
        self.left_out.insert(end.map(|end| format!("{}…", &what[..end])).unwrap_or(what));
    }

    pub fn leave_out_for(&mut self, side: Side, what: impl std::fmt::Display) {
        self.leave_out(format!("{}: {what}", side.title()));
    }

    pub fn not_understood(&mut self, key: &str, value: &str) {
        self.leave_out(format!("{key}={value} is not understood"));
    }

    pub fn set_faction(&mut self, side: Side, name: &str) {
        self.battle[side].faction = Faction::find(name).ok();
        if self.battle[side].faction.is_none() {
            self.leave_out_for(side, format!("the faction \"{name}\" is unknown, so the units are generic"));
        }
    }

    /// Lists an effect unless the side's faction cannot hold it, and says whether the side now has it.
    pub fn add(&mut self, side: Side, effect: Effect, copies: usize) -> bool {
        if effect.favours.is_some_and(|favoured| favoured != side) {
            self.leave_out_for(side, format!("{effect} is a leftover: it works only for the {}", side.other()));
            return false;
        }
        if let Err(why) = self.battle[side].may_hold(effect) {
            self.leave_out_for(side, format!("{effect} is a leftover: it {why}"));
            return false;
        }
        let most = if effect.count.is_some() { MAX_COUNT.into() } else { 1 };
        if copies > most {
            self.leave_out_for(side, format!("{effect} is used more often than the {most} that can be listed"));
        }
        let holder = if effect.holder == Holder::Table { Side::Defender } else { side };
        if !effect.automatic {
            self.battle[holder].set_copies(effect, copies.min(most));
        }
        true
    }

    /// Lists `effect`, and gives its settings to fill in.
    pub fn settings(&mut self, side: Side, effect: Effect) -> &mut Choice {
        let fleet = &mut self.battle[side];
        fleet.set_copies(effect, fleet.copies(effect).max(1));
        fleet.choices.entry(effect).or_default()
    }

    /// Gives a Nekro flagship the ability of another, and says whether `ability` is one that it can take.
    pub fn copy_flagship(&mut self, side: Side, ability: Effect) -> bool {
        let assimilator = effect("Valefar Assimilator Z");
        let can_copy = ability.unit == Some(Kind::Flagship) && self.battle[side].may_hold(assimilator).is_ok();
        let Some(owner) = ability.faction.filter(|&owner| can_copy && Some(owner) != self.battle[side].faction) else {
            return false;
        };
        let copied = &mut self.settings(side, assimilator).flagships;
        if !copied.contains(&owner) {
            copied.push(owner);
        }
        true
    }

    pub fn finish(mut self) -> Result<Import, LinkError> {
        for side in Side::BOTH {
            let fleet = &mut self.battle[side];
            // Both sites do the same with more damaged units than there are, and with an upgrade that has no card.
            Kind::ALL.into_iter().for_each(|kind| fleet.set_units(kind, fleet.units[kind]));
            fleet.upgrades = fleet.upgrades.iter().filter(|&kind| fleet.can_upgrade(kind)).collect();
        }
        if self.battle.combat == Combat::Space {
            // Neither site has a planet in a space combat.
            let defender = &mut self.battle.defender;
            defender.in_space = defender.units.iter().filter(|(kind, _)| kind.is_ground_force()).collect();
        }
        self.battle.check()?;
        let unnamed = self.left_out.len().saturating_sub(MOST_NAMED);
        let rest = (unnamed > 0).then(|| format!("{unnamed} more"));
        Ok(Import { battle: self.battle, left_out: self.left_out.into_iter().take(MOST_NAMED).chain(rest).collect() })
    }
}
