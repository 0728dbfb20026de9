//! Follows a file's scene graph to where each visible voxel is. Nothing is allocated for voxels until they are counted.

use std::collections::{HashMap, HashSet};

use dot_vox::{Dict, DotVoxData, Frame, SceneNode};
use glam::I64Vec3;

use super::{MAX_CELLS, MAX_SIDE, MAX_VOXELS, ModelError, chunks::Outline};

/// Nodes and key frames looked at for one frame. Groups that share their children can multiply without end.
const MAX_STEPS: usize = 200_000;
const MAX_DEPTH: usize = 200;
/// A longer animation is thinned out to this.
const MAX_FRAMES: u32 = 32;
/// An animation with more voxels or steps than this, over all its frames, stands still at its first.
const MAX_ANIMATED: usize = 2_000_000;

/// A turn by right angles, perhaps mirrored, and then a move.
#[derive(Clone, Copy)]
struct Transform {
    rows: [I64Vec3; 3],
    offset: I64Vec3,
}

impl Transform {
    /// From MagicaVoxel's axes, where z is up, to ours.
    const UPRIGHT: Self = Self { rows: [I64Vec3::X, I64Vec3::Z, I64Vec3::NEG_Y], offset: I64Vec3::ZERO };

    fn of(frame: &Frame) -> Result<Self, ModelError> {
        // Two bits each for the columns of the first two rows, then a sign for each row. `dot_vox` panics on a bad one.
        let bits: usize = frame.attributes.get("_r").map_or(Ok(0b100), |text| text.trim().parse()).unwrap_or(0);
        let (first, second) = (bits & 3, bits >> 2 & 3);
        if first == second || first.max(second) == 3 {
            return Err(ModelError::Damaged("an object's rotation is not one"));
        }
        let columns = [first, second, 3 - first - second];
        let rows = [0, 1, 2].map(|row| I64Vec3::AXES[columns[row]] * if bits >> (4 + row) & 1 == 0 { 1 } else { -1 });
        let offset = frame.position().map_or([0; 3], |at| [at.x, at.y, at.z]).map(i64::from).into();
        Ok(Self { rows, offset })
    }

    fn turn(&self, vector: I64Vec3) -> I64Vec3 {
        self.rows.map(|row| row.dot(vector)).into()
    }

    fn after(&self, inner: &Self) -> Self {
        let rows = self.rows.map(|row| inner.rows[0] * row.x + inner.rows[1] * row.y + inner.rows[2] * row.z);
        Self { rows, offset: self.offset + self.turn(inner.offset) }
    }
}

/// A model where the graph has put it.
struct Object<'a> {
    model: &'a dot_vox::Model,
    transform: Transform,
}

impl Object<'_> {
    /// A model turns about the corner of its middle cell, so it is the cells' centres that are turned, in halves.
    fn cubes(&self) -> impl Iterator<Item = (I64Vec3, u8)> {
        let pivot = I64Vec3::from([self.model.size.x, self.model.size.y, self.model.size.z].map(i64::from)) / 2;
        self.model.voxels.iter().map(move |voxel| {
            let centre = (I64Vec3::from([voxel.x, voxel.y, voxel.z].map(i64::from)) - pivot) * 2 + 1;
            (self.transform.offset + (self.transform.turn(centre) - 1) / 2, voxel.i)
        })
    }
}

struct Walk<'a> {
    file: &'a DotVoxData,
    nodes: HashMap<u32, &'a SceneNode>,
    hidden_layers: HashSet<u32>,
    ancestors: Vec<u32>,
    steps: usize,
    /// The latest key frame of anything visited.
    last_key: u32,
}

