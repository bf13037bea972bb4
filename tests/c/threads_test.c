/* Shared use of the library, to be run under ThreadSanitizer. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <unistd.h>

#include "expect.h"
#include "fastttt.h"

enum { THREADS = 8, TABLE_BYTES = 1 << 20 };

static atomic_int arrived;
static atomic_bool searching;
static ttt_engine *shared_engine;

static ttt_board empty(int side, int k) {
    ttt_board board;
    EXPECT(ttt_board_init(&board, side, side, k, NULL, TTT_NOBODY) == TTT_OK);
    return board;
}

static void start_together(void) {
    arrived++;
    while (arrived < THREADS)
        sched_yield();
}

static void on_many_threads(void *(*work)(void *)) {
    pthread_t threads[THREADS];
    arrived = 0;
    for (int i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&threads[i], NULL, work, NULL) == 0);
    for (int i = 0; i < THREADS; i++)
        EXPECT(pthread_join(threads[i], NULL) == 0);
}

static void *play_three_by_three(void *unused) {
    ttt_board board = empty(3, 3);
    ttt_status status;
    start_together();
    for (int ply = 0, cell; ply < 9; ply++) {
        EXPECT(ttt_best_move(NULL, &board, NULL, &cell) == TTT_OK);
        EXPECT(ttt_board_play(&board, cell) == TTT_OK);
    }
    EXPECT(ttt_board_status(&board, &status) == TTT_OK && status.is_over && !status.winner);
    return unused;
}

static void *solve_alone(void *unused) {
    ttt_board board = empty(4, 3);
    ttt_solution solution;
    start_together();
    EXPECT(ttt_solve(NULL, &board, NULL, &solution) == TTT_OK && solution.outcome == TTT_WIN);
    return unused;
}

/* Whichever thread gets the engine must see all that the last one wrote. */
static void *solve_on_the_shared_engine(void *unused) {
    ttt_board board = empty(4, 4);
    ttt_solution solution;
    ttt_error error;
    start_together();
    while ((error = ttt_solve(shared_engine, &board, NULL, &solution)) == TTT_ERR_BUSY)
        sched_yield();
    EXPECT(error == TTT_OK && solution.outcome == TTT_DRAW);
    error = ttt_engine_clear(shared_engine);
    EXPECT(error == TTT_OK || error == TTT_ERR_BUSY);
    return unused;
}

static int announce(void *context, uint64_t nodes, double seconds) {
    (void)context;
    (void)nodes;
    EXPECT(seconds < 60); /* else the stop was lost */
    searching = true;
    return 1;
}

static void *search_until_stopped(void *unused) {
    ttt_board board = empty(15, 5);
    ttt_limits limits = {.keep_going = announce};
    ttt_solution solution;
    EXPECT(ttt_solve(shared_engine, &board, &limits, &solution) == TTT_OK);
    EXPECT(solution.outcome == TTT_UNKNOWN);
    return unused;
}

static void a_running_search_is_busy_and_can_be_stopped(void) {
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, search_until_stopped, NULL) == 0);
    while (!searching)
        sched_yield();
    ttt_board board = empty(5, 4);
    int cell = -1;
    EXPECT(ttt_best_move(shared_engine, &board, NULL, &cell) == TTT_ERR_BUSY && cell == -1);
    EXPECT(ttt_engine_clear(shared_engine) == TTT_ERR_BUSY);
    EXPECT(ttt_engine_set_threads(shared_engine, 2) == TTT_ERR_BUSY);
    EXPECT(ttt_engine_stop(shared_engine) == TTT_OK);
    EXPECT(pthread_join(thread, NULL) == 0);
}

