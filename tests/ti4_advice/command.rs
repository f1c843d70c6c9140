use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const BATTLE: &str = r#"Ti4(
    attacker: (units: {"Cruiser": 3}),
    defender: (units: {"Carrier": 2, "Destroyer": 2}, upgrades: ["Destroyer"]),
)"#;

fn advise(game: &str, arguments: &str) -> Output {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("battle.ron");
    std::fs::write(&file, format!("Scenario(version: 1, game: {game})")).unwrap();
    Command::new(env!("CARGO_BIN_EXE_oddsmith-cli"))
        .arg("advise")
        .arg(file)
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

#[test]
fn json_holds_every_part() {
    let all =
        "--side Defender --json --reach 80 --budget 2 --reinforce --supply 5 --sweep attacker:cruiser defender:pds";
    let line: Value = serde_json::from_slice(&advise(BATTLE, all).stdout).unwrap();
    assert_eq!((&line["method"], &line["order_proven"]), (&json!("exact"), &json!(true)));
    assert_eq!(line["casualty_order"], r#"[Lose("Carrier"), Lose("Destroyer")]"#);
    assert!((line["best_play"].as_f64().unwrap() - 0.5662344694512).abs() < 1e-8);
    assert_eq!(line["fleets"]["best"]["units"], json!({ "Fighter": 4 }));
    assert!(line["fleets"]["cheapest"]["value"].as_f64().unwrap() >= 0.8);
    assert_eq!(line["sweep"]["values"][0][3], line["as_given"]);
    for list in [&line["answers"], &line["worth"], &line["threats"], &line["retreat"]["map"]] {
        assert!(!list.as_array().unwrap().is_empty());
    }
}

#[test]
fn text_leads_with_the_advice() {
    let text = String::from_utf8(advise(BATTLE, "--side defender --budget 6").stdout).unwrap();
    assert_eq!(text.lines().nth(2), Some("Lose the carriers before the destroyers: +7.5 points"));
    assert!(text.contains("The best fleet for 6 resources"), "{text}");
}

#[test]
fn a_question_that_does_not_fit_is_refused_with_the_reason() {
    for (game, arguments, reason) in [
        (BATTLE, "--side attacker --goal planet", "no planet is at stake"),
        (BATTLE, "--side attacker --goal trade --reach 50", "use --budget"),
        (BATTLE, "--side attacker --budget 5 --buy pds", "has no price"),
        (BATTLE, "--side attacker --budget NaN", "from 0 to 1000"),
        (BATTLE, "--side attacker --supply 4", "--reach"),
        (BATTLE, "--side attacker --sweep attacker:pds attacker:pds", "different units"),
        ("Heckmeck()", "--side attacker", "Twilight Imperium"),
    ] {
        let output = advise(game, arguments);
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
    }
}
