//! The C ABI, as read from the Rust source.

use std::error::Error;
use std::fs;

use syn::{Attribute, Expr, ExprLit, ExprUnary, FnArg, Item, Lit, Pat, ReturnType, UnOp, Visibility};

/// Declarations in the order of their files' names, and then as written.
#[derive(Default)]
pub struct Abi {
    pub constants: Vec<Constant>,
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
    /// The names of function-pointer types.
    pub callbacks: Vec<String>,
}

pub struct Constant {
    pub name: String,
    pub doc: String,
    pub value: Value,
}

pub enum Value {
    Integer(u32),
    Float(f32),
}

pub struct Struct {
    pub name: String,
    pub doc: String,
    pub fields: Vec<Variable>,
}

pub struct Function {
    pub name: String,
    pub doc: String,
    pub parameters: Vec<Variable>,
    pub result: Type,
}

pub struct Variable {
    pub name: String,
    pub doc: String,
    pub of: Type,
}

#[derive(PartialEq)]
pub enum Type {
    Named(String),
    Pointer(Box<Type>),
    Array(Box<Type>, u32),
}

impl Abi {
    pub fn read(folder: &str) -> Result<Self, Box<dyn Error>> {
        let mut paths = fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<Result<Vec<_>, std::io::Error>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
        paths.sort();
        let mut abi = Self::default();
        for path in paths {
            for item in syn::parse_file(&fs::read_to_string(&path)?)?.items {
                abi.add(item).ok_or_else(|| format!("{}: a declaration has no C# form", path.display()))?;
            }
        }
        Ok(abi)
    }

    fn add(&mut self, item: Item) -> Option<()> {
        match item {
            Item::Const(item) if exported(&item.vis, &item.ident) => {
                let (name, doc) = (item.ident.to_string(), doc(&item.attrs));
                self.constants.push(Constant { name, doc, value: value(&item.expr)? });
            }
            Item::Struct(item) if exported(&item.vis, &item.ident) => {
                let fields =
                    item.fields.iter().map(|field| variable(field.ident.as_ref()?, &field.attrs, &field.ty));
                let (name, doc) = (item.ident.to_string(), doc(&item.attrs));
                self.structs.push(Struct { name, doc, fields: fields.collect::<Option<_>>()? });
            }
            Item::Fn(item) if exported(&item.vis, &item.sig.ident) => {
                let parameters = item.sig.inputs.iter().map(parameter).collect::<Option<_>>()?;
                let ReturnType::Type(_, result) = &item.sig.output else { return None };
                let (name, doc) = (item.sig.ident.to_string(), doc(&item.attrs));
                self.functions.push(Function { name, doc, parameters, result: type_of(result)? });
            }
            Item::Type(item) if type_of(&item.ty) == Some(Type::Named("Option".into())) => {
                self.callbacks.push(item.ident.to_string());
            }
            _ => {}
        }
        Some(())
    }

    /// The function whose name ends with `suffix` and whose first parameter is of type `first`.
    pub fn function_on(&self, first: &Type, suffix: &str) -> Option<&Function> {
        self.functions.iter().find(|function| {
            function.name.ends_with(suffix) && function.parameters.first().is_some_and(|it| it.of == *first)
        })
    }
}

fn exported(visibility: &Visibility, name: &syn::Ident) -> bool {
    matches!(visibility, Visibility::Public(_)) && name.to_string().to_lowercase().starts_with("sinew")
}

fn doc(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if attribute.path().is_ident("doc") => {
            Some(text.value().trim().to_owned())
        }
        _ => None,
    };
    attributes.iter().filter_map(line).collect::<Vec<_>>().join("\n")
}

fn integer(expression: &Expr) -> Option<u32> {
    let Expr::Lit(ExprLit { lit: Lit::Int(digits), .. }) = expression else { return None };
    digits.base10_parse().ok()
}

fn float(expression: &Expr) -> Option<f32> {
    match expression {
        Expr::Lit(ExprLit { lit: Lit::Float(digits), .. }) => digits.base10_parse().ok(),
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => Some(-float(expr)?),
        _ => None,
    }
}

fn value(expression: &Expr) -> Option<Value> {
    integer(expression).map(Value::Integer).or_else(|| float(expression).map(Value::Float))
}

fn parameter(argument: &FnArg) -> Option<Variable> {
    let FnArg::Typed(argument) = argument else { return None };
    let Pat::Ident(name) = &*argument.pat else { return None };
    variable(&name.ident, &[], &argument.ty)
}

fn variable(name: &syn::Ident, attributes: &[Attribute], of: &syn::Type) -> Option<Variable> {
    Some(Variable { name: name.to_string(), doc: doc(attributes), of: type_of(of)? })
}

fn type_of(written: &syn::Type) -> Option<Type> {
    Some(match written {
        syn::Type::Path(named) => Type::Named(named.path.segments.last()?.ident.to_string()),
        syn::Type::Ptr(pointer) => Type::Pointer(type_of(&pointer.elem)?.into()),
        syn::Type::Array(array) => Type::Array(type_of(&array.elem)?.into(), integer(&array.len)?),
        _ => return None,
    })
}
