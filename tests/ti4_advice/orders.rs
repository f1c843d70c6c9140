use oddsmith::games::ti4::Step;
use oddsmith::games::ti4::advice::{Depth, Proof, Question, best_order};
use oddsmith::odds::Watch;
use rayon::prelude::*;

use crate::generator::Generator;
use crate::{advised, nth_question, question, tolerance, value};

fn permutations(steps: &[Step]) -> Vec<Vec<Step>> {
    let Some((&last, rest)) = steps.split_last() else { return vec![Vec::new()] };
    let with_last = |order: Vec<Step>| (0..=rest.len()).map(move |at| [&order[..at], &[last], &order[at..]].concat());
    permutations(rest).into_iter().flat_map(with_last).collect()
}

fn brute_force(question: &Question) -> f64 {
    let value = |order| {
        let mut battle = question.battle.clone();
        battle[question.side].casualty_order = order;
        value(question, &battle)
    };
    permutations(&question.battle.steps(question.side)).into_par_iter().map(value).reduce(|| f64::MIN, f64::max)
}

#[test]
fn the_best_order_is_that_of_a_brute_force_search() {
    let mut generator = Generator::new(7);
    let questions = (0..).map(|turn| nth_question(generator.small_and_odd(), turn));
    for question in questions.filter(|it| (3..=5).contains(&it.battle.steps(it.side).len())).take(40) {
        let advice = advised(&question);
        let (found, best) = (advice.order.ready().unwrap(), brute_force(&question));
        assert!(found.proof.is_proven(), "{question:?}");
        assert!((found.value - best).abs() < tolerance(&question), "{found:?}, not {best}: {question:?}");
    }
}

#[test]
fn orders_that_play_alike_count_once() {
    let distinct = |fields: &str| {
        let best = best_order(&question(fields), Depth::Quick, &Watch::default()).unwrap();
        assert_eq!((best.proof, best.tried), (Proof::Exhaustive, best.distinct));
        best.distinct
    };
    // Three with the sustain before its own loss, and two where it is never used.
    assert_eq!(
        distinct(r#"attacker: (units: {"Dreadnought": 1, "Cruiser": 1}), defender: (units: {"Cruiser": 2})"#),
        5
    );
    // Ships and ground forces never compete for a hit.
    let invasion = r#"combat: Invasion, attacker: (units: {"Carrier": 1, "Cruiser": 1, "Mech": 1, "Infantry": 1}),
        defender: (units: {"Cruiser": 1, "Infantry": 2})"#;
    assert_eq!(distinct(invasion), 2 * 5);
}

#[test]
fn a_climb_finds_what_a_thorough_search_proves() {
    let question = question(
        r#"attacker: (faction: "Sardakk N'orr", upgrades: ["Destroyer"],
            units: {"Flagship": 1, "Dreadnought": 1, "Carrier": 1, "Cruiser": 1, "Destroyer": 1, "Fighter": 2}),
        defender: (faction: "Saar", units: {"War Sun": 1, "Flagship": 1, "Cruiser": 2, "PDS": 2})"#,
    );
    let [quick, thorough] =
        [Depth::Quick, Depth::Thorough].map(|it| best_order(&question, it, &Watch::default()).unwrap());
    assert_eq!((quick.proof, thorough.proof), (Proof::Within, Proof::Exhaustive));
    assert!(quick.applied.is_some() && (quick.value - thorough.value).abs() < 1e-8, "{quick:?} {thorough:?}");
}

#[test]
fn neutral_units_have_no_order_to_choose() {
    let neutral =
        r#"attacker: (faction: "Neutral", units: {"Dreadnought": 1, "Carrier": 1}), defender: (units: {"Cruiser": 2})"#;
    let advice = advised(&question(neutral));
    let order = advice.order.ready().unwrap();
    assert!(order.applied.is_none() && order.proof.is_proven());
}
