/* Sconce: the CPU reference for 2D deferred lighting. This header includes all the others. */
#ifndef SCONCE_SCONCE_H
#define SCONCE_SCONCE_H

#include <sconce/banding.h>
#include <sconce/base.h>
#include <sconce/batch.h>
#include <sconce/compare.h>
#include <sconce/file.h>
#include <sconce/frame.h>
#include <sconce/game.h>
#include <sconce/golden.h>
#include <sconce/image.h>
#include <sconce/lights.h>
#include <sconce/passes.h>
#include <sconce/probe.h>
#include <sconce/render.h>
#include <sconce/scene.h>
#include <sconce/timing.h>
#include <sconce/verify.h>

#endif
