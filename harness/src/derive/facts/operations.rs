//! The calls of a design class: how many there are, and which are legal only while the container
//! holds something, as `pop` on a stack is.

use super::context::Context;
use super::values::as_text;
use crate::base::text::folded;
use crate::derive::grammar::{Meaning, Parser, Phrase};
use crate::derive::model::expr::{NodeId, Relation};
use crate::derive::model::fact::{Fact, Facts};
use crate::derive::model::layout::CALLS;
use crate::derive::text::{Token, stem};
use crate::description::tree::Effect;

/// Whether the first word of a name such as `addNum` is one of the rule's.
fn starts_with(name: &str, rule: &str) -> bool {
    let verb: String = name.chars().take_while(|letter| letter.is_lowercase()).collect();
    Parser::new(&[Token::Word(verb)]).matches(rule, 0)
}

impl Context<'_> {
    /// "At most 100 calls are made", "at least one call is made to `get`".
    pub fn calls(&self, phrase: &Phrase) -> Facts {
        let layout = self.layout;
        let block = *layout.spelt(CALLS).first()?;
        let choice = layout.ids().find(|&id| layout.is_choice(id))?;
        let limits = self.limits(phrase)?;
        let is_named = |&option: &NodeId| {
            let word = folded(layout.opening_word(option));
            let mut written = self.tokens[phrase.span.clone()]
                .iter()
                .filter_map(|token| token.name().or(token.word()));
            written.any(|name| stem(&folded(name)) == stem(&word))
        };
        let named: Vec<NodeId> = layout.fields(choice).iter().copied().filter(is_named).collect();
        // A cap on some calls is taken for one on all, which is never too wide.
        let is_cap = limits
            .iter()
            .all(|(relation, _)| matches!(relation, Relation::AtMost | Relation::Below));
        if is_cap || named.is_empty() || named == layout.fields(choice) {
            return self.within(&[layout.length(block)], &limits);
        }
        self.counted(&self.is_one_of(&named)?, None, &limits)
    }

    /// The phrase names the operations that need content, and perhaps then those that give it.
    pub fn needs_content(&self, phrase: &Phrase) -> Facts {
        let layout = self.layout;
        let options = layout.fields(layout.ids().find(|&id| layout.is_choice(id))?);
        let option = |name: &Phrase| {
            let written = name.formula().as_ref().and_then(as_text);
            let name = folded(written.as_deref().or(self.tokens[name.span.start].word())?);
            options
                .iter()
                .copied()
                .find(|&option| stem(&folded(layout.opening_word(option))) == stem(&name))
        };
        let mut lists = phrase.all(Meaning::Names).map(|names| {
            names.parts.iter().map(|name| option(name)).collect::<Option<Vec<NodeId>>>()
        });
        let needing = lists.next()??;
        let adding = lists.next().unwrap_or(Some(Vec::new()))?;
        let mut facts = Vec::new();
        for &option in options {
            let name = layout.opening_word(option);
            let has_arguments = layout.fields(option).len() > 1;
            let effect = match starts_with(name, "<removing>") {
                // What is removed by its value may never have been there, or be there only once.
                true if has_arguments || !needing.contains(&option) => return None,
                true => Effect::Removes,
                false if needing.contains(&option) => Effect::Needs,
                false
                    if adding.contains(&option)
                        || adding.is_empty() && starts_with(name, "<adding>") =>
                {
                    Effect::Adds
                }
                false => continue,
            };
            facts.push(Fact::Operation(option, effect));
        }
        facts.iter().any(|fact| matches!(fact, Fact::Operation(_, Effect::Adds))).then_some(facts)
    }
}
