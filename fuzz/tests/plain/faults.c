// A parser with planted faults, as a libFuzzer target or, with -DWITH_MAIN, an AFL-style program.
// An input is any padding, then "!", a letter that chooses the fault, and a byte that varies it.

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile int sink;
static int* volatile nowhere;

static void write_past_heap(int amount) {
  char* cells = malloc(8);
  cells[8 + amount % 8] = 1;
  free(cells);
}

static void read_after_free(int amount) {
  char* node = calloc(32, 1);
  free(node);
  sink = node[amount % 32];
}

static void follow_null(int amount) { nowhere[amount] = 1; }

static void check_that_the_open_list_is_still_sorted(int amount) {
  assert(amount < 0 && "the open list is sorted by the estimate of each node's total cost");
}

static void divide_by_length(int amount) { sink = amount / sink; }

static int flood_east(int depth);
static int flood_west(int depth) { return flood_east(depth + 1) + sink; }
static int flood_east(int depth) { return flood_west(depth + 1) + sink; }

static void free_twice(int amount) {
  char* path = malloc((size_t)amount + 1);
  free(path);
  free(path);
}

static void copy_bytes(char* to, size_t count) {
  static const char kSource[512];
  memcpy(to, kSource, count);
}

static void load_name(int amount) {
  char name[4];
  copy_bytes(name, 5 + (size_t)amount % 8);
}

static void load_title(int amount) {
  char title[4];
  copy_bytes(title, 5 + (size_t)amount % 8);
}

static void give_up(void) { abort(); }

static void two_null_pointers(int amount) {
  if (amount % 2 == 0) nowhere[0] = 1;
  nowhere[1] = 2;
}

static void step(void) { ++sink; }

static void search_for_ever(void) {
  for (;;) step();
}

static void lose_memory(void) {
  for (int i = 0; i < 9; ++i) sink = malloc(64) != NULL;
}

static void parse(char fault, int amount) {
  if (fault == 'a') write_past_heap(amount);
  if (fault == 'b') read_after_free(amount);
  if (fault == 'c') follow_null(amount);
  if (fault == 'd') check_that_the_open_list_is_still_sorted(amount);
  if (fault == 'e') divide_by_length(amount + 2);
  if (fault == 'f') sink = amount % 2 == 0 ? flood_east(0) : flood_west(0);
  if (fault == 'g') free_twice(amount);
  if (fault == 'h') load_name(amount);
  if (fault == 'i') load_title(amount);
  if (fault == 'j') give_up();
  if (fault == 'k') two_null_pointers(amount);
  if (fault == 'l') search_for_ever();
  if (fault == 'm') lose_memory();
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const uint8_t* mark = memchr(data, '!', size);
  if (mark != NULL && mark + 2 < data + size) parse((char)mark[1], mark[2]);
  return 0;
}

#ifdef WITH_MAIN
int main(int argc, char** argv) {
  static uint8_t data[4096];
  const size_t size = fread(data, 1, sizeof data, argc > 1 ? fopen(argv[1], "rb") : stdin);
  LLVMFuzzerTestOneInput(data, size);
  return size == 0;
}
#endif
