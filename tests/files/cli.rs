use std::process::{Command, Output, Stdio};

use oddsmith::scenario::storage;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{named, sample};

fn cli(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oddsmith-cli"));
    command.current_dir(sample("")).args(arguments);
    command
}

fn json_lines(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn printed(arguments: &[&str]) -> String {
    let output = cli(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_file_that_fails_does_not_stop_the_others() {
    let output = cli(&["solve", "missing.ron", "conquest.ron", "comparison.ron", "--json"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("missing.ron: "));
    let [missing, solved, comparison] = &json_lines(&output)[..] else { panic!("{output:?}") };
    assert!(missing["file"] == "missing.ron" && missing["error"].is_string());
    assert_eq!([&solved["method"], &solved["error_bound"]], [&json!("exact"), &json!(0.0)]);
    assert_eq!([&solved["winner"], &solved["surviving_power"]], [&json!(0), &json!(2.25)]);
    assert!(solved["seconds"].is_f64());
    assert_eq!(comparison["error"], "it holds a comparison; use `compare`");
}

#[test]
fn the_table_names_the_scenario_or_else_its_file() {
    assert!(printed(&["solve", "conquest.ron"]).starts_with("Two and two (Conquest; exact; "));
    assert!(printed(&["solve", "heckmeck.ron"]).starts_with("heckmeck (Heckmeck; exact; "));
}

#[test]
fn one_seed_gives_one_result_on_any_number_of_threads() {
    let simulate = |seed, threads| {
        let mut command = cli(&["solve", "heckmeck.ron", "--json", "--simulate", "3000", "--seed", seed]);
        let mut line = json_lines(&command.env("RAYON_NUM_THREADS", threads).output().unwrap()).remove(0);
        assert_eq!(line["method"], "simulated");
        (line["seconds"], line["seed"]) = (Value::Null, Value::Null);
        line
    };
    assert_eq!(simulate("7", "1"), simulate("7", "3"));
    assert_ne!(simulate("7", "1"), simulate("8", "1"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = cli(&["solve", "conquest.ron"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_comparison_measures_from_its_baseline() {
    let lines = json_lines(&cli(&["compare", "comparison.ron", "--json"]).output().unwrap());
    assert_eq!([&lines[0]["baseline"], &lines[1]["baseline"]], [false, true]);
    assert!((lines[0]["difference"]["Surviving power"].as_f64().unwrap() - (0.6 - 2.25)).abs() < 1e-12);
    assert_eq!(lines[0]["setup_changes"], json!(["Army 1: Troopers 2 → 1; Tanks 2 → 1"]));
    let table = printed(&["compare", "comparison.ron", "--baseline", "1"]);
    assert!(table.contains("What differs from A: One") && table.contains("+1.65"), "{table}");
}

#[test]
fn a_file_that_fails_does_not_shift_the_baseline() {
    let output = cli(&["compare", "absent.ron", "comparison.ron", "--baseline", "2", "--json"]).output().unwrap();
    assert_eq!([1, 2].map(|line| json_lines(&output)[line]["baseline"].clone()), [true, false]);
}

#[test]
fn a_name_like_a_formula_is_no_formula_in_the_csv() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.ron");
    storage::save(&path, &named("=1+1")).unwrap();
    let csv = printed(&["compare", path.to_str().unwrap(), "conquest.ron", "--csv"]);
    assert!(csv.starts_with("Results\nMeasure,A: =1+1,B: Two and two\n"), "{csv}");
    assert!(csv.contains("\nSurviving power,0.6,2.25\n"), "{csv}");
}

#[test]
fn what_cannot_be_compared_is_refused() {
    for (arguments, cause) in [
        (vec!["compare", "conquest.ron", "heckmeck.ron"], "Heckmeck cannot be compared with Conquest"),
        ([vec!["compare"], vec!["conquest.ron"; 9]].concat(), "holds 1 to 8, not 9"),
        (vec!["compare", "comparison.ron", "--baseline", "3"], "only 2 columns"),
        (vec!["compare", "absent.ron", "comparison.ron", "--baseline", "1"], "that file could not be read"),
    ] {
        let output = cli(&arguments).output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
