//! Figures, and how they are put into words.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    /// From 0 to 1.
    Chance(f64),
    /// A difference between two chances.
    Points(f64),
    /// Shown to two decimals.
    Number(f64),
    /// A difference between two numbers.
    Change(f64),
    Count(i64),
    /// A number with a wording of its own, such as an exact fraction.
    Worded(f64, String),
    Missing,
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Chance(number) | Self::Points(number) | Self::Number(number) | Self::Change(number) => Some(number),
            Self::Worded(number, _) => Some(number),
            Self::Count(count) => Some(count as f64),
            Self::Text(_) | Self::Missing => None,
        }
    }

    /// How far this lies above `baseline`.
    pub fn minus(&self, baseline: &Self) -> Self {
        match (self, self.number().zip(baseline.number())) {
            (_, None) => Self::Missing,
            (Self::Chance(_) | Self::Points(_), Some((this, base))) => Self::Points(this - base),
            (Self::Count(_), Some((this, base))) => Self::Worded(this - base, signed(this - base, 0)),
            (_, Some((this, base))) => Self::Change(this - base),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Text(text) | Self::Worded(_, text) => text.clone(),
            Self::Chance(chance) => percent(*chance),
            Self::Points(change) => points(*change),
            Self::Number(number) => signed(*number, 2).replace(['+', '±'], ""),
            Self::Change(change) => signed(*change, 2),
            Self::Count(count) => count.to_string(),
            Self::Missing => "–".to_owned(),
        })
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

/// A chance as "63.2 %". Only a certainty reads "100 %" or "0 %".
pub fn percent(chance: f64) -> String {
    match chance {
        ..=0.0 => "0 %".to_owned(),
        1.0.. => "100 %".to_owned(),
        _ if chance < 0.001 => "< 0.1 %".to_owned(),
        _ if chance > 0.999 => "> 99.9 %".to_owned(),
        _ => format!("{:.1} %", chance * 100.0),
    }
}

/// A chance as "63", for a small cell. Only a certainty reads "100" or "0".
pub fn whole_percent(chance: f64) -> String {
    match (chance * 100.0).round() {
        0.0 if chance > 0.0 => "<1".to_owned(),
        100.0 if chance < 1.0 => ">99".to_owned(),
        whole => whole.to_string(),
    }
}

/// A difference between two chances as "+2.3 points".
pub fn points(change: f64) -> String {
    format!("{} points", signed(change * 100.0, 1))
}

fn signed(number: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", number.abs());
    let sign = match number < 0.0 {
        _ if digits.chars().all(|digit| matches!(digit, '0' | '.')) => '±',
        true => '−',
        false => '+',
    };
    format!("{sign}{digits}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certainty_reads_as_one() {
        let shown = [0.0, 1e-30, 0.6324, 0.99951, 1.0].map(percent);
        assert_eq!(shown, ["0 %", "< 0.1 %", "63.2 %", "> 99.9 %", "100 %"]);
    }

    #[test]
    fn differences_carry_a_sign() {
        assert_eq!([0.023, -0.1, -1e-9].map(points), ["+2.3 points", "−10.0 points", "±0.0 points"]);
        assert_eq!(Value::Count(1).minus(&Value::Count(4)).to_string(), "−3");
    }
}
