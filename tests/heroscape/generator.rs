//! Seeded duels, for the tests and the benchmark.

use oddsmith::games::Side;
use oddsmith::games::heroscape::{Army, Card, CardId, Duel, FirstTurn, PowerId, Rarity, Size, Trait, Unit, limits};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub struct Generator(Xoshiro256PlusPlus);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Roster cards as players field them: common ones in up to four copies, and some already wounded.
    pub fn roster_duel(&mut self) -> Duel {
        self.duel(|this| {
            let mut army = Army::of(this.any(&Vec::from_iter(CardId::all())));
            army.copies = this.0.random_range(1..=army.most_copies().min(4));
            army
        })
    }

    /// Custom cards with any mix of powers. At a `scale` of 1 their numbers go up to the limits.
    pub fn custom_duel(&mut self, scale: f64) -> Duel {
        let powers = Vec::from_iter(PowerId::all().filter(|power| power.is_modelled()));
        self.duel(|this| {
            let mut up_to = |limit: u32| this.0.random_range(1..=(f64::from(limit) * scale).ceil() as u32);
            let (life, attack, defense) = (up_to(limits::LIFE), up_to(limits::DICE), up_to(limits::DICE) - 1);
            let (figures, copies) = (up_to(limits::FIGURES).min(limits::TOTAL_LIFE / life), up_to(limits::COPIES / 2));
            let mut card = Card { life, figures, attack, defense, ..Card::default() };
            card.range = this.any(&[1, 1, 6]);
            card.size = this.any(&Size::ALL);
            card.rarity = this.any(&[None, Some(Rarity::Unique), Some(Rarity::Common)]);
            card.traits = vec![this.any(&Trait::ALL)];
            card.powers = (0..this.0.random_range(0..=limits::POWERS)).map(|_| this.any(&powers)).collect();
            card.powers.sort();
            card.powers.dedup();
            let mut army = Army { copies, ..Army::new(Unit::Custom(card)) };
            army.fit_to_card();
            army
        })
    }

    fn duel(&mut self, mut army: impl FnMut(&mut Self) -> Army) -> Duel {
        let mut duel = Duel::between(army(self), army(self));
        for side in Side::BOTH {
            let army = duel.army_mut(side);
            army.wounds = if self.0.random_bool(0.3) { self.0.random_range(0..army.full_life()) } else { 0 };
        }
        if let Some(side) = self.any(&[None, None, Some(Side::Attacker), Some(Side::Defender)]) {
            duel.army_mut(side).height_advantage = true;
        }
        duel.engaged = self.0.random_bool(0.5);
        duel.first_turn = self.any(&[FirstTurn::Initiative, FirstTurn::Attacker, FirstTurn::Defender]);
        duel
    }

    fn any<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.0.random_range(0..options.len())]
    }
}
