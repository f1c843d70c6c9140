//! Each effect changes the result of some battle, on each side that may hold it.

use oddsmith::games::Side;
use oddsmith::games::ti4::{Battle, Choice, Effect, Faction, Holder, Kind, Odds, Outcome, Survivors, Unit};

use crate::cases::{self, swapped};
use crate::support::exact;

fn named(name: &str) -> Effect {
    Effect::find(name).unwrap()
}

/// Makes `side` the Nekro Virus, copying something through `card`.
fn assimilate(battle: &mut Battle, side: Side, card: &str, choice: Choice) {
    battle[side].faction = Faction::find("Nekro").ok();
    battle[side].effects.push(named(card));
    battle[side].choices.insert(named(card), choice);
}

/// Two battles with the same dice that differ in `effect`: the one with it, then the nearest without.
fn with_and_without(battle: &Battle, side: Side, effect: Effect) -> [Battle; 2] {
    let (mut with, mut without) = (battle.clone(), battle.clone());
    match (effect.name(), effect.unit) {
        _ if !effect.automatic => without[side].set_copies(effect, 0),
        ("Galvanize", _) => without[side].galvanized = Default::default(),
        // This is what the shield would do.
        ("War Sun", _) => without[side].effects.push(named("Conventions of War")),
        ("The Alastor", _) => without[side].faction = Faction::find("Naalu").ok(),
        ("Strike Wing Alpha II", _) => without[side].faction = Faction::find("Crimson Rebellion").ok(),
        ("Raid Formation", _) => {
            let upgrades = vec![Unit::find("Strike Wing Alpha II").unwrap()];
            assimilate(&mut without, side, "Valefar Assimilator", Choice { upgrades, ..Choice::default() });
        }
        (_, Some(Kind::Flagship)) => {
            let flagships = effect.faction.into_iter().collect();
            assimilate(&mut with, side, "Valefar Assimilator Z", Choice { flagships, ..Choice::default() });
            assimilate(&mut without, side, "Valefar Assimilator Z", Choice::default());
        }
        (_, Some(Kind::Mech)) => without[side].effects.push(named("Articles of War")),
        _ => without[side].faction = None,
    }
    [with, without]
}

fn differ(a: &Odds, b: &Odds) -> bool {
    let chance = |odds: &Odds, side: Side, end: (Outcome, Survivors)| -> f64 {
        let remnants = odds.sides[side].remnants.iter();
        remnants.filter(|left| (left.outcome, left.survivors) == end).map(|left| left.chance).sum()
    };
    Side::BOTH.into_iter().any(|side| {
        let mut ends = a.sides[side].remnants.iter().map(|left| (left.outcome, left.survivors));
        ends.any(|end| (chance(a, side, end) - chance(b, side, end)).abs() > 1e-6)
    })
}

#[test]
fn every_effect_changes_some_battle_on_each_side() {
    let cases = cases::all();
    let matters = |effect: Effect, side: Side| {
        let own = cases.iter().filter(|case| case.effect == Some(effect));
        let battles = own.flat_map(|case| [case.battle.clone(), swapped(&case.battle)]).map(|mut battle| {
            if effect.holder == Holder::Table {
                battle[side.other()].set_copies(effect, 0);
                battle[side].set_copies(effect, 1);
            }
            battle
        });
        battles.filter(|battle| battle.applies(side, effect).is_ok()).any(|battle| {
            let [with, without] = with_and_without(&battle, side, effect);
            differ(&exact(&with), &exact(&without))
        })
    };
    let holdings = Effect::all().flat_map(|effect| Side::BOTH.map(|side| (effect, side)));
    let allowed = holdings.filter(|&(effect, side)| effect.side.is_none_or(|only| only == side));
    let idle: Vec<_> = allowed.filter(|&(effect, side)| !matters(effect, side)).collect();
    // A defender's ground forces never need capacity, so there is nothing for this mech to save.
    assert_eq!(idle, [(named("Aerie Sentinel"), Side::Defender)]);
}
