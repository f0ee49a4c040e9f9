//! The lines that `--debug` draws over a picture.

use super::renderer::Shot;
use anyhow::Result;
use rachis::glam::Vec2;
use rachis::{AttachmentKind, Instance};
use rachis_raster::{Canvas, Image, Stroke, Style};

pub const BONE: Stroke = Stroke { width: 2.0, color: [255, 140, 0, 255] };
pub const JOINT: Stroke = Stroke { width: 5.0, ..BONE };
pub const BOUNDS: Stroke = Stroke { width: 2.0, color: [0, 200, 70, 255] };
pub const TOUCH_AREA: Stroke = Stroke { width: 4.0, color: [30, 130, 255, 255] };
pub const BOUNDING_BOX: Stroke = Stroke { width: 2.0, color: [255, 0, 200, 255] };

/// A line in skeleton space, with a width in pixels.
pub struct Line {
    pub ends: [Vec2; 2],
    pub stroke: Stroke,
}

/// The touch area (which is the setup pose's bounds), this pose's bounds, its bounding boxes and its bones.
pub fn lines(pose: &Instance) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for (bounds, stroke) in [(pose.setup_bounds(), TOUCH_AREA), (pose.pose_bounds(), BOUNDS)] {
        bounds.inspect(|bounds| lines.extend(polygon(&bounds.corners(), stroke)));
    }
    let skeleton = pose.skeleton()?;
    let attachments = skeleton.slots().filter(|slot| slot.bone().is_active()).filter_map(|slot| slot.attachment());
    for attachment in attachments.filter(|attachment| attachment.kind() == AttachmentKind::BoundingBox) {
        let mut corners = Vec::new();
        attachment.world_vertices(&mut corners);
        lines.extend(polygon(&corners, BOUNDING_BOX));
    }
    for bone in skeleton.bones().filter(|bone| bone.is_active()) {
        let (joint, tip) = (bone.world_position(), bone.local_to_world([bone.data().length, 0.0]));
        lines.extend([Line { ends: [joint, tip], stroke: BONE }, Line { ends: [joint; 2], stroke: JOINT }]);
    }
    Ok(lines)
}

fn polygon(corners: &[Vec2], stroke: Stroke) -> impl Iterator<Item = Line> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(move |(&start, &end)| Line { ends: [start, end], stroke })
}

/// A copy of a picture with lines on it.
pub fn draw(picture: &Image, lines: &[Line], shot: &Shot) -> Result<Image> {
    let mut canvas = Canvas::new(shot.size, shot.space)?;
    canvas.draw_sprite(picture, &Style::default());
    for line in lines {
        let [start, end] = line.ends.map(|end| shot.style.transform.transform_point2(end));
        canvas.draw_line(start, end, line.stroke);
    }
    Ok(canvas.to_image())
}
