use harness::base::blob::Blob;
use harness::base::text::clean;
use harness::compare::{Mode, Rules, compare};
use proptest::prelude::*;

/// Texts that are often nearly the same, with runs long enough to cross the comparer's buffers.
fn pair() -> impl Strategy<Value = (String, String)> {
    let piece = prop_oneof![
        20 => prop::sample::select(vec!["a", "A", "1", " ", "\n", "\r\n", "\t"]).prop_map(str::to_string),
        1 => (prop::sample::select(vec!["a", " ", "1\n"]), prop::sample::select(vec![4095, 4096, 70_000])).prop_map(|(text, count)| text.repeat(count)),
    ];
    let both = (piece.clone(), prop::option::weighted(0.1, piece));
    prop::collection::vec(both, 0..12).prop_map(|pieces| {
        pieces.into_iter().map(|(own, other)| (own.clone(), other.unwrap_or(own))).unzip()
    })
}

/// What the rules mean, with no thought for memory.
fn essence(text: &str, rules: &Rules) -> Vec<String> {
    let text = if rules.ignore_case { text.to_lowercase() } else { text.to_string() };
    let tokens = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut lines: Vec<String> = text.trim_end().lines().map(tokens).collect();
    if rules.any_order {
        lines.retain(|line| !line.is_empty());
        lines.sort();
        return lines;
    }
    match rules.mode {
        Mode::Tokens => vec![tokens(&text)],
        Mode::Lines => lines,
        Mode::Exact => vec![text],
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn the_streaming_comparer_agrees_with_the_plain_definition((answer, output) in pair(), mode in 0..4_usize, ignore_case: bool, share in 0.0..=1.0) {
        let rules = Rules { mode: [Mode::Tokens, Mode::Lines, Mode::Exact, Mode::Tokens][mode], ignore_case, any_order: mode == 3, ..Rules::default() };
        let common = answer.bytes().zip(output.bytes()).take_while(|(a, b)| a == b).count();
        let result = compare(&answer.as_str().into(), &output.as_str().into(), (common as f64 * share) as u64, &rules).unwrap();
        prop_assert_eq!(result.is_same(), essence(&answer, &rules) == essence(&output, &rules));
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn any_way_of_saving_cleans_to_the_same_text(line in "[a-zé😀 ]{0,9}", count in prop::sample::select(vec![1, 3, 20_000]), way in 0..4) {
        let text = format!("x{line}\n").repeat(count);
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n").replace(' ', "\u{a0}"));
        let bytes: Vec<u8> = match way {
            0 => saved.into_bytes(),
            1 => saved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 => saved.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.as_bytes()[..text.len() - 1].to_vec(),
        };
        prop_assert_eq!(clean::text(Blob::from(bytes)).unwrap().to_text().unwrap(), text);
    }
}
