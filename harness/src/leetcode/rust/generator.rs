//! A generator to start from, made for a signature.

use crate::leetcode::signature::{Function, Parameter, Signature, Type};

pub fn generator(signature: &Signature) -> String {
    let lines: Vec<String> = match signature {
        Signature::Function(function) => {
            let line = |parameter: &Parameter| {
                format!(
                    "println!(\"{} = {{:?}}\", {});",
                    parameter.name.trim_start_matches("r#"),
                    random_expression(&parameter.kind)
                )
            };
            function.parameters.iter().map(line).collect()
        }
        Signature::Design { class, new, methods } => {
            let names: Vec<&String> =
                [class].into_iter().chain(methods.iter().map(|method| &method.name)).collect();
            let call = |function: &Function| {
                let values: String = function
                    .parameters
                    .iter()
                    .map(|parameter| format!(", {}", random_expression(&parameter.kind)))
                    .collect();
                format!(
                    "    format!(\"[{}]\"{values}),",
                    vec!["{:?}"; function.parameters.len()].join(",")
                )
            };
            let mut lines =
                vec![format!("println!(\"{{:?}}\", {names:?});"), "let arguments = [".to_string()];
            lines.extend([new].into_iter().chain(methods).map(call));
            lines.extend(["];", "println!(\"[{}]\", arguments.join(\",\"));"].map(str::to_string));
            lines
        }
    };
    format!(
        "// Called as `gen SEED SIZE`. Print one input, the same for the same two numbers.
fn main() {{
    let (mut random, size) = solutions::Random::from_args();
    let n = random.int(1..=size.clamp(1, 100) as i64);
    {}
}}
",
        lines.join("\n    ")
    )
}

/// An expression for a random value, whose `Debug` text is valid in a case.
fn random_expression(kind: &Type) -> String {
    const LETTER: &str = "*random.pick(&['a', 'b', 'c'])";
    match kind {
        Type::Bool => "random.below(2) == 1".to_string(),
        Type::Float => "random.float()".to_string(),
        Type::Char => format!("({LETTER}).to_string()"),
        Type::Text => format!("(0..n).map(|_| {LETTER}).collect::<String>()"),
        Type::Nodes(_) | Type::Nested => random_expression(&Type::list_of(Type::INT)),
        Type::Vec(item) => {
            format!("(0..n).map(|_| {}).collect::<Vec<_>>()", random_expression(item))
        }
        _ => "random.int(1..=n)".to_string(),
    }
}
