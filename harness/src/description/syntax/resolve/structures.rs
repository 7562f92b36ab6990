//! Resolves lists of parents, and what relates two whole lists.

use super::{Resolved, Resolver};
use crate::description::model::condition::{Condition, Relation};
use crate::description::model::expr::{Elements, Expr, Operator, Query};
use crate::description::model::parents::{Parents, RootMark};
use crate::description::model::scope::SeriesDetail;
use crate::description::model::{Layout, List, Range, Shape, Structure, Subset};
use crate::description::syntax::lex::Mistake;
use crate::description::syntax::tree::{self, Modifier, Span, Text};

/// `a[i]`, or `a[i][j]` for a matrix.
fn each_element(elements: &Elements) -> Expr {
    let positions = (0..elements.dimensions).map(Expr::Each).collect();
    Expr::ListQuery(Box::new(elements.clone()), Query::At(positions))
}

impl Resolver<'_> {
    pub(super) fn parents(
        &mut self,
        written: &tree::Shape,
        labels: &tree::Range,
        mark: Option<RootMark>,
    ) -> Resolved<Shape> {
        let vertices = self.labels(labels)?;
        if vertices.depends_on_index() {
            return Err(Mistake::at(labels.span, "the vertices of `parents` cannot use `index`"));
        }
        let count = vertices.count();
        self.require_at_most(
            written.span,
            Expr::Whole(1),
            count.clone(),
            "a tree has at least one vertex",
        )?;
        let mut item = Shape::number(vertices.clone(), 0);
        if let Some(RootMark::Number(mark)) = mark {
            if (self.bounds(&vertices.low).0..=self.bounds(&vertices.high).1).contains(&mark) {
                let mistake = Mistake::at(
                    written.span,
                    format!("{mark} may be a vertex, so it cannot mark the root"),
                );
                return Err(mistake.with_help("if the root is its own parent, write `self`"));
            }
            let mark = Expr::Whole(mark);
            let range = Range {
                low: Expr::binary(Operator::Min, mark.clone(), vertices.low.clone()),
                high: Expr::binary(Operator::Max, mark.clone(), vertices.high.clone()),
            };
            let parts = vec![Range::exactly(mark), vertices.clone()];
            item = Shape::Number { range, decimals: 0, parts, subset: Subset::All };
        }
        let length = Range::exactly(if mark.is_some() { count } else { count.plus(-1) });
        let is_rooted = mark.is_none() || written.has(Modifier::Rooted);
        let structure = Some(Structure::Parents(Parents { vertices, mark, is_rooted }));
        Ok(Shape::list(List { structure, ..List::new(item, length, Layout::Spaced) }))
    }

    pub(super) fn shuffled(&mut self, name: &Text) -> Resolved<Shape> {
        let elements = self.named_elements(name, SeriesDetail::Counts)?;
        let Some(source) = self.flat_lists.get(&elements.slot) else {
            return Err(Mistake::at(name.span, "`shuffled` takes a string, or a list on one line"));
        };
        let item = match &source.item {
            Shape::Number { .. } => self.member_of(&elements),
            label => label.clone(),
        };
        let length = if source.length.is_exact() && !source.length.depends_on_index() {
            source.length.clone()
        } else {
            Range::exactly(Expr::Variable(elements.slot, 0))
        };
        Ok(Shape::list(List {
            is_distinct: source.is_distinct,
            structure: Some(Structure::Shuffled(elements.slot, name.text.clone())),
            ..List::new(item, length, source.layout)
        }))
    }

    /// Returns the condition that no element of the later list is in the earlier one.
    pub(super) fn disjoint(&mut self, span: Span, names: [&Text; 2]) -> Resolved<Condition> {
        let [mut earlier, mut later] = names;
        if self.list_or_column(earlier) > self.list_or_column(later) {
            (earlier, later) = (later, earlier);
        }
        let earlier = self.named_elements(earlier, SeriesDetail::Counts)?;
        let later = self.named_elements(later, SeriesDetail::Positions)?;
        if earlier.slot == later.slot || earlier.decimals + later.decimals > 0 {
            return Err(Mistake::at(
                span,
                "`disjoint` takes two lists of whole numbers, letters or words",
            ));
        }
        self.variables[later.slot].disjoint_from.push(earlier.slot);
        let count = Expr::ListQuery(earlier, Query::Count(Box::new(each_element(&later))));
        Ok(Condition::compare(count, Relation::Equal, Expr::Whole(0)))
    }

    /// Resolves `s == t` or `s != t` for two lists or strings. Returns `None` for any other
    /// condition. `is_alone` says that it is a whole requirement.
    pub(super) fn list_comparison(
        &mut self,
        written: &tree::Condition,
        is_alone: bool,
    ) -> Resolved<Option<Condition>> {
        use tree::Expr::Name;
        let tree::Condition::Compare(
            Name(a),
            relation @ (Relation::Equal | Relation::Unequal),
            Name(b),
        ) = written
        else {
            return Ok(None);
        };
        let is_list = |name| self.variable(name).is_ok_and(|slot| self.variables[slot].is_length);
        if !is_list(a) || !is_list(b) {
            return Ok(None);
        }
        let lists = [
            self.named_elements(a, SeriesDetail::Positions)?,
            self.named_elements(b, SeriesDetail::Positions)?,
        ];
        if lists[0].decimals != lists[1].decimals || lists[0].dimensions != lists[1].dimensions {
            return Err(Mistake::at(
                a.span.to(b.span),
                "these lists hold different kinds of elements",
            ));
        }
        let compare = |side: fn(&Elements) -> Expr| {
            Condition::compare(side(&lists[0]), *relation, side(&lists[1]))
        };
        // The generator can meet an equality only element by element.
        Ok(Some(if is_alone && *relation == Relation::Equal && lists[0].dimensions == 1 {
            Condition::All(vec![
                compare(|list| Expr::Variable(list.slot, 0)),
                compare(each_element),
            ])
        } else {
            compare(|list| Expr::ListQuery(Box::new(list.clone()), Query::Digest))
        }))
    }
}
