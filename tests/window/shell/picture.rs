use std::sync::Arc;

use egui::{Color32, ColorImage, ViewportCommand};
use egui_kittest::kittest::Queryable;
use image::RgbImage;

use super::*;

/// The harness has no renderer. This stands in for it with a band of red `n` where the table shows the total `n`.
fn screenshot(window: &Window) -> ColorImage {
    let size = window.ctx.content_rect().size();
    let mut rows = vec![vec![Color32::BLACK; size.x as usize]; size.y as usize];
    for total in 21..=36 {
        for label in window.query_all_by_label(&total.to_string()) {
            let band = rows.iter_mut().skip(label.rect().top() as usize).take(10);
            band.for_each(|row| row.fill(Color32::from_rgb(total, 0, 0)));
        }
    }
    ColorImage::new([size.x as usize, size.y as usize], rows.concat())
}

/// Answers the window's requests for screenshots, and then its question for a path.
fn exported(window: &mut Window, item: &str) -> RgbImage {
    window.get_by_label(item).click();
    for _ in 0..200 {
        window.step();
        for command in window.output().viewport_output.values().flat_map(|viewport| &viewport.commands) {
            if let ViewportCommand::Screenshot(callback) = command {
                callback.clone().complete(Arc::new(screenshot(window)));
            }
        }
    }
    window.settle();
    let path = window.folder.path().join("out.png");
    window.fill("Path", path.to_str().unwrap());
    image::open(path).unwrap().into_rgb8()
}

#[test]
fn the_picture_of_the_results_holds_what_is_scrolled_out_of_view() {
    for size in [[1024.0, 400.0], [512.0, 320.0]] {
        let mut window = Window::with("Scenario(game: Heckmeck())");
        window.set_size(size.into());
        window.settle();
        window.click("Share");
        let picture = exported(&mut window, "Export plots as PNG…");
        let reds: Vec<u8> = (0..picture.height()).map(|y| picture[(0, y)][0]).filter(|&red| red > 0).collect();
        assert_eq!(reds, (21..=36).flat_map(|total| [total; 10]).collect::<Vec<_>>(), "{size:?}");
    }
}

#[test]
fn one_plot_is_saved_whole_though_the_window_cuts_it_off() {
    let mut window = Window::with("Scenario(game: Heckmeck())");
    window.set_size([1024.0, 440.0].into());
    window.settle();
    let plot = window.get_by_label("Value of each total");
    let before = plot.rect();
    assert!(before.center().y < 440.0 && before.bottom() > 440.0, "{before:?}");
    plot.click_secondary();
    window.settle();
    let picture = exported(&mut window, "Save as PNG…");
    assert!((before.height()..before.height() + 80.0).contains(&(picture.height() as f32)), "{}", picture.height());
    assert_eq!(window.get_by_label("Value of each total").rect(), before);
}

#[test]
fn a_picture_that_never_comes_is_reported() {
    let mut window = Window::with(&fight("Raid", 1));
    window.choose("Share", "Export plots as PNG…");
    window.run_steps(40);
    window.settle();
    assert!(window.shows("Could not export: the system gave no picture"));
}
