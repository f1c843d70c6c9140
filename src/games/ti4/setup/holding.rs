//! Which effects a side has, and which of them can apply.

use std::sync::LazyLock;

use super::{Battle, Choice, Combat, Fleet};
use crate::games::Side;
use crate::games::ti4::catalogue::rule::Rule;
use crate::games::ti4::catalogue::{Played, Presence};
use crate::games::ti4::rules::{is_over_by_first_dice, sets_the_stage};
use crate::games::ti4::{Category, Effect, Faction, Holder, Input, Kind, Theatre, Unit};

/// Why an effect does nothing in a battle. The text completes a sentence that starts with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Inactive {
    #[error("belongs to the {0}")]
    Faction(Faction),
    #[error("cannot be played by its own faction")]
    OwnNote,
    #[error("cannot be held by neutral units")]
    Neutral,
    #[error("works only for the {0}")]
    Side(Side),
    #[error("works only {}", if *.0 == Theatre::Space { "in space" } else { "on the ground" })]
    Theatre(Theatre),
    #[error("needs {0} in the battle")]
    Unit(Unit),
    #[error("works only against the {0}")]
    OnlyAgainst(Faction),
    #[error("does not work against the {0}")]
    NotAgainst(Faction),
    #[error("is switched off by {0}")]
    Blocked(Effect),
    #[error("does not stack with {0}")]
    Replaced(Effect),
    #[error("comes too late once the combat is under way")]
    TooLate,
}

impl Battle {
    /// Whether `effect` could work for `side` if it were listed.
    pub fn applies(&self, side: Side, effect: Effect) -> Result<(), Inactive> {
        let (fleet, foe) = (&self[side], &self[side.other()]);
        fleet.may_hold(effect)?;
        if let Some(only) = effect.side.filter(|&only| only != side) {
            return Err(Inactive::Side(only));
        }
        if let Some(only) = self.theatre_of(side, effect).filter(|&only| !self.combat.includes(only)) {
            return Err(Inactive::Theatre(only));
        }
        if let Some(only) = effect.only_against.filter(|&only| foe.faction != Some(only)) {
            return Err(Inactive::OnlyAgainst(only));
        }
        if let Some(never) = effect.not_against.filter(|&never| foe.faction == Some(never)) {
            return Err(Inactive::NotAgainst(never));
        }
        let past = match effect.played {
            Played::FirstRound => self.round > Some(1),
            _ => self.round.is_some() && sets_the_stage(effect),
        };
        let first = self.combat.first_theatre();
        let used_later = self.combat == Combat::Invasion && self.theatre_of(side, effect) != Some(first);
        if past || self.round.is_some() && !used_later && is_over_by_first_dice(effect, first) {
            return Err(Inactive::TooLate);
        }
        if !self.lingers(side, effect) {
            fleet.has_unit_for(effect)?;
        }
        let names = |list: &[String]| list.iter().any(|name| name == effect.name());
        let blocks = |other: &Effect| names(&other.blocks) && self.applies(side.other(), *other).is_ok();
        let blanks = |other: &Effect| {
            effect.category == Category::UnitAbility
                && other.has_rule(|rule| matches!(rule, Rule::Blank(kind) if Some(*kind) == effect.unit))
        };
        let blocker = foe.effects.iter().copied().find(blocks);
        if let Some(other) = blocker.or_else(|| fleet.effects.iter().chain(&foe.effects).copied().find(blanks)) {
            return Err(Inactive::Blocked(other));
        }
        fleet
            .effects
            .iter()
            .find(|other| names(&other.replaces))
            .map_or(Ok(()), |&other| Err(Inactive::Replaced(other)))
    }

    /// Whether `effect` is listed for a combat under way, where it needs no unit.
    pub(crate) fn lingers(&self, side: Side, effect: Effect) -> bool {
        self.round.is_some() && effect.outlasts_its_unit() && self[side].effects.contains(&effect)
    }

    /// The effects that a player could add to `side`.
    pub fn offered(&self, side: Side) -> impl Iterator<Item = Effect> {
        Effect::all().filter(move |&effect| !effect.automatic && self.applies(side, effect).is_ok())
    }

    /// The effects that come with the side's faction and units, and apply.
    pub fn automatic(&self, side: Side) -> impl Iterator<Item = Effect> {
        static UNLISTED: LazyLock<Vec<Effect>> =
            LazyLock::new(|| Effect::all().filter(|effect| effect.automatic || effect.always_when_copied).collect());
        let fleet = &self[side];
        let may_come =
            |effect: &Effect| effect.faction.is_none() || effect.faction == fleet.faction || fleet.copies_technology();
        UNLISTED.iter().copied().filter(may_come).filter(move |&effect| {
            let comes = if effect.automatic {
                !effect.rules.is_empty() || !effect.against.is_empty()
            } else {
                fleet.has_copied(effect)
            };
            comes && self.applies(side, effect).is_ok()
        })
    }

