//! Scenarios as text for a chat, and back.

use indexmap::IndexMap;

use super::compare::{differences, labelled, letter};
use super::{Comparison, Document, Game, Report, Scenario, text};

/// A few lines that say what the fight is and how it goes.
pub fn summary(scenario: &Scenario, report: &Report) -> String {
    let setup = scenario.game.setup();
    let mut groups: IndexMap<String, Vec<String>> = IndexMap::new();
    for fact in setup.description().into_iter().filter(|fact| !fact.is_implied) {
        groups.entry(fact.group).or_default().push(labelled(&fact.label, &fact.value));
    }
    let mut lines = vec![format!("{} ({})", scenario.name, setup.title())];
    lines.extend(groups.into_iter().map(|(group, facts)| match group.as_str() {
        "" => facts.join(", "),
        _ => format!("{group}: {}", facts.join(", ")),
    }));
    lines.push(headline(report));
    lines.join("\n")
}

pub fn comparison_summary(comparison: &Comparison, reports: &[Option<&Report>]) -> String {
    let mut lines = vec![comparison.name.clone()];
    for (column, (scenario, report)) in comparison.scenarios.iter().zip(reports).enumerate() {
        lines.push(format!("{}: {}", letter(column), scenario.name));
        let changes = differences(&comparison.scenarios[comparison.baseline].game, &scenario.game);
        if !changes.is_empty() {
            lines.push(format!("   Against {}: {}", letter(comparison.baseline), changes.join(". ")));
        }
        lines.push(format!("   {}", report.map_or_else(|| "No result".to_owned(), headline)));
    }
    lines.join("\n")
}

/// Every outcome, or in a game with few of them, enough measures to make three figures.
fn headline(report: &Report) -> String {
    let figures = report.figures().take(report.shown_outcomes().count().max(3));
    let figures: Vec<_> = figures.map(|figure| format!("{} {}", figure.label, figure.value)).collect();
    format!("{} ({})", figures.join(" · "), report.method_in_words())
}

/// Reads a pasted file or link. Also returns whatever a link holds that could not be carried over.
pub fn read_pasted(pasted: &str) -> Result<(Document, Vec<String>), String> {
    let pasted = pasted.trim();
    // Chats wrap code in fences, the first of which may name a language.
    let fenced = pasted.strip_prefix("```").map(|code| code.strip_prefix("ron").unwrap_or(code).trim_end_matches('`'));
    let pasted = fenced.unwrap_or(pasted).trim();
    let unreadable = match text::read(pasted) {
        Ok(document) => return Ok((document, Vec::new())),
        Err(error) => error.to_string(),
    };
    let imported = Game::all().iter().find_map(|game| game.setup().read_pasted(pasted)).ok_or(unreadable)??;
    Ok((Document::Scenario(imported.scenario("Imported battle")), imported.left_out))
}
