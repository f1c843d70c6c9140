//! Exact odds, and the best move, for board-game fights.
//!
//! Each game in [`games`] is a function from a plain setup to a plain result. A [`Watch`](odds::Watch) lets another
//! thread follow the work or call it off.
//!
//! ```
//! use oddsmith::games::heroscape::{self, Army, CardId, Duel};
//! use oddsmith::games::Side;
//! use oddsmith::odds::{Simulation, Watch};
//!
//! let duel = Duel::between(Army::of(CardId::find("Krug")?), Army::of(CardId::find("Charos")?));
//! let exact = heroscape::solve(&duel, &Watch::default())?.outcome.wins(Side::Attacker);
//! assert_eq!(format!("{exact:.3}"), "0.603");
//!
//! // The simulator plays by the same rule steps.
//! let played = heroscape::simulate(&duel, Simulation { trials: 10_000, seed: 1 }, &Watch::default())?;
//! assert!((played.outcome.wins(Side::Attacker) - exact).abs() < 0.02);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`scenario`] reads and writes files, and gives a result of any game in the same terms.
//!
//! ```
//! use oddsmith::odds::Watch;
//! use oddsmith::scenario::text;
//!
//! for (file, glance) in [
//!     (r#"Scenario(game: Ti4(attacker: (units: {"Cruiser": 1}), defender: (units: {"Cruiser": 1})))"#, "37.5 %"),
//!     ("Scenario(game: Heckmeck(goal: AtLeast(21)))", "89.3 %"),
//!     ("Scenario(game: Conquest(armies: [(troopers: 2, tanks: 2), (bombers: 1)]))", "Army 1 wins"),
//! ] {
//!     let document = text::read(file)?;
//!     let solved = document.scenarios()[0].game.setup().answer(None, &Watch::default())?;
//!     assert!(solved.report().glance.starts_with(glance));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The window, `app`, comes with the default feature `gui`. Without it the crate needs no GUI library.

// Lets unit tests share the generators in `tests`.
#[cfg(test)]
extern crate self as oddsmith;

#[cfg(feature = "gui")]
pub mod app;
pub mod cli;
pub mod games;
pub mod odds;
pub mod scenario;