impl<'a> Walk<'a> {
    fn objects_at(&mut self, time: u32) -> Result<Vec<Object<'a>>, ModelError> {
        let mut objects = Vec::new();
        if self.nodes.is_empty() {
            // Before there were scene graphs, several models were the frames of an animation.
            self.last_key = self.file.models.len().saturating_sub(1) as u32;
            objects.extend(
                self.file.models.get(time as usize).map(|model| Object { model, transform: Transform::UPRIGHT }),
            );
        } else {
            self.steps = 0;
            self.visit(0, Transform::UPRIGHT, time, &mut objects)?;
        }
        Ok(objects)
    }

    fn visit(
        &mut self,
        id: u32,
        transform: Transform,
        time: u32,
        objects: &mut Vec<Object<'a>>,
    ) -> Result<(), ModelError> {
        const MISSING: ModelError = ModelError::Damaged("it refers to a part that it lacks");
        self.steps += 1;
        if self.ancestors.contains(&id) {
            return Err(ModelError::Cyclic);
        } else if self.steps > MAX_STEPS || self.ancestors.len() > MAX_DEPTH {
            return Err(ModelError::ManyObjects);
        }
        self.ancestors.push(id);
        match *self.nodes.get(&id).ok_or(MISSING)? {
            SceneNode::Transform { attributes, layer_id, .. }
                if is_hidden(attributes) || self.hidden_layers.contains(layer_id) => {}
            SceneNode::Transform { frames, child, .. } => {
                let own = self.key_at(frames, time, Frame::frame_index).map(Transform::of).transpose()?;
                self.visit(*child, own.map_or(transform, |own| transform.after(&own)), time, objects)?;
            }
            SceneNode::Group { children, .. } => {
                children.iter().try_for_each(|&child| self.visit(child, transform, time, objects))?;
            }
            SceneNode::Shape { models, .. } => {
                if let Some(shown) = self.key_at(models, time, dot_vox::ShapeModel::frame_index) {
                    objects.push(Object {
                        model: self.file.models.get(shown.model_id as usize).ok_or(MISSING)?,
                        transform,
                    });
                }
            }
        }
        self.ancestors.pop();
        Ok(())
    }

    /// The last of the key frames that has begun, or else the first.
    fn key_at<T>(&mut self, keys: &'a [T], time: u32, start: fn(&T) -> Option<u32>) -> Option<&'a T> {
        let start = |key: &&T| start(key).unwrap_or(0);
        self.steps += keys.len();
        self.last_key = keys.iter().map(|key| start(&key)).fold(self.last_key, u32::max);
        keys.iter().filter(|key| start(key) <= time).max_by_key(start).or(keys.iter().min_by_key(start))
    }
}

fn is_hidden(attributes: &Dict) -> bool {
    attributes.get("_hidden").is_some_and(|flag| flag == "1")
}

fn voxels_in(objects: &[Object]) -> usize {
    objects.iter().map(|object| object.model.voxels.len()).sum()
}

type Frames = Vec<Vec<([i32; 3], u8)>>;

/// The cubes of each frame, and the size of the box round them all.
pub fn flatten(file: &DotVoxData, outline: &Outline) -> Result<(Frames, [i32; 3]), ModelError> {
    let nodes = outline.nodes.iter().copied().zip(&file.scenes).collect();
    let hidden = outline.layers.iter().zip(&file.layers).filter(|(_, layer)| layer.hidden()).map(|(&id, _)| id);
    let mut walk = Walk { file, nodes, hidden_layers: hidden.collect(), ancestors: Vec::new(), steps: 0, last_key: 0 };
    let mut frames = vec![walk.objects_at(0)?];
    let mut cost = voxels_in(&frames[0]);
    if cost > MAX_VOXELS {
        return Err(ModelError::ManyVoxels);
    }
    let length = u64::from(walk.last_key) + 1;
    let count = length.min(MAX_FRAMES.into());
    for index in 1..count {
        let objects = walk.objects_at((index * length / count) as u32)?;
        cost += voxels_in(&objects) + 10 * walk.steps;
        if cost > MAX_ANIMATED {
            frames.truncate(1);
            break;
        }
        frames.push(objects);
    }

    let cells = frames.iter().flatten().flat_map(Object::cubes).map(|(cell, _)| (cell, cell));
    let (low, high) = cells.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).ok_or(ModelError::Empty)?;
    let size = high - low + 1;
    if size.max_element() > MAX_SIDE || size.element_product() > MAX_CELLS {
        return Err(ModelError::Wide(size.into()));
    }
    let frames = frames.iter().map(|objects| {
        let mut cubes = Vec::with_capacity(voxels_in(objects));
        cubes.extend(
            objects.iter().flat_map(Object::cubes).map(|(cell, colour)| ((cell - low).as_ivec3().into(), colour)),
        );
        cubes
    });
    Ok((frames.collect(), size.as_ivec3().into()))
}
