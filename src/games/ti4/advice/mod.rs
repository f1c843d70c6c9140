//! Advice for one side of a battle.

mod fleets;
mod goal;
mod order;
mod orderings;
mod question;
mod retreat;
mod survey;
mod sweep;
mod worth;
mod yard;

pub use fleets::{Frontier, Purchase, SURE_ENOUGH, frontier};
pub use goal::Goal;
pub use order::{BestOrder, Proof, best_order};
pub use question::{Depth, Question, Score};
pub use retreat::{BestRetreat, RetreatRule, best_retreat};
pub use survey::{Advice, Part, advise};
pub use sweep::{Axis, Sweep, sweep};
pub use worth::{Extra, TECHNOLOGY_COST, Worth, threats, worth};
pub use yard::{Limits, MOST_SUPPLY, MOST_TOKENS, for_sale};
