/* An assert that NDEBUG cannot switch off. It aborts, so that fuzzers keep the input. */
#ifndef TTT_EXPECT_H
#define TTT_EXPECT_H

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition)                                                                          \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: expected %s\n", __FILE__, __LINE__, #condition), abort()))

#endif
