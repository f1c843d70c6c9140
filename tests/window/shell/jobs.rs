use std::sync::mpsc;
use std::time::Duration;

use egui::Context;
use oddsmith::app::job::{self, Job};

fn wait(ctx: &Context) {
    while job::is_busy(ctx) {
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_panic_in_a_solver_becomes_a_message_and_the_next_setup_is_solved() {
    let (ctx, mut job) = (Context::default(), Job::<usize, u8>::default());
    let mut finish = |key| {
        for _ in 0..2 {
            job.run(&ctx, &key, |&key, _| Ok([7][key]));
            wait(&ctx);
        }
        (job.current().copied(), job.error().map(str::to_owned))
    };
    let (value, error) = finish(1);
    assert!(value.is_none() && error.unwrap().contains("a fault in the program: index out of bounds"));
    assert_eq!(finish(0), (Some(7), None));
}

#[test]
fn a_newer_request_cancels_the_older_whose_result_is_never_current() {
    let (ctx, mut job) = (Context::default(), Job::<&str, &str>::default());
    let (published, seen) = mpsc::channel();
    job.run(&ctx, &"old", move |_, task| {
        task.publish("partly old");
        published.send(()).unwrap();
        while task.watch.check().is_ok() {
            std::thread::yield_now();
        }
        Ok("old")
    });
    seen.recv().unwrap();
    job.run(&ctx, &"old", |_, _| unreachable!());
    assert_eq!(job.current(), Some(&"partly old"));

    let (release, released) = mpsc::channel();
    job.run(&ctx, &"new", move |_, _| Ok(released.recv().unwrap()));
    assert_eq!((job.current(), job.last()), (None, Some((&"old", &"partly old"))));
    release.send("new").unwrap();
    wait(&ctx);
    job.run(&ctx, &"new", |_, _| unreachable!());
    assert_eq!(job.current(), Some(&"new"));
}
