//! `cargo bench` runs every area; `cargo bench -- ti4` runs those whose name holds the word. `SEED` picks the
//! generated setups.

#[path = "../../src/bin/allocator/mod.rs"]
mod allocator;
mod conquest;
mod heckmeck;
mod heroscape;
mod measure;
mod ti4;
mod ti4_advice;
#[cfg(feature = "gui")]
mod window;

const AREAS: &[(&str, fn())] = &[
    ("ti4-battles", ti4::battles),
    ("ti4-generated", ti4::generated),
    ("ti4-growth", ti4::growth),
    ("ti4-limits", ti4::limits),
    ("ti4-simulator", ti4::simulator),
    ("advice-battles", ti4_advice::battles),
    ("advice-generated", ti4_advice::generated),
    ("heckmeck", heckmeck::run),
    ("conquest", conquest::run),
    #[cfg(feature = "gui")]
    ("window-start", window::start),
    #[cfg(feature = "gui")]
    ("window-frames", window::frames),
    #[cfg(feature = "gui")]
    ("window-roster", window::whole_roster),
    #[cfg(feature = "gui")]
    ("window-export", window::export),
    ("heroscape-duels", heroscape::duels),
    ("heroscape-matchups", heroscape::matchups),
    ("heroscape-simulator", heroscape::simulator),
    ("heroscape-limits", heroscape::limits),
];

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    for (name, run) in AREAS.iter().filter(|(name, _)| name.contains(&filter)) {
        println!("== {name} (seed {})", measure::seed());
        run();
        measure::print_peak_memory();
    }
}
