//! Links of ti4battle, such as `?attacker-unit-cruiser=3&attacker-effect-Morale+Boost=2&place=Ground`.

use super::Query;
use super::draft::{Draft, effect};
use super::order::Priorities;
use crate::games::ti4::{Combat, Effect, Holder, Kind};
use crate::games::{BySide, Side};

/// The effects that the site does not call by our name, or of which it means a later printing.
const RENAMED: &[(&str, &str)] = &[
    ("Argent Flight Commander", "Trrakan Aun Zulok"),
    ("Barony Agent", "Viscount Unlenn"),
    ("Codex mech", "Iconoclast Ω"),
    ("Defending in nebula", "Nebula"),
    ("Empyrean flagship repair", "Dynamo"),
    ("Exotrireme II should suicide", "Exotrireme II"),
    ("Flagship active", "Quietus"),
    ("Hacan flagship trade goods", "Wrath of Kenara"),
    ("I.I.H.Q. MODERNIZATION space cannon", "Custodia Vigilia"),
    ("Jol-Nar commander", "Ta Zern"),
    ("L1z1x commander", "2RAM"),
    ("Magen Defense Grid", "Magen Defense Grid ΩΩ"),
    ("Mahact flagship bonus", "Arvicon Rex"),
    ("Mech deploy", "Dunlain Reaper"),
    ("Memoria I", "The Cavalry"),
    ("Memoria II", "The Cavalry (Memoria II)"),
    ("Mentak hero", "Ipswitch, Loose Cannon"),
    ("Nekro mech bonus", "Mordred"),
    ("Sol agent", "Evelyn DeLouis"),
    ("Titans agent", "Tellurian"),
    ("Titans hero", "Ul the Progenitor"),
    ("Winnu commander", "Rickar Rickani"),
    ("X-89 Bacterial Weapon", "X-89 Bacterial Weapon ΩΩ"),
    ("Yin agent", "Brother Milor Ω"),
];

pub(super) fn is_key(key: &str) -> bool {
    split(key).is_some()
}

fn split(key: &str) -> Option<(Side, &str)> {
    match key.split_once('-')? {
        ("attacker", rest) => Some((Side::Attacker, rest)),
        ("defender", rest) => Some((Side::Defender, rest)),
        _ => None,
    }
}

pub(super) fn read(query: &Query, draft: &mut Draft) {
    for side in Side::BOTH {
        draft.set_faction(side, query.get(&format!("{side}-faction")).map_or("Barony of Letnev", String::as_str));
    }
    if query.get("place").is_some_and(|place| place.eq_ignore_ascii_case("Ground")) {
        draft.battle.combat = Combat::Ground;
    }
    let mut wary = BySide([false; 2]);
    for (key, value) in query {
        let understood = match (split(key), key.strip_prefix("effect-")) {
            (Some((_, "faction")), _) => Some(()),
            (Some((side, "risk-direct-hit")), _) => value.parse().ok().map(|risk: bool| wary[side] = !risk),
            (Some((side, rest)), _) => read_for_side(draft, side, rest, value),
            (None, Some(name)) => read_for_both(draft, name, value),
            (None, None) => (key == "place").then_some(()),
        };
        if understood.is_none() {
            draft.not_understood(key, value);
        }
    }
    for side in Side::BOTH {
        add_implied_dock(draft, side);
        let fleet = &draft.battle[side];
        let exposed = |kind: &Kind| wary[side] && kind.is_ship() && !fleet.unit(*kind).direct_hit_immune;
        let sustain_late = Kind::ALL.into_iter().filter(exposed).collect();
        Priorities { sustain_late, ..Priorities::default() }.apply(&mut draft.battle, side);
    }
}

fn read_for_side(draft: &mut Draft, side: Side, key: &str, value: &str) -> Option<()> {
    let fleet = &mut draft.battle[side];
    match key.split_once('-')? {
        ("unit", unit) => fleet.units[Kind::find(unit).ok()?] = value.parse().ok()?,
        ("damaged", unit) => fleet.damaged[Kind::find(unit).ok()?] = value.parse().ok()?,
        ("upgrade", unit) => fleet.upgrades.set(Kind::find(unit).ok()?, value.parse().ok()?),
        ("effect", name) => add(draft, side, find_effect(name)?, value.parse().ok()?),
        _ => return None,
    }
    Some(())
}

fn read_for_both(draft: &mut Draft, name: &str, value: &str) -> Option<()> {
    let (effect, count) = (find_effect(name)?, value.parse().ok()?);
    add(draft, Side::Defender, effect, count);
    if effect.holder != Holder::Table {
        add(draft, Side::Attacker, effect, count);
    }
    Some(())
}

fn find_effect(name: &str) -> Option<Effect> {
    Effect::find(RENAMED.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(name)).map_or(name, |(_, ours)| ours))
        .ok()
}

fn add(draft: &mut Draft, side: Side, added: Effect, count: u16) {
    if count == 0 {
        return;
    }
    if draft.battle[side].may_hold(added).is_err() {
        draft.copy_flagship(side, added);
    }
    if added != effect("Lightrail Ordnance") {
        draft.add(side, added, count.into());
    } else if draft.add(side, added, 1) {
        // The site has no space docks: this effect counts them, and one at most fires at a landing.
        draft.battle[side].units[Kind::SpaceDock] = if draft.battle.combat == Combat::Ground { 1 } else { count };
    }
}

/// The site takes the structure that Magen Defense Grid needs for granted.
fn add_implied_dock(draft: &mut Draft, side: Side) {
    let grid = effect("Magen Defense Grid ΩΩ");
    let works = draft.battle[side].copies(grid) > 0 && draft.battle.applies(side, grid).is_ok();
    let units = &mut draft.battle[side].units;
    if works && units[Kind::Pds] == 0 && units[Kind::SpaceDock] == 0 {
        units[Kind::SpaceDock] = 1;
    }
}
