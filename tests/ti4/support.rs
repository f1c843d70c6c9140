use oddsmith::games::ti4::{self, Battle, Odds};
use oddsmith::odds::Watch;
use oddsmith::scenario::text::from_ron;

/// Reads the fields of a battle.
pub fn battle(fields: &str) -> Battle {
    from_ron(&format!("({fields})")).unwrap_or_else(|error| panic!("{fields}: {error}"))
}

/// Solves a battle that must come out exact.
pub fn exact(battle: &Battle) -> Odds {
    let odds = ti4::solve(battle, &Watch::default()).unwrap_or_else(|error| panic!("{battle:?}: {error}"));
    assert!(odds.method.is_exact() && odds.method.error_bound() <= 1e-9, "{:?} for {battle:?}", odds.method);
    odds
}
