use std::fmt;

use super::Value;

/// Rows of figures for the screen, the terminal (`Display`) or a spreadsheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

impl Table {
    pub fn new(
        title: impl Into<String>,
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Value>>,
    ) -> Self {
        Self {
            title: title.into(),
            columns: columns.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// Whether a column holds figures, which line up on the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row.get(column).is_some_and(|value| value.number().is_some()))
    }

    /// The tables one under another, each under its title if there are several. Chances are fractions, unrounded.
    pub fn csv(tables: &[Self]) -> String {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let mut write = |record: Vec<String>| writer.write_record(record).expect("memory takes any record");
        for table in tables {
            if tables.len() > 1 {
                write(vec![inert(&table.title)]);
            }
            write(table.columns.iter().map(|column| inert(column)).collect());
            for row in &table.rows {
                write(row.iter().map(csv_field).collect());
            }
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory takes any record")).into_owned()
    }
}

fn csv_field(value: &Value) -> String {
    match (value, value.number()) {
        (Value::Text(text), _) => inert(text),
        // What is left of "possible, but never seen" would read as text in a spreadsheet.
        (_, Some(number)) if number.abs() <= f64::MIN_POSITIVE => "0".to_owned(),
        (_, Some(number)) if number.abs() < 1e-6 => format!("{number:e}"),
        (_, Some(number)) => number.to_string(),
        (_, None) => String::new(),
    }
}

/// Keeps a spreadsheet from running text as a formula.
fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![self.columns.clone()];
        lines.extend(self.rows.iter().map(|row| row.iter().map(Value::to_string).collect()));
        let layout: Vec<(usize, bool)> = (0..self.columns.len())
            .map(|column| {
                let widths = lines.iter().filter_map(|line| line.get(column)).map(|cell| cell.chars().count());
                (widths.max().unwrap_or(0).min(WIDEST_PADDING), self.is_numeric(column))
            })
            .collect();
        writeln!(f, "{}", self.title)?;
        for line in &lines {
            let cells = line.iter().zip(&layout).map(|(cell, &(width, numeric))| {
                if numeric { format!("  {cell:>width$}") } else { format!("  {cell:<width$}") }
            });
            writeln!(f, "{}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

/// One very long cell should not push every row off the terminal.
const WIDEST_PADDING: usize = 100;
