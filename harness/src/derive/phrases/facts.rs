//! How a statement restricts its input.

use Meaning::*;
use Reach::*;

/// Of the phrase's `{names}`, or else of what the sentence last spoke of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Nothing,
    /// It restricts the input in a way that no description can say.
    Unsaid,
    /// The `{chain}` holds.
    Compare,
    /// One of the two chains does.
    Either,
    /// It is in the `{relation}` to the `{expr}`, or between the two, or equal to the one.
    Value,
    /// The same for its length, for a tree's number of nodes, and for a class's number of calls.
    Length,
    Nodes,
    Calls,
    /// The same for how often the `{choices}` occur in it.
    Occurs,
    /// The same for several, each with its own `{expr}`.
    Lengths,
    SameLength,
    EvenLength,
    /// It has so many rows and columns.
    Shape,
    /// It is one of the `{choices}`; it is a string of them.
    Among,
    MadeOf,
    Text,
    Binary,
    Positive,
    NotNegative,
    NotZero,
    Even,
    Odd,
    Multiple,
    Divisor,
    /// The several that it is are equal.
    Equal,
    /// It is an element of the `{expr}`.
    Within,
    /// It has so many decimals.
    Decimals,
    /// Of the numbers between the two `{expr}`, or else from the first to its length.
    Permutation,
    Increasing,
    Decreasing,
    Is(Trait),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trait {
    Distinct,
    Rising,
    Falling,
    NoLeadingZero,
    /// Words with one space between them.
    Spaced,
    Brackets,
    SearchTree,
    Tree,
    Connected,
    Simple,
    NoLoops,
    NoRepeats,
    Directed,
    Acyclic,
    /// Each edge leads from a parent to its child.
    Rooted,
}

impl Trait {
    pub fn is_of_graphs(self) -> bool {
        use Trait::*;
        !matches!(self, Distinct | Rising | Falling | NoLeadingZero | Spaced | Brackets)
    }
}

/// Where a phrase may stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// As a clause of its own.
    Clause,
    /// Right after what it speaks of.
    After,
    /// Also before it, or amid other words.
    Near,
}

