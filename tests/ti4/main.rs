mod reference;
mod support;
