//! Values from independent solvers, one position a line.

use oddsmith::games::heckmeck::{Goal, Measure};
use serde_json::Value;

use crate::{position, solve};

#[test]
fn every_reference_position_has_its_values() {
    let measures = [
        ("exactly", Measure::Exactly),
        ("at_least", Measure::AtLeast),
        ("expected_at_least", Measure::ExpectedAtLeast),
    ];
    for line in include_str!("reference.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (setup, expect) = (case["setup"].as_str().unwrap(), &case["expect"]);
        let odds = solve(&position(setup));
        let mut wanted =
            vec![(Goal::ExpectedTotal, &expect["expected_total"]), (Goal::ExpectedWorms, &expect["expected_worms"])];
        for (key, measure) in measures {
            let totals = expect[key].as_object().unwrap();
            wanted.extend(totals.iter().map(|(total, value)| (measure.of(total.parse().unwrap()), value)));
        }
        for (goal, value) in wanted {
            let (got, want) = (odds.value(goal), value.as_f64().unwrap());
            assert!((got - want).abs() < 1e-11, "{setup}, {goal}: {got}, not {want}");
        }
    }
}
