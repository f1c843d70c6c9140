#![allow(clippy::unwrap_used)]

mod foresight;
mod generator;
mod properties;
mod reference;
mod support;
