//! Survivors, losses and rounds, worked out in fractions. A cruiser hits with chance 2/5.

use oddsmith::games::Side;
use oddsmith::games::ti4::{self, Effect, Outcome, Setback};
use oddsmith::odds::Watch;

use crate::support::{battle, exact};

const TWO_AGAINST_ONE: &str = r#"attacker: (units: {"Cruiser": 2}), defender: (units: {"Cruiser": 1})"#;

#[track_caller]
fn assert_close(got: &[f64], expected: &[f64]) {
    let close = got.len() == expected.len() && got.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9);
    assert!(close, "expected {expected:?}, got {got:?}");
}

/// Of 125 parts in a round, 48 win with both cruisers, 32 win with one, and 18 lead to a duel, which ends 3 : 2 : 3.
#[test]
fn survivors_and_losses() {
    let odds = exact(&battle(TWO_AGAINST_ONE));
    let (both, one) = (48.0 / 98.0, (32.0 + 18.0 * 3.0 / 8.0) / 98.0);
    let side = &odds.sides[Side::Attacker];
    let chances: Vec<_> = side.remnants.iter().map(|left| left.chance).collect();
    assert_close(&chances, &[both, one, 18.0 * 2.0 / 8.0 / 98.0, 18.0 * 3.0 / 8.0 / 98.0]);
    assert_close(&[side.remnants[1].or_better], &[both + one]);
    assert_eq!(side.remnants[1].survivors.to_string(), "1 Cruiser");
    assert_close(&side.units[0].survival, &[both + one, both]);
    let lost = 2.0 - 2.0 * both - one;
    assert_close(&[side.units[0].lost, side.resources_lost], &[lost, 2.0 * lost]);
}

/// Two cruisers both miss with chance 9/25. Round 2 starts from two against one (27/125) or from a duel (18/125).
#[test]
fn odds_by_round() {
    let rounds = ti4::rounds(&battle(TWO_AGAINST_ONE), &Watch::default()).unwrap();
    let row = |round: usize| {
        let row = &rounds[round];
        [row.round.into(), row.ended[Outcome::AttackerWins], row.ended[Outcome::Draw], row.ongoing]
    };
    assert_close(&row(0), &[0.0, 0.0, 0.0, 1.0]);
    assert_close(&row(1), &[1.0, 0.64, 0.0, 0.36]);
    assert_close(&row(2), &[2.0, 0.64 + 0.216 * 0.64 + 0.144 * 0.24, 0.144 * 0.16, 0.36 * 0.36]);
}

/// The PDS stops half in space and half of the rest at the landing. Infantry against infantry ends 7 : 3 : 7.
#[test]
fn where_an_invasion_fails() {
    let attacker = r#"attacker: (units: {"Carrier": 1, "Infantry": 1})"#;
    let odds =
        exact(&battle(&format!(r#"combat: Invasion, {attacker}, defender: (units: {{"PDS": 1, "Infantry": 1}})"#)));
    let chance =
        |wanted| odds.setbacks.iter().filter(|(setback, _)| *setback == wanted).map(|(_, chance)| chance).sum();
    assert_close(&[Setback::Space, Setback::Landing, Setback::GroundCombat].map(chance), &[0.5, 0.25, 2.5 / 17.0]);
}

/// The cruiser can only lose once its card has cancelled a hit.
#[test]
fn a_remnant_names_the_cards_spent() {
    let fields =
        r#"attacker: (units: {"Cruiser": 1}, effects: ["Shields Holding"]), defender: (units: {"Cruiser": 1})"#;
    let odds = exact(&battle(fields));
    let beaten = odds.sides[Side::Attacker].remnants.last().unwrap();
    assert_eq!(beaten.spent, [Effect::find("Shields Holding").unwrap()]);
    assert_close(&[beaten.chance], &[3.0 / 8.0 * 3.0 / 8.0]);
}
