//! What each online judge accepts, and how it runs a solution.
//!
//! The figures come from contestants' notes and from Kattis's `problemtools`. What no source
//! confirms is left empty. The standard of C++ decides how a source is built. The other figures
//! only shape the file that is sent, and lead to warnings.

use super::fields::Fields;
use super::keys::{Setting, Table, keys};
use crate::base::language::{Family, Language};
use crate::base::units::Size;
use anyhow::{Result, ensure};
use toml_edit::{Item, value};

const ATCODER_CRATES: &str = "ac-library-rs@0.2.0 alga@0.9.3 amplify@4.9.0 amplify_derive@4.0.1 \
    amplify_num@0.5.3 argio@0.2.0 ascii@1.1.0 az@1.2.1 bitset-fixed@0.1.0 bitvec@1.0.1 bstr@1.12.0 \
    btreemultimap@0.1.1 counter@0.7.0 easy-ext@1.0.2 either@1.15.0 fixedbitset@0.5.7 \
    getrandom@0.3.3 glidesort@0.1.2 hashbag@0.1.12 im-rc@15.1.0 indexing@0.4.1 indexmap@2.11.0 \
    itertools@0.14.0 itertools-num@0.1.3 lazy_static@1.5.0 libm@0.2.15 maplit@1.0.2 memoise@0.3.2 \
    multimap@0.10.1 multiversion@0.8.0 nalgebra@0.34.0 ndarray@0.16.1 num@0.4.3 num-bigint@0.4.6 \
    num-complex@0.4.6 num-derive@0.4.2 num-integer@0.1.46 num-iter@0.1.45 num-rational@0.4.2 \
    num-traits@0.2.19 omniswap@0.1.0 once_cell@1.21.3 ordered-float@5.0.0 pathfinding@4.14.0 \
    permutohedron@0.2.4 petgraph@0.8.2 primal@0.3.3 proconio@0.5.0 rand@0.9.2 rand_chacha@0.9.0 \
    rand_core@0.9.3 rand_distr@0.5.1 rand_hc@0.4.0 rand_pcg@0.9.0 rand_xorshift@0.4.0 \
    rand_xoshiro@0.7.0 recur-fn@2.2.0 regex@1.11.2 rpds@1.1.1 rustc-hash@2.1.1 smallvec@1.15.1 \
    static_assertions@1.1.0 statrs@0.18.0 superslice@1.0.0 tap@1.0.1 text_io@0.1.13 \
    thiserror@2.0.16 varisat@0.2.2";

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];
const CPP_STANDARDS: [&str; 6] = ["11", "14", "17", "20", "23", "26"];

#[derive(Clone, Debug, Default)]
pub struct OnlineJudge {
    pub name: String,
    /// The hosts of its links. Each also covers its subdomains.
    pub hosts: Vec<String>,
    pub source_limit: Option<Size>,
    /// The crates that it supplies, each as `name` or `name@version`.
    pub crates: Vec<String>,
    /// The starts of the names of the C++ headers that it has beyond GCC's.
    pub headers: Vec<String>,
    /// Empty if it is not known.
    pub rust_version: String,
    pub editions: Vec<Edition>,
    pub stack: Option<Size>,
    pub online_judge: DefinedIn,
    /// The year of its standard of C++, such as `23`. Empty if it is not known.
    pub cpp_standard: String,
    pub java_stack: Option<Size>,
    /// The class that it runs, which must be in no package. Empty if any class will do.
    pub java_class: String,
}

keys!(OnlineJudge {
    hosts,
    source_limit,
    crates,
    headers,
    rust_version,
    editions,
    stack,
    online_judge,
    cpp_standard,
    java_stack,
    java_class
});

impl OnlineJudge {
    /// Whether it defines `ONLINE_JUDGE` for programs in `language`.
    pub fn defines_online_judge(&self, language: &Language) -> bool {
        match &self.online_judge {
            DefinedIn::All => true,
            DefinedIn::Only(names) => names.contains(&language.name),
        }
    }

