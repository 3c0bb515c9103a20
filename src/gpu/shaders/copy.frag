#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

uniform mediump sampler2D u_texture;
varying vec2 v_local;

void main() {
    vec3 color = texture2D(u_texture, v_local).rgb;
    gl_FragColor = vec4(color, 1.0);
}
