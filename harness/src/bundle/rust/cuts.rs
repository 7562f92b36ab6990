//! Finds the parts of a bundle's libraries that can be cut, mostly from the compiler's messages.
//!
//! This module only proposes cuts. [`prune`](super::prune) makes them and checks the result.

use super::cfg::{condition_at, holds};
use super::diagnostic::Diagnostic;
use super::paths::{imports, use_tree};
use super::writer::with_whole_lines;
use crate::base::rust_syntax::{Item, Syntax};
use std::collections::HashSet;
use std::ops::Range;

/// The errors for an `impl` with a function, a type or a constant that its trait lacks.
const NO_SUCH_MEMBER: [&str; 3] = ["E0407", "E0437", "E0438"];
/// The kinds of item that can be cut when the compiler calls their name unused.
const NAMED_KINDS: [&str; 9] =
    ["fn", "struct", "enum", "union", "trait", "type", "const", "static", "macro_rules"];

/// A piece of a library that may be removed.
pub struct Cut {
    pub bytes: Range<usize>,
    /// The names that the piece defines. It has to stay if one of them is needed.
    pub names: Vec<String>,
    /// The type that the piece is a member of. If that type is not needed, then a needed name such
    /// as `new` belongs to another type, and the piece can still go.
    pub owner: Option<String>,
    /// The words in the piece, which are needed if it stays.
    pub words: Vec<String>,
}

pub struct CutFinder<'a> {
    syntax: &'a Syntax,
    /// The bytes of the libraries. Nothing outside them is cut.
    library: Range<usize>,
    /// The tokens of each item whose `cfg` depends on the judge's machine.
    conditional: Vec<Range<usize>>,
}

