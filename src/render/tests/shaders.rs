//! The shaders as text: joining them, editing them, their layouts, and backends that this machine may not have.

use std::{fs, path::Path};

use naga::{
    Module,
    back::{PipelineConstants, glsl, hlsl, msl, pipeline_constants::process_overrides, spv},
    valid::ModuleInfo,
};

use super::*;
use crate::render::shader::{Shader, Source};

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders"))
}

fn text_of(name: &str) -> String {
    fs::read_to_string(folder().join(name).with_extension("wgsl")).unwrap()
}

fn preprocessed(text: &str, defines: &[&str]) -> Result<Source, ShaderError> {
    Source::preprocess(Shader { name: "test", text: text.to_owned().leak() }, defines, &ShaderEdits::new())
}

/// Asserts that a Rust struct has every member of a WGSL struct, under its name, at its offset and of its size.
macro_rules! assert_layout {
    ($ours:ty as $theirs:literal in $file:literal: $($field:ident)+) => {{
        let value = <$ours as bytemuck::Zeroable>::zeroed();
        let fields = [$((stringify!($field), std::mem::offset_of!($ours, $field), size_of_val(&value.$field))),+];
        $crate::render::tests::assert_same_layout($file, $theirs, &fields, size_of::<$ours>());
    }};
}
pub(in crate::render) use assert_layout;

pub(in crate::render) fn assert_same_layout(file: &str, name: &str, fields: &[(&str, usize, usize)], size: usize) {
    let (module, _) = preprocessed(&text_of(file), &[]).unwrap().check().unwrap();
    let (_, found) = module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).unwrap();
    let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is no struct") };
    let members = members.iter().map(|member| {
        let size = module.types[member.ty].inner.size(module.to_ctx());
        (member.name.as_deref().unwrap(), member.offset as usize, size as usize)
    });
    assert_eq!((fields, size), (&Vec::from_iter(members)[..], *span as usize), "{name}");
}

#[test]
fn conditions_nest_and_a_file_is_imported_once() {
    let text = "a\n#ifdef X\nb\n#ifndef Y\nc\n#else\nd\n#endif\n#else\n#import nothing\n#endif\ne";
    assert_eq!(preprocessed(text, &["X"]).unwrap().text, "a\nb\nc\ne\n");
    assert_eq!(preprocessed(text, &["X", "Y"]).unwrap().text, "a\nb\nd\ne\n");
    assert_eq!(preprocessed("#import lib/random\n#import lib/random", &[]).unwrap().text, text_of("lib/random"));
}

