//! What a duel comes to.

use crate::games::{BySide, Side};
use crate::odds::Method;

/// The odds of a duel as it was set up, and from each other moment of the round.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub method: Method,
    pub outcome: Outcome,
    /// All twelve, by half-turn and then side. A simulation has none.
    pub starts: Vec<(Start, Outcome)>,
    /// The share of simulated duels that were called off as too long. They count as stalemates.
    pub unfinished: f64,
}

/// A moment at which a duel can be joined, with the markers of earlier half-turns revealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    /// From 1 to 6.
    pub half_turn: u8,
    pub actor: Side,
}

impl Start {
    pub fn all() -> [Self; 12] {
        std::array::from_fn(|index| Self { half_turn: index as u8 / 2 + 1, actor: Side::BOTH[index % 2] })
    }

    /// The order marker about to be revealed.
    pub fn marker(self) -> u8 {
        self.half_turn.div_ceil(2)
    }
}

/// How a duel ends from one start.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// At each index, the chance that the side wins with that much life left.
    pub life: BySide<Vec<f64>>,
    pub both_destroyed: f64,
    /// The chance of reaching a state from which the duel can never end.
    pub stalemate: f64,
    /// The mean number of attacks by both sides; none if a stalemate is possible.
    pub attacks: Option<f64>,
}

impl Outcome {
    pub fn wins(&self, side: Side) -> f64 {
        self.wins_with_at_least(side, 1)
    }

    /// Both sides gone at once, or a stalemate.
    pub fn draw(&self) -> f64 {
        self.honest([self.both_destroyed, self.stalemate].into_iter())
    }

    /// The sum of some endings' chances, which rounding must not move to or from certainty.
    fn honest(&self, chances: impl Iterator<Item = f64> + Clone) -> f64 {
        let all = self.life.0.iter().flatten().chain([&self.both_destroyed, &self.stalemate]);
        if chances.clone().filter(|&chance| chance > 0.0).count() == all.filter(|&&chance| chance > 0.0).count() {
            return 1.0;
        }
        chances.fold(0.0, |sum, chance| sum + chance).min(1.0 - f64::EPSILON)
    }

    /// The side's mean life left when it wins; none if it cannot.
    pub fn life_left(&self, side: Side) -> Option<f64> {
        let total: f64 = self.life[side].iter().zip(0..).map(|(chance, life)| chance * f64::from(life)).sum();
        Some(self.wins(side)).filter(|&wins| wins > 0.0).map(|wins| total / wins)
    }

    /// The chance that the side wins with at least this much life left.
    pub fn wins_with_at_least(&self, side: Side, life: usize) -> f64 {
        self.honest(self.life[side].iter().skip(life).copied())
    }

    /// This outcome with the given chance, and otherwise the other.
    pub(super) fn mixed(&self, chance: f64, other: &Self) -> Self {
        let mix = |own: f64, other: f64| own * chance + other * (1.0 - chance);
        Self {
            life: BySide::from_fn(|side| {
                self.life[side].iter().zip(&other.life[side]).map(|(&own, &other)| mix(own, other)).collect()
            }),
            both_destroyed: mix(self.both_destroyed, other.both_destroyed),
            stalemate: mix(self.stalemate, other.stalemate),
            attacks: self.attacks.zip(other.attacks).map(|(own, other)| mix(own, other)),
        }
    }
}

/// Numbers the ways in which a duel can end: both sides gone, then each side's wins by life left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Endings {
    pub full_life: BySide<usize>,
}

impl Endings {
    pub fn count(self) -> usize {
        1 + self.full_life[Side::Attacker] + self.full_life[Side::Defender]
    }

    pub fn index(self, winner: Side, life: usize) -> usize {
        if life > 0 && winner == Side::Defender { self.full_life[Side::Attacker] + life } else { life }
    }

    pub fn outcome(self, chance: impl Fn(usize) -> f64, stalemate: f64, attacks: f64) -> Outcome {
        let wins = |side, life| if life == 0 { 0.0 } else { chance(self.index(side, life)) };
        Outcome {
            life: BySide::from_fn(|side| (0..=self.full_life[side]).map(|life| wins(side, life)).collect()),
            both_destroyed: chance(0),
            stalemate,
            attacks: (stalemate == 0.0).then_some(attacks),
        }
    }
}
