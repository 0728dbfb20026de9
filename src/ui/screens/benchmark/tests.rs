use std::sync::Arc;

use super::*;
use crate::{
    profile::{
        benchmark::{Caveat, StageRates},
        input::Key,
    },
    search,
    ui::{
        Screen,
        jobs::Ticketed,
        scene::{Scene, tests::assert_tidy},
        tests::Tester,
    },
    world::Place,
};

fn run(preset: Preset, score: f64, caveats: &[Caveat]) -> Run {
    let rates = Place::ALL.into_iter().zip([0.2, 59.9, 99.99, 1000.0, 23_456.0]);
    let stages =
        rates.map(|(place, fps)| StageRates { name: place.name().into(), fps_mean: fps, fps_low_1: Some(fps) });
    Run {
        started_unix_s: 1_781_524_800,
        tour_version: 3,
        preset: Some(preset),
        quality: preset.quality().into(),
        size: preset.size(),
        backend: "vulkan".into(),
        adapter: "NVIDIA GeForce RTX 4070 Laptop GPU with Max-Q Design".into(),
        driver: String::new(),
        score,
        caveats: caveats.into(),
        stages: stages.collect(),
        report: Some(format!("{score}.html")),
    }
}

fn asked(tester: &mut Tester) -> Ticketed<TourRequest> {
    let request = |effect| if let Effect::Tour(request) = effect { Some(request) } else { None };
    tester.app.take_effects().find_map(request).expect("something was asked")
}

fn answer(tester: &mut Tester, ticket: &Arc<search::Progress>, answer: TourAnswer) {
    tester.send(Event::Done(Ticketed { ticket: Arc::clone(ticket), value: Answer::Tour(answer.into()) }));
}

fn opened(runs: Vec<Run>) -> Tester {
    let mut tester = Tester::new();
    tester.open(&["BENCHMARK"]).wait(10);
    let (request, backend) = (asked(&mut tester), *Backend::PREFERRED.last().unwrap());
    assert_eq!(request.value, TourRequest::History);
    answer(&mut tester, &request.ticket, TourAnswer::History { runs, backend, is_software: true });
    tester
}

#[test]
fn it_flies_the_chosen_preset_and_backend_until_it_is_left_or_fails() {
    let mut tester = opened(Vec::new());
    let first = asked(tester.pick("RUN"));
    assert_eq!(first.value, TourRequest::Fly(Preset::Light, *Backend::PREFERRED.last().unwrap()));
    assert_eq!(tester.tap(&[Key::Enter]).title(), "Benchmark (Esc leaves)");
    let replay = crate::Replay::decode(include_bytes!("../../../../tests/samples/empty-v1.t3r")).unwrap();
    let dropped = Event::Watch(crate::rules::replay::AnyPlayback::new(replay));
    assert_eq!(tester.send(dropped).title(), "Benchmark (Esc leaves)");
    assert_eq!(tester.send(Event::Custom(Box::default())).title(), "Benchmark (Esc leaves)");
    assert!(!first.ticket.is_cancelled());
    assert_eq!(tester.tap(&[Key::Escape]).title(), "Benchmark");
    assert!(first.ticket.is_cancelled());

    tester.go_to("PRESET").tap(&[Key::ArrowLeft]).go_to("BACKEND").tap(&[Key::ArrowRight]);
    let second = asked(tester.pick("RUN"));
    assert_eq!(second.value, TourRequest::Fly(Preset::Extreme, Backend::PREFERRED[0]));
    answer(&mut tester, &first.ticket, TourAnswer::Done(run(Preset::Light, 1.0, &[])));
    assert_eq!(tester.title(), "Benchmark (Esc leaves)");
    answer(&mut tester, &second.ticket, TourAnswer::Failed);
    assert_eq!(tester.title(), "Benchmark");
}

#[test]
fn a_result_is_set_against_the_best_sound_run_of_its_preset_and_joins_the_history() {
    let earlier =
        [(Preset::Light, 500.0, &[][..]), (Preset::Light, 900.0, &[Caveat::Blank]), (Preset::Extreme, 800.0, &[])];
    let mut tester = opened(earlier.map(|(preset, score, caveats)| run(preset, score, caveats)).into());
    let ticket = asked(tester.pick("RUN")).ticket;
    answer(&mut tester, &ticket, TourAnswer::Done(run(Preset::Light, 600.0, &[])));
    let Screen::Benchmark(page) = tester.app.top() else { panic!() };
    assert_eq!([3, 2].map(|index| page.best_before(index).map(|run| run.score)), [Some(500.0), None]);

    tester.tap(&[Key::Escape]).pick("HISTORY").tap(&[Key::ArrowDown, Key::Enter]).pick("OPEN THE REPORT");
    assert!(tester.app.take_effects().any(|effect| effect == Effect::Report(ReportAction::Open, "800.html".into())));
    assert_eq!(tester.tap(&[Key::Escape]).list().cursor, 1);
}

#[test]
fn every_view_is_tidy_at_every_size() {
    let caveats = [Caveat::Custom, Caveat::TooShort, Caveat::CpuLimited, Caveat::Blank, Caveat::DebugBuild];
    let (mut scene, flawed) = (Scene::new(), run(Preset::Standard, 1_234_567.0, &caveats));
    let mut tester = opened(vec![flawed.clone(); 40]);
    let ticket = asked(tester.pick("RUN")).ticket;
    assert_tidy(&mut scene, &tester.app, "warming up");
    answer(&mut tester, &ticket, TourAnswer::Progress(Progress { stage: 4, done: 0.9, fps: Some(23_456.0) }));
    answer(&mut tester, &ticket, TourAnswer::Picture(Bitmap { size: [192, 108], bytes: vec![99; 3 * 192 * 108] }));
    assert_tidy(&mut scene, &tester.app, "flying");
    assert!(scene.picture.quads.len() > 192 * 108 && scene.picture.scenery.camera.is_none());
    answer(&mut tester, &ticket, TourAnswer::Done(flawed));
    assert_tidy(&mut scene, &tester.app, "result");
    assert_tidy(&mut scene, &tester.tap(&[Key::Escape]).pick("HISTORY").app, "history");
}
