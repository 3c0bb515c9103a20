// Draw the triangle (-1, -1), (3, -1), (-1, 3), which covers the target.
attribute vec4 a_position;
varying vec2 v_local;

void main() {
    gl_Position = vec4(a_position.xy, 0.0, 1.0);
    v_local = a_position.xy * 0.5 + 0.5;
}
