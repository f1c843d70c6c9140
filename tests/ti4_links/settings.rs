//! The parts of a link that are more than a name.

use oddsmith::games::ti4::{Capacity, Kind, Step};

use crate::{fleet, import, whole};

#[test]
fn the_order_of_losses_and_sustains_is_kept() {
    let units = "?au.DREADNOUGHT=1.0&au.WAR_SUN=1.0&au.CARRIER=1.0&au.CRUISER=1.0";
    let order = |settings: &str| whole(&format!("{units}{settings}")).attacker.casualty_order;
    let [sustain_dreadnought, sustain_sun] = [Kind::Dreadnought, Kind::WarSun].map(Step::Sustain);
    let [cruiser, carrier, dreadnought, sun] =
        [Kind::Cruiser, Kind::Carrier, Kind::Dreadnought, Kind::WarSun].map(Step::Lose);
    assert_eq!(order(""), [sustain_dreadnought, sustain_sun, cruiser, carrier, dreadnought, sun]);
    let settings = "&aa.UNIT_PRIORITY.spaceUnitPriority=CARRIER,,DREADNOUGHT:Galvanized,DREADNOUGHT,CRUISER\
                    &aa.SUSTAIN_DAMAGE.spacePriority=WAR_SUN~true,DREADNOUGHT~false";
    assert_eq!(order(settings), [sustain_sun, carrier, dreadnought, sustain_dreadnought, cruiser, sun]);
    let split = import(&format!("{units}&aa.UNIT_PRIORITY.spaceUnitPriority=CRUISER,CARRIER,CRUISER:Galvanized"));
    assert_eq!(split.left_out, ["Attacker: Cruisers have several places in the order of losses, but one here"]);

    let wary = "?attacker-unit-warsun=1&attacker-unit-dreadnought=1&attacker-upgrade-dreadnought=true\
                &attacker-unit-cruiser=1&attacker-risk-direct-hit=false";
    assert_eq!(whole(wary).attacker.casualty_order, [sustain_dreadnought, cruiser, dreadnought, sustain_sun, sun]);
}

#[test]
fn marked_units_add_up_over_their_variants() {
    let link = "?au.DREADNOUGHT=4.0&aa.PRE_GALVANIZED.galvanizedUnits=DREADNOUGHT~2,CRUISER~3\
                &aa.PRE_DAMAGED.damagedUnits=DREADNOUGHT~1,DREADNOUGHT:Cavalry,Galvanized~2,FLAGSHIP,";
    let expected = r#"faction: "Arborec", units: {"Dreadnought": 4},
        damaged: {"Dreadnought": 3}, galvanized: {"Dreadnought": 2}"#;
    assert_eq!(whole(link).attacker, fleet(expected));
}

#[test]
fn settings_become_counts_choices_and_versions() {
    let link = "?af=YSSARIL_TRIBES&df=WINNU&au.CRUISER=1.0&du.FLAGSHIP=1.0&du.DREADNOUGHT=1.0\
                &aa.CAVALRY.isEnabled=true&aa.CAVALRY.memoria2=true&aa.CAVALRY.unitType=CRUISER\
                &aa.DIRECT_HIT.uses=1&aa.DIRECT_HIT.targets=DREADNOUGHT~false,FLAGSHIP~true\
                &aa.SSRUU.isEnabled=true&aa.SSRUU.agentKey=TELLURIAN&da.IMPERATOR.supportCount=2\
                &aa.SKILLED_RETREAT.isEnabled=true&aa.SKILLED_RETREAT.rounds=3";
    let expected = r#"faction: "Yssaril", units: {"Cruiser": 1}, retreat_round: 3,
        effects: ["The Cavalry (Memoria II)", "Direct Hit", "Ssruu", "Skilled Retreat"],
        choices: {"The Cavalry (Memoria II)": (unit: "Cruiser"), "Direct Hit": (unit: "Flagship"),
                  "Ssruu": (effect: "Tellurian")}"#;
    let battle = whole(link);
    assert_eq!(battle.attacker, fleet(expected));
    assert_eq!(battle.defender.effects, fleet(r#"effects: ["Imperator", "Imperator"]"#).effects);
}

#[test]
fn the_nekro_keep_what_they_copied() {
    let link = "?af=NEKRO_VIRUS&au.FLAGSHIP=1.0&aa.NEKRO_UNIT_TITANS_OF_UL_CRUISER.isEnabled=true\
                &aa.NEKRO_FLAGSHIP_FOURTH_MOON.isEnabled=true&aa.NEKRO_FLAGSHIP_WRATH_OF_KENARA.uses=1\
                &aa.SUPERCHARGE.isEnabled=true&aa.TECHNOLOGICAL_SINGULARITY.isEnabled=true\
                &aa.TECHNOLOGICAL_SINGULARITY.enableAbilityKey=NEKRO_GENERIC_UPGRADE_FIGHTER";
    let expected = r#"faction: "Nekro", units: {"Flagship": 1},
        effects: ["Valefar Assimilator", "Valefar Assimilator Z", "Wrath of Kenara", "Supercharge",
                  "Technological Singularity"],
        choices: {"Valefar Assimilator": (upgrades: ["Saturn Engine II"]),
                  "Valefar Assimilator Z": (flagships: ["Mentak", "Hacan"]),
                  "Technological Singularity": (upgrades: ["Fighter II"])}"#;
    assert_eq!(whole(link).attacker, fleet(expected));
}

#[test]
fn quietus_goes_to_its_owner() {
    let mirrored = "&aa.QUIETUS.isEnabled=true&da.QUIETUS.isEnabled=true";
    let battle = whole(&format!("?af=CRIMSON_REBELLION{mirrored}"));
    assert_eq!((battle.attacker.effects[0].name(), battle.defender.effects.len()), ("Quietus", 0));
    let third_party = import(&format!("?af=WINNU{mirrored}"));
    assert_eq!((third_party.battle.defender.effects[0].name(), third_party.left_out.len()), ("Entropic Scar", 1));
}

#[test]
fn what_a_site_takes_for_granted_is_entered() {
    let defender = |link: &str| whole(link).defender;
    assert_eq!(defender("?defender-effect-Lightrail+Ordnance=2").units[Kind::SpaceDock], 2);
    assert_eq!(defender("?defender-effect-Lightrail+Ordnance=2&place=Ground").units[Kind::SpaceDock], 1);
    assert_eq!(defender("?defender-effect-Magen+Defense+Grid=1&place=Ground").units[Kind::SpaceDock], 1);
    assert_eq!(defender("?df=NAAZ_ROKHA_ALLIANCE&du.MECH=2.0").in_space[Kind::Mech], 2);
    assert_eq!(defender("?df=RAL_NEL&du.DESTROYER=2.0&da.LINKSHIP_1.structures=PDS~2").units[Kind::Pds], 2);
    assert_eq!(whole("?aa.CAPACITY.isEnabled=true&da.CAPACITY.isEnabled=true").capacity, Capacity::Enforce);
}
