//! The rules of battle, each written once as a step over two [`Force`]s. The exact solver and the simulator both run
//! these steps, and neither knows a rule.

mod baggage;
mod capacity;
mod card;
mod compile;
mod fight;
mod force;
mod freedom;
mod gather;
mod groups;
mod hits;
mod play;
mod pool;
mod roll;
mod roller;
mod schedule;
mod scripts;
mod sequence;
mod shortcuts;
mod sums;
mod tables;
mod throw;
mod units;
mod wiring;

pub(super) use baggage::GroundView;
pub(super) use capacity::overload;
pub(super) use card::{Aura, Hand};
pub(super) use fight::{Fight, Forces, Outlook};
pub(super) use force::{Force, Level, Rank};
pub(super) use freedom::Freedom;
pub(super) use hits::Batch;
pub(super) use pool::Line;
pub(super) use roll::{Notes, Volley};
pub(super) use roller::{Handful, Roller};
pub(super) use schedule::{Ending, Schedule, Stage};
pub(super) use scripts::{is_over_by_first_dice, sets_the_stage};
pub(super) use sequence::end_round;
pub(super) use shortcuts::{Grain, Scattering};
pub(super) use tables::Rules;
pub(super) use throw::Throw;
