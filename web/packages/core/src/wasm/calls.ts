// The functions of `crates/rachis-wasm`, which documents them and their replies.

type Text = string | Uint8Array;
type Numbers = readonly number[];

/** The arguments of the calls that start with an instance's handle, after that handle. */
export interface InstanceCalls {
  instance_clone: [];
  instance_unbind: [];
  instance_drop: [];
  instance_configure: [timeScale: number, tintBlack: boolean];
  set_material: [slot: number, material: number];
  replace_image: [slot: number, attachment: Text | null, texture: number];
  set_marker: [slot: number, marked: boolean];

  skeleton_get: [];
  skeleton_set: [field: number, value: number];
  set_skin: [parts: Numbers | null];
  to_setup_pose: [bones: boolean, slots: boolean];
  draw_order: [];
  bone_convert: [bone: number, conversion: number, x: number, y: number];
  set_root_motion: [bone: number, axes: number];
  root_motion: [];
  slot_get: [slot: number];
  slot_set: [slot: number, field: number, value: number];
  slot_to_setup_pose: [slot: number];
  set_attachment: [slot: number, name: Text | null];
  attachment_get: [slot: number];
  attachment_vertices: [slot: number];
  constraint_get: [constraint: number];
  constraint_set: [constraint: number, field: number, value: number];
  physics_support: [];
  physics_move: [movement: number, x: number, y: number, degrees: number];
  physics_reset: [constraint: number];

  play: [track: number, animation: Text | null, loop: boolean, mix: number, queues: boolean, delay: number];
  set_empty_animations: [mix: number];
  clear_track: [track: number];
  clear_tracks: [];
  tracks: [];
  current_entry: [track: number];
  entry_neighbour: [entry: number, step: number];
  entry_get: [entry: number];
  entry_set: [entry: number, field: number, value: number];

  measure: [subject: number, animation: Text | null, skin: Numbers | null, fallsBack: boolean, header: boolean];
  hit: [test: number, x: number, y: number];
}

type WithHandle<Calls> = { [Name in keyof Calls]: Calls[Name] extends unknown[] ? [number, ...Calls[Name]] : never };

/** The arguments of every call. */
export interface Calls extends WithHandle<InstanceCalls> {
  sniff: [skeleton: Text];
  atlas_url: [skeletonUrl: Text];
  page_url: [atlasUrl: Text, page: Text];
  atlas_pages: [atlas: Text, drawn: boolean];
  load: [skeleton: Text, atlas: Text, textures: Numbers, scale: number, drawn: boolean];
  resource_drop: [resource: number];
  resource_mix: [resource: number, from: Text | null, to: Text | null];
  resource_set_mix: [resource: number, from: Text | null, to: Text | null, seconds: number];
  instantiate: [resource: number];

  texture_new: [width: number, height: number];
  texture_drop: [texture: number];
  material_new: [];
  material_drop: [material: number];

  geometry_new: [];
  geometry_drop: [geometry: number];
  geometry_parts: [geometry: number];
  geometry_markers: [geometry: number];
  blend_factors: [];

  fit: [art: Numbers | null, frame: Numbers, outline: number];
  sprite_outline: [sprite: Numbers, uvs: Numbers, rotated: boolean, outline: number];
  opaque_bounds: [rgba: Uint8Array, width: number, height: number, threshold: number];

  upload_add: [name: Text, bytes: Uint8Array];
  upload_check: [limits: Text];
  upload_pair: [skeleton: Text | null];
  upload_straighten: [];
  upload_file: [position: number];
}

/** What is called every frame, and so directly. Each returns the address of its reply, or 0 if that is empty. */
export interface FrameCalls {
  run(instance: number, firstStage: number, lastStage: number, seconds: number): number;
  solve_preliminary(instance: number): number;
  next_notice(instance: number): number;
  draw(geometry: number, instance: number): number;
  append(geometry: number, instance: number, a: number, b: number, c: number, d: number, x: number, y: number): number;
  geometry_clear(geometry: number): number;
  geometry_streams(geometry: number): number;
  geometry_batches(geometry: number, firstIndex: number): number;
  geometry_bounds(geometry: number, firstVertex: number): number;
  bone_set(instance: number, bone: number, field: number, value: number): number;
  /** This one returns the value itself. */
  bone_get(instance: number, bone: number, field: number): number;
}
