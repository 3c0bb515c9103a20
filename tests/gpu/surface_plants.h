/* Mistakes in normals, in a target's alpha and in noise, for the table of plants. */
#ifndef SCONCE_TESTS_GPU_SURFACE_PLANTS_H
#define SCONCE_TESTS_GPU_SURFACE_PLANTS_H

#include "gpu/plants.h"

/* Two ways to set a level up: some quads are mirrored in x, or the sprites have clear corners. */
void mirror_some_quads(level *made);
void cut_sprites_out(level *made);

enum { NOT_AT_ALL, NOT_MIRRORED, NOT_TURNED, TURNED_BACKWARDS };
void misturn_normals(port *wrong, int32_t how, uint64_t choice);

enum { OF_SPRITES, OF_SOME_TILES };
void give_other_maps(port *wrong, int32_t how, uint64_t choice);

/* The pattern, its strength and whether it is grey are seeded. */
void add_noise(port *wrong, int32_t shader, uint64_t choice);

void store_linear_picture(port *wrong, int32_t largest, uint64_t choice);

#endif
