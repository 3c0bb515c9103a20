Parts that shaders are put together from. A shader takes only those that it needs.
Each runs from its "//#" line to the next. A light's factors have their GLSL in
light/factors/.

//# precision
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

//# sizes
uniform vec2 u_frame_size, u_buffer_size;

//# screen point
// Where this pixel of the light buffer takes its light, in the frame's pixels from the top left.
vec2 screen_point() {
    return vec2(gl_FragCoord.x, u_buffer_size.y - gl_FragCoord.y) * (u_frame_size / u_buffer_size);
}

//# nearest texel
uniform vec4 u_ratio; // the other size over our own, in lowest terms: xy / zw

// The texel under this pixel, in a target of another size. A pixel's centre often lies exactly
// between two texels, where a sampler may take either. This takes the one to the right and below.
vec2 nearest_texel(vec2 own_size, vec2 other_size) {
    vec2 pixel = vec2(gl_FragCoord.x, own_size.y - gl_FragCoord.y);
    vec2 texel = floor((pixel * u_ratio.xy + 0.25) / u_ratio.zw) + 0.5;
    return vec2(texel.x, other_size.y - texel.y) / other_size;
}

//# dither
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

//# composite inputs
uniform mediump sampler2D u_diffuse;
uniform mediump sampler2D u_light;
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

//# normals vertex
uniform mat4 u_matrix;
attribute vec4 a_position, a_color;
attribute vec4 a_axes; // the unit vectors on screen along which the image's x and y grow
varying vec2 v_local;
varying vec4 v_color, v_axes;

void main() {
    gl_Position = u_matrix * vec4(a_position.xy, 0.0, 1.0);
    v_local = a_position.zw;
    v_color = a_color;
    v_axes = a_axes;
}

//# normals fragment
uniform mediump sampler2D u_texture, u_normals;
varying vec2 v_local;
varying vec4 v_color, v_axes;

void main() {
    vec3 stored = texture2D(u_normals, v_local).rgb;
    vec2 own = (floor(stored.rg * 255.0 + 0.5) - 127.5) * vec2(1.0, -1.0); // green is up
    vec2 turned = own.x * v_axes.xy + own.y * v_axes.zw;
    vec2 bytes = clamp(floor(turned * vec2(1.0, -1.0) + 128.0), 0.0, 255.0);
    gl_FragColor = vec4(bytes / 255.0, stored.b, texture2D(u_texture, v_local).a * v_color.a);
}