static ttt_solution solve_together(int threads, size_t table_bytes, int rows, int cols, int k,
                                   const ttt_limits *limits) {
    ttt_engine *engine;
    ttt_board board;
    ttt_solution solution;
    EXPECT(ttt_engine_new(&engine, table_bytes) == TTT_OK);
    EXPECT(ttt_engine_set_threads(engine, 0) == TTT_ERR_ARGUMENT);
    EXPECT(ttt_engine_set_threads(engine, TTT_MAX_THREADS + 1) == TTT_ERR_ARGUMENT);
    EXPECT(ttt_engine_set_threads(engine, threads) == TTT_OK);
    EXPECT(ttt_board_init(&board, rows, cols, k, NULL, TTT_NOBODY) == TTT_OK);
    EXPECT(ttt_solve(engine, &board, limits, &solution) == TTT_OK);
    ttt_engine_free(engine);
    return solution;
}

static int stay_on_the_calling_thread(void *caller, uint64_t nodes, double seconds) {
    (void)nodes;
    (void)seconds;
    EXPECT(pthread_equal(pthread_self(), *(pthread_t *)caller));
    return 1;
}

/* One table grows all the while, and in the other the threads evict each other's entries. */
static void threads_share_one_proof(void) {
    pthread_t caller = pthread_self();
    ttt_limits limits = {.keep_going = stay_on_the_calling_thread, .context = &caller};
    EXPECT(solve_together(3, 16 * TABLE_BYTES, 4, 7, 4, &limits).outcome == TTT_DRAW);
    EXPECT(solve_together(2, 1 << 17, 4, 7, 4, &limits).outcome == TTT_DRAW);
    limits.nodes = 9000;
    EXPECT(solve_together(2, TABLE_BYTES, 4, 12, 4, &limits).nodes == limits.nodes);
}

static void threads_share_connect4(size_t table_bytes) {
    ttt_engine *engine;
    ttt_board board;
    ttt_solution solution;
    EXPECT(ttt_engine_new(&engine, table_bytes) == TTT_OK);
    EXPECT(ttt_engine_set_threads(engine, 3) == TTT_OK);
    EXPECT(ttt_board_init_under(TTT_GRAVITY, &board, 5, 6, 4, NULL, TTT_NOBODY) == TTT_OK);
    EXPECT(ttt_solve(engine, &board, NULL, &solution) == TTT_OK && solution.outcome == TTT_DRAW);
    ttt_engine_free(engine);
}

static void threads_share_one_search(void) {
    ttt_engine *engine;
    ttt_board board = empty(15, 5);
    EXPECT(ttt_engine_new(&engine, TABLE_BYTES) == TTT_OK);
    EXPECT(ttt_engine_set_threads(engine, 3) == TTT_OK);
    for (int cell = 0, ply = 0; ply < 3; ply++) {
        EXPECT(ttt_board_play(&board, cell) == TTT_OK);
        EXPECT(ttt_best_move(engine, &board, &(ttt_limits){.seconds = 0.1}, &cell) == TTT_OK);
    }
    ttt_engine_free(engine);
}

/* Both then stop, and the child must not wait for threads that it does not have. */
static int fork_once(void *context, uint64_t nodes, double seconds) {
    pid_t *child = context;
    (void)seconds;
    if (*child < 0 && nodes > 5000)
        *child = fork();
    return *child < 0;
}

static void a_forked_child_does_not_hang(void) {
    pid_t child = -1;
    int status;
    solve_together(3, TABLE_BYTES, 4, 12, 4,
                   &(ttt_limits){.keep_going = fork_once, .context = &child});
    if (child == 0)
        execlp("true", "true", (char *)NULL); /* an exit would report the lost threads' memory */
    EXPECT(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
    on_many_threads(play_three_by_three); /* first, while the table is not yet filled */
    on_many_threads(solve_alone);
    EXPECT(ttt_engine_new(&shared_engine, TABLE_BYTES) == TTT_OK);
    EXPECT(ttt_engine_set_threads(shared_engine, 2) == TTT_OK);
    a_running_search_is_busy_and_can_be_stopped();
    on_many_threads(solve_on_the_shared_engine);
    ttt_engine_free(shared_engine);
    threads_share_one_proof();
    threads_share_connect4(16 * TABLE_BYTES);
    threads_share_connect4(1 << 17);
    threads_share_one_search();
    a_forked_child_does_not_hang();
    puts("threads share the library safely");
    return EXIT_SUCCESS;
}
