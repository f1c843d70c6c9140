mod allocator;

fn main() -> std::process::ExitCode {
    oddsmith::cli::run()
}
