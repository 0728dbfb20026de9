//! The table of folders in `docs/architecture.md`, checked against the source. Tests may use anything.

use std::{fs, path::Path};

const INNER: [&str; 7] = ["rules", "render", "audio", "search", "online", "profile", "world"];

/// The other folders that one may use, besides `text`. `None` if there is no such folder.
fn allowed(folder: &str) -> Option<Vec<&'static str>> {
    Some(match folder {
        "text" | "rules" | "render" | "audio" => vec![],
        "search" | "online" => vec!["rules"],
        "profile" => vec!["rules", "search"],
        "world" => vec!["rules", "render"],
        "ui" => INNER.into(),
        "desktop" => [&INNER[..], &["ui"]].concat(),
        "cli" => [&INNER[..], &["ui", "desktop"]].concat(),
        _ => return None,
    })
}

/// Words, and the folders besides `desktop` and `cli` that may say them.
const RESERVED: [(&str, &[&str]); 4] = [
    ("wgpu", &["render"]),
    ("winit iroh tokio tempfile std::fs std::process std::net::TcpStream std::net::UdpSocket", &[]),
    // Clocks, and threads that outlive a call. Scoped ones end with it.
    ("std::time::Instant std::time::SystemTime Timestamp::now Zoned::now", &["render"]),
    ("thread::spawn thread::sleep JoinHandle mpsc", &["render"]),
];

/// Every path that the code names, with each `use` tree written out: `a::{b, c}` gives `a::b` and `a::c`.
fn paths(code: &str) -> Vec<String> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), vec![String::new()], String::new());
    for letter in code.chars().chain([' ']) {
        if letter.is_alphanumeric() || matches!(letter, '_' | ':') {
            path.push(letter);
            continue;
        }
        let full = format!("{}{path}", prefixes[prefixes.len() - 1]);
        let opens_tree = letter == '{' && path.ends_with("::");
        if !path.is_empty() && !opens_tree {
            paths.push(full.clone());
        }
        match letter {
            '{' => prefixes.push(if opens_tree { full } else { String::new() }),
            '}' if prefixes.len() > 1 => _ = prefixes.pop(),
            _ => {}
        }
        path.clear();
    }
    paths
}

/// Without comments and strings, and without the items at the top level that exist only in tests.
fn shipped(source: &str) -> String {
    let (mut code, mut is_test_item) = (String::new(), false);
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        is_test_item |= line.starts_with("#[cfg(test)]") || line.starts_with("#[cfg(all(test");
        if !is_test_item {
            code.extend(line.split('"').step_by(2).chain(["\n"]));
        } else if !line.starts_with(' ') && line.ends_with([';', '}']) {
            is_test_item = false;
        }
    }
    code
}

/// `module` is the file's path from `src`, without its ending.
fn breaches(module: &str, source: &str) -> Vec<String> {
    let (folder, depth) = (module.split('/').next().unwrap(), module.split('/').count());
    let Some(allowed) = allowed(folder) else { return vec![format!("{module} is in none of the folders")] };
    let is_breach = |path: &String| {
        let from_root = path.strip_prefix("crate::").or(path.strip_prefix(&"super::".repeat(depth)));
        let used = from_root.map(|rest| rest.split("::").next().unwrap());
        let says = |word: &str| format!("::{path}::").contains(&format!("::{word}::"));
        let is_reserved = |(words, owners): &(&str, &[&str])| !owners.contains(&folder) && words.split(' ').any(says);
        used.is_some_and(|used| used != folder && used != "text" && !allowed.contains(&used))
            || !matches!(folder, "desktop" | "cli") && RESERVED.iter().any(is_reserved)
    };
    paths(&shipped(source)).into_iter().filter(is_breach).map(|path| format!("{module} uses {path}")).collect()
}

/// Follows the `mod` lines, so that it leaves out exactly what only tests are built with.
fn walk(module: &str, visit: &mut dyn FnMut(&str, &str)) {
    let source = fs::read_to_string(Path::new("src").join(module).with_extension("rs")).unwrap();
    for line in shipped(&source).lines() {
        if let Some((_, child)) = line.strip_suffix(';').and_then(|line| line.split_once("mod ")) {
            walk(format!("{module}/{child}").trim_start_matches("lib/"), visit);
        }
    }
    visit(module, &source);
}

#[test]
fn every_folder_keeps_to_what_it_may_use() {
    let (mut found, mut files) = (Vec::new(), 0);
    walk("lib", &mut |module, source| {
        files += 1;
        if module != "lib" {
            found.extend(breaches(module, source));
        }
    });
    assert!(found.is_empty() && files > 300, "in {files} files:\n{}", found.join("\n"));
}

#[test]
fn each_kind_of_breach_is_seen() {
    for (module, source, expected) in [
        ("render/a", "use crate::{text::x, render::y, rules::{well, pit}};", "crate::rules::well crate::rules::pit"),
        (
            "rules/a",
            "fn f() { crate::ui::f(); super::super::world::g(); super::h(); }",
            "crate::ui::f super::super::world::g",
        ),
        (
            "ui/a",
            "use wgpu::Device; use std::{fmt, fs, time::{Duration, Instant}};",
            "wgpu::Device std::fs std::time::Instant",
        ),
        ("search/a", "fn f() { thread::scope(g); std::thread::spawn(g); }", "std::thread::spawn"),
        ("online/a", "const A: &str = \".iroh.link\"; use iroh::Endpoint;", "iroh::Endpoint"),
        ("desktop/a", "use std::fs; use crate::{cli, ui};", "crate::cli"),
        ("world/a", "// wgpu\n#[cfg(test)]\nmod tests {\n    use crate::ui;\n}\nuse crate::audio;", "crate::audio"),
    ] {
        let expected: Vec<_> = expected.split(' ').map(|path| format!("{module} uses {path}")).collect();
        assert_eq!(breaches(module, source), expected);
    }
    assert_eq!(breaches("extra", ""), ["extra is in none of the folders"]);
}
