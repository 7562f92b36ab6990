//! Queries and the calls of a design class: how many there are, and which are legal only while the
//! container holds something, as `pop` on a stack is.

use super::context::Context;
use super::values::as_text;
use crate::base::text::folded;
use crate::derive::grammar::{Meaning, Parser, Phrase};
use crate::derive::model::expr::NodeId;
use crate::derive::model::fact::{Fact, Facts};
use crate::derive::model::layout::CALLS;
use crate::derive::text::{Token, stem};
use crate::description::tree::Effect;

const VERBS: [(&str, Effect); 3] =
    [("<adding>", Effect::Adds), ("<removing>", Effect::Removes), ("<looking>", Effect::Needs)];

/// Whether two spellings are of one method.
fn is_alike(a: &str, b: &str) -> bool {
    stem(&folded(a)) == stem(&folded(b))
}

impl Context<'_> {
    /// "At most 100 calls are made", "at least one call is made to `get`".
    pub fn calls(&self, phrase: &Phrase) -> Facts {
        let layout = self.layout;
        let block = *layout.spelt(CALLS).first()?;
        let choice = layout.ids().find(|&id| layout.is_choice(id))?;
        let limits = self.limits(phrase)?;
        let written = || {
            self.tokens[phrase.span.clone()]
                .iter()
                .filter_map(|token| token.name().or(token.word()))
        };
        let is_named =
            |&option: &NodeId| written().any(|name| is_alike(name, layout.opening_word(option)));
        let named: Vec<NodeId> = layout.fields(choice).iter().copied().filter(is_named).collect();
        let of_all = self.within(&[layout.length(block)], &limits)?;
        if named.is_empty() || named == layout.fields(choice) {
            return Some(of_all);
        }
        // A limit on some calls serves for all of them, unless those have their own.
        let implied = of_all
            .iter()
            .filter_map(Fact::comparison)
            .map(|bound| Fact::Compare(bound.clone().implied()));
        Some(implied.chain(self.counted(&self.is_one_of(&named)?, None, &limits)?).collect())
    }

    /// The lines of a choice that a phrase names: by their words, or by their types.
    fn named_options(&self, phrase: &Phrase, options: &[NodeId]) -> Option<Vec<NodeId>> {
        if phrase.meaning == Meaning::OfType {
            return self.options_where(&self.of_type(phrase)?);
        }
        let option = |name: &Phrase| {
            let written = name.formula().as_ref().and_then(as_text);
            let name = written.as_deref().or(self.tokens[name.span.start].word())?;
            options.iter().copied().find(|&option| is_alike(self.layout.opening_word(option), name))
        };
        phrase.children().map(option).collect()
    }

    /// The sentences that show this line of a choice, each from its opening word on.
    fn showing(&self, option: NodeId) -> impl Iterator<Item = (usize, &[Token])> {
        let word = self.layout.opening_word(option);
        let opens = move |tokens: &[Token]| match tokens.first() {
            Some(Token::Number(text) | Token::Quoted(text)) => text == word,
            _ => false,
        };
        let all = self.page.sentences.iter().map(|sentence| &sentence.tokens[..]).enumerate();
        all.filter(move |(_, tokens)| opens(tokens))
    }

    /// What the option does by its verb. Looking is `Needs`, whether or not it needs anything.
    fn verb_of(&self, option: NodeId) -> Option<Effect> {
        let name = self.layout.opening_word(option);
        let verb: String = name.chars().take_while(|letter| letter.is_lowercase()).collect();
        let own = [Token::Word(stem(&verb).to_string())];
        let mut places =
            [&own[..]].into_iter().chain(self.showing(option).map(|(_, tokens)| tokens));
        places.find_map(|tokens| {
            let mut parser = Parser::new(tokens);
            let found: Vec<Effect> = VERBS
                .iter()
                .filter(|(rule, _)| parser.says(rule))
                .map(|(_, effect)| *effect)
                .collect();
            // Printing what was removed is still removing, but doing both is neither.
            found.first().copied().filter(|_| !found.starts_with(&[Effect::Adds, Effect::Removes]))
        })
    }

    /// The phrase names the operations that need content, and perhaps then those that give it. If
    /// it names none, it is about the one that this or the last sentence has shown.
    pub fn needs_content(&self, phrase: &Phrase) -> Facts {
        let layout = self.layout;
        let Some(choice) = layout.ids().find(|&id| layout.is_choice(id)) else {
            // Then it is a list of the input, which is never empty.
            let is_of_input = phrase.children().all(|part| part.meaning == Meaning::Word);
            return (is_of_input && layout.is_of_parameters).then(Vec::new);
        };
        let options = layout.fields(choice);
        let is_list = |part: &&Phrase| matches!(part.meaning, Meaning::Names | Meaning::OfType);
        let mut lists =
            phrase.children().filter(is_list).map(|list| self.named_options(list, options));
        let is_here = |&option: &NodeId| {
            self.showing(option).any(|(number, _)| (number..=number + 1).contains(&self.sentence))
        };
        let shown = || Some(vec![options.iter().copied().rfind(is_here)?]);
        let needing = lists.next().unwrap_or_else(shown)?;
        let adding = lists.next().unwrap_or(Some(Vec::new()))?;
        let mut facts = Vec::new();
        for &option in options {
            let effect = match self.verb_of(option) {
                _ if adding.contains(&option) => Effect::Adds,
                // Where the phrase itself names what comes first, no later call undoes it.
                None if !adding.is_empty() && needing.contains(&option) => Effect::Needs,
                effect => effect?,
            };
            match effect {
                // What is removed by its value may never have been there.
                Effect::Removes if layout.fields(option).len() > 1 => return None,
                Effect::Needs if !needing.contains(&option) => {}
                Effect::Adds if needing.contains(&option) => return None,
                _ => facts.push(Fact::Operation(option, effect)),
            }
        }
        facts.iter().any(|fact| matches!(fact, Fact::Operation(_, Effect::Adds))).then_some(facts)
    }
}
