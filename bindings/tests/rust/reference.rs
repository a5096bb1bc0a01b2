//! Writes into a folder what the C, C++ and C# tests read: the scenes, what Rust gets from them, and
//! the layout of every struct.

mod layout;
mod props;
mod scene;

use std::path::PathBuf;
use std::{env, fs, io};

use scene::Script;

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).expect("usage: reference FOLDER"));
    fs::write(folder.join("layout.h"), layout::assertions())?;
    fs::write(folder.join("layout.txt"), layout::table())?;
    for (name, script) in [
        ("flag", Script::crowd(1)),
        ("troupe", Script::crowd(16)),
        ("crowd", Script::crowd(256)),
        ("yard", Script::yard(2)),
    ] {
        fs::write(folder.join(name).with_extension("scene"), script.to_bytes())?;
        fs::write(folder.join(name).with_extension("txt"), script.outcome())?;
    }
    Ok(())
}
