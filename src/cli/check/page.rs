//! The report: one page that loads nothing and runs nothing.

use std::fmt::{self, Write};

use super::{
    compare::MAX_DELTA_E,
    findings::{Case, Comparison, Findings, Outcome},
    scenes::SCENES,
};
use crate::cli::{
    html::{data, escaped, head},
    machine::{Adapter, Machine},
};

const STYLE: &str = include_str!("../../../assets/check/page.css");

pub fn page(machine: &Machine, findings: &Findings) -> String {
    fmt::from_fn(|out| write_page(out, machine, findings)).to_string()
}

fn verdict(has_passed: bool) -> &'static str {
    if has_passed { "passed" } else { "failed" }
}

fn described(adapter: Option<&Adapter>) -> String {
    adapter.map_or("no adapter".into(), |Adapter { adapter, adapter_type, driver }| {
        escaped(&format!("{adapter}; {adapter_type}; {driver}"))
    })
}

fn write_page(out: &mut impl Write, machine: &Machine, findings: &Findings) -> fmt::Result {
    let (verdict, count) = (verdict(findings.has_passed()), findings.cases.len());
    let tally = match count {
        0 => "Nothing could be drawn".into(),
        _ => format!("{} of {count} pictures are as they should be", count - findings.failures()),
    };
    let head = head(&format!("Tetris 3D check: {verdict}"));
    writeln!(
        out,
        r#"{head}<style>{STYLE}</style>
<header><h1><span>Tetris 3D</span> check</h1><p class="verdict {verdict}"><strong>{verdict}</strong>
{tally}</p></header><main>"#,
    )?;
    let adapters: Vec<_> =
        findings.cases.chunk_by(|one, next| (one.backend, &one.adapter) == (next.backend, &next.adapter)).collect();
    write_summary(out, machine, &adapters, findings)?;
    for (index, cases) in adapters.into_iter().enumerate() {
        let (backend, adapter) = (cases[0].backend, described(cases[0].adapter.as_ref()));
        write!(
            out,
            r#"<section class="cases" id="adapter{index}"><div class="heading"><h2>{backend}</h2><p>{adapter}</div>"#
        )?;
        cases.iter().try_for_each(|case| write_case(out, case))?;
        writeln!(out, "</section>")?;
    }
    writeln!(out, "</main></html>")
}

fn write_summary(out: &mut impl Write, machine: &Machine, adapters: &[&[Case]], findings: &Findings) -> fmt::Result {
    let Machine { version, wgpu, build, system, cpu, cpu_threads } = machine;
    write!(out, r#"<section class="notes"><div><h2>Machine</h2><dl>"#)?;
    for (index, cases) in adapters.iter().enumerate() {
        let (backend, adapter) = (cases[0].backend, described(cases[0].adapter.as_ref()));
        write!(out, r##"<dt><a href="#adapter{index}">{backend}</a><dd>{adapter}<br>"##)?;
        for tier in cases.chunk_by(|one, next| one.quality == next.quality) {
            let verdict = verdict(tier.iter().all(|case| case.passed));
            write!(out, r#"<b class="tier {verdict}">{} {verdict}</b> "#, tier[0].quality)?;
        }
    }
    for skipped in &findings.skipped {
        let (adapter, tier) = (described(skipped.adapter.as_ref()), skipped.quality.unwrap_or("every tier"));
        let (backend, reason) = (skipped.backend, escaped(&skipped.reason));
        write!(out, r#"<dt>{backend}<dd>{adapter}<br><span class="warning">{tier} skipped: {reason}</span>"#)?;
    }
    write!(
        out,
        "<dt>CPU<dd>{}, {cpu_threads} threads<dt>System<dd>{}<dt>Game<dd>{version}, {build} build, wgpu {wgpu}</dl></div>
<div><h2>Method</h2><p>Each scene is drawn off screen, shrunk, blurred and compared with a reference. A pixel differs, and is
red in the third picture, if its colour is off by over {MAX_DELTA_E} in CIELAB. The times are of small pictures, and are no
benchmark.</p><p><dl>",
        escaped(cpu),
        escaped(system),
    )?;
    SCENES.iter().try_for_each(|scene| write!(out, "<dt>{}<dd>{}", scene.name, scene.shows))?;
    writeln!(out, "</dl></div></section>")
}

fn write_case(out: &mut impl Write, case: &Case) -> fmt::Result {
    let Case { scene, quality, .. } = case;
    let (verdict, summary) = (verdict(case.passed), escaped(&case.summary()));
    write!(out, r#"<div class="case"><p><b>{quality}, {scene}:</b> <b class="{verdict}">{verdict}</b>; {summary}"#)?;
    if let Outcome::Compared(comparison) = &case.outcome {
        let Comparison { times, pictures, .. } = &**comparison;
        write!(out, r#"</p><div class="pictures">"#)?;
        for (label, png) in
            [("Reference", &pictures.reference), ("Result", &pictures.result), ("Difference", &pictures.difference)]
        {
            write!(out, r#"<div><img alt="{label}" src="{}"><h3>{label}</h3></div>"#, data("image/png", png))?;
        }
        write!(
            out,
            r#"</div><p class="quiet">{:.0} ms to finish; then {:.2} ms a frame</p>"#,
            times.picture_ms, times.frame_ms
        )?;
        if !case.passed {
            let png = data("image/png", &pictures.full_size);
            write!(
                out,
                r#"<details><summary>The result at full size</summary><img alt="Result" src="{png}"></details>"#
            )?;
        }
    }
    writeln!(out, "</div>")
}
