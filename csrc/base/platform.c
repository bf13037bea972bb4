#include "base/platform.h"

#ifdef _WIN32
#include <windows.h>

double ttt_clock(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}
#else
#include <time.h>

double ttt_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
#endif

#ifdef TTT_X86_64
#if defined(TTT_GNU)
#include <cpuid.h>

static void ask_processor(int leaf, unsigned words[4]) {
    __cpuid_count((unsigned)leaf, 0, words[0], words[1], words[2], words[3]);
}

static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
static void ask_processor(int leaf, unsigned words[4]) { __cpuidex((int *)words, leaf, 0); }

static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#endif

static bool ask_for_avx2(void) {
    enum { EAX, EBX, ECX };
    enum { POPCNT_OSXSAVE_AVX = 1 << 23 | 3 << 27, XMM_AND_YMM = 3 << 1 };
    enum { BMI_AVX2_BMI2 = 1 << 3 | 1 << 5 | 1 << 8 };
    unsigned leaves[4], basic[4], extended[4];
    ask_processor(0, leaves);
    ask_processor(1, basic);
    ask_processor(7, extended);
    return leaves[EAX] >= 7 && (basic[ECX] & POPCNT_OSXSAVE_AVX) == POPCNT_OSXSAVE_AVX &&
           (saved_registers() & XMM_AND_YMM) == XMM_AND_YMM &&
           (extended[EBX] & BMI_AVX2_BMI2) == BMI_AVX2_BMI2;
}

/* Asking takes microseconds in a virtual machine, so the answer is kept. */
bool ttt_has_avx2(void) {
    enum { NOT_ASKED, NO, YES };
    static shared_word answer;
    if (shared_peek(&answer) == NOT_ASKED)
        shared_poke(&answer, ask_for_avx2() ? YES : NO);
    return shared_peek(&answer) == YES;
}
#else
bool ttt_has_avx2(void) { return false; }
#endif

#ifdef __linux__
#include <sys/mman.h>

void ttt_prefer_huge_pages(void *start, size_t bytes) {
    /* The first pages stay small, so that a short search touches little memory. */
    const uintptr_t huge = (uintptr_t)2 << 20;
    uintptr_t from = ((uintptr_t)start + 2 * huge) & ~(huge - 1);
    uintptr_t to = ((uintptr_t)start + bytes) & ~(huge - 1);
    if (from < to)
        madvise((void *)from, to - from, MADV_HUGEPAGE);
}
#else
void ttt_prefer_huge_pages(void *start, size_t bytes) {
    (void)start;
    (void)bytes;
}
#endif

#if defined(TTT_NO_THREADS)
bool ttt_thread_start(thread *self, void (*work)(void *), void *argument) {
    *self = (thread){work, argument, 0};
    return false;
}

void ttt_thread_join(thread *self) { (void)self; }
void ttt_thread_yield(void) {}
long ttt_process(void) { return 0; }
#elif defined(_WIN32)
static DWORD WINAPI run_thread(void *argument) {
    const thread *self = argument;
    self->work(self->argument);
    return 0;
}

bool ttt_thread_start(thread *self, void (*work)(void *), void *argument) {
    *self = (thread){work, argument, 0};
    self->handle = (uintptr_t)CreateThread(NULL, 0, run_thread, self, 0, NULL);
    return self->handle != 0;
}

void ttt_thread_join(thread *self) {
    WaitForSingleObject((HANDLE)(uintptr_t)self->handle, INFINITE);
    CloseHandle((HANDLE)(uintptr_t)self->handle);
}

void ttt_thread_yield(void) { SwitchToThread(); }
long ttt_process(void) { return 0; }
#else
#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

_Static_assert(sizeof(pthread_t) <= sizeof(uint64_t), "a thread's handle must hold a pthread_t");

static void *run_thread(void *argument) {
    const thread *self = argument;
    self->work(self->argument);
    return NULL;
}

bool ttt_thread_start(thread *self, void (*work)(void *), void *argument) {
    *self = (thread){work, argument, 0};
    pthread_t handle;
    if (pthread_create(&handle, NULL, run_thread, self))
        return false;
    memcpy(&self->handle, &handle, sizeof handle);
    return true;
}

void ttt_thread_join(thread *self) {
    pthread_t handle;
    memcpy(&handle, &self->handle, sizeof handle);
    pthread_join(handle, NULL);
}

void ttt_thread_yield(void) { sched_yield(); }
long ttt_process(void) { return getpid(); }
#endif
