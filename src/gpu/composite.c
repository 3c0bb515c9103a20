/* The picture is a sum of terms, which is rounded once. GLES 2 promises a shader eight textures,
 * and that is enough for four layers. A longer sum is added up in rounds: each but the last leaves
 * its total in three targets, a channel in each, as a float that is packed into the four bytes. */
#include "gpu/composite.h"

#include "core/memory.h"
#include "gpu/cover.h"
#include "gpu/shaders.h"

enum { TEXTURE_UNITS = 8, CHANNELS = 3 };

/* A term's kind is also the number of textures that it reads. */
typedef enum term_kind { EMISSIVE = 1, ADDED_LAYER, LIGHT_ONLY_LAYER } term_kind;

typedef struct term {
    term_kind kind;
    size_t layer;
} term;

typedef struct compositor {
    gpu_builder *builder;
    const prepared_frame *prepared;
    const layer_textures *layers;
    sconce_gl light_filter;
    bool picks_texels; /* the shader itself finds the nearest texel of a smaller light buffer */

    term terms[SCONCE_MAX_LAYERS + 1];
    size_t term_count, next_term;
    size_t units_left; /* that the terms from next_term on need */

    size_t rounds_done;
    size_t totals[2][CHANNELS]; /* rounds take turns to write these */
} compositor;

/* One shader of the sum, as it is being written. */
typedef struct sum_round {
    glsl_text declarations, statements;
    sconce_gpu_sampler samplers[TEXTURE_UNITS];
    size_t sampler_count;
} sum_round;

/* --- Terms --- */

static void list_term(compositor *sum, term_kind kind, size_t layer) {
    sum->terms[sum->term_count++] = (term){kind, layer};
    sum->units_left += kind;
}

/* Light-only layers lie over all the others, so they come last. */
static void list_terms(compositor *sum) {
    const sconce_frame *frame = sum->prepared->frame;
    list_term(sum, ADDED_LAYER, 0);
    if (frame->emissive)
        list_term(sum, EMISSIVE, 0);
    for (size_t i = 0; i < frame->layer_count; i++)
        if (!frame->layers[i].light_only)
            list_term(sum, ADDED_LAYER, i + 1);
    for (size_t i = 0; i < frame->layer_count; i++)
        if (frame->layers[i].light_only)
            list_term(sum, LIGHT_ONLY_LAYER, i + 1);
}

/* Returns the sampler's name, which ends in `number` unless that is 0. */
static const char *add_sampler(sum_round *round, const char *stem, size_t number, size_t texture,
                               sconce_gl filter) {
    glsl_text name = {.builder = round->declarations.builder};
    sconce_glsl_add(&name, stem);
    if (number)
        sconce_glsl_print(&name, "_%zu", number);
    const char *text = name.text ? name.text : stem; /* memory may have run out */
    sconce_glsl_print(&round->declarations, "uniform mediump sampler2D %s;\n", text);
    round->samplers[round->sampler_count++] = (sconce_gpu_sampler){text, texture, filter};
    return text;
}

static void write_emissive(const compositor *sum, sum_round *round) {
    const sconce_frame *frame = sum->prepared->frame;
    const sconce_image picture = sconce_opaque_copy(sum->builder, frame->emissive);
    add_sampler(round, "u_emissive", 0, sconce_add_image(sum->builder, &picture),
                SCONCE_GL_NEAREST);
    sconce_glsl_print(&round->statements,
                      "    diffuse = texture2D(u_emissive, in_image).rgb;\n    sum += %s;\n",
                      frame->linear_light ? "decode(diffuse)" : "diffuse");
}

