use std::fmt;
use std::str::FromStr;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Fraction;

/// Multipliers, and the powers that come of them, are whole numbers of ten-thousandths.
pub(super) const SCALE: i64 = 10_000;
const PLACES: usize = 4;
const HIGHEST: i64 = 100;

/// A decimal from 0 to 100 with at most four places, held exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Multiplier(pub(super) i64);

impl FromStr for Multiplier {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (whole, places) = text.split_once('.').unwrap_or((text, ""));
        let digits = format!("{whole}{:0<PLACES$}", places.trim_end_matches('0'));
        let fault = if whole.len() + places.len() == 0 || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            "a multiplier must be a decimal from 0 to 100, such as 0.75"
        } else if digits.len() > whole.len() + PLACES {
            "a multiplier has at most four decimal places"
        } else if let Some(scaled) = digits.parse().ok().filter(|&scaled| scaled <= HIGHEST * SCALE) {
            return Ok(Self(scaled));
        } else {
            "a multiplier is at most 100"
        };
        Err(format!("{fault}, not \"{text:.24}\""))
    }
}

impl fmt::Display for Multiplier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Fraction::new(self.0.into(), SCALE.into()).fmt(f)
    }
}

impl Serialize for Multiplier {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Multiplier {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Decimal)
    }
}

/// Takes a bare number as well as text. A float prints as the decimal that was typed, so it too is read exactly.
struct Decimal;

impl Visitor<'_> for Decimal {
    type Value = Multiplier;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a multiplier such as \"0.75\"")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Multiplier, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Multiplier, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Multiplier, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Multiplier, E> {
        self.visit_str(&number.to_string())
    }
}
