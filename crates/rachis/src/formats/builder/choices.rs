//! The enumerations of the file formats: JSON spells a choice by name, binary by its position here.

use crate::rig::export::*;

/// The options of one setting.
pub struct Choices<T: 'static> {
    pub names: &'static [&'static str],
    pub values: &'static [T],
}

pub const INHERITS: Choices<Inherit> = {
    use Inherit::*;
    Choices {
        names: &["normal", "onlyTranslation", "noRotationOrReflection", "noScale", "noScaleOrReflection"],
        values: &[Normal, OnlyTranslation, NoRotationOrReflection, NoScale, NoScaleOrReflection],
    }
};

pub const BLEND_MODES: Choices<BlendMode> = {
    use BlendMode::*;
    Choices { names: &["normal", "additive", "multiply", "screen"], values: &[Normal, Additive, Multiply, Screen] }
};

pub const SCALE_Y_MODES: Choices<ScaleY> =
    Choices { names: &["none", "uniform", "volume"], values: &[ScaleY::None, ScaleY::Uniform, ScaleY::Volume] };

pub const BONE_PROPERTIES: Choices<BoneProperty> = {
    use BoneProperty::*;
    Choices {
        names: &["rotate", "x", "y", "scaleX", "scaleY", "shearY"],
        values: &[Rotate, X, Y, ScaleX, ScaleY, ShearY],
    }
};

/// Whether a path position is a fraction.
pub const POSITION_MODES: Choices<bool> = Choices { names: &["fixed", "percent"], values: &[false, true] };

pub const SPACING_MODES: Choices<SpacingMode> = {
    use SpacingMode::*;
    Choices { names: &["length", "fixed", "percent", "proportional"], values: &[Length, Fixed, Percent, Proportional] }
};

pub const ROTATE_MODES: Choices<RotateMode> = {
    use RotateMode::*;
    Choices { names: &["tangent", "chain", "chainScale"], values: &[Tangent, Chain, ChainScale] }
};

pub const SEQUENCE_MODES: Choices<SequenceMode> = {
    use SequenceMode::*;
    Choices {
        names: &["hold", "once", "loop", "pingpong", "onceReverse", "loopReverse", "pingpongReverse"],
        values: &[Hold, Once, Loop, PingPong, OnceReverse, LoopReverse, PingPongReverse],
    }
};

/// What kind of attachment an entry of a skin is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AttachmentType {
    Region,
    BoundingBox,
    Mesh,
    LinkedMesh,
    Path,
    Point,
    Clipping,
}

pub const ATTACHMENT_TYPES: Choices<AttachmentType> = {
    use AttachmentType::*;
    Choices {
        names: &["region", "boundingbox", "mesh", "linkedmesh", "path", "point", "clipping"],
        values: &[Region, BoundingBox, Mesh, LinkedMesh, Path, Point, Clipping],
    }
};
