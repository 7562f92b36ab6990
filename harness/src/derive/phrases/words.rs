//! Single words, and what may stand for them.

/// What a phrase becomes. The longest that fits is taken.
pub const SYNONYMS: &[(&str, &str)] = &[
    (
        "",
        "a, an, the, also, only, single, just, both, english, latin, pairwise, mutually, the given, \
          inclusive, inclusively, both inclusive, space separated, spaced, space delimited, whitespace separated, \
          single space separated, separated by space, separated by a space, separated with space, separated with a space, \
          separated from each other by a space, space seperated, seperated by space, seperated by a space, \
          of the english alphabet, of the latin alphabet, of english alphabet, of latin alphabet, \
          from the english alphabet, from the latin alphabet, always, itself, indexed, corresponding, \
          furthermore, moreover, additionally, in addition, note that, please note that, however, here",
    ),
    (
        "spaced",
        "separated by a single space, separated by single space, separated by one space, \
                separated by exactly one space",
    ),
    (
        "be",
        "is, are, can only be, may only be, can be only, will be, must be, should be, was, were, being, will",
    ),
    ("each", "every, all, all the, all of the, all of, each of, each of the, any of the"),
    ("oneof", "one of, one of the"),
    (
        "contain",
        "containing, consist of, consisting of, consist only of, consisting only of, has, have, having, \
                 consist, consisting, contain of, will contain, include, comprise, comprise of, comprised of, comprising, \
                 composed of, composed only of, made of, made up of, hold, consisted of, consist solely of, \
                 consisting solely of, can contain only, can only contain, may contain only, may only contain, containg, \
                 consist entirely of, would contain, will consist of, will have, should contain",
    ),
    ("given", "you are given, you re given, you will be given, we are given, give, provided"),
    ("if", "provided that"),
    ("follow", "will follow, come"),
    (
        "guarantee assume",
        "you may assume, you can assume, you may safely assume, it can be assumed, it may be assumed, \
         it is known",
    ),
    ("guarantee assume exist", "there is always, there always exists, always exists"),
    ("not guarantee", "not guaranteed, it is not guaranteed"),
    (
        "guarantee",
        "guaranteed, it is guaranteed, it guaranteed, its guaranteed, is guaranteed to, are guaranteed to, \
                   it is ensured, it is assured, we promise, tests are such, we guarantee, input is generated such, input is generated in a way, \
                   additional constraint, additional constraint on the input, guranteed, gauranteed, \
                   the input is generated such, the input is generated in a way, the input is generated so, \
                   the test cases are generated such, the test cases are generated so, the testcases are generated such, \
                   test cases are generated such, test data are generated such, the input is given such, \
                   the input is such, the tests are generated such, the input data is generated such",
    ),
    (
        "test",
        "test case, testcase, case, set of input data, sets of input data, input data set, data set, dataset, \
              set of test data, input set, test set, scenario, set of input, subtest",
    ),
    (
        "overall",
        "over all test cases, over all testcases, over all the test cases, over all the testcases, over all tests, \
                 across all test cases, across all testcases, across all the test cases, across all tests, over all cases, \
                 for all test cases, for all testcases, for all the test cases, for all tests, in all test cases, in all testcases, \
                 in all the test cases, in all tests, among all test cases, among all testcases, of all test cases, \
                 over all sets of input data, for all sets of input data, over all input data sets, across all sets of input data, \
                 over all input test cases, on all test cases, over the test cases, over test cases, over all queries, across the test cases, over all inputs, for a particular test file, \
                 in one input file, in a single input file, in a single input, in one input, in each input file, in each input, \
                 in one test, in a test, in a single test, in a single test file, in one test file, in each test file, \
                 in a test file, for each input file, for each input, within one input file, for a single input file, \
                 for a single input, in the test, over all test cases in a single input, across test cases, \
                 over all test cases in a test, from all test cases, for all cases, across all cases, in an input file, \
                 contained in a single input, in the input file, for one input file, over all the tests, throughout all test cases",
    ),
    ("in", "from the set, from set"),
    ("sum", "total sum, total, summation, total of, sum total"),
    ("magnitude", "absolute value"),
    (
        "≤",
        "at most, atmost, does not exceed, do not exceed, will not exceed, not exceed, not exceeding, no more than, \
           not more than, not greater that, not greater than, no greater than, less than or equal to, less or equal to, less or equal than, \
           never exceed, no larger than, not larger than, smaller than or equal to, smaller than or equal, less than or equal, cannot exceed, should not exceed, up to, \
           no longer than",
    ),
    (
        "≥",
        "at least, atleast, not less than, no less than, greater than or equal to, not smaller than",
    ),
    ("<", "less than, smaller than, strictly less than"),
    (">", "greater than, larger than, strictly greater than"),
    ("=", "equal to, equal"),
    ("≠", "not equal to, does not equal"),
    ("not", "does not, do not, will not, cannot, never"),
    ("distinct", "unique, different, differ"),
    ("duplicate", "duplicated, repeated, repeating, parallel"),
    (
        "rising",
        "non decreasing, nondecreasing, from lowest to highest, from smallest to largest, non descending, ascending, weakly increasing",
    ),
    (
        "falling",
        "non increasing, nonincreasing, from highest to lowest, from largest to smallest, non ascending, descending",
    ),
    ("increasing", "strictly increasing, strictly ascending"),
    ("decreasing", "strictly decreasing, strictly descending"),
    ("nonnegative", "non negative"),
    ("nonempty", "non empty, not empty"),
    ("nonzero", "non zero"),
    ("lowercase", "lower case, small, lower, lowercased"),
    ("uppercase", "upper case, capital, upper"),
    (
        "letter",
        "alphabet, alphabetic character, alphabetical character, alphabetic letter, alphabet letter",
    ),
    ("character", "char, symbol"),
    ("integer", "integer number, whole number, integer value, int, integral"),
    ("positive integer", "natural number"),
    (
        "real",
        "real number, floating point number, float, decimal number, real value, floating point value",
    ),
    ("binary string", "bit string"),
    ("loop", "self loop, self edge, selfloop"),
    (
        "multiedge",
        "multi edge, multiple edge, double edge, parallel edge, duplicate edge, repeated edge, multiple road",
    ),
    ("vertex", "vertices, node, city, cities"),
    ("query", "queries"),
    ("entry", "entries"),
    ("matrix", "matrices"),
    ("directed", "one way, unidirectional, oriented"),
    ("undirected", "bidirectional, bi directional, two way, non directed, un directed"),
    ("directed acyclic", "dag"),
    (
        "perfect",
        "square number, complete graph, complete binary, complete undirected, complete directed",
    ),
    ("ensure", "to guarantee, can guarantee"),
    ("bst", "binary search tree"),
    (
        "namely",
        "that is, in other words, for example, formally, more formally, meaning, which means, this means",
    ),
    ("next", "following, subsequent, succeeding, remaining, further, additional"),
    (
        "then",
        "after that, after this, finally, afterwards, this is followed by, it is followed by, after which, \
              this line is followed by, they are followed by, lastly",
    ),
    ("followed", "followed by, and then, and is followed by"),
    ("0", "zero, zeroes"),
    ("1", "one"),
    ("2", "two"),
    ("3", "three"),
    ("4", "four"),
    ("5", "five"),
    ("6", "six"),
    ("7", "seven"),
    ("8", "eight"),
    ("9", "nine"),
    ("10", "ten"),
];

