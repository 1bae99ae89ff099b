//! The header as TypeScript sees it, for the library built as 32-bit WebAssembly.

use std::{collections::HashMap, fmt::Write};

use super::{
    header::{declarations, header},
    hold,
};

/// The structs that the package reads, each after those that it holds.
const STRUCTS: [&str; 12] = [
    "QuoinRect",
    "QuoinScroll",
    "QuoinSource",
    "QuoinEvent",
    "QuoinRange",
    "QuoinBuffer",
    "QuoinUpload",
    "QuoinBatch",
    "QuoinBlur",
    "QuoinPass",
    "QuoinFrame",
    "QuoinStats",
];

/// Splits `const char *name` into its type, which is `*` for any pointer, and its name.
fn typed_name(declaration: &str) -> (&str, &str) {
    let (kind, name) = declaration.trim().rsplit_once([' ', '*']).unwrap();
    (if declaration.contains('*') { "*" } else { kind.trim_start_matches("struct ") }, name)
}

/// A number's bytes, and what `DataView` calls it.
fn scalar(kind: &str) -> (usize, &'static str) {
    match kind {
        "bool" | "uint8_t" => (1, "Uint8"),
        "int32_t" => (4, "Int32"),
        "*" | "size_t" | "uint32_t" | "QuoinPath" | "QuoinCall" => (4, "Uint32"),
        "float" => (4, "Float32"),
        "double" => (8, "Float64"),
        "int64_t" => (8, "BigInt64"),
        "uint64_t" | "QuoinElement" => (8, "BigUint64"),
        _ => panic!("{kind} has no type in WebAssembly yet"),
    }
}

/// A function that reads a struct, and its size. `layouts` has the size and alignment of each earlier one.
fn reader<'a>(name: &'a str, declaration: &str, layouts: &mut HashMap<&'a str, (usize, usize)>) -> String {
    let fields =
        declaration.split(['{', '}']).nth(1).unwrap().split(';').filter(|field| !field.trim().is_empty());
    let (mut lines, mut offset, mut alignment) = (String::new(), 0_usize, 1);
    for (kind, field) in fields.map(typed_name) {
        let (size, own_alignment) =
            layouts.get(kind).copied().unwrap_or_else(|| (scalar(kind).0, scalar(kind).0));
        offset = offset.next_multiple_of(own_alignment);
        let value = match kind {
            _ if layouts.contains_key(kind) => format!("{kind}.read(view, at + {offset})"),
            "bool" => format!("view.getUint8(at + {offset}) !== 0"),
            _ => format!("view.get{}(at + {offset}, true)", scalar(kind).1),
        };
        writeln!(lines, "    {field}: {value},").unwrap();
        offset += size;
        alignment = alignment.max(own_alignment);
    }
    let size = offset.next_multiple_of(alignment);
    layouts.insert(name, (size, alignment));
    format!(
        "export const {name} = {{\n  size: {size},\n  read: (view: DataView, at: number) => ({{\n{lines}  }}),\n}};\n\
         export type {name} = ReturnType<typeof {name}.read>;\n"
    )
}

/// A `bool` goes in as a boolean, and comes out as 0 or 1.
fn signature(declaration: &str) -> Option<String> {
    let (head, parameters) =
        declaration.strip_suffix(')').filter(|_| !declaration.starts_with("typedef"))?.split_once('(')?;
    let number = |kind: &str| match kind {
        "void" => "void",
        _ if scalar(kind).1.starts_with("Big") => "bigint",
        _ => "number",
    };
    let parameter =
        |(kind, name)| format!("{name}: {}", if kind == "bool" { "boolean" } else { number(kind) });
    let parameters: Vec<_> = parameters
        .split(',')
        .filter(|parameter| *parameter != "void")
        .map(typed_name)
        .map(parameter)
        .collect();
    let (kind, name) = typed_name(head);
    Some(format!("  {name}: ({}) => {};\n", parameters.join(", "), number(kind)))
}

#[test]
fn typescripts_declarations_are_those_of_the_header() {
    let (constants, declarations) = declarations(&header());
    let mut code = "// Generated from engine/capi/include/quoin.h, which has the comments.\n\n".to_owned();
    for (name, value) in constants {
        writeln!(code, "export const {} = {value};", name.trim_start_matches("QUOIN_")).unwrap();
    }
    let mut layouts = HashMap::new();
    for name in STRUCTS {
        let declaration = declarations.iter().find(|own| own.ends_with(&format!("}} {name}"))).unwrap();
        write!(code, "\n{}", reader(name, declaration, &mut layouts)).unwrap();
    }
    let functions: String = declarations.iter().filter_map(|declaration| signature(declaration)).collect();
    hold("../hosts/web/src/header.ts", &format!("{code}\nexport interface Functions {{\n{functions}}}\n"));
}
