use oddsmith::games::conquest::{Army, Battle, MOST_ARMIES, Multiplier, Terrain, Unit};

use crate::battle;

#[test]
fn impossible_battles_name_their_cause() {
    let table =
        |row: &str| format!("(terrain: (name: \"Bog\", troopers: {row}, tanks: [1, 1, 1], bombers: [1, 1, 1]))");
    for (text, cause) in [
        ("(terrain: \"Plains\")".into(), "there is no army"),
        ("(armies: [(tanks: 1)])".into(), "only one army"),
        ("(armies: [(tanks: 1), ()])".into(), "Army 2 has no units"),
        ("(armies: [(tanks: 10000)])".into(), "from 0 to 9999, not 10000"),
        ("(armies: [(tanks: -1)])".into(), "not -1"),
        ("(armies: [(tanks: 1.5)])".into(), "whole number"),
        ("(armies: [(planes: 1)])".into(), "planes"),
        ("(terrain: \"Mountain\")".into(), "the nearest names are \"Mountains\""),
        (format!("(armies: [{}])", "(tanks: 1),".repeat(MOST_ARMIES + 1)), "the limit is 100"),
        (table("[1, 1]"), "three multipliers"),
        (table("[1, 1, 100.5]"), "at most 100"),
        (table("[1, 1, -1]"), "from 0 to 100"),
        (table("[1, 1, \"0,5\"]"), "such as 0.75"),
        (table("[1, 1, 0.12345]"), "four decimal places"),
        ("(terrain: (name: \"Bog\"))".into(), "troopers"),
    ] {
        let message = match ron::from_str::<Battle>(&text) {
            Ok(battle) => battle.check().unwrap_err().to_string(),
            Err(error) => error.to_string(),
        };
        assert!(message.contains(cause), "{text}: {message}");
    }
    assert!(Battle { armies: vec![Army::new(10_000, 0, 0); 2], ..Battle::default() }.check().is_err());
}

#[test]
fn multipliers_are_read_exactly() {
    for (typed, shown) in
        [("1", "1"), (" .5 ", "0.5"), ("2.", "2"), ("0.562500", "0.5625"), ("100", "100"), ("0.0001", "0.0001")]
    {
        assert_eq!(typed.parse::<Multiplier>().unwrap().to_string(), shown);
    }
    for typed in ["", ".", "1.2.3", "+1", "1e2", "½", "99999999999999999999999"] {
        assert!(typed.parse::<Multiplier>().is_err(), "{typed}");
    }
    let bare = battle(
        "(terrain: (name: \"Plains\", troopers: [1, 0.75, 1.5], tanks: [1.5, 1, 0.75], bombers: [0.75, 1.5, 1]))",
    );
    assert_eq!(bare.terrain, battle("(terrain: \"PLAINS\")").terrain);
    let tenths =
        battle("(terrain: (name: \"Bog\", troopers: [0.1, 99.9999, 1], tanks: [1, 1, 1], bombers: [1, 1, 1]))");
    assert_eq!(tenths.terrain.multiplier(Unit::Trooper, Unit::Tank).to_string(), "99.9999");
}

#[test]
fn choosing_another_terrain_loses_no_edit() {
    let mut edited = Battle::default();
    edited.terrain.set_multiplier(Unit::Tank, Unit::Tank, "7".parse().unwrap());
    let own = edited.terrain.clone();
    edited.add_terrain();
    edited.choose_terrain(Terrain::built_in()[1].clone());

    let mut loaded = battle(&ron::to_string(&edited).unwrap());
    let titles: Vec<_> = loaded.terrains().iter().map(|terrain| terrain.title()).collect();
    assert_eq!(titles, ["Plains", "Mountains", "My terrain 1", "Plains (edited)"]);
    loaded.choose_terrain(own);
    loaded.discard_terrain();
    assert_eq!((&loaded.terrain, loaded.terrains().len()), (&Terrain::default(), 3));
}
