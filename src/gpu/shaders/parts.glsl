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

//# picture
uniform mediump sampler2D u_image;
uniform vec2 u_image_size;

// The lookup stays `inset` texels inside the source.
vec4 look_up(float inset) {
    vec4 source = floor(v_source + 0.5);
    vec2 at = clamp((v_local * 0.5 + 0.5) * source.zw, vec2(inset), source.zw - inset);
    return texture2D(u_image, (source.xy + at) / u_image_size);
}

//# clamped edge
// Half a texel inside, an atlas does not bleed in.
vec4 picture() {
    return look_up(0.5);
}

//# clear edge
// As if a filter mixed in clear texels from beyond the source.
vec4 picture() {
    vec2 left = clamp((1.0 - abs(v_local)) * 0.5 * floor(v_source.zw + 0.5) + 0.5, 0.0, 1.0);
    return look_up(0.5) * (left.x * left.y);
}

//# atlas edge
vec4 picture() {
    return look_up(0.0);
}

//# toward lamp
vec3 toward_light() {
    vec3 v = vec3(v_place.xy - screen_point(), v_place.z);
    return v == vec3(0.0) ? v : normalize(v);
}

//# toward sun
vec3 toward_light() {
    return normalize(v_place.xyz);
}

//# flat normal
vec3 surface_normal() {
    return vec3(0.0, 0.0, 1.0);
}

//# mapped normal
uniform mediump sampler2D u_normals;

// A black pixel has no normal, and gives (0, 0, 0).
vec3 surface_normal() {
    vec3 stored = texture2D(u_normals, nearest_texel(u_buffer_size, u_frame_size)).rgb;
    vec3 bytes = floor(stored * 255.0 + 0.5);
    vec3 normal = normalize((bytes - 127.5) * vec3(1.0, -1.0, 1.0)); // green is up
    return bytes == vec3(0.0) ? bytes : normal;
}

//# facing
float facing() {
    vec3 normal = surface_normal();
    return normal == vec3(0.0) ? 1.0 : max(dot(normal, toward_light()), 0.0);
}

//# highlight
float highlight(float shininess) {
    vec3 normal = surface_normal();
    float sharpness = exp2(15.0 * shininess - 1.0);
    float cosine = dot(normal, normalize(toward_light() + vec3(0.0, 0.0, 1.0)));
    float power = cosine > 0.0 ? pow(min(cosine, 1.0), sharpness) : 0.0;
    return power * (sharpness + 8.0) * 0.039788736 / max(4.0 * normal.z * facing(), 0.75);
}

//# even shininess
uniform float u_shininess_value;

float shininess() {
    return u_shininess_value;
}

//# mapped shininess
uniform mediump sampler2D u_shininess; // an image, so its top row is first

float shininess() {
    vec2 at = nearest_texel(u_buffer_size, u_frame_size);
    return floor(texture2D(u_shininess, vec2(at.x, 1.0 - at.y)).r * 255.0 + 0.5) / 255.0;
}

//# stencilled shadow
uniform float u_shadow; // the strength

// The stencil keeps this draw in shadow.
float hidden() {
    return 1.0;
}

//# masked shadow
uniform float u_shadow; // the strength
uniform mediump sampler2D u_hidden0, u_hidden1, u_hidden2, u_hidden3;

// Each channel of each mask holds how much of a sixteenth of the source is hidden.
float hidden() {
    vec2 at = gl_FragCoord.xy / u_buffer_size;
    vec4 sum = texture2D(u_hidden0, at);
    sum += texture2D(u_hidden1, at);
    sum += texture2D(u_hidden2, at);
    sum += texture2D(u_hidden3, at);
    return dot(sum, vec4(1.0 / 16.0));
}

//# shade
uniform vec4 u_in_shadow; // the shadows' colour / scale, and their opacity

void shade(inout vec3 light, inout float weight) {
    float taken = u_shadow * hidden();
    light = light * (1.0 - taken) + u_in_shadow.rgb * (weight * taken * u_in_shadow.a);
    weight *= 1.0 - taken * (1.0 - u_in_shadow.a);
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

//# screen over a copy
uniform mediump sampler2D u_before; // a copy of the light buffer
uniform vec2 u_before_size;

// What screening adds. Blend factors would pull down a value that is above 1.
vec3 screened(vec3 light) {
    vec3 before = texture2D(u_before, gl_FragCoord.xy / u_before_size).rgb;
    return light * max(1.0 - before, 0.0);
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
