//! Drawing into geometry, and telling TypeScript where that lies.

use super::known;
use crate::call::{Call, Outcome, call};
use crate::reply::{Address, Reply};
use rachis::glam::Affine2;
use rachis::{Geometry, Part};

/// Replies with a new geometry's handle.
#[unsafe(no_mangle)]
extern "C" fn geometry_new() -> Address {
    call(&|Call { reply, store, .. }| {
        reply.index(store.geometries.insert(Geometry::default()));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn geometry_drop(geometry: usize) -> Address {
    call(&|call| known(call.store.geometries.try_remove(geometry)).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn geometry_clear(geometry: usize) -> Address {
    call(&|call| known(call.store.geometries.get_mut(geometry)).map(Geometry::clear))
}

#[unsafe(no_mangle)]
extern "C" fn draw(geometry: usize, instance: usize) -> Address {
    call(&|Call { store, .. }| {
        known(store.players.get(instance))?.instance.draw(known(store.geometries.get_mut(geometry))?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn append(geometry: usize, instance: usize, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) -> Address {
    let transform = Affine2::from_cols_array(&[a, b, c, d, x, y]);
    call(&|Call { store, .. }| {
        known(store.players.get(instance))?.instance.append_to(known(store.geometries.get_mut(geometry))?, transform);
        Ok(())
    })
}

/// Replies with the counts of vertices and indices and the five streams' addresses, then with each batch's texture,
/// material, blend mode, first index and count. A batch whose texture or material has gone since is left out.
#[unsafe(no_mangle)]
extern "C" fn geometry_describe(geometry: usize) -> Address {
    call(&|Call { reply, store, .. }| {
        let geometry = known(store.geometries.get(geometry))?;
        reply.indices([
            geometry.positions().len(),
            geometry.indices().len(),
            geometry.positions().as_ptr().addr(),
            geometry.uvs().as_ptr().addr(),
            geometry.light().as_ptr().addr(),
            geometry.dark().as_ptr().addr(),
            geometry.indices().as_ptr().addr(),
        ]);
        for batch in geometry.batches() {
            let texture = store.textures.iter().find(|&(_, texture)| *texture == batch.texture);
            let material =
                batch.material.data().filter(|&&handle| store.materials.get(handle) == Some(&batch.material));
            if let Some(((texture, _), &material)) = texture.zip(material) {
                let indices = &batch.indices;
                reply.indices([texture, material, batch.blend as usize, indices.start as usize, indices.len()]);
            }
        }
        Ok(())
    })
}

/// Replies with a list for each part: its slot, first vertex, vertex count, first index and index count.
#[unsafe(no_mangle)]
extern "C" fn geometry_parts(geometry: usize) -> Address {
    inspect(geometry, |geometry, reply| {
        for Part { slot, vertices, indices } in geometry.parts() {
            reply.index(5).indices([slot, vertices.start, vertices.len(), indices.start, indices.len()]);
        }
    })
}

/// Replies with three lists for each marker: its slot, place and visibility; its transform; its colour.
#[unsafe(no_mangle)]
extern "C" fn geometry_markers(geometry: usize) -> Address {
    inspect(geometry, |geometry, reply| {
        for marker in geometry.markers() {
            reply.list(&[marker.slot as f32, marker.batches_before as f32, marker.visible.into()]);
            reply.list(&marker.transform.to_cols_array()).list(&marker.color);
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn geometry_bounds(geometry: usize) -> Address {
    inspect(geometry, |geometry, reply| _ = reply.bounds(geometry.bounds()))
}

fn inspect(geometry: usize, look: fn(&Geometry, &mut Reply)) -> Address {
    call(&|call| -> Outcome {
        look(known(call.store.geometries.get(geometry))?, &mut call.reply);
        Ok(())
    })
}
