//! Going through the backends, their adapters and the tiers, with a child process for each.

use std::{collections::HashMap, env, io, process::Command, time::Duration};

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{
    Arguments,
    child::{Answer, Drawn, Job},
    compare::coarse_png,
    findings::{Case, Comparison, Findings, Outcome, Skipped},
    redact::Redactor,
    scenes::{REFERENCE_SIZE, SCENES, Scene},
};
use crate::{
    cli::{
        bench::thumbnail,
        machine::Adapter,
        output::{self, Failure},
    },
    desktop::{
        process::{NoAnswer, Supervisor},
        quality::TIERS,
    },
    render::{AdapterChoice, Backend, Quality, picture::Bitmap},
};

/// For a list of adapters, or for one scene with the compiling of its shaders.
const TIMEOUT: Duration = Duration::from_secs(60);
const SOFTWARE_TIMEOUT: Duration = Duration::from_secs(240);

/// Why a child gave no answer that can be used.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("it could not be started: {0}")]
    NotStarted(#[from] io::Error),
    #[error(transparent)]
    NoAnswer(#[from] NoAnswer),
    #[error("{0}")]
    Failed(String),
}

impl Fault {
    /// Of an answer other than the one that was asked for.
    fn of(answer: Answer) -> Self {
        match answer {
            Answer::Failed(cause) => Self::Failed(cause),
            _ => Self::Failed("it gave an answer that was not asked for".into()),
        }
    }
}

pub struct Survey<'a> {
    arguments: &'a Arguments,
    tiers: Vec<Quality>,
    redactor: Redactor,
    /// The references that this run has saved, by their files' names.
    saved: HashMap<String, Vec<u8>>,
    findings: Findings,
}

impl<'a> Survey<'a> {
    pub fn run(arguments: &'a Arguments, choice: &AdapterChoice, only: Option<Quality>) -> Result<Findings, Failure> {
        let mut survey = Self {
            arguments,
            tiers: only.map_or(TIERS.into(), |tier| vec![tier]),
            redactor: Redactor::for_this_machine(),
            saved: HashMap::new(),
            findings: Findings::default(),
        };
        for &backend in choice.backend.as_ref().map_or(Backend::PREFERRED, std::slice::from_ref) {
            survey.backend(backend, choice.adapter.as_deref())?;
        }
        Ok(survey.findings)
    }

    fn backend(&mut self, backend: Backend, wanted: Option<&str>) -> Result<(), Failure> {
        let flag = wanted.map(|text| format!("--adapter={text}"));
        match start(backend, &Job::List, flag).and_then(|mut child| Ok(child.receive(TIMEOUT)?)) {
            Ok(Answer::Adapters(adapters)) if adapters.is_empty() => {
                let reason = if wanted.is_some() { "no adapter matches --adapter" } else { "it has no adapter" };
                self.say(&format!("{}: skipped: {reason}", backend.name()));
                let skipped = Skipped { backend: backend.name(), adapter: None, quality: None, reason: reason.into() };
                self.findings.skipped.push(skipped);
                Ok(())
            }
            Ok(Answer::Adapters(adapters)) => adapters.iter().try_for_each(|adapter| self.adapter(backend, adapter)),
            other => {
                let cause = format!("while it looked for adapters, {}", other.map_or_else(|fault| fault, Fault::of));
                self.say(backend.name());
                self.tiers.clone().into_iter().try_for_each(|tier| self.record(backend, None, tier, Vec::new(), &cause))
            }
        }
    }

    fn adapter(&mut self, backend: Backend, adapter: &Adapter) -> Result<(), Failure> {
        let [name, driver] = [&adapter.adapter, &adapter.driver].map(|text| self.redactor.redact(text));
        self.say(&format!("{}: {name} ({}, {driver})", backend.name(), adapter.adapter_type));
        let shown = Adapter { adapter: name, driver, ..adapter.clone() };
        let mut has_hung = false;
        for tier in self.tiers.clone() {
            let mut drawn = Vec::new();
            // Each further hang would cost the whole time limit again.
            let ended = match has_hung {
                true => Err(Fault::Failed("it was not tried, since a lower tier hung".into())),
                false => draw_tier(backend, adapter, tier, &mut drawn),
            };
            has_hung |= matches!(ended, Err(Fault::NoAnswer(NoAnswer::Hung(_))));
            if let Ok(Some(reason)) = ended {
                self.say(&format!("  {:7} skipped: {reason}", tier.name()));
                let (adapter, quality) = (Some(shown.clone()), Some(tier.name()));
                self.findings.skipped.push(Skipped { backend: backend.name(), adapter, quality, reason });
            } else {
                let cause = ended.err().map_or(String::new(), |fault| fault.to_string());
                self.record(backend, Some(&shown), tier, drawn, &cause)?;
            }
        }
        Ok(())
    }

