#include "gles/draw.h"

#include "gles/context.h"

#include <GLES2/gl2ext.h>
#include <stdlib.h>
#include <string.h>

/* --- What the driver must have --- */

static bool has_extension(const char *name) {
    const char *all = (const char *)glGetString(GL_EXTENSIONS);
    for (const char *at = strstr(all, name); at; at = strstr(at + 1, name))
        if (at[strlen(name)] == ' ' || at[strlen(name)] == '\0')
            return true;
    return false;
}

static bool is_desktop_gl(void) {
    return !strstr((const char *)glGetString(GL_VERSION), "OpenGL ES");
}

static bool can_draw(const sconce_passes *list, const sconce_gpu_draw *draw, sconce_error *error) {
    if (draw->blend.equation == SCONCE_GL_MAX && !has_extension("GL_EXT_blend_minmax"))
        return GLES_FAIL(error, "this driver cannot blend by max: it lacks GL_EXT_blend_minmax");
    for (size_t i = 0; i < draw->sampler_count; i++)
        if (draw->samplers[i].filter == SCONCE_GL_LINEAR &&
            list->textures[draw->samplers[i].texture].format == SCONCE_FORMAT_RGB16F &&
            !is_desktop_gl() && !has_extension("GL_OES_texture_half_float_linear"))
            return GLES_FAIL(error, "this driver has no linear filter for an rgb16f buffer: it "
                                    "lacks GL_OES_texture_half_float_linear");
    return true;
}

static bool can_draw_all(const sconce_passes *list, sconce_error *error) {
    for (const sconce_gpu_pass *pass = list->passes; pass < list->passes + list->pass_count; pass++)
        for (size_t i = 0; i < pass->draw_count; i++)
            if (!can_draw(list, &pass->draws[i], error))
                return false;
    return true;
}

/* --- Loading --- */

static void set_uniforms(GLuint program, const sconce_gpu_uniform *uniforms, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const PFNGLUNIFORM1FVPROC setters[] = {glUniform1fv, glUniform2fv, glUniform3fv,
                                               glUniform4fv};
        const GLint location = glGetUniformLocation(program, uniforms[i].name);
        if (uniforms[i].size == 16)
            glUniformMatrix4fv(location, 1, GL_FALSE, uniforms[i].values);
        else
            setters[uniforms[i].size - 1](location, 1, uniforms[i].values);
    }
}

