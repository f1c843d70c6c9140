#![allow(clippy::unwrap_used)]

mod editor;
mod effects;
mod results;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use oddsmith::games::ti4::{Battle, Fleet, Kind, Step};
use oddsmith::scenario::{Game, text};

use crate::harness::Window;

fn with(fields: &str) -> Window {
    Window::with(&format!("Scenario(game: Ti4({fields}))"))
}

fn battle(window: &Window) -> &Battle {
    let Game::Ti4(battle) = window.game() else { panic!("another game is on screen") };
    battle
}

fn fleet(fields: &str) -> Fleet {
    text::from_ron(&format!("({fields})")).unwrap()
}

fn attacker_wins(window: &Window) -> f64 {
    window.report().outcomes[0].chance
}

fn drag(window: &mut Window, from: &str, to: egui::Pos2) {
    let from = window.get_by_label(from).rect().left_center() + egui::vec2(40.0, 0.0);
    window.hover_at(from);
    window.step();
    window.drag_at(from);
    for share in [0.0, 0.5, 1.0] {
        window.hover_at(from.lerp(to, share));
        window.step();
    }
    window.drop_at(to);
    window.settle();
}

#[test]
fn build_a_fleet_reorder_casualties_save_and_reload() {
    let mut window = Window::fresh();
    window.click("New");
    assert!(window.shows("Two empty fleets"));
    window.click("More attacker Dreadnought");
    window.click("More attacker Carrier");
    window.click("Set defender Cruiser to 3");
    let by_default = attacker_wins(&window);

    let top = window.get_by_label("Attacker: Sustain Dreadnought").rect().center();
    drag(&mut window, "Attacker: Lose Dreadnought", top);
    let order = [Step::Lose(Kind::Dreadnought), Step::Sustain(Kind::Dreadnought), Step::Lose(Kind::Carrier)];
    assert_eq!(battle(&window).attacker.casualty_order, order);
    let reordered = attacker_wins(&window);
    assert!(reordered < by_default - 0.1, "{reordered} against {by_default}");

    window.fill("Name", "Rash admiral");
    window.click("Save");
    let saved = battle(&window).clone();
    window.click("New");
    let mut window = window.restart();
    window.click("Open Rash admiral");
    assert_eq!((battle(&window), attacker_wins(&window)), (&saved, reordered));
}

/// Enters a fight from a first start, and returns the window with the number of clicks that it took.
fn enter(clicks: &str) -> (Window, usize) {
    let mut window = Window::fresh();
    let labels: Vec<_> = clicks.split(',').map(str::trim).collect();
    labels.iter().for_each(|label| window.click(label));
    (window, labels.len())
}

#[test]
fn a_mid_game_fight_takes_at_most_15_clicks() {
    let (window, clicks) = enter(
        "New, Attacker faction, Sol, Set attacker Dreadnought to 2, Set attacker Carrier to 2, Upgrade attacker Carrier,
         Set attacker Cruiser to 1, Set attacker Fighter to 6, Defender faction, Letnev, Set defender Flagship to 1,
         Set defender Dreadnought to 3, Set defender Destroyer to 2, Set defender Fighter to 4, Set defender PDS to 2",
    );
    let attacker = r#"faction: "Sol", units: {"Dreadnought": 2, "Carrier": 2, "Cruiser": 1, "Fighter": 6},
                      upgrades: ["Carrier"]"#;
    let defender = r#"faction: "Letnev",
                      units: {"Flagship": 1, "Dreadnought": 3, "Destroyer": 2, "Fighter": 4, "PDS": 2}"#;
    assert_eq!((&battle(&window).attacker, &battle(&window).defender), (&fleet(attacker), &fleet(defender)));
    assert!(clicks <= 15 && window.shows("Attacker wins: "));

    let (window, clicks) = enter(
        "New, Set attacker War Sun to 1, Set attacker Dreadnought to 1, Set attacker Carrier to 2,
         Set attacker Cruiser to 3, Set attacker Destroyer to 1, Set attacker Fighter to 6,
         Set defender Dreadnought to 4, Set defender Carrier to 2, Set defender Cruiser to 1,
         Set defender Destroyer to 1, Set defender Fighter to 6",
    );
    assert_eq!((battle(&window).attacker.units.total(), battle(&window).defender.units.total(), clicks), (14, 14, 12));
}

#[test]
fn a_pasted_link_opens_and_what_it_lost_is_named() {
    let mut window = Window::fresh();
    let mut paste = |link: &str| {
        window.event(egui::Event::Paste(link.to_owned()));
        window.settle();
    };
    paste("https://example.org/?v=1&af=MENTAK_COALITION&df=WINNU&m=S&au.CRUISER=2.1&du.CARRIER=1.0");
    paste("https://example.org/s/aB3xY9");
    assert_eq!(battle(&window).attacker, fleet(r#"faction: "Mentak", units: {"Cruiser": 2}, upgrades: ["Cruiser"]"#));
    assert!(window.shows("Ambush is off in the link") && window.shows("short link"));
    assert!(window.state().scenario().notes.contains("Ambush is off in the link"));
}

#[test]
fn a_fleet_is_saved_alone_and_dropped_on_the_other_side() {
    let sol = r#"faction: "Sol", units: {"Carrier": 2}, effects: ["Morale Boost"]"#;
    let mut window = with(&format!("attacker: ({sol})"));
    window.choose("Actions for the attacker's fleet", "Save this fleet on its own…");
    window.fill("Name to save it by", "Home fleet");
    window.click("New");
    let defender = window.get_by_label("defender Cruiser").rect().center();
    drag(&mut window, "Open Home fleet", defender);
    assert_eq!(*battle(&window), Battle { defender: fleet(sol), ..Battle::default() });
}

#[test]
fn showing_a_battle_does_not_change_it() {
    let sample = include_str!("../../files/version-1/ti4.ron");
    let mut window = Window::with(sample);
    let settings = ["Morale Boost", "Direct Hit", "Valefar Assimilator", "Valefar Assimilator Z", "G'hom Sek'kus"];
    settings.iter().for_each(|effect| window.click(&format!("Settings of attacker {effect}")));
    ["Ssruu", "Modifier 2"].iter().for_each(|effect| window.click(&format!("Settings of defender {effect}")));
    ["Survivors", "Losses", "Rounds"].iter().for_each(|tab| window.get_by_role_and_label(egui::Role::Tab, tab).click());
    window.settle();
    assert_eq!(*window.game(), text::read(sample).unwrap().scenarios()[0].game);
}
