What composites and copies are put together from, in parts as in parts.glsl.

//# composite inputs
uniform float u_scale;
varying vec2 v_local;

//# srgb
// The sampler may be less precise than the curve is steep, so the bytes are made whole first.
vec3 decode(vec3 stored) {
    vec3 c = floor(stored * 255.0 + 0.5) / 255.0;
    return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, step(c, vec3(0.04045)));
}

vec3 encode(vec3 c) {
    vec3 curved = 1.055 * pow(clamp(c, 0.0031308, 1.0), vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, 12.92 * min(c, 1.0), step(c, vec3(0.0031308)));
}

//# gamma
uniform float u_gamma;

// The sampler may be less precise than the curve is steep, so the bytes are made whole first.
vec3 decode(vec3 stored) {
    return pow(floor(stored * 255.0 + 0.5) / 255.0, vec3(u_gamma));
}

vec3 encode(vec3 c) {
    return pow(clamp(c, 0.0, 1.0), vec3(1.0 / u_gamma));
}

//# light only
// A light-only layer shows as far as it is opaque and as its lights' weights add up to 1.
// Their target stops at 1 by itself.
vec3 laid_over(vec3 under, vec3 lit, float alpha, float weights) {
    return mix(min(under, 1.0), min(lit, 1.0), alpha * weights);
}

//# read a total
// One channel's sum so far, as the round before this one left it.
float total_in(mediump sampler2D total) {
    vec4 stored = texture2D(total, v_local);
    vec4 bytes = floor(stored * 255.0 + 0.5);
    float fraction = (bytes.r + (bytes.g + bytes.b / 256.0) / 256.0) / 256.0;
    return fraction * exp2(bytes.a - 128.0);
}

//# write a total
uniform vec3 u_channel; // 1 in the channel that this draw adds up, and 0 in the others

// A number of 0 or more, as a fraction of 24 bits and an exponent. The exponent is a little on the
// high side, so that the fraction stays under 1 even where log2 is not exact.
vec4 as_total(float value) {
    if (value <= 0.0)
        return vec4(0.0, 0.0, 0.0, 128.0 / 255.0);
    float exponent = clamp(floor(log2(value) + 1.02), -120.0, 120.0);
    float first = value / exp2(exponent) * 256.0;
    float second = fract(first) * 256.0;
    float third = fract(second) * 256.0;
    return vec4(floor(vec3(first, second, third)), exponent + 128.0) / 255.0;
}

//# image vertex
// Draw the triangle (-1, -1), (3, -1), (-1, 3). An image's top row is its first.
attribute vec4 a_position;
varying vec2 v_local;

void main() {
    gl_Position = vec4(a_position.xy, 0.0, 1.0);
    v_local = a_position.xy * vec2(0.5, -0.5) + 0.5;
}

//# zero fragment
// Blended by MAX, this lifts each value of a float buffer that is below 0.
void main() {
    gl_FragColor = vec4(0.0);
}
