//! The optimum when a side assigns each batch knowing the state of the battle.

use std::collections::BTreeMap;

use super::values;
use crate::games::ti4::exact::{Cell, Chain, Edge, Halt, Node, Target, Values, WinChances, within_budget};
use crate::games::ti4::plan::{Plan, with_plan};
use crate::games::ti4::rules::{Freedom, Rules, Schedule, end_round, sets_the_stage};
use crate::games::ti4::{Battle, Category, Effect, Goal, Outcome, Step};
use crate::games::{BySide, Side, SolveError};
use crate::odds::Watch;

pub const BEST_PLAY_LIMIT: &str = "Best play weighs every fleet that the hits could leave, which is out of reach past about 10 ships and their fighters a side, or fewer with effects that repair or add units.";

/// Results of a round less likely than this get no answer.
const UNHEARD_OF: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct BestPlay {
    pub value: f64,
    /// The position that the answers are for: the battle itself if it is under way, or else its fleets at round 1's dice.
    pub first_dice: Battle,
    /// By hits taken, then hits dealt. There are none if other dice or a choice come first in that round.
    pub answers: Vec<Answer>,
}

/// The best way to take one result of a round's dice.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub taken: u16,
    pub dealt: u16,
    pub chance: f64,
    /// Each with its number of units.
    pub steps: Vec<(Step, u16)>,
    pub value: f64,
    /// The battle at the next round's dice. Dice rolled at the end of the round are taken to fall the likeliest way.
    pub next: Battle,
    /// How the combat ends, if this round ends it.
    pub over: Option<Outcome>,
}

/// Gives nothing past [`BEST_PLAY_LIMIT`]. What the opponent aims at still follows the side's casualty order.
pub fn best_play(battle: &Battle, side: Side, goal: Goal, watch: &Watch) -> Result<Option<BestPlay>, SolveError> {
    goal.check(battle)?;
    with_plan(battle, watch, |plan| {
        // The prepared chances are rough for positions that the order hardly ever reaches, and best play may seek those.
        let fought_out = plan.rules.fought_out();
        let chances = WinChances::new(&fought_out, &plan.schedules[0], watch);
        let found = find(&Plan { outlook: Some(&chances), ..*plan }, side, goal);
        within_budget(chances.check().and(found))
    })
}

fn find(plan: &Plan, side: Side, goal: Goal) -> Result<BestPlay, Halt> {
    let has_a_say = !plan.battle[side].is_unplayed();
    let rules = Rules { free: has_a_say.then_some((side, Freedom::Casualties)), ..plan.rules.clone() };
    let mut values = values(plan, &rules, 0, side, goal);
    let value = values.of_start(rules.start.each_ref())?;
    let first_dice = Battle { round: plan.battle.round.or(Some(1)), ..plan.battle.clone() };
    values.chain.renew_budget();
    match answers(plan, &mut values, side, &first_dice) {
        Err(Halt::TooLarge) => Ok(BestPlay { value, first_dice, answers: Vec::new() }),
        answers => Ok(BestPlay { value, first_dice, answers: answers? }),
    }
}

/// The one position in which `first_dice` reaches its dice.
fn position_at_dice(plan: &Plan, values: &mut Values, first_dice: &Battle) -> Result<Option<Cell>, Halt> {
    // A fleet that has crossed a rift is still the same kind of fleet, but a hero's landing is another battle.
    let rearranges = |&(effect, _): &(Effect, u8)| sets_the_stage(effect) && effect.category == Category::Hero;
    if Side::BOTH.into_iter().any(|side| plan.battle.held(side).iter().any(rearranges)) {
        return Ok(None);
    }
    let rules = Rules { resumes_at: first_dice.round, ..plan.rules.clone() };
    let schedule = Schedule::new(&rules, plan.schedules[0].theatre);
    let mut chain = Chain::new(&rules, &schedule, plan.outlook, plan.watch);
    let mut node = Node { stage: 0, cell: chain.number(rules.start.each_ref()) };
    while node.stage != schedule.dice() {
        let mut edges = Vec::new();
        chain.exits(node, &mut edges)?;
        let [Some(next)] = edges.iter().map(Edge::node).collect::<Vec<_>>()[..] else { return Ok(None) };
        node = next;
    }
    Ok(Some(values.chain.number(chain.forces(node.cell))))
}

