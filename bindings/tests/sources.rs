//! What can be checked by reading: the wrappers against the header, and copies against their originals.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// From the repository's root, unless it is absolute.
fn locate(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn read(path: impl AsRef<Path>) -> String {
    let path = locate(path);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn csharp_files(folder: &str) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(locate(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "cs"))
}

/// The identifiers outside comments that start with `prefix`.
fn identifiers(source: &str, prefix: &str) -> BTreeSet<String> {
    let lines = source.lines().filter(|line| !["/*", "*"].iter().any(|mark| line.trim().starts_with(mark)));
    let code = lines.filter_map(|line| line.split("//").next());
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| word.starts_with(prefix)).map(String::from).collect()
}

#[track_caller]
fn assert_uses_every(prefix: &str, wrapper: &str) {
    let (declared, used) = (identifiers(&read("include/sinew.h"), prefix), identifiers(wrapper, prefix));
    let missing: Vec<_> = declared.difference(&used).collect();
    assert!(!declared.is_empty() && missing.is_empty(), "not wrapped: {missing:?}");
}

#[test]
fn cpp_wraps_every_export_and_channel() {
    let wrapper = read("bindings/cpp/sinew.hpp");
    assert_uses_every("sinew_", &wrapper);
    assert_uses_every("SINEW_CHANNEL_", &wrapper);
}

#[test]
fn csharp_wraps_every_export() {
    let files = csharp_files("bindings/csharp").chain(["bindings/csharp/Generated/Structs.g.cs".into()]);
    assert_uses_every("sinew_", &files.map(read).collect::<String>());
}

#[test]
fn the_generated_csharp_is_current() {
    let texts = |folder| csharp_files(folder).map(read).collect::<BTreeSet<_>>();
    assert!(texts(env!("OUT_DIR")) == texts("bindings/csharp/Generated"), "run `make csharp`");
}

#[test]
fn the_manual_shows_the_first_programs_that_are_compiled() {
    let page = read("docs/first-program.md");
    for (language, file) in
        [("c", "first.c"), ("cpp", "first.cpp"), ("cmake", "CMakeLists.txt"), ("csharp", "First.cs")]
    {
        let listing = format!("```{language}\n{}```\n", read(format!("examples/first/{file}")));
        assert!(page.contains(&listing), "docs/first-program.md differs from examples/first/{file}");
    }
}
