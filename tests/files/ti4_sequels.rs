//! The battle that follows from a result.

use oddsmith::games::Side;
use oddsmith::games::ti4::{self, Battle, Combat, Kind, Odds, Outcome, Sequel};
use oddsmith::odds::Watch;

use crate::ti4::battle;

fn solve(battle: &Battle) -> Odds {
    ti4::solve(battle, &Watch::default()).unwrap()
}

/// What follows the side's best result.
fn after_best(start: &Battle, side: Side, sequel: Sequel) -> Battle {
    let odds = solve(start);
    start.sequels(&odds, side, &odds.sides[side].remnants[0], sequel).remove(0)
}

#[test]
fn survivors_land_without_what_stayed_in_space_or_was_spent_there() {
    let start = battle(
        r#"attacker: (units: {"Carrier": 1, "Infantry": 3}, effects: ["Shields Holding", "Plasma Scoring"], retreat_round: 9),
           defender: (units: {"Carrier": 1, "Infantry": 3, "PDS": 1}, in_space: {"Infantry": 1}, next_door: {"PDS": 1},
                      effects: ["Morale Boost"])"#,
    );
    let expected = battle(
        r#"combat: Ground, attacker: (units: {"Carrier": 1, "Infantry": 3}, effects: ["Plasma Scoring"]),
           defender: (units: {"Infantry": 2, "PDS": 1})"#,
    );
    assert_eq!(after_best(&start, Side::Attacker, Sequel::Landing), expected);
    let odds = solve(&start);
    let worst = odds.sides[Side::Attacker].remnants.last().unwrap();
    assert_eq!(start.sequels(&odds, Side::Attacker, worst, Sequel::Landing), []);
    let rematch = after_best(&start, Side::Attacker, Sequel::SameFleet);
    assert_eq!((rematch.combat, rematch.defender.units[Kind::Carrier]), (Combat::Space, 1));
}

#[test]
fn a_space_combat_and_its_landings_add_up_to_the_invasion() {
    let start = battle(
        r#"attacker: (units: {"Dreadnought": 1, "Carrier": 2, "Infantry": 5, "Mech": 1}, effects: ["Gravity Rift"]),
           defender: (units: {"Carrier": 1, "Cruiser": 1, "Infantry": 4, "PDS": 1}, in_space: {"Infantry": 2},
                      effects: ["Solar Flare", "Fire Team"])"#,
    );
    let odds = solve(&start);
    let mut taken = 0.0;
    for remnant in &odds.sides[Side::Attacker].remnants {
        for landing in start.sequels(&odds, Side::Attacker, remnant, Sequel::Landing) {
            taken += remnant.chance * solve(&landing).outcomes[Outcome::AttackerWins];
        }
    }
    let whole = solve(&Battle { combat: Combat::Invasion, ..start }).outcomes[Outcome::AttackerWins];
    assert!(whole > 0.1 && (taken - whole).abs() < 1e-8, "{taken} against {whole}");
}

#[test]
fn nothing_happens_to_the_survivors_twice() {
    let rift = battle(r#"attacker: (units: {"Cruiser": 2}, effects: ["Gravity Rift"])"#);
    assert_eq!(after_best(&rift, Side::Attacker, Sequel::NextFleet).attacker.effects, []);
    let joined = battle(
        r#"combat: Ground, attacker: (faction: "Sardakk", units: {"Infantry": 1}, effects: ["G'hom Sek'kus"],
                                      choices: {"G'hom Sek'kus": (units: {"Infantry": 2})})"#,
    );
    let next = after_best(&joined, Side::Attacker, Sequel::NextFleet);
    assert_eq!(solve(&next).sides[Side::Attacker].remnants[0].survivors.units[Kind::Infantry], 3);
}

#[test]
fn a_technology_gained_in_the_battle_is_kept() {
    let cruiser_after = |fields: &str| {
        let start =
            battle(&format!(r#"attacker: (units: {{"Cruiser": 2}}, {fields}), defender: (units: {{"Cruiser": 2}})"#));
        after_best(&start, Side::Attacker, Sequel::NextFleet).attacker.unit(Kind::Cruiser).name()
    };
    let prototype = r#"effects: ["Reveal Prototype"], choices: {"Reveal Prototype": (unit: "Cruiser")}"#;
    assert_eq!(cruiser_after(prototype), "Cruiser II");
    for upgrade in ["Cruiser II", "Saturn Engine II"] {
        let singularity = format!(
            r#"faction: "Nekro", effects: ["Technological Singularity"],
               choices: {{"Technological Singularity": (upgrades: ["{upgrade}"])}}"#
        );
        assert_eq!(cruiser_after(&singularity), upgrade);
    }
}
