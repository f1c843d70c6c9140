use oddsmith::games::Side;
use oddsmith::games::ti4::advice::Question;
use oddsmith::games::ti4::{Battle, Goal};
use oddsmith::scenario::text::from_ron;
use serde::Deserialize;

use crate::advised;

#[derive(Deserialize)]
struct Case {
    id: String,
    side: Side,
    as_given: f64,
    best_order: f64,
    best_play: f64,
    battle: Battle,
}

#[test]
fn the_reference_cases_hold() {
    for case in from_ron::<Vec<Case>>(include_str!("reference.ron")).unwrap() {
        let advice = advised(&Question { battle: case.battle, side: case.side, goal: Goal::Space });
        let order = advice.order.ready().unwrap();
        let found = [advice.as_given.value, order.value, advice.play.ready().unwrap().value];
        for (found, expected) in found.into_iter().zip([case.as_given, case.best_order, case.best_play]) {
            assert!((found - expected).abs() < 1e-8, "{}: {found}, not {expected}", case.id);
        }
        assert!(order.proof.is_proven(), "{}", case.id);
    }
}
