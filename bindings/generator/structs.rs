//! Structs: handles with their `Dispose`, defs with their `Default`, and plain data.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use crate::abi::{Abi, Function, Struct, Type, Variable};
use crate::block;
use crate::names::{self, BOOLEANS, spell, summary};

const LAYOUT: &str = "[StructLayout(LayoutKind.Sequential)]";

pub fn declare(abi: &Abi) -> String {
    let declare = |item: &Struct| match abi.function_on(&Type::Named(item.name.clone()), "_destroy") {
        Some(destroy) => summary(&item.doc, &[]) + &handle(names::of_type(&item.name), destroy),
        None => summary(&item.doc, &[]) + &data(abi, item),
    };
    abi.structs.iter().map(declare).collect::<Vec<_>>().join("\n")
}

fn handle(name: &str, destroy: &Function) -> String {
    let dispose =
        summary(&format!("{}\nIt never throws, and does nothing to what is already gone.", destroy.doc), &[]);
    let destroy = &destroy.name;
    let members = format!(
        "private readonly ulong bits;

/// <summary>Whether this is the default value, which names nothing.</summary>
public bool IsNone => bits == 0;

{dispose}public void Dispose() {{ if (!IsNone) Native.{destroy}(this); }}

/// <inheritdoc/>
public bool Equals({name} other) => bits == other.bits;
/// <inheritdoc/>
public override bool Equals(object other) => other is {name} handle && Equals(handle);
/// <inheritdoc/>
public override int GetHashCode() => bits.GetHashCode();
/// <inheritdoc/>
public override string ToString() => $\"{name} 0x{{bits:x}}\";
/// <summary>Whether both name the same object.</summary>
public static bool operator ==({name} a, {name} b) => a.Equals(b);
/// <summary>Whether they name different objects.</summary>
public static bool operator !=({name} a, {name} b) => !a.Equals(b);"
    );
    block(
        &format!("{LAYOUT}\npublic readonly partial struct {name} : IDisposable, IEquatable<{name}>"),
        &members,
    )
}

fn data(abi: &Abi, item: &Struct) -> String {
    let name = names::of_type(&item.name);
    let mut members: String = item.fields.iter().map(|variable| field(abi, item, variable)).collect();
    members += &material(abi, item).unwrap_or_default();
    if let Some(init) = abi.function_on(&Type::Pointer(Type::Named(item.name.clone()).into()), "_init") {
        let call = format!("Native.{}(&value, sizeof({name})).Check();", init.name);
        members += &format!(
            "\n{}",
            summary("The library's defaults. Start from these: it refuses a zeroed struct.", &[])
        );
        members += &block(
            &format!("public static {name} Default"),
            &format!("get {{ Library.CheckAbi(); {name} value; {call} return value; }}"),
        );
    }
    block(&format!("{LAYOUT}\npublic unsafe partial struct {name}"), &members)
}

/// A `Material` property, for a def that has the fields of a material as its own.
fn material(abi: &Abi, def: &Struct) -> Option<String> {
    let material = abi.structs.iter().find(|item| item.name == "SinewMaterial" && item.name != def.name)?;
    let own = |field: &Variable| {
        def.fields.iter().find(|own| own.name == field.name).map(|own| own.name.to_upper_camel_case())
    };
    let fields: Vec<_> = material.fields.iter().map(own).collect::<Option<_>>()?;
    let each = |line: fn(&String) -> String| fields.iter().map(line).collect::<String>();
    let name = names::of_type(&material.name);
    let get = block(&format!("readonly get => new {name}"), &each(|it| format!("{it} = {it},\n")));
    let set = block("set", &each(|it| format!("{it} = value.{it};\n")));
    let property = block(&format!("public {name} Material"), &format!("{};\n{set}", get.trim_end()));
    Some(format!("\n{}{property}", summary("The fields of its material, together.", &[])))
}

fn field(abi: &Abi, owner: &Struct, Variable { name, doc, of }: &Variable) -> String {
    let (public, private) = (name.to_upper_camel_case(), name.to_lower_camel_case());
    let (spelled, siblings): (_, Vec<_>) =
        (spell(abi, of), owner.fields.iter().map(|it| it.name.as_str()).collect());
    if name == "struct_size" || name.starts_with("reserved") {
        return format!("private {spelled} {private};\n");
    }
    let stand_in = format!("The {}.", name.replace('_', " "));
    let summary = summary(if doc.is_empty() { &stand_in } else { doc }, &siblings);
    // An integer whose documentation names an enum's constants is of that enum.
    let family =
        names::quoted(doc).find(|word| word.starts_with("SINEW_")).map(|word| names::of_constant(word).0);
    let family = family.filter(|family| spelled == "int" && !["Library", "Channel"].contains(family));
    match of {
        Type::Array(_, length) => format!("{summary}public fixed {spelled} {public}[{length}];\n"),
        _ if BOOLEANS.contains(&name.as_str()) => format!(
            "private {spelled} {private};\n\
             {summary}public bool {public} {{ readonly get => {private} != 0; set => {private} = value ? 1 : 0; }}\n"
        ),
        _ => format!("{summary}public {} {public};\n", family.unwrap_or(&spelled)),
    }
}
