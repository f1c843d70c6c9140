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
fn void_shielding_lends_one_sustain_to_a_batch_that_reflected_hits_join() {
    // Nobody can miss. The cruisers take one hit and the two reflected: one is sustained, and both ships are lost.
    let sure = "modifiers: [(bonus: 10)]";
    let odds = exact(&battle(&format!(
        r#"attacker: (units: {{"Cruiser": 2}}, effects: ["Metali Void Shielding"], {sure}),
           defender: (units: {{"Dreadnought": 1}}, effects: ["Reflective Shielding"], {sure})"#
    )));
    assert_eq!(odds.outcomes[Outcome::Draw], 1.0);
}
