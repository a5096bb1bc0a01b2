//! The committed header is the one that `build.rs` generates from `src/ffi`.

#[test]
fn the_committed_header_is_current() {
    let committed: Vec<_> = include_str!("../include/sinew.h").lines().collect();
    let generated: Vec<_> = include_str!(concat!(env!("OUT_DIR"), "/sinew.h")).lines().collect();
    let alike = committed.iter().zip(&generated).take_while(|(a, b)| a == b).count();
    assert_eq!(
        committed.get(alike),
        generated.get(alike),
        "include/sinew.h differs from src/ffi at line {}: run `make header`",
        alike + 1
    );
}
