//! Constants, as enums, typed channels and members of `Library`.

use crate::abi::{Abi, Constant, Value};
use crate::block;
use crate::names::{self, FAMILIES, Family, Form, summary};

pub fn declare(abi: &Abi) -> String {
    let others = members(abi, "Library", |name, value, constant| {
        let of = if matches!(constant.value, Value::Float(_)) { "float" } else { "int" };
        format!("public const {of} {name} = {value};")
    });
    let families = FAMILIES.iter().map(|family| summary(family.doc, &[]) + &declare_family(abi, family));
    families.chain([block("public static partial class Library", &others)]).collect::<Vec<_>>().join("\n")
}

fn declare_family(abi: &Abi, &Family { name, ref form, .. }: &Family) -> String {
    let enumerators = || members(abi, name, |name, value, _| format!("{name} = {value},"));
    match form {
        Form::Enum => block(&format!("public enum {name}"), &enumerators()),
        Form::Flags => {
            let none = summary("No bit.", &[]) + "None = 0,\n";
            block(&format!("[Flags]\npublic enum {name}"), &(none + &enumerators()))
        }
        Form::Channels => block(&format!("public static class {name}"), &members(abi, name, channel)),
    }
}

fn channel(name: &str, value: &str, constant: &Constant) -> String {
    let of = names::quoted(&constant.doc).next().expect("a channel's documentation starts with its type");
    let of = names::of_type(of);
    format!("public static Channel<{of}> {name} => new Channel<{of}>({value});")
}

fn members(abi: &Abi, owner: &str, line: impl Fn(&str, &str, &Constant) -> String) -> String {
    let member = |constant: &Constant| {
        let (its_owner, name) = names::of_constant(&constant.name);
        let value = match constant.value {
            Value::Integer(value) => (value as i32).to_string(),
            Value::Float(value) => format!("{:?}f", f64::from(value)),
        };
        let declare = || summary(&constant.doc, &[]) + &line(&name, &value, constant) + "\n";
        (its_owner == owner).then(declare)
    };
    abi.constants.iter().filter_map(member).collect()
}
