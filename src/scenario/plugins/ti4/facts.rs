//! A battle's setup in words.

use crate::games::Side;
use crate::games::ti4::{Battle, Capacity, Choice, Fleet, Kind, Modifier, Roll, Tally};
use crate::scenario::Fact;

pub(super) fn facts(battle: &Battle) -> Vec<Fact> {
    let mut facts = vec![Fact::new("", "Combat", format!("{:?}", battle.combat))];
    facts.extend((battle.capacity == Capacity::Ignore).then(|| Fact::new("", "Capacity", "ignored")));
    facts.extend(battle.round.map(|round| Fact::new("", "Under way", format!("from round {round}"))));
    for side in Side::BOTH {
        fleet_facts(&battle[side], &mut |label, value| facts.push(Fact::new(side.title(), label, value)));
        for tally in Tally::ALL {
            let absent = Kind::ALL.into_iter().filter(|&kind| battle[side].tally(tally)[kind] == 0);
            facts.extend(absent.map(|kind| Fact::new(side.title(), tally.of(kind), 0).implied_if(true)));
        }
    }
    facts
}

fn fleet_facts(fleet: &Fleet, fact: &mut dyn FnMut(&str, String)) {
    if let Some(faction) = fleet.faction {
        fact("Faction", faction.short_name().to_owned());
    }
    for tally in Tally::ALL {
        fleet.tally(tally).iter().for_each(|(kind, count)| fact(&tally.of(kind), count.to_string()));
    }
    fleet.upgrades.iter().for_each(|kind| fact(&format!("{kind} upgrade"), String::new()));
    for effect in fleet.distinct_effects() {
        let copies = fleet.copies(effect);
        fact(effect.name(), if copies > 1 { format!("×{copies}") } else { String::new() });
    }
    for (effect, choice) in &fleet.choices {
        fact(&format!("{effect} setting"), choice_in_words(choice));
    }
    if !fleet.modifiers.is_empty() {
        fact("Modifiers", fleet.modifiers.iter().map(modifier_in_words).collect::<Vec<_>>().join("; "));
    }
    if !fleet.casualty_order.is_empty() {
        fact("Casualty order", fleet.casualty_order.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "));
    }
    if let Some(round) = fleet.retreat_round {
        fact("Retreat", format!("in round {round}"));
    }
    if let Some(chance) = fleet.retreat_below {
        fact("Retreat threshold", format!("{} %", (chance * 1e8).round() / 1e6));
    }
}

/// "round 2, Dreadnought". Empty for the defaults.
pub fn choice_in_words(choice: &Choice) -> String {
    let mut parts = Vec::new();
    parts.extend(choice.on_ground.then(|| "on the ground".to_owned()));
    parts.extend(choice.round.map(|round| format!("round {round}")));
    parts.extend(choice.unit.map(|kind| kind.to_string()));
    parts.extend(choice.units.iter().map(|(kind, count)| kind.counted(count)));
    parts.extend(choice.effect.map(|effect| effect.to_string()));
    parts.extend(choice.upgrades.iter().map(ToString::to_string));
    parts.extend(choice.flagships.iter().map(|faction| format!("{} flagship", faction.short_name())));
    parts.join(", ")
}

/// "Combat: +1 to rolls, 2 extra dice, first round".
pub fn modifier_in_words(modifier: &Modifier) -> String {
    let counted = |count: u8, one: &str, many: &str| {
        (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
    };
    let parts = [
        (modifier.bonus != 0).then(|| format!("{:+} to rolls", modifier.bonus).replace('-', "−")),
        counted(modifier.dice, "extra die", "extra dice"),
        counted(modifier.hits, "extra hit", "extra hits"),
        counted(modifier.cancel, "hit cancelled", "hits cancelled"),
        (modifier.first_round && modifier.roll == Roll::Combat).then(|| "first round".to_owned()),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    format!("{}: {}", modifier.roll.name(), if parts.is_empty() { "no change".to_owned() } else { parts.join(", ") })
}
