/** The vertex attributes, in the order of their locations. Every program and mesh uses this layout. */
export const ATTRIBUTES = ["POSITION", "TEXCOORD_0", "LIGHT_COLOR", "DARK_COLOR"] as const;

/** A uniform's value: a number, or the components of a vector, matrix or array. */
export type UniformValue = number | readonly number[] | Float32Array;

type Setter = (values: number[]) => void;

/** A linked pair of shaders, with setters for its uniforms. */
export class Program {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;
  readonly #setters = new Map<string, Setter>();

  /** @throws If a shader does not compile or link, with the driver's log. */
  constructor(gl: WebGL2RenderingContext, vertex: string, fragment: string) {
    this.#gl = gl;
    this.#program = link(gl, vertex, fragment);
    const count = gl.getProgramParameter(this.#program, gl.ACTIVE_UNIFORMS) as number;
    for (let index = 0; index < count; index++) {
      const uniform = gl.getActiveUniform(this.#program, index);
      if (!uniform) continue;
      const location = gl.getUniformLocation(this.#program, uniform.name);
      this.#setters.set(uniform.name.replace("[0]", ""), onChange(setter(gl, uniform.type, location)));
    }
  }

  /** Makes it current and sets uniforms. Those that the shaders do not use are ignored. */
  use(uniforms: Readonly<Record<string, UniformValue>>): void {
    this.#gl.useProgram(this.#program);
    for (const name in uniforms) {
      const value = uniforms[name];
      this.#setters.get(name)?.(typeof value === "number" ? [value] : (value as number[]));
    }
  }

  destroy(): void {
    this.#gl.deleteProgram(this.#program);
  }
}

function link(gl: WebGL2RenderingContext, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].flatMap((source, stage) => {
    const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
    if (!shader) return [];
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  ATTRIBUTES.forEach((name, location) => gl.bindAttribLocation(program, location, name));
  gl.linkProgram(program);
  const failed = !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost();
  const log =
    failed && (shaders.map((shader) => gl.getShaderInfoLog(shader)).join("") || gl.getProgramInfoLog(program));
  for (const shader of shaders) gl.deleteShader(shader);
  if (!failed) return program;
  gl.deleteProgram(program);
  throw new Error(`the shader does not compile: ${log}`);
}

/** A program keeps its uniforms, and comparing costs less than a call to WebGL. */
function onChange(set: Setter): Setter {
  const last: number[] = [];
  return (values) => {
    let changed = false;
    for (let at = 0; at < values.length; at++) {
      changed ||= last[at] !== values[at];
      last[at] = values[at];
    }
    if (changed) set(values);
  };
}

function setter(gl: WebGL2RenderingContext, type: number, location: WebGLUniformLocation | null): Setter {
  const floats = [gl.FLOAT, gl.FLOAT_VEC2, gl.FLOAT_VEC3, gl.FLOAT_VEC4] as number[];
  const matrices = [0, gl.FLOAT_MAT2, gl.FLOAT_MAT3, gl.FLOAT_MAT4] as number[];
  const integers = [0, gl.INT_VEC2, gl.INT_VEC3, gl.INT_VEC4] as number[];
  const size = (types: number[]) => (types.indexOf(type) + 1) as 2;
  if (size(floats)) return gl[`uniform${size(floats)}fv`].bind(gl, location);
  if (size(matrices)) return gl[`uniformMatrix${size(matrices)}fv`].bind(gl, location, false);
  // Integers, booleans and samplers.
  return gl[`uniform${size(integers) || 1}iv`].bind(gl, location);
}