/// Other words of two letters are names: `ai`, `nm`.
pub const ORDINARY_PAIRS: &str =
    "of to in is it on or an as at be by do if no so we he up us me my go th st nd rd re un";

/// The letters that a phrase stands for.
pub const LETTERS: &[(&str, &str)] = &[
    ("lowercase", "a-z"),
    ("uppercase", "A-Z"),
    ("letter", "A-Za-z"),
    ("alphabetic", "A-Za-z"),
    ("letter lowercase", "a-z"),
    ("alphanumeric", "0-9A-Za-z"),
    ("digit", "0-9"),
    ("bit", "01"),
    ("decimal digit", "0-9"),
    ("space", " "),
    ("parenthese", "()"),
    ("printable ascii", " -~"),
    ("question mark", "?"),
    ("dot", "."),
    ("period", "."),
    ("asterisk", "*"),
    ("star", "*"),
    ("underscore", "_"),
    ("hyphen", "-"),
    ("comma", ","),
];

/// Nouns that stand for a thing of the input where its name is left out.
pub const ELEMENT_NOUNS: &str = "value element number integer entry item";
pub const TEXT_NOUNS: &str = "string word name character letter cell pattern text row grid";
pub const ROW_NOUNS: &str = "pair tuple triple triplet segment interval line query";
pub const POINT_NOUNS: &str = "point coordinate position location square";
pub const EDGE_NOUNS: &str = "edge road graph connection";

/// These add nothing to a sentence that is otherwise understood.
pub const FILLERS: &str = "be and that which each of in it they them these this those their its with given input array list sequence \
    matrix contain guarantee respectively where such then other some either satisfy satisfie hold condition following next data \
    valid test for to there vertex exactly above among arbitrary linked initial original order non real form represent \
    assume described describe on mentioned indeed structure numerical similarly do whole resulting formed whose time";
/// A sentence that has one of these outside what was understood may restrict the input.
pub const CUES: &str = "guarantee distinct duplicate sorted rising falling increasing decreasing permutation connected acyclic \
    exactly no not none neither nor never cannot prime coprime even odd divisible divisor multiple palindrome palindromic \
    exist convex simple regular balanced correct overlap overlapping intersect disjoint same coincide random randomly \
    uniformly nonzero consistent reachable bst perfect chronological once twice generated strongly opening lexicographically rotated";
/// What stands near one of these holds only sometimes, or not at all.
pub const CONDITIONALS: &str = "if or not no unless except otherwise when whether neither nor";
/// In a story, these describe the input if they follow "given".
pub const STORY_CUES: &str = "distinct sorted rising falling increasing decreasing permutation connected acyclic simple \
    convex regular balanced overlapping disjoint bst perfect valid prime palindrome palindromic rotated even odd";
/// From one of these on, a story speaks of the task.
pub const TASK_WORDS: &str = "return find determine print output calculate compute count check task want decide construct \
    how what design implement your make convert sort tell remove merge partition reconstruct choose tasked move \
    split delete rearrange reorder wishe pick said create replace";
/// A grid most likely has just one cell that is called so.
pub const LANDMARKS: &str = "start starting exit entrance goal destination finish";
/// In the Input section, a sentence that opens with one of these states a fact, unless it has one of those.
pub const FACT_OPENERS: &str =
    "array sequence element value number first last maximum minimum answer half";
pub const EXPLAINING_WORDS: &str = "line test ith denote denoting represent mean describe described indicate numbered \
    correspond follow given contain if separated";
/// What a contest's story lets one assume is about the task, unless it has one of these.
pub const OUTCOME_WORDS: &str = "answer solution input";
