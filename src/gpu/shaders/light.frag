#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

varying vec2 v_local;
varying vec4 v_color; // colour / scale, and the attenuation

void main() {
    float d = min(length(v_local), 1.0);
    vec3 light = v_color.rgb * pow(1.0 - d, v_color.a);
    gl_FragColor = vec4(light, 1.0);
}
