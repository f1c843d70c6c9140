//! A setting that can do nothing is named, and a battle past a limit is refused.

use crate::support::{battle, exact};

#[test]
fn a_setting_that_does_nothing_gets_a_note() {
    let cases = [
        (r#"attacker: (effects: ["Direct Hit"], choices: {"Direct Hit": (unit: "War Sun")})"#, "there is none"),
        (r#"attacker: (effects: ["Ssruu"], choices: {"Ssruu": (effect: "Evelyn DeLouis")})"#, "only on the ground"),
        (r#"attacker: (faction: "Nekro", effects: ["Valefar Assimilator"])"#, "until its setting is given"),
        ("combat: Ground, defender: (modifiers: [(roll: Bombardment, bonus: 1)])", "no such roll"),
        ("combat: Ground, defender: (modifiers: [(roll: CannonDefence, cancel: 1)])", "no such roll"),
        (r#"combat: Invasion, round: 2, attacker: (faction: "Sardakk", effects: ["Sh'val, Harbinger"])"#, "too late"),
        (r#"combat: Ground, round: 2, attacker: (effects: ["G'hom Sek'kus"])"#, "too late"),
    ];
    for (fields, expected) in cases {
        let notes = battle(fields).notes();
        assert!(notes.len() == 1 && notes[0].contains(expected), "{fields}: {notes:?}");
    }
}

#[test]
fn a_hero_that_starts_a_battle_leaves_one_under_way_alone() {
    let with = |effects| {
        let attacker = format!(r#"(faction: "Yin", units: {{"Infantry": 2}}, effects: [{effects}])"#);
        exact(&battle(&format!(r#"combat: Ground, round: 2, attacker: {attacker}, defender: (units: {{"Mech": 1}})"#)))
    };
    assert_eq!(with(r#""Dannel of the Tenth Ω""#).outcomes, with("").outcomes);
}

#[test]
fn flagships_whose_dice_could_not_be_counted_are_refused() {
    let fields = r#"attacker: (faction: "Winnu", units: {"Flagship": 500}), defender: (units: {"Cruiser": 500})"#;
    assert!(battle(fields).check().unwrap_err().to_string().contains("flagships"));
}
