use std::cmp::Ordering;
use std::fmt;

/// An exact quotient. It is reduced only to be shown, since the searches compare far more of them than they show.
#[derive(Clone, Copy, Debug)]
pub struct Fraction {
    pub(super) top: i128,
    /// Above 0.
    pub(super) bottom: i128,
}

impl Fraction {
    pub const ZERO: Self = Self { top: 0, bottom: 1 };

    pub(super) fn new(top: i128, bottom: i128) -> Self {
        Self { top, bottom }
    }

    /// The numerator and denominator in lowest terms.
    pub fn parts(self) -> (i128, i128) {
        let (mut divisor, mut rest) = (self.bottom, self.top.abs());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (self.top / divisor, self.bottom / divisor)
    }

    pub fn to_f64(self) -> f64 {
        self.top as f64 / self.bottom as f64
    }

    /// Whether four decimal places hold the value exactly.
    pub fn is_short_decimal(self) -> bool {
        10_000 % self.parts().1 == 0
    }

    /// Such as "79/12" or "3".
    pub fn ratio(self) -> String {
        match self.parts() {
            (top, 1) => top.to_string(),
            (top, bottom) => format!("{top}/{bottom}"),
        }
    }

    pub fn minus(self, whole: i64) -> Self {
        Self { top: self.top - i128::from(whole) * self.bottom, ..self }
    }

    pub(super) fn ceil(self) -> i128 {
        -(-self.top).div_euclid(self.bottom)
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.parts() == other.parts()
    }
}

impl Eq for Fraction {}

/// Orders two powers by cross-multiplying. Their denominators are small, unlike that of a surviving power.
pub(super) fn compare_powers(a: &Fraction, b: &Fraction) -> Ordering {
    (a.top * b.bottom).cmp(&(b.top * a.bottom))
}

/// Always exact: a decimal where a short one will do, and otherwise a ratio.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_short_decimal() {
            return f.pad(&self.ratio());
        }
        f.pad(format!("{:.4}", self.to_f64()).trim_end_matches('0').trim_end_matches('.'))
    }
}