impl<'a> CutFinder<'a> {
    pub fn new(syntax: &'a Syntax, library: Range<usize>) -> CutFinder<'a> {
        let is_undecided = |&index: &usize| {
            syntax.joined(index.saturating_sub(2)..index + 1) == "#[cfg"
                && condition_at(syntax, index)
                    .is_some_and(|condition| holds(syntax, condition, &[]).is_none())
        };
        let starts = syntax.all().filter(|&index| syntax.at(index) == "cfg").filter(is_undecided);
        let conditional = starts
            .map(|index| syntax.item(index - 2, syntax.group_around(index - 2).end).tokens)
            .collect();
        CutFinder { syntax, library, conditional }
    }

    /// The words in conditional items. They count as needed, because the compiler on this machine
    /// may skip those items.
    pub fn conditional_words(&self) -> HashSet<String> {
        self.conditional.iter().flat_map(|tokens| self.words(tokens.clone())).collect()
    }

    fn words(&self, tokens: Range<usize>) -> Vec<String> {
        let words = tokens.filter(|&index| self.syntax.is_word(index));
        words.map(|index| self.syntax.at(index).to_string()).collect()
    }

    /// The token at `byte`, if that is inside the libraries.
    fn library_token(&self, byte: usize) -> Option<usize> {
        self.library.contains(&byte).then(|| self.syntax.token_at(byte))
    }

    fn library_tokens(&self) -> Range<usize> {
        self.syntax.token_at(self.library.start)..self.syntax.token_at(self.library.end)
    }

    /// The items that hold a token, from the inside out.
    fn items_around(&self, token: usize) -> Vec<Item> {
        let syntax = self.syntax;
        let mut found = Vec::new();
        let mut inner = token;
        loop {
            let group = syntax.group_around(inner);
            found.extend(
                syntax.items(group.clone()).into_iter().find(|item| item.tokens.contains(&inner)),
            );
            match group.start.checked_sub(1) {
                Some(opener) => inner = opener,
                None => return found,
            }
        }
    }

    /// Whether any of `items` is a macro's call or definition.
    fn has_macro(&self, items: &[Item]) -> bool {
        let syntax = self.syntax;
        items.iter().any(|item| syntax.called(item).is_some() || syntax.kind(item) == "macro_rules")
    }

    /// The cut of `tokens`, together with their comments and lines.
    fn cut(&self, tokens: Range<usize>, names: Vec<String>) -> Cut {
        let bytes = with_whole_lines(&self.syntax.text, self.syntax.with_comments(tokens.clone()));
        let bytes = bytes.start.max(self.library.start)..bytes.end.min(self.library.end);
        Cut { bytes, names, owner: None, words: self.words(tokens) }
    }

    /// The cut of the part of a `use` that holds the token, if the token is in a `use`.
    fn import_cut(&self, token: usize) -> Option<Cut> {
        let syntax = self.syntax;
        let item = self.items_around(token).into_iter().find(|item| syntax.kind(item) == "use")?;
        let tree = use_tree(syntax, item.keyword)?;
        let group = syntax.group_around(token);
        let names = |tokens: Range<usize>| {
            imports(syntax, tokens)
                .iter()
                .map(|import| syntax.at(import.name).to_string())
                .collect()
        };
        if group.start < tree.start {
            return Some(self.cut(item.tokens, names(tree)));
        }
        let part = syntax.separated(group).into_iter().find(|part| part.contains(&token))?;
        let end = part.end + usize::from(syntax.at(part.end) == ",");
        let mut cut = self.cut(part.start..end, names(part));
        // In the middle of a line, the space after the comma goes too.
        let (before, after) = syntax.text.split_at(cut.bytes.end);
        cut.bytes.end += usize::from(!before.ends_with('\n') && after.starts_with(' '));
        Some(cut)
    }

    /// The macro call that holds the token, if that call is an item of a module or of an `impl`.
    fn macro_call_around(&self, token: usize) -> Option<Item> {
        let mut around = self.items_around(token);
        let outer =
            around.iter().rposition(|item| !matches!(self.syntax.kind(item), "mod" | "impl"))?;
        self.syntax.called(&around[outer]).map(|_| around.swap_remove(outer))
    }

    /// The cuts of the imports, items and macros that `warnings` call unused.
    pub fn unused(&self, warnings: &[Diagnostic]) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for warning in warnings {
            let tokens = warning.places.iter().filter_map(|bytes| self.library_token(bytes.start));
            match warning.code.as_str() {
                // An import that a macro writes may be used in another expansion of that macro.
                "unused_imports" if warning.calls.is_empty() => {
                    let sure = tokens.filter(|&token| !self.may_be_used_conditionally(token));
                    cuts.extend(sure.filter_map(|token| self.import_cut(token)))
                }
                "dead_code" | "unused_macros" => {
                    let calls = warning.calls.iter().filter_map(|&byte| self.library_token(byte));
                    cuts.extend(tokens.clone().filter_map(|token| self.item_named_at(token)));
                    cuts.extend(
                        tokens
                            .chain(calls)
                            .filter_map(|token| self.call_that_defines(token, warning)),
                    );
                }
                _ => {}
            }
        }
        cuts
    }

    /// Whether the import at `token` shares its module with a conditional item. That item may need
    /// the import without naming it, if the import is a trait or a `*`.
    fn may_be_used_conditionally(&self, token: usize) -> bool {
        if self.conditional.is_empty() {
            return false;
        }
        let module_around = |token: usize| {
            self.items_around(token).into_iter().find(|item| self.syntax.kind(item) == "mod")
        };
        let Some(module) = module_around(token) else { return false };
        let mut inside =
            self.conditional.iter().filter(|tokens| module.tokens.contains(&tokens.start));
        inside.any(|tokens| {
            module_around(tokens.start).is_some_and(|nearest| nearest.keyword == module.keyword)
        })
    }

    /// The cut of the item whose name is at `token`.
    fn item_named_at(&self, token: usize) -> Option<Cut> {
        let syntax = self.syntax;
        let around = self.items_around(token);
        let item = around.first()?;
        let is_in_macro = self.has_macro(&around[1..]);
        let is_its_name = token <= item.keyword + 2 && syntax.name(item) == syntax.at(token);
        if is_in_macro || !is_its_name || !NAMED_KINDS.contains(&syntax.kind(item)) {
            return None;
        }
        // Without its alias, an `impl` would look like an orphan although its type is still used.
        if syntax.kind(item) == "type" && self.is_in_an_impl_header(syntax.at(token)) {
            return None;
        }
        let members = item.body.clone().filter(|_| syntax.kind(item) == "trait");
        let members = syntax.items(members.unwrap_or_default());
        let names = members.iter().chain([item]).map(|item| syntax.name(item).to_string());
        let owner = around.get(1).and_then(|outer| self.implemented_type(outer));
        Some(Cut { owner, ..self.cut(item.tokens.clone(), names.collect()) })
    }

