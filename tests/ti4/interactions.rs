//! Pairs of cards that take an unusual road through the solver, with odds worked out by hand.

use oddsmith::games::ti4::Outcome;

use crate::support::{battle, exact};

fn attacker_wins(fields: &str) -> f64 {
    exact(&battle(fields)).outcomes[Outcome::AttackerWins]
}

#[test]
fn a_sabotaged_scramble_frequency_leaves_every_lucky_roll_standing() {
    let bombardment = |attacker, defender| {
        attacker_wins(&format!(
            r#"combat: Ground, attacker: (units: {{"Dreadnought": 3, "Infantry": 1}}, effects: [{attacker}]),
               defender: (units: {{"Infantry": 3}}, effects: [{defender}])"#
        ))
    };
    let undisturbed = bombardment("", "");
    assert!(bombardment("", r#""Scramble Frequency""#) < undisturbed - 0.05);
    assert!((bombardment(r#""Sabotage""#, r#""Scramble Frequency""#) - undisturbed).abs() < 1e-12);
}

#[test]
fn units_that_joined_a_space_combat_fight_on_when_the_ships_are_gone() {
    // Against a cruiser's 4 hits in 10, the Eidolon has two dice at 8, and an infantry one.
    let alone = |side| attacker_wins(&format!(r#"round: 2, attacker: ({side}), defender: (units: {{"Cruiser": 1}})"#));
    let duel = |hit: f64| hit * 0.6 / (1.0 - (1.0 - hit) * 0.6);
    assert!((alone(r#"faction: "Naaz-Rokha", units: {"Mech": 1}"#) - duel(0.51)).abs() < 1e-12);
    assert!((alone(r#"faction: "Nekro", units: {"Infantry": 1}, effects: ["The Alastor"]"#) - duel(0.3)).abs() < 1e-12);
    assert_eq!(alone(r#"faction: "Nekro", units: {"Infantry": 1}"#), 0.0);
}

#[test]
fn a_skilled_retreat_by_the_odds_does_not_wait_for_the_cards_that_open_the_combat() {
    let odds = exact(&battle(
        r#"attacker: (units: {"Cruiser": 1}, effects: ["Skilled Retreat", "The Cavalry"], retreat_below: 0.5),
           defender: (units: {"War Sun": 2})"#,
    ));
    assert_eq!(odds.outcomes[Outcome::AttackerRetreats], 1.0);
}

#[test]
fn void_shielding_lends_one_sustain_to_a_batch_that_reflected_hits_join() {
    // Nobody can miss. The cruisers take one hit and the two reflected: one is sustained, and both ships are lost.
    let sure = "modifiers: [(bonus: 10)]";
    let odds = exact(&battle(&format!(
        r#"attacker: (units: {{"Cruiser": 2}}, effects: ["Metali Void Shielding"], {sure}),
           defender: (units: {{"Dreadnought": 1}}, effects: ["Reflective Shielding"], {sure})"#
    )));
    assert_eq!(odds.outcomes[Outcome::Draw], 1.0);
}
