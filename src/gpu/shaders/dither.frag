#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

varying vec2 v_local;
varying vec4 v_color; // colour / scale, and the attenuation

uniform float u_height;
uniform vec3 u_largest;
varying float v_phase;

float bayer2(vec2 cell) {
    return mod(2.0 * cell.x + 3.0 * cell.y, 4.0);
}

vec3 dithered(vec3 light) {
    vec2 cell = mod(floor(vec2(gl_FragCoord.x, u_height - gl_FragCoord.y)), 4.0);
    float level = 4.0 * bayer2(mod(cell, 2.0)) + bayer2(floor(cell / 2.0));
    float threshold = (mod(level + floor(v_phase + 0.5), 16.0) + 0.5) / 16.0;
    return floor(min(light, 1.0) * u_largest + threshold) / u_largest;
}

void main() {
    float d = min(length(v_local), 1.0);
    vec3 light = v_color.rgb * pow(1.0 - d, v_color.a);
    light = dithered(light);
    gl_FragColor = vec4(light, 1.0);
}
