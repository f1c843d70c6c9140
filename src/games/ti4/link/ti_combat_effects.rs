//! The cards and abilities of a ti-combat link, and their settings.

use super::draft::{Draft, effect};
use super::ti_combat::{Params, items};
use crate::games::Side;
use crate::games::ti4::{Choice, Combat, Effect, Faction, Input, Kind, Unit};

/// The keys that are not a name of ours, or by which the site means a later printing.
const RENAMED: &[(&str, &str)] = &[
    ("BROTHER_MILOR", "Brother Milor Ω"),
    ("EXOTRIREME", "Exotrireme II"),
    ("GREYFIRE_MUTAGEN", "Greyfire Mutagen Ω"),
    ("LINKSHIP_1", "Linkship I"),
    ("LINKSHIP_2", "Linkship II"),
    ("MAGEN_DEFENSE_GRID", "Magen Defense Grid ΩΩ"),
    ("TWO_RAM", "2RAM"),
    ("WAR_FUNDING", "War Funding Ω"),
    ("X_89_BACTERIAL_WEAPON", "X-89 Bacterial Weapon ΩΩ"),
];

/// Switches that pick another entry of our catalogue: the key, the parameter, the entry.
const VERSIONS: [(&str, &str, &str); 2] = [
    ("CAVALRY", "memoria2", "The Cavalry (Memoria II)"),
    ("PROXIMA_TARGETING_VI", "resolveBombardment", "Proxima Targeting VI (firing)"),
];

pub(super) fn find(key: &str) -> Option<Effect> {
    let key = key.strip_prefix("NEKRO_FLAGSHIP_").or(key.strip_prefix("NEKRO_")).unwrap_or(key);
    Effect::find(RENAMED.iter().find(|(theirs, _)| *theirs == key).map_or(key, |(_, ours)| ours)).ok()
}

/// The upgrade that `NEKRO_UNIT_<faction>_<unit>` or `NEKRO_GENERIC_UPGRADE_<unit>` stands for.
fn find_upgrade(key: &str) -> Option<Unit> {
    let unit = match key.strip_prefix("NEKRO_GENERIC_UPGRADE_") {
        Some(kind) => Unit::of(None, Kind::find(kind).ok()?, true),
        None => {
            let names = key.strip_prefix("NEKRO_UNIT_")?;
            // A unit's name has two words at most.
            names.rmatch_indices('_').take(2).find_map(|(place, _)| {
                Some(Unit::of(Some(Faction::find(&names[..place]).ok()?), Kind::find(&names[place..]).ok()?, true))
            })?
        }
    };
    unit.upgraded.then_some(unit)
}

/// Takes out of `params` what it has carried over. `None` if the key is unknown.
pub(super) fn read(draft: &mut Draft, side: Side, key: &str, params: &mut Params<'_>) -> Option<()> {
    if let Some(unit) = find_upgrade(key) {
        copy_upgrade(draft, side, unit, params);
        return Some(());
    }
    let version = VERSIONS.iter().find(|(theirs, switch, _)| *theirs == key && params.parsed(switch) == Some(true));
    let found = version.map(|(_, _, ours)| effect(ours)).or_else(|| find(key))?;
    if key.starts_with("NEKRO_FLAGSHIP_") {
        draft.copy_flagship(side, found);
    }
    let holds = |side: Side| draft.battle[side].may_hold(found).is_ok();
    if key != "QUIETUS" || holds(side) {
        add(draft, side, found, params);
    } else if !holds(side.other()) {
        // The site writes Quietus on both sides. If it is a third player's, it blanks both, as the anomaly does.
        draft.add(side, effect("Entropic Scar"), 1);
        draft.leave_out("A third player's Quietus is entered as Entropic Scar, which does the same".to_owned());
    }
    Some(())
}

fn copy_upgrade(draft: &mut Draft, side: Side, unit: Unit, params: &mut Params<'_>) {
    let assimilator = effect("Valefar Assimilator");
    if !draft.add(side, assimilator, 1) {
        return;
    }
    let upgrades = &mut draft.settings(side, assimilator).upgrades;
    if upgrades.iter().any(|other| other.kind == unit.kind) {
        return draft.leave_out_for(side, format!("{unit} is a second upgrade of the {}", unit.kind));
    }
    upgrades.push(unit);
    if let Some(ability) = unit.ability.filter(|ability| !ability.automatic) {
        add(draft, side, ability, params);
    }
}

