//! Links of ti-combat, such as `?v=1&af=WINNU&df=NOMAD&m=S&au.CRUISER=3.1&aa.MORALE_BOOST.uses=2`.

use indexmap::IndexMap;

use super::draft::{Draft, effect};
use super::order::Priorities;
use super::{Query, ti_combat_effects};
use crate::games::ti4::{Capacity, Combat, Counts, Kind, MAX_COUNT};
use crate::games::{BySide, Side};

/// Abilities that always apply here, and on the site only if the link lists them.
const OPTIONAL_THERE: [(&str, &str); 3] =
    [("AMBUSH", "Ambush"), ("HARROW", "Harrow"), ("PHOENIX_STANDARD", "Phoenix Standard")];

/// Steps of the rules that the site treats as abilities.
const RULE_STEPS: [&str; 6] = [
    "ANTI_FIGHTER_BARRAGE",
    "BOMBARDMENT",
    "DISABLE_PLANETARY_SHIELD",
    "PLANETARY_SHIELD",
    "SPACE_CANNON_DEFENSE",
    "SPACE_CANNON_OFFENSE",
];

/// The parameters of one ability. Reading one takes it out, so that the rest can be reported.
#[derive(Clone, Default)]
pub(super) struct Params<'a>(IndexMap<&'a str, &'a str>);

impl<'a> Params<'a> {
    /// Takes the parameter out only if `read` makes sense of it.
    pub fn take<T>(&mut self, name: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = read(self.0.get(name)?)?;
        self.0.shift_remove(name);
        Some(value)
    }

    pub fn parsed<T: std::str::FromStr>(&mut self, name: &str) -> Option<T> {
        self.take(name, |value| value.parse().ok())
    }

    pub fn is_off(&self) -> bool {
        self.0.get("isEnabled") == Some(&"false") || self.0.get("uses") == Some(&"0")
    }

    pub fn round(&mut self) -> u8 {
        self.take("rounds", |round| round.parse().ok().filter(|round| (1..=MAX_COUNT).contains(round))).unwrap_or(1)
    }

    /// A list of `UNIT~count`. Variants, such as `CRUISER:Galvanized~1`, add to their kind.
    pub fn counts(&mut self, name: &str) -> Option<Counts> {
        self.take(name, |list| {
            Some(items(list)?.into_iter().filter_map(|(kind, n)| Some((kind, n?.parse().ok()?))).collect())
        })
    }

    /// A list of `UNIT` or `UNIT~flag`, as the kinds that are on and those that are off.
    pub fn ranking(&mut self, name: &str) -> (Vec<Kind>, Vec<Kind>) {
        let items = self.take(name, items).unwrap_or_default();
        let on: Vec<_> = items.iter().filter(|(_, flag)| *flag != Some("false")).map(|&(kind, _)| kind).collect();
        let is_off = |kind: &Kind| !on.contains(kind) && items.iter().any(|(listed, _)| listed == kind);
        let off = Kind::ALL.into_iter().filter(is_off).collect();
        (on, off)
    }
}

/// The units of a list, each with what follows its `~`. `None` if the list has items but no unit.
pub(super) fn items(list: &str) -> Option<Vec<(Kind, Option<&str>)>> {
    let mut items: Vec<(Kind, Option<&str>)> = Vec::new();
    let mut in_variant = false;
    for item in list.split(',') {
        let (unit, value) = item.split_once('~').map_or((item, None), |(unit, value)| (unit, Some(value)));
        match (Kind::find(unit.split(':').next()?), items.last_mut()) {
            (Ok(kind), _) => {
                items.push((kind, value));
                in_variant = unit.contains(':') && value.is_none();
            }
            // The marks of a variant are parted by commas too: `CRUISER:Cavalry,Galvanized~1`.
            (Err(_), Some(last)) if in_variant => (last.1, in_variant) = (value, value.is_none()),
            (Err(_), _) => {}
        }
    }
    (!items.is_empty() || list.trim_matches(',').is_empty()).then_some(items)
}

type Abilities<'a> = IndexMap<&'a str, Params<'a>>;

pub(super) fn is_key(key: &str) -> bool {
    matches!(key, "af" | "df") || ["au.", "du.", "aa.", "da."].iter().any(|start| key.starts_with(start))
}

