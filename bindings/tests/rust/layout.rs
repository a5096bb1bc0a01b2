//! The size and the field offsets of every struct of the ABI, as rustc lays them out.

use sinew::ffi::*;

struct Layout {
    name: &'static str,
    csharp_name: &'static str,
    size: usize,
    offsets: &'static [(&'static str, usize)],
}

macro_rules! layouts {
    ($($name:ident $csharp_name:literal: $($field:ident)+;)+) => {
        const LAYOUTS: &[Layout] = &[$(Layout {
            name: stringify!($name),
            csharp_name: $csharp_name,
            size: size_of::<$name>(),
            offsets: &[$((stringify!($field), std::mem::offset_of!($name, $field))),+],
        }),+];
    };
}
include!(concat!(env!("OUT_DIR"), "/layouts.rs"));

/// Source that compiles, as C and as C++, only if the header agrees.
pub fn assertions() -> String {
    let mut text = String::from("#include <assert.h>\n#include <stddef.h>\n#include <sinew.h>\n");
    for Layout { name, size, offsets, .. } in LAYOUTS {
        text += &format!("static_assert(sizeof({name}) == {size}, \"size\");\n");
        for (field, offset) in *offsets {
            text += &format!("static_assert(offsetof({name}, {field}) == {offset}, \"offset\");\n");
        }
    }
    text
}

/// A line for each struct, such as `Vec3 12 x:0 y:4 z:8`. Field names have no underscores.
pub fn table() -> String {
    let line = |Layout { csharp_name, size, offsets, .. }: &Layout| {
        let fields = offsets.iter().map(|(field, offset)| format!(" {}:{offset}", field.replace('_', "")));
        format!("{csharp_name} {size}{}\n", fields.collect::<String>())
    };
    LAYOUTS.iter().map(line).collect()
}