static bool attach_shader(GLuint program, GLenum type, const char *source, sconce_error *error) {
    const GLuint shader = glCreateShader(type);
    GLint compiled = 0;
    char log[512] = "";
    glShaderSource(shader, 2, (const char *[]){is_desktop_gl() ? "#version 100\n" : "", source},
                   NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || GLES_FAIL(error, "a shader does not compile: %s", log);
}

static bool load_program(GLuint *program, const sconce_gpu_program *source, sconce_error *error) {
    *program = glCreateProgram();
    if (!attach_shader(*program, GL_VERTEX_SHADER, source->vertex, error) ||
        !attach_shader(*program, GL_FRAGMENT_SHADER, source->fragment, error))
        return false;
    GLint linked = 0;
    char log[512] = "";
    glLinkProgram(*program);
    glGetProgramiv(*program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(*program, sizeof log, NULL, log);
    if (!linked)
        return GLES_FAIL(error, "the %s shaders do not link: %s", source->name, log);
    glUseProgram(*program);
    set_uniforms(*program, source->uniforms, source->uniform_count);
    return true;
}

static bool make_target(gles_texture *own, const sconce_gpu_texture *source, sconce_error *error) {
    const int32_t width = source->image.width, height = source->image.height;
    glGenFramebuffers(1, &own->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, own->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, own->texture, 0);
    if (source->stencil) {
        glGenRenderbuffers(1, &own->stencil);
        glBindRenderbuffer(GL_RENDERBUFFER, own->stencil);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_STENCIL_INDEX8, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                  own->stencil);
    }
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           GLES_FAIL(error, "this driver cannot draw into a %dx%d %s buffer%s", width, height,
                     sconce_format_name(source->format), source->stencil ? " with a stencil" : "");
}

static bool load_texture(gles_texture *own, const sconce_gpu_texture *source, sconce_error *error) {
    static const GLenum types[SCONCE_FORMAT_IDEAL + 1] = {
        [SCONCE_FORMAT_RGB8] = GL_UNSIGNED_BYTE,
        [SCONCE_FORMAT_RGB4] = GL_UNSIGNED_SHORT_4_4_4_4,
        [SCONCE_FORMAT_RGB565] = GL_UNSIGNED_SHORT_5_6_5,
        [SCONCE_FORMAT_RGB16F] = GL_HALF_FLOAT_OES};
    const sconce_image *image = &source->image;
    const GLenum type = types[source->format];
    const GLenum layout = source->format == SCONCE_FORMAT_RGB565 ? GL_RGB : GL_RGBA;
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    if (!type)
        return GLES_FAIL(error, "OpenGL ES 2 has no %s buffer", sconce_format_name(source->format));
    if (image->width > longest || image->height > longest)
        return GLES_FAIL(error, "this driver has no %dx%d texture: its longest side is %d",
                         image->width, image->height, longest);
    glGenTextures(1, &own->texture);
    glBindTexture(GL_TEXTURE_2D, own->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    const bool is_sized = type == GL_HALF_FLOAT_OES && is_desktop_gl(); /* it has no such type */
    glTexImage2D(GL_TEXTURE_2D, 0, is_sized ? GL_RGBA16F_EXT : (GLint)layout, image->width,
                 image->height, 0, layout, is_sized ? GL_FLOAT : type, NULL);
    if (!image->pixels)
        return make_target(own, source, error);
    for (int32_t y = 0; y < image->height; y++) /* GLES 2 takes no stride */
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, y, image->width, 1, layout, type,
                        sconce_image_at(image, 0, y));
    return true;
}

bool gles_load(gles_passes *loaded, const sconce_passes *list, sconce_error *error) {
    *loaded = (gles_passes){list, calloc(list->texture_count, sizeof *loaded->textures),
                            calloc(list->program_count, sizeof *loaded->programs)};
    if (!loaded->textures || !loaded->programs)
        return GLES_FAIL(error, "out of memory");
    glDisable(GL_DITHER); /* it starts switched on */
    bool ok = can_draw_all(list, error);
    for (size_t i = 0; ok && i < list->texture_count; i++)
        ok = load_texture(&loaded->textures[i], &list->textures[i], error);
    for (size_t i = 0; ok && i < list->program_count; i++)
        ok = load_program(&loaded->programs[i], &list->programs[i], error);
    return ok;
}

void gles_unload(gles_passes *loaded) {
    for (size_t i = 0; loaded->textures && i < loaded->list->texture_count; i++) {
        glDeleteFramebuffers(1, &loaded->textures[i].framebuffer);
        glDeleteRenderbuffers(1, &loaded->textures[i].stencil);
        glDeleteTextures(1, &loaded->textures[i].texture);
    }
    for (size_t i = 0; loaded->programs && i < loaded->list->program_count; i++)
        glDeleteProgram(loaded->programs[i]);
    free(loaded->textures);
    free(loaded->programs);
    *loaded = (gles_passes){0};
}

/* --- Drawing --- */

static void set_switch(GLenum name, bool on) {
    (on ? glEnable : glDisable)(name);
}

static void set_state(sconce_gpu_blend blend, sconce_gpu_stencil stencil) {
    set_switch(GL_BLEND, blend.equation);
    if (blend.equation) {
        glBlendEquation(blend.equation);
        glBlendFunc(blend.source, blend.destination);
    }
    set_switch(GL_STENCIL_TEST, stencil.test);
    if (stencil.test) {
        glStencilFunc(stencil.test, stencil.reference, 0xff);
        glStencilOp(GL_KEEP, GL_KEEP, stencil.marks ? GL_REPLACE : GL_KEEP);
    }
    glColorMask(!stencil.marks, !stencil.marks, !stencil.marks, !stencil.marks);
}

static void bind_samplers(const gles_passes *loaded, const sconce_gpu_draw *draw) {
    for (size_t unit = 0; unit < draw->sampler_count; unit++) {
        const sconce_gpu_sampler *sampler = &draw->samplers[unit];
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        glBindTexture(GL_TEXTURE_2D, loaded->textures[sampler->texture].texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (GLint)sampler->filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, (GLint)sampler->filter);
        glUniform1i(glGetUniformLocation(loaded->programs[draw->program], sampler->name),
                    (GLint)unit);
    }
}

static void switch_attributes(GLuint program, const sconce_gpu_mesh *mesh, bool on) {
    const GLsizei stride = (GLsizei)(4 * mesh->attribute_count * sizeof(float));
    for (size_t i = 0; i < mesh->attribute_count; i++) {
        const GLint location = glGetAttribLocation(program, mesh->attributes[i]);
        if (location < 0)
            continue;
        glVertexAttribPointer((GLuint)location, 4, GL_FLOAT, GL_FALSE, stride,
                              mesh->vertices + 4 * i);
        (on ? glEnableVertexAttribArray : glDisableVertexAttribArray)((GLuint)location);
    }
}

static void run_draw(const gles_passes *loaded, const sconce_gpu_draw *draw) {
    const GLuint program = loaded->programs[draw->program];
    const sconce_gpu_mesh *mesh = &loaded->list->meshes[draw->mesh];
    glUseProgram(program);
    set_state(draw->blend, draw->stencil);
    set_uniforms(program, draw->uniforms, draw->uniform_count);
    bind_samplers(loaded, draw);
    switch_attributes(program, mesh, true);
    if (mesh->indices)
        glDrawElements(GL_TRIANGLES, (GLsizei)draw->corner_count, GL_UNSIGNED_SHORT,
                       mesh->indices + draw->first_corner);
    else
        glDrawArrays(GL_TRIANGLES, (GLint)draw->first_corner, (GLsizei)draw->corner_count);
    switch_attributes(program, mesh, false);
}

static void run_pass(const gles_passes *loaded, const sconce_gpu_pass *pass) {
    const sconce_image *size = &loaded->list->textures[pass->target].image;
    const float *color = pass->clear_color;
    glBindFramebuffer(GL_FRAMEBUFFER, loaded->textures[pass->target].framebuffer);
    glViewport(0, 0, size->width, size->height);
    set_switch(GL_SCISSOR_TEST, pass->scissor.width);
    glScissor(pass->scissor.x, pass->scissor.y, pass->scissor.width, pass->scissor.height);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearColor(color[0], color[1], color[2], color[3]);
    glClear((pass->clears_color ? GL_COLOR_BUFFER_BIT : 0U) |
            (pass->clears_stencil ? GL_STENCIL_BUFFER_BIT : 0U));
    for (size_t i = 0; i < pass->draw_count; i++)
        run_draw(loaded, &pass->draws[i]);
}

void gles_draw_job(const gles_passes *loaded, sconce_gpu_job job) {
    for (size_t i = 0; i < loaded->list->pass_count; i++)
        if (loaded->list->passes[i].job == job)
            run_pass(loaded, &loaded->list->passes[i]);
}

void gles_draw(const gles_passes *loaded) {
    for (size_t i = 0; i < loaded->list->pass_count; i++)
        run_pass(loaded, &loaded->list->passes[i]);
}

/* --- Reading back --- */

static bool read_target(GLuint framebuffer, const sconce_image *image, sconce_error *error) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int32_t y = 0; y < image->height; y++) { /* GL's row 0 is the bottom one */
        glReadPixels(0, image->height - 1 - y, image->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     sconce_image_at(image, 0, y));
        for (int32_t x = 0; x < image->width; x++)
            sconce_image_at(image, x, y)[3] = 255;
    }
    const GLenum fault = glGetError();
    return fault == GL_NO_ERROR || GLES_FAIL(error, "the driver reports GL error 0x%04x", fault);
}