    /// The stack that it gives to programs in `language`, if that is known.
    pub fn stack_for(&self, language: &Language) -> Option<Size> {
        if language.family == Family::Java { self.java_stack } else { self.stack }
    }

    /// The name and version of each crate that the judge has. An unknown version is empty.
    pub fn supplied(&self) -> impl Iterator<Item = (&str, &str)> {
        self.crates.iter().map(|entry| entry.split_once('@').unwrap_or((entry, "")))
    }

    /// The judge's version of `package`, or `None` if it lacks that package.
    pub fn version_of(&self, package: &str) -> Option<&str> {
        let is_package = |name: &str| name.replace('_', "-") == package.replace('_', "-");
        self.supplied().find(|(name, _)| is_package(name)).map(|(_, version)| version)
    }
}

pub struct OnlineJudges(Vec<OnlineJudge>);

impl Default for OnlineJudges {
    fn default() -> OnlineJudges {
        let words = |text: &str| text.split_whitespace().map(str::to_string).collect();
        let judge = |name: &str, hosts: &str, rust_version: &str, editions: &str| OnlineJudge {
            name: name.to_string(),
            hosts: words(hosts),
            rust_version: rust_version.to_string(),
            editions: editions.split_whitespace().flat_map(Edition::new).collect(),
            ..OnlineJudge::default()
        };
        OnlineJudges(vec![
            OnlineJudge {
                source_limit: Some(Size(64 << 10)),
                stack: Some(Size::mib(256)),
                online_judge: DefinedIn::All,
                cpp_standard: "23".to_string(),
                java_stack: Some(Size::mib(64)),
                ..judge("Codeforces", "codeforces.com", "1.89.0", "2021 2024")
            },
            OnlineJudge {
                source_limit: Some(Size(512 << 10)),
                crates: words(ATCODER_CRATES),
                headers: words("atcoder/ boost/"),
                online_judge: DefinedIn::Only(words("cpp java")),
                cpp_standard: "23".to_string(),
                java_class: "Main".to_string(),
                ..judge("AtCoder", "atcoder.jp", "1.89.0", "2024")
            },
            OnlineJudge {
                crates: words("rand@0.8 regex@1 itertools@0.14"),
                cpp_standard: "23".to_string(),
                ..judge(OnlineJudges::LEETCODE, "leetcode.com leetcode.cn", "1.88.0", "2024")
            },
            OnlineJudge {
                source_limit: Some(OnlineJudges::LOWEST_LIMIT),
                ..judge(OnlineJudges::STRICTEST, "codechef.com", "", "")
            },
            OnlineJudge {
                source_limit: Some(Size(128 << 10)),
                cpp_standard: "23".to_string(),
                java_stack: Some(Size::mib(64)),
                ..judge("Kattis", "kattis.com", "", "2021")
            },
            OnlineJudge { source_limit: Some(Size(128_000)), ..judge("CSES", "cses.fi", "", "") },
        ])
    }
}

impl OnlineJudges {
    pub const LEETCODE: &str = "LeetCode";
    /// The judge whose limit on size applies to a file that is for no known judge.
    pub const STRICTEST: &str = "CodeChef";
    pub const LOWEST_LIMIT: Size = Size(50_000);