fn add(draft: &mut Draft, side: Side, added: Effect, params: &mut Params<'_>) {
    let count = |count: &str| if count == "Inf" { Some(usize::MAX) } else { count.parse().ok() };
    let copies = ["uses", "supportCount", "nonHomeSystems"].into_iter().find_map(|name| params.take(name, count));
    let none_is_on = |list| items(list)?.iter().all(|(_, flag)| *flag == Some("false")).then_some(());
    let gives_up_nothing = params.take("sacrificePriority", |list| none_is_on(list).filter(|()| !list.is_empty()));
    let is_relay = added.unit == Some(Kind::Destroyer) && !added.automatic;
    let carried = params.counts("structures").filter(|carried| is_relay && !carried.is_empty());
    if copies == Some(0) || gives_up_nothing.is_some() || is_relay && carried.is_none() {
        return;
    }
    if !draft.add(side, added, copies.unwrap_or(1)) {
        return *params = Params::default();
    }
    let fleet = &mut draft.battle[side];
    if added == effect("Skilled Retreat") {
        fleet.retreat_round = fleet.retreat_round.into_iter().chain([params.round()]).min();
    }
    for (kind, count) in carried.unwrap_or_default().iter() {
        let on_planet = std::mem::replace(&mut draft.battle[side].units[kind], count);
        if on_planet > 0 {
            draft
                .leave_out_for(side, format!("{} on a planet, as all structures are carried", kind.counted(on_planet)));
        }
    }
    let choice = read_choice(draft, side, added, params);
    if choice != Choice::default() {
        *draft.settings(side, added) = choice;
    }
}

fn read_choice(draft: &Draft, side: Side, effect: Effect, params: &mut Params<'_>) -> Choice {
    let theatre = if draft.battle.combat == Combat::Ground { "ground" } else { "space" };
    let mut choice = Choice::default();
    let mut unit_of = |side: Side, params: &mut Params<'_>, names: &[&str]| {
        let is_there = |kind: Kind| draft.battle[side].units[kind] > 0;
        choice.unit =
            choice.unit.or_else(|| names.iter().find_map(|name| params.take(name, |list| single(list, is_there))));
    };
    if effect.takes(Input::OwnUnit) {
        let (unit_type, priority) = (format!("{theatre}UnitType"), format!("{theatre}Priority"));
        unit_of(side, params, &["unitType", "sacrificePriority", "ownPriority", &unit_type, &priority]);
    }
    if effect.takes(Input::FoeUnit) {
        unit_of(side.other(), params, &["targets", "targetPriority"]);
    }
    for input in effect.inputs() {
        match input {
            Input::Units(kinds) => {
                let units = ["ships", "units", "availableUnits"].into_iter().find_map(|name| params.counts(name));
                choice.units = units.unwrap_or_default().iter().filter(|&(kind, _)| kinds.contains(kind)).collect();
            }
            Input::Agent => {
                let is_agent = |other: &Effect| effect.can_act_as(*other);
                choice.effect = params.take("agentKey", |key| find(key).filter(is_agent));
            }
            Input::Technology => {
                choice.upgrades = params.take("enableAbilityKey", find_upgrade).into_iter().collect();
                choice.effect =
                    params.take("enableAbilityKey", |key| find(key).filter(|it| it.category.is_technology()));
            }
            _ => {}
        }
    }
    choice
}

/// The one kind that a list comes down to: its first that is present or, where kinds are ticked, its only one.
fn single(list: &str, is_there: impl Fn(Kind) -> bool) -> Option<Kind> {
    let items = items(list)?;
    let mut open = items.iter().filter(|&&(kind, flag)| flag != Some("false") && is_there(kind));
    let &(first, flag) = open.next()?;
    (flag.is_none() || open.all(|&(kind, _)| kind == first)).then_some(first)
}
