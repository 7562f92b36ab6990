//! A recipe gives the same bytes in every release, for every form of the input description.

use crate::support::{Place, fixture};
use toml_edit::DocumentMut;
use xxhash_rust::xxh3::xxh3_64;

/// The seed and the size of each recipe that has a digest. `None` is the largest size.
const RECIPES: [(u64, Option<u64>); 5] =
    [(1, Some(1)), (2, Some(4)), (3, Some(17)), (4, Some(300)), (5, None)];

/// What `gen` prints for a recipe's seed and size. Unlike a recipe, it needs no solution to be built.
fn generate(place: &Place, seed: u64, size: Option<u64>) -> String {
    let size = size.map_or("--max".to_string(), |size| format!("--size {size}"));
    place.run(&format!("gen p --seed {seed} {size}")).exits(0).stdout
}

#[test]
fn every_form_of_the_description_keeps_its_bytes() {
    let pinned: DocumentMut = fixture("released/recipes.toml").parse().unwrap();
    let place = Place::new();
    let mut compared = 0;
    for form in pinned["form"].as_array_of_tables().unwrap() {
        let editor = form.get("editor").and_then(|editor| editor.as_str());
        place.write("problems/p/main.rs", editor.unwrap_or("fn main() {}"));
        place.settings(&format!("input = {}", form["input"]));
        let digests =
            form["digests"].as_array().unwrap().iter().map(|digest| digest.as_str().unwrap());
        for ((seed, size), pinned) in RECIPES.into_iter().zip(digests) {
            if !pinned.is_empty() {
                let digest = xxh3_64(generate(&place, seed, size).as_bytes()) as u32;
                assert_eq!(format!("{digest:08x}"), pinned, "seed {seed} of {}", form["input"]);
                compared += 1;
            }
        }
    }
    assert!(compared >= 300, "only {compared} inputs were compared");
}

#[test]
fn a_recipe_is_what_gen_prints_for_its_seed_and_size() {
    let place = Place::with("solutions/echo.rs");
    place.settings("input = 'n: 1..=500; a: [0..=n; n]; require sum(a) % 2 == 0'");
    for (seed, size) in RECIPES {
        let size_line = size.map(|size| format!("size = {size}")).unwrap_or_default();
        let recipe = format!("seed = {seed}\n{size_line}");
        place.write(&format!("problems/p/tests/{seed}.recipe"), recipe);
        place.write(&format!("problems/p/tests/{seed}.out"), generate(&place, seed, size));
    }
    assert_eq!(place.check().exits(0).cases().len(), RECIPES.len());
}
