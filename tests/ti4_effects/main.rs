//! Every TI4 effect and setting, against values that do not come from the engine.

#![allow(clippy::unwrap_used)]

mod cases;
mod catalogue;
mod influence;
mod notes;
mod results;
#[path = "../ti4/support.rs"]
mod support;
