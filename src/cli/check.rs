//! `check`: draws fixed scenes on every backend and tier, and compares them with what they should be.
//!
//! This process loads no driver. A child lists each backend's adapters, and another draws each tier on each of them.

mod child;
pub mod compare;
mod findings;
mod page;
mod redact;
mod scenes;
mod survey;

use std::{fs, path::PathBuf};

use findings::Findings;
use serde::Serialize;
use survey::Survey;

use super::{
    flags::{Backends, Common},
    machine::Machine,
    output::{self, Failure},
};
use crate::render::{AdapterChoice, Backend, NotFound};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write a page to attach to a bug report; it has no user name or path in it
    #[arg(long, value_name = "F.html")]
    report: Option<PathBuf>,
    /// For developers: take the first adapter's pictures as the references, and save them here
    #[arg(long, value_name = "DIR")]
    save_references: Option<PathBuf>,
    #[arg(long, hide = true)]
    child: Option<String>,
}

#[derive(Serialize)]
struct Json<'a> {
    passed: bool,
    #[serde(flatten)]
    machine: &'a Machine,
    #[serde(flatten)]
    findings: &'a Findings,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<(), Failure> {
    if let Some(job) = &arguments.child {
        return child::run(job, common);
    }
    let backend = match common.backend {
        Backends::One(backend) if !Backend::PREFERRED.contains(&backend) => {
            return Err(NotFound::ForeignBackend(backend).into());
        }
        Backends::One(backend) => Some(backend),
        Backends::Auto | Backends::All => None,
    };
    if common.size.is_some() || common.stage.is_some() {
        output::warn("the scenes of `check` are fixed, so --size and --stage change nothing");
    }
    arguments.report.as_deref().map_or(Ok(()), output::check_writable)?;
    if let Some(folder) = &arguments.save_references {
        fs::create_dir_all(folder).map_err(|error| output::cannot_write(folder, &error))?;
    }

    let choice = AdapterChoice { backend, adapter: common.adapter.clone(), ..AdapterChoice::default() };
    let findings = Survey::run(arguments, &choice, common.quality)?;
    let machine = Machine::this_one();
    let printed = match arguments.json {
        true => output::print_json(&Json { passed: findings.has_passed(), machine: &machine, findings: &findings }),
        false if findings.has_passed() => output::print(format_args!("All {} cases passed.", findings.cases.len())),
        false => Ok(()),
    };
    if let Some(path) = &arguments.report {
        output::save(path, page::page(&machine, &findings).as_bytes())?;
    }
    let advice = match &arguments.report {
        Some(path) => format!("attach {}", output::shown(path)),
        None => "run `tetris3d check --report check.html` and attach that page".into(),
    };
    if findings.has_passed() {
        output::tell(format_args!("To tell us about this machine, {advice}."));
        return printed;
    }
    Err(match (findings.failures(), &choice.adapter) {
        (0, _) if findings.skipped.iter().any(|skipped| skipped.adapter.is_some()) => {
            "every adapter was skipped, so nothing was checked; leave out --quality and --backend".into()
        }
        (0, Some(text)) => NotFound::NoMatch { backend, text: text.clone() }.into(),
        (0, None) => choice.nothing_found().into(),
        (failures, _) => {
            let count = findings.cases.len();
            format!("{failures} of {count} cases failed; update the graphics driver, or to report it, {advice}").into()
        }
    })
}
