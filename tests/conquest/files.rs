use oddsmith::odds::Watch;
use oddsmith::scenario::{Game, Table, text};
use serde_json::json;

const VERSION_1: &str = include_str!("version-1.ron");

fn game(file: &str) -> Game {
    text::read(file).unwrap().scenarios()[0].game.clone()
}

#[test]
fn a_version_1_file_opens_and_says_why() {
    let solved = game(VERSION_1).setup().answer(None, &Watch::default()).unwrap();
    let answer = solved.json();
    assert_eq!(answer["winner"], 0);
    assert_eq!(answer["fractions"], json!({ "up_against": ["1910/9", "10050/41"], "surviving_power": "2428/67" }));
    assert_eq!(answer["armies"][0]["least_winning"]["send"], json!({ "troopers": 144, "tanks": 0, "bombers": 0 }));
    let printed: String = solved.tables().iter().map(Table::to_string).collect();
    assert!(printed.contains("270 × (1 − (1910/9) ÷ (10050/41)) = 2428/67"), "{printed}");

    assert_eq!(game(&text::write(&text::read(VERSION_1).unwrap())), game(VERSION_1));
    assert_eq!(game(&VERSION_1.replace("troopers", "Troopers").replace("name", "NAME")), game(VERSION_1));
}

#[test]
fn a_bad_count_or_multiplier_is_reported_with_its_line() {
    for (good, bad, line) in [("tanks: 60", "tanks: 6.5", "line 7,"), ("\"0.375\"", "\"3/8\"", "line 6,")] {
        let message = text::read(&VERSION_1.replace(good, bad)).unwrap_err().to_string();
        assert!(message.starts_with(line), "{message}");
    }
}