static void write_layer(const compositor *sum, term own, sum_round *round) {
    const layer_textures *textures = &sum->layers[own.layer];
    const char *picture =
        add_sampler(round, "u_diffuse", own.layer, textures->diffuse, SCONCE_GL_NEAREST);
    const char *light =
        add_sampler(round, "u_light", own.layer, textures->light, sum->light_filter);
    const char *in_buffer =
        sum->picks_texels ? "nearest_texel(u_frame_size, u_buffer_size)" : "v_local";
    const char *lit = sum->prepared->frame->linear_light ? "decode(diffuse) * light * u_scale"
                                                         : "diffuse * light * u_scale";
    glsl_text *out = &round->statements;
    sconce_glsl_print(out, "    diffuse = texture2D(%s, %s).rgb;\n", picture,
                      own.layer ? "in_image" : "v_local");
    sconce_glsl_print(out, "    light = texture2D(%s, %s).rgb;\n", light, in_buffer);
    if (own.kind == ADDED_LAYER) {
        sconce_glsl_print(out, "    sum += %s;\n", lit);
        return;
    }
    const char *weights =
        add_sampler(round, "u_weights", own.layer, textures->weights, sum->light_filter);
    sconce_glsl_print(out, "    sum = laid_over(sum, %s,\n", lit);
    sconce_glsl_print(out, "                    texture2D(%s, in_image).a, texture2D(%s, %s).a);\n",
                      picture, weights, in_buffer);
}

/* Writes as many of the terms that are left as the round has texture units for. */
static void write_terms(compositor *sum, sum_round *round) {
    for (; sum->next_term < sum->term_count; sum->next_term++) {
        const term next = sum->terms[sum->next_term];
        if (round->sampler_count + next.kind > TEXTURE_UNITS)
            return;
        sum->units_left -= next.kind;
        sconce_glsl_add(&round->statements, "\n");
        if (next.kind == EMISSIVE)
            write_emissive(sum, round);
        else
            write_layer(sum, next, round);
    }
}

/* --- Rounds --- */

/* Starts a round from the totals of the last one: of all three channels, or of only one. */
static sum_round start_round(const compositor *sum, size_t channels) {
    sum_round round = {{.builder = sum->builder}, {.builder = sum->builder}, .sampler_count = 0};
    sconce_glsl_add(&round.statements, "    vec3 diffuse, light, sum = vec3(");
    for (size_t c = 0; sum->rounds_done && c < channels; c++) {
        const size_t total = sum->totals[(sum->rounds_done - 1) % 2][c];
        sconce_glsl_print(&round.statements, "%stotal_in(%s)", c ? ", " : "",
                          add_sampler(&round, "u_total", c, total, SCONCE_GL_NEAREST));
    }
    sconce_glsl_add(&round.statements, sum->rounds_done ? ");\n" : "0.0);\n");
    return round;
}

static const char *fragment_of(const compositor *sum, const sum_round *round, bool is_last) {
    const sconce_frame *frame = sum->prepared->frame;
    glsl_text out = {.builder = sum->builder};
    if (sum->builder->failed)
        return NULL;
    sconce_glsl_add_part(&out, "precision");
    sconce_glsl_add(&out, round->declarations.text);
    sconce_glsl_add_part(&out, "composite inputs");
    if (sum->picks_texels) {
        sconce_glsl_add_part(&out, "sizes");
        sconce_glsl_add_part(&out, "nearest texel");
    }
    if (frame->linear_light)
        sconce_glsl_add_part(&out, frame->gamma > 0 ? "gamma" : "srgb");
    if (sum->terms[sum->next_term - 1].kind == LIGHT_ONLY_LAYER)
        sconce_glsl_add_part(&out, "light only");
    if (sum->rounds_done)
        sconce_glsl_add_part(&out, "read a total");
    if (!is_last)
        sconce_glsl_add_part(&out, "write a total");
    sconce_glsl_add(&out, "void main() {\n");
    if (sum->term_count > 1)
        sconce_glsl_add(&out, "    vec2 in_image = vec2(v_local.x, 1.0 - v_local.y); // an image's "
                              "top row is its first\n");
    sconce_glsl_add(&out, round->statements.text);
    sconce_glsl_print(&out, "\n    gl_FragColor = %s;\n}\n",
                      !is_last              ? "as_total(dot(sum, u_channel))"
                      : frame->linear_light ? "vec4(encode(sum), 1.0)"
                                            : "vec4(sum, 1.0)");
    return out.text;
}

