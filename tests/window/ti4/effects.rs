use oddsmith::games::Side;
use oddsmith::games::ti4::{Combat, Effect, Faction};
use oddsmith::scenario::{Document, Scenario};

use super::*;

const EVEN: &str = r#"attacker: (units: {"Cruiser": 2}), defender: (units: {"Cruiser": 1, "Dreadnought": 1})"#;

#[test]
fn an_effect_is_found_counted_set_and_removed() {
    let mut window = with(EVEN);
    let plain = attacker_wins(&window);
    window.pick("Add attacker effect", "mor");
    window.click("More attacker Morale Boost");
    let boosted = attacker_wins(&window);
    window.click("Settings of attacker Morale Boost");
    window.click("More attacker Morale Boost round");
    let expected = r#"units: {"Cruiser": 2}, effects: ["Morale Boost", "Morale Boost"],
                      choices: {"Morale Boost": (round: 2)}"#;
    assert_eq!(battle(&window).attacker, fleet(expected));
    assert!(plain < attacker_wins(&window) && attacker_wins(&window) < boosted);
    window.click("Remove attacker Morale Boost");
    assert_eq!(battle(&window).attacker, fleet(r#"units: {"Cruiser": 2}"#));
}

#[test]
fn an_effect_that_does_nothing_stays_in_view_with_the_reason() {
    let mut window = with(r#"attacker: (units: {"Cruiser": 2}), defender: (units: {"Cruiser": 1, "PDS": 1})"#);
    window.pick("Add attacker effect", "solar flare");
    assert!(!window.shows("Inactive"));
    window.click("Swap sides");
    assert!(window.shows("Inactive: it works only for the attacker."));
    window.pick("Add defender effect", "fighter proto");
    assert!(window.shows("Inactive: it changes nothing in this battle."));
}

#[test]
fn a_faction_shows_the_abilities_that_come_with_it() {
    let mut window = with(EVEN);
    window.pick("Attacker faction", "universities");
    assert!(window.shows("Fragile (automatic)"));
    window.pick("Add defender effect", "nebula");
    assert!(window.shows("Nebula (whole table)"));
}

#[test]
fn a_free_modifier_does_what_a_card_would() {
    let mut window = with(EVEN);
    window.pick("Add attacker effect", "free");
    window.click("First round only");
    let modified = attacker_wins(&window);
    window.click("Remove attacker Modifier 1");
    window.pick("Add attacker effect", "morale");
    assert!((attacker_wins(&window) - modified).abs() < 1e-9);
}

#[test]
fn the_nekro_pick_what_they_copy() {
    let mut window = with(r#"attacker: (faction: "Nekro", units: {"Fighter": 2}), defender: (units: {"Cruiser": 1})"#);
    window.pick("Add attacker effect", "valefar");
    window.pick("Copy an upgrade", "hybrid");
    assert!(window.shows("Attacker's Hybrid Crystal Fighter II 7+"));
    window.pick("Add attacker effect", "singularity");
    window.pick("attacker Technological Singularity choice", "duranium");
    let singularity = Effect::find("Technological Singularity").unwrap();
    assert_eq!(battle(&window).attacker.choices[&singularity].effect, Effect::find("Duranium Armor").ok());
}

/// The harness refuses a missing glyph and an input with no name.
#[test]
fn every_effect_and_its_settings_can_be_drawn() {
    let mut window = Window::fresh();
    for effect in Effect::all().filter(|effect| !effect.automatic) {
        let mut battle = Battle { combat: Combat::Invasion, ..Battle::default() };
        battle[Side::Attacker] =
            Fleet { faction: effect.faction, effects: vec![effect], ..fleet(r#"units: {"Mech": 1}"#) };
        battle.defender.faction = Faction::find("Sol").ok();
        window.event(egui::Event::Paste(text::write(&Document::Scenario(Scenario::new("", battle)))));
        window.run_steps(2);
        assert!(window.shows(&format!("Remove attacker {effect}")));
        if effect.inputs().next().is_some() {
            window.get_by_label(&format!("Settings of attacker {effect}")).click();
            window.run_steps(2);
        }
    }
}
