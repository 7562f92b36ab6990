//! The code keeps to the layers in docs/architecture.md, and its modules form no import circle.

use harness::base::rust_syntax::Syntax;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path from the crate's root, such as `["jobs", "check"]`.
type Module = Vec<String>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The number of each top-level module's layer, from the table in the docs. Layer 1 is the top.
fn documented_layers() -> BTreeMap<String, usize> {
    let page = fs::read_to_string(Path::new(ROOT).join("../docs/architecture.md")).unwrap();
    let mut layers = BTreeMap::new();
    for row in page.lines() {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        if let ["", layer, module, ..] = cells[..]
            && let Ok(layer) = layer.parse()
        {
            layers.insert(module.trim_matches(['`', '/']).to_string(), layer);
        }
    }
    layers
}

/// The paths that start at this token. `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths_at(syntax: &Syntax, token: usize) -> Vec<Module> {
    if syntax.at(token) == "{" {
        let parts = syntax.separated(syntax.inside(token));
        return parts.into_iter().flat_map(|part| paths_at(syntax, part.start)).collect();
    }
    let name = vec![syntax.at(token).to_string()];
    if !syntax.is_path_separator(token + 1) {
        return vec![name];
    }
    paths_at(syntax, token + 3).into_iter().map(|rest| [name.clone(), rest].concat()).collect()
}

/// The paths that a module's source names through `crate` or `super`, from the crate's root.
fn imports(module: &Module, source: &str) -> Vec<Module> {
    let without_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let syntax = Syntax::new(without_tests.to_string());
    let starts = syntax.all().filter(|&token| {
        matches!(syntax.at(token), "crate" | "super")
            && syntax.is_path_separator(token + 1)
            && !syntax.is_path_separator(token.wrapping_sub(2))
    });
    let from_root = |path: Module| match path.iter().take_while(|name| *name == "super").count() {
        0 => path[1..].to_vec(),
        steps_up => [&module[..module.len() - steps_up], &path[steps_up..]].concat(),
    };
    starts.flat_map(|token| paths_at(&syntax, token)).map(from_root).collect()
}

/// For each module, the other modules of the same folder that it or its submodules import.
fn imports_between_siblings() -> BTreeMap<Module, BTreeSet<Module>> {
    let src = Path::new(ROOT).join("src");
    let mut graph = BTreeMap::<Module, BTreeSet<Module>>::new();
    for file in walkdir::WalkDir::new(&src).into_iter().flatten() {
        let path = file.path().strip_prefix(&src).unwrap().with_extension("");
        let mut module: Module = path.iter().map(|name| name.to_str().unwrap().into()).collect();
        module.retain(|name| !["mod", "lib", "main"].contains(&name.as_str()));
        if module.is_empty() || file.path().extension().is_none_or(|ending| ending != "rs") {
            continue;
        }
        graph.entry(module.clone()).or_default();
        for import in imports(&module, &fs::read_to_string(file.path()).unwrap()) {
            if let Some(fork) = module.iter().zip(&import).position(|(a, b)| a != b) {
                graph.entry(module[..=fork].to_vec()).or_default().insert(import[..=fork].to_vec());
            }
        }
    }
    graph
}

#[test]
fn no_module_imports_one_of_a_higher_layer() {
    let layers = documented_layers();
    let mut graph = imports_between_siblings();
    graph.retain(|module, _| module.len() == 1);
    assert!(graph.keys().flatten().eq(layers.keys()), "{layers:?} {:?}", graph.keys());
    assert!(graph[&vec!["cli".to_string()]].contains(&vec!["jobs".to_string()]));
    for (module, imported) in &graph {
        for other in imported {
            assert!(layers[&module[0]] <= layers[&other[0]], "{module:?} imports {other:?}");
        }
    }
}

#[test]
fn the_modules_of_a_folder_form_no_import_circle() {
    let mut graph = imports_between_siblings();
    // A module that imports none of the others, or that none of them imports, is in no circle.
    loop {
        let before = graph.clone();
        graph.retain(|module, imported| {
            imported.iter().any(|other| before.contains_key(other))
                && before.values().any(|others| others.contains(module))
        });
        if graph.len() == before.len() {
            break;
        }
    }
    assert!(graph.is_empty(), "these modules are in a circle: {:?}", graph.keys());
}
