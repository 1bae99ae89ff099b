//! Which module may import which.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use crate::support::repository;

/// The Rust files in a folder, at any depth, or the one file of a module that has no folder.
fn files_of(module: &Path) -> Vec<PathBuf> {
    if !module.is_dir() {
        return vec![module.with_extension("rs")];
    }
    let entries = fs::read_dir(module).unwrap().map(|entry| entry.unwrap().path());
    entries
        .filter(|path| path.is_dir() || path.extension() == Some("rs".as_ref()))
        .flat_map(|path| files_of(&path))
        .collect()
}

/// A module's source without its comments, whose links may point anywhere.
fn code_of(module: &Path) -> String {
    let sources: Vec<_> = files_of(module).iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let lines = sources.iter().flat_map(|source| source.lines());
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first name of each path that starts at the crate's root, as in `crate::a::b` and `crate::{a::b, c}`.
fn imported_names(code: &str) -> BTreeSet<String> {
    let first_name = |path: &str| {
        path.trim_start().chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect()
    };
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        names.insert(first_name(path));
        let mut depth = 0;
        for (index, letter) in path.char_indices() {
            match letter {
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
            if depth == 1 && matches!(letter, '{' | ',') {
                names.insert(first_name(&path[index + 1..]));
            }
        }
    }
    names.remove("");
    names
}

#[test]
fn the_names_of_nested_imports_are_found() {
    let names = imported_names("use crate::{\n a::{b, c},\n d,\n};\nfn f() { crate::e::g(h, i); }");
    assert_eq!(Vec::from_iter(names), ["a", "d", "e"]);
}

#[test]
fn each_module_of_the_runtime_imports_only_those_before_it() {
    let manual = fs::read_to_string(repository().join("docs/contributing/architecture.md")).unwrap();
    let line = manual.lines().find(|line| line.starts_with("handle <- ")).unwrap();
    let order: Vec<_> = line.split(" <- ").collect();
    let source = repository().join("engine/ui/src");
    for entry in fs::read_dir(&source).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        assert!(module == "lib" || order.contains(&module), "the manual does not list {module}");
    }

    for (place, module) in order.iter().enumerate() {
        let mut names = imported_names(&code_of(&source.join(module)));
        names.retain(|name| !order[..=place].contains(&name.as_str()));
        match *module {
            // They use the names that the crate exports, as a game does.
            "widgets" => names.retain(|name| order.contains(&name.as_str())),
            // `Painter::handle` takes the whole `Ui`.
            "painter" => _ = names.remove("ui"),
            _ => {}
        }
        assert!(names.is_empty(), "{module} imports {names:?}");
    }
}

#[test]
fn the_built_in_widgets_use_nothing_hidden() {
    assert!(!code_of(&repository().join("engine/ui/src/widgets")).contains("internal"));
}

#[test]
fn the_editors_actions_import_no_panel() {
    let names = imported_names(&code_of(&repository().join("app/editor/src/action")));
    assert_eq!(Vec::from_iter(names), ["command", "notice", "recovery"]);
}

#[test]
fn a_crate_hides_nothing_but_its_internal_module() {
    let engine = fs::read_dir(repository().join("engine")).unwrap().map(|entry| entry.unwrap().path());
    let crates = engine.filter(|folder| !folder.ends_with("hosts"));
    for folder in crates.chain([repository().join("formats")]) {
        for hidden in code_of(&folder.join("src")).split("#[doc(hidden)]").skip(1) {
            assert!(hidden.starts_with("\npub mod internal"), "{}: {:.80}", folder.display(), hidden);
        }
    }
}
