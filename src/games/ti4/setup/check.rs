//! What makes a battle impossible, and what a possible one allows.

use super::{Battle, Capacity, Choice, Fleet, MAX_COUNT, MAX_MODIFIER, MAX_UNITS};
use crate::games::ti4::catalogue::rule::{Action, Rule};
use crate::games::ti4::rules::overload;
use crate::games::ti4::{Category, Counts, Effect, Input, Kind, Roll, Theatre};
use crate::games::{Side, SolveError};

/// Room for each effect at its highest count would still be under this.
const MAX_LISTED: usize = 1000;

/// A flagship can roll a die for each opposing ship, and hits are counted in 16 bits.
const MAX_FLAGSHIPS: u16 = 20;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

fn check_round(field: &str, round: Option<u8>) -> Result<(), String> {
    require(round.is_none_or(|round| (1..=MAX_COUNT).contains(&round)), || {
        format!("{field}: a round is from 1 to {MAX_COUNT}")
    })
}

impl Battle {
    /// Refuses a battle that is impossible or past a limit, and names the field.
    pub fn check(&self) -> Result<(), SolveError> {
        check_round("round", self.round).map_err(SolveError::Invalid)?;
        let check = |side| self[side].check().and_then(|()| self.check_flagships(side));
        Side::BOTH
            .into_iter()
            .try_for_each(|side| check(side).map_err(|fault| SolveError::Invalid(format!("{side}.{fault}"))))
    }

    fn check_flagships(&self, side: Side) -> Result<(), String> {
        let fleet = &self[side];
        let flagships =
            fleet.choices.values().fold(fleet.units[Kind::Flagship], |sum, choice| sum + choice.units[Kind::Flagship]);
        let counts_foes = |effect: &Effect| effect.has_rule(|rule| matches!(rule, Rule::DicePerFoeShip(_)));
        let limited = (flagships > MAX_FLAGSHIPS).then(|| self.automatic(side).find(counts_foes)).flatten();
        limited
            .map_or(Ok(()), |effect| Err(format!("units: the limit is {MAX_FLAGSHIPS} flagships a side with {effect}")))
    }

    /// Whether a retreat by `side` is allowed.
    pub fn may_retreat(&self, side: Side) -> bool {
        let forbids = |effect: &Effect| effect.has_rule(|rule| *rule == Rule::Forbid(Action::Retreat));
        self.combat.includes(Theatre::Space)
            && !self[side].is_unplayed()
            && !self.attacker.effects.iter().chain(&self.defender.effects).any(forbids)
    }

    /// Whether a unit of `kind` in a neighbouring system would fire.
    pub fn reaches_from_next_door(&self, side: Side, kind: Kind) -> bool {
        let armed = |effect: &Effect| {
            effect.has_rule(|rule| matches!(rule, Rule::Grant { rolls, units, .. } if rolls.contains(Roll::CannonOffence) && units.contains(kind)))
        };
        self.combat.includes(Theatre::Space)
            && self.round.is_none()
            && (self[side].unit(kind).deep_space || self[side].effects.iter().any(armed))
    }

    /// How many fighters and ground forces have no ride as the battle starts.
    pub fn over_capacity(&self, side: Side) -> u16 {
        let counts = self.capacity == Capacity::Enforce && self.combat.includes(Theatre::Space) && self.round.is_none();
        if counts { overload(self, side) } else { 0 }
    }
}

impl Fleet {
    fn check(&self) -> Result<(), String> {
        let total = self
            .choices
            .values()
            .fold(self.units.total() + self.next_door.total(), |sum, choice| sum + choice.units.total());
        require(total <= MAX_UNITS, || format!("units: {total} units, but the limit is {MAX_UNITS} a side"))?;
        for (field, part) in
            [("damaged", &self.damaged), ("galvanized", &self.galvanized), ("in_space", &self.in_space)]
        {
            for (kind, count) in part.iter() {
                require(count <= self.units[kind], || {
                    format!("{field}: {}, but the side has {}", kind.counted(count), self.units[kind])
                })?;
            }
        }
        require(self.in_space.iter().all(|(kind, _)| kind.is_ground_force()), || {
            "in_space: only Infantry and Mech belong here".into()
        })?;
        require(self.effects.len() <= MAX_LISTED, || format!("effects: the limit is {MAX_LISTED} entries"))?;
        for effect in self.distinct_effects() {
            require(self.copies(effect) <= MAX_COUNT.into(), || {
                format!("effects: the limit is {MAX_COUNT} copies of {effect}")
            })?;
        }
        for (&effect, choice) in &self.choices {
            choice.check(effect).map_err(|fault| format!("choices.\"{effect}\".{fault}"))?;
        }
        require(self.modifiers.len() <= MAX_MODIFIER.into(), || {
            format!("modifiers: the limit is {MAX_MODIFIER} a side")
        })?;
        for modifier in &self.modifiers {
            let sizes = [modifier.bonus.unsigned_abs(), modifier.dice, modifier.hits, modifier.cancel];
            require(sizes.iter().all(|&size| size <= MAX_MODIFIER), || {
                format!("modifiers: the limit for each number is {MAX_MODIFIER}")
            })?;
            require(!modifier.first_round || modifier.roll == Roll::Combat, || {
                "modifiers: first_round is for combat rolls only".into()
            })?;
        }
        check_round("retreat_round", self.retreat_round)?;
        require(self.retreat_below.is_none_or(|chance| (0.0..=1.0).contains(&chance)), || {
            "retreat_below: a chance is from 0 to 1, so 30% is 0.3".into()
        })
    }
}

impl Choice {
    fn check(&self, effect: Effect) -> Result<(), String> {
        let takes = |inputs: &[Input]| inputs.iter().any(|&input| effect.takes(input));
        let allows = |kind| effect.inputs().any(|input| matches!(input, Input::Units(kinds) if kinds.contains(kind)));
        let fields = [
            ("round", self.round.is_none() || takes(&[Input::Round])),
            ("on_ground", !self.on_ground || takes(&[Input::Ground])),
            ("unit", self.unit.is_none() || takes(&[Input::OwnUnit, Input::FoeUnit])),
            ("units", Counts::iter(&self.units).all(|(kind, _)| allows(kind))),
            ("effect", self.effect.is_none() || takes(&[Input::Agent, Input::Technology])),
            ("upgrades", self.upgrades.is_empty() || takes(&[Input::Upgrades, Input::Technology])),
            ("flagships", self.flagships.is_empty() || takes(&[Input::Flagships])),
        ];
        for (field, fits) in fields {
            require(fits, || format!("{field}: {effect} does not take this setting"))?;
        }
        check_round("round", self.round)?;
        if let Some(other) = self.effect {
            let (fits, what) = if effect.takes(Input::Agent) {
                (other.category == Category::Agent && other != effect, "another agent")
            } else {
                (other.category.is_technology(), "a technology")
            };
            require(fits, || format!("effect: {other} is not {what}"))?;
        }
        for (place, unit) in self.upgrades.iter().enumerate() {
            require(unit.upgraded && !unit.alternate, || format!("upgrades: {unit} is not a unit upgrade"))?;
            require(self.upgrades[..place].iter().all(|other| other.kind != unit.kind), || {
                format!("upgrades: two for the {}", unit.kind)
            })?;
        }
        let gains = self.upgrades.len() + usize::from(self.effect.is_some());
        require(!effect.takes(Input::Technology) || gains <= 1, || format!("upgrades: {effect} gains one technology"))
    }
}
