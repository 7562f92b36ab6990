//! The comparer and the cleaning of text agree with their plain definitions.

use harness::base::blob::Blob;
use harness::base::text::clean;
use harness::compare::{Mode, Rules, compare};
use proptest::prelude::*;
use proptest::sample::select;

/// Texts that are often nearly the same, with runs long enough to cross the comparer's buffers.
fn pair() -> impl Strategy<Value = (String, String)> {
    let short = select(&["a", "A", "1", " ", "\n", "\r\n", "\t"][..]).prop_map(str::to_string);
    let long = (select(&["a", " ", "1\n"][..]), select(&[4095, 4096, 70_000][..]))
        .prop_map(|(text, count)| text.repeat(count));
    let piece = prop_oneof![20 => short, 1 => long];
    let both = (piece.clone(), prop::option::weighted(0.1, piece));
    prop::collection::vec(both, 0..12).prop_map(|pieces| {
        pieces.into_iter().map(|(piece, changed)| (piece.clone(), changed.unwrap_or(piece))).unzip()
    })
}

/// Two texts match under `rules` if this is the same for both. It does not try to save memory.
fn normal_form(text: &str, rules: &Rules) -> Vec<String> {
    let text = if rules.ignore_case { text.to_lowercase() } else { text.to_string() };
    let tokens = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines = text.trim_end().lines().map(tokens);
    if rules.any_order {
        let mut lines: Vec<String> = lines.filter(|line| !line.is_empty()).collect();
        lines.sort();
        return lines;
    }
    match rules.mode {
        Mode::Tokens => vec![tokens(&text)],
        Mode::Lines => lines.collect(),
        Mode::Exact => vec![text.clone()],
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn the_streaming_comparer_agrees_with_the_plain_definition(
        (answer, output) in pair(),
        mode in 0..4_usize,
        ignore_case: bool,
        known_share in 0.0..=1.0,
    ) {
        let any_order = mode == 3;
        let mode = [Mode::Tokens, Mode::Lines, Mode::Exact, Mode::Tokens][mode];
        let rules = Rules { mode, ignore_case, any_order, ..Rules::default() };
        let common = answer.bytes().zip(output.bytes()).take_while(|(a, b)| a == b).count();
        let known_equal = (common as f64 * known_share) as u64;
        let is_same =
            answer == output || normal_form(&answer, &rules) == normal_form(&output, &rules);
        let result = compare(&answer.as_str().into(), &output.as_str().into(), known_equal, &rules);
        prop_assert_eq!(result.unwrap().is_same(), is_same);
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn any_way_of_saving_cleans_to_the_same_text(
        line in "[a-zé😀 ]{0,9}",
        count in select(vec![1, 3, 20_000]),
        way in 0..4,
    ) {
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
