//! Exports, as the `DllImport`s of `Native`.

use crate::abi::{Abi, Function, Variable};
use crate::block;
use crate::names::{spell, summary};

const LIBRARY_NAME: &str = r#"#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
private const string LibraryName = "__Internal";
#else
private const string LibraryName = "sinew";
#endif
"#;
const IMPORT: &str =
    "[DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]";

pub fn declare(abi: &Abi) -> String {
    let imports: String = abi.functions.iter().map(|function| import(abi, function)).collect();
    summary("The functions of sinew.h as they are, for code that cannot throw.", &[])
        + &block("public static unsafe class Native", &(LIBRARY_NAME.to_owned() + &imports))
}

fn import(abi: &Abi, Function { name, doc, parameters, result }: &Function) -> String {
    // With an @, a parameter may be named like a keyword.
    let parameter = |Variable { name, of, .. }: &Variable| format!("{} @{name}", spell(abi, of));
    let parameters = parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
    format!(
        "\n{}{IMPORT}\npublic static extern {} {name}({parameters});\n",
        summary(doc, &[]),
        spell(abi, result)
    )
}
