//! `oddsmith-cli matchups`.

use std::process::Command;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/heroscape/version-1.ron");

/// What it printed on success, or else its complaint.
fn matchups(arguments: &[&str]) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_oddsmith-cli")).arg("matchups").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_grid_as_csv() {
    let csv = matchups(&["charos", "KRUG", "Krug", "--csv"]).unwrap();
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(lines[0], "Rank,Card,Points,Wins,Draw,Loses,Wins per 100 points,v Charos,v Krug,Notes");
    assert!(lines.len() == 3 && lines[1].starts_with("1,Krug,") && lines[1].contains(",0.60308057329"), "{csv}");
}

#[test]
fn a_ranking_marks_powers_that_are_left_out() {
    let table = matchups(&["--against", "Blade Gruts", "--copies", "2", "--by", "points"]).unwrap();
    assert!(table.starts_with("Ranking against Blade Gruts ×2") && table.contains("Draconic Engineering is left out"));
    assert_eq!(table.lines().count(), 335);
}

#[test]
fn a_ranking_against_a_custom_card_as_json() {
    let json = matchups(&["--defender-of", FILE, "--top", "1", "--json"]).unwrap();
    let best: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(best["wins"], best["wins_against"]["=Raiders ×2"]);
}

#[test]
fn mistakes_are_named() {
    assert!(matchups(&["--against", "Kurg"]).unwrap_err().contains("\"Krug\""));
    assert!(matchups(&["--against", "Krug", "--copies", "2"]).unwrap_err().contains("Krug is unique"));
    assert!(matchups(&["Krug"]).unwrap_err().contains("--against"));
}
