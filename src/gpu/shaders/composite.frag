#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

uniform mediump sampler2D u_diffuse;
uniform mediump sampler2D u_light;
uniform float u_scale;
varying vec2 v_local;

void main() {
    vec3 diffuse = texture2D(u_diffuse, v_local).rgb;
    vec3 light = texture2D(u_light, v_local).rgb;
    gl_FragColor = vec4(diffuse * light * u_scale, 1.0);
}
