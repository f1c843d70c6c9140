//! Best play against a plain expectimax that shares nothing with the engine but the units' printed figures.

use std::collections::HashMap;

use oddsmith::games::Side;
use oddsmith::games::ti4::advice::Question;
use oddsmith::games::ti4::{Capacity, Dice, Effect, Faction, Fleet, Goal, Kind, UnitData};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{advised, question, tolerance};

/// In the default order of loss.
const KINDS: [Kind; 5] = [Kind::Fighter, Kind::Destroyer, Kind::Cruiser, Kind::Dreadnought, Kind::WarSun];

/// The whole and the damaged ships of each kind.
type Ships = [[u16; 2]; 5];

fn hit_chances(dice: impl IntoIterator<Item = (Option<Dice>, u16)>) -> Vec<f64> {
    let mut chances = vec![1.0];
    for (dice, units) in dice.into_iter().filter_map(|(dice, units)| Some((dice?, units))) {
        let hit = f64::from(11 - dice.value) / 10.0;
        for _ in 0..units * u16::from(dice.count) {
            chances.push(0.0);
            (1..chances.len())
                .rev()
                .for_each(|hits| chances[hits] = chances[hits] * (1.0 - hit) + chances[hits - 1] * hit);
            chances[0] *= 1.0 - hit;
        }
    }
    chances
}

struct Player<'a> {
    fleet: &'a Fleet,
    /// The hits that one sustain cancels.
    absorbs: usize,
}

impl Player<'_> {
    fn ships(&self) -> Ships {
        KINDS.map(|kind| [self.fleet.units[kind], 0])
    }

    fn roll(&self, ships: Ships, dice: fn(&UnitData) -> Option<Dice>) -> Vec<f64> {
        hit_chances(KINDS.iter().zip(ships).map(|(&kind, count)| (dice(&self.fleet.unit(kind)), count[0] + count[1])))
    }

    fn cannon(&self) -> Vec<f64> {
        hit_chances([(self.fleet.unit(Kind::Pds).space_cannon, self.fleet.units[Kind::Pds])])
    }

    fn cost(&self, ships: Ships) -> f64 {
        KINDS.iter().zip(ships).map(|(&kind, count)| self.fleet.unit(kind).cost * f64::from(count[0] + count[1])).sum()
    }

    /// Every way to take the hits. The first is that of the default order.
    fn ways(&self, ships: Ships, hits: usize) -> Vec<Ships> {
        if hits == 0 || ships == Ships::default() {
            return vec![ships];
        }
        let mut ways = Vec::new();
        for place in (0..5).filter(|&place| ships[place][0] > 0 && self.fleet.unit(KINDS[place]).sustain) {
            let mut next = ships;
            next[place] = [ships[place][0] - 1, ships[place][1] + 1];
            ways.extend(self.ways(next, hits.saturating_sub(self.absorbs)));
        }
        for place in (0..5).filter(|&place| ships[place] != [0, 0]) {
            let mut next = ships;
            next[place][usize::from(ships[place][1] > 0)] -= 1;
            ways.extend(self.ways(next, hits - 1));
        }
        let mut seen = std::collections::HashSet::new();
        ways.retain(|&way| seen.insert(way));
        ways
    }
}

struct Expectimax<'a> {
    own: Player<'a>,
    foe: Player<'a>,
    goal: Goal,
    known: HashMap<(Ships, Ships), f64>,
}

fn results(taken: &[f64], dealt: &[f64]) -> Vec<(usize, usize, f64)> {
    (0..taken.len()).flat_map(|a| (0..dealt.len()).map(move |b| (a, b, taken[a] * dealt[b]))).collect()
}

impl Expectimax<'_> {
    /// Only the side's own hits are a choice, and it makes that choice knowing what it dealt.
    fn best(
        &mut self,
        (own, foe): (Ships, Ships),
        hits: (usize, usize),
        then: fn(&mut Self, Ships, Ships) -> f64,
    ) -> f64 {
        let foe = self.foe.ways(foe, hits.1)[0];
        self.own.ways(own, hits.0).into_iter().map(|own| then(self, own, foe)).fold(f64::MIN, f64::max)
    }

    /// Only the defender has cannon, so the two volleys need no order.
    fn cannon(&mut self) -> f64 {
        let start = (self.own.ships(), self.foe.ships());
        let volleys = results(&self.foe.cannon(), &self.own.cannon());
        volleys.into_iter().map(|(taken, dealt, chance)| chance * self.best(start, (taken, dealt), Self::barrage)).sum()
    }

    fn barrage(&mut self, own: Ships, foe: Ships) -> f64 {
        let thinned = |mut ships: Ships, hits: usize| {
            ships[0][0] = ships[0][0].saturating_sub(hits as u16);
            ships
        };
        let volleys = results(&self.foe.roll(foe, |unit| unit.barrage), &self.own.roll(own, |unit| unit.barrage));
        volleys
            .into_iter()
            .map(|(taken, dealt, chance)| chance * self.round(thinned(own, taken), thinned(foe, dealt)))
            .sum()
    }

    fn round(&mut self, own: Ships, foe: Ships) -> f64 {
        if own == Ships::default() || foe == Ships::default() {
            let lost = |player: &Player, ships| player.cost(player.ships()) - player.cost(ships);
            return match self.goal {
                Goal::Trade => lost(&self.foe, foe) - lost(&self.own, own),
                _ => f64::from(own != Ships::default()),
            };
        }
        if let Some(&value) = self.known.get(&(own, foe)) {
            return value;
        }
        let rolls = results(&self.foe.roll(foe, |unit| unit.combat), &self.own.roll(own, |unit| unit.combat));
        // A round with no hits is rolled again.
        let with_hits = rolls[1..]
            .iter()
            .map(|&(taken, dealt, chance)| chance * self.best((own, foe), (taken, dealt), Self::round));
        let value = with_hits.sum::<f64>() / (1.0 - rolls[0].2);
        self.known.insert((own, foe), value);
        value
    }
}

#[test]
fn best_play_is_that_of_a_plain_expectimax() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let shielding = Effect::find("Non-Euclidean Shielding").unwrap();
    let mut gains = 0;
    for turn in 0..40 {
        let mut battle = question("").battle;
        battle.capacity = Capacity::Ignore;
        battle.defender.units[Kind::Pds] = random.random_range(0..=2);
        for side in Side::BOTH {
            let fleet = &mut battle[side];
            for _ in 0..random.random_range(2..=5) {
                fleet.units[KINDS[random.random_range(0..5)]] += 1;
            }
            KINDS[..3].iter().for_each(|&kind| fleet.upgrades.set(kind, random.random()));
            if random.random_bool(0.4) {
                (fleet.faction, fleet.effects) = (Faction::find("Letnev").ok(), vec![shielding]);
            }
        }
        let (side, goal) = (Side::BOTH[turn % 2], [Goal::Space, Goal::Trade][turn / 2 % 2]);
        let player = |side: Side| Player { fleet: &battle[side], absorbs: 1 + battle[side].copies(shielding) };
        let expected =
            Expectimax { own: player(side), foe: player(side.other()), goal, known: HashMap::new() }.cannon();
        let question = Question { battle, side, goal };
        let advice = advised(&question);
        let found = advice.play.ready().unwrap().value;
        assert!((found - expected).abs() < tolerance(&question), "{found}, not {expected}: {question:?}");
        gains += u32::from(found > advice.order.ready().unwrap().value + 1e-4);
    }
    assert!(gains >= 5, "only {gains} battles tell best play from the best order");
}
