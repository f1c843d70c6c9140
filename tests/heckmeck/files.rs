use oddsmith::odds::{Simulation, Watch};
use oddsmith::scenario::{Game, text};
use serde_json::json;

fn game(file: &str) -> Game {
    text::read(file).unwrap().scenarios()[0].game.clone()
}

#[test]
fn a_version_1_file_opens_and_gives_its_best_moves() {
    let file = include_str!("version-1.ron");
    let answer = game(file).setup().answer(None, &Watch::default()).unwrap().json();
    assert_eq!((&answer["best_move"], &answer["best_moves"]["expected_worms"]), (&json!("keep_5"), &json!("keep_2")));
    assert_eq!((&answer["expected_worms"], &answer["exactly"]["28"]), (&json!(2.0), &json!(1.0)));
    assert_eq!(answer["moves"]["keep_2"]["exactly"]["28"], 1.0 / 6.0);
    assert_eq!(answer["endings"], json!([{ "kind": "bust", "tile": 22, "worms": -1, "chance": 1.0 }]));

    assert_eq!(game(&text::write(&text::read(file).unwrap())), game(file));
    assert_eq!(game(&file.to_lowercase().replace('\n', "\r\n")), game(file));
}

#[test]
fn a_bad_tile_is_reported_with_its_line() {
    let message = text::read(&include_str!("version-1.ron").replace("[25]", "[40]")).unwrap_err().to_string();
    assert!(message.starts_with("line 10,") && message.ends_with("from 21 to 36, not 40"), "{message}");
}

#[test]
fn a_small_sample_does_not_pass_for_a_certainty() {
    let opening = game("Scenario(version: 1, game: Heckmeck(goal: Exactly(40)))");
    let solved = opening.setup().answer(Some(Simulation { trials: 10, seed: 1 }), &Watch::default()).unwrap();
    assert_eq!(solved.report().glance, "< 0.1 % for 40");
}