    /// Adds a case for every scene. Those after the last that was drawn fail for `cause`.
    fn record(
        &mut self,
        backend: Backend,
        adapter: Option<&Adapter>,
        tier: Quality,
        drawn: Vec<Drawn>,
        cause: &str,
    ) -> Result<(), Failure> {
        let (mut drawn, mut cases) = (drawn.into_iter(), Vec::new());
        for scene in &SCENES {
            let outcome = match drawn.next() {
                Some(drawn) => Outcome::Compared(Box::new(self.compare(scene, tier, &drawn)?)),
                None => Outcome::NotDrawn { error: self.redactor.redact(cause) },
            };
            cases.push(Case {
                backend: backend.name(),
                adapter: adapter.cloned(),
                quality: tier.name(),
                scene: scene.name,
                passed: matches!(&outcome, Outcome::Compared(comparison) if comparison.difference <= scene.limit),
                limit: scene.limit,
                outcome,
            });
        }
        self.say(&tier_lines(tier, &cases));
        self.findings.cases.extend(cases);
        Ok(())
    }

    fn compare(&mut self, scene: &Scene, tier: Quality, drawn: &Drawn) -> Result<Comparison, Failure> {
        let full_size = STANDARD.decode(&drawn.png_base64)?;
        let result = thumbnail(&Bitmap::from_png(&full_size)?, REFERENCE_SIZE[0]);
        Ok(Comparison::of(&result, full_size, self.reference(scene, tier, &result)?, drawn.times)?)
    }

    /// The one that is built in, unless new ones are being saved.
    fn reference(&mut self, scene: &Scene, tier: Quality, result: &Bitmap) -> Result<&[u8], Failure> {
        let Some(folder) = &self.arguments.save_references else { return Ok(scene.references[tier as usize]) };
        let name = format!("{}-{}.png", scene.name, tier.name());
        if !self.saved.contains_key(&name) {
            let file = coarse_png(result)?;
            output::save(&folder.join(&name), &file)?;
            self.saved.insert(name.clone(), file);
        }
        Ok(&self.saved[&name])
    }

    /// Beside JSON it is only progress. The run goes on if nobody reads it, for the exit status and the report.
    fn say(&self, lines: &str) {
        if self.arguments.json {
            output::tell(lines);
        } else {
            let _ = output::print(lines);
        }
    }
}

fn start(backend: Backend, job: &Job, flag: Option<String>) -> Result<Supervisor, Fault> {
    let job = serde_json::to_string(job).expect("a job has only text for keys");
    let arguments = ["check", "--backend", backend.name(), "--child", &job];
    Ok(Supervisor::start(Command::new(env::current_exe()?).args(arguments).args(flag))?)
}

/// Fills `drawn` scene by scene, unless it returns what the adapter lacks for this tier.
fn draw_tier(
    backend: Backend,
    adapter: &Adapter,
    tier: Quality,
    drawn: &mut Vec<Drawn>,
) -> Result<Option<String>, Fault> {
    let timeout = if adapter.is_software() { SOFTWARE_TIMEOUT } else { TIMEOUT };
    let mut child = start(backend, &Job::Draw(adapter.clone()), Some(format!("--quality={}", tier.name())))?;
    while drawn.len() < SCENES.len() {
        match child.receive(timeout)? {
            Answer::Drawn(scene) => drawn.push(scene),
            Answer::CannotRun(reason) => return Ok(Some(reason)),
            other => return Err(Fault::of(other)),
        }
    }
    Ok(None)
}

/// The verdict with each scene's time for a frame, or with a line for each way in which scenes failed.
fn tier_lines(tier: Quality, cases: &[Case]) -> String {
    let failed: Vec<_> = cases.iter().filter(|case| !case.passed).collect();
    if failed.is_empty() {
        let times = cases.iter().filter_map(|case| match &case.outcome {
            Outcome::Compared(comparison) => Some(format!("{} {:.1}", case.scene, comparison.times.frame_ms)),
            Outcome::NotDrawn { .. } => None,
        });
        return format!("  {:7} passed; ms a frame: {}", tier.name(), Vec::from_iter(times).join(", "));
    }
    let lines = failed.chunk_by(|one, next| one.summary() == next.summary()).map(|alike| {
        let scenes = Vec::from_iter(alike.iter().map(|case| case.scene)).join(", ");
        format!("  {:7} FAILED in {scenes}: {}", tier.name(), alike[0].summary())
    });
    Vec::from_iter(lines).join("\n")
}
