//! Values from the Conquest wiki's worked battles and from an independent solver, one battle a line.

use oddsmith::games::conquest::{Army, Fraction};
use serde_json::{Value, from_value};

use crate::{battle, solve};

#[test]
fn every_reference_battle_has_its_result() {
    let close = |got: Fraction, want: &Value| (got.to_f64() - want.as_f64().unwrap()).abs() < 1e-9;
    for line in include_str!("reference.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (setup, expect) = (case["setup"].as_str().unwrap(), &case["expect"]);
        let odds = solve(&battle(setup));
        assert_eq!(odds.winner, from_value(expect["winner"].clone()).unwrap(), "{setup}");
        assert_eq!(odds.survivors, from_value::<Army>(expect["survivors"].clone()).unwrap(), "{setup}");
        assert!(close(odds.surviving_power, &expect["surviving_power"]), "{setup}");
        for (index, army) in odds.armies.iter().enumerate() {
            assert!(close(army.up_against, &expect["up_against"][index]), "{setup}");
        }
    }
}

#[test]
fn the_working_is_shown_exactly() {
    let odds = solve(&battle("(armies: [(troopers: 2, tanks: 2), (bombers: 1)])"));
    let texts = |values: [Fraction; 3]| values.map(|value| value.to_string());
    assert_eq!(texts(odds.armies[0].against), ["8", "5.5", "6"]);
    assert_eq!(texts(odds.armies[0].facing), ["2.25", "4.5", "3"]);
    assert_eq!(texts(odds.armies[0].exposures), ["0.75", "3", "0"]);
    let steps: Vec<_> =
        odds.purchases.iter().map(|p| format!("{} {} {}", p.unit.name(), p.key, p.budget_left)).collect();
    assert_eq!(steps, ["trooper 0.75 1.25", "trooper 1.5 0.25", "tank 3 -1.75"]);

    let draw = solve(&battle("(armies: [(troopers: 1, tanks: 1, bombers: 1), (troopers: 4, tanks: 1)])"));
    assert_eq!((draw.winner, draw.armies[0].up_against.to_string()), (None, "79/12".into()));
}
