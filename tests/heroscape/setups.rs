//! Files, limits and the catalogue.

use oddsmith::games::heroscape::{self, Army, Bearing, CardId, Duel, FirstTurn, PowerId, Unit};
use oddsmith::games::{Side, SolveError};
use oddsmith::odds::Watch;
use oddsmith::scenario::{Document, Game, Plugin, text};

use crate::{duel, solve};

fn read(file: &str) -> Duel {
    let Document::Scenario(scenario) = text::read(file).unwrap() else { panic!("not a scenario") };
    let Game::Heroscape(duel) = scenario.game else { panic!("not a duel") };
    duel
}

fn against_krug(attacker: &str) -> String {
    format!("(attacker: ({attacker}), defender: (unit: Card(\"Krug\"), height_advantage: true))")
}

#[test]
fn a_version_1_file_still_opens() {
    let duel = read(include_str!("version-1.ron"));
    assert_eq!((duel.first_turn, duel.engaged), (FirstTurn::Defender, false));
    assert_eq!((duel.defender.full_life(), duel.defender.points(), duel.defender.card().range), (6, 140, 6));
    assert_eq!(duel.attacker.uses[&PowerId::find("wraith attack").unwrap()], 5);
    let mut full_stock = duel.clone();
    full_stock.attacker.uses.clear();
    assert!(solve(&duel).outcome.wins(Side::Attacker) > solve(&full_stock).outcome.wins(Side::Attacker));
}

#[test]
fn the_examples_solve_exactly() {
    for example in Duel::EXAMPLES {
        assert!(solve(&read(example)).method.is_exact());
    }
}

#[test]
fn impossible_duels_are_refused_by_field() {
    for (attacker, message) in [
        (r#"unit: Card("Krug"), copies: 2"#, "attacker: copies must be 1, because Krug is unique"),
        (r#"unit: Card("Blade Gruts"), copies: 0"#, "attacker: copies is 0"),
        (r#"unit: Card("Krug"), wounds: 8"#, "attacker: wounds is 8, but must be from 0 to 7"),
        (r#"unit: Card("Krug"), height_advantage: true"#, "height_advantage: only one side"),
        (r#"unit: Card("Krug"), uses: {"Lolth's Wrath": 1}"#, "attacker: uses: Krug has no stock"),
        (r#"unit: Card("Pelloth"), uses: {"Lolth's Wrath": 31}"#, "attacker: uses of Lolth's Wrath is 31"),
        ("unit: Custom(attack: 3)", "attacker: life is 0"),
        ("unit: Custom(life: 4000000000, figures: 4000000000)", "attacker: life is 4000000000"),
        ("unit: Custom(life: 30, figures: 4)", "attacker: life × figures × copies is 120"),
        (r#"unit: Custom(life: 1, powers: ["Tough", "tough"])"#, "attacker: powers lists Tough twice"),
    ] {
        let error = heroscape::solve(&duel(&against_krug(attacker)), &Watch::default()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn unknown_and_repeated_names_are_errors() {
    for (attacker, message) in [
        (r#"unit: Card("Agent Carr")"#, "Agent Carr (RotV)"),
        (r#"unit: Custom(life: 1, powers: ["Counter Strik"])"#, "\"Counter Strike\""),
        (r#"unit: Card("Pelloth"), uses: {"Lolth's Wrath": 1, "lolths wrath": 2}"#, "given twice"),
    ] {
        let error = text::from_ron::<Duel>(&against_krug(attacker)).unwrap_err().to_string();
        assert!(error.starts_with("line 1") && error.contains(message), "{error}");
    }
}

#[test]
fn every_name_finds_its_own_entry() {
    assert_eq!(CardId::all().len(), 333);
    for card in CardId::all() {
        assert_eq!(CardId::find(&card.name().to_uppercase()), Ok(card));
        assert_eq!(Army::of(card).check(), Ok(()));
    }
    for power in PowerId::all() {
        assert_eq!(PowerId::find(power.name()), Ok(power));
        assert!(power.description().ends_with('.'), "{power:?}");
    }
}

#[test]
fn only_two_cards_have_a_power_left_out_and_the_result_says_so() {
    let partial: Vec<_> = CardId::all().filter(|id| id.card().left_out().next().is_some()).map(CardId::name).collect();
    assert_eq!(partial, ["Gimbal", "Takanawa Kaiga"]);
    let notes = duel(&against_krug(r#"unit: Card("Gimbal")"#)).notes();
    assert!(notes[0].starts_with("Gimbal: Draconic Engineering is left out"), "{notes:?}");
}

#[test]
fn a_power_counts_only_where_it_can_work() {
    let bearings = |foe: &str| {
        let duel = duel(&format!(r#"(attacker: (unit: Card("Grimnak")), defender: (unit: Card("{foe}")))"#));
        duel.bearings(Side::Attacker).into_iter().map(|(_, bearing)| bearing).collect::<Vec<_>>()
    };
    assert_eq!(bearings("Blade Gruts"), [Bearing::Counts, Bearing::Never]);
    assert_eq!(bearings("Charos"), [Bearing::NotHere, Bearing::Never]);
}

#[test]
fn an_unchanged_copy_of_a_card_fights_like_it() {
    let cards: Vec<_> = CardId::all().collect();
    for (&card, &foe) in cards.iter().zip(cards.iter().rev()) {
        let printed = Duel { engaged: false, ..Duel::between(Army::of(card), Army::of(foe)) };
        let copy = Duel { attacker: Army::new(Unit::Custom(card.card().clone())), ..printed.clone() };
        assert_eq!(solve(&duel(&text::to_ron(&copy))), solve(&printed), "{card:?}");
    }
}

#[test]
fn a_duel_with_too_many_states_is_simulated() {
    let army = r#"(unit: Custom(life: 2, figures: 10, attack: 4, defense: 3, powers: ["Exoskeleton", "Cell Divide", "Frenzy"]), copies: 5)"#;
    let odds = solve(&duel(&format!("(attacker: {army}, defender: {army})")));
    assert!(!odds.method.is_exact());
    assert!((odds.outcome.wins(Side::Attacker) - 0.5).abs() < 2.0 * odds.method.error_bound());
}

#[test]
fn a_cancelled_solve_stops() {
    let watch = Watch::default();
    watch.cancel();
    assert!(matches!(heroscape::solve(&Duel::default(), &watch), Err(SolveError::Cancelled(_))));
}
