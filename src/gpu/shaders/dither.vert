// Dithered lights: each has its own phase of the pattern.
uniform mat4 u_matrix;
attribute vec4 a_position;
attribute vec4 a_color;
varying vec2 v_local;
varying vec4 v_color;
attribute float a_phase;
varying float v_phase;

void main() {
    gl_Position = u_matrix * vec4(a_position.xy, 0.0, 1.0);
    v_local = a_position.zw;
    v_color = a_color;
    v_phase = a_phase;
}
