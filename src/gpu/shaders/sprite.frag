#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

uniform mediump sampler2D u_texture;
varying vec2 v_local;
varying vec4 v_color;

void main() {
    gl_FragColor = texture2D(u_texture, v_local) * v_color;
}
