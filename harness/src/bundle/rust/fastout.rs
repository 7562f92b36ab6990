//! Does the work of proconio's `#[fastout]`, which as a procedural macro cannot be inlined.

use super::paths::imports_in;
use super::writer::CrateWriter;
use crate::base::rust_syntax::Syntax;
use std::ops::Range;

const ATTRIBUTES: [&str; 3] = ["#[fastout]", "#[proconio::fastout]", "#[proconio_derive::fastout]"];
const CREATE_BUFFER: &str = " use std::io::Write as _; \
    let mut fast_out = std::io::BufWriter::new(std::io::stdout().lock());";

impl CrateWriter<'_> {
    /// Gives each `#[fastout]` function a buffer, and sends its prints there.
    pub fn buffer_output(&mut self) {
        let source = self.source;
        for (index, node) in source.nodes.iter().enumerate() {
            let syntax = source.syntax(index);
            let attribute = ATTRIBUTES.iter().find_map(|text| source.attribute(index, text));
            let Some((attribute, body)) = attribute.zip(node.item.body.clone()) else { continue };
            self.remove(node.file, syntax.bytes(attribute));
            self.replace(node.file, body.start - 1..body.start, format!("{{{CREATE_BUFFER}"));
            self.redirect_prints(node.file, syntax, body);
        }
        for node in 0..source.nodes.len() {
            self.remove_fastout_imports(node);
        }
    }

    /// Turns each `print!` and `println!` in `body` into a write to the buffer. Nested functions
    /// cannot see the buffer, and are left alone.
    fn redirect_prints(&mut self, file: usize, syntax: &Syntax, body: Range<usize>) {
        let mut token = body.start;
        while token < body.end {
            let word = syntax.at(token);
            if word == "fn" && syntax.is_word(token + 1) {
                token = syntax.item(token, body.end).tokens.end;
                continue;
            }
            if matches!(word, "print" | "println") && syntax.is_bare_call(token) {
                let call = word.replace("print", "write");
                self.replace(file, token..token + 3, format!("{call}!(fast_out, "));
                let end = syntax.after(token + 2);
                // A statement such as `println! { … }` has no semicolon of its own.
                let is_braced_statement =
                    syntax.at(end - 1) == "}" && matches!(syntax.before(token, 1), "{" | "}" | ";");
                let close = if is_braced_statement { ").unwrap();" } else { ").unwrap()" };
                self.replace(file, end - 1..end, close);
            }
            token += 1;
        }
    }

    /// Removes what the node at `index` imports only for the sake of the attribute.
    fn remove_fastout_imports(&mut self, index: usize) {
        let source = self.source;
        let syntax = source.syntax(index);
        let node = &source.nodes[index];
        let tokens = node.item.tokens.clone();
        match source.kind(index) {
            "extern" if syntax.at(node.item.keyword + 2) == "proconio_derive" => {
                let is_needed =
                    source.syntaxes().any(|(_, file)| file.text.contains("derive_readable"));
                if !is_needed {
                    self.remove(node.file, syntax.bytes(tokens));
                }
            }
            "use" => {
                for import in imports_in(syntax, tokens.clone()) {
                    if syntax.at(import.path[0]).starts_with("proconio")
                        && syntax.at(import.name) == "fastout"
                    {
                        let end =
                            import.tokens.end + usize::from(syntax.at(import.tokens.end) == ",");
                        let is_alone = import.tokens.start == node.item.keyword + 1;
                        let removed =
                            if is_alone { tokens.clone() } else { import.tokens.start..end };
                        self.remove(node.file, syntax.bytes(removed));
                    }
                }
            }
            _ => {}
        }
    }
}
