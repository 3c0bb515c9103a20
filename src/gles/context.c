#include "gles/context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES = 16 };

static bool open_on(EGLDeviceEXT device) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL))
        return false;
    /* conda-forge's Mesa has only desktop OpenGL, which takes the same calls and shaders. */
    const bool has_es = strstr(eglQueryString(display, EGL_CLIENT_APIS), "OpenGL_ES");
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, has_es ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT,
                             EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    eglBindAPI(has_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    EGLConfig config;
    EGLint count = 0;
    EGLContext context = eglChooseConfig(display, wanted, &config, 1, &count) && count
                             ? eglCreateContext(display, config, EGL_NO_CONTEXT, version)
                             : EGL_NO_CONTEXT;
    if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return true;
    eglTerminate(display);
    return false;
}

bool gles_open_context(sconce_error *error) {
    const PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC describe_device =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (list_devices && describe_device)
        list_devices(MOST_DEVICES, devices, &count);
    const char *chosen = getenv("GALLIUM_DRIVER");
    const bool software_chosen = chosen && strstr(chosen, "pipe");
    for (int32_t software = software_chosen; software <= 1; software++)
        for (EGLint i = 0; i < count; i++) {
            const char *extensions = describe_device(devices[i], EGL_EXTENSIONS);
            if (software == (extensions && strstr(extensions, "EGL_MESA_device_software")) &&
                open_on(devices[i]))
                return true;
        }
    return GLES_FAIL(error, "no OpenGL ES 2 driver answers through EGL; Mesa's software drivers "
                            "are in libegl-mesa0 and libgl1-mesa-dri on Debian");
}

void gles_close_context(void) {
    EGLDisplay display = eglGetCurrentDisplay();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
    eglReleaseThread();
}

const char *gles_renderer(void) {
    return (const char *)glGetString(GL_RENDERER);
}

const char *gles_version(void) {
    return (const char *)glGetString(GL_VERSION);
}
