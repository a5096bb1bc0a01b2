//! An interactive viewer of Sinew's scenes. See `docs/gallery.md`.

mod app;
mod camera;
mod catalog;
mod geometry;
mod grab;
mod lines;
mod options;
mod panel;
mod player;
mod render;
mod screenshot;
mod shapes;
mod show;

use std::process::exit;

use clap::Parser;
use macroquad::Window;
use macroquad::window::Conf;

use crate::options::Options;

fn main() {
    or_exit(run(Options::parse()));
}

fn or_exit(result: Result<(), String>) {
    if let Err(message) = result {
        eprintln!("error: {message}");
        exit(1);
    }
}

fn run(options: Options) -> Result<(), String> {
    if options.list {
        catalog::print();
        return Ok(());
    }
    let (exhibits, chosen) = catalog::gather(&options.scenes, options.hang)?;
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err("there is no X display; for screenshots, run the same command under `xvfb-run -a`".into());
    }
    let window = Conf {
        window_title: "Sinew gallery".into(),
        window_width: options.width.into(),
        window_height: options.height.into(),
        high_dpi: !options.screenshot,
        sample_count: 4,
        ..Conf::default()
    };
    Window::from_config(window, async move {
        if options.screenshot {
            or_exit(screenshot::save_each(chosen.iter().map(|&i| &exhibits[i]), &options).await);
        } else {
            app::run(&exhibits, chosen[0], &options).await;
        }
    });
    Ok(())
}
