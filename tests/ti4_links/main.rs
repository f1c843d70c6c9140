//! Links of ti-combat and ti4battle.
#![allow(clippy::unwrap_used)]

mod keys;
mod settings;

use std::collections::HashSet;
use std::process::Command;

use oddsmith::games::ti4::link::{self, Import, LinkError};
use oddsmith::games::ti4::{Battle, Effect, Fleet};
use oddsmith::scenario::{Game, text};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn import(link: &str) -> Import {
    link::import(link).unwrap_or_else(|error| panic!("{link}: {error}"))
}

fn battle(fields: &str) -> Battle {
    text::from_ron(&format!("(capacity: Ignore, {fields})")).unwrap()
}

fn fleet(fields: &str) -> Fleet {
    text::from_ron(&format!("({fields})")).unwrap()
}

/// Imports a link that must lose nothing.
fn whole(link: &str) -> Battle {
    let Import { battle, left_out } = import(link);
    assert_eq!(left_out, [""; 0], "{link}");
    battle
}

const FIRST: &str = "?v=1&af=ARBOREC&df=WINNU&m=S&au.DREADNOUGHT=2.0&au.FIGHTER=3.1&du.CRUISER=4.1";

#[test]
fn both_sites_give_the_same_space_battles() {
    let expected = battle(
        r#"attacker: (faction: "Arborec", units: {"Dreadnought": 2, "Fighter": 3}, upgrades: ["Fighter"]),
           defender: (faction: "Winnu", units: {"Cruiser": 4}, upgrades: ["Cruiser"])"#,
    );
    assert_eq!(whole(FIRST), expected);
    let link = "?attacker-faction=Arborec&attacker-unit-dreadnought=2&attacker-unit-fighter=3\
                &attacker-upgrade-fighter=true&defender-faction=Winnu&defender-unit-cruiser=4\
                &defender-upgrade-cruiser=true";
    assert_eq!(whole(link), expected);

    let expected = battle(
        r#"attacker: (faction: "Sardakk", units: {"Cruiser": 3}, effects: ["Morale Boost", "Morale Boost"]),
           defender: (faction: "Letnev", units: {"Dreadnought": 2}, damaged: {"Dreadnought": 1},
                      effects: ["Non-Euclidean Shielding"])"#,
    );
    for link in [
        "?v=1&af=SARDAKK_NORR&df=BARONY_OF_LETNEV&m=S&au.CRUISER=3.0&du.DREADNOUGHT=2.0\
         &aa.ABILITY_ORDER.startOfCombat=MORALE_BOOST&aa.MORALE_BOOST.uses=2&da.PRE_DAMAGED.damagedUnits=DREADNOUGHT~1\
         &da.NON_EUCLIDEAN_SHIELDING.isEnabled=true",
        "?attacker-faction=Sardakk+N%27orr&attacker-unit-cruiser=3&attacker-effect-Morale+Boost=2\
         &defender-faction=Barony+of+Letnev&defender-unit-dreadnought=2&defender-damaged-dreadnought=1\
         &defender-effect-Non-Euclidean+Shielding=1",
    ] {
        assert_eq!(whole(link), expected);
    }
}

#[test]
fn both_sites_give_the_same_ground_battle() {
    let expected = battle(
        r#"combat: Ground, attacker: (faction: "L1Z1X", units: {"Dreadnought": 1, "Infantry": 4}),
           defender: (faction: "Sol", units: {"Infantry": 3, "PDS": 1}, upgrades: ["Infantry"],
                      effects: ["Magen Defense Grid ΩΩ"])"#,
    );
    for link in [
        "?v=1&af=L1Z1X_MINDNET&df=FEDERATION_OF_SOL&m=G&au.DREADNOUGHT=1.0&au.INFANTRY=4.0&du.INFANTRY=3.1&du.PDS=1.0\
         &aa.ABILITY_ORDER.endOfCombat=HARROW&aa.HARROW.isEnabled=true\
         &da.ABILITY_ORDER.startOfCombat=MAGEN_DEFENSE_GRID&da.MAGEN_DEFENSE_GRID.isEnabled=true",
        "?attacker-faction=L1z1x&attacker-unit-dreadnought=1&attacker-unit-infantry=4&defender-faction=Sol\
         &defender-unit-infantry=3&defender-unit-pds=1&defender-upgrade-infantry=true\
         &defender-effect-Magen+Defense+Grid=1&place=Ground",
    ] {
        assert_eq!(whole(link), expected);
    }
}

