//! Gives the Windows programs their icon and version.

fn main() {
    println!("cargo::rerun-if-changed=assets/icon/icon.ico");
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("windows") {
        return;
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("assets/icon/icon.ico").set("ProductName", "Oddsmith").set("FileDescription", "Oddsmith");
    // The resource compiler is not part of Rust, and the programs work without an icon.
    if let Err(error) = resource.compile() {
        println!("cargo::warning=building without an icon, which needs rc.exe or windres: {error}");
    }
}
