//! Values from an independent solver of the same model, one duel a line.

use oddsmith::scenario::Plugin;
use serde_json::Value;

use crate::{duel, solve};

#[test]
fn every_reference_duel_has_its_result() {
    let mut faults = Vec::new();
    for line in include_str!("reference.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let duel = duel(case["duel"].as_str().unwrap());
        let got = duel.json(&solve(&duel));
        // A reader that handles every game adds up whichever of these it finds.
        let outcomes = ["attacker_wins", "draw", "defender_wins", "stalemate"];
        assert!((outcomes.iter().filter_map(|field| got[field].as_f64()).sum::<f64>() - 1.0).abs() < 1e-12);
        for (field, want) in case["expect"].as_object().unwrap() {
            let close = got[field].as_f64().zip(want.as_f64()).is_some_and(|(got, want)| (got - want).abs() < 1e-10);
            if !close && got[field] != *want {
                faults.push(format!("{} {field}: {} is not {want}", case["name"], got[field]));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
