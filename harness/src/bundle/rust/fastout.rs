//! Does the work of proconio's `#[fastout]`, which as a procedural macro cannot be inlined.

use super::paths::imports_in;
use super::writer::Writer;

const ATTRIBUTES: [&str; 3] = ["#[fastout]", "#[proconio::fastout]", "#[proconio_derive::fastout]"];
const OPENING: &str = " use std::io::Write as _; let mut fast_out = std::io::BufWriter::new(std::io::stdout().lock());";

impl Writer<'_> {
    /// Gives each such function a buffer, and sends its prints there.
    pub fn buffer_output(&mut self) {
        let source = self.source;
        for (index, node) in source.nodes.iter().enumerate() {
            let syntax = source.syntax(index);
            let attribute = ATTRIBUTES.iter().find_map(|text| source.attribute(index, text));
            let Some((attribute, body)) = attribute.zip(node.item.body.clone()) else { continue };
            self.remove(node.file, syntax.bytes(attribute));
            self.replace(node.file, body.start - 1..body.start, format!("{{{OPENING}"));
            let mut token = body.start;
            while token < body.end {
                let word = syntax.at(token);
                let end = syntax.after(token + 2);
                if word == "fn" && syntax.is_word(token + 1) {
                    token = syntax.item(token, body.end).tokens.end;
                    continue;
                } else if matches!(word, "print" | "println") && syntax.is_bare_call(token) {
                    let call = word.replace("print", "write");
                    self.replace(node.file, token..token + 3, format!("{call}!(fast_out, "));
                    let is_statement = syntax.at(end - 1) == "}"
                        && matches!(syntax.before(token, 1), "{" | "}" | ";");
                    let close = if is_statement { ").unwrap();" } else { ").unwrap()" };
                    self.replace(node.file, end - 1..end, close);
                }
                token += 1;
            }
        }
        for (index, node) in source.nodes.iter().enumerate() {
            let syntax = source.syntax(index);
            if source.kind(index) == "extern"
                && syntax.at(node.item.keyword + 2) == "proconio_derive"
            {
                let is_needed =
                    source.syntaxes().any(|(_, it)| it.text.contains("derive_readable"));
                if !is_needed {
                    self.remove(node.file, syntax.bytes(node.item.tokens.clone()));
                }
            }
            let tokens = node.item.tokens.clone();
            for import in imports_in(syntax, tokens.clone()).filter(|_| source.kind(index) == "use")
            {
                if syntax.at(import.path[0]).starts_with("proconio")
                    && syntax.at(import.name) == "fastout"
                {
                    let end = import.tokens.end + usize::from(syntax.at(import.tokens.end) == ",");
                    let is_alone = import.tokens.start == node.item.keyword + 1;
                    let gone = if is_alone { tokens.clone() } else { import.tokens.start..end };
                    self.remove(node.file, syntax.bytes(gone));
                }
            }
        }
    }
}