    /// Every effect at work for `side`, each once, with its number of copies. A table effect is in both lists.
    pub(crate) fn held(&self, side: Side) -> Vec<(Effect, u8)> {
        let fleet = &self[side];
        let table = self[side.other()].effects.iter().filter(|effect| effect.holder == Holder::Table);
        let mimicked = fleet.effects.iter().filter(|effect| effect.takes(Input::Agent)).take(1);
        let mimicked = mimicked.filter_map(|effect| fleet.choices.get(effect)?.effect.as_ref());
        let listed = fleet.effects.iter().chain(table).chain(mimicked).copied();
        let mut held: Vec<(Effect, u8)> = Vec::new();
        for effect in listed.filter(|&effect| self.applies(side, effect).is_ok()).chain(self.automatic(side)) {
            match held.iter_mut().find(|(seen, _)| *seen == effect) {
                Some((_, copies)) => *copies += u8::from(effect.stacks()),
                None => held.push((effect, 1)),
            }
        }
        held.sort_by_key(|&(effect, _)| effect);
        held
    }

    /// Whether the effect that changes `effect`'s rules is in play.
    pub(crate) fn is_changed(&self, side: Side, effect: Effect) -> bool {
        effect.changed_by.as_ref().is_some_and(|variant| {
            let table = self[side.other()].effects.iter().filter(|other| other.holder == Holder::Table);
            let mut listed = self[side].effects.iter().chain(table);
            listed.any(|&other| other.name() == variant.effect && self.applies(side, other).is_ok())
        })
    }

    /// The only place where `effect` works in this battle.
    pub(crate) fn theatre_of(&self, side: Side, effect: Effect) -> Option<Theatre> {
        let foe = &self[side.other()];
        let makes_ships =
            |other: &Effect| other.has_rule(|rule| matches!(rule, Rule::AlsoShips(_))) && foe.may_hold(*other).is_ok();
        let widened =
            effect.changed_by.as_ref().is_some_and(|variant| variant.anywhere) && self.is_changed(side, effect);
        let anywhere = widened || effect.follows_ships && foe.effects.iter().any(makes_ships);
        let saved = self.combat == Combat::Invasion
            && effect.takes(Input::Ground)
            && self[side].choices.get(&effect).is_some_and(|choice| choice.on_ground);
        if saved { Some(Theatre::Ground) } else { effect.theatre.filter(|_| !anywhere) }
    }
}

impl Fleet {
    /// Whether this side's faction can have `effect` at all.
    pub fn may_hold(&self, effect: Effect) -> Result<(), Inactive> {
        let own = effect.faction == self.faction;
        let allowed = match effect.holder {
            Holder::Table => true,
            _ if self.is_unplayed() && !effect.automatic && effect.category != Category::Anomaly => {
                return Err(Inactive::Neutral);
            }
            Holder::Anyone => true,
            Holder::Faction => own || self.has_copied(effect),
            Holder::FactionOrCopy => own || self.copies_technology(),
            Holder::OtherFactions if own => return Err(Inactive::OwnNote),
            Holder::OtherFactions => true,
        };
        effect.faction.filter(|_| !allowed).map_or(Ok(()), |faction| Err(Inactive::Faction(faction)))
    }

    /// Whether `effect` is the ability of a flagship that this side has copied.
    pub(crate) fn has_copied(&self, effect: Effect) -> bool {
        let copied = |choice: &Choice| choice.flagships.iter().any(|&faction| Some(faction) == effect.faction);
        effect.unit == Some(Kind::Flagship) && self.choice_of(Input::Flagships).is_some_and(copied)
    }

    /// The upgrade that a card may give `kind` during the battle, or else the unit that it starts as.
    pub(crate) fn later_unit(&self, kind: Kind) -> Unit {
        if self.copies_technology() {
            let gained = self.choice_of(Input::Technology).and_then(|choice| choice.upgrades.first());
            gained.copied().filter(|unit| unit.kind == kind).unwrap_or_else(|| self.unit(kind))
        } else {
            self.unit_at(kind, true)
        }
    }

    fn has_unit_for(&self, effect: Effect) -> Result<(), Inactive> {
        let Some(kind) = effect.unit else { return Ok(()) };
        let printed_on = |unit: Unit| unit.ability == Some(effect);
        let may_change = self.effects.iter().any(|other| other.changes_units());
        let fielded = printed_on(self.unit(kind))
            || may_change && printed_on(self.later_unit(kind))
            || Unit::alternate_through(effect)
                .is_some_and(|unit| !effect.automatic && printed_on(self.unit_with(effect, unit.kind)))
            || self.has_copied(effect)
            || effect.holder == Holder::Anyone && effect.presence != Presence::Needed;
        let present = self.units[kind] > 0 || may_change || effect.presence != Presence::Needed;
        if fielded && present {
            return Ok(());
        }
        Err(Inactive::Unit(Unit::carrying(effect).unwrap_or_else(|| self.unit(kind))))
    }

    fn unit_with(&self, effect: Effect, kind: Kind) -> Unit {
        Fleet { faction: self.faction, upgrades: self.upgrades, effects: vec![effect], ..Fleet::default() }.unit(kind)
    }
}
