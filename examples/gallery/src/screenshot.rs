//! Saves the window as a PNG.

use std::path::{Path, PathBuf};

use image::{DynamicImage, RgbaImage};
use macroquad::texture::get_screen_data;
use macroquad::window::next_frame;
use sinew_scenes::spec::DT;

use crate::catalog::Exhibit;
use crate::options::Options;
use crate::render::Renderer;
use crate::show::Show;

/// Saves what has been drawn so far in this frame.
pub fn save(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let path = folder.join(format!("{name}.png"));
    let failure = |cause: &dyn std::fmt::Display| format!("cannot write {}: {cause}", path.display());
    let screen = get_screen_data();
    let image = RgbaImage::from_raw(screen.width.into(), screen.height.into(), screen.bytes)
        .ok_or_else(|| failure(&"the window could not be read"))?;
    std::fs::create_dir_all(folder).map_err(|cause| failure(&cause))?;
    DynamicImage::from(image).flipv().into_rgb8().save(&path).map_err(|cause| failure(&cause))?;
    Ok(path)
}

pub async fn save_each(exhibits: impl Iterator<Item = &Exhibit>, options: &Options) -> Result<(), String> {
    let renderer = Renderer::new();
    for exhibit in exhibits {
        let mut show = Show::new(exhibit, options.workers);
        (0..(options.time / DT).round() as u32).for_each(|_| show.player.step());
        show.draw(&renderer, options.lines.unwrap_or(0));
        println!("{}", save(&options.out, &exhibit.name)?.display());
        next_frame().await;
    }
    Ok(())
}
