//! Scenarios side by side: what differs between them, and by how much.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{Comparison, Fact, Game, Report, Table, Value};

/// The letter that stands for a column.
pub fn letter(column: usize) -> char {
    (b'A' + (column % 26) as u8) as char
}

/// What was changed to get from `baseline` to `other`, in words: a line for each side.
pub fn differences(baseline: &Game, other: &Game) -> Vec<String> {
    let mut values: IndexMap<(String, String), [Vec<String>; 2]> = IndexMap::new();
    let mut stated = HashSet::new();
    for (which, game) in [baseline, other].into_iter().enumerate() {
        for Fact { group, label, value, is_implied } in game.setup().description() {
            let entry = values.entry((group, label));
            stated.extend((!is_implied).then_some(entry.index()));
            entry.or_default()[which].push(value);
        }
    }
    let changed = values
        .into_iter()
        .enumerate()
        .filter(|(index, (_, [before, after]))| stated.contains(index) && before != after);
    let mut changes: Vec<_> = changed
        .map(|(_, ((group, label), [before, after]))| {
            let change = match (in_words(&before), in_words(&after)) {
                (Some(before), Some(after)) if before.is_empty() => format!("{label} → {after}"),
                (Some(before), Some(after)) if after.is_empty() => format!("{label} {before} → {label}"),
                (Some(before), Some(after)) => format!("{label} {before} → {after}"),
                (Some(before), None) => format!("without {}", labelled(&label, &before)),
                (None, after) => format!("with {}", labelled(&label, &after.unwrap_or_default())),
            };
            (group, change)
        })
        .collect();
    changes.sort_by(|a, b| a.0.cmp(&b.0));
    let line = |changes: &[(String, String)]| {
        let list = changes.iter().map(|(_, change)| change.as_str()).collect::<Vec<_>>().join("; ");
        if changes[0].0.is_empty() { capitalised(&list) } else { format!("{}: {list}", changes[0].0) }
    };
    changes.chunk_by(|a, b| a.0 == b.0).map(line).collect()
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The values of the facts that share a label. A repeated card reads as a count.
fn in_words(values: &[String]) -> Option<String> {
    match values {
        [] => None,
        [_, _, ..] if values.iter().all(String::is_empty) => Some(format!("×{}", values.len())),
        _ => Some(values.join(", ")),
    }
}

/// "Cruiser 3", "Morale Boost" or "Faction (Sol)".
pub(super) fn labelled(label: &str, value: &str) -> String {
    match value {
        "" => label.to_owned(),
        _ if value.parse::<f64>().is_ok() => format!("{label} {value}"),
        _ => format!("{label} ({value})"),
    }
}

/// Each figure's value in each column, matched by label. A column with no report has none.
pub fn figures(reports: &[Option<&Report>]) -> IndexMap<String, Vec<Value>> {
    let mut rows: IndexMap<String, Vec<Value>> = IndexMap::new();
    let solved = || reports.iter().enumerate().filter_map(|(column, report)| Some((column, (*report)?)));
    let mut set = |label: &str, column: usize, value: Value| {
        rows.entry(label.to_owned()).or_insert_with(|| vec![Value::Missing; reports.len()])[column] = value;
    };
    let shown = |label: &str| solved().any(|(_, report)| report.shown_outcomes().any(|outcome| outcome.label == label));
    for (column, report) in solved() {
        for outcome in report.outcomes.iter().filter(|outcome| shown(&outcome.label)) {
            set(&outcome.label, column, Value::Chance(outcome.chance));
        }
    }
    for (column, report) in solved() {
        for measure in &report.measures {
            set(&measure.label, column, measure.value.clone());
        }
    }
    rows
}

/// The figures, their differences from the baseline, and what differs in the setups.
pub fn tables(comparison: &Comparison, reports: &[Option<&Report>]) -> Vec<Table> {
    let (scenarios, baseline) = (&comparison.scenarios, comparison.baseline);
    let heading = |column: usize| format!("{}: {}", letter(column), scenarios[column].name);
    let headings = |columns: &[usize]| {
        std::iter::once("Measure".to_owned()).chain(columns.iter().map(|&column| heading(column))).collect::<Vec<_>>()
    };
    let row = |label: &str, values: Vec<Value>| [vec![label.into()], values].concat();
    let all: Vec<usize> = (0..scenarios.len()).collect();
    let others: Vec<usize> = all.iter().copied().filter(|&column| column != baseline).collect();
    let figures = figures(reports);

    let methods = row("Method", reports.iter().map(|report| report.map(Report::method_in_words).into()).collect());
    let values = figures.iter().map(|(label, values)| row(label, values.clone())).chain([methods]);
    let changes = figures
        .iter()
        .filter(|(_, values)| others.iter().any(|&column| values[column].minus(&values[baseline]) != Value::Missing))
        .map(|(label, values)| {
            row(label, others.iter().map(|&column| values[column].minus(&values[baseline])).collect())
        });
    let setups = others.iter().flat_map(|&column| {
        let mut lines = differences(&scenarios[baseline].game, &scenarios[column].game);
        if lines.is_empty() {
            lines.push("Nothing".to_owned());
        }
        lines.into_iter().map(move |line| vec![heading(column).into(), line.into()])
    });
    let notes = all.iter().flat_map(|&column| {
        let notes = scenarios[column].game.setup().remarks();
        notes.into_iter().map(move |note| vec![heading(column).into(), note.into()])
    });
    let mut tables = vec![
        Table::new("Results", headings(&all), values),
        Table::new(format!("Difference from {}", heading(baseline)), headings(&others), changes),
        Table::new(format!("What differs from {}", heading(baseline)), ["Scenario", "Change"], setups),
        Table::new("Notes", ["Scenario", "Note"], notes),
    ];
    tables.retain(|table| table.columns.len() > 1 && !table.rows.is_empty());
    tables
}
