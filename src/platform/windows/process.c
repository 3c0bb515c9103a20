#include "platform/process.h"

#include "platform/clock.h"
#include "platform/lock.h"
#include "platform/parallel.h"
#include "platform/system.h"
#include "platform/text.h"
#include "platform/windows/native.h"

#include <locale.h>
#include <malloc.h>
#include <process.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

double sconce_now_in_ms(void) {
    LARGE_INTEGER ticks, ticks_a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_a_second);
    return (double)ticks.QuadPart * 1e3 / (double)ticks_a_second.QuadPart;
}

void *sconce_aligned_alloc(size_t alignment, size_t size) {
    return _aligned_malloc(size, alignment);
}

void sconce_aligned_free(void *memory) {
    _aligned_free(memory);
}

/* Windows gives them only to a program with a privilege. */
void *sconce_prefer_large_pages(void *memory, size_t size) {
    (void)size;
    return memory;
}

/* --- Threads --- */

int32_t sconce_system_core_count(void) {
    return (int32_t)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

typedef struct thread_work {
    void (*work)(void *context);
    void *context;
} thread_work;

static unsigned WINAPI run_thread(void *argument) {
    const thread_work *given = argument;
    given->work(given->context);
    return 0;
}

static bool start_thread(thread_work *given, HANDLE *thread) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it returns a handle as a number */
    *thread = (HANDLE)_beginthreadex(NULL, THREAD_STACK_SIZE, run_thread, given,
                                     STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return *thread != NULL;
}

void sconce_system_run_threads(int32_t others, void (*work)(void *context), void *context) {
    thread_work given = {work, context};
    HANDLE threads[MAX_THREADS];
    int32_t started = 0;
    while (started < others && start_thread(&given, &threads[started]))
        started++;
    work(context);
    while (started > 0) {
        WaitForSingleObject(threads[--started], INFINITE);
        CloseHandle(threads[started]);
    }
}

void sconce_lock(thread_lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void sconce_unlock(thread_lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

/* --- The locale --- */

/* A thread can have its own locale in the Universal C Runtime, but not in the older msvcrt.dll. */
bool sconce_enter_c_locale(hosts_locale *hosts) {
    *hosts = (hosts_locale){0};
    const wchar_t *name = _wsetlocale(LC_ALL, NULL);
    if (!name || wcscmp(name, L"C") == 0)
        return true;
    hosts->saved = _wcsdup(name);
    if (!hosts->saved)
        return false;
    hosts->mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    if (hosts->mode != -1)
        _wsetlocale(LC_ALL, L"C");
    return true;
}

void sconce_leave_c_locale(const hosts_locale *hosts) {
    if (hosts->saved && hosts->mode != -1) {
        _wsetlocale(LC_ALL, hosts->saved);
        _configthreadlocale(hosts->mode);
    }
    free(hosts->saved);
}

/* EINVAL stands for every error of Windows that the C runtime has no other number for. */
static const char *words_for_einval(void) {
    switch (_doserrno) {
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return "Windows does not allow that name";
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return strerror(EPIPE);
    default:
        return strerror(EINVAL);
    }
}

system_reason sconce_system_reason(void) {
    const int code = errno;
    system_reason reason;
    snprintf(reason.text, sizeof reason.text, "%s",
             code == EBUSY    ? "Another program has it open"
             : code == EILSEQ ? "The name is not UTF-8"
             : code == EINVAL ? words_for_einval()
             : code == ENOMEM ? "out of memory"
                              : strerror(code));
    return reason;
}

/* --- Interrupts --- */

/* Windows has no mask for each thread. It handles an interrupt on a new thread, which can wait. */
static atomic_int holds;
static atomic_bool interrupted;

void sconce_wait_for_holds(void) {
    interrupted = true;
    while (holds > 0)
        Sleep(1);
}

held_interrupts sconce_hold_interrupts(void) {
    holds++;
    return (held_interrupts){0};
}

bool sconce_interrupt_is_waiting(const held_interrupts *held) {
    (void)held;
    return interrupted;
}

void sconce_release_interrupts(const held_interrupts *held) {
    (void)held;
    if (--holds == 0 && interrupted)
        Sleep(INFINITE); /* the waiting thread now ends the program */
}
