use oddsmith::games::ti4::Set;
use oddsmith::scenario::plugins::ti4::advice::{summary, words};
use oddsmith::scenario::text::from_ron;

use crate::{advised, question};

#[test]
fn a_new_order_is_told_by_what_moves() {
    let question = question(r#"attacker: (units: {"Dreadnought": 1, "Cruiser": 2, "Destroyer": 2, "Fighter": 2})"#);
    let told = |order: &str| {
        let step = |letter| match letter {
            's' => r#"Sustain("Dreadnought")"#,
            'f' => r#"Lose("Fighter")"#,
            'd' => r#"Lose("Destroyer")"#,
            'c' => r#"Lose("Cruiser")"#,
            _ => r#"Lose("Dreadnought")"#,
        };
        let steps = order.chars().map(step).collect::<Vec<_>>().join(", ");
        words::reordering(&question, &from_ron::<Vec<_>>(&format!("[{steps}]")).unwrap())
    };
    assert_eq!(told("sdfcN"), "Lose the destroyers before the fighters");
    assert_eq!(told("fsdcN"), "Lose the fighters before sustaining on the dreadnought");
    assert_eq!(told("sdcNf"), "Lose the fighters after the dreadnought");
    assert_eq!(told("sdfNc"), "Lose the destroyers before the fighters, and lose the dreadnought before the cruisers");
    assert!(told("Ncdfs").starts_with("Take hits in this order: lose dreadnought, lose cruiser"));
}

#[test]
fn an_order_that_matters_leads_and_one_that_does_not_comes_last() {
    let tips = |fields: &str| summary(&advised(&question(fields)), |set| set == Set::Base);
    let matters = tips(
        r#"attacker: (units: {"Carrier": 2, "Destroyer": 2}, upgrades: ["Destroyer"]), defender: (units: {"Cruiser": 3})"#,
    );
    assert_eq!(matters[0].to_string(), "Lose the carriers before the destroyers: +7.5 points");
    let plain = tips(r#"attacker: (units: {"Dreadnought": 2, "Cruiser": 1}), defender: (units: {"Dreadnought": 2})"#);
    assert!(plain[0].applied.is_some() && plain.last().unwrap().text.contains("order hardly matters"));
}
