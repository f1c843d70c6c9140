use egui_kittest::kittest::Queryable;
use oddsmith::games::heroscape::{Duel, FirstTurn, Unit};
use oddsmith::scenario::Game;

use crate::harness::Window;

fn krug_against_charos() -> Window {
    Window::with(
        r#"Scenario(version: 1, game: Heroscape(attacker: (unit: Card("Krug")), defender: (unit: Card("Charos"))))"#,
    )
}

fn duel(window: &Window) -> &Duel {
    let Game::Heroscape(duel) = window.game() else { panic!("not a duel") };
    duel
}

#[test]
fn picking_cards_gives_live_odds_and_each_power_its_bearing() {
    let mut window = krug_against_charos();
    assert!(window.shows("Attacker wins: 60.3 %") && window.shows("Flying: no bearing on a duel"));
    window.pick("Attacker card", "grimn");
    assert!(window.shows("Chomp: not in this duel"));
    window.pick("Defender card", "knights of w");
    assert!(window.shows("Chomp: counts") && window.shows("Attacker wins: 63.4 %"));
    window.click("More defender copies");
    window.click("Apart");
    assert_eq!((duel(&window).defender.copies, duel(&window).engaged), (2, false));
    window.pick("Defender card", "ablative");
    assert_eq!(duel(&window).defender.copies, 1);
    assert!(window.shows("Gimbal: Draconic Engineering is left out"));
}

#[test]
fn only_one_side_is_higher_and_a_swap_keeps_the_odds() {
    let mut window = krug_against_charos();
    window.click("Attacker is higher");
    window.click("Defender is higher");
    assert!(!duel(&window).attacker.height_advantage);
    let wins = window.report().outcomes[0].chance;
    window.click("Swap sides");
    assert!(duel(&window).attacker.height_advantage);
    assert!((window.report().outcomes[3].chance - wins).abs() < 1e-12);
}

#[test]
fn a_card_is_edited_from_a_copy_and_undo_brings_it_back() {
    let mut window = krug_against_charos();
    window.click("Edit attacker card");
    assert!(window.shows("Attacker wins: 60.3 %"));
    window.click("More attacker attack");
    window.pick("Add attacker power", "lolth's wrath");
    window.click("Remove attacker Double Attack");
    let card = duel(&window).attacker.card();
    assert_eq!((card.attack, format!("{:?}", card.powers).as_str()), (3, r#"["Wounded Smash", "Lolth's Wrath"]"#));
    window.pick("Defender card", "blade gruts");
    window.click("More attacker uses of Lolth's Wrath");
    assert_eq!(Vec::from_iter(duel(&window).attacker.uses.values()), [&4]);
    for _ in 0..6 {
        window.press(egui::Modifiers::COMMAND, egui::Key::Z);
    }
    assert!(matches!(duel(&window).attacker.unit, Unit::Card(_)));
}

#[test]
fn a_duel_that_cannot_end_says_so() {
    let window = Window::with(
        "Scenario(version: 1, game: Heroscape(attacker: (unit: Custom(life: 1)), defender: (unit: Custom(life: 1))))",
    );
    assert!(window.shows("This duel can never end"));
}

#[test]
fn the_start_states_are_a_table() {
    let mut window = krug_against_charos();
    window.click("Start states");
    assert!(window.shows("Half-turn") && window.query_all_by_label("6").count() >= 2);
}

#[test]
fn a_ranked_card_opens_its_duel() {
    let mut window = krug_against_charos();
    window.click("Ranking");
    assert!(window.shows("333 duels"));
    window.get_by_label("Find a card in the ranking").focus();
    window.settle();
    window.type_text("nilf");
    window.get_by_label_contains("Nilfheim wins").click();
    window.settle();
    assert_eq!((duel(&window).defender.name(), duel(&window).first_turn), ("Nilfheim", FirstTurn::Initiative));
}

#[test]
fn the_heat_map_follows_its_set_of_cards() {
    let mut window = krug_against_charos();
    window.click("Heat map");
    assert!(window.shows("64 duels"));
    window.click("Remove Krug");
    assert!(window.shows("49 duels"));
    window.click("Clear the map");
    assert!(window.shows("Add two or more cards"));
    window.pick("Add a group", "valkrill");
    window.pick("Add a card", "mimring");
    assert!(window.shows("25 duels"));
    window.click("Matchups");
    assert_ne!(duel(&window).attacker.name(), "Krug");
}

#[test]
fn the_heat_map_exports_every_duel() {
    let mut window =
        Window::with(r#"Scenario(game: Heroscape(attacker: (unit: Card("Krug")), defender: (unit: Card("Charos"))))"#);
    let path = window.folder.path().join("map.csv");
    window.choose("Heat map", "Export CSV…");
    window.fill("Path", path.to_str().expect("a plain path"));
    let csv = std::fs::read_to_string(path).expect("the export");
    let krug = csv.lines().find(|line| line.contains(",Krug,")).expect("a row for each card");
    assert!(csv.lines().count() == 9 && csv.contains(",v Charos,") && krug.contains(",0.60"), "{csv}");
}
