/* A baseline for searches.py: our alpha-beta and its table, written for Connect Four alone.
   It visits the same nodes, but cannot be paused and keeps no best line. */

#include <math.h>
#include <stdint.h>

#define WIN 1e9
#define TABLE_SIZE 100000
#define SLOTS (1 << 18)
#define SCRAMBLE 0x2545F4914F6CDD1DULL

typedef uint64_t Discs;
typedef struct { uint64_t hash; long generation, stamp; double lower, upper; long move; } Entry;

static const int ORDER[7] = {3, 2, 4, 1, 5, 0, 6};
static const Discs BOARD = 0x40810204081ULL * 0x3F, CENTRE = 0x3FULL << 21;
static const Discs MIDDLE = 0x3FULL << 14 | 0x3FULL << 21 | 0x3FULL << 28;

static Entry table[SLOTS];
static long generation, room, nodes;
static int depth, killers[65], repeats[65];

static int has_four(Discs d) {
    Discs up = d & d >> 1, across = d & d >> 7, rising = d & d >> 8, falling = d & d >> 6;
    return (up & up >> 2 | across & across >> 14 | rising & rising >> 16 | falling & falling >> 12) != 0;
}

static int worth(Discs d) {
    return 2 * __builtin_popcountll(d & CENTRE) + __builtin_popcountll(d & MIDDLE);
}

static int list_moves(Discs filled, int *moves) {
    int count = 0;
    for (int i = 0; i < 7; i++) {
        moves[count] = ORDER[i];
        count += 1 - (filled >> (7 * ORDER[i] + 5) & 1);
    }
    return count;
}

static void promote(int *moves, int count, int move) {
    for (int i = 0; i < count; i++)
        if (moves[i] == move) {
            for (; i > 0; i--) moves[i] = moves[i - 1];
            moves[0] = move;
            return;
        }
}

static Entry *recall(Discs mine, Discs theirs) {
    uint64_t key = ((mine * SCRAMBLE >> 32 ^ mine * SCRAMBLE) ^ theirs) * SCRAMBLE;
    key ^= key >> 29;
    long slot = key & (SLOTS - 1);
    for (; table[slot].generation == generation; slot = (slot + 1) & (SLOTS - 1))
        if (table[slot].hash == key) return &table[slot];
    if (!room) return 0;
    room--;
    table[slot] = (Entry){key, generation, -1, 0, 0, 0};
    return &table[slot];
}

/* The score of playing `column`, for the player who plays it. */
static inline double score(Discs mine, Discs theirs, int column, int ply, double low, double high);

static double search(Discs mine, Discs theirs, int ply, double low, double high) {
    long stamp = depth * 65536L + ply;
    Entry *entry = ply + 2 <= depth ? recall(mine, theirs) : 0;
    if (entry && entry->stamp == stamp) {
        if (entry->lower >= high) return entry->lower;
        if (entry->upper <= low) return entry->upper;
    }
    int moves[8], count = list_moves(mine | theirs, moves), best_move = 0;
    if (entry && entry->stamp >= 0) promote(moves, count, entry->move);
    else if (repeats[ply] || ply + 1 == depth) promote(moves, count, killers[ply]);
    double best = -INFINITY, floor = low;
    for (int i = 0; i < count; i++) {
        double value = score(mine, theirs, moves[i], ply + 1, floor, high);
        if (value <= best) continue;
        best = value, best_move = moves[i];
        if (value >= high) {
            repeats[ply] = killers[ply] == moves[i];
            killers[ply] = moves[i];
            break;
        }
        if (value > floor) floor = value;
    }
    if (entry) {
        entry->stamp = stamp, entry->move = best_move;
        entry->lower = best > low ? best : -INFINITY;
        entry->upper = best < high ? best : INFINITY;
    }
    return best;
}

static inline double score(Discs mine, Discs theirs, int column, int ply, double low, double high) {
    nodes++;
    mine |= ((mine | theirs) + (1ULL << 7 * column)) & ~(mine | theirs);
    if (has_four(mine)) return WIN - ply;
    if ((mine | theirs) == BOARD) return 0;
    if (ply == depth) return worth(mine) - worth(theirs);
    return -search(theirs, mine, ply, -high, -low);
}

/* Returns the nodes that it took. */
long deepen(Discs mine, Discs theirs, int goal) {
    int moves[8], count = list_moves(mine | theirs, moves);
    double values[8];
    generation++, room = TABLE_SIZE, nodes = 0;
    for (int ply = 0; ply <= 64; ply++) killers[ply] = moves[0], repeats[ply] = 0;
    for (depth = 2 - goal % 2; depth <= goal; depth += 2) {
        double floor = -INFINITY;
        for (int i = 0; i < count; i++) {
            values[i] = score(mine, theirs, moves[i], 1, floor, INFINITY);
            if (values[i] > floor) floor = values[i];
        }
        for (int i = 1; i < count; i++) /* a stable sort, best first */
            for (int j = i; j > 0 && values[j] > values[j - 1]; j--) {
                double value = values[j];
                int move = moves[j];
                values[j] = values[j - 1], moves[j] = moves[j - 1];
                values[j - 1] = value, moves[j - 1] = move;
            }
        if (fabs(floor) >= WIN - depth) break;
    }
    return nodes;
}