pub(super) fn read(query: &Query, draft: &mut Draft) {
    for (side, key) in [(Side::Attacker, "af"), (Side::Defender, "df")] {
        draft.set_faction(side, query.get(key).map_or("Arborec", String::as_str));
    }
    let mut abilities = BySide::<Abilities<'_>>::default();
    for (key, value) in query {
        let side = if key.starts_with('a') { Side::Attacker } else { Side::Defender };
        let understood = match (key.split_once('.'), key.as_str(), value.as_str()) {
            (Some(("au" | "du", unit)), ..) => read_unit(draft, side, unit, value),
            (Some(("aa" | "da", rest)), ..) => rest.split_once('.').map(|(ability, param)| {
                abilities[side].entry(ability).or_default().0.insert(param, value);
            }),
            (_, "m", "G") => {
                draft.battle.combat = Combat::Ground;
                Some(())
            }
            (_, "af" | "df", _) | (_, "m", "S") | (_, "v", "1") => Some(()),
            _ => None,
        };
        if understood.is_none() {
            draft.not_understood(key, value);
        }
    }
    let priorities = BySide::from_fn(|side| read_abilities(draft, side, &abilities[side]));
    for side in Side::BOTH {
        priorities[side].apply(&mut draft.battle, side);
        let is_on = |key| abilities[side].get(key).is_some_and(|params| !params.is_off());
        for (key, name) in OPTIONAL_THERE {
            if !is_on(key) && draft.battle.automatic(side).any(|held| held == effect(name)) {
                draft.leave_out_for(side, format!("{name} is off in the link, but here it comes with the faction"));
            }
        }
        if draft.battle.capacity == Capacity::Enforce && !is_on("CAPACITY") {
            draft.leave_out_for(side, "capacity is off in the link, but here one switch serves both sides");
        }
    }
}

/// `3.1` is three upgraded units.
fn read_unit(draft: &mut Draft, side: Side, unit: &str, value: &str) -> Option<()> {
    let (count, upgraded) = value.split_once('.').unwrap_or((value, "0"));
    let (kind, count) = (Kind::find(unit).ok()?, count.parse().ok().filter(|_| matches!(upgraded, "0" | "1"))?);
    draft.battle[side].units[kind] = count;
    draft.battle[side].upgrades.set(kind, upgraded == "1");
    Some(())
}

fn read_abilities(draft: &mut Draft, side: Side, abilities: &Abilities<'_>) -> Priorities {
    let mut priorities = Priorities::default();
    let theatre = if draft.battle.combat == Combat::Ground { "ground" } else { "space" };
    for (&key, params) in abilities {
        let mut params = params.clone();
        if params.is_off() {
            if RULE_STEPS.contains(&key) || ti_combat_effects::find(key).is_some_and(|effect| effect.automatic) {
                draft.leave_out_for(side, format!("{key} is off in the link, but cannot be switched off here"));
            }
            continue;
        }
        let fleet = &mut draft.battle[side];
        match key {
            "PRE_DAMAGED" => fleet.damaged = params.counts("damagedUnits").unwrap_or_default(),
            "PRE_GALVANIZED" => fleet.galvanized = params.counts("galvanizedUnits").unwrap_or_default(),
            "RETREAT" => fleet.retreat_round = fleet.retreat_round.into_iter().chain([params.round()]).min(),
            "CAPACITY" => draft.battle.capacity = Capacity::Enforce,
            "UNIT_PRIORITY" => {
                priorities.losses = params.ranking(&format!("{theatre}UnitPriority")).0;
                priorities.losses.dedup();
                let places = |kind| priorities.losses.iter().filter(|&&other| other == kind).count();
                for kind in Kind::ALL.into_iter().filter(|&kind| places(kind) > 1) {
                    draft.leave_out_for(
                        side,
                        format!("{} have several places in the order of losses, but one here", kind.plural()),
                    );
                }
                params.0.retain(|name, _| !is_for_other_theatre(name, theatre));
            }
            "SUSTAIN_DAMAGE" => {
                (priorities.sustains, priorities.never_sustain) = params.ranking(&format!("{theatre}Priority"));
                params.0.retain(|name, _| !is_for_other_theatre(name, theatre));
            }
            // The site writes this by itself. It says something only where it orders two of the link's effects.
            "ABILITY_ORDER" => {
                params.0.retain(|_, list| list.split(',').filter(|it| abilities.contains_key(it)).count() > 1)
            }
            "FLEET_POOL" => {
                let pool = params.parsed("fleetPool").unwrap_or(8);
                draft.leave_out_for(side, format!("the fleet pool of {pool} is not enforced here"));
                continue;
            }
            _ if RULE_STEPS.contains(&key) => {}
            _ => {
                if ti_combat_effects::read(draft, side, key, &mut params).is_none() {
                    draft.leave_out_for(side, format!("the effect {key} is unknown"));
                    continue;
                }
            }
        }
        params.take("isEnabled", |flag| (flag == "true").then_some(()));
        for (name, value) in params.0 {
            draft.leave_out_for(side, format!("the setting {key}.{name}={value} has no counterpart here"));
        }
    }
    priorities
}

fn is_for_other_theatre(param: &str, theatre: &str) -> bool {
    (param.starts_with("space") || param.starts_with("ground")) && !param.starts_with(theatre)
}
