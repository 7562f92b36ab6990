//! The bytes of a bundle's libraries that the compiler's messages show to be needless.

use super::cfg::{condition_at, holds};
use super::diagnostic::Diagnostic;
use super::paths::{imports, use_tree};
use super::writer::with_own_lines;
use crate::base::rust_syntax::{Item, Syntax};
use std::collections::HashSet;
use std::ops::Range;

/// An `impl` has a function, a type or a constant that its trait lacks.
const NO_SUCH_MEMBER: [&str; 3] = ["E0407", "E0437", "E0438"];
const NAMED_KINDS: [&str; 9] =
    ["fn", "struct", "enum", "union", "trait", "type", "const", "static", "macro_rules"];

pub struct Cut {
    pub bytes: Range<usize>,
    /// It has to stay if one of these is needed.
    pub names: Vec<String>,
    /// The type whose member it is. If that is not needed, a `new` that is needed is another's.
    pub owner: Option<String>,
    /// What it needs in turn.
    pub words: Vec<String>,
}

pub struct Cuts<'a> {
    syntax: &'a Syntax,
    library: Range<usize>,
    /// The items that the judge's machine may have and this one lacks.
    conditional: Vec<Range<usize>>,
}

impl<'a> Cuts<'a> {
    pub fn new(syntax: &'a Syntax, library: Range<usize>) -> Cuts<'a> {
        let is_open = |&index: &usize| {
            syntax.joined(index.saturating_sub(2)..index + 1) == "#[cfg"
                && condition_at(syntax, index).is_some_and(|it| holds(syntax, it, &[]).is_none())
        };
        let starts = syntax.all().filter(|&index| syntax.at(index) == "cfg").filter(is_open);
        let conditional = starts
            .map(|index| syntax.item(index - 2, syntax.group_around(index - 2).end).tokens)
            .collect();
        Cuts { syntax, library, conditional }
    }

    /// The compiler here may not have read these.
    pub fn conditional_words(&self) -> HashSet<String> {
        self.conditional.iter().flat_map(|tokens| self.words(tokens.clone())).collect()
    }

    fn words(&self, tokens: Range<usize>) -> Vec<String> {
        let words = tokens.filter(|&index| self.syntax.is_word(index));
        words.map(|index| self.syntax.at(index).to_string()).collect()
    }

    fn token(&self, byte: usize) -> Option<usize> {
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
                syntax.items(group.clone()).into_iter().find(|it| it.tokens.contains(&inner)),
            );
            match group.start.checked_sub(1) {
                Some(opener) => inner = opener,
                None => return found,
            }
        }
    }

    fn cut(&self, tokens: Range<usize>, names: Vec<String>) -> Cut {
        let bytes = with_own_lines(&self.syntax.text, self.syntax.with_comments(tokens.clone()));
        let bytes = bytes.start.max(self.library.start)..bytes.end.min(self.library.end);
        Cut { bytes, names, owner: None, words: self.words(tokens) }
    }

    /// The part of a `use` that holds the token, if a `use` does.
    fn import(&self, token: usize) -> Option<Cut> {
        let syntax = self.syntax;
        let item = self.items_around(token).into_iter().find(|item| syntax.kind(item) == "use")?;
        let tree = use_tree(syntax, item.keyword)?;
        let group = syntax.group_around(token);
        let names = |tokens: Range<usize>| {
            imports(syntax, tokens).iter().map(|it| syntax.at(it.name).to_string()).collect()
        };
        if group.start < tree.start {
            return Some(self.cut(item.tokens, names(tree)));
        }
        let part = syntax.separated(group).into_iter().find(|part| part.contains(&token))?;
        let end = part.end + usize::from(syntax.at(part.end) == ",");
        let mut cut = self.cut(part.start..end, names(part));
        let rest = &syntax.text[cut.bytes.end..];
        cut.bytes.end +=
            usize::from(!syntax.text[..cut.bytes.end].ends_with('\n') && rest.starts_with(' '));
        Some(cut)
    }

    /// The call of a macro that is an item of a module or of an `impl`, and holds the token.
    fn call(&self, token: usize) -> Option<Item> {
        let mut around = self.items_around(token);
        let outer =
            around.iter().rposition(|it| !matches!(self.syntax.kind(it), "mod" | "impl"))?;
        self.syntax.called(&around[outer]).map(|_| around.swap_remove(outer))
    }

    pub fn unused(&self, warnings: &[Diagnostic]) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for warning in warnings {
            let tokens = warning.places.iter().filter_map(|bytes| self.token(bytes.start));
            match warning.code.as_str() {
                // What a macro writes may be used in another of its expansions.
                "unused_imports" if warning.calls.is_empty() => {
                    let sure = tokens.filter(|&token| !self.may_serve_conditional(token));
                    cuts.extend(sure.filter_map(|token| self.import(token)))
                }
                "dead_code" | "unused_macros" => {
                    let calls = warning.calls.iter().filter_map(|&byte| self.token(byte));
                    cuts.extend(tokens.clone().filter_map(|token| self.named(token)));
                    cuts.extend(tokens.chain(calls).filter_map(|token| self.maker(token, warning)));
                }
                _ => {}
            }
        }
        cuts
    }

    /// A trait or a `*` is used without a word for it.
    fn may_serve_conditional(&self, token: usize) -> bool {
        !self.conditional.is_empty() && {
            let group = |token: usize| {
                let mut around = self.items_around(token).into_iter();
                around.find(|item| self.syntax.kind(item) == "mod").map(|item| item.keyword)
            };
            let own = group(token);
            let module = self.items_around(token);
            let module = module.iter().find(|item| Some(item.keyword) == own);
            let mut inside = self.conditional.iter().filter(|tokens| {
                module.is_some_and(|module| module.tokens.contains(&tokens.start))
            });
            inside.any(|tokens| group(tokens.start) == own)
        }
    }

    /// The item whose name the token is.
    fn named(&self, token: usize) -> Option<Cut> {
        let syntax = self.syntax;
        let around = self.items_around(token);
        let item = around.first()?;
        let is_in_macro = around[1..]
            .iter()
            .any(|it| syntax.called(it).is_some() || syntax.kind(it) == "macro_rules");
        let is_its_name = token <= item.keyword + 2 && syntax.name(item) == syntax.at(token);
        (!is_in_macro && is_its_name && NAMED_KINDS.contains(&syntax.kind(item))).then_some(())?;
        let members = item.body.clone().filter(|_| syntax.kind(item) == "trait");
        let members = syntax.items(members.unwrap_or_default());
        let names = members.iter().chain([item]).map(|item| syntax.name(item).to_string());
        let owner = around.get(1).and_then(|outer| self.implemented(outer));
        Some(Cut { owner, ..self.cut(item.tokens.clone(), names.collect()) })
    }

    /// The name of the type that an `impl` is for, with or without a `&`.
    fn implemented(&self, item: &Item) -> Option<String> {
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

    /// The call at the token, if it was given the name of an item that is unused.
    fn maker(&self, token: usize, warning: &Diagnostic) -> Option<Cut> {
        let says = |words: &[&str]| words.iter().any(|word| warning.message.contains(word));
        let call = (!says(&["field", "variant"])).then(|| self.call(token))??;
        let mut names = self.words(call.keyword + 2..call.tokens.end);
        if says(&["method", "associated"]) {
            // The warning lists few of them. The call can go if nothing calls what it was given.
            let is_called = |index: usize| {
                matches!(self.syntax.before(index, 1), "." | ":")
                    && names.iter().any(|name| name == self.syntax.at(index))
            };
            let is_in_impl =
                self.items_around(token).iter().any(|item| self.syntax.kind(item) == "impl");
            (is_in_impl && !self.syntax.all().any(is_called)).then_some(())?;
        } else {
            names.retain(|word| warning.names().any(|name| name == word));
        }
        (!names.is_empty()).then(|| self.cut(call.tokens, names))
    }

    /// The traits' `impl`s that need no value of their type to count as used, each with that
    /// type's name: those for `&Type`, and those with a function that takes no `self`.
    pub fn rooted_impls(&self) -> Vec<Cut> {
        let syntax = self.syntax;
        let is_static = |member: &Item| {
            let end = member.body.as_ref().map_or(member.tokens.end, |body| body.start);
            syntax.kind(member) == "fn" && (member.keyword..end).all(|at| syntax.at(at) != "self")
        };
        let cut = |index: usize| {
            let item = self.items_around(index).into_iter().next()?;
            let body = item.body.clone().filter(|_| syntax.kind(&item) == "impl")?;
            let name = self.implemented(&item)?;
            let is_rooted = syntax.at(index + 1) == "&" || syntax.items(body).iter().any(is_static);
            is_rooted.then(|| self.cut(item.tokens, vec![name]))
        };
        self.library_tokens().filter(|&index| syntax.at(index) == "for").filter_map(cut).collect()
    }

    /// The calls of macros that write nothing.
    fn idle_calls(&self, tokens: Range<usize>) -> Vec<Cut> {
        let syntax = self.syntax;
        let mut idle = HashSet::new();
        let mut busy = HashSet::new();
        for index in syntax.all().filter(|&index| syntax.at(index) == "macro_rules") {
            let mut rules = syntax.outer(syntax.inside(index + 3));
            let writes = rules.any(|at| syntax.at(at) == ">" && !syntax.inside(at + 1).is_empty());
            if writes { &mut busy } else { &mut idle }.insert(syntax.at(index + 2));
        }
        let is_idle = |name: &str| idle.contains(name) && !busy.contains(name);
        let names = tokens.filter(|&at| syntax.at(at + 1) == "!" && is_idle(syntax.at(at)));
        let calls = names.filter_map(|at| self.call(at).filter(|call| call.keyword == at));
        calls.map(|call| self.cut(call.tokens, Vec::new())).collect()
    }

    /// Modules, inherent `impl`s, groups of imports and macros' `$( … )*` with nothing in them.
    pub fn empty(&self) -> Vec<Cut> {
        let syntax = self.syntax;
        let tokens = self.library_tokens();
        let repeats = tokens.clone().filter(|&index| syntax.joined(index..index + 3) == "$()");
        let repeats = repeats.filter_map(|start| {
            let last =
                (start + 3..start + 5).find(|&at| matches!(syntax.at(at), "*" | "+" | "?"))?;
            Some(self.cut(start..last + 1, Vec::new()))
        });
        let idle = self.idle_calls(tokens.clone());
        let empty = tokens.filter(|&index| syntax.at(index) == "{" && syntax.at(index + 1) == "}");
        let cut = |opener: usize| {
            let around = self.items_around(opener);
            let (item, outer) = around.split_first()?;
            if around
                .iter()
                .any(|it| syntax.called(it).is_some() || syntax.kind(it) == "macro_rules")
            {
                return None;
            }
            let is_inherent = || item.tokens.clone().all(|index| syntax.at(index) != "for");
            let is_body = item.body.as_ref().is_some_and(|body| body.start == opener + 1);
            match syntax.kind(item) {
                "mod" => Some(self.cut(item.tokens.clone(), vec![syntax.name(item).to_string()])),
                "impl"
                    if is_body
                        && is_inherent()
                        && outer.iter().all(|it| syntax.kind(it) == "mod") =>
                {
                    Some(self.cut(item.tokens.clone(), Vec::new()))
                }
                _ => self.import(opener),
            }
        };
        empty.filter_map(cut).chain(repeats).chain(idle).collect()
    }

    /// What fails only because it served something that was cut.
    pub fn orphans(&self, said: &[Diagnostic]) -> Vec<Cut> {
        let syntax = self.syntax;
        let orphan = |error: &Diagnostic, token: usize| {
            let around = self.items_around(token);
            if NO_SUCH_MEMBER.contains(&error.code.as_str()) {
                return Some(self.cut(around.first()?.tokens.clone(), Vec::new()));
            }
            let is_missing = ["cannot find", "unresolved import", "failed to resolve"]
                .iter()
                .any(|start| error.message.starts_with(start));
            is_missing.then_some(())?;
            let has_it_in_header = |item: &Item| {
                syntax.kind(item) == "impl"
                    && item.body.as_ref().is_some_and(|body| token < body.start)
            };
            let served = around.iter().find(|item| has_it_in_header(item));
            let served = served.map(|item| self.cut(item.tokens.clone(), Vec::new()));
            let is_given = around.iter().all(|item| syntax.kind(item) != "fn");
            self.import(token).or(served).or_else(|| {
                let call = self.call(token).filter(|_| is_given)?;
                let given = self.words(call.keyword + 2..call.tokens.end);
                Some(self.cut(call.tokens, given))
            })
        };
        let errors = said.iter().filter(|it| it.is_error);
        let places = errors.flat_map(|error| error.places.iter().map(move |bytes| (error, bytes)));
        places.filter_map(|(error, bytes)| orphan(error, self.token(bytes.start)?)).collect()
    }
}
