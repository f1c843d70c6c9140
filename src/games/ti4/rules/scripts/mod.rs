//! The effects with logic of their own: a short function each, and the timing window at which it runs.
//!
//! A script says whether it acted, which decides whether it took a turn. `hook.side` is the side on whose window it
//! hangs: the holder's for a card's `rules`, the opponent's for its `against`.

mod dice;
mod ground;
mod losses;
mod space;
mod sustain;

use super::card::{Hook, Window};
use super::fight::Fight;
use super::force::{Force, Marks};
use super::groups::{Group, Groups};
use super::roll::need;
use crate::games::ti4::catalogue::Played;
use crate::games::ti4::catalogue::rule::{Roll, Rolls, Rule, Script, Source};
use crate::games::ti4::{Effect, Kind, Theatre};

/// At windows that both sides share, all effects of one order run before any of the next.
pub const WAVES: [u8; 3] = [0, 1, 2];

#[derive(Clone, Copy)]
pub struct Entry {
    pub windows: &'static [Window],
    /// Its place among a side's effects at that window.
    pub order: u8,
    /// It may take one turn after another.
    pub repeats: bool,
    /// What it does still holds in a combat that is under way.
    pub lasting: bool,
    pub reads_rolls: u8,
    /// It answers a loss, and in doing so looks at the other side. This only tells the solver which way is quicker.
    pub strikes_back: bool,
    run: fn(&mut Fight, &Hook) -> bool,
}

pub fn entry(script: Script) -> Entry {
    use Window::*;
    const EVERY_ROUND: &[Window] = &[Opening, StartOfRound];
    let at = |windows, order, run| Entry {
        windows,
        order,
        repeats: false,
        lasting: false,
        reads_rolls: 0,
        strikes_back: false,
        run,
    };
    let lasting = |windows, order, run| Entry { lasting: true, ..at(windows, order, run) };
    let reading = |reads_rolls, order, run| Entry { reads_rolls, ..at(&[AfterRolls], order, run) };
    let striking_back = |order, run| Entry { strikes_back: true, ..at(&[Destroyed], order, run) };
    match script {
        Script::GravityRift => at(&[Approach], 0, space::gravity_rift),
        Script::LandAndDisband => at(&[Approach], 1, ground::land_and_disband),
        Script::DropThreeInfantry => at(&[Approach], 1, ground::drop_three_infantry),

        Script::RepairAtStart => at(&[Upkeep], 0, sustain::repair_own_unit),
        Script::RepairAllAtStart => at(&[Upkeep], 1, sustain::repair_all),
        Script::SkilledRetreat => lasting(EVERY_ROUND, 0, space::skilled_retreat),
        Script::ShipsArrive => at(&[Opening], 1, space::ships_arrive),
        Script::Overwing => lasting(EVERY_ROUND, 1, space::overwing),
        Script::GainInfantry => at(&[Opening], 1, ground::gain_infantry),
        Script::Convert => at(&[Opening], 1, |fight, hook| ground::convert(fight, hook, Kind::Infantry)),
        Script::ConvertToMech => at(&[Opening], 1, |fight, hook| ground::convert(fight, hook, Kind::Mech)),
        Script::ConvertFromTwo => at(&[Opening], 1, ground::convert_from_two),
        Script::DeployMech => lasting(EVERY_ROUND, 2, ground::deploy_mech),
        Script::Transform => lasting(&[Opening], 2, space::transform),
        Script::GroundForcesJoin => lasting(&[Opening], 2, space::ground_forces_join),
        Script::RevealPrototype => lasting(&[Opening], 3, space::reveal_prototype),
        Script::Cavalry => lasting(&[Opening], 4, space::cavalry),
        Script::AssaultCannon => at(&[Opening], 5, space::assault_cannon),
        Script::AimedHit => at(&[Opening], 6, space::aimed_hit),
        Script::StructureHit => at(&[Opening], 6, ground::structure_hit),
        Script::ImpulseCore => at(&[Opening], 7, space::impulse_core),
        Script::Ambush => at(&[Opening], 8, space::ambush),
        Script::ProximaFire => lasting(EVERY_ROUND, 9, ground::proxima_fire),

        Script::Rout => at(&[BeforeAnnouncing], 0, space::rout),
        Script::Intercept => at(&[Announced], 0, space::intercept),
        Script::EarlyEscape => at(&[Announced], 1, space::early_escape),
        Script::PartingShot => at(&[Retreating], 0, space::parting_shot),

        Script::NudgeOneDie => reading(need::CLOSE_DICE, 0, dice::nudge_one_die),
        Script::ParticleWeave => reading(need::SCORED, 1, dice::particle_weave),
        Script::RollAgain => reading(need::LUCK, 2, dice::roll_again),

        Script::Raid => at(&[BeforeHits], 0, sustain::raid),
        Script::Reflect => at(&[Sustained], 0, sustain::reflect),
        Script::Retaliate => at(&[Sustained], 0, sustain::retaliate),
        Script::DirectHit => at(&[Sustained], 1, |fight, hook| sustain::direct_hit(fight, hook, Groups::NONE)),
        Script::DirectHitOrMech => {
            at(&[Sustained], 1, |fight, hook| sustain::direct_hit(fight, hook, Groups::of_kind(Kind::Mech)))
        }
        Script::RepairSustained => at(&[Sustained], 2, sustain::repair_sustained),
        Script::Plague => at(&[AfterHits], 0, ground::plague),

        Script::Detonate => striking_back(0, losses::detonate),
        Script::LastStand => striking_back(1, losses::last_stand),
        Script::KindForKind => striking_back(1, losses::kind_for_kind),
        Script::Apollo => striking_back(1, losses::apollo),
        Script::FightersForEscort => at(&[Destroyed], 2, losses::fighters_for_escort),
        Script::TwoForOne => at(&[Destroyed], 2, losses::two_for_one),
        Script::Capture => striking_back(2, losses::capture),
        Script::Assimilate => striking_back(2, losses::assimilate),
        Script::GalvanizeSurvivor => at(&[Destroyed], 2, losses::galvanize_survivor),
        Script::GalvanizeInfantry => at(&[Destroyed], 2, losses::galvanize_infantry),

        Script::RepairOne => at(&[AfterAssign], 0, sustain::repair_one),
        Script::RepairAtEnd => at(&[EndOfRound], 0, sustain::repair_own_unit),
        Script::RepairAllAtEnd => at(&[EndOfRound], 1, sustain::repair_all),
        Script::CallReserves => at(&[EndOfRound], 2, ground::call_reserves),
        Script::Devotion => at(&[EndOfRound], 3, space::devotion),
        Script::Ram => Entry { repeats: true, ..at(&[EndOfRound], 4, space::ram) },
        Script::Salvage => at(&[EndOfCombat], 0, space::salvage),
        Script::GalvanizeVeteran => at(&[EndOfCombat], 1, losses::galvanize_veteran),

        Script::JoinLanding => at(&[Commit], 0, ground::join_landing),
        Script::LandFighters => lasting(&[Commit], 0, ground::land_fighters),
        Script::Parley => at(&[Landed], 0, ground::parley),
        Script::Evict => at(&[Landed], 0, ground::evict),
    }
}

