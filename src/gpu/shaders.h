/* The GLSL in shaders/. */
#ifndef SCONCE_GPU_SHADERS_H
#define SCONCE_GPU_SHADERS_H

#include <sconce/batch.h>

sconce_shader sconce_sprite_shader(void);
sconce_shader sconce_plain_light_shader(bool dither);
sconce_shader sconce_plain_composite_shader(void);
sconce_shader sconce_copy_shader(void);

#endif
