use oddsmith::games::Side;
use oddsmith::games::ti4::{Capacity, Combat};

use super::*;

const ESCORTED: &str = r#"attacker: (units: {"Dreadnought": 1, "Carrier": 1, "Cruiser": 1}),
                          defender: (units: {"Cruiser": 3, "Infantry": 2})"#;

fn steps(window: &Window) -> String {
    battle(window).steps(Side::Attacker).iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_keyboard_moves_a_step_and_each_move_can_be_undone() {
    let mut window = with(ESCORTED);
    window.get_by_label("Attacker: Lose Cruiser").focus();
    window.settle();
    (0..3).for_each(|_| window.press(Modifiers::ALT, Key::ArrowUp));
    assert_eq!(steps(&window), "Lose Cruiser, Sustain Dreadnought, Lose Carrier, Lose Dreadnought");
    window.click("Move attacker Lose Carrier down");
    assert_eq!(steps(&window), "Lose Cruiser, Sustain Dreadnought, Lose Dreadnought, Lose Carrier");
    window.press(Modifiers::COMMAND, Key::Z);
    assert_ne!(steps(&window), "Lose Cruiser, Sustain Dreadnought, Lose Dreadnought, Lose Carrier");
}

#[test]
fn new_units_take_a_sensible_place_in_a_players_order() {
    let mut window = with(ESCORTED);
    window.choose("Attacker casualty presets", "Protect the landing");
    assert_eq!(steps(&window), "Sustain Dreadnought, Lose Cruiser, Lose Dreadnought, Lose Carrier");
    window.click("More attacker Fighter");
    window.click("More attacker War Sun");
    let expected = "Sustain Dreadnought, Sustain War Sun, Lose Fighter, Lose Cruiser, Lose Dreadnought, Lose Carrier, \
                    Lose War Sun";
    assert_eq!(steps(&window), expected);
    window.choose("Attacker casualty presets", "Default");
    assert!(battle(&window).attacker.casualty_order.is_empty());
}

#[test]
fn extra_rows_mark_units_and_follow_their_count() {
    let mut window = with(ESCORTED);
    for label in ["Damaged", "Galvanized", "In space", "Next door"] {
        window.click(label);
    }
    for name in ["attacker Dreadnought damaged", "attacker Cruiser galvanized", "defender Infantry in space"] {
        window.click(&format!("More {name}"));
    }
    assert!(!window.shows("attacker Cruiser damaged"));
    let unshot = attacker_wins(&window);
    window.click("Set defender PDS next door to 2");
    assert!(attacker_wins(&window) < unshot);
    let defender = r#"units: {"Cruiser": 3, "Infantry": 2}, in_space: {"Infantry": 1},
                      next_door: {"PDS": 2}, upgrades: ["PDS"]"#;
    assert_eq!(battle(&window).defender, fleet(defender));
    window.click("Fewer attacker Dreadnought");
    assert_eq!(battle(&window).attacker, fleet(r#"units: {"Carrier": 1, "Cruiser": 1}, galvanized: {"Cruiser": 1}"#));
}

#[test]
fn the_battle_and_its_retreats_are_set_by_their_switches() {
    let mut window = with(ESCORTED);
    for label in ["Under way", "More next round", "Use attacker retreat round", "Use defender retreat threshold"] {
        window.click(label);
    }
    window.click("More defender retreat threshold");
    assert!(window.shows("Defender retreats: "));
    window.click("Invasion");
    window.choose("Rules", "Enforce capacity");
    let Battle { combat, capacity, round, attacker, defender } = battle(&window).clone();
    assert_eq!((combat, capacity, round), (Combat::Invasion, Capacity::Ignore, Some(3)));
    assert_eq!((attacker.retreat_round, defender.retreat_below), (Some(3), Some(0.31)));
    window.press(Modifiers::NONE, Key::Escape);
    window.click("Swap sides");
    window.click("Clear the attacker");
    assert_eq!((&battle(&window).attacker, &battle(&window).defender), (&Fleet::default(), &attacker));
}

#[test]
fn an_expansion_that_is_off_stays_hidden_after_a_restart() {
    let mut window = with(ESCORTED);
    window.choose("Rules", "Prophecy of Kings");
    let mut window = window.restart();
    assert!(!window.shows("More attacker Mech"));
    window.click("Attacker faction");
    assert!(window.shows("Keleres") && !window.shows("Nomad"));
    window.press(Modifiers::NONE, Key::Escape);
    window.pick("Add attacker effect", "waylay");
    assert!(window.shows("Nothing matches"));
}

#[test]
fn a_step_that_comes_with_a_faction_takes_its_place_too() {
    let mut window = with(
        r#"attacker: (units: {"Carrier": 1, "Cruiser": 1}, upgrades: ["Carrier"],
                      casualty_order: [Lose("Cruiser"), Lose("Carrier")])"#,
    );
    window.pick("Attacker faction", "sol");
    assert_eq!(steps(&window), "Sustain Carrier, Lose Cruiser, Lose Carrier");
}

#[test]
fn whatever_the_tab_key_reaches_is_scrolled_into_view() {
    let mut window = Window::fresh();
    window.set_size([1024.0, 640.0].into());
    for modifiers in [Modifiers::NONE, Modifiers::SHIFT] {
        let mut reached_the_notes = false;
        for _ in 0..170 {
            window.key_press_modifiers(modifiers, Key::Tab);
            window.run_steps(5);
            let Some(focused) = window.query_by(|node| node.is_focused() && node.label().is_some()) else { continue };
            assert!(window.ctx.content_rect().contains(focused.rect().center()), "{focused:?}");
            reached_the_notes |= window.get_by_role_and_label(egui::Role::MultilineTextInput, "Notes").is_focused();
        }
        assert!(reached_the_notes);
    }
}