    fn is_in_an_impl_header(&self, name: &str) -> bool {
        let syntax = self.syntax;
        self.library_tokens().filter(|&index| syntax.at(index) == "impl").any(|keyword| {
            let rest = (keyword..syntax.all().end).map(|index| syntax.at(index));
            rest.take_while(|word| !matches!(*word, "{" | "}")).any(|word| word == name)
        })
    }

    /// The name of the type that an `impl` is for, with or without a `&`.
    fn implemented_type(&self, item: &Item) -> Option<String> {
        let syntax = self.syntax;
        let body = item.body.as_ref().filter(|_| syntax.kind(item) == "impl")?;
        let mut depth = 0;
        let mut name = None;
        for index in syntax.outer(item.keyword + 1..body.start) {
            match syntax.at(index) {
                "<" => depth += 1,
                ">" if syntax.before(index, 1) != "-" => depth -= 1,
                "for" if depth == 0 => name = None,
                "where" => break,
                word if depth == 0 && word.starts_with(char::is_uppercase) => name = Some(word),
                _ => {}
            }
        }
        name.map(str::to_string)
    }

    /// The cut of the macro call at `token`, if its arguments name an item that is unused.
    fn call_that_defines(&self, token: usize, warning: &Diagnostic) -> Option<Cut> {
        let says = |words: &[&str]| words.iter().any(|word| warning.message.contains(word));
        if says(&["field", "variant"]) {
            return None;
        }
        let call = self.macro_call_around(token)?;
        let mut names = self.words(call.keyword + 2..call.tokens.end);
        if says(&["method", "associated"]) {
            // The warning lists only a few of the unused methods. So the call can go only if no
            // name among its arguments is called anywhere.
            let is_called = |index: usize| {
                matches!(self.syntax.before(index, 1), "." | ":")
                    && names.iter().any(|name| name == self.syntax.at(index))
            };
            let is_in_impl =
                self.items_around(token).iter().any(|item| self.syntax.kind(item) == "impl");
            if !is_in_impl || self.syntax.all().any(is_called) {
                return None;
            }
        } else {
            names.retain(|word| warning.names().any(|name| name == word));
        }
        (!names.is_empty()).then(|| self.cut(call.tokens, names))
    }

    /// The cuts of the trait `impl`s that make the compiler count their type as used, even if no
    /// value of it is ever made. Those are `impl`s for `&Type`, and `impl`s with a function that
    /// takes no `self`. The one name of each cut is the type's.
    pub fn impls_that_keep_types(&self) -> Vec<Cut> {
        let syntax = self.syntax;
        let is_static = |member: &Item| {
            let end = member.body.as_ref().map_or(member.tokens.end, |body| body.start);
            syntax.kind(member) == "fn" && (member.keyword..end).all(|at| syntax.at(at) != "self")
        };
        let cut = |index: usize| {
            let item = self.items_around(index).into_iter().next()?;
            let body = item.body.clone().filter(|_| syntax.kind(&item) == "impl")?;
            let name = self.implemented_type(&item)?;
            let keeps_type =
                syntax.at(index + 1) == "&" || syntax.items(body).iter().any(is_static);
            keeps_type.then(|| self.cut(item.tokens, vec![name]))
        };
        self.library_tokens().filter(|&index| syntax.at(index) == "for").filter_map(cut).collect()
    }

    /// The cuts of the calls of macros that expand to nothing.
    fn calls_without_output(&self, tokens: Range<usize>) -> Vec<Cut> {
        let syntax = self.syntax;
        let mut silent = HashSet::new();
        let mut writing = HashSet::new();
        for index in syntax.all().filter(|&index| syntax.at(index) == "macro_rules") {
            let mut rules = syntax.outer(syntax.inside(index + 3));
            let writes = rules.any(|at| syntax.at(at) == ">" && !syntax.inside(at + 1).is_empty());
            if writes { &mut writing } else { &mut silent }.insert(syntax.at(index + 2));
        }
        let is_silent = |name: &str| silent.contains(name) && !writing.contains(name);
        let names = tokens.filter(|&at| syntax.at(at + 1) == "!" && is_silent(syntax.at(at)));
        let calls =
            names.filter_map(|at| self.macro_call_around(at).filter(|call| call.keyword == at));
        calls.map(|call| self.cut(call.tokens, Vec::new())).collect()
    }

