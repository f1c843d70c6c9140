//! The catalogue is whole: names are unique, and whatever one entry says of another is there.

use oddsmith::games::ti4::{Category, Effect, Faction, Holder, Kind, Unit};

#[test]
fn every_name_leads_to_its_own_entry() {
    macro_rules! check {
        ($($handle:ident),*) => {$(
            for entry in $handle::all() {
                for name in entry.also.iter().map(String::as_str).chain([entry.name()]) {
                    assert_eq!($handle::find(name).ok(), Some(entry), "{name}");
                    assert_eq!($handle::find(&name.to_uppercase()).ok(), Some(entry), "{name}");
                }
            }
        )*};
    }
    check!(Effect, Unit, Faction);
}

#[test]
fn every_effect_is_described_and_has_an_owner() {
    assert!(Effect::all().count() >= 155);
    for effect in Effect::all() {
        assert!(effect.text.ends_with('.'), "{effect}");
        assert!(effect.faction.is_some() || matches!(effect.holder, Holder::Anyone | Holder::Table), "{effect}");
        if effect.category == Category::UnitAbility {
            let printed_on = |unit: Unit| unit.ability == Some(effect) && Some(unit.kind) == effect.unit;
            assert!(Unit::all().any(printed_on), "{effect}");
        }
    }
}

#[test]
fn no_two_units_compete_for_one_place() {
    for unit in Unit::all().filter(|unit| !unit.alternate) {
        assert_eq!(Unit::of(unit.faction, unit.kind, unit.upgraded), unit);
    }
}

#[test]
fn every_faction_has_its_own_flagship_and_mech() {
    for faction in Faction::all() {
        for kind in [Kind::Flagship, Kind::Mech] {
            assert_eq!(Unit::of(Some(faction), kind, false).faction, Some(faction));
        }
    }
}
