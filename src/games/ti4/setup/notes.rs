//! What a battle allows but is worth a word: settings that do nothing, and what could not happen at the table.

use super::{Battle, Choice, Combat, Fleet, Modifier};
use crate::games::Side;
use crate::games::ti4::catalogue::rule::{Rule, Script};
use crate::games::ti4::{Category, Effect, Holder, Input, Kind, Roll, Theatre};

impl Battle {
    /// What is allowed but does nothing, or could not happen at the table.
    pub fn notes(&self) -> Vec<String> {
        if self.check().is_err() {
            return Vec::new();
        }
        Side::BOTH
            .into_iter()
            .flat_map(|side| self.notes_for(side).into_iter().map(move |note| format!("{}: {note}.", side.title())))
            .collect()
    }

    fn notes_for(&self, side: Side) -> Vec<String> {
        let fleet = &self[side];
        let mut notes = Vec::new();
        let mut note = |due: bool, text: &dyn Fn() -> String| notes.extend(due.then(text));
        for (kind, count) in fleet.units.iter() {
            let limit = kind.box_limit().unwrap_or(u16::MAX);
            note(count > limit, &|| format!("{}, but the box holds {limit}", kind.counted(count)));
        }
        for kind in fleet.upgrades.iter() {
            note(!fleet.can_upgrade(kind), &|| format!("{} has no upgrade", fleet.unit(kind)));
        }
        for (kind, _) in fleet.damaged.iter() {
            note(!fleet.unit(kind).sustain, &|| {
                format!("{} has no Sustain Damage, yet is entered as damaged", fleet.unit(kind))
            });
        }
        for (kind, _) in fleet.next_door.iter() {
            note(!self.reaches_from_next_door(side, kind), &|| {
                format!("{} does not fire from next door in this battle", fleet.unit(kind))
            });
        }
        let over = self.over_capacity(side);
        note(over > 0, &|| {
            format!("the fleet is {over} over capacity, and is taken to have that room from something unlisted")
        });
        for effect in fleet.distinct_effects() {
            let fault = self.applies(side, effect).err();
            note(fault.is_some(), &|| {
                format!("{effect} is inactive: it {}", fault.map(|why| why.to_string()).unwrap_or_default())
            });
            note(fleet.copies(effect) > 1 && !effect.stacks(), &|| {
                format!("{effect} counts once, however often it is listed")
            });
            note(fault.is_none() && fleet.lacks_input(effect), &|| {
                format!("{effect} does nothing until its setting is given")
            });
        }
        for (&effect, choice) in &fleet.choices {
            note(fleet.copies(effect) == 0 && !effect.automatic, &|| {
                format!("{effect} has settings but is not listed")
            });
            note(choice.on_ground && self.combat == Combat::Space, &|| {
                format!("{effect} is used in space, as no ground combat follows")
            });
            if let Some(kind) = choice.unit {
                note(self.lacks_chosen_unit(side, effect, kind), &|| {
                    format!("{effect} is set to the {kind}, but there is none")
                });
            }
            if let Some(copy) = choice.effect
                && let Err(why) = self.applies(side, copy)
            {
                note(true, &|| format!("{effect} copies {copy}, which {why}"));
            }
        }
        let copied = fleet
            .effects
            .iter()
            .filter(|effect| effect.category == Category::FactionTechnology && effect.holder == Holder::FactionOrCopy)
            .count()
            + fleet.choice_of(Input::Upgrades).map_or(0, |choice| choice.upgrades.len());
        note(fleet.copies_technology() && copied > 2, &|| {
            format!("{copied} copied technologies, but there are two assimilators")
        });
        for modifier in &fleet.modifiers {
            note(!self.has_roll_for(side, modifier), &|| {
                format!("the {} modifier has no such roll in this battle", modifier.roll.name().to_lowercase())
            });
        }
        let retreats = fleet.retreat_round.is_some() || fleet.retreat_below.is_some();
        note(retreats && !self.may_retreat(side), &|| "the retreat is not possible in this battle".into());
        note(fleet.is_unplayed() && !fleet.casualty_order.is_empty(), &|| {
            "neutral units always sustain, then lose the cheapest".into()
        });
        notes
    }

    /// Whether the side that `effect`'s `unit` setting is about has no such unit, and gets none.
    fn lacks_chosen_unit(&self, side: Side, effect: Effect, kind: Kind) -> bool {
        let owner = if effect.takes(Input::FoeUnit) { side.other() } else { side };
        self[owner].units[kind] == 0 && self.steps(owner).iter().all(|step| step.kind() != kind)
    }

    /// Whether `side` makes this roll, given the units for it.
    fn makes_roll(&self, side: Side, roll: Roll) -> bool {
        let (space, ground) = (self.combat.includes(Theatre::Space), self.combat.includes(Theatre::Ground));
        let lands_later = self.round.is_none() || space;
        let bombards = |rule: &Rule| matches!(rule, Rule::BombardsEachRound | Rule::Do(Script::ProximaFire));
        match roll {
            Roll::Combat => true,
            Roll::Barrage | Roll::CannonOffence => space && self.round.is_none(),
            Roll::CannonDefence => ground && lands_later && side == Side::Defender,
            Roll::Bombardment => {
                ground && lands_later && side == Side::Attacker
                    || self.held(side).iter().any(|(effect, _)| effect.has_rule(bombards))
            }
        }
    }

    fn has_roll_for(&self, side: Side, modifier: &Modifier) -> bool {
        let changes_own = modifier.bonus != 0 || modifier.dice > 0 || modifier.hits > 0;
        (!changes_own || self.makes_roll(side, modifier.roll))
            && (modifier.cancel == 0 || self.makes_roll(side.other(), modifier.roll))
    }
}

impl Fleet {
    /// Whether `effect` has no default, and the player has not set it.
    fn lacks_input(&self, effect: Effect) -> bool {
        let essential = |input| {
            matches!(input, Input::Agent | Input::Technology | Input::Upgrades | Input::Flagships | Input::Units(_))
        };
        effect.inputs().any(essential)
            && !effect.takes(Input::Round)
            && self.choices.get(&effect).is_none_or(|choice| *choice == Choice::default())
    }
}
