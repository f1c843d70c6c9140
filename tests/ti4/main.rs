#![allow(clippy::unwrap_used)]

mod foresight;
mod generator;
mod interactions;
mod properties;
mod reference;
mod support;
