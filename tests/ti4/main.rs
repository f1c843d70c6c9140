mod generator;
mod properties;
mod reference;
mod support;
