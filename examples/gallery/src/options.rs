//! The command line.

use std::path::PathBuf;

use clap::{Parser, value_parser};
use sinew::ffi::SINEW_LINES_ALL;

use crate::lines::KINDS;

/// Shows Sinew's scenes, or your own mesh as cloth.
#[derive(Parser)]
pub struct Options {
    /// Scene names, or .obj, .gltf and .glb files. The viewer starts on the first
    #[arg(value_name = "SCENE_OR_FILE")]
    pub scenes: Vec<String>,
    /// Print the scenes and exit
    #[arg(long)]
    pub list: bool,
    /// Hang each file's mesh by its top, instead of dropping it on a sphere
    #[arg(long)]
    pub hang: bool,
    /// Threads that step; 0 takes one for each core, up to 8
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u32).range(..=64))]
    pub workers: u32,
    /// Draw debug lines: all, or some of colliders,distances,tethers,attachments,bodies,contacts
    #[arg(long, value_name = "KINDS", value_parser = line_kinds)]
    pub lines: Option<u32>,
    /// Save NAME.png for each scene given, or for all, and exit
    #[arg(long)]
    pub screenshot: bool,
    /// Seconds to simulate before each screenshot
    #[arg(long, default_value_t = 3.0, value_parser = seconds, requires = "screenshot")]
    pub time: f32,
    /// The folder for screenshots
    #[arg(long, default_value = "target/screenshots")]
    pub out: PathBuf,
    /// The window's width
    #[arg(long, default_value_t = 1280, value_parser = value_parser!(u16).range(64..=8192))]
    pub width: u16,
    /// The window's height
    #[arg(long, default_value_t = 720, value_parser = value_parser!(u16).range(64..=8192))]
    pub height: u16,
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|time| (0.0..=3600.0).contains(time)).ok_or("expected a number from 0 to 3600")
}

/// `SINEW_LINES_*` bits, from names with commas between them.
fn line_kinds(text: &str) -> Result<u32, String> {
    text.split(',').try_fold(0, |bits, word| {
        let kind = KINDS.into_iter().chain([("all", SINEW_LINES_ALL)]).find(|&(name, _)| name == word);
        kind.map(|(_, bit)| bits | bit).ok_or_else(|| format!("`{word}` is not a kind of line; see --help"))
    })
}
