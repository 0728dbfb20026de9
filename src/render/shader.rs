//! WGSL files, and the small preprocessor that joins them. WGSL itself has neither includes nor conditions.
//!
//! | Line | Does |
//! |---|---|
//! | `#import lib/noise` | Puts that file here, unless it is there already |
//! | `#ifdef NAME`, `#ifndef NAME`, `#else`, `#endif` | Keeps or drops the lines between |

use std::collections::HashMap;

use wgpu::naga;

/// A file in `shaders/`, embedded in the binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shader {
    /// Its path in that folder, without the ending.
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! shader {
    ($name:literal) => {
        $crate::render::shader::Shader {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl")),
        }
    };
}
pub(super) use shader;

/// All that can be imported.
const LIBRARY: &[Shader] = &[
    shader!("lib/common"),
    shader!("lib/cube_outline"),
    shader!("lib/filter"),
    shader!("lib/flat_light"),
    shader!("lib/gbuffer"),
    shader!("lib/lighting"),
    shader!("lib/loose_cube"),
    shader!("lib/march"),
    shader!("lib/noise"),
    shader!("lib/patches"),
    shader!("lib/random"),
    shader!("lib/scenery"),
    shader!("lib/shadow"),
    shader!("lib/traced"),
    shader!("lib/volume"),
];

/// Newer texts for some of the files, by their names.
pub type ShaderEdits = HashMap<String, String>;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShaderError {
    #[error("{file}.wgsl:{line}: {cause}")]
    At { file: String, line: usize, cause: String },
    #[error("the shaders do not fit their pipelines: {0}")]
    Mismatch(String),
}

/// Plain WGSL.
#[derive(Debug, Default)]
pub struct Source {
    pub text: String,
    /// The file and the line that each line came from.
    origins: Vec<(String, usize)>,
    imported: Vec<String>,
}

impl Source {
    pub fn preprocess(shader: Shader, defines: &[&str], edits: &ShaderEdits) -> Result<Self, ShaderError> {
        let mut source = Self::default();
        source.append(shader.name, edits.get(shader.name).map_or(shader.text, String::as_str), defines, edits)?;
        Ok(source)
    }

    fn append(&mut self, file: &str, text: &str, defines: &[&str], edits: &ShaderEdits) -> Result<(), ShaderError> {
        let error = |line, cause: &str| ShaderError::At { file: file.into(), line, cause: cause.into() };
        // For each `#ifdef` that is open, whether its present branch is kept.
        let mut conditions = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let (directive, argument) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            match directive {
                "#ifdef" | "#ifndef" => conditions.push(defines.contains(&argument) == (directive == "#ifdef")),
                "#else" | "#endif" => {
                    let was_kept = conditions.pop().ok_or_else(|| error(number, "no #ifdef is open"))?;
                    conditions.extend((directive == "#else").then_some(!was_kept));
                }
                _ if conditions.contains(&false) => {}
                "#import" if self.imported.iter().any(|name| name == argument) => {}
                "#import" => {
                    let embedded = LIBRARY.iter().find(|shader| shader.name == argument).map(|shader| shader.text);
                    let text = edits.get(argument).map(String::as_str).or(embedded);
                    let text = text.ok_or_else(|| error(number, "that file is not in LIBRARY, in shader.rs"))?;
                    self.imported.push(argument.into());
                    self.append(argument, text, defines, edits)?;
                }
                _ => {
                    self.text.extend([line, "\n"]);
                    self.origins.push((file.into(), number));
                }
            }
        }
        if conditions.is_empty() { Ok(()) } else { Err(error(text.lines().count(), "an #endif is missing")) }
    }

    /// Parses and validates it as wgpu would, but names a fault by the file that it is in.
    pub fn check(&self) -> Result<(naga::Module, naga::valid::ModuleInfo), ShaderError> {
        let module = naga::front::wgsl::parse_str(&self.text)
            .map_err(|error| self.error_at(error.location(&self.text), error.message().into()))?;
        let mut validator = naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::empty());
        let info = validator.validate(&module).map_err(|error| {
            let outermost: &dyn std::error::Error = error.as_inner();
            let causes = std::iter::successors(Some(outermost), |cause| cause.source()).map(ToString::to_string);
            let innermost = error.spans().last().map(|(span, _)| span.location(&self.text));
            self.error_at(innermost, Vec::from_iter(causes).join(": "))
        })?;
        Ok((module, info))
    }

    fn error_at(&self, location: Option<naga::SourceLocation>, cause: String) -> ShaderError {
        let origin = location.and_then(|location| self.origins.get(location.line_number as usize - 1));
        let (file, line) = origin.or(self.origins.last()).cloned().unwrap_or_default();
        ShaderError::At { file, line, cause }
    }
}
