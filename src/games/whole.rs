use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{Deserializer, Error, Visitor};

/// The numbers that a field allows, so that 2.5, -1 and 70000 all get a message that says what is wanted.
pub(crate) struct Whole {
    /// The subject of the message, such as "a tile".
    pub what: &'static str,
    pub range: RangeInclusive<u16>,
}

impl Whole {
    pub fn check(&self, number: impl Into<f64>) -> Result<u16, String> {
        let number = number.into();
        let whole = number as u16;
        if f64::from(whole) == number && self.range.contains(&whole) {
            return Ok(whole);
        }
        let (least, most) = (self.range.start(), self.range.end());
        Err(format!("{} must be a whole number from {least} to {most}, not {number}", self.what))
    }

    pub fn read<'de, D: Deserializer<'de>>(&self, input: D) -> Result<u16, D::Error> {
        input.deserialize_f64(self)
    }
}

impl Visitor<'_> for &Whole {
    type Value = u16;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} as a whole number", self.what)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<u16, E> {
        self.check(number).map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<u16, E> {
        self.visit_f64(number as f64)
    }
}
