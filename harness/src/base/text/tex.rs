//! The TeX that statements use, made readable.

/// Pairs of a command and what it draws, as `name:symbol`.
const SYMBOLS: &str = "le:≤ leq:≤ leqslant:≤ ge:≥ geq:≥ geqslant:≥ ne:≠ neq:≠ lt:< gt:> times:× \
    cdot:· ldots:… dots:… cdots:… dotsc:… dotsb:… vdots:⋮ ddots:⋮ leqq:≤ geqq:≥ lbrace:{ \
    rbrace:} ast:* to:→ rightarrow:→ leftarrow:← infty:∞ pm:± approx:≈ equiv:≡ in:∈ notin:∉ \
    sum:Σ prod:Π sqrt:√ oplus:⊕ land:∧ lor:∨ cup:∪ cap:∩ subseteq:⊆ lfloor:⌊ rfloor:⌋ lceil:⌈ \
    rceil:⌉ alpha:α beta:β pi:π varepsilon:ε epsilon:ε ell:l mid:| vert:| lvert:| rvert:| \
    bmod:mod div:÷ log:log min:min max:max gcd:gcd mod:mod left: right: limits: displaystyle: \
    text: texttt: textbf: textit: mathrm: mathbf: mathit: mathtt: mathcal: operatorname:";

/// The characters that have a superscript or a subscript form, and those forms.
pub const RAISED: (&str, &str) = ("0123456789+-()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱ");
pub const LOWERED: (&str, &str) = ("0123456789+-=()nijkm", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢⱼₖₘ");

/// Deeper formulas are shown as they were written.
const MAX_DEPTH: usize = 16;

/// A formula in plain characters: `1 \le n \le 10^5` becomes `1 ≤ n ≤ 10⁵`.
pub fn formula(source: &str) -> String {
    nested_formula(source, 0)
}

/// What a command such as `le` draws.
pub fn symbol(name: &str) -> Option<&'static str> {
    SYMBOLS.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix(':'))
}

fn nested_formula(mut rest: &str, depth: usize) -> String {
    if depth > MAX_DEPTH {
        return rest.to_string();
    }
    let mut out = String::new();
    let next = |rest: &mut &str| nested_formula(argument(rest), depth + 1);
    while let Some(character) = rest.chars().next() {
        if character == '{' {
            out += &next(&mut rest);
            continue;
        }
        rest = &rest[character.len_utf8()..];
        match character {
            '^' => out += &script(&next(&mut rest), '^', RAISED),
            '_' => out += &script(&next(&mut rest), '_', LOWERED),
            '~' => out.push(' '),
            '\\' => match command(&mut rest) {
                "frac" | "dfrac" => {
                    out += &format!("{}/{}", grouped(next(&mut rest)), grouped(next(&mut rest)))
                }
                "sqrt" => out += &format!("√{}", grouped(next(&mut rest))),
                "pmod" => out += &format!("(mod {})", next(&mut rest)),
                "," | ";" | " " | "\\" | "quad" => out.push(' '),
                name => match symbol(name) {
                    Some(symbol) => out += symbol,
                    None if name.len() == 1 => out += name,
                    None => out += &format!("\\{name}"),
                },
            },
            other => out.push(other),
        }
    }
    out
}

/// A statement in LaTeX as Markdown, with its formulas kept between dollar signs.
pub fn to_markdown(source: &str) -> String {
    let lines: Vec<&str> =
        source.lines().filter(|line| !line.trim_start().starts_with('%')).collect();
    let markdown = prose(&lines.join("\n").replace("``", "\"").replace("''", "\""), 0);
    markdown.trim().to_string() + "\n"
}

fn prose(mut rest: &str, depth: usize) -> String {
    let mut out = String::new();
    while let Some(at) = rest.find(['\\', '$', '~']).filter(|_| depth < MAX_DEPTH) {
        out += &with_ligatures(&rest[..at]);
        let mark = rest.as_bytes()[at];
        rest = &rest[at + 1..];
        if mark == b'~' {
            out.push(' ');
        } else if mark == b'$' {
            let start = usize::from(rest.starts_with('$'));
            let end = rest[start..].find('$').map_or(0, |end| end + 2 * start + 1);
            let (math, after) = rest.split_at_checked(end).unwrap_or(("", rest));
            out += &format!("${math}");
            rest = after;
        } else {
            let name = command(&mut rest);
            rest = rest.strip_prefix('*').unwrap_or(rest);
            let mut inner = || prose(argument(&mut rest), depth + 1);
            out += &match name {
                "problemname" => format!("# {}\n", inner()),
                "section" | "subsection" => format!("\n## {}\n", inner()),
                "emph" | "textit" => format!("*{}*", inner()),
                "textbf" => format!("**{}**", inner()),
                "texttt" | "t" => format!("`{}`", inner()),
                "begin" | "end" if inner() == "verbatim" => "\n```".to_string(),
                "begin" | "end" | "noindent" | "centering" => String::new(),
                "item" => "-".to_string(),
                "\\" => "\n".to_string(),
                "ldots" | "dots" => "…".to_string(),
                "%" | "&" | "," | " " => name.replace(',', " "),
                _ => format!("\\{name}"),
            };
        }
    }
    out + &with_ligatures(rest)
}

fn with_ligatures(text: &str) -> String {
    text.replace("<<", "\"").replace(">>", "\"").replace(" --- ", " — ")
}

/// Takes the name after a backslash: letters, or one other character.
pub fn command<'a>(rest: &mut &'a str) -> &'a str {
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let name;
    (name, *rest) = rest.split_at(letters.max(rest.chars().next().map_or(0, char::len_utf8)));
    name
}

/// Takes a group in braces, a command, or one character.
pub fn argument<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_start();
    let Some(inner) = text.strip_prefix('{') else {
        let mut chars = text.chars();
        let is_command = chars.next() == Some('\\');
        *rest = chars.as_str();
        if is_command {
            command(rest);
        }
        return &text[..text.len() - rest.len()];
    };
    let mut open = 1;
    let end = inner.find(|character| {
        open += i32::from(character == '{') - i32::from(character == '}');
        open == 0
    });
    *rest = end.map_or("", |end| &inner[end + 1..]);
    &inner[..end.unwrap_or(inner.len())]
}

fn script(text: &str, sign: char, (plain, small): (&str, &str)) -> String {
    let shrunk = text.chars().map(|character| small.chars().nth(plain.find(character)?));
    shrunk
        .collect::<Option<String>>()
        .unwrap_or_else(|| format!("{sign}{}", grouped(text.to_string())))
}

fn grouped(text: String) -> String {
    if text.chars().all(char::is_alphanumeric) { text } else { format!("({text})") }
}
