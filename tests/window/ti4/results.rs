use egui::Role;

use super::*;

/// A round is won 0.32, drawn 0.08 and lost 0.12.
const DUEL: &str = r#"attacker: (units: {"Cruiser": 1}), defender: (units: {"Carrier": 1})"#;

fn open_tab(window: &mut Window, tab: &str) {
    window.get_by_role_and_label(Role::Tab, tab).click();
    window.settle();
}

#[test]
fn each_tab_shows_its_figures() {
    let mut window = with(DUEL);
    assert!(window.shows("Attacker wins: 61.5 %") && window.shows("Draw: 15.4 %"));
    let plot = window.get_by_role_and_label(Role::Image, "Survivors").rect();
    window.hover_at(plot.left_center() + egui::vec2(plot.width() * 0.9, 0.0));
    window.settle();
    assert!(window.shows("Defender wins with 1 Carrier\nChance: 23.1 %\nThis or better for the defender: 23.1 %"));
    assert!(window.shows("The attacker draws with nothing left\nChance: 15.4 %\nThis or better: 76.9 %"));
    open_tab(&mut window, "Losses");
    assert!(window.shows("At least 1 Cruiser left: 61.5 %") && window.shows("loses 0.77 resources"));
    open_tab(&mut window, "Rounds");
    assert!(window.shows("48.0 %") && window.shows("23.0 %"));
}

#[test]
fn one_click_continues_with_the_survivors() {
    let mut window = with(
        r#"attacker: (units: {"Dreadnought": 2}, effects: ["Morale Boost", "Plasma Scoring"]),
           defender: (faction: "Sol", units: {"Cruiser": 3})"#,
    );
    window.click("Continue with 2 Dreadnoughts (2 damaged)");
    let left = r#"units: {"Dreadnought": 2}, damaged: {"Dreadnought": 2}, effects: ["Plasma Scoring"]"#;
    assert_eq!((&battle(&window).attacker, &battle(&window).defender), (&fleet(left), &fleet(r#"faction: "Sol""#)));

    window.press(Modifiers::COMMAND, Key::Z);
    window.click("Defender's");
    window.choose("What the survivors face", "Continue against the same fleet");
    window.click("Continue with 1 Cruiser");
    let units = [&battle(&window).attacker, &battle(&window).defender].map(|fleet| fleet.units.total());
    assert_eq!(units, [2, 1]);
}

#[test]
fn an_invasion_shows_where_it_fails() {
    let window = with(
        r#"combat: Invasion, attacker: (units: {"Carrier": 1, "Infantry": 1}),
                         defender: (units: {"Cruiser": 1, "Infantry": 1})"#,
    );
    // The carrier wins 0.12 / 0.52 in space, and its infantry then 0.21 / 0.51.
    assert!(window.shows("The space combat alone") && window.shows("23.1 %") && window.shows("Attacker wins: 9.5 %"));
    assert!(window.shows("Stopped in space") && window.shows("76.9 %"));
    assert!(window.shows("Beaten on the ground") && window.shows("13.6 %"));
}

#[test]
fn only_what_is_certain_reads_as_certain() {
    let mut window =
        with(r#"attacker: (units: {"War Sun": 2, "Fighter": 12}), defender: (units: {"Cruiser": 1, "Mech": 1})"#);
    open_tab(&mut window, "Losses");
    assert!(window.shows("At least 1 War Sun left: > 99.9 %") && window.shows("At least 1 Mech left: 100 %"));
}

#[test]
fn the_list_opens_to_every_result_and_closes_again() {
    let mut window = Window::fresh();
    window.get_by_label_contains("Show all").click();
    window.settle();
    assert!(!window.shows("The rest come to"));
    window.click("Show the likeliest");
    assert!(window.shows("The rest come to"));
}

#[test]
fn both_sides_go_on_once_the_player_has_said_what_the_other_has_left() {
    let mut window =
        with(r#"attacker: (units: {"Cruiser": 2}, retreat_round: 1), defender: (units: {"Dreadnought": 2})"#);
    window.choose("What the survivors face", "Continue with both sides' survivors");
    window.click("Continue with 1 Cruiser");
    window.click("Against 2 Dreadnoughts (1 damaged)");
    let left = [&battle(&window).attacker, &battle(&window).defender].map(|fleet| fleet.roster().to_string());
    assert_eq!(left, ["1 Cruiser", "2 Dreadnoughts (1 damaged)"]);
}