/// The entry of a hook at a window that holds only scripts.
pub fn of(hook: &Hook) -> Entry {
    match *hook.rule {
        Rule::Do(script) => entry(script),
        ref rule => unreachable!("{rule:?} is no script"),
    }
}

pub fn run(fight: &mut Fight, hook: &Hook) -> bool {
    (of(hook).run)(fight, hook)
}

/// How many such losses an on-destroy effect needs on record. The fewer, the fewer states the solver tells apart.
pub fn watches(hook: &Hook, force: &Force, group: Group, marks: Marks) -> u16 {
    let (kind, fighting) = (force.kind(group), force.in_combat() && force.fighting.contains(group));
    let Rule::Do(script) = *hook.rule else { return 0 };
    match script {
        Script::Capture if fighting && kind.is_ship() => u16::MAX,
        Script::GalvanizeInfantry if kind == Kind::Mech && marks.is_galvanized() => u16::MAX,
        Script::Detonate => (kind == Kind::Flagship).into(),
        Script::LastStand => (fighting && hook.card.unit.is_none_or(|chosen| chosen == kind)).into(),
        Script::KindForKind => (fighting && hook.card.unit.is_none_or(|chosen| chosen == kind)).into(),
        Script::Apollo => marks.is_galvanized().into(),
        Script::FightersForEscort => matches!(kind, Kind::Cruiser | Kind::Destroyer).into(),
        Script::TwoForOne | Script::Assimilate => force.in_combat().into(),
        Script::GalvanizeSurvivor => 1,
        _ => 0,
    }
}

pub fn concerns_retreat(effect: Effect) -> bool {
    [Script::SkilledRetreat, Script::Rout, Script::Intercept].into_iter().any(|script| effect.runs(script))
}

/// Whether an effect changes how the battle begins, and so has no place in one that is under way.
pub fn sets_the_stage(effect: Effect) -> bool {
    effect.played == Played::Approach
        || effect.has_rule(|rule| matches!(*rule, Rule::Do(script) if entry(script).windows == [Window::Approach]))
}

/// Whether an effect has nothing left to do in `theatre` once the combat there is under way.
pub fn is_over_by_first_dice(effect: Effect, theatre: Theatre) -> bool {
    let to_come =
        |rolls: Rolls| rolls.contains(Roll::Combat) || theatre == Theatre::Ground && rolls.contains(Roll::Bombardment);
    let is_over = |rule: &Rule| match *rule {
        Rule::Do(script) => {
            let entry = entry(script);
            !entry.lasting
                && entry.windows.iter().all(|window| {
                    matches!(window, Window::Opening | Window::Commit | Window::Landed | Window::BeforeHits)
                })
        }
        Rule::Bonus { rolls, .. }
        | Rule::BestUnitDice { rolls, .. }
        | Rule::Battery { rolls, .. }
        | Rule::Grant { rolls, .. }
        | Rule::NonFighter { rolls, .. }
        | Rule::Silence(rolls)
        | Rule::RerollMisses(rolls)
        | Rule::RerollIfLucky(rolls) => !to_come(rolls),
        Rule::Relay { .. } | Rule::BarrageHitsAll | Rule::KillsCargo(_) => true,
        Rule::Cancel { from, .. } => from == Source::Cannon,
        _ => false,
    };
    let mut rules = effect.data().rules.iter().chain(&effect.data().against).peekable();
    rules.peek().is_some() && rules.all(is_over)
}
