//! Small battles that each turn on one clause of a rule. Their values come from a separate Markov solver that was
//! written from the rules alone and follows every unit by itself. Where the rules leave room, it follows
//! `docs/ti4-rules.md`.

use oddsmith::games::Side;
use oddsmith::games::ti4::{Battle, Counts, Effect, Odds, Outcome, Outcomes, Survivors};
use oddsmith::scenario::text::from_ron;
use serde::Deserialize;

use crate::support::exact;

/// Outcomes are in the order of `Outcome::ALL`, and pairs are attacker first. Zeros at the end of a list are left out.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub effect: Option<Effect>,
    note: String,
    pub battle: Battle,
    outcomes: Vec<f64>,
    space: Option<Vec<f64>>,
    /// The outcomes with the sides swapped.
    swapped: Option<Vec<f64>>,
    /// The mean number of units left, and of damaged ones among them.
    survivors: Vec<f64>,
    #[serde(default)]
    damaged: Vec<f64>,
}

pub fn swapped(battle: &Battle) -> Battle {
    let mut battle = battle.clone();
    battle.swap_sides();
    battle
}

fn mean_left(odds: &Odds, part: fn(&Survivors) -> Counts) -> [f64; 2] {
    Side::BOTH.map(|side| {
        odds.sides[side].remnants.iter().map(|left| left.chance * f64::from(part(&left.survivors).total())).sum()
    })
}

fn check(text: &str) {
    let listed = |outcomes: Outcomes| Outcome::ALL.map(|outcome| outcomes[outcome]);
    let mut wrong = Vec::new();
    for case in from_ron::<Vec<Case>>(text).unwrap() {
        let mut compare = |what: &str, got: &[f64], expected: &[f64]| {
            let padded = expected.iter().chain(std::iter::repeat(&0.0));
            if got.iter().zip(padded).any(|(got, expected)| (got - expected).abs() > 1e-8) {
                wrong.push(format!("{:?} {} {what}: expected {expected:?}, got {got:?}", case.effect, case.note));
            }
        };
        let odds = exact(&case.battle);
        compare("outcomes", &listed(odds.outcomes), &case.outcomes);
        compare("survivors", &mean_left(&odds, |left| left.units), &case.survivors);
        compare("damaged", &mean_left(&odds, |left| left.damaged), &case.damaged);
        if let Some(expected) = &case.space {
            compare("space", &listed(odds.space.unwrap()), expected);
        }
        if let Some(expected) = &case.swapped {
            compare("swapped", &listed(exact(&swapped(&case.battle)).outcomes), expected);
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

macro_rules! suites {
    ($($name:ident),*) => {
        pub fn all() -> Vec<Case> {
            let texts = [$(include_str!(concat!("cases/", stringify!($name), ".ron"))),*];
            texts.into_iter().flat_map(|text| from_ron::<Vec<Case>>(text).unwrap()).collect()
        }
        $(
            #[test]
            fn $name() {
                check(include_str!(concat!("cases/", stringify!($name), ".ron")));
            }
        )*
    };
}

suites!(technologies, action_cards, abilities, leaders, notes, table, units, settings);

#[test]
fn no_effect_lacks_a_case() {
    let cases = all();
    let is_at_work = |case: &Case, effect| {
        case.effect == Some(effect) && Side::BOTH.into_iter().any(|side| case.battle.applies(side, effect).is_ok())
    };
    let lacking: Vec<_> = Effect::all().filter(|&effect| !cases.iter().any(|case| is_at_work(case, effect))).collect();
    assert_eq!(lacking, []);
}
