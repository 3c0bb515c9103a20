/* A lock that one thread holds at a time. Its holder must not lock it again. It has no resources to
 * free. */
#ifndef SCONCE_PLATFORM_LOCK_H
#define SCONCE_PLATFORM_LOCK_H

#ifdef _WIN32

typedef struct thread_lock {
    void *state; /* an SRWLOCK, without all of windows.h */
} thread_lock;

#define OPEN_LOCK                                                                                  \
    { 0 }

void sconce_lock(thread_lock *lock);
void sconce_unlock(thread_lock *lock);

#else

#include <pthread.h>

typedef pthread_mutex_t thread_lock;

#define OPEN_LOCK PTHREAD_MUTEX_INITIALIZER

static inline void sconce_lock(thread_lock *lock) {
    pthread_mutex_lock(lock);
}

static inline void sconce_unlock(thread_lock *lock) {
    pthread_mutex_unlock(lock);
}

#endif
#endif
