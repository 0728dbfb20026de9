//! Taking paths, the user's name and the host's out of what a driver or a panic says.

use std::env;

use crate::text::excerpt;

const PATH: &str = "[path]";
const NAME: &str = "[name]";
/// A shorter name counts only as a word by itself, or it would be found in every other word.
const MIN_PART_LETTERS: usize = 4;
const MAX_LETTERS: usize = 600;
const QUOTES: [char; 3] = ['"', '\'', '`'];
const SEPARATORS: [char; 2] = ['/', '\\'];

pub struct Redactor {
    /// In ASCII's lower case, and longest first.
    names: Vec<String>,
}

impl Redactor {
    pub fn for_this_machine() -> Self {
        let variables = ["USER", "LOGNAME", "USERNAME", "USERDOMAIN", "HOSTNAME", "COMPUTERNAME"];
        let home = env::home_dir().and_then(|home| Some(home.file_name()?.to_string_lossy().into_owned()));
        let names = variables.into_iter().filter_map(|variable| env::var(variable).ok());
        Self::new(names.chain(home).chain(sysinfo::System::host_name()))
    }

    fn new(names: impl Iterator<Item = String>) -> Self {
        // Either part of "Ada Lovelace", or the first of "ada-pc.local", may stand alone.
        let with_parts = |name: String| {
            let parts = name.split('.').take(1).chain(name.split(' ')).chain([name.as_str()]);
            parts.filter(|part| !part.is_empty()).map(str::to_ascii_lowercase).collect::<Vec<_>>()
        };
        let mut names: Vec<_> = names.flat_map(with_parts).collect();
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        Self { names }
    }

    /// On one line, and not too long.
    pub fn redact(&self, text: &str) -> String {
        let lines: Vec<_> = text.lines().map(|line| self.without_names(&without_paths(line.trim()))).collect();
        excerpt(&lines.join("; "), MAX_LETTERS)
    }

    fn without_names(&self, line: &str) -> String {
        let (lower, mut kept, mut at) = (line.to_ascii_lowercase(), String::new(), 0);
        while let Some(letter) = line[at..].chars().next() {
            let is_here = |name: &&String| {
                lower[at..].strip_prefix(name.as_str()).is_some_and(|after| {
                    let is_part =
                        lower[..at].ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
                    !is_part || name.len() >= MIN_PART_LETTERS
                })
            };
            let name = self.names.iter().find(is_here);
            kept += if name.is_some() { NAME } else { &line[at..at + letter.len_utf8()] };
            at += name.map_or(letter.len_utf8(), String::len);
        }
        kept
    }
}

/// A path may have spaces in it. So all goes from the first path to the line's last separator, and on from there to the
/// closing quote, or else to the next colon or the line's end.
fn without_paths(line: &str) -> String {
    let mut words = line.split_inclusive(|letter: char| letter.is_whitespace() || "\"'`=,([<".contains(letter));
    let mut start = 0;
    let is_found = words.any(|word| {
        let is_found = is_path(word.trim_end());
        start += if is_found { 0 } else { word.len() };
        is_found
    });
    let (true, Some(last_separator)) = (is_found, line.rfind(SEPARATORS)) else { return line.into() };
    let (before, rest) = (&line[..start], &line[last_separator..]);
    let quote = before.chars().next_back().filter(|letter| QUOTES.contains(letter));
    let end = quote.map_or(rest.find(':'), |quote| rest.rfind(quote));
    format!("{before}{PATH}{}", end.map_or("", |end| &rest[end..]))
}

/// "NVIDIA H100/PCIe/SSE2" and "RX 5600 XT / 5700" have none.
fn is_path(word: &str) -> bool {
    let Some((first, rest)) = word.split_once(SEPARATORS) else { return false };
    let has_root = (first.is_empty() || first.ends_with([':', '~', '.'])) && !rest.is_empty();
    let has_ending = rest.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic));
    has_root || has_ending || word.contains('\\')
}

#[cfg(test)]
#[test]
fn paths_and_names_go_and_what_names_an_adapter_stays() {
    let redactor = Redactor::new(["Ada Lovelace", "engine-7.example.org", "al", ""].map(String::from).into_iter());
    for (text, expected) in [
        ("cannot open /home/x/My Games/old lib.so: no such file", "cannot open [path]: no such file"),
        (r#"no "C:\Users\Zoë O'Neil\a b" here"#, r#"no "[path]" here"#),
        ("at src/render/gpu.rs:12:5\n  in ~/secret plans", "at [path]:12:5; in [path]"),
        (r"cache=\\server\share", "cache=[path]"),
        ("see file:///opt/é", "see [path]"),
        ("ADA LOVELACE on Engine-7, lovelace_cache", "[name] on [name], [name]_cache"),
        ("al has an invalid value\u{1B}", r"[name] has an invalid value\u001b"),
    ] {
        assert_eq!(redactor.redact(text), expected);
    }
    for name in
        ["NVIDIA H100 80GB HBM3/PCIe/SSE2", "Radeon RX 5600 OEM/5600 XT / 5700", "llvmpipe (LLVM 15.0.6, 256 bits)"]
    {
        assert_eq!(redactor.redact(name), name);
    }
}
