//! The order of a battle, as a list of stages.

use std::ops::ControlFlow::{self, Continue};

use super::card::Window;
use super::fight::Fight;
use super::roll::Volley;
use super::sequence::{
    announce_retreats, approach, between_rounds, commit, farthest, is_under_way, open_ground_combat, open_space_combat,
    start_invasion,
};
use super::tables::Rules;
use crate::games::Side;
use crate::games::ti4::catalogue::rule::{Roll, Rule};
use crate::games::ti4::{Outcome, Setback, Theatre};

/// How one theatre's fighting ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ending {
    pub outcome: Outcome,
    /// How far the attacker got.
    pub reached: Setback,
}

pub type Flow = ControlFlow<Ending>;

#[derive(Clone, Copy, Debug)]
pub enum Stage {
    Step(fn(&mut Fight) -> Flow),
    /// Dice are rolled and hits taken. Its aftermath is always the next stage.
    Volley(Volley),
    Aftermath(Volley),
}

impl Stage {
    pub fn run(self, fight: &mut Fight) -> Flow {
        match self {
            Self::Step(step) => return step(fight),
            Self::Volley(volley) => fight.fire(volley),
            Self::Aftermath(volley) => fight.aftermath(volley),
        }
        Continue(())
    }
}

/// One theatre's stages. After the last comes the one at `ring`, round after round.
#[derive(Clone, Debug)]
pub struct Schedule {
    pub theatre: Theatre,
    pub stages: Vec<Stage>,
    /// The step between two rounds. The first round skips it.
    pub ring: usize,
    pub barrage: Option<usize>,
}

impl Schedule {
    pub fn new(rules: &Rules, theatre: Theatre) -> Self {
        let mut schedule = Self { theatre, stages: Vec::new(), ring: 0, barrage: None };
        let under_way = is_under_way(rules, theatre);
        let might_roll =
            |roll, side: Side| !under_way && rules.sides[side].might_roll(theatre, &rules.start[side], roll);
        let stages = &mut schedule.stages;
        let volley = |stages: &mut Vec<Stage>, roll, shooter| {
            let volley = Volley::new(roll, shooter);
            stages.extend([Stage::Volley(volley), Stage::Aftermath(volley)]);
        };
        let fire = |stages: &mut Vec<Stage>, roll, side| {
            if might_roll(roll, side) {
                volley(stages, roll, Some(side));
            }
        };
        if theatre == Theatre::Space {
            stages.push(Stage::Step(approach));
            Side::BOTH.into_iter().for_each(|side| fire(stages, Roll::CannonOffence, side));
            stages.push(Stage::Step(open_space_combat));
            let watches_odds = rules.sides.0.iter().any(|side| side.retreat_below.is_some());
            if !under_way && watches_odds || Side::BOTH.into_iter().any(|side| might_roll(Roll::Barrage, side)) {
                schedule.barrage = Some(stages.len());
                volley(stages, Roll::Barrage, None);
            }
            stages.push(Stage::Step(announce_retreats));
        } else {
            stages.push(Stage::Step(start_invasion));
            fire(stages, Roll::Bombardment, Side::Attacker);
            stages.push(Stage::Step(commit));
            fire(stages, Roll::CannonDefence, Side::Defender);
            stages.push(Stage::Step(open_ground_combat));
        }
        schedule.ring = stages.len();
        stages.push(Stage::Step(between_rounds));
        volley(stages, Roll::Combat, None);
        let dice_rules = rules.sides[Side::Attacker].theatre(theatre).hooks(Window::Dice);
        if dice_rules.iter().any(|hook| *hook.rule == Rule::BombardsEachRound) {
            volley(stages, Roll::Bombardment, Some(Side::Attacker));
        }
        schedule
    }

    /// The stage of a round's combat dice.
    pub fn dice(&self) -> usize {
        self.ring + 1
    }

    /// Whether a stage is the step between rounds, or the announcing of retreats in the first.
    pub fn leads_to_dice(&self, stage: usize) -> bool {
        stage == self.ring || self.theatre == Theatre::Space && stage + 1 == self.ring
    }

    pub fn after(&self, stage: usize) -> usize {
        match stage + 1 {
            next if next == self.ring => self.dice(),
            next if next == self.stages.len() => self.ring,
            next => next,
        }
    }

    /// A combat that can never end.
    pub fn stalemate(&self) -> Ending {
        Ending { outcome: Outcome::Stalemate, reached: farthest(self.theatre) }
    }
}
