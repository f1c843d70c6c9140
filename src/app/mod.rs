//! The window.

mod conquest;
mod heckmeck;
mod heroscape;
pub mod job;
pub mod requests;
mod shell;
pub mod theme;
mod ti4;
pub mod view;
pub mod widgets;

pub use shell::{App, run};

use crate::scenario::Game;

fn view_for(game: &Game) -> Box<dyn view::AnyView> {
    match game {
        Game::Ti4(_) => Box::<ti4::Ti4View>::default(),
        Game::Heroscape(_) => Box::<heroscape::HeroscapeView>::default(),
        Game::Heckmeck(_) => Box::<heckmeck::HeckmeckView>::default(),
        Game::Conquest(_) => Box::<conquest::ConquestView>::default(),
    }
}
