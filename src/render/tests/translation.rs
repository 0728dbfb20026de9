//! Backends that the machine running the tests may not have.

use naga::{
    back::{glsl, hlsl, msl, pipeline_constants::process_overrides, spv},
    valid::{Capabilities, ModuleInfo, Validator},
};
use wgpu::naga::{self, Module, ShaderStage};

use super::*;
use crate::render::{recipes::Output, shaders::Shader};

fn tier(route: Route) -> Tier {
    Tier {
        route,
        final_format: if route == Route::Still { wgpu::TextureFormat::Bgra8Unorm } else { Offscreen::FORMAT },
        scene_format: wgpu::TextureFormat::Rgba16Float,
        samples: 1,
        culls: route != Route::Still,
        shadow_taps: 4,
        shadow_sides: [1; 2],
        mirror_divisor: 1,
    }
}

fn parsed(source: &str) -> (Module, ModuleInfo) {
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(Default::default(), Capabilities::empty()).validate(&module);
    (module, info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source))))
}

#[test]
fn every_pipeline_of_every_tier_translates_for_every_backend_and_the_lowest_suits_wine() {
    for tier in [Route::Plain, Route::Still, Route::Float].map(tier) {
        let modules = Shader::ALL.map(|shader| parsed(shader.source(tier.has_samplers())));
        for pipeline in Pipeline::ALL.iter().filter(|pipeline| pipeline.is_in(tier)) {
            let recipe = pipeline.recipe(tier);
            let entries: &[_] = match recipe.output {
                Output::Buffers => &[(ShaderStage::Compute, recipe.vertex)],
                Output::DepthOnly => &[(ShaderStage::Vertex, recipe.vertex)],
                _ => &[(ShaderStage::Vertex, recipe.vertex), (ShaderStage::Fragment, recipe.fragment)],
            };
            let constants = recipe.constants(tier).into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
            let (module, info) = &modules[recipe.shader as usize];
            for &(stage, name) in entries {
                let (module, info) = process_overrides(module, info, Some((stage, name)), &constants).unwrap();
                let needs_compute = recipe.output == Output::Buffers || recipe.shader == Shader::ShowSpecks;
                let direct3d = translate(&module, &info, stage, name, needs_compute);
                if !tier.has_samplers() && !needs_compute {
                    assert_eq!(wine_objects_to(&direct3d), None, "{pipeline:?} {name}");
                }
            }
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
fn translate(module: &Module, info: &ModuleInfo, shader_stage: ShaderStage, name: &str, needs_compute: bool) -> String {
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

#[test]
fn the_shaders_uniforms_are_as_long_as_ours() {
    let (module, _) = parsed(Shader::Model.source(true));
    let size = |name| {
        let (_, found) = module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).unwrap();
        found.inner.size(module.to_ctx()) as usize
    };
    assert_eq!(size("View").next_multiple_of(256), size_of::<uniforms::View>());
    assert_eq!(
        [size("Scenery") + 13 * 16, size("Material")],
        [size_of::<uniforms::SceneryUniform>(), size_of::<Material>()]
    );
}
