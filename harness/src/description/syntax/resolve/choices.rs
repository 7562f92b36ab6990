//! Resolves a choice, with the conditions and the effects of its lines.

use super::{Resolved, Resolver};
use crate::description::model::choice::Effect;
use crate::description::model::{Field, Shape};
use crate::description::syntax::lex::Mistake;
use crate::description::syntax::tree::{Alternative, Span};

impl Resolver<'_> {
    pub(super) fn choice(&mut self, span: Span, alternatives: &[Alternative]) -> Resolved<Shape> {
        let mut options: Vec<Shape> = Vec::new();
        for written in alternatives {
            let is_row = false;
            let option = self.scoped(is_row, |resolver| resolver.option(written))?;
            let words = option.opening_words();
            let mut taken = options.iter().flat_map(Shape::opening_words);
            if words.is_empty() || taken.any(|word| words.contains(word)) {
                return Err(Mistake::at(
                    written.span,
                    "each line of a choice must open with a word or a number of its own, such as \
                     `1,` or `\"add\",`",
                ));
            }
            options.push(option);
        }
        let effects: Vec<_> = alternatives.iter().map(|written| written.effect).collect();
        if effects.iter().any(Option::is_some) && !self.blocks.iter().any(|block| block.is_row) {
            return Err(Mistake::at(
                span,
                "`adds`, `removes` and `needs` are for a choice inside a `repeat`",
            ));
        } else if effects.iter().all(|&effect| Effect::applied(effect, 0).is_none()) {
            let mistake = Mistake::at(span, "no line of this choice can come first");
            return Err(mistake.with_help("put `adds` before the lines that fill the container"));
        }
        Ok(Shape::Choice { options, effects })
    }

    fn option(&mut self, written: &Alternative) -> Resolved<Vec<Field>> {
        let first_inside = self.variables.len();
        let fields = self.line(&written.fields)?;
        for requirement in &written.requirements {
            self.constraint(requirement)?;
            // A condition is checked with the last value that it names, whichever line is chosen.
            if self.constraints.last().is_some_and(|added| added.last < first_inside) {
                let message = "a condition in a line of a choice has to name a field of that line";
                return Err(Mistake::at(requirement.span, message));
            }
        }
        Ok(fields)
    }
}
