//! Battles whose odds were worked out by other solvers. Outcomes are listed in the order of `Outcome::ALL`.

use oddsmith::games::ti4::{Battle, Outcome, Outcomes};
use oddsmith::scenario::text::from_ron;
use serde::Deserialize;

use crate::support::exact;

#[derive(Deserialize)]
struct Case {
    id: String,
    battle: Battle,
    outcomes: Vec<f64>,
    space: Option<Vec<f64>>,
}

fn check(text: &str) {
    let mut wrong = Vec::new();
    for case in from_ron::<Vec<Case>>(text).unwrap() {
        let odds = exact(&case.battle);
        let mut compare = |got: Outcomes, expected: &[f64]| {
            let got = Outcome::ALL.map(|outcome| got[outcome]);
            if got.iter().zip(expected).any(|(got, expected)| (got - expected).abs() > 1e-8) {
                wrong.push(format!("{}: expected {expected:?}, got {got:?}", case.id));
            }
        };
        compare(odds.outcomes, &case.outcomes);
        if let Some(space) = &case.space {
            compare(odds.space.unwrap(), space);
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

macro_rules! suites {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("reference/", stringify!($name), ".ron")));
        }
    )*};
}

suites!(base, rulings, expansion, invasion, reports, bench);

#[test]
fn an_empty_battle_is_a_draw() {
    assert_eq!(exact(&crate::support::battle("")).outcomes[Outcome::Draw], 1.0);
}
