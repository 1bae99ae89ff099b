//! Bind group layouts, and the pipelines, each built when it is first needed.

use std::{collections::HashMap, sync::Arc};

use quoin_ui::{formats::Blend, plain::Vertex};
use wgpu::{BindingType, BlendComponent, BlendFactor, BlendOperation, BlendState, ShaderStages};

use crate::{
    Diagnostic, Submission, Target,
    shader::{self, renamed},
    sheets::SHEET_FORMAT,
};

/// Where a pipeline draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Sheet,
    /// The whole UI, in a texture that is then laid over the target.
    Layer,
    /// The target before the layer is laid over it, for modes that act on the game's picture.
    BeneathLayer,
    Target,
    /// The target, after the pre-pass.
    BehindDepth,
    Prepass,
    Inspected(Diagnostic),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub material: Option<Arc<str>>,
    pub blend: Blend,
    pub stage: Stage,
    pub is_indirect: bool,
}

pub(crate) struct Pipelines {
    target: Target,
    /// For the tables and pages, for a pass's view, and for a batch's texture.
    pub layouts: [wgpu::BindGroupLayout; 3],
    layout: wgpu::PipelineLayout,
    plain: wgpu::ShaderModule,
    materials: HashMap<Arc<str>, wgpu::ShaderModule>,
    built: HashMap<Key, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device, target: Target) -> Self {
        let both = ShaderStages::VERTEX_FRAGMENT;
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let (table, uniform) = (
            buffer(wgpu::BufferBindingType::Storage { read_only: true }),
            buffer(wgpu::BufferBindingType::Uniform),
        );
        let pages = (filtered(wgpu::TextureViewDimension::D2Array), ShaderStages::FRAGMENT);
        let mut shared = vec![pages, pages, pages, (SAMPLER, ShaderStages::FRAGMENT)];
        if target.submission == Submission::Triangles {
            let (sample_type, view_dimension) =
                (wgpu::TextureSampleType::Uint, wgpu::TextureViewDimension::D2);
            shared.extend(
                [(BindingType::Texture { sample_type, view_dimension, multisampled: false }, both); 2],
            );
        } else {
            shared.extend([(table, both); 2].into_iter().chain([(table, ShaderStages::VERTEX); 4]));
        }
        let batch =
            [filtered(wgpu::TextureViewDimension::D2), uniform].map(|ty| (ty, ShaderStages::FRAGMENT));
        let layouts =
            [&shared[..], &[(uniform, both)], &batch].map(|entries| bind_group_layout(device, entries));
        let layout = pipeline_layout(device, &layouts.each_ref().map(Some));
        let plain = shader::module(device, target.submission, None);
        let mut pipelines =
            Self { target, layouts, layout, plain, materials: HashMap::new(), built: HashMap::new() };
        // Every screen needs this one, so the first frame should not wait for it.
        pipelines.get(device, pipelines.usual_key(None));
        pipelines
    }

    fn usual_key(&self, material: Option<Arc<str>>) -> Key {
        Key {
            material,
            blend: Blend::Normal,
            stage: if self.target.needs_layer() { Stage::Layer } else { Stage::Target },
            is_indirect: self.target.submission == Submission::Indirect,
        }
    }

    /// Compiles a material, and keeps any that had its name unless that works.
    pub(crate) fn add_material(
        &mut self,
        device: &wgpu::Device,
        name: &Arc<str>,
        source: &str,
    ) -> Result<(), wgpu::Error> {
        let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal]
            .map(|filter| device.push_error_scope(filter));
        let module = shader::module(device, self.target.submission, Some(source));
        let key = self.usual_key(Some(name.clone()));
        let pipeline = self.build(device, &module, &key);
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        if let Some(error) = errors.into_iter().next_back() {
            return Err(error);
        }
        self.built.retain(|known, _| known.material != key.material);
        self.built.insert(key, pipeline);
        self.materials.insert(name.clone(), module);
        Ok(())
    }

    /// A material that is not registered draws as none does.
    pub(crate) fn get(&mut self, device: &wgpu::Device, mut key: Key) -> wgpu::RenderPipeline {
        key.material.take_if(|name| !self.materials.contains_key(name));
        if let Some(built) = self.built.get(&key) {
            return built.clone();
        }
        let pipeline =
            self.build(device, key.material.as_ref().map_or(&self.plain, |name| &self.materials[name]), &key);
        self.built.entry(key).or_insert(pipeline).clone()
    }

    fn build(&self, device: &wgpu::Device, module: &wgpu::ShaderModule, key: &Key) -> wgpu::RenderPipeline {
        let Target { format, depth_format, sample_count, .. } =
            if matches!(key.stage, Stage::Sheet | Stage::Layer) { SHEET_FORMAT.into() } else { self.target };

        let corner = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x2, 2 => Float32x3, 3 => Uint32x4, 4 => Uint32x3, 5 => Unorm8x4,
            6 => Float32x4, 7 => Float32x4, 8 => Float32x4,
        ];
        let occluder = wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32];
        let (vertex, buffer) = match (key.stage, self.target.submission) {
            (Stage::Prepass, _) => {
                ("vertex_occluder", Some((20, wgpu::VertexStepMode::Instance, &occluder[..])))
            }
            (_, Submission::Triangles) => (
                "vertex_ordered",
                Some((size_of::<Vertex>() as u64, wgpu::VertexStepMode::Vertex, &corner[..])),
            ),
            _ => (if key.is_indirect { "vertex_indirect" } else { "vertex_ordered" }, None),
        };
        let buffer = buffer.map(|(array_stride, step_mode, attributes)| wgpu::VertexBufferLayout {
            array_stride,
            step_mode,
            attributes,
        });
        let add = BlendComponent {
            src_factor: BlendFactor::One,
            dst_factor: BlendFactor::One,
            operation: BlendOperation::Add,
        };
        let (fragment, blend) = match key.stage {
            Stage::Prepass => ("fragment_occluder", None),
            Stage::Inspected(Diagnostic::Batches) => {
                ("fragment_tinted", Some(blend_state(Blend::Normal, key.stage)))
            }
            Stage::Inspected(Diagnostic::Overdraw) => {
                ("fragment_flat", Some(BlendState { color: add, alpha: add }))
            }
            Stage::Inspected(Diagnostic::Wireframe) => ("fragment_flat", None),
            _ => (
                if is_linear(format) { "fragment_linear" } else { "fragment_gamma" },
                Some(blend_state(key.blend, key.stage)),
            ),
        };
        let topology = match key.stage {
            Stage::Prepass => wgpu::PrimitiveTopology::TriangleStrip,
            Stage::Inspected(Diagnostic::Wireframe) => wgpu::PrimitiveTopology::LineList,
            _ => wgpu::PrimitiveTopology::TriangleList,
        };
        let is_prepass = key.stage == Stage::Prepass;
        let depth_compare = match key.stage {
            Stage::Prepass | Stage::BehindDepth => wgpu::CompareFunction::Less,
            _ => wgpu::CompareFunction::Always,
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("quoin"),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(&renamed(vertex)),
                compilation_options: Default::default(),
                buffers: &Vec::from_iter(buffer.map(Some)),
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: depth_format.map(|format| depth_state(format, is_prepass, depth_compare)),
            multisample: wgpu::MultisampleState { count: sample_count, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(&renamed(fragment)),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend,
                    write_mask: if is_prepass { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL },
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

pub(crate) fn depth_state(
    format: wgpu::TextureFormat,
    is_written: bool,
    compare: wgpu::CompareFunction,
) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(is_written),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

/// Whether a shader reads and writes linear light in a format.
pub(crate) fn is_linear(format: wgpu::TextureFormat) -> bool {
    format.is_srgb()
        || matches!(format, wgpu::TextureFormat::Rgba16Float | wgpu::TextureFormat::Rg11b10Ufloat)
}

/// For premultiplied colour. Modes that only darken leave alpha alone, so over nothing they draw nothing.
pub(crate) fn blend_state(blend: Blend, stage: Stage) -> BlendState {
    use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let sum =
        |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
    let (color, alpha) = match blend {
        Blend::Multiply => (sum(Dst, OneMinusSrcAlpha), sum(Zero, One)),
        // Screening dims what is beneath, and adds light. The layer brings the light, and covers nothing with it.
        Blend::Screen if stage == Stage::Layer => (sum(One, OneMinusSrc), sum(Zero, One)),
        Blend::Screen if stage == Stage::BeneathLayer => (sum(Zero, OneMinusSrc), BlendComponent::OVER),
        Blend::Screen => (sum(One, OneMinusSrc), BlendComponent::OVER),
        Blend::Subtract => {
            (BlendComponent { operation: BlendOperation::ReverseSubtract, ..sum(One, One) }, sum(Zero, One))
        }
        Blend::Erase => (sum(Zero, OneMinusSrcAlpha), sum(Zero, OneMinusSrcAlpha)),
        _ => (BlendComponent::OVER, BlendComponent::OVER),
    };
    BlendState { color, alpha }
}

pub(crate) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub(crate) fn filtered(view_dimension: wgpu::TextureViewDimension) -> BindingType {
    BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension,
        multisampled: false,
    }
}

pub(crate) fn bind_group_layout(
    device: &wgpu::Device,
    entries: &[(BindingType, ShaderStages)],
) -> wgpu::BindGroupLayout {
    let entry =
        |(binding, &(ty, visibility))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(entries).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("quoin"),
        entries: &entries,
    })
}

pub(crate) fn pipeline_layout(
    device: &wgpu::Device,
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: Some("quoin"),
        bind_group_layouts,
        immediate_size: 0,
    })
}
