//! Skins, their attachments, and the links between meshes.

use super::names::placeholder_scope;
use super::{Builder, Kind};
use crate::formats::limits::*;
use crate::rig::export::*;

/// How a linked mesh names its source.
pub struct Link {
    pub skin: LinkedSkin,
    pub slot: u32,
    pub placeholder: Name,
    pub follows_timelines: bool,
}

/// The skin of a linked mesh's source, which may come later in the file.
#[derive(Clone, Copy)]
pub enum LinkedSkin {
    /// By name, or the default skin.
    Named(Option<Name>),
    At(u32),
}

pub(super) struct PendingLink {
    link: Link,
    /// The linked mesh.
    mesh: u32,
    /// The attachment that it names, once all skins are read.
    source: u32,
    /// Where the file has it.
    offset: usize,
}

/// The link of an attachment, if it is a linked mesh.
pub(super) fn link_of(links: &[PendingLink], attachment: u32) -> Option<&PendingLink> {
    links.binary_search_by_key(&attachment, |pending| pending.mesh).ok().map(|at| &links[at])
}

/// It has no early exit, so that it is vectorised.
fn all_below(indices: &[u32], end: u32) -> bool {
    indices.iter().fold(true, |below, &index| below & (index < end))
}

impl Builder<'_> {
    /// Ends a skin, which holds the attachments added since the last one.
    pub fn add_skin(&mut self, name: Name, bones: Span<u32>, constraints: Span<u32>) {
        let start = self.export.skins.last().map_or(0, |skin| skin.attachments.end);
        let attachments = start..self.export.attachments.len() as u32;
        self.name_next(Kind::Skin, name);
        self.export.skins.push(SkinData { name, attachments, bones, constraints });
        self.source.within(self.export.skins.len(), MAX_SKINS, "skins");
    }

    pub fn add_attachment(&mut self, slot: u32, placeholder: Name, name: Name, shape: Shape) {
        let index = self.export.attachments.len() as u32;
        let text = &self.export.text;
        let path = shape.image().map_or(name, |image| image.path);
        let longest = text[placeholder].len().max(text[name].len()).max(text[path].len());
        self.source.within(longest, MAX_NAME_BYTES, "bytes in a name");
        if !self.names.insert(text, placeholder_scope(self.export.skins.len() as u32, slot), placeholder, index) {
            self.source.fail(format_args!("the skin has attachment \"{}\" twice in one slot", &text[placeholder]));
        }
        if let Err(problem) = self.check_shape(&shape) {
            self.source.fail(format_args!("attachment \"{}\" {problem}", &text[name]));
        }
        self.spend_geometry(&shape);
        self.export.attachments.push(AttachmentData { slot, placeholder, name, timeline_source: index, shape });
        self.source.within(self.export.attachments.len(), MAX_ATTACHMENTS, "attachments");
    }

    /// Notes that the next attachment is a linked mesh, and gives its shape for now.
    pub fn linked_mesh(&mut self, image: ImageRef, link: Link) -> Shape {
        let mesh = self.export.attachments.len() as u32;
        self.links.push(PendingLink { link, mesh, source: 0, offset: self.source.offset() });
        let (uvs, triangles) = Default::default();
        Shape::Mesh { image, vertices: Vertices::Rigid(uvs), uvs, triangles }
    }

    /// Checks a sequence's numbers. A setup frame beyond the end is the last.
    pub fn sequence(&self, [count, start, digits, setup]: [u32; 4]) -> Sequence {
        if count == 0 || start.checked_add(count).is_none() {
            self.source.fail(format_args!("a sequence cannot have {count} frames from number {start}"));
        }
        self.source.within(digits as usize, MAX_SEQUENCE_DIGITS, "digits in a sequence");
        Sequence { count, start, digits, setup: setup.min(count.saturating_sub(1)) }
    }

    fn check_shape(&self, shape: &Shape) -> Result<(), &'static str> {
        if let Some(Vertices::Weighted { counts, .. }) = shape.vertices() {
            let most = self.export.indices[counts].iter().fold(0, |most, &count| count.max(most));
            self.source.within(most as usize, MAX_VERTEX_BONES, "bones for a vertex");
        }
        match *shape {
            Shape::Mesh { vertices, uvs, .. } if uvs.len() != 2 * vertices.count() => {
                Err("needs a pair of UVs per vertex")
            }
            Shape::Mesh { triangles, .. } if triangles.len() % 3 != 0 => Err("needs three corners per triangle"),
            Shape::Mesh { vertices, triangles, .. }
                if !all_below(&self.export.indices[triangles], vertices.count() as u32) =>
            {
                Err("has a triangle with a corner beyond its vertices")
            }
            Shape::Path { vertices, lengths, .. } if lengths.len() < 2 || vertices.count() != 3 * lengths.len() => {
                Err("needs at least two anchors, with three vertices and a length for each")
            }
            Shape::Clipping { vertices, .. } => {
                self.source.within(vertices.count(), MAX_CLIP_VERTICES, "vertices in a clipping polygon");
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn spend_geometry(&mut self, shape: &Shape) {
        let mut size = shape.vertices().map_or(4, Vertices::count);
        if let Some(Vertices::Weighted { influences, .. }) = shape.vertices() {
            size += influences.len();
        }
        match shape {
            Shape::Mesh { triangles, .. } => size += triangles.len() / 3,
            Shape::Path { .. } => self.spent.path_geometry += size,
            _ => {}
        }
        let frames = shape.image().and_then(|image| image.sequence).map_or(1, |sequence| sequence.count as usize);
        self.spent.geometry = self.spent.geometry.saturating_add(size.max(1).saturating_mul(frames));
        self.source.within(self.spent.geometry, MAX_GEOMETRY, "vertices, weights and triangles");
    }

    /// Gives each linked mesh the vertices of its source. Call it once, after the last skin.
    pub fn resolve_links(&mut self) {
        let resume = self.source.offset();
        for at in 0..self.links.len() {
            self.links[at].source = self.find_source(&self.links[at]);
        }
        for at in 0..self.links.len() {
            if !self.source.failed() {
                self.share_vertices(at);
            }
        }
        self.source.seek(resume);
    }

    fn find_source(&self, pending: &PendingLink) -> u32 {
        let text = &self.export.text;
        self.source.seek(pending.offset);
        let skin = match pending.link.skin {
            LinkedSkin::Named(name) => self.find(Kind::Skin, name.map_or("default", |name| &text[name])),
            LinkedSkin::At(skin) => self.check(Kind::Skin, skin),
        };
        self.find_attachment(skin, pending.link.slot, &text[pending.link.placeholder])
    }

    fn share_vertices(&mut self, link: usize) {
        let PendingLink { link: Link { follows_timelines, .. }, mesh, source, offset } = self.links[link];
        self.source.seek(offset);
        let chain = std::iter::successors(Some(source), |&from| Some(link_of(&self.links, from)?.source));
        let origin = chain.take(MAX_LINK_DEPTH).find(|&from| link_of(&self.links, from).is_none());
        let attachments = &mut self.export.attachments;
        let origin = origin.map(|origin| attachments[origin as usize].shape.clone());
        let linked = &mut attachments[mesh as usize];
        let (Some(Shape::Mesh { vertices, uvs, triangles, .. }), Some(&image)) = (origin, linked.shape.image()) else {
            let name = &self.export.text[linked.name];
            return self.source.fail(format_args!("linked mesh \"{name}\" leads to a cycle or to no mesh"));
        };
        let shape = Shape::Mesh { image, vertices, uvs, triangles };
        linked.shape = shape.clone();
        linked.timeline_source = if follows_timelines { source } else { mesh };
        self.spend_geometry(&shape);
    }
}
