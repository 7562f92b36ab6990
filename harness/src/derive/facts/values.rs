//! What a list of choices says of a value, or of a string's letters.

use super::subjects::View;
use super::{Fact, Facts, all};
use crate::derive::grammar::choices::{Choice, letters_of, text_of};
use crate::derive::grammar::clauses::{Clause, Subject};
use crate::derive::grammar::pattern::Capture;
use crate::derive::model::expr::{Comparison, Expr, Function};
use crate::derive::model::layout::Kind;
use crate::derive::phrases::Meaning;

impl Clause {
    /// Those that it lists or, for "binary", 0 and 1.
    fn choices(&self) -> Vec<Choice> {
        let listed =
            self.found.captures.iter().find_map(|own| {
                if let Capture::Choices(all) = own { Some(all.clone()) } else { None }
            });
        let exprs = if self.meaning == Meaning::Binary {
            vec![Expr::Whole(0), Expr::Whole(1)]
        } else {
            self.found.exprs()
        };
        listed.unwrap_or_else(|| exprs.into_iter().map(Choice::One).collect())
    }
}

impl View<'_> {
    /// Of formulas, lengths and single elements, which have no form of their own.
    pub fn one_among(&self, clause: &Clause, values: &[Expr]) -> Facts {
        let of_value = |value: &Expr| {
            let equal = |choice: Choice| {
                if let Choice::One(own) = choice {
                    Some(vec![Comparison::new(value.clone(), '=', own)])
                } else {
                    None
                }
            };
            let options: Vec<Vec<Comparison>> =
                clause.choices().into_iter().map(equal).collect::<Option<_>>()?;
            if let [only] = &options[..] {
                self.compare(&only[0], false)
            } else {
                Some(vec![Fact::Either(options)])
            }
        };
        all(values.iter().map(of_value))
    }

    /// `is_indexed` says that the subject is a string's letter, as in `s[i]`.
    pub fn made_of(
        &self,
        clause: &Clause,
        subject: &Subject,
        id: usize,
        is_indexed: bool,
    ) -> Facts {
        let (layout, is_of_parts) = (self.layout, clause.meaning != Meaning::Among);
        let is_element = layout.item(layout[id].parent).is_some();
        let looks_like_text = !subject.names.is_empty() || layout[id].seen.lengths > Some((1, 1));
        if layout[id].kind == Kind::Unknown && is_of_parts && !is_element && looks_like_text {
            return Some(vec![Fact::Text(id)]);
        }
        let own = self.among(
            id,
            clause.choices(),
            is_of_parts || is_indexed || subject.is("character letter cell"),
        )?;
        let has_length = clause.meaning == Meaning::MadeOf && layout.is_text(id);
        let length =
            has_length.then(|| self.within(clause, vec![layout.length_of(id)], false)).flatten();
        Some([vec![own], length.unwrap_or_default()].concat())
    }

    pub fn occurs(&self, clause: &Clause, subject: &Subject, id: usize) -> Facts {
        let layout = self.layout;
        let count = |choice: Choice| {
            let Choice::One(own) = choice else { return None };
            let counted = if layout.is_text(id) { Expr::Text(text_of(&own)?) } else { own };
            Some(Expr::Call(Function::Count, vec![layout.value(id), counted]))
        };
        let has_parts =
            layout.is_text(id) || layout.list_of(id).is_some() && !subject.names.is_empty();
        let counts: Vec<Expr> =
            clause.choices().into_iter().map(count).collect::<Option<_>>().filter(|_| has_parts)?;
        if clause.found.exprs().is_empty() {
            all(counts
                .into_iter()
                .map(|own| self.compare(&Comparison::new(own, '=', Expr::Whole(1)), false)))
        } else {
            self.within(clause, counts, false)
        }
    }

    pub fn among(&self, id: usize, choices: Vec<Choice>, is_of_letters: bool) -> Option<Fact> {
        let is_word = |choice: &Choice| matches!(choice, Choice::One(own) if text_of(own).is_some_and(|text| text.chars().count() > 1));
        if !self.layout.is_text(id) {
            let number = |own: &Expr| {
                text_of(own).map_or_else(
                    || {
                        self.resolve(std::slice::from_ref(own)).pop()?.pop().filter(|own| {
                            own.quantities().iter().all(|other| {
                                self.layout.list_of(other.thing).is_none() && other.thing != id
                            })
                        })
                    },
                    |text| text.parse().ok().map(Expr::Whole),
                )
            };
            let resolved = |choice: &Choice| match choice {
                Choice::One(own) => Some(Choice::One(number(own)?)),
                Choice::Range(low, high) => Some(Choice::Range(number(low)?, number(high)?)),
                Choice::Letters(letters) => {
                    (letters == "0-9").then_some(Choice::Range(Expr::Whole(0), Expr::Whole(9)))
                }
            };
            Some(Fact::Among(id, choices.iter().map(resolved).collect::<Option<_>>()?))
        } else if !is_of_letters && choices.iter().any(is_word) {
            Some(Fact::Among(id, choices))
        } else {
            let letters = letters_of(&choices)?;
            self.layout[id]
                .seen
                .letters
                .iter()
                .all(|own| letters.contains(own))
                .then_some(Fact::Letters(id, letters))
        }
    }
}
