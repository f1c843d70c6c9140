//! What a Twilight Imperium battle gives the command line and comparisons.

use std::process::Command;
use std::sync::Arc;

use oddsmith::games::Side;
use oddsmith::games::ti4::advice::{self, Advice, Depth, Part, Proof, Question};
use oddsmith::games::ti4::{self, Battle, Goal};
use oddsmith::odds::{Simulation, Watch};
use oddsmith::scenario::plugins::ti4::advice::{Tip, summary};
use oddsmith::scenario::{Game, Plugin, storage, text};
use serde_json::{Value, json};

use crate::sample;

pub fn battle(fields: &str) -> Battle {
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
    let refused = run(sample("conquest.ron"), &["--json"]);
    assert_eq!(refused.status.code(), Some(1));
    assert!(serde_json::from_slice::<Value>(&refused.stdout).unwrap()["error"].is_string());
    let idle = folder.path().join("idle.ron");
    std::fs::write(&idle, r#"Scenario(game: Ti4(attacker: (effects: ["Fire Team"])))"#).unwrap();
    assert!(String::from_utf8(run(idle, &[]).stdout).unwrap().contains("Fire Team is inactive"));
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
fn an_order_is_said_not_to_matter_only_if_that_is_known() {
    let question = Question { battle: battle(DUEL), side: Side::Attacker, goal: Goal::Space };
    let mut advice = advice::advise(&question, Depth::Quick, &Watch::default(), |_| {}).unwrap();
    let says = |advice: &Advice, words| summary(advice, |_| true).iter().any(|tip| tip.text.contains(words));
    assert!(says(&advice, "hardly matters"));
    // As in a battle too large for a proof.
    let Part::Ready(order) = &mut advice.order else { panic!("no order") };
    Arc::make_mut(order).proof = Proof::Beyond;
    (advice.play, advice.worth) = (Part::Absent, Part::Absent);
    assert!(!says(&advice, "hardly matters") && says(&advice, "No clearly better") && says(&advice, "not weighed"));
}

#[test]
fn a_tip_claims_no_certainty_and_no_gain_that_is_not_there() {
    let battle = battle(
        r#"combat: Invasion, defender: (units: {"Cruiser": 2, "Dreadnought": 1, "Infantry": 2, "PDS": 1}),
           attacker: (units: {"War Sun": 2, "Dreadnought": 2, "Fighter": 9, "Infantry": 6})"#,
    );
    let question = Question { battle, side: Side::Attacker, goal: Goal::Planet };
    let mut advice = advice::advise(&question, Depth::Quick, &Watch::default(), |_| {}).unwrap();
    let Part::Ready(retreat) = &mut advice.retreat else { panic!("no retreat") };
    let retreat = Arc::make_mut(retreat);
    (retreat.value, retreat.applied) = (retreat.as_given + 1e-4, Some(question.battle));
    assert_eq!(Tip::retreat(&advice).unwrap().applied, None);
    let tips = summary(&advice, |_| true);
    let parley = tips.iter().find(|tip| tip.text == "Beware of Parley").unwrap();
    assert!(parley.detail.ends_with("to < 0.1 %."), "{}", parley.detail);
}
