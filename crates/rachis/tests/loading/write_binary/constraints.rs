use super::{Writer, runs};
use rachis::rig::export::*;

/// The position of a constraint's kind among IK, transform, path, physics and slider.
pub fn kind_number(constraint: &ConstraintData) -> usize {
    match constraint.kind {
        ConstraintKind::Ik(_) => 0,
        ConstraintKind::Transform(_) => 1,
        ConstraintKind::Path(_) => 2,
        ConstraintKind::Physics(_) => 3,
        ConstraintKind::Slider(_) => 4,
    }
}

impl Writer<'_> {
    /// How many kinds of constraint have a list of their own, before 4.3.
    pub(super) fn constraint_lists(&self) -> usize {
        if self.version == 42 { 4 } else { 3 }
    }

    /// The number by which the file refers to a constraint.
    pub(super) fn constraint_number(&self, index: u32) -> u32 {
        let all = &self.export.constraints;
        let counted =
            |other: &&ConstraintData| self.version == 43 || kind_number(other) == kind_number(&all[index as usize]);
        all[..index as usize].iter().filter(counted).count() as u32
    }

    pub(super) fn constraints(&mut self) {
        let all = &self.export.constraints;
        if self.version == 43 {
            return self.list(all, Self::constraint);
        }
        for kind in 0..self.constraint_lists() {
            self.list(all.iter().filter(|constraint| kind_number(constraint) == kind), Self::constraint);
        }
    }

    fn constraint(&mut self, constraint: &ConstraintData) {
        let (kind, skin) = (kind_number(constraint), constraint.skin_required);
        self.name(constraint.name);
        self.varint(if self.version == 43 { [0, 2, 1, 3, 4][kind] } else { constraint.order });
        if self.version < 42 || (self.version == 42 && kind == 2) {
            self.flags(&[skin]);
        }
        if kind < 3 {
            self.indices(constraint.bones);
        }
        match &constraint.kind {
            ConstraintKind::Ik(ik) => self.ik(ik, skin),
            ConstraintKind::Transform(transform) => self.transform(transform, skin),
            ConstraintKind::Path(path) => self.path(path, skin),
            ConstraintKind::Physics(physics) => self.physics(physics, self.export.indices[constraint.bones][0], skin),
            ConstraintKind::Slider(slider) => self.slider(slider, skin),
        }
    }

    fn ik(&mut self, ik: &IkData, skin: bool) {
        let IkPose { mix, softness, bend, compress, stretch } = ik.setup;
        let (compress, stretch, scales_y) = (compress != 0.0, stretch != 0.0, ik.scale_y != ScaleY::None);
        self.varint(ik.target);
        if self.version < 42 {
            self.floats(&[mix, softness]);
            return self.bytes.extend([bend as i8 as u8, compress.into(), stretch.into(), scales_y.into()]);
        }
        let switches = match self.version {
            42 => [skin, bend > 0.0, compress, stretch, scales_y],
            _ => [skin, scales_y, bend < 0.0, compress, stretch],
        };
        self.flags(&[&switches[..], &[true, mix != 1.0, softness != 0.0]].concat());
        self.bytes.extend((self.version == 43 && scales_y).then_some(ik.scale_y as u8));
        self.float_if(mix != 1.0, mix);
        self.float_if(softness != 0.0, softness);
    }

    /// Writes flags, then one more per float for whether it is not 0, then those floats.
    fn flagged(&mut self, flags: &[bool], floats: &[f32]) {
        self.flags(&Vec::from_iter(flags.iter().copied().chain(floats.iter().map(|&float| float != 0.0))));
        floats.iter().for_each(|&float| self.float_if(float != 0.0, float));
    }

    fn transform(&mut self, transform: &TransformData, skin: bool) {
        let &TransformData { source, local_source, local_target, additive, clamp, offsets, .. } = transform;
        let mixes: [f32; 6] = bytemuck::cast(transform.setup);
        self.varint(source);
        if self.version < 42 {
            self.bytes.extend([u8::from(local_source), additive.into()]);
            self.floats(&offsets);
            self.mixes(&mixes);
        } else if self.version == 42 {
            self.flagged(&[skin, local_source, additive], &offsets[..5]);
            self.flagged(&[], &[&offsets[5..], &mixes].concat());
        } else {
            let sources = runs(&transform.links, |link| link.from);
            self.flags_over((sources.len() as u8) << 5, &[skin, local_source, local_target, additive, clamp]);
            for (from, links) in sources {
                self.bytes.push(from as u8);
                self.floats(&[links[0].from_offset]);
                self.list(links, |w, link| {
                    w.bytes.push(link.to as u8);
                    w.floats(&[link.to_offset, link.to_max, link.scale]);
                });
            }
            self.flagged(&[], &offsets);
            self.flagged(&[], &mixes);
        }
    }

    /// Writes the mixes of a transform or path constraint. In 3.8, x and y share one.
    pub(super) fn mixes(&mut self, mixes: &[f32]) {
        for (at, &mix) in mixes.iter().enumerate() {
            self.float_if(self.version >= 40 || ![2, 4].contains(&at), mix);
        }
    }

    fn path(&mut self, path: &PathData, skin: bool) {
        let modes = [path.percent_position.into(), path.spacing_mode as u8, path.rotate_mode as u8];
        let packed = modes[0] | modes[1] << 1 | modes[2] << 3;
        self.varint(path.slot);
        match self.version {
            ..42 => self.bytes.extend(modes),
            42 => self.bytes.push(0x80 | packed),
            _ => self.flags_over(0x80 | packed << 1, &[skin]),
        }
        self.floats(&[path.offset_rotation, path.setup.position, path.setup.spacing]);
        self.mixes(&[path.setup.mix_rotate, path.setup.mix_x, path.setup.mix_y]);
    }

    fn physics(&mut self, physics: &PhysicsData, bone: u32, skin: bool) {
        let &PhysicsData { x, y, rotate, scale_x, shear_x, limit, setup, .. } = physics;
        let scale_x =
            if physics.scale_y == ScaleY::None { scale_x } else { -f32::from(physics.scale_y as u8) - scale_x };
        self.varint(bone);
        let flags_at = self.bytes.len();
        self.flagged(&[skin], &[x, y, rotate, scale_x, shear_x, limit]);
        self.bytes[flags_at] |= 0x80;
        self.bytes.push(physics.fps as u8);
        self.floats(&[setup.inertia, setup.strength, setup.damping, setup.mass.recip(), setup.wind, setup.gravity]);
        self.flags_over(0x80, &physics.global);
        self.floats(&[setup.mix]);
    }

    fn slider(&mut self, slider: &SliderData, skin: bool) {
        let (SliderPose { time, mix }, driver) = (slider.setup, slider.driver);
        let (has_time, local) = (driver.is_none() || self.nonessential, driver.is_some_and(|driver| driver.local));
        self.flags(&[skin, slider.looping, slider.additive, has_time, true, mix != 1.0, driver.is_some(), local]);
        // In place of a driven slider's time, the editor notes the end of its range.
        self.float_if(has_time, if driver.is_some() { 99.0 } else { time });
        self.float_if(mix != 1.0, mix);
        if let Some(driver) = driver {
            self.varint(driver.bone);
            self.floats(&[driver.from_offset]);
            self.bytes.push(driver.property as u8);
            self.floats(&[driver.to_offset, driver.scale]);
        }
    }
}
