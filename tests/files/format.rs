use std::fs;

use oddsmith::odds::Watch;
use oddsmith::scenario::library::examples;
use oddsmith::scenario::text::{self, ReadError};
use oddsmith::scenario::{Comparison, Document, Game, Scenario, Table, compare, share, storage};

use crate::{named, sample};

fn samples() -> Vec<Document> {
    fs::read_dir(sample("")).unwrap().map(|file| storage::load(&file.unwrap().path()).unwrap().0).collect()
}

fn every_document() -> Vec<Document> {
    let empty = Game::all().into_iter().map(|game| Document::Scenario(Scenario::new("", game)));
    Game::all().iter().flat_map(examples).chain(samples()).chain(empty).collect()
}

#[test]
fn each_game_has_a_sample_of_version_1_and_examples_and_all_of_them_solve() {
    let samples = samples();
    for game in Game::all() {
        let title = game.setup().title();
        assert!(samples.iter().any(|it| it.scenarios()[0].game.is_same_game(&game)), "no sample of {title}");
        assert!(examples(&game).count() >= 3, "few examples of {title}");
    }
    for document in Game::all().iter().flat_map(examples).chain(samples) {
        for scenario in document.scenarios() {
            let report = scenario.game.setup().answer(None, &Watch::default()).unwrap().report();
            let total: f64 = report.outcomes.iter().map(|outcome| outcome.chance).sum();
            assert!(report.outcomes.is_empty() || (total - 1.0).abs() < 1e-8, "{}: {total}", document.name());
        }
    }
}

#[test]
fn writing_then_reading_changes_nothing() {
    for document in every_document() {
        assert_eq!(text::read(&text::write(&document)), Ok(document.clone()));
        let comparison = Document::Comparison(Comparison::new(document.scenarios().to_vec()));
        assert_eq!(text::read(&text::write(&comparison)), Ok(comparison));
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_typed_or_saved() {
    for mut document in every_document() {
        (*document.labels_mut().0, *document.labels_mut().1, *document.labels_mut().2) =
            ("Keep: CASE".into(), "".into(), true);
        let clean = text::write(&document);
        let outside_strings = |change: fn(&str) -> String| {
            let parts =
                clean.split('"').enumerate().map(|(at, part)| if at % 2 == 0 { change(part) } else { part.into() });
            parts.collect::<Vec<_>>().join("\"")
        };
        for typed in [
            format!("\u{FEFF}{}", clean.replace('\n', "\r\n")),
            format!("\n// a comment\n\n{}", clean.replace('\n', " \t\n\n")),
            outside_strings(|part| part.replace(' ', "\u{A0}")),
            outside_strings(str::to_uppercase),
            outside_strings(str::to_lowercase),
        ] {
            assert_eq!(text::read(&typed), Ok(document.clone()), "{typed}");
        }
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_and_cause() {
    for (typed, message) in [
        ("Scenario(\n  nmae: \"x\",\n)", "line 2, column 3: unknown field \"nmae\"; the nearest names are \"name\""),
        (
            "Scenario(\n\n  game: Conqest())",
            "line 3, column 9: unknown word \"Conqest\"; the nearest names are \"Conquest\"",
        ),
        ("Scenario(name: \"a\",\nNAME: \"b\")", "duplicate field named `name`"),
        ("Scenario(version: 0, game: Heckmeck())", "version: must be 1, not 0"),
        ("  \n// nothing\n", "there is no scenario in it"),
        ("Comparison(scenarios: [])", "scenarios: a comparison holds 1 to 8, not 0"),
        ("Comparison(baseline: 1, scenarios: [(game: Heckmeck())])", "baseline: must be 0 to 0, not 1"),
        (
            "Comparison(scenarios: [(game: Heckmeck()), (game: Conquest())])",
            "Conquest cannot be compared with Heckmeck",
        ),
    ] {
        let error = text::read(typed).unwrap_err().to_string();
        assert!(error.contains(message), "{typed}: {error}");
    }
}

#[test]
fn a_newer_format_is_refused_as_such_wherever_the_version_stands() {
    for typed in ["Scenario(version: 2, game: Heckmeck())", "Scenario(game: Chess(version_note: \"\"), Version: 2)"] {
        assert_eq!(text::read(typed), Err(ReadError::Newer(2)));
    }
}

#[test]
fn no_cut_or_lost_character_panics() {
    for document in samples() {
        let whole = text::write(&document);
        for (at, lost) in whole.trim_end().char_indices() {
            assert!(text::read(&whole[..at]).is_err());
            if let Ok(document) = text::read(&format!("{}{}", &whole[..at], &whole[at + lost.len_utf8()..])) {
                assert_eq!(text::read(&text::write(&document)), Ok(document));
            }
        }
    }
}

#[test]
fn any_two_setups_that_differ_say_how() {
    let games: Vec<Game> = every_document().iter().flat_map(Document::scenarios).map(|it| it.game.clone()).collect();
    for (a, b) in games.iter().flat_map(|a| games.iter().map(move |b| (a, b))).filter(|(a, b)| a.is_same_game(b)) {
        assert_eq!(compare::differences(a, b).is_empty(), a == b, "{a:?}\n{b:?}");
    }
}

#[test]
fn a_difference_names_both_values_even_where_one_is_the_default() {
    let game = |game: &str| text::read(&format!("Scenario(game: {game})")).unwrap().scenarios()[0].game.clone();
    let gruts = |attacker: &str, rest: &str| {
        format!(
            r#"Heroscape(attacker: (unit: Card("Blade Gruts"), {attacker}), defender: (unit: Card("Krug")), {rest})"#
        )
    };
    for (before, after, words) in [
        (gruts("copies: 3", "engaged: false"), gruts("", ""), "Start apart → engaged. Attacker: Copies 3 → 1"),
        (gruts("", ""), gruts("", "").replace("Krug", "Charos"), "Defender: Card Krug → Charos"),
        ("Heckmeck()".into(), "Heckmeck(goal: AtLeast(30))".into(), "Goal expected worms → at least 30"),
        (
            "Conquest(armies: [(tanks: 1), (tanks: 1)])".into(),
            "Conquest(armies: [(bombers: 2), (tanks: 1)])".into(),
            "Army 1: Tanks 1 → 0; Bombers 0 → 2",
        ),
    ] {
        assert_eq!(compare::differences(&game(&before), &game(&after)).join(". "), words);
    }
}

#[test]
fn text_from_a_chat_can_be_pasted() {
    let document = named("Shared");
    let pasted = format!(" ```ron\n{}```\n", text::write(&document));
    assert_eq!(share::read_pasted(&pasted), Ok((document, Vec::new())));
}

#[test]
fn text_stays_text_in_a_csv() {
    let row = ["=1+1", "+1", "-1", " @SUM(A1)", "a,\"b\""].map(Into::into).into_iter().chain([(-1.5).into()]);
    let table = Table::new("", ["=A1"], [row.collect()]);
    assert_eq!(Table::csv(&[table]), "'=A1\n'=1+1,'+1,'-1,' @SUM(A1),\"a,\"\"b\"\"\",-1.5\n");
}
