use super::constraints::kind_number;
use super::{Writer, runs};
use rachis::rig::export::*;

impl<'a> Writer<'a> {
    pub(super) fn skins(&mut self) {
        let export = self.export;
        let has_default = export.skins.first().is_some_and(|skin| &export.text[skin.name] == "default");
        self.attachments(if has_default { export.skins[0].attachments.clone() } else { 0..0 });
        self.list(&export.skins[has_default.into()..], |w, skin| {
            w.skin_or_event_name(skin.name);
            w.editor_bytes(42, &[0xfe; 4]);
            w.indices(skin.bones);
            w.skin_constraints(skin.constraints);
            w.attachments(skin.attachments.clone());
        });
    }

    fn skin_constraints(&mut self, constraints: Span<u32>) {
        if self.version == 43 {
            return self.indices(constraints);
        }
        let export = self.export;
        for kind in 0..self.constraint_lists() {
            let of_kind = |&&index: &&u32| kind_number(&export.constraints[index as usize]) == kind;
            self.list(export.indices[constraints].iter().filter(of_kind), |w, &index| {
                w.varint(w.constraint_number(index))
            });
        }
    }

    fn attachments(&mut self, range: std::ops::Range<u32>) {
        self.list(runs(range, |&index| self.export.attachments[index as usize].slot), |w, (slot, indices)| {
            w.varint(slot);
            w.list(indices, Self::attachment);
        });
    }