static size_t add_program(const compositor *sum, const sum_round *round, bool is_last) {
    const prepared_frame *prepared = sum->prepared;
    const sconce_frame *frame = prepared->frame;
    sconce_gpu_uniform uniforms[5] = {{"u_scale", 1, {frame->light_buffer.scale}}};
    size_t count = 1;
    if (sum->picks_texels) {
        uniforms[count++] = sconce_size_uniform("u_frame_size", frame_box(frame));
        uniforms[count++] = sconce_size_uniform("u_buffer_size", prepared->light_buffer);
        uniforms[count++] = sconce_ratio_uniform(frame_box(frame), prepared->light_buffer);
    }
    if (frame->linear_light && frame->gamma > 0)
        uniforms[count++] = (sconce_gpu_uniform){"u_gamma", 1, {frame->gamma}};
    sconce_shader shader = sconce_plain_composite_shader();
    if (sum->term_count > 1 || sum->picks_texels || frame->linear_light)
        shader.fragment = fragment_of(sum, round, is_last);
    glsl_text name = {.builder = sum->builder};
    sconce_glsl_add(&name, "composite");
    if (!is_last)
        sconce_glsl_print(&name, "-round-%zu", sum->rounds_done + 1);
    return sconce_add_program(sum->builder, (sconce_gpu_program){name.text, shader.vertex,
                                                                 shader.fragment, uniforms, count});
}

/* A target holds one channel's total, so the round is drawn three times. */
static void add_early_round(compositor *sum) {
    sum_round round = start_round(sum, 1);
    write_terms(sum, &round);
    const size_t program = add_program(sum, &round, false);
    const sconce_gpu_texture total = {.name = "total",
                                      .image = target_size(frame_box(sum->prepared->frame))};
    size_t *written = sum->totals[sum->rounds_done % 2];
    for (size_t c = 0; c < CHANNELS; c++) {
        if (sum->rounds_done < COUNT_OF(sum->totals))
            written[c] = sconce_add_target(sum->builder, total);
        if (sum->rounds_done)
            round.samplers[0].texture = sum->totals[(sum->rounds_done - 1) % 2][c];
        sconce_gpu_uniform channel = {"u_channel", 3, {0}};
        channel.values[c] = 1;
        sconce_add_pass(sum->builder,
                        (sconce_gpu_pass){SCONCE_JOB_COMPOSITE, .target = written[c]});
        sconce_draw_cover(sum->builder,
                          (sconce_gpu_draw){program, .samplers = round.samplers,
                                            .sampler_count = round.sampler_count,
                                            .uniforms = &channel, .uniform_count = 1});
    }
    sum->rounds_done++;
}

static void add_last_round(compositor *sum) {
    sum_round round = start_round(sum, CHANNELS);
    write_terms(sum, &round);
    const size_t program = add_program(sum, &round, true);
    const size_t target = sconce_add_target(
        sum->builder, (sconce_gpu_texture){"final", target_size(frame_box(sum->prepared->frame)),
                                           .stage = "final"});
    sconce_add_pass(sum->builder, (sconce_gpu_pass){SCONCE_JOB_COMPOSITE, .target = target});
    sconce_draw_cover(sum->builder, (sconce_gpu_draw){program, .samplers = round.samplers,
                                                      .sampler_count = round.sampler_count});
}

void sconce_add_composite(gpu_builder *builder, const prepared_frame *prepared,
                          const layer_textures *layers) {
    const bool smaller = has_smaller_light_buffer(prepared);
    const sconce_gl filter =
        smaller ? gl_filter(prepared->frame->light_buffer.filter) : SCONCE_GL_NEAREST;
    compositor sum = {builder, prepared, layers, filter,
                      .picks_texels = smaller && filter == SCONCE_GL_NEAREST};
    list_terms(&sum);
    while (sum.units_left + (sum.rounds_done ? CHANNELS : 0) > TEXTURE_UNITS)
        add_early_round(&sum);
    add_last_round(&sum);
}
