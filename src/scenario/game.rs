use serde::{Deserialize, Serialize};

use super::AnySetup;

macro_rules! games {
    ($($variant:ident($setup:ty),)*) => {
        /// A setup of any game. The variant's name is the one in files.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[allow(clippy::large_enum_variant)]
        pub enum Game {
            $($variant($setup),)*
        }

        impl Game {
            /// An empty setup of each game, in the order that the window lists them.
            pub fn all() -> Vec<Self> {
                vec![$(Self::$variant(<$setup>::default()),)*]
            }

            /// An empty setup of the same game.
            pub fn emptied(&self) -> Self {
                match *self {
                    $(Self::$variant(_) => Self::$variant(<$setup>::default()),)*
                }
            }

            pub fn setup(&self) -> &dyn AnySetup {
                match *self {
                    $(Self::$variant(ref setup) => setup,)*
                }
            }

            pub fn setup_mut(&mut self) -> &mut dyn AnySetup {
                match *self {
                    $(Self::$variant(ref mut setup) => setup,)*
                }
            }
        }

        $(impl From<$setup> for Game {
            fn from(setup: $setup) -> Self {
                Self::$variant(setup)
            }
        })*
    };
}

games! {
    Ti4(crate::games::ti4::Battle),
    Heroscape(crate::games::heroscape::Duel),
    Heckmeck(crate::games::heckmeck::Position),
    Conquest(crate::games::conquest::Battle),
}

impl Game {
    pub fn is_same_game(&self, other: &Self) -> bool {
        self.setup().title() == other.setup().title()
    }
}
