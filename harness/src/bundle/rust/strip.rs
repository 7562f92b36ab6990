//! Strips Rust code of comments and needless spaces. The licence notices of libraries stay.

use super::library::HEADING;
use crate::base::rust_syntax::Syntax;
use crate::bundle::squeeze::{Squeezed, quoting_macros};

pub fn stripped(text: &str) -> String {
    let syntax = Syntax::new(text.to_string());
    let definition = |index: usize| {
        (syntax.at(index + 2), syntax.inside(index + 3).map(|word| syntax.at(word)).collect())
    };
    let definitions: Vec<_> =
        syntax.all().filter(|&index| syntax.at(index) == "macro_rules").map(definition).collect();
    let quoting = quoting_macros(["stringify"].into(), &definitions);
    let mut out = Squeezed::default();
    let mut done = 0;
    let mut quoted_until = 0;
    for index in syntax.all() {
        let bytes = syntax.bytes(index..index + 1);
        let gap = &text[done..bytes.start];
        if text[bytes.start..].starts_with(HEADING) {
            out.push_lines(&text[syntax.with_comments(index..index + 1).start..bytes.start]);
        }
        // Spaces matter inside `stringify!`, which prints them, and in a first line like
        // `#!/bin/sh`.
        if index < quoted_until || (text.starts_with("#!/") && !text[..done].contains('\n')) {
            out.push(gap, false);
            out.push(syntax.at(index), false);
        } else {
            out.push(syntax.at(index), !gap.is_empty());
        }
        if syntax.is_call(index) && quoting.contains(syntax.at(index)) {
            quoted_until = quoted_until.max(syntax.after(index + 2));
        }
        done = bytes.end;
    }
    out.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spaces_that_part_tokens_stay() {
        let text = "// gone\nfn f<'a>(x: &'a u8) -> u8 { /* gone */ let y = a < -1 && r #b;\n\
                    1 .max(x. 0) / *p; \"a  // b\"; stringify!(a + b) }\n\n\
                    // kept\n#[allow(warnings)] mod m {}";
        let expected = "fn f<'a>(x: &'a u8)->u8{let y=a< -1&&r #b;1 .max(x. 0)/ *p;\"a  // b\";\
                        stringify!(a + b)}\n// kept\n#[allow(warnings)]mod m{}\n";
        assert_eq!(stripped(text), expected);
    }
}