#[test]
fn a_table_effect_is_listed_once_and_a_missing_ambush_is_named() {
    let Import { battle: found, left_out } = import(
        "?v=1&af=MENTAK_COALITION&df=NOMAD&m=S&au.CRUISER=2.0&au.DESTROYER=2.0&du.FLAGSHIP=1.0\
         &aa.RETREAT.isEnabled=true&aa.RETREAT.rounds=2&aa.ENTROPIC_SCAR.isEnabled=true\
         &da.ABILITY_ORDER.beforeAssignHits=QUANTUM_MANIPULATOR,SUSTAIN_DAMAGE&da.ENTROPIC_SCAR.isEnabled=true",
    );
    assert_eq!(found.attacker, fleet(r#"faction: "Mentak", units: {"Cruiser": 2, "Destroyer": 2}, retreat_round: 2"#));
    assert_eq!(found.defender, fleet(r#"faction: "Nomad", units: {"Flagship": 1}, effects: ["Entropic Scar"]"#));
    assert_eq!(left_out, ["Attacker: Ambush is off in the link, but here it comes with the faction"]);
}

#[test]
fn every_faction_of_both_sites_is_known() {
    for (names, key, count) in
        [(keys::TI_COMBAT_FACTIONS, "af", 32), (keys::TI4BATTLE_FACTIONS, "attacker-faction", 28)]
    {
        let found =
            names.split(", ").map(|name| import(&format!("?{key}={name}")).battle.attacker.faction.expect(name));
        assert_eq!(found.collect::<HashSet<_>>().len(), count);
    }
}

/// Every effect must arrive whole for some faction, and no two may arrive as the same one.
fn check_effects(effects: &str, factions: &str, link: impl Fn(&str, &str) -> String) -> usize {
    let mut seen = HashSet::new();
    for name in effects.split(", ") {
        let imports = factions.split(", ").map(|faction| import(&link(faction, name)));
        let battles: Vec<_> = imports.filter(|it| it.left_out.iter().all(|what| what.contains("is off"))).collect();
        assert!(!battles.is_empty(), "{name} is carried over for no faction");
        let is_automatic = Effect::find(name).is_ok_and(|effect| effect.automatic);
        let listed = battles.iter().find_map(|it| it.battle.defender.effects.last().copied());
        assert!(is_automatic || seen.insert(listed.expect(name)), "{name} arrives as another effect");
    }
    effects.split(", ").count()
}

#[test]
fn every_effect_of_ti_combat_maps() {
    let link = |faction: &str, key: &str| {
        let structures =
            if key.starts_with("LINKSHIP") { format!("&da.{key}.structures=PDS~1") } else { String::new() };
        format!("?df={faction}&da.{key}.isEnabled=true{structures}")
    };
    assert_eq!(check_effects(keys::TI_COMBAT_EFFECTS, keys::TI_COMBAT_FACTIONS, link), 122);
}

#[test]
fn every_effect_of_ti4battle_maps() {
    let link = |faction: &str, name: &str| format!("?defender-faction={faction}&defender-effect-{name}=1");
    assert_eq!(check_effects(keys::TI4BATTLE_EFFECTS, keys::TI4BATTLE_FACTIONS, link), 63);
}

#[test]
fn a_link_is_read_however_it_was_copied() {
    let expected = whole(FIRST);
    let encoded = FIRST.replace('.', "%2E");
    let (escaped, aside) = (FIRST.replace('&', "&amp;"), format!("(https://example.org/{FIRST})"));
    for link in [
        &FIRST[1..],
        &encoded,
        &escaped,
        &aside,
        &format!("`{FIRST}`"),
        &format!(" <https://example.org/{FIRST}>\r\n"),
        &format!("\"example.org{FIRST}#top\""),
    ] {
        assert_eq!(whole(link), expected);
    }
}

#[test]
fn other_text_is_refused_with_the_reason() {
    let scenario = format!("Scenario(notes: \"{FIRST}\", game: Ti4())");
    for other in ["", "hello", "https://example.org/", "https://example.org/?q=ti4", &scenario] {
        assert_eq!(link::import(other), Err(LinkError::NotALink), "{other}");
    }
    for short in ["https://example.org/s/aB3xY9", "example.org/s/aB3xY9/?from=chat"] {
        assert_eq!(link::import(short), Err(LinkError::Short));
    }
    assert!(LinkError::Short.to_string().contains("address bar"));
    assert_eq!(link::import(&format!("{FIRST}&{}", "x".repeat(100_000))), Err(LinkError::TooLong));
    assert!(link::import("?au.FIGHTER=600.0").unwrap_err().to_string().contains("the limit is 500"));
}

#[test]
fn whatever_is_not_understood_is_named() {
    let strange = "&au.TANK=1.0&du.CARRIER=x&zoom=2&aa.NEW_CARD.isEnabled=true&aa.FLEET_POOL.isEnabled=true\
                   &aa.FIRE_TEAM.isEnabled=true&aa.FIRE_TEAM.ownStrategyKind=NEVER&df=GOBLINS&v=2";
    let left_out = import(&format!("{FIRST}{strange}")).left_out.join("\n");
    for named in
        ["TANK", "CARRIER=x", "zoom=2", "NEW_CARD", "fleet pool of 8", "ownStrategyKind", "GOBLINS", "df=WINNU", "v=2"]
    {
        assert!(left_out.contains(named), "{named} is missing from:\n{left_out}");
    }
    let Import { battle, left_out } = import(
        "?attacker-faction=Sol&attacker-effect-Supercharge=1&attacker-effect-Defending+in+nebula=1&attacker-hat=1",
    );
    assert!(battle.attacker.effects.is_empty() && battle.defender.effects.is_empty());
    assert_eq!(left_out.len(), 3, "{left_out:?}");
}

#[test]
fn a_link_full_of_noise_gets_a_short_list() {
    let keys: String = (0..10_000).map(|number| format!("&{number}")).collect();
    let left_out = import(&format!("{FIRST}{keys}")).left_out;
    assert_eq!((left_out.len(), left_out[40].as_str()), (41, "9960 more"));
    let left_out = import(&format!("{FIRST}&aa.NEKRO_UNIT{}.uses=1", "_X".repeat(45_000))).left_out;
    assert!(left_out.len() == 1 && left_out[0].len() < 300);
}

#[test]
fn any_link_gives_a_battle_that_saves() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let words = |list: &'static str| list.split(", ").collect::<Vec<_>>();
    let (mut effects, factions) = (words(keys::TI_COMBAT_EFFECTS), words(keys::TI_COMBAT_FACTIONS));
    effects.extend(words("PRE_DAMAGED, UNIT_PRIORITY, SUSTAIN_DAMAGE, RETREAT"));
    effects.extend(words("NEKRO_UNIT_RAL_NEL_DESTROYER, NEKRO_FLAGSHIP_DYNAMO"));
    let params = words("isEnabled, uses, rounds, ships, unitType, targets, agentKey, enableAbilityKey, structures");
    let values = words("true, 0, 3, 999, Inf, -1, , CRUISER, PDS~2,MECH~9, CRUISER:A,B~true, ~, SSRUU, TELLURIAN, Ω");
    let mut battles = 0;
    for _ in 0..2000 {
        let faction = [factions.choose(&mut random).unwrap(), "NEKRO"][random.random_range(0..2)];
        let mut link = format!("?af={faction}&au.CRUISER=2.1&du.MECH=1.0");
        for _ in 0..6 {
            let [effect, param, value] = [&effects, &params, &values].map(|list| list.choose(&mut random).unwrap());
            link += &format!("&{}a.{effect}.{param}={value}", ["a", "d"][random.random_range(0..2)]);
        }
        let battle = import(&link).battle;
        assert_eq!(text::from_ron::<Battle>(&text::to_ron(&battle)).unwrap(), battle, "{link}");
        battles += usize::from(!battle.attacker.effects.is_empty());
    }
    assert!(battles > 1000);
}

#[test]
fn the_command_prints_a_scenario_and_names_the_rest() {
    let run = |link: &str| Command::new(env!("CARGO_BIN_EXE_oddsmith-cli")).args(["import", link]).output().unwrap();
    let output = run(&format!("{FIRST}&zoom=2"));
    assert!(output.status.success());
    let document = text::read(&String::from_utf8(output.stdout).unwrap()).unwrap();
    assert_eq!(document.scenarios()[0].game, Game::Ti4(whole(FIRST)));
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "Not carried over: zoom=2 is not understood\n");

    let output = run("https://example.org/s/aB3xY9");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8(output.stderr).unwrap().contains("short link"));
}