    /// The earlier mesh whose vertices an attachment shares.
    fn source_of(&self, index: u32) -> Option<&'a AttachmentData> {
        let export = self.export;
        let uvs = |attachment: &AttachmentData| match attachment.shape {
            Shape::Mesh { uvs, .. } => Some(export.floats[uvs].as_ptr()),
            _ => None,
        };
        let own = uvs(&export.attachments[index as usize])?;
        export.attachments[..index as usize].iter().find(|other| uvs(other) == Some(own))
    }

    fn attachment(&mut self, index: u32) {
        let attachment = &self.export.attachments[index as usize];
        let (shape, source, follows) = (&attachment.shape, self.source_of(index), attachment.timeline_source != index);
        let weighted = matches!(shape.vertices(), Some(Vertices::Weighted { .. }));
        let has_sequence = shape.image().is_some_and(|image| image.sequence.is_some());
        let (code, flags) = match *shape {
            Shape::Region { .. } => (0, [true, true, has_sequence, true]),
            Shape::BoundingBox { .. } => (1, [weighted, false, false, false]),
            Shape::Mesh { .. } if source.is_none() => (2, [true, true, has_sequence, weighted]),
            Shape::Mesh { .. } => (3, [true, true, has_sequence, follows]),
            Shape::Path { closed, constant_speed, .. } => (4, [closed, constant_speed, weighted, false]),
            Shape::Point { .. } => (5, [false; 4]),
            Shape::Clipping { convex, inverse, .. } => (6, [weighted, convex, inverse, false]),
        };
        self.name_ref(Some(attachment.placeholder));
        if self.version >= 42 {
            self.flags_over(code, &[[false, false, false, true], flags].concat());
        }
        self.name_ref(Some(attachment.name));
        self.bytes.extend((self.version < 42).then_some(code));
        match (shape.image(), source) {
            (Some(image), Some(source)) => self.linked_mesh(image, source, follows),
            _ => self.shape(shape),
        }
        self.editor_bytes(38, &[0; 8][..[0, 4, 8, 8, 4, 4, 4][usize::from(code)]]);
    }

    fn shape(&mut self, shape: &Shape) {
        let export = self.export;
        match *shape {
            Shape::Region { ref image, position, rotation, scale, size } => {
                let placement = [&[rotation][..], &position, &scale, &size].concat();
                self.name_ref(Some(image.path));
                self.floats(if self.version < 42 { &placement } else { &[] });
                self.color(&image.color);
                self.sequence(image);
                self.floats(if self.version < 42 { &[] } else { &placement });
            }
            Shape::Mesh { ref image, vertices, uvs, triangles } => {
                self.mesh(image, vertices, &export.floats[uvs], &export.indices[triangles]);
            }
            Shape::BoundingBox { vertices } => self.counted_vertices(vertices),
            Shape::Path { vertices, lengths, closed, constant_speed } => {
                if self.version < 42 {
                    self.bytes.extend([u8::from(closed), constant_speed.into()]);
                }
                self.counted_vertices(vertices);
                self.floats(&export.floats[lengths]);
            }
            Shape::Point { position: [x, y], rotation } => self.floats(&[rotation, x, y]),
            Shape::Clipping { vertices, end_slot, .. } => {
                self.varint(end_slot.unwrap());
                self.counted_vertices(vertices);
            }
        }
    }

    fn mesh(&mut self, image: &ImageRef, vertices: Vertices, uvs: &[f32], triangles: &[u32]) {
        let hull = (uvs.len() - 2 - triangles.len() / 3) as u32;
        self.name_ref(Some(image.path));
        self.color(&image.color);
        if self.version < 42 {
            self.varint(vertices.count() as u32);
            self.floats(uvs);
            self.list(triangles, |w, &corner| w.bytes.extend((corner as u16).to_be_bytes()));
            self.vertices(vertices);
            self.varint(hull);
            self.sequence(image);
            self.editor_bytes(38, &[2, 0, 0, 0, 2]);
        } else {
            self.sequence(image);
            self.varint(hull);
            self.counted_vertices(vertices);
            self.floats(uvs);
            triangles.iter().for_each(|&corner| self.varint(corner));
            if self.version == 43 {
                self.slots_linked_to(uvs);
            }
            self.editor_bytes(42, &[2, 0, 2]);
        }
    }

    fn slots_linked_to(&mut self, uvs: &[f32]) {
        let export = self.export;
        let elsewhere = export.attachments.iter().filter(|linked| {
            let source = &export.attachments[linked.timeline_source as usize];
            let is_this =
                matches!(source.shape, Shape::Mesh { uvs: its, .. } if std::ptr::eq(&export.floats[its], uvs));
            is_this && source.slot != linked.slot
        });
        self.list(elsewhere, |w, linked| w.varint(linked.slot));
    }

    fn linked_mesh(&mut self, image: &ImageRef, source: &AttachmentData, follows: bool) {
        self.name_ref(Some(image.path));
        self.color(&image.color);
        if self.version >= 42 {
            self.sequence(image);
        }
        if self.version == 43 {
            self.varint(source.slot);
        }
        // The default skin, as no name or as the first position.
        self.varint(0);
        self.name_ref(Some(source.placeholder));
        if self.version < 42 {
            self.flags(&[follows]);
            self.sequence(image);
        }
    }

    fn sequence(&mut self, image: &ImageRef) {
        if self.version == 41 {
            self.flags(&[image.sequence.is_some()]);
        }
        if let Some(Sequence { count, start, digits, setup }) = image.sequence {
            [count, start, digits, setup].into_iter().for_each(|number| self.varint(number));
        }
    }

    fn counted_vertices(&mut self, vertices: Vertices) {
        self.varint(vertices.count() as u32);
        self.vertices(vertices);
    }

    fn vertices(&mut self, vertices: Vertices) {
        let export = self.export;
        if self.version < 42 {
            self.flags(&[matches!(vertices, Vertices::Weighted { .. })]);
        }
        match vertices {
            Vertices::Rigid(coordinates) => self.floats(&export.floats[coordinates]),
            Vertices::Weighted { counts, influences } => {
                if self.version == 43 {
                    self.varint((counts.len() + influences.len()) as u32);
                }
                let mut influences = export.influences[influences].iter();
                for &count in &export.indices[counts] {
                    self.list(influences.by_ref().take(count as usize), |w, influence| {
                        w.varint(influence.bone);
                        w.floats(&[influence.position[0], influence.position[1], influence.weight]);
                    });
                }
            }
        }
    }
}
