// Sprites. a_position.zw is a texture coordinate.
uniform mat4 u_matrix;
attribute vec4 a_position;
attribute vec4 a_color;
varying vec2 v_local;
varying vec4 v_color;

void main() {
    gl_Position = u_matrix * vec4(a_position.xy, 0.0, 1.0);
    v_local = a_position.zw;
    v_color = a_color;
}
