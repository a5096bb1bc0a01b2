//! What C# calls each part of the ABI. The tables hold all that the Rust source does not say.

use heck::ToUpperCamelCase;

use crate::abi::{Abi, Type};

pub enum Form {
    Enum,
    Flags,
    /// Members of `Channel`, each of the type that its documentation starts with.
    Channels,
}

/// Constants that share a prefix.
pub struct Family {
    pub prefix: &'static str,
    pub name: &'static str,
    pub form: Form,
    pub doc: &'static str,
}

const fn family(prefix: &'static str, name: &'static str, form: Form, doc: &'static str) -> Family {
    Family { prefix, name, form, doc }
}

/// A constant of no family becomes a member of `Library`.
pub const FAMILIES: &[Family] = &[
    family("SINEW_ACTOR_", "ActorFlags", Form::Flags, "How an actor collides, and whether it reports that."),
    family("SINEW_BACKEND_", "Backend", Form::Enum, "Where a solver steps."),
    family("SINEW_CHANNEL_", "Channel", Form::Channels, "The values that each particle has."),
    family("SINEW_COLLIDER_", "ColliderFlags", Form::Flags, "What a collider does to particles."),
    family("SINEW_COMBINE_", "Combine", Form::Enum, "How a contact makes one value of its two sides'."),
    family("SINEW_CONSTRAINT_", "ConstraintKind", Form::Enum, "What a constraint holds."),
    family("SINEW_DRAW_", "Drawing", Form::Enum, "What is read to draw an actor."),
    family("SINEW_ERROR_", "ResultCode", Form::Enum, "Success, or why a call was refused."),
    family("SINEW_EVALUATION_", "Evaluation", Form::Enum, "How constraints of one kind are combined."),
    family("SINEW_EVENT_", "EventKind", Form::Enum, "What happened to an actor."),
    family("SINEW_GEOMETRY_", "GeometryKind", Form::Enum, "What a geometry is made of."),
    family("SINEW_LINES_", "LineKinds", Form::Flags, "What debug lines show."),
    family("SINEW_MIRROR_", "MirrorAxes", Form::Flags, "The axes along which a blueprint is mirrored."),
    family("SINEW_SHAPE_", "Shape", Form::Enum, "A collider's shape."),
    family("SINEW_SIMD_", "Simd", Form::Enum, "An instruction set."),
];

/// Integer fields that are shown as `bool` properties.
pub const BOOLEANS: &[&str] = &[
    "asleep",
    "enabled",
    "faulted",
    "gravity_in_world",
    "hold_orientation",
    "mirrored",
    "profile",
    "tethers",
];

pub fn of_type(rust: &str) -> &str {
    match rust {
        // Counts and indices are `int` in .NET and Unity. The library refuses a negative one as too large.
        "u32" | "i32" | "uint32_t" => "int",
        "u64" => "ulong",
        "f32" => "float",
        "f64" => "double",
        "u8" | "uint8_t" | "c_char" => "byte",
        "c_void" => "void",
        "SinewResult" => "ResultCode",
        // UnityEngine has these short names, and System.Drawing has Region.
        "SinewCollider" => "ParticleCollider",
        "SinewEvent" => "ActorEvent",
        "SinewLine" => "DebugLine",
        "SinewMaterial" => "ContactMaterial",
        "SinewMesh" => "RawMesh",
        "SinewPose" => "RigidPose",
        "SinewRay" => "RayQuery",
        "SinewRegion" => "RegionQuery",
        _ => rust.trim_start_matches("Sinew"),
    }
}

/// An array's is its elements'.
pub fn spell(abi: &Abi, of: &Type) -> String {
    match of {
        Type::Named(name) if abi.callbacks.contains(name) => "IntPtr".into(),
        Type::Named(name) => of_type(name).into(),
        Type::Pointer(target) => spell(abi, target) + "*",
        Type::Array(element, _) => spell(abi, element),
    }
}

/// The C# type that a constant is a member of, and its name there.
pub fn of_constant(rust: &str) -> (&'static str, String) {
    let member = |family: &Family| Some((family.name, rust.strip_prefix(family.prefix)?));
    let alone =
        (if rust == "SINEW_OK" { "ResultCode" } else { "Library" }, rust.trim_start_matches("SINEW_"));
    let (owner, name) = FAMILIES.iter().find_map(member).unwrap_or(alone);
    (owner, name.to_upper_camel_case())
}

/// The pieces of a doc comment that are in backticks.
pub fn quoted(doc: &str) -> impl Iterator<Item = &str> {
    doc.split('`').skip(1).step_by(2)
}

/// An XML doc comment, in which constants, types and the given fields have their C# names.
pub fn summary(doc: &str, fields: &[&str]) -> String {
    let code = |word: &str| match word {
        _ if word.starts_with("SINEW_") => {
            let (owner, name) = of_constant(word);
            format!("{owner}.{name}").trim_end_matches('.').into()
        }
        _ if fields.contains(&word) => word.to_upper_camel_case(),
        _ => of_type(word).into(),
    };
    let escaped = doc.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let piece =
        |(i, text): (usize, &str)| if i % 2 == 0 { text.into() } else { format!("<c>{}</c>", code(text)) };
    let text: String = escaped.split('`').enumerate().map(piece).collect();
    format!("/// <summary>{}</summary>\n", text.replace('\n', "\n/// "))
}
