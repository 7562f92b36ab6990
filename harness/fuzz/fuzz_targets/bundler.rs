//! The bundler must not panic on any source.

#![no_main]

use harness::base::language::Languages;
use harness::bundle::{SearchPaths, Source};

// A solution, its module `a` and the library, with `@` between them.
libfuzzer_sys::fuzz_target!(|texts: &str| {
    let folder = std::env::temp_dir().join(format!("harness-fuzz-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let mut texts = texts.split('@');
    let [main, _, library] = ["main.rs", "a.rs", "lib.rs"].map(|name| {
        std::fs::write(folder.join(name), texts.next().unwrap_or_default()).unwrap();
        folder.join(name)
    });
    if let Ok(source) = Source::load(
        &main,
        &SearchPaths { languages: &Languages::default(), library: &library, headers: &[] },
    ) {
        source.map.translate_diagnostics(&source.name, &source.text);
        source.leetcode.map(|editor| editor.blank(&source.language));
    }
});
