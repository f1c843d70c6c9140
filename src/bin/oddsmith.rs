// Without this, Windows opens a console behind the window.
#![windows_subsystem = "windows"]

mod allocator;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Exact odds, and the best move, for board-game fights.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Scenario files to open; several are compared
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

fn main() -> ExitCode {
    match oddsmith::app::run(Arguments::parse().files) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Oddsmith could not open its window: {error}");
            if cfg!(target_os = "linux") {
                eprintln!(
                    "It needs a desktop with OpenGL. On Debian or Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri \
                     libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0"
                );
            }
            ExitCode::FAILURE
        }
    }
}