/// The longest that fits is taken, and of those the first.
pub const PHRASES: &[(Reach, &str, Meaning)] = &[
    // Bounds.
    (Clause, "{chain} [ denote/indicate/mean ... ]", Compare),
    (Clause, "either? {chain} ,? or {chain}", Either),
    (After, "{relation} {expr}", Value),
    (
        After,
        "be/lie? integer/number/real? ( between | in range from? | from | ranging/range from ) {expr} and/to/through {expr}",
        Value,
    ),
    (
        After,
        "be/lie? integer/number/real? ( in/within range/interval/segment? | ∈ | belong to range/interval/segment? ) '[' {expr} , {expr} ']'",
        Value,
    ),
    (After, "be between/range '[' {expr} , {expr} ']'", Value),
    (After, "be/∈ {choices}", Among),
    (After, "be {expr}", Value),
    (After, "( = | be same )", Equal),
    (Near, "be either {choices}", Among),
    (After, "be true or false", Nothing),
    (After, "be either true or false", Nothing),
    (
        After,
        "( exist/appear/occur in | be element/integer of/from | be present in ) array? {expr}",
        Within,
    ),
    (After, "( divide | be divisor of ) {expr}", Divisor),
    (After, "can be {choices}", Among),
    (After, "= either {choices}", Among),
    (After, "= {expr} or {expr}", Among),
    (Near, "positive", Positive),
    (Near, "nonnegative", NotNegative),
    (Near, "nonzero", NotZero),
    (After, "be even", Even),
    (After, "be odd", Odd),
    (Near, "even integer/number", Even),
    (Near, "odd integer/number", Odd),
    (After, "be? ( multiple of | divisible by ) {expr}", Multiple),
    (
        Near,
        "given? with/to? exactly/≤? {expr} ( digit after decimal? point | decimal place/digit | digit after decimal )",
        Decimals,
    ),
    // Lengths.
    (After, "of/with size/dimension {side} '*' {side}", Shape),
    (After, "of/with/contain/whose length/size be? exactly? {expr}", Length),
    (After, "of/with/contain/whose length/size be? of? {relation} {expr}", Length),
    (After, "of/with/contain/whose length/size be? between/from {expr} and/to {expr}", Length),
    (Near, "length - {expr}", Length),
    (After, "be? {expr} character/letter/digit long", Length),
    (After, "of/with/contain exactly? {expr} character/element/integer/number", Length),
    (After, "of/with/contain {relation} {expr} character/letter/digit/element", Length),
    (After, "of/with/contain between/from {expr} and/to {expr} character/letter/digit", Length),
    (After, "of/with length/size {expr} and {expr} ,? respectively", Lengths),
    (After, "of/with/contain even length", EvenLength),
    (After, "be of even length", EvenLength),
    (Near, "( nonempty | if it be nonempty )", Nothing),
    (After, "of/with/contain/be* same/= length", SameLength),
    (
        Near,
        "{side} '*' {side} integer/binary/character/d/D/2/0/-/—* matrix/grid/board/array/table/image",
        Shape,
    ),
    (Clause, "number of vertex [ in ~ [ {names} ] ~ ] be in? range '[' {expr} , {expr} ']'", Nodes),
    (
        Clause,
        "number of vertex [ in ~ ] ( be {expr} | {relation} {expr} | be between {expr} and {expr} )",
        Nodes,
    ),
    (Clause, "[ there ] {relation} {expr} sum? call/operation ...", Calls),
    (Clause, "... be called {relation} {expr} time ...", Calls),
    // Letters and words.
    (After, "contain/of/with {choices}", MadeOf),
    (After, "contain/of/with exactly? {expr} {choices}", MadeOf),
    (
        After,
        "contain/of/with ( {relation} {expr} | between/from {expr} and/to {expr} ) {letters}",
        MadeOf,
    ),
    (Near, "{letters}", MadeOf),
    (Near, "binary", Binary),
    (Near, "binary tree/representation/number/operation", Nothing),
    (After, "be nonempty? string", Text),
    (After, "be character from/in string? {choices}", MadeOf),
    (
        Near,
        "( not contain any? | contain no | without any? | with no | no ) leading 0 [ except for? ~ 0 ~ ]",
        Is(Trait::NoLeadingZero),
    ),
    (
        Near,
        "( not contain any? | contain no | without any? | there be no ) leading or/and trailing space",
        Is(Trait::Spaced),
    ),
    (Near, "[ 2? consecutive? word/token in {names} ] be? spaced", Is(Trait::Spaced)),
    (Clause, "there be 1? space between ~ 2? word", Is(Trait::Spaced)),
    (
        Near,
        "regular/balanced/correct/valid bracket/parenthese/parenthesi sequence/string",
        Is(Trait::Brackets),
    ),
    (
        Near,
        "( there be | there | contain ) [ exactly | {relation} ] {expr} [ of each ] {choices}",
        Occurs,
    ),
    (Near, "{choices} appear/occur exactly? once", Occurs),
    // Lists.
    (Near, "distinct [ from each other | from 1 another ]", Is(Trait::Distinct)),
    (
        Near,
        "( not contain any? | contain no | without | there be no | with no ) duplicate",
        Is(Trait::Distinct),
    ),
    (
        Clause,
        "no 2 ~ [ {names} ] ( be/contain/share/lie/occupy ~ same ~ | coincide | be identical | = )",
        Is(Trait::Distinct),
    ),
    (Clause, "each ~ [ {names} ] be distinct", Is(Trait::Distinct)),
    (Clause, "each ~ [ {names} ] be? appear/occur/present ~ ≤ once", Is(Trait::Distinct)),
    (Clause, "no ~ [ {names} ] appear/occur ( twice | more than once )", Is(Trait::Distinct)),
    (Near, "length/size of ~ permutation", Nothing),
    (Near, "permutation", Permutation),
    (Near, "permutation of ~ [ from | between ] {expr} to/and/through/… {expr}", Permutation),
    (
        Near,
        "permutation of ~ '('/'{'/'['? {expr} [ , 1/2 ] [ , 2/3 ] ,? … ,? {expr} ')'/'}'/']'?",
        Permutation,
    ),
    (Near, "permutation of ~ [ in range ] '[' {expr} , {expr} ']'", Permutation),
    (
        Near,
        "each integer/number/value from {expr} to {expr} appear/occur exactly once",
        Permutation,
    ),
    (Near, "( sorted | sorted? in? rising order? )", Is(Trait::Rising)),
    (
        Near,
        "( sorted in? rising/increasing? order? by/of {names} [ in rising/increasing order ] | sorted by ~ {names} )",
        Is(Trait::Rising),
    ),
    (Near, "sorted? in? falling order?", Is(Trait::Falling)),
    (Near, "sorted? in? increasing order?", Increasing),
    (Near, "sorted? in? decreasing order?", Decreasing),
    // Graphs.
    (Near, "bst", Is(Trait::SearchTree)),
    (Near, "tree", Is(Trait::Tree)),
    (Near, "connected", Is(Trait::Connected)),
    (
        Near,
        "( be connected by/with/to/in | connected by/with/to/component | directly connected )",
        Nothing,
    ),
    (
        Clause,
        "( ~ possible to | ~ 1? can ) reach/travel/get/go/move ~ [ any/each ~ ] from/to/between any/each ~ [ to/from any/each ~ ] ...",
        Is(Trait::Connected),
    ),
    (
        Clause,
        "( each/any ~ be reachable from any/each | there be/exist? [ ≥ 1 ] path/route between any/each ) ~ 2? ~",
        Is(Trait::Connected),
    ),
    (Near, "simple [ connected/undirected/directed/weighted* graph ]", Is(Trait::Simple)),
    (
        Clause,
        "from any/each ~ ,? ~ 1? can reach/get/travel/go ~ any/each ...",
        Is(Trait::Connected),
    ),
    (Near, "power of 2/3/10", Unsaid),
    (Near, "simple path/cycle", Nothing),
    (
        Near,
        "( no | not contain any? | without ) ( loop ,? and/or/nor no? multiedge | multiedge ,? and/or/nor no? loop )",
        Is(Trait::Simple),
    ),
    (Near, "( no | not contain any? | without ) loop", Is(Trait::NoLoops)),
    (Clause, "no ~ connect ~ to/with", Is(Trait::NoLoops)),
    (Clause, "no edge/road from/connecting vertex to/with", Is(Trait::NoLoops)),
    (Clause, "each ~ ( connect | be ~ between ) 2 distinct ~", Is(Trait::NoLoops)),
    (Clause, "no 2 ~ connect/connecting same ~", Is(Trait::NoRepeats)),
    (Clause, "for each pair of ~ [ {names} ] ,? there exist? ≤ 1 ...", Is(Trait::NoRepeats)),
    (Clause, "each pair of ~ contain ≤ 1 ...", Is(Trait::NoRepeats)),
    (Near, "( no | not contain any? | without ) multiedge", Is(Trait::NoRepeats)),
    (Near, "[ there exist? ] ≤ 1 ~ between/connecting any/each/same? ~ 2? ~", Is(Trait::NoRepeats)),
    (
        Near,
        "( each/any pair of ~ | each/any 2 ~ ) be connected by/with ≤ 1 ~",
        Is(Trait::NoRepeats),
    ),
    (Near, "between each/any 2? ~ ,? there ≤ 1 ~", Is(Trait::NoRepeats)),
    (Near, "directed", Is(Trait::Directed)),
    (Near, "( acyclic | no cycle | not contain any? cycle )", Is(Trait::Acyclic)),
    (Near, "{expr} be parent of ~ {expr}", Is(Trait::Rooted)),
    // These restrict nothing.
    (
        Near,
        "for each/any valid/integer/pair/indice/index/of* [ {chain} | {names} ] [ such that | with | where | satisfying ]",
        Nothing,
    ),
    (
        Near,
        "for each/any? i/j ( in/∈ range? '[' {expr} , {expr} ']' | = {expr} [ , 1/2/3 ] ,? … ,? {expr} )",
        Nothing,
    ),
    (Near, "( if | for | when | whenever ) i ≠/< j ,? then?", Nothing),
    (Near, "( undirected | weighted | unweighted | rooted | unrooted | standard input )", Nothing),
    (Near, "not necessarily ~ distinct/connected/sorted/simple/same", Nothing),
    (
        Near,
        "may/might/possibly not? be? contain/coincide/repeat/exist/overlap/appear/intersect/fit/exceed/=/same/\
         empty/negative/0/large/duplicate/loop/multiedge/multiple/several/disconnected/connected/distinct/sorted/simple/any ...",
        Nothing,
    ),
    (
        Near,
        "can/could ( contain/coincide/repeat/exist/overlap | be? =/same/empty/negative/duplicate/loop/multiedge/multiple/several/disconnected ) ...",
        Nothing,
    ),
    (
        Near,
        "( not guarantee | it be possible for/that | no limit/bound/constraint/restriction on/to/for ) ...",
        Nothing,
    ),
    (Clause, "sum ... not bounded/limited/constrained", Nothing),
    (Clause, "... ( optimally | negligible | infinite number/supply/amount ) ...", Nothing),
    (Clause, "constraint ~ guarantee ...", Nothing),
    (Clause, "guarantee that? ,? under/within/for ~ constraint/restriction ...", Nothing),
    (Clause, "guarantee ... under/within ~ constraint/restriction", Nothing),
    (Near, "answer/solution be distinct", Unsaid),
    (Clause, "answer within ...", Nothing),
    (Clause, "... fast ~ input/output/reading/io ...", Nothing),
    (Clause, "... use ... bit integer? type ...", Nothing),
    (Near, "where {names} be/denote/denoting/represent ith ...", Nothing),
    (Near, "multiple/several independent? test/line/query", Nothing),
    (Near, "number/count/amount of distinct", Nothing),
    (Near, "exactly {expr} ~ line/integer/number/character/string", Nothing),
    (Near, "in/on same line/format/order/way/manner", Nothing),
    (Near, "numbered/labeled/labelled/number from? {expr} to/through {expr}", Nothing),
    (Near, "( it can be shown/proved/proven | we/1 can show/prove ) ...", Nothing),
    (Near, "namely ...", Nothing),
    (Clause, "original constraint", Nothing),
];
