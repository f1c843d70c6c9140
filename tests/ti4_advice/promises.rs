//! What holds for any battle.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use oddsmith::games::ti4::advice::{self, Axis, Depth, Extra, Limits, Question};
use oddsmith::games::ti4::{Goal, Kind, Step};
use oddsmith::games::{Side, SolveError};
use oddsmith::odds::Watch;

use crate::generator::Generator;
use crate::{advised, assert_gives, nth_question, question};

#[test]
fn advice_ranks_as_it_must_and_keeps_its_promises() {
    let mut generator = Generator::new(11);
    for turn in 0..40 {
        let question = nth_question(generator.small_and_odd(), turn);
        let advice = advised(&question);
        let order = advice.order.ready().unwrap();
        assert_gives(&question, &question.battle, advice.as_given.value);
        assert!(order.value >= advice.as_given.value, "{question:?}");
        assert!(advice.play.ready().is_none_or(|play| play.value >= order.value), "{question:?}");
        assert_gives(&question, order.applied.as_ref().unwrap_or(&question.battle), order.value);

        let mut ordered = question.battle.clone();
        ordered[question.side].casualty_order.clone_from(&order.order);
        assert_gives(&question, &ordered, order.value);

        let extras = [&advice.worth, &advice.threats].into_iter().flat_map(|ranked| ranked.ready().unwrap());
        for worth in extras.step_by(4) {
            assert_gives(&question, &worth.applied, worth.score.value);
        }
        let Some(retreat) = advice.retreat.ready() else { continue };
        let trade = Question { goal: Goal::Trade, ..question.clone() };
        let promised = if retreat.applied.is_some() { retreat.value } else { retreat.as_given };
        assert_gives(&trade, retreat.applied.as_ref().unwrap_or(&question.battle), promised);
        if let Some(map) = advice.retreat_map.ready() {
            assert!(map.best >= map.never - 1e-6, "{question:?}");
        }
    }
}

const SKIRMISH: &str = r#"
    attacker: (units: {"Dreadnought": 2, "Cruiser": 1}, casualty_order: [Sustain("Dreadnought"), Lose("Cruiser"), Lose("Dreadnought")]),
    defender: (units: {"Dreadnought": 2, "Carrier": 1, "Fighter": 2})"#;

#[test]
fn a_new_kind_of_unit_takes_its_usual_place_in_a_custom_order() {
    let advice = advised(&question(SKIRMISH));
    let fighter = advice.worth.ready().unwrap().iter().find(|it| it.extra == Extra::Unit(Kind::Fighter)).unwrap();
    assert_eq!(
        fighter.applied.steps(Side::Attacker)[..2],
        [Step::Sustain(Kind::Dreadnought), Step::Lose(Kind::Fighter)]
    );
    assert_eq!(fighter.gain_per_resource(), Some(2.0 * fighter.gain));
}

#[test]
fn only_what_the_side_could_bring_is_weighed() {
    let full = r#"attacker: (units: {"Cruiser": 8}), defender: (units: {"Dreadnought": 4}, effects: ["Morale Boost"])"#;
    let advice = advised(&question(full));
    let names = |ranked: &[advice::Worth]| Vec::from_iter(ranked.iter().map(|worth| worth.extra.to_string()));
    let (own, threats) = (names(advice.worth.ready().unwrap()), names(advice.threats.ready().unwrap()));
    for (name, listed) in [
        ("One more Destroyer", true),
        ("Cruiser II", true),
        ("Direct Hit", true),
        ("One more Cruiser", false),
        ("One more Fighter", false),
        ("Nebula", false),
        ("Non-Euclidean Shielding", false),
    ] {
        assert_eq!(own.iter().any(|other| other == name), listed, "{name}");
    }
    assert!(threats.contains(&"Shields Holding".to_owned()) && !threats.contains(&"Duranium Armor".to_owned()));
    assert!([own, threats].iter().all(|names| !names.contains(&"Skilled Retreat".to_owned())));
    assert!(advice.worth.ready().unwrap().is_sorted_by(|a, b| a.gain >= b.gain));
    assert!(advice.threats.ready().unwrap().is_sorted_by(|a, b| a.gain <= b.gain));
}

#[test]
fn each_cell_of_a_sweep_is_the_battle_with_those_counts() {
    let question = question(SKIRMISH);
    let axes =
        [(Side::Attacker, Kind::Carrier), (Side::Defender, Kind::Dreadnought)].map(|(side, kind)| Axis { side, kind });
    let sweep = advice::sweep(&question, axes, &Watch::default(), |_| {}).unwrap();
    assert_eq!((sweep.counts[0].len(), sweep.counts[1].len(), sweep.given()), (5, 6, Some((0, 2))));
    let battle = sweep.battle(3, 4);
    assert_eq!((battle.attacker.units[Kind::Carrier], battle.defender.units[Kind::Dreadnought]), (3, 4));
    assert_gives(&question, &battle, sweep.score(3, 4).unwrap().value);
}

#[test]
fn advice_arrives_in_parts_and_stops_when_called_off() {
    let question = question(SKIRMISH);
    let (watch, reports) = (Watch::default(), AtomicU32::new(0));
    let cancelled = advice::advise(&question, Depth::Quick, &watch, |advice| {
        reports.fetch_add(1, Relaxed);
        assert!(advice.order.is_pending() || advice.progress() > 0.0);
        watch.cancel();
    });
    assert!(matches!(cancelled, Err(SolveError::Cancelled(_))) && reports.into_inner() > 0);
    let watch = Watch::default();
    let cancelled = advice::frontier(&question, Limits::usual(&question), Depth::Quick, &watch, |_| watch.cancel());
    assert!(cancelled.is_err() || cancelled.is_ok_and(|frontier| frontier.proven));
}

#[test]
fn empty_fleets_get_advice_too() {
    for fields in ["", r#"attacker: (units: {"Cruiser": 1})"#, r#"combat: Ground, defender: (units: {"Infantry": 1})"#]
    {
        let question = question(fields);
        assert!(advised(&question).order.ready().unwrap().proof.is_proven());
        let found = advice::frontier(&question, Limits::usual(&question), Depth::Quick, &Watch::default(), |_| {});
        assert!(found.unwrap().cheapest_reaching(0.9).is_some(), "{fields}");
    }
}