    /// The cuts of what has nothing in it: modules, inherent `impl`s, groups of imports, a macro's
    /// `$( … )*`, and calls of macros that expand to nothing.
    pub fn empty_items(&self) -> Vec<Cut> {
        let syntax = self.syntax;
        let tokens = self.library_tokens();
        let repeats = tokens.clone().filter(|&index| syntax.joined(index..index + 3) == "$()");
        let repeats = repeats.filter_map(|start| {
            let last =
                (start + 3..start + 5).find(|&at| matches!(syntax.at(at), "*" | "+" | "?"))?;
            Some(self.cut(start..last + 1, Vec::new()))
        });
        let silent_calls = self.calls_without_output(tokens.clone());
        let empty = tokens.filter(|&index| syntax.at(index) == "{" && syntax.at(index + 1) == "}");
        let braces = empty.filter_map(|opener| self.empty_braces(opener));
        braces.chain(repeats).chain(silent_calls).collect()
    }

    /// The cut of the module, inherent `impl` or group of imports whose `{}` starts at `opener`.
    fn empty_braces(&self, opener: usize) -> Option<Cut> {
        let syntax = self.syntax;
        let around = self.items_around(opener);
        let (item, outer) = around.split_first()?;
        if self.has_macro(&around) {
            return None;
        }
        let is_empty_inherent_impl = || {
            item.body.as_ref().is_some_and(|body| body.start == opener + 1)
                && item.tokens.clone().all(|index| syntax.at(index) != "for")
                && outer.iter().all(|item| syntax.kind(item) == "mod")
        };
        match syntax.kind(item) {
            "mod" => Some(self.cut(item.tokens.clone(), vec![syntax.name(item).to_string()])),
            "impl" if is_empty_inherent_impl() => Some(self.cut(item.tokens.clone(), Vec::new())),
            _ => self.import_cut(opener),
        }
    }

    /// The cuts of the *orphans*: code that fails to compile only because it depends on something
    /// that was cut, such as an `impl` for a type that is gone.
    pub fn orphans(&self, diagnostics: &[Diagnostic]) -> Vec<Cut> {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error);
        let places = errors.flat_map(|error| error.places.iter().map(move |bytes| (error, bytes)));
        places
            .filter_map(|(error, bytes)| self.orphan(error, self.library_token(bytes.start)?))
            .collect()
    }

    /// The cut that removes `error`, which points at `token`, if the error is an orphan's.
    fn orphan(&self, error: &Diagnostic, token: usize) -> Option<Cut> {
        let syntax = self.syntax;
        let around = self.items_around(token);
        if NO_SUCH_MEMBER.contains(&error.code.as_str()) {
            return Some(self.cut(around.first()?.tokens.clone(), Vec::new()));
        }
        let missing_name = ["cannot find", "unresolved import", "failed to resolve"];
        if !missing_name.iter().any(|start| error.message.starts_with(start)) {
            return None;
        }
        if let Some(import) = self.import_cut(token) {
            return Some(import);
        }
        let has_token_in_header = |item: &&Item| {
            syntax.kind(item) == "impl" && item.body.as_ref().is_some_and(|body| token < body.start)
        };
        if let Some(item) = around.iter().find(has_token_in_header) {
            return Some(self.cut(item.tokens.clone(), Vec::new()));
        }
        if around.iter().any(|item| syntax.kind(item) == "fn") {
            return None;
        }
        if let [alias, module, ..] = &around[..]
            && (syntax.kind(alias), syntax.kind(module)) == ("type", "mod")
        {
            return Some(self.cut(alias.tokens.clone(), Vec::new()));
        }
        let call = self.macro_call_around(token)?;
        let arguments = self.words(call.keyword + 2..call.tokens.end);
        Some(self.cut(call.tokens, arguments))
    }
}