fn answers(plan: &Plan, values: &mut Values, side: Side, first_dice: &Battle) -> Result<Vec<Answer>, Halt> {
    let Some(cell) = position_at_dice(plan, values, first_dice)? else { return Ok(Vec::new()) };
    let (stage, mut products) = (values.chain.schedule.dice(), Vec::new());
    values.chain.products(Node { stage, cell }, UNHEARD_OF, &mut products, &mut Vec::new());
    // Results that differ only in the sort of hit or in a card spent are answered by the likeliest of them.
    let mut results = BTreeMap::new();
    for product in &products {
        let made = |side: Side| {
            let states = &values.chain.sides[side];
            states
                .weighted(product.rolls[side])
                .map(move |(number, chance)| (number, states.batches[stage].get(number).total(), chance))
        };
        for (theirs, taken, their_chance) in made(side.other()) {
            for (ours, dealt, our_chance) in made(side) {
                let result = (their_chance * our_chance, product, BySide::seen_by(side, ours, theirs));
                let (sum, likeliest) = results.entry((taken, dealt)).or_insert((0.0, result));
                *sum += result.0;
                *likeliest = if result.0 > likeliest.0 { result } else { *likeliest };
            }
        }
    }
    let mut answers = Vec::new();
    for ((taken, dealt), (chance, (_, product, batches))) in
        results.into_iter().filter(|(_, (chance, _))| *chance >= UNHEARD_OF)
    {
        let (taking, mut journals) = (values.chain.taking(stage, product, batches), Vec::new());
        let leaves = values.leaves(product.cell, |fight| {
            fight.journal = Some(Vec::new());
            let target = taking(fight);
            journals.extend(fight.journal.take());
            target
        })?;
        let ways = leaves.iter().zip(journals).map(|(leaf, steps)| (leaf.edge, steps));
        let Some((value, edge, steps)) = best(values, ways.collect())? else { continue };
        let (cell, over) = finish_round(values, edge)?;
        let next = first_dice.resumed(values.chain.rules, values.chain.schedule.theatre, values.chain.forces(cell));
        answers.push(Answer { taken, dealt, chance, steps, value, next, over });
    }
    Ok(answers)
}

/// Of ways that are worth the same, the one that keeps the most units.
fn best<T>(values: &mut Values, ways: Vec<(Edge, T)>) -> Result<Option<(f64, Edge, T)>, Halt> {
    let mut best: Option<(f64, Edge, T)> = None;
    for (edge, extra) in ways {
        let worth = values.of_edge(&edge)?;
        let kept = |edge: &Edge| {
            values.chain.forces(edge.cell).0.iter().map(|force| force.survivors().units.total()).sum::<u32>()
        };
        if best
            .as_ref()
            .is_none_or(|(most, held, _)| worth > most + 1e-12 || worth > most - 1e-12 && kept(&edge) > kept(held))
        {
            best = Some((worth, edge, extra));
        }
    }
    Ok(best)
}

/// Follows a round from its hits to its end, by the likeliest dice and the best choices.
fn finish_round(values: &mut Values, mut edge: Edge) -> Result<(Cell, Option<Outcome>), Halt> {
    let schedule = values.chain.schedule;
    while let Some(node) = edge.node() {
        let (last, next) = (node.stage == schedule.ring, values.chain.stage_after(node.stage));
        let leaves = if last {
            values.leaves(node.cell, |fight| end_round(fight).break_value().map_or(next, Target::End))?
        } else {
            values.leaves(node.cell, values.chain.stepping(node.stage))?
        };
        let most = leaves.iter().map(|leaf| leaf.edge.chance).fold(0.0, f64::max);
        let ways = leaves.iter().filter(|leaf| leaf.edge.chance == most).map(|leaf| (leaf.edge, ()));
        edge = if leaves.len() == 1 {
            leaves[0].edge
        } else {
            best(values, ways.collect())?.map_or(edge, |(_, edge, ())| edge)
        };
        if last {
            break;
        }
    }
    Ok((edge.cell, if let Target::End(ending) = edge.target { Some(ending.outcome) } else { None }))
}