#[test]
fn a_fault_is_named_by_its_own_file_and_line() {
    for (text, start) in [
        ("\n#import nothing", "test.wgsl:2: that file is not in LIBRARY"),
        ("#endif", "test.wgsl:1: no #ifdef"),
        ("#ifdef X\n//", "test.wgsl:2: an #endif is missing"),
        ("#import lib/lighting\n\nfn f() { let x = ; }", "test.wgsl:3: expected expression"),
        ("#import lib/lighting\nfn f() -> f32 {\nreturn view.eye;\n}", "test.wgsl:3: "),
    ] {
        let message = preprocessed(text, &[]).and_then(|source| source.check()).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn an_edit_shows_and_a_faulty_one_leaves_the_device_sound() {
    let (mut bench, art) = (Bench::new(Quality::Low, true), Scene::new().art());
    let picture = Picture { scenery: Scenery::default(), ..busy_picture() };
    let edited = |name: &str, from: &str, to: &str| ShaderEdits::from([(name.into(), text_of(name).replace(from, to))]);
    for (edits, start) in [
        (edited("lib/random", "fn hash(", "fn hash(("), "lib/random.wgsl:3: "),
        (edited("overlay", "fs_overlay", "renamed"), "the shaders do not fit their pipelines: "),
    ] {
        let message = bench.renderer.with_shaders(&art, edits).err().unwrap().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    let before = bench.pixels(&picture);
    bench.renderer =
        bench.renderer.with_shaders(&art, edited("overlay", "in.colour * ", "0.0 * in.colour * ")).unwrap();
    assert!(bench.pixels(&picture) == bench.pixels(&Picture { quads: Vec::new(), ..picture.clone() }));
    assert!(bench.pixels(&picture) != before);
}

/// Each entry point alone, with its overrides folded, as wgpu hands it to a backend.
fn entry_points(source: &Source, is_final: bool) -> Vec<(Module, ModuleInfo)> {
    let (module, info) = source.check().unwrap();
    let mut constants = PipelineConstants::default();
    if !module.overrides.is_empty() {
        constants.insert("IS_FINAL".to_owned(), f64::from(is_final));
    }
    let alone = |entry: &naga::EntryPoint| {
        let (module, info) = process_overrides(&module, &info, Some((entry.stage, &entry.name)), &constants).unwrap();
        (module.into_owned(), info.into_owned())
    };
    module.entry_points.iter().map(alone).collect()
}

#[test]
fn every_shader_translates_for_every_backend() {
    let files = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let mut translated = 0;
    for text in files.map(|path| fs::read_to_string(path).unwrap()) {
        let needs_compute = ["@compute", "lib/march"].iter().any(|mark| text.contains(mark));
        // As the traced tiers have them, as `medium` does, and the two ways of `low`.
        let tiers = [
            &["ACCUMULATES", "TRACED", "BOUNCES"][..],
            &["ACCUMULATES"],
            &["NO_SAMPLERS"],
            &["OVER_CACHE", "NO_SHADOWS"],
        ];
        let needs_history = text.contains("motions") || text.contains("fn fs_scatter");
        for defines in &tiers[..if needs_history { 2 } else { 4 }] {
            for (module, info) in entry_points(&preprocessed(&text, defines).unwrap(), defines.len() == 2) {
                translate(&module, &info, needs_compute);
                translated += 1;
            }
        }
    }
    assert!(translated > 100, "{translated}");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn the_lowest_tier_without_samplers_suits_wine() {
    let bench = Bench::pretending(Quality::Low, true, |gpu| gpu.quirks.rejects_samplers = true);
    for (source, is_final) in
        bench.renderer.context.sources().iter().flat_map(|source| [(source, false), (source, true)])
    {
        for (module, info) in entry_points(source.as_ref().unwrap(), is_final) {
            assert_eq!(wine_objects_to(&translate(&module, &info, false)), None, "{}", module.entry_points[0].name);
        }
    }
}

/// What Wine 10's HLSL compiler rejects, or crashes on. `scripts/check-platforms windows-dx12` asks the real one.
fn wine_objects_to(hlsl: &str) -> Option<&'static str> {
    let is_overloaded = |name| hlsl.lines().filter(|line| !line.starts_with(' ') && line.contains(name)).count() > 1;
    let has_loop_behind_constant = |function: &str| {
        let constant = ["if (true)", "if (false)"].into_iter().filter_map(|text| function.find(text)).min();
        constant.is_some_and(|at| function[at..].split_once("while(").is_some_and(|(way, _)| way.contains("return")))
    };
    [
        (hlsl.contains("Sampler"), "a sampler"),
        (is_overloaded(" naga_f2i32(") || is_overloaded(" naga_f2u32("), "one conversion at two widths"),
        (hlsl.split("\n}\n").any(has_loop_behind_constant), "a loop after a return that an override decides"),
    ]
    .into_iter()
    .find_map(|(is_found, what)| is_found.then_some(what))
}

/// Returns the HLSL.
fn translate(module: &Module, info: &ModuleInfo, needs_compute: bool) -> String {
    let (shader_stage, name): (_, &str) = (module.entry_points[0].stage, &module.entry_points[0].name);
    let options = msl::Options { lang_version: (2, 1), ..Default::default() };
    let (metal, entries) = msl::write_string(module, info, &options, &Default::default()).unwrap();
    assert!(entries.entry_point_names.iter().all(Result::is_ok), "{name}: {:?}", entries.entry_point_names);
    // FXC's shader model.
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    let (mut direct3d, mut opengl) = (String::new(), String::new());
    hlsl::Writer::new(&mut direct3d, &options, &Default::default()).write(module, info, None).unwrap();
    let version = glsl::Version::new_gles(if needs_compute { 310 } else { 300 });
    let options = glsl::Options { version, ..Default::default() };
    let stage = glsl::PipelineOptions { shader_stage, entry_point: name.into(), multiview: None };
    glsl::Writer::new(&mut opengl, module, info, &options, &stage, Default::default()).unwrap().write().unwrap();
    assert!(metal.contains(name) && direct3d.contains(name) && opengl.contains("void main"));
    assert!(spv::write_vec(module, info, &Default::default(), None).unwrap().len() > 100);
    direct3d
}
