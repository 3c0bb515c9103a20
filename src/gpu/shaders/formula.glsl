The functions of a falloff formula that GLSL lacks or leaves undefined, in parts as in parts.glsl.

//# sconce_limit
// A NaN fails the test, and gives 0.
float sconce_limit(float falloff) {
    return falloff > 0.0 ? min(falloff, 1048576.0) : 0.0;
}

//# sconce_clamp
float sconce_clamp(float x, float low, float high) {
    return min(max(x, low), high);
}

//# sconce_saturate
float sconce_saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

//# sconce_mix
float sconce_mix(float a, float b, float s) {
    return a + (b - a) * s;
}

//# sconce_smoothstep
// GLSL's own is undefined when the edges are reversed.
float sconce_smoothstep(float from, float to, float x) {
    float t = clamp((x - from) / (to - from), 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

//# sconce_step
float sconce_step(float edge, float x) {
    return x >= edge - exp2(-30.0) ? 1.0 : 0.0;
}

//# sconce_floor
float sconce_floor(float x) {
    return floor(x + exp2(-30.0));
}

//# sconce_sqrt
float sconce_sqrt(float x) {
    return sqrt(max(x, 0.0));
}

//# sconce_pow
// GLSL's own is undefined below 0.
float sconce_pow(float x, float y) {
    return x > exp2(-30.0) ? pow(x, y) : 0.0;
}
