#define _DEFAULT_SOURCE /* NOLINT: the C library reads it, to declare madvise. */
#include "platform/process.h"

#include "platform/clock.h"
#include "platform/parallel.h"
#include "platform/system.h"
#include "platform/text.h"

#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

double sconce_now_in_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

void *sconce_aligned_alloc(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size);
}

void sconce_aligned_free(void *memory) {
    free(memory);
}

void *sconce_prefer_large_pages(void *memory, size_t size) {
#ifdef __linux__
    const size_t page = (size_t)2 << 20, skipped = -(uintptr_t)memory % page;
    if (memory && size >= skipped + page)
        madvise((char *)memory + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)size;
#endif
    return memory;
}

/* --- Threads --- */

int32_t sconce_system_core_count(void) {
    return (int32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

typedef struct thread_work {
    void (*work)(void *context);
    void *context;
} thread_work;

static void *run_thread(void *argument) {
    const thread_work *given = argument;
    given->work(given->context);
    return NULL;
}

static bool start_thread(thread_work *given, pthread_t *thread) {
    pthread_attr_t settings;
    if (pthread_attr_init(&settings) != 0)
        return false;
    const bool started = pthread_attr_setstacksize(&settings, THREAD_STACK_SIZE) == 0 &&
                         pthread_create(thread, &settings, run_thread, given) == 0;
    pthread_attr_destroy(&settings);
    return started;
}

void sconce_system_run_threads(int32_t others, void (*work)(void *context), void *context) {
    thread_work given = {work, context};
    pthread_t threads[MAX_THREADS];
    int32_t started = 0;
    while (started < others && start_thread(&given, &threads[started]))
        started++;
    work(context);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

/* --- The locale --- */

bool sconce_enter_c_locale(hosts_locale *hosts) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    *hosts = (hosts_locale){.saved = plain ? uselocale(plain) : NULL};
    return plain != (locale_t)0;
}

void sconce_leave_c_locale(const hosts_locale *hosts) {
    if (hosts->saved)
        freelocale(uselocale(hosts->saved));
}

/* macOS has no strerror_l, and strerror_r has another signature wherever _GNU_SOURCE is defined. */
system_reason sconce_system_reason(void) {
    const int code = errno;
    if (code == ENOMEM) /* as every other failed allocation says */
        return (system_reason){"out of memory"};
    system_reason reason;
    hosts_locale hosts;
    sconce_enter_c_locale(&hosts);
    snprintf(reason.text, sizeof reason.text, "%s", strerror(code));
    sconce_leave_c_locale(&hosts);
    return reason;
}

/* --- Interrupts --- */

static const int INTERRUPTS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
enum { INTERRUPT_COUNT = sizeof INTERRUPTS / sizeof *INTERRUPTS };

static sigset_t interrupts_but(uint32_t bits) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        if (!(bits >> i & 1))
            sigaddset(&set, INTERRUPTS[i]);
    return set;
}

static uint32_t bits_of(const sigset_t *set) {
    uint32_t bits = 0;
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        bits |= (uint32_t)(sigismember(set, INTERRUPTS[i]) == 1) << i;
    return bits;
}

held_interrupts sconce_hold_interrupts(void) {
    const sigset_t all = interrupts_but(0);
    sigset_t before = all;
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return (held_interrupts){bits_of(&before)};
}

/* A signal may be ignored, as SIGHUP is under nohup. While it is held it still shows as waiting,
 * but it will not end the program. */
static bool is_ignored(int interrupt) {
    struct sigaction action;
    return sigaction(interrupt, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

bool sconce_interrupt_is_waiting(const held_interrupts *held) {
    sigset_t waiting;
    const uint32_t ours = sigpending(&waiting) == 0 ? bits_of(&waiting) & ~held->held_before : 0;
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        if (ours >> i & 1 && !is_ignored(INTERRUPTS[i]))
            return true;
    return false;
}

void sconce_release_interrupts(const held_interrupts *held) {
    const sigset_t ours = interrupts_but(held->held_before);
    pthread_sigmask(SIG_UNBLOCK, &ours, NULL);
}
