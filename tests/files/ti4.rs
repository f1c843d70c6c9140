//! What a Twilight Imperium battle gives the command line and comparisons.

use std::process::Command;

use oddsmith::games::Side;
use oddsmith::games::ti4::{self, Battle, Combat, Kind, Sequel};
use oddsmith::odds::{Simulation, Watch};
use oddsmith::scenario::{Game, Plugin, storage, text};
use serde_json::{Value, json};

use crate::sample;

fn battle(fields: &str) -> Battle {
    text::from_ron(&format!("({fields})")).unwrap()
}

fn solved_json(battle: &Battle) -> Value {
    battle.json(&ti4::solve(battle, &Watch::default()).unwrap())
}

fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-9, "{found} is not {expected}");
}

const DUEL: &str = r#"attacker: (units: {"Cruiser": 1}), defender: (units: {"Carrier": 1})"#;

#[test]
fn json_holds_outcomes_survivors_and_losses() {
    // The cruiser hits 4 times in 10 and the carrier 2, so 0.52 of the rounds decide.
    let line = solved_json(&battle(DUEL));
    let (win, draw, loss) = (0.32 / 0.52, 0.08 / 0.52, 0.12 / 0.52);
    for (field, chance) in [("attacker_wins", win), ("draw", draw), ("defender_wins", loss), ("stalemate", 0.0)] {
        assert_near(&line[field], chance);
    }
    let attacker = &line["attacker"];
    assert_near(&attacker["resources_lost"], 2.0 * (1.0 - win));
    assert_near(&attacker["units"]["Cruiser"]["survival"][0], win);
    assert_eq!(attacker["survivors"][0]["units"], json!({ "Cruiser": 1 }));
    assert_near(&attacker["survivors"][1]["or_better"], win + draw);
    assert!(line.get("space").is_none() && line.get("setbacks").is_none());
}

#[test]
fn an_invasion_accounts_for_all_of_its_chance() {
    let units = r#"units: {"Dreadnought": 4, "Carrier": 3, "Fighter": 8, "Infantry": 6, "Mech": 2, "PDS": 1}"#;
    let line = solved_json(&battle(&format!("combat: Invasion, attacker: ({units}), defender: ({units})")));
    let sum = |object: &Value| object.as_object().unwrap().values().map(|it| it.as_f64().unwrap()).sum::<f64>();
    assert_near(&line["attacker_wins"], 1.0 - sum(&line["setbacks"]));
    assert_near(&sum(&line["space"]).into(), 1.0);
    let listed = line["attacker"]["survivors"].as_array().unwrap();
    assert_eq!(listed.len(), 100);
    let covered: f64 = listed.iter().map(|it| it["chance"].as_f64().unwrap()).sum();
    assert_near(&line["attacker"]["other_survivors"], 1.0 - covered);
}

#[test]
fn the_rounds_command_gives_each_round() {
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("duel.ron");
    std::fs::write(&file, format!("Scenario(game: Ti4({DUEL}))")).unwrap();
    let run = |file, flags: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_oddsmith-cli")).arg("rounds").arg(file).args(flags).output().unwrap()
    };
    let line: Value = serde_json::from_slice(&run(file.clone(), &["--json"]).stdout).unwrap();
    assert_near(&line["rounds"][2]["ongoing"], 0.48 * 0.48);
    assert_near(&line["rounds"][2]["ended"]["attacker_wins"], 0.32 * 1.48);
    assert!(String::from_utf8(run(file, &[]).stdout).unwrap().contains("48.0 %"));
    assert_eq!(run(sample("conquest.ron"), &[]).status.code(), Some(1));
}

#[test]
fn a_simulated_battle_is_charted_without_its_rounds() {
    let (duel, watch) = (battle(DUEL), Watch::default());
    let exact = duel.charts(&duel.solve(&watch).unwrap(), &watch).unwrap();
    assert_near(&exact[0].points[2][1].into(), 0.32 / 0.52);
    let simulated = duel.simulate(Simulation { trials: 100, seed: 1 }, &watch).unwrap();
    assert_eq!((exact.len(), duel.charts(&simulated, &watch).unwrap().len()), (3, 2));
}

/// Each way to leave one field, entry or item out of `value`.
fn with_one_less(value: &Value) -> Vec<Value> {
    let mut all = Vec::new();
    for (key, field) in value.as_object().into_iter().flatten() {
        let mut less = value.clone();
        less.as_object_mut().unwrap().remove(key);
        all.push(less.clone());
        for field in with_one_less(field) {
            less[key] = field;
            all.push(less.clone());
        }
    }
    for (place, item) in value.as_array().into_iter().flatten().enumerate() {
        let mut less = value.clone();
        less.as_array_mut().unwrap().remove(place);
        all.push(less);
        for item in with_one_less(item) {
            all.push(value.clone());
            all.last_mut().unwrap()[place] = item;
        }
    }
    all
}

#[test]
fn a_comparison_can_tell_every_difference() {
    let Game::Ti4(whole) = storage::load_scenario(&sample("ti4.ron")).unwrap().game else { panic!("another game") };
    let others = with_one_less(&serde_json::to_value(&whole).unwrap());
    let others: Vec<Battle> = others.into_iter().filter_map(|it| serde_json::from_value(it).ok()).collect();
    assert!(others.len() > 60);
    for other in others {
        assert_ne!(other.facts(), whole.facts(), "{other:?}");
    }
}

#[test]
fn survivors_land_without_what_stayed_in_space() {
    let start = battle(
        r#"attacker: (units: {"Carrier": 1, "Infantry": 3}, effects: ["Shields Holding", "Plasma Scoring"], retreat_round: 9),
           defender: (units: {"Carrier": 1, "Infantry": 3, "PDS": 1}, in_space: {"Infantry": 1}, next_door: {"PDS": 1})"#,
    );
    let remnants = ti4::solve(&start, &Watch::default()).unwrap().sides[Side::Attacker].remnants.clone();
    let landing = start.sequel(Side::Attacker, &remnants[0], Sequel::Landing).unwrap();
    let expected = battle(
        r#"combat: Ground, attacker: (units: {"Carrier": 1, "Infantry": 3}, effects: ["Plasma Scoring"]),
           defender: (units: {"Infantry": 2, "PDS": 1})"#,
    );
    assert_eq!(landing, expected);
    assert_eq!(start.sequel(Side::Attacker, remnants.last().unwrap(), Sequel::Landing), None);
    let rematch = start.sequel(Side::Attacker, &remnants[0], Sequel::SameFleet).unwrap();
    assert_eq!((rematch.combat, rematch.defender.units[Kind::Carrier]), (Combat::Space, 1));
}