    /// Adds the judges in `[workspace.metadata.harness.judges]`, or changes the built-in ones.
    pub(super) fn read(&mut self, workspace: Fields) -> Result<()> {
        for (name, fields) in workspace.tables("judges")? {
            fields.allow_only(OnlineJudge::KEYS, OnlineJudge::MISPLACED)?;
            let mut judge = self.named(name).cloned().unwrap_or_else(|| OnlineJudge {
                name: name.to_string(),
                ..OnlineJudge::default()
            });
            judge.read_keys(fields)?;
            let is_host = |host: &String| !host.is_empty() && !host.contains(['/', ' ']);
            let has_hosts = fields.has("hosts");
            let key_to_blame =
                if has_hosts { "hosts" } else { fields.keys().next().unwrap_or_default() };
            ensure!(
                (has_hosts || !judge.hosts.is_empty()) && judge.hosts.iter().all(is_host),
                "{}: judge `{name}` needs `hosts` such as [\"judge.example.org\"], with no \
                 https:// and no path",
                fields.place(key_to_blame)
            );
            ensure!(
                judge.rust_version.is_empty() || is_rust_version(&judge.rust_version),
                "{}: `rust_version` must be like \"1.89.0\", or empty",
                fields.place("rust_version")
            );
            ensure!(
                judge.cpp_standard.is_empty() || CPP_STANDARDS.contains(&&*judge.cpp_standard),
                "{}: `cpp_standard` must be one of {CPP_STANDARDS:?}, or empty",
                fields.place("cpp_standard")
            );
            ensure!(
                judge.java_class.chars().all(|c| c.is_alphanumeric() || c == '_'),
                "{}: `java_class` must be the name of a class, such as \"Main\", or empty",
                fields.place("java_class")
            );
            self.0.retain(|known| known.name != judge.name);
            self.0.push(judge);
        }
        Ok(())
    }

    pub fn named(&self, name: &str) -> Option<&OnlineJudge> {
        self.0.iter().find(|judge| judge.name.eq_ignore_ascii_case(name))
    }

    /// The judge that hosts `link`. The user's judges come last, and win over the built-in ones.
    pub fn by_link(&self, link: &str) -> Option<&OnlineJudge> {
        let authority = link.split_once("://")?.1.split(['/', '?', '#']).next()?;
        let host = format!(".{}", authority.rsplit('@').next()?.split(':').next()?.to_lowercase());
        let matches_host = |known: &String| host.ends_with(&format!(".{}", known.to_lowercase()));
        self.0.iter().rfind(|judge| judge.hosts.iter().any(matches_host))
    }
}

/// Whether `text` is like `1.89` or `1.89.0`.
fn is_rust_version(text: &str) -> bool {
    let mut numbers = text.split('.');
    numbers.next() == Some("1")
        && (1..=2).contains(&numbers.clone().count())
        && numbers.all(|number| number.parse::<u16>().is_ok())
}

/// The languages in which a judge defines `ONLINE_JUDGE`. In TOML it is a flag, or their names.
#[derive(Clone, Debug, PartialEq)]
pub enum DefinedIn {
    All,
    Only(Vec<String>),
}

impl Default for DefinedIn {
    fn default() -> DefinedIn {
        DefinedIn::Only(Vec::new())
    }
}

impl Setting for DefinedIn {
    fn read(&mut self, fields: Fields, key: &str) -> Result<()> {
        *self = match fields.flag(key) {
            Ok(Some(true)) => DefinedIn::All,
            Ok(_) => DefinedIn::default(),
            Err(_) => DefinedIn::Only(fields.words(key)?.unwrap_or_default()),
        };
        Ok(())
    }

    fn write(&self, _: &Self) -> Item {
        match self {
            DefinedIn::All => value(true),
            DefinedIn::Only(names) => names.write(names),
        }
    }
}

/// A Rust edition, such as `2021`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edition(pub String);

impl Edition {
    pub fn new(text: &str) -> Result<Edition> {
        ensure!(EDITIONS.contains(&text), "an edition is one of {}", EDITIONS.join(", "));
        Ok(Edition(text.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_picks_its_judge_by_the_host_alone() {
        let judges = OnlineJudges::default();
        for (link, expected) in [
            ("https://codeforces.com/contest/1/problem/A", Some("Codeforces")),
            ("http://M1.Codeforces.com:80?x", Some("Codeforces")),
            ("https://open.kattis.com/problems/hello", Some("Kattis")),
            ("https://notcodeforces.com/", None),
            ("https://example.org/atcoder.jp", None),
            ("https://atcoder.jp@example.org/", None),
        ] {
            assert_eq!(judges.by_link(link).map(|judge| judge.name.as_str()), expected, "{link}");
        }
    }
}