bool gles_read_layer(const gles_passes *loaded, const char *stage, size_t layer,
                     const sconce_image *image, sconce_error *error) {
    for (size_t i = 0; i < loaded->list->texture_count; i++) {
        const sconce_gpu_texture *source = &loaded->list->textures[i];
        if (!source->stage || strcmp(source->stage, stage) != 0 || source->layer != layer)
            continue;
        if (source->image.width != image->width || source->image.height != image->height)
            return GLES_FAIL(error, "the %s stage is %dx%d, not %dx%d", stage, source->image.width,
                             source->image.height, image->width, image->height);
        return read_target(loaded->textures[i].framebuffer, image, error);
    }
    return GLES_FAIL(error, "this frame has no %s stage", stage);
}

bool gles_read(const gles_passes *loaded, const char *stage, const sconce_image *image,
               sconce_error *error) {
    return gles_read_layer(loaded, stage, 0, image, error);
}

bool gles_capture(const sconce_passes *list, sconce_stage stage, const sconce_image *image,
                  sconce_error *error) {
    gles_passes loaded;
    bool ok = gles_load(&loaded, list, error);
    if (ok)
        gles_draw(&loaded);
    ok = ok && gles_read(&loaded, sconce_stage_name(stage), image, error);
    gles_unload(&loaded);
    return ok;
}
